"""The routes that a player would think of first, and whether they win."""

from collections.abc import Sequence
from itertools import islice, pairwise
from math import dist

from ropewright._design.variants import with_a_free_rope, without
from ropewright._game.editable import EditableGame
from ropewright._model.inputs import Input
from ropewright._model.level import Level
from ropewright._model.objects import Solid, whole_id
from ropewright._model.progress import report
from ropewright._sim.geometry.lattice import ORIGIN, Point, step_towards, to_pixels
from ropewright._sim.track import TICKS_PER_SECOND
from ropewright._solver.rehearsal import Rehearsal, Walk, stride_of
from ropewright._solver.relaxed import is_gate
from ropewright._solver.search import planned_walks
from ropewright._solver.timing import run_from

_WORK, _WORK_PER_ROUTE = 300, 10
_LONGEST = 1.3  # times the shortest route; nobody would think of a longer one
_PATIENCE = TICKS_PER_SECOND  # for which a player pulls at a taut rope or leans on a door


def length_of(walk: Walk) -> float:
    return sum(dist(a.point, b.point) for a, b in pairwise(walk) if not b.is_exit)


def first_walks(level: Level, count: int) -> list[Walk]:
    found: dict[Walk, None] = {}
    for walk in filter(None, islice(planned_walks(level), _WORK + _WORK_PER_ROUTE * count)):
        found[walk] = None
        if len(found) == count:
            break
    return list(found)


def _short_ones(walks: list[Walk]) -> list[Walk]:
    longest = _LONGEST * min(map(length_of, walks), default=0)
    return [walk for walk in walks if length_of(walk) <= longest]


def plausible_routes(level: Level, count: int) -> list[Walk]:
    """Return the first plans of someone who overlooks the rope's limits, and for a third of them the doors too."""
    free = with_a_free_rope(level)
    doors = {whole_id(t) for t in level.objects if isinstance(t, Solid) and (t.open_when or is_gate(t))}
    hasty = first_walks(without(free, doors), count // 3) if doors else []
    return list(dict.fromkeys([*_short_ones(hasty), *_short_ones(first_walks(free, count - len(hasty)))]))


def failures(level: Level, routes: Sequence[Walk]) -> list[bool]:
    """Return for each route whether it fails, hazards and timing aside."""
    rehearsal = Rehearsal(level)

    def wins(route: Walk) -> bool:
        report()
        rehearsal.restore(rehearsal.first)
        return all(rehearsal.step(stop.point) for stop in route[1:]) and rehearsal.state.status == "won"

    return [not wins(route) for route in routes]


def follow(level: Level, points: Sequence[Point], delay: int = 0) -> tuple[list[Input], set[str]]:
    """Return the run of a player who heads for each point and dodges nothing, and the ids of all that would kill."""
    game, stride, killers = EditableGame(level), stride_of(level), set[str]()
    aims: list[Point | None] = []

    def take(aim: Point | None) -> None:
        report()
        aims.append(aim)
        if loss := game.take(Input(to=aim and to_pixels(aim)), invulnerable=True) or game.loss:
            killers.add(loss.by)

    for _ in range(delay):
        take(None)
    for point in points:
        least, idle = dist(game.position, point), 0
        while game.position != point and idle < _PATIENCE and game.status == "playing":
            take(point if level.player.speed is not None else step_towards(game.position, point, stride))
            if game.simulation.state.jump != ORIGIN:
                break
            gap = dist(game.position, point)
            least, idle = min(least, gap), 0 if gap < least - 1 else idle + 1
    return run_from(aims), killers
