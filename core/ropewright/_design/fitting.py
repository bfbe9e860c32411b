"""The least rope plus a slack, and whether that slack gives the puzzle away."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import pairwise
from math import ceil, dist
from typing import NamedTuple

from msgspec.structs import replace

from ropewright._design.findings import Finding
from ropewright._design.shortcuts import shortcuts
from ropewright._model.inputs import Input
from ropewright._model.level import Level
from ropewright._resolve.resolution import resolved
from ropewright._sim.geometry.lattice import UNITS_PER_PIXEL, to_units
from ropewright._solver.budget import Budget, OutOfTime
from ropewright._solver.least_rope import with_rope
from ropewright._solver.replay import replay
from ropewright._solver.solve import Solution, solve, solve_within

_BUDGET = 20  # seconds for trying the slack
_SIMPLER = 0.9  # of the way that the least rope needs; a route that saves less gives nothing away


class Fit(NamedTuple):
    solution: Solution  # with the least rope that was found
    length: int | None = None  # with the slack; None if there is no win
    simpler: Finding | None = None  # a shorter way of another kind, which only the slack lets win
    safe_length: int | None = None  # the longest that was seen to let none win
    unfinished: bool = False  # the time ran out before anything was known of the slack


def _way_length(level: Level, run: Sequence[Input]) -> float:
    return sum(dist(*leg) for stroke in replay(level, run).strokes for leg in pairwise(stroke))


def _simpler_wins(level: Level, run: Sequence[Input], budget: Budget) -> list[Finding]:
    length = _SIMPLER * _way_length(level, run)
    return [each for each in shortcuts(level, replay(level, run), budget) if _way_length(level, each.run) < length]


def fit_rope(level: Level, slack: float, *, progress: Callable[[str], None]) -> Fit:
    """Find the least rope that wins, add the slack, and look for simpler wins that the slack allows.

    Raises LevelError if the level has errors, other than too short a rope.
    """
    solution = solve(level := with_rope(level, None), least_rope=True, progress=progress)
    if solution.verdict != "solved" or solution.rope_needed is None:
        return Fit(solution)
    level, safe, length = resolved(level), ceil(solution.rope_needed), ceil(solution.rope_needed + slack)
    fit = Fit(solution, length, unfinished=True)
    budget = Budget(_BUDGET, lambda _: progress("looking for simpler routes that the slack lets win"))

    def run_with(pixels: int) -> Sequence[Input]:
        """Return a run that wins with this much rope. One that leant on the rope's end goes astray on a longer one."""
        limited = with_rope(level, to_units(pixels))
        return solution.run if replay(limited, solution.run).is_won else solve_within(limited, budget).run

    def simpler_with(pixels: int) -> list[Finding]:
        return _simpler_wins(with_rope(level, to_units(pixels)), run, budget) if (run := run_with(pixels)) else []

    with suppress(OutOfTime), budget.running():
        fit = fit._replace(solution=replace(solution, run=tuple(run_with(length))))
        found = simpler_with(length) if length > safe else []
        anyway = {each.objects for each in simpler_with(safe)} if found else set()
        simpler = next((each for each in found if each.objects not in anyway), None)
        fit = fit._replace(simpler=simpler, safe_length=safe, unfinished=False)
        while found := [each for each in found if each.objects not in anyway]:
            # Just under what those need, which seldom lets a further one through.
            needs = (replay(with_rope(level, to_units(length)), each.run).rope / UNITS_PER_PIXEL for each in found)
            length = max(safe, min(length, *map(ceil, needs)) - 1)
            found = simpler_with(length) if length > safe else []
        fit = fit._replace(safe_length=length)
    return fit
