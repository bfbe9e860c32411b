"""The shortest rope that wins. Each try is a search with a lower limit, and has a fixed share of work."""

from collections.abc import Iterator
from math import ceil

from msgspec.structs import replace

from ropewright._kinds import freedom_of
from ropewright._model.level import Level, with_checked_objects
from ropewright._sim.geometry.lattice import UNITS_PER_PIXEL
from ropewright._solver.budget import Budget
from ropewright._solver.replay import Replay, replay
from ropewright._solver.rope_bounds import Bound
from ropewright._solver.search import first_run, is_timed

CLOSE_ENOUGH = 5  # units above the proved bound, which rounding to the lattice can cost
_WORK_A_TRY, _WORK_A_TIMED_TRY = 150, 400
_WORK_A_SUPPLIED_TRY = 1500  # The planner takes no socket or added rope for a gain, so it comes to them late.
_MOST_FAILURES = 4
_FINEST = 50  # units; a smaller gain is not looked for
# Units beyond what any state shows: a win is rounded to the lattice, and a mover takes up rope within a tick.
_SPARES = (0, 1, 2, 3, *(10 * 3**power for power in range(11)))


def with_rope(level: Level, units: float | None) -> Level:
    rope = replace(level.rope, length=None if units is None else ceil(units) / UNITS_PER_PIXEL)
    return with_checked_objects(replace(level, objects=(), rope=rope), level.objects)


def _try(level: Level, limit: float, bound: Bound, budget: Budget) -> Replay | None:
    level, freedom = with_rope(level, limit), freedom_of(level.objects)
    work = _WORK_A_TIMED_TRY if is_timed(level) else _WORK_A_TRY
    run = first_run(
        level, budget, _WORK_A_SUPPLIED_TRY if freedom and freedom.changes_rope else work, guide=bound.wraps
    )
    return replay(level, run) if run else None


def _settled(level: Level, won: Replay) -> Replay | None:
    """Return the run replayed with the least limit that it is seen to win with, or None."""
    for spare in _SPARES:
        limit = ceil(won.rope) + spare
        if (again := replay(with_rope(level, limit), won.run)).is_won:
            return again._replace(rope=limit)
    return None


def shorter_wins(level: Level, first: Replay, bound: Bound, budget: Budget) -> Iterator[Replay]:
    """Yield wins, each of which needs less rope than the one before."""
    best = _settled(level, first) or first
    yield best
    low, failures, limit = bound.length, 0, bound.length + CLOSE_ENOUGH
    while failures < _MOST_FAILURES and limit < best.rope and best.rope > bound.length + CLOSE_ENOUGH:
        if won := _try(level, limit, bound, budget):
            yield (best := _settled(level, won) or won._replace(rope=ceil(limit)))
        else:
            low, failures = limit, failures + 1
        # A hair less than the best often finds the next kind of win, where half way would find none.
        limit = (
            best.rope - _FINEST if failures >= _MOST_FAILURES - 1 else min((low + best.rope) / 2, best.rope - _FINEST)
        )
        if limit <= low:
            return
