"""The pickup."""

from typing import Annotated

from ropewright._kinds.glyph import Colour, Shape, circle, dashed_circle, line
from ropewright._kinds.kind import RADIUS_HANDLE, Freedom, Kind, Rules, Tool, disc_of
from ropewright._model.fields import Flag, Number
from ropewright._model.objects import Marker, Radius
from ropewright._model.signals import SignalName
from ropewright._sim.geometry.lattice import to_units
from ropewright._sim.systems.pickup import PickupData, PickupSystem

_ROPE = Number("How much it adds to a rope that has a limit.", "px", 0, 1e9, since=3, title="Adds rope", of_rope=True)


class Pickup(Marker, frozen=True, kw_only=True):
    """An item that is collected by a touch. With a signal it is a key."""

    type = "pickup"
    leading = ("required", "signal", "rope", "radius")
    radius: Radius = 10.0
    required: Annotated[bool, Flag("No goal counts until it is collected.", since=2)] = True
    signal: Annotated[str, SignalName("The signal that it sends once it is collected.", since=2, title="Sends")] = ""
    rope: Annotated[float, _ROPE] = 0.0


def _compile(pickup: Pickup) -> PickupData:
    return PickupData(*disc_of(pickup), not pickup.required, to_units(pickup.rope))


_KEY = circle(0.28, -0.34, 0.24) + line((-0.1, 0.07), (0.56, -0.39), (0.73, -0.14)) + line((0.28, -0.2), (0.42, 0))
_REQUIRED = Shape(circle(), "tint", "own"), Shape(_KEY, stroke="own", width=0.2)
_OPTIONAL = Shape(circle(), "tint"), Shape(dashed_circle(), stroke="own"), _REQUIRED[1]
KIND = Kind(
    Pickup,
    Tool("K", "items", "radial", "radius", "coin collectible item"),
    Colour("#6fe0f5", "#0b8fb3"),
    _REQUIRED,
    Rules(PickupSystem, _compile, event=("pickup", "◆")),
    needs_room=True,
    is_target=True,
    vary=lambda pickup, _: _REQUIRED if pickup.required else _OPTIONAL,
    handles=(RADIUS_HANDLE,),
    freedom=lambda pickup: Freedom(changes_rope=pickup.rope > 0),
)
