"""A level being played."""

from collections.abc import Iterable, Iterator
from copy import copy
from functools import partial

from ropewright._game.actors import fire_turrets, move_chasers, move_orbs
from ropewright._game.arena import Arena
from ropewright._game.flight import move_bullets
from ropewright._game.moment import Ending, Moment, Status
from ropewright._game.movers import move_solids
from ropewright._game.pack import packed
from ropewright._game.state import State, describe, status_of
from ropewright._game.steering import plan_walk
from ropewright._game.walking import follow
from ropewright._geometry.lattice import XY, Point, add, step_towards, to_point
from ropewright._model.fields import LevelError
from ropewright._model.inputs import Input
from ropewright._model.level import DEFAULT_SPEED, Level
from ropewright._model.motion import stride
from ropewright._model.revision import LevelRevision
from ropewright._model.validation import Problem, find_errors
from ropewright._rope.contacts import touches
from ropewright._rope.rope import straight_rope

_HORIZON = 1 << 48  # units; a direction is steered as a point this far away


def require_playable(problems: Iterable[Problem]) -> None:
    if errors := [problem.message for problem in problems if problem.severity == "error"]:
        more = f"; and {len(errors) - 5} more" if len(errors) > 5 else ""
        raise LevelError("cannot be played: " + "; ".join(errors[:5]) + more)


class Snapshot:
    """A game at one tick, for `Game.restore`."""

    __slots__ = ("_moment", "_offsets", "_revision")
    _revision: LevelRevision
    _moment: Moment
    _offsets: tuple[Point, ...]


class Game:
    """Plays a level at 60 ticks a second. The same level and inputs always give the same states."""

    def __init__(self, level: Level) -> None:
        """Raises LevelError if the level has errors."""
        require_playable(find_errors(level))
        self._arena = Arena(level)
        self._begin()

    def _begin(self) -> None:
        arena = self._arena
        assert arena.start is not None
        for key, track in arena.tracks.items():
            arena.place(key, track.offset(0))
        self._moment = Moment(
            tick=0,
            player=arena.start,
            rope=None if arena.anchor is None else straight_rope(arena.anchor, arena.start),
            pickups=arena.pickups,
            orbs=arena.orbs_at(0),
            chasers=packed((chaser.home for chaser in arena.chasers), arena.chasers),
            last_shots=(0,) * len(arena.turrets),
        )

    @property
    def level(self) -> Level:
        return self._arena.level

    @property
    def tick(self) -> int:
        return self._moment.tick

    @property
    def status(self) -> Status:
        return status_of(self._moment)

    @property
    def state(self) -> State:
        """A description of this tick, built on each call."""
        return describe(self._arena, self._moment)

    def step(self, *, to: XY | None = None, move: XY | None = None) -> None:
        """Play one tick: head for the point `to`, or in the direction `move`, or wait.

        Does nothing once the game is over.
        """
        self._step(Input(to=to, move=move))

    def play(self, inputs: Iterable[Input]) -> Iterator[int]:
        """Play until the inputs end or the game does, yielding the number of each tick once it is played."""
        for held in inputs:
            for _ in range(held.ticks):
                if self._moment.ending:
                    return
                self._step(held)
                yield self.tick

    def snapshot(self) -> Snapshot:
        """Cheap: its cost grows with the number of moving solids alone."""
        snapshot = Snapshot()
        snapshot._revision, snapshot._moment = self._arena.revision, copy(self._moment)
        snapshot._offsets = tuple(self._arena.offsets.values())
        return snapshot

    def restore(self, snapshot: Snapshot) -> None:
        """Go back, or forward, to a snapshot of any game of this level."""
        theirs = snapshot._revision
        if theirs is not self._arena.revision and theirs.level is not self.level and theirs.level != self.level:
            raise ValueError("the snapshot is of another level")
        self._moment = copy(snapshot._moment)
        for key, offset in zip(self._arena.tracks, snapshot._offsets, strict=True):
            self._arena.place(key, offset)

    def _step(self, held: Input) -> None:
        arena, moment = self._arena, self._moment
        if moment.ending:
            return
        moment.tick += 1
        if moment.is_rope_new:
            _cut_where_laid(arena, moment)
        move_player = partial(_move_player, held=held)
        for phase in (move_solids, move_orbs, move_player, move_chasers, fire_turrets, move_bullets):
            if moment.ending is None:
                phase(arena, moment)


def _cut_where_laid(arena: Arena, moment: Moment) -> None:
    """Other cuts are found as things move, so this one needs a look of its own."""
    moment.is_rope_new = arena.is_harmless
    if (rope := moment.rope) and arena.cutters:
        for outline in arena.obstacles.near(rope.box):
            if outline.key in arena.cutters and touches(rope, outline):
                moment.ending = moment.ending or Ending("cut", arena.solids[outline.key].id)


def _move_player(arena: Arena, moment: Moment, held: Input) -> None:
    start, speed = moment.player, arena.speed
    aim = start if held.to is None else to_point(held.to)
    if held.move is not None and (size := max(abs(held.move[0]), abs(held.move[1]))):
        aim = add(start, (round(held.move[0] / size * _HORIZON), round(held.move[1] / size * _HORIZON)))
        speed = DEFAULT_SPEED if speed is None else speed
    target = aim if speed is None else step_towards(start, aim, stride(speed, moment.tick))
    walk = plan_walk(arena, start, target, aim, moment.rope) if target != start else []
    follow(arena, moment, walk or [start])  # standing still can touch things too
