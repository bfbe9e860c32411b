"""The receiver."""

from functools import cache
from typing import Annotated

from ropewright._kinds.cargo import COLOUR, EMBLEM, FIRST_CARGO, CargoName
from ropewright._kinds.glyph import Glyph, Shape, line, polygon
from ropewright._kinds.kind import RADIUS_HANDLE, Counter, Kind, Rules, Tool, disc_of, only_restricts
from ropewright._model.fields import Flag
from ropewright._model.objects import SPEEDS, Marker, MarkerMotion, MarkerSpin, Radius
from ropewright._model.signals import SignalName
from ropewright._sim.systems.receiver import ReceiverData, ReceiverSystem


class Receiver(Marker, frozen=True, kw_only=True):
    """Takes one piece of the cargo whose emblem it shows, and is then filled."""

    type = "receiver"
    leading = (*SPEEDS, "wants", "required", "signal", "radius")
    wants: Annotated[str, CargoName("The name of the cargo that it takes.", required=True)]
    radius: Radius = 16.0
    required: Annotated[bool, Flag("No goal counts until it is filled.")] = True
    signal: Annotated[str, SignalName("The signal that it sends once it is filled.", title="Sends")] = ""
    motion: MarkerMotion = None
    spin: MarkerSpin = None


def _compile(receiver: Receiver) -> ReceiverData:
    return ReceiverData(*disc_of(receiver), receiver.wants, not receiver.required)


_SIDE = 0.9
_BAY = polygon((-_SIDE, -_SIDE), (_SIDE, -_SIDE), (_SIDE, _SIDE), (-_SIDE, _SIDE))
_CORNERS = [(x, y) for x in (-_SIDE, _SIDE) for y in (-_SIDE, _SIDE)]
_BRACKETS = "".join(line((x * 0.45, y), (x, y), (x, y * 0.45)) for x, y in _CORNERS)
_TICK = line((0.42, 0.66), (0.68, 0.92), (1.14, 0.34))


@cache
def _glyph(is_required: bool, is_filled: bool) -> Glyph:
    """Return an open bay round the emblem, which is shut and ticked once filled. An optional one has thin corners."""
    if is_filled:
        tick = Shape(_TICK, stroke="ink", width=0.36), Shape(_TICK, stroke="white", width=0.17)
        return Shape(_BAY, "own", "own", 0.18), EMBLEM, *tick
    emblem = EMBLEM._replace(fill="own")
    return (Shape(_BAY, "tint"), Shape(_BRACKETS, stroke="own", width=0.18 if is_required else 0), emblem)


KIND = Kind(
    Receiver,
    Tool("Shift+K", "items", "own", "radius", "deliver delivery drop cargo charger", {"wants": FIRST_CARGO}),
    COLOUR,
    _glyph(is_required=True, is_filled=False),
    Rules(ReceiverSystem, _compile, event=("delivery", "▲"), counter=Counter("deliveries", "deliver {} more")),
    version=3,
    needs_room=True,
    is_target=True,
    vary=lambda receiver, is_filled: _glyph(receiver.required, is_filled),
    handles=(RADIUS_HANDLE,),
    freedom=only_restricts,
)
