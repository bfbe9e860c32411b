"""The checkpoint."""

from ropewright._kinds.glyph import Colour, Shape, circle, polygon
from ropewright._kinds.kind import RADIUS_HANDLE, Kind, Rules, Tool, disc_of, only_restricts
from ropewright._model.objects import SPEEDS, DiscRadius, Marker, MarkerMotion, MarkerSpin, OptionalArea
from ropewright._sim.systems.checkpoint import CheckpointSystem


class Checkpoint(Marker, frozen=True, kw_only=True):
    """A retry goes back to the moment at which the player last came onto one."""

    type = "checkpoint"
    leading = (*SPEEDS, "area", "radius")
    radius: DiscRadius = 16.0
    area: OptionalArea = None
    motion: MarkerMotion = None
    spin: MarkerSpin = None


_ARROW = "M-0.42 -0.25C-0.1 -0.72 0.52 -0.5 0.52 0.02C0.52 0.55 -0.15 0.72 -0.44 0.3"
_GLYPH = (
    Shape(circle(), "tint", "own"),
    Shape(_ARROW, stroke="own", width=0.17),
    Shape(polygon((-0.66, -0.52), (-0.6, 0.02), (-0.12, -0.16)), "own"),
)
_DIAMOND = (0.5, 0.22), (0.78, 0.5), (0.5, 0.78), (0.22, 0.5)
KIND = Kind(
    Checkpoint,
    Tool("H", "markers", "radial", "radius", "respawn save point area safe zone"),
    Colour("#ff9ad5", "#c22f8c"),
    _GLYPH,
    Rules(CheckpointSystem, disc_of, event=("checkpoint", "▲"), is_ordered=True),
    pattern=(_DIAMOND,),
    version=2,
    needs_room=True,
    is_target=True,
    handles=(RADIUS_HANDLE,),
    freedom=only_restricts,
)
