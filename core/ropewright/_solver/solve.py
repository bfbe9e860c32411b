"""The solver's verdict."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice, zip_longest
from math import ceil
from typing import Literal

import msgspec
import shapely

from ropewright._game.editable import EditableGame
from ropewright._game.validation import find_errors, require_playable
from ropewright._model.inputs import Input
from ropewright._model.level import Level
from ropewright._model.progress import report
from ropewright._model.wiring import ears_of
from ropewright._resolve.resolution import resolved
from ropewright._sim.geometry.lattice import UNITS_PER_PIXEL, XY, Point, to_pixels
from ropewright._sim.rope.rope import LENGTH_PER_UNIT
from ropewright._solver.budget import Budget, OutOfTime
from ropewright._solver.errands import ErrandSearch
from ropewright._solver.locks import Locks, find_locks
from ropewright._solver.proofs import Prover
from ropewright._solver.static_level import StaticLevel, frozen
from ropewright._solver.timing import TimedSearch
from ropewright._solver.tour import BEST_ORDER_UP_TO
from ropewright._solver.walks import mesh_at, shortest_walk, walks_on

Verdict = Literal["solved", "route", "impossible", "unknown"]
_STATES_A_TURN = 150  # that one search gets before the next has its turn
_MOST_WALKS = 8  # being timed at once
_LEAST_WITHIN = 5  # units above the proved bound, which rounding to the lattice can cost


class Solution(msgspec.Struct, frozen=True, kw_only=True):
    """What `solve` found. Lengths are in pixels, and None where there is no route or no rope."""

    verdict: Verdict
    reason: str
    route: tuple[XY, ...] = ()
    route_length: float | None = None  # to the first touch of the goal
    rope_needed: float | None = None  # the greatest length of the rope along the route
    rope_needed_is_least: bool = False  # proved: no shorter rope can win
    run: tuple[Input, ...] = ()  # for `solved`: it has been replayed to a win


def solve(
    level: Level, *, route_only: bool = False, budget: float = 30, progress: Callable[[str], None] | None = None
) -> Solution:
    """Find out whether the level can be won, within about `budget` seconds. Raises LevelError if it has errors."""
    clock = Budget(budget, progress)
    require_playable(find_errors(level))
    solver = _Solver(resolved(level), clock)
    try:
        return solver.find_route() if route_only else solver.find_win()
    except OutOfTime:
        return solver.conclude("unknown", f"the budget of {budget:g} s ran out while {clock.activity}")


class _Solver:
    def __init__(self, level: Level, budget: Budget) -> None:
        self._level, self._budget = level, budget
        self._best = Solution(verdict="unknown", reason="")

    @cached_property
    def _locks(self) -> Locks:
        return find_locks(self._level, self._budget)

    @cached_property
    def _static(self) -> StaticLevel:
        return StaticLevel(self._locks.level)

    @cached_property
    def _prover(self) -> Prover:
        return Prover(self._static, self._budget)

    def _disproved(self, reason: str) -> Solution:
        return self.conclude("impossible", self._locks.explained(reason))

    def conclude(self, verdict: Verdict, reason: str) -> Solution:
        return msgspec.structs.replace(self._best, verdict=verdict, reason=reason)

    def _note(self, route: list[Point], length: float, rope: int, run: tuple[Input, ...] = ()) -> None:
        has_rope = self._static.world.anchor is not None
        self._best = Solution(
            verdict="unknown",
            reason="",
            route=tuple(map(to_pixels, route)),
            route_length=round(length / UNITS_PER_PIXEL, 3),
            rope_needed=ceil(rope / LENGTH_PER_UNIT) / UNITS_PER_PIXEL if has_rope else None,
            run=run,
        )
        if has_rope and not self._static.movers:
            try:
                is_least = rope / LENGTH_PER_UNIT <= self._prover.least_rope() + _LEAST_WITHIN
            except OutOfTime:
                return
            self._best = msgspec.structs.replace(self._best, rope_needed_is_least=is_least)

    def find_route(self) -> Solution:
        mesh = mesh_at(self._static.world, self._static.start)
        if found := shortest_walk(self._static, mesh, self._static.goals, self._budget):
            self._note(*found, self._static.longest_rope(found[0]))
            is_best = len(self._static.pickups) <= BEST_ORDER_UP_TO
            order = "" if is_best else ", in a good order of the pickups that may not be the best"
            return self.conclude("route", f"the shortest route among the still solids{order}")
        if reason := self._prover.no_route():
            return self._disproved(reason)
        return self.conclude(
            "unknown", "no route was found, but a gap is too close to the player's width to prove it shut"
        )

    def find_win(self) -> Solution:
        route = self.find_route()
        self._budget.activity = "looking for a proof"
        if route.verdict == "impossible":
            return route
        if reason := self._prover.no_win():
            return self._disproved(reason)
        for run in self._runs():
            self._budget.check()
            if run and (ticks := self._confirm(run)):
                return self.conclude("solved", f"a run of {ticks / 60:.1f} s was replayed to a win")
        return self.conclude("unknown", f"every way that the search knows failed, while {self._budget.activity}")

    def _walks(self) -> Iterator[list[Point] | None]:
        """Walks worth timing; None while it is still looking. Movers are taken both as absent and as standing still."""
        versions = [self._static]
        if any(mover.motion or mover.spin for mover in self._static.movers):
            versions.append(StaticLevel(frozen(self._static.level)))
        searches = [walks_on(static, static.world, self._budget) for static in versions]
        for walks in zip_longest(ErrandSearch(self._static, self._budget).walks(), *searches):
            yield from walks

    def _runs(self) -> Iterator[list[Input] | None]:
        """The search for walks and the timing of each take turns, by count and not by the clock, so results repeat."""
        game, walks, known = EditableGame(self._level), self._walks(), list[list[Point]]()
        beginning, timings = game.snapshot(), list[tuple[TimedSearch, Iterator[list[Input] | None]]]()
        has_gates, is_busy = any(next(ears_of(mover), None) for mover in self._static.movers), True
        while is_busy:
            is_busy = False
            for walk in islice(walks, _STATES_A_TURN if len(known) < _MOST_WALKS else 0):
                is_busy = True
                yield None
                if walk and walk not in known:
                    known.append(walk)
                    for is_hurried in (False, True)[: 1 + (game.level.player.speed is None)]:
                        game.restore(beginning)
                        search = TimedSearch(game, walk, is_hurried=is_hurried)
                        timings.append((search, search.patient_runs() if has_gates else search.runs()))
                    break
            for place, (_, runs) in enumerate(timings):
                for run in islice(runs, _STATES_A_TURN * (8 if place == 0 else 2)):
                    is_busy, furthest = True, max(search.progress for search, _ in timings)
                    self._budget.activity = (
                        f"timing walks past the hazards: {len(known)} tried, the best for {furthest:.0%}"
                    )
                    yield run

    def _confirm(self, run: list[Input]) -> int:
        """Replay the run on a new game, and note its route if it wins. Returns its ticks, or 0."""
        game = EditableGame(self._level)
        places, rope_length = [game.position], game.sample().rope_length
        for _ in game.play(run):
            report()
            places.append(game.position)
            rope_length = max(rope_length, game.sample().rope_length)
        if game.status != "won":
            return 0
        line = shapely.LineString(places).simplify(2, preserve_topology=False)
        longest = round(rope_length * UNITS_PER_PIXEL * LENGTH_PER_UNIT)
        self._note([(round(x), round(y)) for x, y in line.coords], line.length, longest, tuple(run))
        return game.tick
