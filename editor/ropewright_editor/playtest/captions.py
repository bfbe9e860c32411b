"""The editor's words about a game: its banners, verdicts and scoreboard."""

from math import ceil, inf
from typing import NamedTuple

from ropewright import Pickup, Receiver, State
from ropewright._api.fields import format_number
from ropewright._api.levels import LevelRevision
from ropewright._api.objects import TICKS_PER_SECOND, label, must_be_touched, whole_id
from ropewright._api.play import loss_wordings, ticks_of
from ropewright._api.resolving import resolve
from ropewright._api.scene import is_running_out, ticks_left
from ropewright_editor.keys import key_name
from ropewright_editor.look.widgets import sentence
from ropewright_editor.playtest.recording import Outcome
from ropewright_editor.playtest.session import Phase, Session

_LOSSES = loss_wordings()


class Banner(NamedTuple):
    headline: str
    advice: str
    colour: str  # a field of the theme


def seconds(tick: int) -> str:
    return f"{tick / TICKS_PER_SECOND:.1f} s"


def _decider(revision: LevelRevision, state: State) -> str:
    """Return the label of the object that ended the game, or nothing if time did."""
    if not (name := state.by or state.goal):
        return ""
    thing = resolve(revision).revision.thing(name)
    assert thing is not None
    return label(thing)


def idle_banner() -> Banner:
    return Banner(f"Press {key_name('F5')} to play the level", "Steer with the arrows, WASD or the mouse.", "text")


def steering(session: Session) -> str:
    return "The mouse carries the player." if session.is_cursor else "Arrows, WASD or a held mouse button steer."


def _invitation(session: Session) -> Banner:
    """Return the banner of a game that waits for the player to steer."""
    tick, how = session.state.tick, "Point at the player" if session.is_cursor else "Steer"
    if session.is_at_retry:
        return Banner(
            f"Back at {seconds(tick)}", f"{how} to go on. R or {key_name('F5')} restarts the level.", "accent"
        )
    return Banner(f"{how} to {'go on' if tick else 'begin'}", f"{steering(session)} Space lets time run.", "accent")


def _advice_after_loss(session: Session, has_keys: bool) -> str:
    offered, last = session.retry_tick(), session.retry_tick(insists=True)
    retry = "R" if has_keys else "Click the game, and R"
    if offered != last:
        way = f"goes back to {seconds(offered)}" if offered else "restarts"
        return f"{retry} {way}, since the checkpoint at {seconds(last)} seems hopeless."
    if offered:
        return f"{retry} goes back to {seconds(offered)}; {key_name('F5')} restarts the level."
    return f"Press {'R' if has_keys else key_name('F5')} to try again, or rewind."


def banner_for(session: Session, *, has_keys: bool = True) -> Banner:
    state, go_on = session.state, key_name("F7")
    give_back = f"Click the game or press {key_name('Esc')} to give it the keyboard."
    if session.conflict:
        return Banner(f"Paused: {session.conflict}", f"Change that or undo it, then press {go_on}.", "warning")
    if session.phase is Phase.WAITING:
        return _invitation(session) if has_keys else _invitation(session)._replace(advice=give_back)
    if session.phase is Phase.PLAYING and not has_keys:
        return Banner("Playing without the keyboard", give_back, "warning")
    if session.phase is Phase.PLAYING:
        escape = f" {key_name('Esc')} pauses and frees it." if session.steering.mouse.wants_lock else ""
        return Banner("Playing", steering(session) + escape, "muted")
    if session.phase is Phase.REWINDING:
        return Banner(f"Rewinding: {seconds(state.tick)}", "Let go to take over from here.", "accent")
    if session.phase is Phase.REPLAYING:
        return Banner("Replaying", f"{key_name('F9')} pauses.", "muted")
    if session.phase is Phase.LOADING:
        return Banner("Reading the run", f"{seconds(state.tick)} so far.", "accent")
    if session.phase is Phase.PAUSED and session.is_in_the_past:
        advice = f"{go_on} takes over from here; {key_name('F9')} replays."
        return Banner(f"Rewound to {seconds(state.tick)}", advice, "accent")
    if session.phase is Phase.PAUSED:
        return Banner("Paused", f"Press {go_on} to go on.", "accent")
    decider, again = _decider(session.revision, state), "R" if has_keys else key_name("F5")
    if state.cause:
        headline = sentence(_LOSSES[state.cause].format(decider)).removesuffix(".")
        return Banner(headline, f"Lost at {seconds(state.tick)}. {_advice_after_loss(session, has_keys)}", "danger")
    return Banner("You win", f"Reached {decider} in {seconds(state.tick)}. Press {again} to play again.", "goal")


def ending_words(status: str, cause: str = "", by: str = "") -> str:
    """Return the words for an ending. A file from a later release may name a cause that this one lacks."""
    if status == "lost":
        return _LOSSES.get(cause, "").format(by) or "lost"
    return "stopped" if status == "playing" else status


def summary(outcome: Outcome) -> str:
    return f"{ending_words(outcome.status, *(outcome.loss or ())[:2])} at {seconds(outcome.tick)}"


def _required(revision: LevelRevision, kind: type[Pickup | Receiver]) -> set[str]:
    """Return the ids of the objects of this kind that the goal waits for."""
    things = resolve(revision).revision.dynamic_objects
    return {thing.id for thing in things if isinstance(thing, kind) and thing.required}


def verdict(revision: LevelRevision, state: State, earlier: Outcome, least_spare: float) -> str:
    """Say how a run ends in this level, against how it did when it was played. `least_spare` is of rope, in px."""
    is_same = (state.status, state.cause, state.by or "") == (earlier.status, *(earlier.loss or (None, ""))[:2])
    word = "still" if is_same else "now"
    if state.cause:
        loss = f"{_LOSSES[state.cause].format(_decider(revision, state))} at {seconds(state.tick)}"
        return loss if is_same else f"now {loss}"
    if state.status == "won":
        spare = None if least_spare == inf else format_number(round(least_spare, 1))
        return f"{word} wins" + (f" in {seconds(state.tick)}" if spare is None else f", {spare} px of rope to spare")
    left = [key for key in state.pickups if getattr(resolve(revision).revision.thing(key), "required", False)]
    left += sorted(_required(revision, Receiver).difference(state.delivered))
    missed = f", missing {', '.join(left[:3])}" if left else ""
    missed = missed or (f", with {state.out_of_order[0]} out of order" if state.out_of_order else "")
    missed = missed or (f", with the rope on {state.forbidden[0]}" if state.forbidden else "")
    return f"no longer wins{missed}" if earlier.status == "won" else f"{word} survives its {seconds(state.tick)}"


def _ticks_left(time_limit: float | None, tick: int) -> int | None:
    return ticks_left(None if time_limit is None else ticks_of(time_limit), tick)


def _clock(time_limit: float | None, tick: int) -> str:
    """Return the time so far, or else the time that is left. That is rounded up, so it is 0 only at the end."""
    if (left := _ticks_left(time_limit, tick)) is None:
        return seconds(tick)
    tenths = ceil(left * 10 / TICKS_PER_SECOND)
    return f"Time left {tenths / 10:.1f} s"


def is_short_of_time(session: Session) -> bool:
    return is_running_out(_ticks_left(session.settings.time_limit, session.state.tick))


class Scoreboard:
    def __init__(self) -> None:
        self._revision: LevelRevision | None = None
        self._required: set[str] = set()  # the ids of the pickups that the goal waits for
        self._receivers: set[str] = set()  # and those of the receivers
        self._must_touch = 0

    def line(self, revision: LevelRevision, state: State) -> str:
        if revision is not self._revision:
            self._revision = revision
            things = resolve(revision).revision.dynamic_objects
            self._required, self._receivers = _required(revision, Pickup), _required(revision, Receiver)
            self._must_touch = len({whole_id(thing) for thing in things if must_be_touched(thing)})
        parts = [_clock(revision.settings.time_limit, state.tick)]
        if self._required:
            parts.append(f"Pickups {len(self._required.difference(state.pickups))}/{len(self._required)}")
        if self._receivers:
            parts.append(f"Delivered {len(self._receivers.intersection(state.delivered))}/{len(self._receivers)}")
        if self._must_touch:
            parts.append(
                f"Touching {len(state.touched)}/{self._must_touch}" + ", out of order" * bool(state.out_of_order)
            )
        if state.forbidden:
            parts.append("Goal shut by a no-entry solid")
        if state.rope:
            bends = len(state.rope) - 2
            limit = revision.settings.rope.length if state.rope_limit is None else state.rope_limit
            parts.append(f"{bends} bend{'s' * (bends != 1)}")
            parts.append(
                f"Rope {state.rope_length:.0f} px" if limit is None else f"Rope left {limit - state.rope_length:.0f} px"
            )
        return " · ".join(parts)
