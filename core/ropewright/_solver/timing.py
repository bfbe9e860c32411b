"""Getting a walk past movers and hazards: a beam search in time, on the real game."""

from collections.abc import Iterable, Iterator, Set
from itertools import accumulate, groupby, pairwise
from math import dist, hypot, inf
from typing import NamedTuple

from ropewright._game.editable import EditableGame
from ropewright._model.inputs import Input
from ropewright._model.progress import report
from ropewright._sim.geometry.lattice import ORIGIN, Point, add, step_towards, to_pixels, with_length
from ropewright._sim.state import Snapshot
from ropewright._sim.track import FINE, TICKS_PER_SECOND
from ropewright._solver.figures import Pursuit
from ropewright._solver.floors import aim_for
from ropewright._solver.rehearsal import Walk, stride_of

TICKS_A_MOVE = 8
_WAIT = (0, 0)
_DODGES = (_WAIT, (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
_NEAR_ENOUGH = 3  # units by which rounding or a taut rope may keep the player from a corner


class Effort(NamedTuple):
    width: int  # how many players are kept after each move
    patience: float  # seconds of play for which none need get any further
    delay: int = 0  # moves for which the first one waits
    is_hurried: bool = False  # a cursor leaps from corner to corner


class _Node(NamedTuple):
    left: float  # units of the walk
    snapshot: Snapshot
    leg: int  # the place in the walk of the stop being made for
    aims: list[Point | None]  # one for each tick
    before: "_Node | None"


class TimedSearch:
    """A beam search for inputs that take the player along one walk alive."""

    def __init__(self, game: EditableGame, first: Snapshot, walk: Walk, clearance: float = 0) -> None:
        """The player keeps `clearance` px from all that kills, where the beginning allows it."""
        self._game, self._sim, self._walk, self._clearance = game, game.simulation, walk, clearance
        self._stride, self._is_cursor = stride_of(game.level), game.level.player.speed is None
        legs = (dist(a.point, b.point) for a, b in pairwise(walk[::-1]))
        self._beyond = [*accumulate(legs, initial=0.0)][::-1]
        self._first = _Node(self._beyond[0], first, min(1, len(walk) - 1), [], None)
        self._pursuit = Pursuit(game.revision.dynamic_objects, self._sim.world)
        self.progress = 0.0  # the share of the walk that has been survived

    def runs(self, effort: Effort) -> Iterator[list[Input] | None]:
        """Yield None after every move, and at last a winning run if one is found."""
        beam, least, idle = [self._first], inf, 0
        for layer in range(1 << 30):
            if not beam or idle * TICKS_A_MOVE > effort.patience * TICKS_PER_SECOND:
                return
            moves, taken = self._moves(beam, is_waiting=layer < effort.delay), set[object]()
            beam = []
            for _, parent, dodge, guess in moves:
                if len(beam) >= effort.width:
                    break
                if dodge is not None and self._cell(guess, parent) in taken:
                    continue
                node = self._play(parent, dodge, effort.is_hurried)
                if self._sim.state.status == "won":
                    yield _run_of(node)
                    return
                if self._is_safe() and (cell := self._cell(self._sim.state.player, node)) not in taken:
                    taken.add(cell)
                    beam.append(node)
                yield None
            left = min((node.left for node in beam), default=inf)
            idle, least = 0 if left < least - 1 or layer < effort.delay else idle + 1, min(left, least)
            self.progress = max(self.progress, 1 - least / max(1, self._beyond[0]))

    def _is_safe(self) -> bool:
        state = self._sim.state
        wanted = min(self._clearance, (state.tick - self._first.snapshot.state.tick) / TICKS_A_MOVE)
        return state.ending is None and (not wanted or self._game.nearest_danger() >= wanted)

    def _cell(self, point: Point, node: _Node) -> object:
        size, rope = self._stride * TICKS_A_MOVE * 3 // 4, node.snapshot.state.rope
        return point[0] // size, point[1] // size, round(self._beyond[node.leg] / size / 4), rope and rope.count

    def _moves(self, beam: list[_Node], *, is_waiting: bool) -> list[tuple[float, _Node, Point | None, Point]]:
        """Return each move with where it should lead, the most promising first. A dodge of None keeps to the walk."""
        moves: list[tuple[float, _Node, Point | None, Point]] = []
        reach = self._stride * TICKS_A_MOVE
        for node in beam:
            here, aim = node.snapshot.state.player, self._walk[node.leg].point
            if not is_waiting:
                moves.append((node.left - reach - 1, node, None, here))
            for dodge in _DODGES:
                guess = here if dodge == _WAIT else add(here, with_length(dodge, reach))
                gain = dist(here, aim) - dist(guess, aim)
                moves.append(((dodge != _WAIT) if is_waiting else node.left - gain, node, dodge, guess))
        return sorted(moves, key=lambda move: move[0])

    def _is_passed(self, leg: int, collected: Set[object]) -> bool:
        state, (point, target, _) = self._sim.state, self._walk[leg]
        if target and target.id in self._pursuit:
            return target.id in self._game.used
        # A flow that is stronger than the player may carry them past a corner on which they cannot stop.
        footing = self._sim.footing() if target is None else None
        if footing and dist(state.player, point) * FINE < hypot(*footing.flow) - footing.pace:
            return True
        return state.player == point or (
            target is not None and (target.id in collected or not target.gap(state.player))
        )

    def _aim(self, leg: int) -> Point:
        """Return a stop's place, or that of its target if this moves and the way to it is free."""
        state, (point, target, _) = self._sim.state, self._walk[leg]
        if target and target.id in self._pursuit:
            spot = self._pursuit.spot(state, target.id)
            return point if self._sim.world.obstruction(state.player, spot) else spot
        return point

    def _leg_after_jump(self, leg: int) -> int:
        """Return the stop that the player has jumped to. The exit of an entrance that moves is not where it was."""
        walk, target = self._walk, self._walk[leg].target
        if target and target.id in self._pursuit and leg + 2 < len(walk) and walk[leg + 1].is_exit:
            return leg + 2
        return next((later for later in range(leg, len(walk)) if walk[later].point == self._sim.state.player), leg)

    def _play(self, parent: _Node, dodge: Point | None, is_hurried: bool) -> _Node:
        """Play a few ticks along the walk, or in one direction, and return the node that they lead to."""
        sim, walk, leg, aims = self._sim, self._walk, parent.leg, list[Point | None]()
        sim.restore(parent.snapshot)
        state, collected = sim.state, self._game.collected
        far = None if dodge in (None, _WAIT) else add(state.player, with_length(dodge, self._stride * TICKS_A_MOVE))
        for _ in range(TICKS_A_MOVE):
            report()
            here = state.player
            aim = self._aim(leg) if dodge is None else far
            if aim and self._is_cursor and not (is_hurried and dodge is None):
                aim = step_towards(here, aim, self._stride)
            aim = aim and aim_for(sim, aim)
            sim.step(aim, None)
            aims.append(aim)
            if state.ending:
                break
            if state.jump != ORIGIN:
                leg = self._leg_after_jump(leg)
            is_pursuing = (target := walk[leg].target) is not None and target.id in self._pursuit
            is_stuck = dodge is None and state.player == here and not is_pursuing
            if is_stuck and dist(here, walk[leg].point) <= _NEAR_ENOUGH:
                leg = min(leg + 1, len(walk) - 1)
            while leg + 1 < len(walk) and self._is_passed(leg, collected):
                leg += 1
        while dodge is not None and leg + 1 < len(walk) and self._can_cut(leg):
            leg += 1
        left = dist(state.player, walk[leg].point) + self._beyond[leg]
        return _Node(left, sim.snapshot(), leg, aims, parent)

    def _can_cut(self, leg: int) -> bool:
        """Return whether this corner can be left out, with the same solids on each side."""
        state, world = self._sim.state, self._sim.world
        (corner, target, _), (onward, *_) = self._walk[leg : leg + 2]
        if target or world.obstruction(state.player, onward):
            return False
        if state.rope is None:
            return True
        by_corner = not world.obstruction(state.player, corner) and not world.obstruction(corner, onward)
        return (
            by_corner
            and world.dragged(world.dragged(state.rope, corner), onward).length
            == world.dragged(state.rope, onward).length
        )


def _run_of(node: _Node | None) -> list[Input]:
    moves = []
    while node:
        moves.append(node.aims)
        node = node.before
    return run_from(aim for move in reversed(moves) for aim in move)


def run_from(aims: Iterable[Point | None]) -> list[Input]:
    """Return the run that heads for each of these points for one tick. None stands for a wait."""
    return [Input(to=aim and to_pixels(aim), ticks=len(list(same))) for aim, same in groupby(aims)]
