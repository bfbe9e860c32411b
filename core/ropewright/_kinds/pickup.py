"""The pickup."""

from typing import Annotated

from ropewright._kinds.glyph import Colour, Shape, circle, dashed_circle, line
from ropewright._kinds.kind import RADIUS_HANDLE, Kind, Rules, Tool, disc_of, only_restricts
from ropewright._model.fields import Flag
from ropewright._model.objects import Marker, Radius
from ropewright._model.signals import SignalName
from ropewright._sim.systems.pickup import PickupData, PickupSystem


class Pickup(Marker, frozen=True, kw_only=True):
    """An item that is collected by a touch. With a signal it is a key."""

    type = "pickup"
    leading = ("required", "signal", "radius")
    radius: Radius = 10.0
    required: Annotated[bool, Flag("No goal counts until it is collected.", since=2)] = True
    signal: Annotated[str, SignalName("The signal that it sends once it is collected.", since=2, title="Sends")] = ""


def _compile(pickup: Pickup) -> PickupData:
    return PickupData(*disc_of(pickup), not pickup.required)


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
    freedom=only_restricts,
)
