"""A recorded run, tick by tick: its inputs, its measurements, and a snapshot now and then to seek from."""

from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from itertools import groupby, repeat
from typing import NamedTuple

import numpy as np

from ropewright import Input
from ropewright._api.geometry import XY
from ropewright._api.objects import KINDS
from ropewright._api.play import EditableGame, History, Loss, Sample
from ropewright_editor.document.transforms import altered

_SNAPSHOT_EVERY = 4  # ticks; a seek plays fewer than this
SERIES = ("x", "y", "rope", "bends", "danger", "limit")


class Mark(NamedTuple):
    tick: int
    kind: str  # hit, edit, won, lost, or the event of a kind of object
    place: XY


class Outcome(NamedTuple):
    status: str
    loss: Loss | None
    tick: int


def outcome_of(game: EditableGame) -> Outcome:
    return Outcome(game.status, game.loss, game.tick)


class Recording:
    def __init__(self, game: EditableGame, start: XY | None = None) -> None:
        """The game must be at tick 0. `start` is set for play from a chosen place."""
        self.start = start
        self.inputs: list[Input] = []  # inputs[n] leads from tick n to the next
        self.series = {name: array("f") for name in SERIES}
        self.marks: list[Mark] = []
        self.outcome = outcome_of(game)
        self.script: Sequence[Input] | None = None  # for a run from a file: all of it, even past the game's end
        self.is_exhibit = False  # The run shows a fault of the level, so its win is never kept unasked.
        self._spared: dict[int, Loss] = {}  # the hits on an invulnerable player, by the tick before
        self._snapshot_ticks, self._snapshots = [0], [game.snapshot()]
        self.history = History()  # it holds no snapshots, since `seek` can go to any tick
        self._edits: set[int] = set()  # the ticks at which the level changed; the next always has a snapshot
        self._measure(game)

    @property
    def last_tick(self) -> int:
        return len(self.inputs)

    @property
    def may_prove(self) -> bool:
        """Whether the run may become the level's winning run, if it wins."""
        return self.start is None and not self.is_exhibit

    @property
    def progress(self) -> tuple[int, int]:
        """The pickups taken and the px travelled, up to the first hit."""
        end = self.real_outcome.tick
        steps = (np.diff(self.series[axis][: end + 1]) for axis in "xy")
        return sum(mark.kind == "pickup" and mark.tick <= end for mark in self.marks), round(np.hypot(*steps).sum())

    @property
    def replay_mismatch(self) -> str | None:
        """The reason why the inputs alone would not replay to the same end, or None if they would."""
        if self.start is not None:
            return "it began away from the start"
        return (
            "the level was edited during it" if self._edits else "the player was spared hits" if self._spared else None
        )

    @property
    def real_outcome(self) -> Outcome:
        """The way in which the run would have ended without invulnerability."""
        return next((Outcome("lost", loss, at + 1) for at, loss in self._spared.items()), self.outcome)

    def fork(self) -> "Recording":
        """Return a copy to play on in, which leaves this recording as it is."""
        fork = copy(self)
        vars(fork).update({name: copy(value) for name, value in vars(self).items()})
        fork.series, fork.script = {name: copy(column) for name, column in self.series.items()}, None
        fork.is_exhibit = False
        fork.history = self.history.fork()
        return fork

    def run(self) -> list[Input]:
        return [altered(held, ticks=len(list(same))) for held, same in groupby(self.inputs)]

    def _measure(self, game: EditableGame) -> Sample:
        sample, self._tallies = game.sample(), game.tallies()
        values = (*sample.player, sample.rope_length, sample.bends, game.nearest_danger(), sample.rope_limit)
        for column, value in zip(self.series.values(), values, strict=True):
            column.append(value)
        self.history.record(game.simulation.state, lambda: None, 0)
        return sample

    def play(self, game: EditableGame, held: Input, *, is_edited: bool = False, invulnerable: bool = False) -> None:
        """Play and record one tick. If the game was taken back, what had followed is dropped.

        `is_edited` says that the game is no longer in the state that was recorded for its tick.
        """
        tick = game.tick
        before = game.tallies() if is_edited or tick < self.last_tick else self._tallies
        if tick < self.last_tick:
            self._truncate(tick)
        if is_edited:
            self._edits.add(tick)
            self._mark_once(tick + 1, "edit", game.sample().player)
        loss = game.take(held, invulnerable=invulnerable)
        self.inputs.append(self.inputs[-1] if self.inputs and self.inputs[-1] == held else held)
        now, self.outcome = self._measure(game), outcome_of(game)
        if loss:
            self._spared[tick] = loss
            self._mark_once(game.tick, "hit", loss.place)
        for name, tally in self._tallies.items():
            if (rules := KINDS[name].rules) and rules.event and tally is not before[name] and tally - before[name]:
                self.marks.append(Mark(game.tick, rules.event[0], now.player))
        if game.status != "playing":
            self.marks.append(Mark(game.tick, game.status, now.player))
        if is_edited or game.tick - self._snapshot_ticks[-1] >= _SNAPSHOT_EVERY:
            self._snapshot_ticks.append(game.tick)
            self._snapshots.append(game.snapshot())

    def _mark_once(self, tick: int, kind: str, place: XY) -> None:
        """A drag or a contact that lasts many ticks gets a mark at its beginning alone."""
        if tick - 2 not in (self._edits if kind == "edit" else self._spared):
            self.marks.append(Mark(tick, kind, place))

    def _truncate(self, tick: int) -> None:
        del self.inputs[tick:]
        self._spared = {at: loss for at, loss in self._spared.items() if at < tick}
        for column in self.series.values():
            del column[tick + 1 :]
        kept = bisect_right(self._snapshot_ticks, tick)
        del self._snapshot_ticks[kept:], self._snapshots[kept:]
        self.marks = [mark for mark in self.marks if mark.tick <= tick]
        self._edits = {at for at in self._edits if at < tick}

    def _snapshot_before(self, tick: int) -> int:
        """Return the index of the last snapshot at or before this tick."""
        return bisect_right(self._snapshot_ticks, tick) - 1

    def seek(self, game: EditableGame, tick: int) -> None:
        """Put the game at this tick as it was played, in the level as it was then."""
        game.restore(self._snapshots[self._snapshot_before(tick)])
        self.play_on(game, tick)

    def play_on(self, game: EditableGame, tick: int) -> None:
        """Bring a game that is at an earlier tick of this recording on to this one."""
        nearest = self._snapshot_before(tick)
        if self._snapshot_ticks[nearest] > game.tick:
            game.restore(self._snapshots[nearest])
        for at in range(game.tick, tick):
            game.take(self.inputs[at], invulnerable=at in self._spared)


def tick_by_tick(run: Iterable[Input]) -> Iterator[Input]:
    for held in run:
        yield from repeat(held if held.ticks == 1 else altered(held, ticks=1), held.ticks)
