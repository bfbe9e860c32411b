"""A level being played, and its state as callers see it."""

from collections.abc import Iterable, Iterator
from typing import Literal, cast

import msgspec

from ropewright._game.compiler import Compiler
from ropewright._game.validation import find_errors, require_playable
from ropewright._model.inputs import Input
from ropewright._model.level import Level
from ropewright._model.revision import LevelRevision
from ropewright._sim.geometry.lattice import XY
from ropewright._sim.simulation import Simulation, compile_input
from ropewright._sim.state import Snapshot as SimulationSnapshot

Status = Literal["playing", "won", "lost"]
Cause = Literal["wall", "orb", "chaser", "bullet", "crushed", "cut", "pinched", "snapped", "crossed", "time"]


class State(msgspec.Struct, frozen=True, kw_only=True):
    """The state of a game at one tick, in pixels. `ropewright replay` prints these fields."""

    tick: int
    status: Status
    cause: Cause | None  # of a loss
    by: str | None  # the id of what caused the loss
    goal: str | None  # the id of the goal that won
    player: XY
    rope: tuple[XY, ...]  # from the anchor to the player; empty without an anchor
    rope_length: float
    solids: dict[str, tuple[XY, ...]]  # clockwise outlines: all at tick 0, later those that move, spin or are crates
    orbs: dict[str, XY]
    chasers: dict[str, XY]
    turrets: dict[str, float]  # aim in degrees, from 0 up to 360
    bullets: tuple[XY, ...]
    bullet_radii: tuple[float, ...]
    pickups: tuple[str, ...]  # the ids still to collect
    touched: tuple[str, ...]  # the ids of the must-touch solids that the rope is on
    checkpoint: str | None = None  # the id of the one that a retry goes back to
    signals: tuple[str, ...] = ()  # those that are on, sorted
    open: tuple[str, ...] = ()  # the ids of the doors that are gone, sorted
    out_of_order: tuple[str, ...] = ()  # the ids of the solids that the rope meets before their turn
    forbidden: tuple[str, ...] = ()  # the ids of the must-avoid solids that the rope is on
    blocked: tuple[XY, ...] = ()  # what stopped the player in this tick: the ends of a stretch of rope, or the anchor
    rope_limit: float | None = None  # once a pickup or a socket has changed it
    carrying: str | None = None  # the id of the piece of cargo that the player holds
    delivered: tuple[str, ...] = ()  # the ids of the receivers that are filled, sorted
    markers: dict[str, XY] = {}  # the centres of the markers that have a path or a spin, but for orbs
    areas: dict[str, tuple[XY, ...]] = {}  # the clockwise outlines of those of them that have an area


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
