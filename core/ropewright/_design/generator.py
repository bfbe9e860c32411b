"""New levels. Work is shared out by count and never by the clock, so a seed always gives the same level."""

from itertools import chain, islice
from math import ceil
from random import Random

from msgspec.structs import replace

from ropewright._design.layouts import LAYOUTS
from ropewright._design.routes import failures, first_walks, follow
from ropewright._design.variants import with_a_free_rope
from ropewright._model.fields import LevelError, show
from ropewright._model.inputs import Input
from ropewright._model.level import Level
from ropewright._resolve.resolution import resolved
from ropewright._sim.geometry.lattice import UNITS_PER_PIXEL, to_units
from ropewright._sim.rope.rope import LENGTH_PER_UNIT
from ropewright._solver.budget import Budget
from ropewright._solver.least_rope import with_rope
from ropewright._solver.proofs import Prover
from ropewright._solver.rehearsal import Walk
from ropewright._solver.replay import replay
from ropewright._solver.search import Search, first_run, planned_walks
from ropewright._solver.static_level import StaticLevel
from ropewright._solver.tour import shortest_walk

STYLES = tuple(LAYOUTS)
_SPARE_ROPE = {"leash": (0.25, 0.1, 0.05, 0.03, 0.02), "weave": (0.4, 0.15, 0.06, 0.04, 0.03)}  # by difficulty
_PUZZLE_FROM = 3  # the difficulty from which the obvious way must fail
_MOST_LAYOUTS, _WORK, _WORK_WITH_HAZARDS = 400, 400, 3000
_WALKS_MEASURED = 10
_ROUND_TO = 10 * UNITS_PER_PIXEL
_CLEARLY_SHORT = 40 * UNITS_PER_PIXEL
_FAIR_MARGIN = 3  # px from all danger that some win keeps


def _rope_along(static: StaticLevel, walk: Walk) -> float:
    return static.longest_rope([stop.point for stop in walk]) / LENGTH_PER_UNIT


def _is_puzzle(level: Level) -> bool:
    """Return whether the shortest route fails, and the first plan that overlooks the rope clearly fails too."""
    static, hasty = StaticLevel(level), first_walks(with_a_free_rope(level), 1)
    if not (hasty and all(failures(level, hasty))):
        return False
    if level.rope.can_cross and _rope_along(static, hasty[0]) < to_units(level.rope.length or 0) + _CLEARLY_SHORT:
        return False
    route = shortest_walk(static)
    return route is not None and not replay(level, follow(level, route[0])[0]).is_won


def _with_rope_and_run(level: Level, spare: float, difficulty: int) -> tuple[Level, list[Input]] | None:
    static = StaticLevel(level)
    walks = first_walks(level, _WALKS_MEASURED) if static.world.must_touch else []
    walks.sort(key=lambda walk: _rope_along(static, walk))
    if static.world.must_touch and not walks:
        return None
    least = _rope_along(static, walks[0]) if walks else Prover(static).least_rope()
    level = with_rope(level, ceil(least * (1 + spare) / _ROUND_TO) * _ROUND_TO)
    if difficulty >= _PUZZLE_FROM and not _is_puzzle(level):
        return None
    runs = Search(level, Budget()).runs(chain(walks[:1], planned_walks(level)))
    return (level, run) if (run := next(filter(None, islice(runs, _WORK)), None)) else None


def _finished(level: Level, style: str, difficulty: int) -> tuple[Level, list[Input]] | None:
    if style in _SPARE_ROPE:
        return _with_rope_and_run(level, _SPARE_ROPE[style][difficulty - 1], difficulty)
    run = first_run(resolved(level), Budget(), _WORK_WITH_HAZARDS, margin=_FAIR_MARGIN)
    return (level, run) if run else None


def generate_level(style: str, difficulty: int, seed: int) -> tuple[Level, list[Input]]:
    """Return a new level and a run that wins it. Raises LevelError for an unknown style or a difficulty not 1 to 5."""
    if style not in LAYOUTS:
        raise LevelError(f"style: must be {' or '.join(STYLES)}, not {show(style)}")
    if difficulty not in range(1, 6):
        raise LevelError(f"difficulty: must be a whole number from 1 to 5, not {show(difficulty)}")
    dice = Random(f"{style} {int(difficulty)} {seed}")
    for _ in range(_MOST_LAYOUTS):
        made = _finished(LAYOUTS[style](dice, int(difficulty)), style, int(difficulty))
        if made and replay(*made).is_won:
            return replace(made[0], name=f"{style.capitalize()} {difficulty}, seed {seed}"), made[1]
    raise LevelError(f"no good level came of {_MOST_LAYOUTS} layouts; try another seed")
