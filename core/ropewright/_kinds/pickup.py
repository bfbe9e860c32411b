"""The pickup."""

from ropewright._kinds.glyph import Colour, Shape, circle, line
from ropewright._kinds.kind import Kind, Rules, Tool, disc_of
from ropewright._model.objects import Marker, Radius
from ropewright._sim.systems.pickup import PickupSystem


class Pickup(Marker, frozen=True, kw_only=True):
    """Must be collected before a goal counts."""

    type = "pickup"
    radius: Radius = 10.0


_KEY = circle(0.28, -0.34, 0.24) + line((-0.1, 0.07), (0.56, -0.39), (0.73, -0.14)) + line((0.28, -0.2), (0.42, 0))
KIND = Kind(
    Pickup,
    Tool("K", "markers", "radial", "radius", "coin collectible item"),
    Colour("#6fe0f5", "#0b8fb3"),
    (Shape(circle(), "tint", "own"), Shape(_KEY, stroke="own", width=0.2)),
    Rules(PickupSystem, disc_of, event=("pickup", "◆")),
    needs_room=True,
    is_target=True,
)
