"""The pickup."""

from typing import Annotated

from ropewright._kinds.cargo import BOX, COLOUR, EMBLEM, CargoName
from ropewright._kinds.glyph import Glyph, Shape, circle, dashed_circle, line, scaled_path
from ropewright._kinds.kind import RADIUS_HANDLE, Counter, Freedom, Kind, Rules, Subtype, Tool, disc_of
from ropewright._model.fields import Flag, Number, format_number
from ropewright._model.objects import SPEEDS, Marker, MarkerMotion, MarkerSpin, Radius
from ropewright._model.signals import SignalName
from ropewright._sim.geometry.lattice import to_units
from ropewright._sim.systems.pickup import PickupData, PickupSystem

_ROPE = Number(
    "How much it adds to a rope that has a limit.", "px", 0, 1e9, since=3, is_rare=True, title="Adds rope", of_rope=True
)
_CARGO_NAME = CargoName(
    "With a name it is carried, one piece at a time, to a receiver that wants that name.", since=3, is_rare=True
)


class Pickup(Marker, frozen=True, kw_only=True):
    """An item that is collected by a touch. With a signal it is a key."""

    type = "pickup"
    leading = (*SPEEDS, "required", "signal", "cargo", "rope", "radius")
    radius: Radius = 10.0
    required: Annotated[bool, Flag("No goal counts until it is collected.", since=2)] = True
    signal: Annotated[str, SignalName("The signal that it sends once it is collected.", since=2, title="Sends")] = ""
    rope: Annotated[float, _ROPE] = 0.0
    cargo: Annotated[str, _CARGO_NAME] = ""
    motion: MarkerMotion = None
    spin: MarkerSpin = None


def _compile(pickup: Pickup) -> PickupData:
    return PickupData(*disc_of(pickup), not pickup.required, to_units(pickup.rope), pickup.cargo)


_KEY = circle(0.28, -0.34, 0.24) + line((-0.1, 0.07), (0.56, -0.39), (0.73, -0.14)) + line((0.28, -0.2), (0.42, 0))
_REQUIRED = Shape(circle(), "tint", "own"), Shape(_KEY, stroke="own", width=0.2)
_OPTIONAL = Shape(circle(), "tint"), Shape(dashed_circle(), stroke="own"), _REQUIRED[1]
_FLANGES = line((-0.46, -0.5), (-0.46, 0.5)) + line((0.46, -0.5), (0.46, 0.5))
_TURNS = "".join(line((x - 0.06, 0.3), (x + 0.06, -0.3)) for x in (-0.21, 0, 0.21))
_REEL = Shape(_FLANGES, stroke="own", width=0.18), Shape(_TURNS, stroke="own", width=0.12)
_CARGO = Shape(BOX, "own", "shade"), EMBLEM
_REQUIRED_CARGO = Shape(scaled_path(BOX, 1.28), stroke="own"), *_CARGO


def _vary(pickup: Pickup, _: bool) -> Glyph:
    if pickup.cargo:
        return _REQUIRED_CARGO if pickup.required else _CARGO
    if pickup.rope:
        return (*(_REQUIRED if pickup.required else _OPTIONAL)[:-1], *_REEL)
    return _REQUIRED if pickup.required else _OPTIONAL


_CARRIED = Subtype("cargo", "A pickup that is carried, one piece at a time, to a receiver.", "cargo")

KIND = Kind(
    Pickup,
    Tool("K", "items", "radial", "radius", "coin collectible item reel"),
    COLOUR,
    _REQUIRED,
    Rules(
        PickupSystem,
        _compile,
        event=("pickup", "◆"),
        counter=Counter("pickups", "collect {} more"),
        version=lambda row: 3 if row.cargo or row.rope else 1,
    ),
    needs_room=True,
    is_target=True,
    vary=_vary,
    subtype=lambda pickup: _CARRIED if pickup.cargo else None,
    caption=lambda pickup: f"+{format_number(pickup.rope)}" if pickup.rope else "",
    handles=(RADIUS_HANDLE,),
    freedom=lambda pickup: Freedom(changes_rope=pickup.rope > 0),
)
