"""The teleporter."""

from typing import Annotated

from ropewright._kinds.glyph import Colour, Shape, circle, line, polar
from ropewright._kinds.kind import RADIUS_HANDLE, FieldHandle, Freedom, Kind, Rules, Tool, disc_of
from ropewright._model.objects import SPEEDS, Marker, MarkerMotion, MarkerSpin, Radius
from ropewright._model.oriented import Offset
from ropewright._model.shapes import centre_of
from ropewright._sim.geometry.lattice import XY, add, to_point
from ropewright._sim.systems.teleporter import TeleporterData, TeleporterSystem


class Teleporter(Marker, frozen=True, kw_only=True):
    """Sends the player to its exit, and ties the rope there. It is shut while the player would not fit."""

    type = "teleporter"
    leading = (*SPEEDS, "to", "radius")
    to: Annotated[XY, Offset("Its exit, as an offset from its centre.", title="Exit")]
    radius: Radius = 16.0
    motion: MarkerMotion = None
    spin: MarkerSpin = None


def _compile(teleporter: Teleporter) -> TeleporterData:
    return TeleporterData(disc_of(teleporter), add(centre_of(teleporter), to_point(teleporter.to)))


def _freedom(teleporter: Teleporter) -> Freedom | None:
    """Return its one exit. That of a teleporter that moves may be anywhere along its way, so nothing is proved."""
    return None if teleporter.motion or teleporter.spin else Freedom(exits=(_compile(teleporter).exit,))


_SPIRAL = line(*(polar(0.06 + 0.019 * step, 20 * step) for step in range(33)))
KIND = Kind(
    Teleporter,
    Tool("J", "items", "link", "to", "portal warp jump", {"to": (120, 0)}),
    Colour("#a48bff", "#5b3fd6"),
    (Shape(circle(), "tint", "own"), Shape(_SPIRAL, stroke="own", width=0.14)),
    Rules(TeleporterSystem, _compile, event=("teleport", "◆")),
    version=3,
    needs_room=True,
    is_target=True,
    handles=(RADIUS_HANDLE, FieldHandle("to", "offset", "Drag to move the exit. Ctrl suspends snapping.")),
    freedom=_freedom,
)
