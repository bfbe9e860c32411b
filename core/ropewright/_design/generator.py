"""New levels. Work is shared out by count and never by the clock, so a seed always gives the same level."""

from math import ceil
from random import Random

from msgspec.structs import replace

from ropewright._design.layouts import LAYOUTS
from ropewright._design.routes import count_failures, first_walks, follow
from ropewright._design.variants import with_a_free_rope
from ropewright._model.fields import LevelError, show
from ropewright._model.inputs import Input
from ropewright._model.level import Level
from ropewright._resolve.resolution import resolved
from ropewright._sim.geometry.lattice import UNITS_PER_PIXEL
from ropewright._sim.rope.rope import LENGTH_PER_UNIT
from ropewright._solver.budget import Budget
from ropewright._solver.least_rope import with_rope
from ropewright._solver.proofs import Prover
from ropewright._solver.replay import replay
from ropewright._solver.search import first_run
from ropewright._solver.static_level import StaticLevel
from ropewright._solver.walks import shortest_walk

STYLES = tuple(LAYOUTS)
_SPARE_ROPE = {"leash": (0.25, 0.1, 0.05, 0.03, 0.02), "weave": (0.4, 0.15, 0.06, 0.04, 0.03)}  # by difficulty
_PUZZLE_FROM = 3  # the difficulty from which the obvious way must fail
_MOST_LAYOUTS, _WORK, _WORK_WITH_HAZARDS = 200, 250, 3000
_WALKS_MEASURED = 10
_ROUND_TO = 10 * UNITS_PER_PIXEL
_FAIR_MARGIN = 3  # px from all danger that some win keeps


def _with_fitted_rope(level: Level, spare: float) -> Level | None:
    static = StaticLevel(level)
    if static.world.must_touch:
        walks = ([stop.point for stop in walk] for walk in first_walks(level, _WALKS_MEASURED))
        least = min((static.longest_rope(walk) / LENGTH_PER_UNIT for walk in walks), default=0)
    else:
        least = Prover(static).least_rope()
    return with_rope(level, ceil(least * (1 + spare) / _ROUND_TO) * _ROUND_TO) if least else None


def _is_puzzle(level: Level) -> bool:
    """Whether both the first plan that overlooks the rope and the shortest route fail."""
    if not count_failures(level, first_walks(with_a_free_rope(level), 1)):
        return False
    route = shortest_walk(StaticLevel(level))
    return route is not None and not replay(level, follow(level, route[0])[0]).is_won


def _finished(level: Level, style: str, difficulty: int) -> tuple[Level, list[Input]] | None:
    if style not in _SPARE_ROPE:
        run = first_run(resolved(level), Budget(), _WORK_WITH_HAZARDS, margin=_FAIR_MARGIN)
        return (level, run) if run else None
    fitted = _with_fitted_rope(level, _SPARE_ROPE[style][difficulty - 1])
    if fitted is None or (difficulty >= _PUZZLE_FROM and not _is_puzzle(fitted)):
        return None
    return (fitted, run) if (run := first_run(fitted, Budget(), _WORK)) else None


def generate_level(style: str, difficulty: int, seed: int) -> tuple[Level, list[Input]]:
    """A new level, and a run that wins it. Raises LevelError for an unknown style or a difficulty outside 1 to 5."""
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
