"""The past of a game, as far as a retry and a rewind need it. Whoever owns the game takes it back there."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ropewright._sim.geometry.lattice import Point
from ropewright._sim.state import Ending, GameState
from ropewright._sim.track import TICKS_PER_SECOND

_SPACING = 2  # ticks between moments; a rewind goes back one moment a tick, so this is also its speed
_MOST_MOMENTS = 60 * TICKS_PER_SECOND // _SPACING
_MOST_OBJECTS = 500_000  # in all the snapshots, so that a crowded level keeps a shorter past rather than more memory
_IDLE_MOMENTS = 4  # only this many are kept while the player stays in one place
_QUICK_TICKS = 2 * TICKS_PER_SECOND  # a loss this soon after a checkpoint counts against it
_HOPELESS_LOSSES = 2
_ESCAPE_TICKS = 15  # a tap of rewind after a loss lasts this long, or the same loss would follow at once
_INSISTING_TICKS = 45  # a rewind that has stopped at a checkpoint goes on once it has been held there this long


class KeptTick(NamedTuple):
    """A moment that the game can go back to."""

    tick: int
    player: Point
    snapshot: Any
    objects: int  # how many things the snapshot holds


class RetryPoint:
    """A tick that the rules saved, with the quick losses that have followed it."""

    def __init__(self, moment: KeptTick) -> None:
        self.moment, self.losses = moment, 0  # in a row, and all with this ending
        self.ending: Ending | None = None
        self.timeouts = 0  # how often time has run out after it, however long that took


class History:
    def __init__(self) -> None:
        self._moments: list[KeptTick] = []  # oldest first
        self._objects = 0
        self._points: list[RetryPoint] = []
        self.barrier: KeptTick | None = None  # where the last retry went; a rewind stops there, rather than undo it
        self.is_rewinding, self._least_ticks, self._held_at_barrier = False, 0, 0

    def fork(self) -> "History":
        """Return a copy to play on in. The two share what they learn about their common checkpoints."""
        twin = History()
        twin._moments, twin._points = list(self._moments), list(self._points)
        twin._objects, twin.barrier = self._objects, self.barrier
        return twin

    def record(self, state: GameState, snapshot: Callable[[], Any], objects: int) -> None:
        """Note tick 0, or a tick that was just played. Whatever was known of that tick and later ones is dropped."""
        tick, moments, points = state.tick, self._moments, self._points
        while moments and moments[-1].tick >= tick:
            self._objects -= moments.pop().objects
        while points and points[-1].moment.tick >= tick:
            points.pop()
        if self.barrier and self.barrier.tick >= tick:
            self.barrier = None
        if state.saved and state.saved.state.tick == tick:
            points.append(RetryPoint(KeptTick(tick, state.player, snapshot(), objects)))
        elif points and state.ending and state.ending.cause == "time":
            points[-1].timeouts += 1
        elif points and tick > points[-1].moment.tick + _QUICK_TICKS:
            points[-1].losses = 0
        elif points and state.status == "lost":
            points[-1].losses = points[-1].losses + 1 if state.ending == points[-1].ending else 1
            points[-1].ending = state.ending
        recent = moments[-_IDLE_MOMENTS:]
        is_idle = len(recent) == _IDLE_MOMENTS and all(moment.player == state.player for moment in recent)
        if tick % _SPACING == 0 and not (is_idle or state.ending):
            moments.append(KeptTick(tick, state.player, snapshot(), objects))
            self._objects += objects
        while len(moments) > _MOST_MOMENTS or self._objects > _MOST_OBJECTS:
            self._objects -= moments.pop(0).objects

    def forgive(self) -> None:
        """Forget the losses after the last checkpoint, since the level has changed."""
        if self._points:
            self._points[-1].losses = self._points[-1].timeouts = 0

    def retry_moment(self, state: GameState, insists: bool) -> KeptTick | None:
        """Return the last checkpoint, or None for the start. A hopeless one is passed over, unless one insists."""
        saved = state.saved.state.tick if state.saved else 0
        points = [each for each in self._points if each.moment.tick <= saved]
        hopeful = [each for each in points if insists or max(each.losses, each.timeouts) < _HOPELESS_LOSSES]
        return hopeful[-1].moment if hopeful else None

    def begin_rewind(self, state: GameState) -> None:
        self.is_rewinding, self._least_ticks, self._held_at_barrier = True, _ESCAPE_TICKS if state.ending else 1, 0

    def step_back(self, tick: int, is_held: bool) -> KeptTick | None:
        """Return the moment to which a rewind goes from this tick, or None if it stays there or has ended."""
        self.is_rewinding = is_held or self._least_ticks > 0
        self._least_ticks -= 1
        barrier = self.barrier
        if not self.is_rewinding or (barrier and barrier.tick == tick):
            self._held_at_barrier += 1
            self.barrier = barrier if self._held_at_barrier < _INSISTING_TICKS else None
            return None
        moment = next((each for each in reversed(self._moments) if each.tick < tick), None)
        return barrier if barrier and barrier.tick < tick and (moment is None or moment.tick < barrier.tick) else moment
