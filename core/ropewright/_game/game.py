"""A level being played."""

from collections.abc import Iterable, Iterator
from typing import cast

from ropewright._game.compiler import Compiler
from ropewright._game.state import State, Status
from ropewright._game.validation import find_errors, require_playable
from ropewright._model.inputs import Input
from ropewright._model.level import Level
from ropewright._model.revision import LevelRevision
from ropewright._sim.geometry.lattice import XY
from ropewright._sim.simulation import Simulation, compile_input
from ropewright._sim.state import Snapshot as SimulationSnapshot


class Snapshot:
    """A game at one tick, for `Game.restore`."""

    __slots__ = ("_revision", "_saved")
    _revision: LevelRevision
    _saved: SimulationSnapshot


class Game:
    """Plays a level at 60 ticks a second. The same level and inputs always give the same states."""

    def __init__(self, level: Level) -> None:
        """Start a game of the level. Raises LevelError if the level has errors."""
        self._set_up(LevelRevision.of(level))

    def _set_up(self, revision: LevelRevision) -> None:
        require_playable(find_errors(revision))
        self._revision, self._compiler = revision, Compiler()
        self._sim = Simulation(self._compiler.world(self._revision))

    @property
    def level(self) -> Level:
        return self._revision.level

    @property
    def tick(self) -> int:
        return self._sim.state.tick

    @property
    def status(self) -> Status:
        return cast(Status, self._sim.state.status)

    @property
    def state(self) -> State:
        """A description of this tick, built on each call."""
        return State(**self._sim.describe(False))

    def step(self, *, to: XY | None = None, move: XY | None = None) -> None:
        """Play one tick: head for the point `to`, or in the direction `move`, or wait.

        Does nothing once the game is over.
        """
        held = Input(to=to, move=move)
        self._sim.step(*compile_input(held.to, held.move))

    def play(self, inputs: Iterable[Input]) -> Iterator[int]:
        """Play until the inputs end or the game does, yielding the number of each tick once it is played."""
        for held in inputs:
            to, direction = compile_input(held.to, held.move)
            for _ in range(held.ticks):
                if self._sim.state.ending:
                    return
                self._sim.step(to, direction)
                yield self.tick

    def retry(self) -> None:
        """Go back to the end of the tick in which `state.checkpoint` was set, or to tick 0, with all as it then was."""
        self._sim.retry()

    def snapshot(self) -> Snapshot:
        """Return a snapshot of this tick. Its cost grows only with the number of moving solids."""
        snapshot = Snapshot()
        snapshot._revision, snapshot._saved = self._revision, self._sim.snapshot()
        return snapshot

    def restore(self, snapshot: Snapshot) -> None:
        """Go back, or forward, to a snapshot of any game of this level."""
        theirs = snapshot._revision
        if theirs is not self._revision and theirs.level is not self.level and theirs.level != self.level:
            raise ValueError("the snapshot is of another level")
        self._sim.restore(snapshot._saved)
