"""Walking a relaxed level, in which a whole leg takes one tick of the real rules."""

from collections.abc import Iterable, Sequence, Set
from itertools import pairwise
from math import dist, inf
from typing import NamedTuple

import shapely

from ropewright._game.editable import EditableGame
from ropewright._model.inputs import Input
from ropewright._model.level import Level
from ropewright._model.objects import whole_id
from ropewright._model.progress import report, reported
from ropewright._model.wiring import terms_of
from ropewright._sim.conditions import holds
from ropewright._sim.geometry.lattice import ORIGIN, XY, Point, to_units
from ropewright._sim.state import GameState, Snapshot
from ropewright._sim.track import TICKS_PER_SECOND
from ropewright._solver.floors import acting_floors
from ropewright._solver.paths import Target
from ropewright._solver.relaxed import is_gate, is_hazard, is_moving, relaxed
from ropewright._solver.static_level import StaticLevel, narrowed

HAND_SPEED = 360  # px/s at which a cursor is moved, so that a person could follow the solution


class Stop(NamedTuple):
    """A corner of a walk."""

    point: Point
    target: Target | None = None  # what is touched there
    is_exit: bool = False  # a jump leads to it


Walk = tuple[Stop, ...]


def walk_by(points: Sequence[Point], targets: Sequence[Target]) -> Walk:
    """Return a walk through the points, with each target at the first point that touches it."""
    places = {
        next((at for at, point in enumerate(points) if each.gap(point) <= 2), None): each for each in reported(targets)
    }
    return tuple(Stop(point, places.get(at)) for at, point in enumerate(points))


def stride_of(level: Level) -> int:
    """Return how far the player is taken to go in a tick, in units."""
    return max(1, to_units(HAND_SPEED if level.player.speed is None else level.player.speed) // TICKS_PER_SECOND)


def played_to(level: Level, opening: Sequence[Input]) -> EditableGame:
    game = EditableGame(level)
    for _ in game.play(opening):
        report()
    return game


class Rehearsal:
    """A game of the relaxed level, on which the planner tries out walks."""

    def __init__(
        self, level: Level, opening: Sequence[Input] = (), halt_at: int | None = None, *, is_hurried: bool = False
    ) -> None:
        """Begin where the opening leaves the real game. Raises LevelError if the halted movers leave no room."""
        self.level = relaxed(level, halt_at)
        game = played_to(level if opening else self.level, opening)
        game.edit(self.level)
        self._game = game
        self.static, self._sim, self.world = StaticLevel(self.level), game.simulation, game.simulation.world
        self._stride, self.first = inf if is_hurried else stride_of(level), self._sim.snapshot()
        gates = {whole_id(thing) for thing in level.objects if is_gate(thing)}
        self._gates = [door for door in self.world.wiring.doors if self.world.solids[door[0]].id in gates]
        # Whatever starts or stops a mover, a hazard or a floor may help, though the relaxed level does not show it.
        timed = (thing for thing in level.objects if is_hazard(thing) or is_moving(thing))
        self.timing_signals = {term.signal for thing in (*timed, *acting_floors(level)) for term in terms_of(thing)}
        self._steps: dict[tuple[Point, XY], Point | None] = {}

    @property
    def state(self) -> GameState:
        return self._sim.state

    def save(self) -> Snapshot:
        return self._sim.snapshot()

    def restore(self, snapshot: Snapshot) -> None:
        self._sim.restore(snapshot)

    def is_on(self, target: Target) -> bool:
        return target.gap(self.state.player) == 0

    def _leap(self, point: Point) -> bool:
        """Go to the point in one tick. Return whether the player got straight there, won, or jumped from there."""
        state, world = self.state, self.world
        start, rope, supply = state.player, state.rope, state.supply
        if world.blocker(rope, point) and not any(goal.gap(point) == 0 for goal in self.static.goals):
            return False  # the rules would slide the player along the rope, which takes long
        state.tick += round(dist(start, point) / self._stride)  # for timed switches
        self._sim.step(point, None)
        if state.ending:
            return state.ending.cause is None
        if state.jump != ORIGIN:
            return any(entrance.gap(point) == 0 for entrance in self.static.entrances)
        is_straight = state.player == point and not state.blocker and not world.obstruction(start, point)
        is_replugged = state.supply.plugs != supply.plugs  # The earlier rope then says nothing about the way.
        return is_straight and (is_replugged or not world.is_over_limit(rope and world.dragged(rope, point)))

    def _is_gate_held(self) -> bool:
        """Return whether the door that stands for a gate is waiting for the rope, which the real gate would pinch."""
        return any(key in self.state.open and not holds(when, self.state.signals) for key, when in self._gates)

    def step(self, point: Point) -> bool:
        """Go to this point, and return whether that worked. After a failure the state must be restored."""
        world, start = self.world, self.state.player
        if world.wiring.doors and (hit := world.obstruction(start, point)):
            # The signal that opens a door may come on during this very leg.
            if not self._leap(world.last_free(start, point, hit.time)):
                return False
        elif self._gates and self._is_gate_held() and not (self._leap(start) and not self._is_gate_held()):
            return False
        return self.state.ending is not None or self._leap(point)

    def walk(self, places: Iterable[XY]) -> list[Stop] | None:
        """Walk by the lattice points next to these places, until a win. Return the stops, or None on a failure."""
        stops: list[Stop] = []
        for place in places:
            if (key := (self.state.player, place)) not in self._steps:
                self._steps[key] = self.static.step_to(*key)
            if (point := self._steps[key]) is None or (point != key[0] and not self.step(point)):
                return None
            if point != key[0]:
                stops.append(Stop(point))
            if self.state.ending:
                break
        return stops

    def facts(self) -> tuple[object, ...]:
        """Return all that decides what can follow, except the time."""
        state = self.state
        rope = state.rope and (self.world.rope_limit, *state.rope.points())
        return state.player, rope, frozenset(self.used()), tuple(state.open)

    def used(self) -> Set[object]:
        return self._game.used

    def with_every_stop(self, walk: Walk) -> Walk:
        """Return the walk with a stop at each target that it touches in passing, so that no dodge misses one."""
        self.restore(self.first)
        stops, used, targets = [walk[0]], self.used(), narrowed([*self.static.pickups, *self.static.extras])
        for (start, *_), stop in pairwise(walk):
            self.step(stop.point)
            changed, used, leg = used ^ self.used(), self.used(), shapely.LineString([start, stop.point])
            passed = (
                each for each in targets if each.id in changed and not (stop.target and stop.target.id == each.id)
            )
            for along, target in sorted((leg.project(shapely.Point(each.centre)), each) for each in passed):
                point = self.static.step_to(stops[-1].point, leg.interpolate(along).coords[0])  # type: ignore[arg-type]
                if point and not target.gap(point) and not self.static.world.obstruction(point, stop.point):
                    stops.append(Stop(point, target))
            stops.append(stop)
        return tuple(stops)

    def shortened(self, walk: Walk) -> Walk:
        """Return the walk without the corners that can be cut with no change to what follows."""
        self.restore(self.first)
        facts = [self.facts()]
        for stop in walk[1:]:
            self.step(stop.point)
            facts.append(self.facts())
        self.restore(self.first)
        kept, at = [walk[0]], 0
        while at < len(walk) - 1:
            report()
            here = self.save()
            last = next(later for later in range(at + 1, len(walk)) if walk[later].target or later == len(walk) - 1)
            for later in range(last, at, -1):
                self.restore(here)
                is_open = later == at + 1 or not self.static.world.obstruction(walk[at].point, walk[later].point)
                if is_open and self.step(walk[later].point) and (self.state.ending or self.facts() == facts[later]):
                    break
            else:
                return walk
            kept.append(walk[at := later])
        return tuple(kept) if self.state.status == "won" else walk
