"""What the pane says about a game."""

from typing import NamedTuple

from ropewright import Level, Pickup, Solid, State
from ropewright._model.motion import TICKS_PER_SECOND
from ropewright._model.objects import label
from ropewright_editor.playtest.session import Phase, Session

_LOSSES = {
    "wall": "Touched deadly {}",
    "orb": "Hit by {}",
    "chaser": "Caught by {}",
    "bullet": "Shot by {}",
    "crushed": "Crushed by {}",
    "cut": "Rope cut by {}",
    "pinched": "Rope pinched by {}",
    "snapped": "Rope snapped by {}",
}


class Banner(NamedTuple):
    headline: str
    advice: str
    colour: str  # a field of the theme


def seconds(state: State) -> str:
    return f"{state.tick / TICKS_PER_SECOND:.1f} s"


def banner_for(session: Session) -> Banner | None:
    state = session.state
    if session.phase is Phase.WAITING:
        where = "back to the player to go on" if state.tick else "onto the player to begin"
        return Banner(f"Move the pointer {where}", "From then on, the pointer is the player.", "accent")
    if session.phase is Phase.PAUSED:
        return Banner("Paused", "Press F7 to go on.", "accent")
    if session.phase is not Phase.OVER:
        return None
    culprit = label(next(thing for thing in session.level.objects if thing.id == (state.by or state.goal)))
    if state.cause:
        return Banner(
            _LOSSES[state.cause].format(culprit), f"Lost at {seconds(state)}. Press R to try again.", "danger"
        )
    return Banner("You win", f"Reached {culprit} in {seconds(state)}. Press R to play again.", "goal")


class Scoreboard:
    def __init__(self, level: Level) -> None:
        self._limit = level.rope.length
        self._pickups = sum(isinstance(thing, Pickup) for thing in level.objects)
        self._must_touch = sum(isinstance(thing, Solid) and thing.must_touch for thing in level.objects)

    def line(self, state: State) -> str:
        parts = [seconds(state)]
        if self._pickups:
            parts.append(f"Pickups {self._pickups - len(state.pickups)}/{self._pickups}")
        if self._must_touch:
            parts.append(f"Touching {len(state.touched)}/{self._must_touch}")
        if state.rope:
            bends = len(state.rope) - 2
            parts.append(f"{bends} bend{'s' * (bends != 1)}")
            left = None if self._limit is None else self._limit - state.rope_length
            parts.append(f"Rope {state.rope_length:.0f} px" if left is None else f"Rope left {left:.0f} px")
        return "  ·  ".join(parts)
