"""The switch."""

from functools import cache
from typing import Annotated, Literal

from ropewright._kinds.glyph import Colour, Glyph, Shape, circle, line, polar
from ropewright._kinds.kind import RADIUS_HANDLE, Kind, Rules, Tool, disc_of, only_restricts
from ropewright._model.fields import Choice, Idle, Variant, Wording
from ropewright._model.motion import ticks_of
from ropewright._model.objects import (
    SPEEDS,
    DiscRadius,
    Marker,
    MarkerMotion,
    MarkerSpin,
    OptionalArea,
    seconds_field,
)
from ropewright._model.signals import SignalName
from ropewright._sim.systems.switch import SwitchData, SwitchSystem

_MODES = Choice(
    "latch is on from the first touch; toggle flips at each new touch; hold is on while it is touched.",
    ("latch", "toggle", "hold"),
    wordings=(
        Wording("Once", "It is on from the first touch, and stays on."),
        Wording("On and off", "It flips at each new touch."),
        Wording("While touched", "It is on only while the player or a crate touches it."),
    ),
    variant=Variant(Wording("Timed", "It stays on for some seconds after the touch."), "hold", "seconds", 3),
)
_UNTIMED = Idle(lambda switch: switch.mode != "hold", "Only a hold switch has a time.")
_SECONDS = seconds_field(
    "How long a hold switch stays on after the touch.", "timer", idle=_UNTIMED, title="Stays on for"
)


class Switch(Marker, frozen=True, kw_only=True):
    """Sends a signal when the player touches it."""

    type = "switch"
    leading = (*SPEEDS, "mode", "seconds", "signal", "area", "radius")
    signal: Annotated[str, SignalName("The signal that it sends.", required=True, title="Sends")]
    radius: DiscRadius = 16.0
    mode: Annotated[Literal["latch", "toggle", "hold"], _MODES] = "latch"
    seconds: Annotated[float, _SECONDS] = 0.0
    area: OptionalArea = None
    motion: MarkerMotion = None
    spin: MarkerSpin = None


def _compile(switch: Switch) -> SwitchData:
    return SwitchData(disc_of(switch), switch.mode, ticks_of(switch.seconds))


_POWER = "M-0.3 -0.36C-0.75 0.05 -0.4 0.54 0 0.54C0.4 0.54 0.75 0.05 0.3 -0.36" + line((0, -0.56), (0, 0))
_SLIDER = "M-0.3 -0.34L0.3 -0.34C0.76 -0.34 0.76 0.34 0.3 0.34L-0.3 0.34C-0.76 0.34 -0.76 -0.34 -0.3 -0.34Z"
_TOGGLES = _SLIDER + circle(0.08, -0.28), _SLIDER + circle(0.08, 0.28)
_PLATE = line((0, -0.55), (0, 0.1)) + line((-0.28, -0.16), (0, 0.12), (0.28, -0.16)) + line((-0.42, 0.44), (0.42, 0.44))
_CLOCK = circle(0.58) + line((0, -0.32), (0, 0.02), (0.24, 0.16))


@cache
def _glyph(symbol: str, is_on: bool) -> Glyph:
    body = Shape(circle(), "own" if is_on else "tint", "own")
    return body, Shape(symbol, stroke="ink" if is_on else "own", width=0.15)


def _vary(switch: Switch, is_on: bool) -> Glyph:
    toggle = _TOGGLES[is_on]
    return _glyph({"latch": _POWER, "toggle": toggle, "hold": _CLOCK if switch.seconds else _PLATE}[switch.mode], is_on)


_STUD = tuple((0.5 + x, 0.5 + y) for x, y in (polar(0.17, 30 * step) for step in range(12)))
KIND = Kind(
    Switch,
    Tool("I", "signals", "radial", "radius", "button lever plate trigger timer area zone", {"signal": "red"}),
    Colour("#b9c4d9", "#4a5670"),
    _glyph(_POWER, is_on=False),
    Rules(SwitchSystem, _compile, event=("switch", "●")),
    pattern=(_STUD,),
    version=2,
    needs_room=True,
    is_target=True,
    vary=_vary,
    handles=(RADIUS_HANDLE,),
    freedom=only_restricts,
)
