"""The solver's verdict."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext, suppress
from functools import cached_property
from itertools import accumulate, chain, islice
from math import ceil, dist, floor, inf
from typing import Literal

import msgspec
import shapely
from msgspec.structs import replace

from ropewright._game.validation import find_errors, require_playable
from ropewright._kinds.anchor import Anchor
from ropewright._kinds.kind import Freedom
from ropewright._model.inputs import Input
from ropewright._model.level import Level
from ropewright._resolve.resolution import resolved
from ropewright._sim.geometry.lattice import UNITS_PER_PIXEL, XY, Point, to_pixels
from ropewright._sim.rope.rope import LENGTH_PER_UNIT
from ropewright._sim.track import TICKS_PER_SECOND
from ropewright._solver.budget import Budget, OutOfTime
from ropewright._solver.floors import without_paint
from ropewright._solver.least_rope import CLOSE_ENOUGH, shorter_wins, with_rope
from ropewright._solver.locks import Locks, find_locks
from ropewright._solver.proofs import Prover
from ropewright._solver.rehearsal import Walk, walk_by
from ropewright._solver.relaxed import cropped, is_moving
from ropewright._solver.replay import Replay, replay
from ropewright._solver.search import Search, first_run, is_timed, planned_walks
from ropewright._solver.static_level import StaticLevel, narrowed
from ropewright._solver.tour import BEST_ORDER_UP_TO, shortest_walk

Verdict = Literal["solved", "route", "impossible", "unknown"]
_MANY_PICKUPS = 20  # a plan takes more than these in the order of nearness alone
_WORK_BEFORE_PROOF = 400  # pieces of the search; most levels are won by then
_PROOF_EFFORT = 60_000  # states
_ROUNDS = ((_WORK_BEFORE_PROOF, _PROOF_EFFORT // 15), (4 * _WORK_BEFORE_PROOF, _PROOF_EFFORT))  # search, then proof


class Solution(msgspec.Struct, frozen=True, kw_only=True):
    """The result of `solve`. Lengths are in pixels, and None where there is no route or no rope."""

    verdict: Verdict
    reason: str
    route: tuple[XY, ...] = ()
    route_length: float | None = None  # to the first touch of the goal
    rope_needed: float | None = None  # its greatest length along the route, less what sockets and pickups give
    rope_needed_is_least: bool = False  # proved: no shorter rope can win
    run: tuple[Input, ...] = ()  # for `solved`: it has been replayed to a win
    rope_at_least: float | None = None  # after a search for the least rope, proved: every shorter one loses
    route_jumps: tuple[int, ...] = ()  # the indices of the points of `route` that are reached by a jump


def solve(
    level: Level,
    *,
    route_only: bool = False,
    budget: float = 30,
    progress: Callable[[str], None] | None = None,
    least_rope: bool = False,
) -> Solution:
    """Find out whether the level can be won, within `budget` seconds. Raises LevelError if it has errors.

    With `least_rope` it looks for the shortest rope that wins, whatever the level's own limit.
    """
    clock = Budget(budget, progress)
    level = with_rope(level, None) if least_rope else level
    require_playable(find_errors(level))
    return solve_within(level, clock, route_only, least_rope)


def solve_within(level: Level, budget: Budget, route_only: bool = False, least_rope: bool = False) -> Solution:
    """Solve a level that has no errors. When the time runs out, the best answer so far stands."""
    solver = _Solver(without_paint(resolved(level)), budget)
    try:
        with budget.running():
            return solver.find_route() if route_only else solver.find_least_rope() if least_rope else solver.find_win()
    except OutOfTime:
        if solver.best.verdict in ("solved", "route"):
            return solver.best
        return solver.conclude("unknown", budget.excuse)


class _Solver:
    def __init__(self, level: Level, budget: Budget) -> None:
        self._level, self._budget = level, budget
        self.best = Solution(verdict="unknown", reason="")
        self._won: Replay | None = None
        self._has_rope = any(isinstance(thing, Anchor) for thing in level.objects)

    @cached_property
    def _locks(self) -> Locks:
        return find_locks(self._level)

    @cached_property
    def _static(self) -> StaticLevel:
        return StaticLevel(self._locks.level)

    @cached_property
    def _prover(self) -> Prover:
        return Prover(self._static)

    def _disproved(self, reason: str) -> Solution:
        return self.conclude("impossible", self._locks.explained(reason))

    def conclude(self, verdict: Verdict, reason: str) -> Solution:
        self.best = replace(self.best, verdict=verdict, reason=reason)
        return self.best

    def _note(self, route: Sequence[Point], length: float, rope: float | None) -> None:
        self.best = Solution(
            verdict="unknown",
            reason="",
            route=tuple(map(to_pixels, route)),
            route_length=round(length / UNITS_PER_PIXEL, 3),
            rope_needed=ceil(rope) / UNITS_PER_PIXEL if self._has_rope and rope is not None else None,
        )

    def _note_win(self, won: Replay) -> None:
        lines = [shapely.LineString([*each, each[-1]]).simplify(2, preserve_topology=False) for each in won.strokes]
        route = [(round(x), round(y)) for line in lines for x, y in line.coords]
        self._note(route, sum(line.length for line in lines), won.rope)
        jumps = tuple(accumulate(len(line.coords) for line in lines[:-1]))
        self._won, self.best = won, replace(self.best, run=tuple(won.run), route_jumps=jumps)
        self.conclude("solved", f"a run of {(len(won.places) - 1) / TICKS_PER_SECOND:.1f} s was replayed to a win")

    def _judge_rope(self, rope: float, least: float | None = None) -> Solution:
        """Note whether this rope is proved to be the least. It never is with movers, which can shove past the limit."""
        if self._static.rope and self._static.freedom is not None and not any(map(is_moving, self._static.movers)):
            least = self._prover.least_rope() if least is None else least
            self.best = replace(self.best, rope_needed_is_least=rope <= least + CLOSE_ENOUGH)
        return self.best

    @cached_property
    def _route(self) -> list[Point] | None:
        earlier, self._budget.activity = self._budget.activity, "looking for the shortest route"
        if found := shortest_walk(self._static):
            self._note(*found, self._rope_along(found[0]))
        self._budget.activity = earlier
        return found[0] if found else None

    def _rope_along(self, route: Sequence[Point]) -> float | None:
        """Return the rope that a route needs, or None if that depends on objects which the route knows nothing of."""
        return None if self._static.suppliers else self._static.longest_rope(route) / LENGTH_PER_UNIT

    def _clear_route(self) -> list[Point] | None:
        """Return a route without jumps that leaves the rope off every must-avoid solid, if one is soon found."""
        for walk in filter(None, islice(planned_walks(self._locks.level), _WORK_BEFORE_PROOF)):
            if not any(stop.is_exit for stop in walk):
                return [stop.point for stop in walk]
        return None

    def find_route(self) -> Solution:
        if self._route and self._static.ends_on_forbidden(self._route):
            self.conclude("route", "a route that leaves the rope on one that it must avoid")
            if route := self._clear_route():
                self._note(route, sum(map(dist, route, route[1:])), self._rope_along(route))
                self.conclude("route", "a route that leaves the rope off the solids that it must avoid")
            return self.best
        if self._route:
            is_best = len(self._static.pickups) <= BEST_ORDER_UP_TO and not self._static.deliveries.are_required
            order = "" if is_best else ", in a good order of the pickups that may not be the best"
            best = "a" if self._static.has_figures else "the shortest"
            self.conclude("route", f"{best} route among the still solids{order}")
            rope = self._rope_along(self._route)
            return self.best if rope is None else self._judge_rope(rope)
        if reason := self._prover.no_route():
            return self._disproved(reason)
        doubt = "a gap is too close to the player's width to prove it shut"
        if self._static.has_figures:
            doubt = "only a part of each target that moves or has an area was tried"
        elif self._static.deliveries.are_required:
            doubt = "only one order of fetching and delivering was tried"
        elif self._static.freedom != Freedom():
            doubt = "the level may have other ways to get about than walking"
        return self.conclude("unknown", f"no route was found, but {doubt}")

    def _walks(self) -> Iterator[Walk | None]:
        """Yield the walks to time. Where nothing has to be timed or touched, the very shortest route comes first."""
        static, world = self._static, self._static.world
        is_plain = not (is_timed(self._level) or static.movers or world.must_touch or world.must_avoid)
        if (is_plain or len(static.pickups) > _MANY_PICKUPS) and self._route:
            yield walk_by(self._route, narrowed(static.pickups))
        yield from planned_walks(self._locks.level)

    def _first_win(self, runs: Iterable[list[Input] | None]) -> bool:
        won = next((each for run in runs if run and (each := replay(self._level, run)).is_won), None)
        if won:
            self._note_win(won)
        return won is not None

    def find_win(self) -> Solution:
        if near := cropped(self._level):
            run = first_run(near, self._budget, _WORK_BEFORE_PROOF)
            if self._first_win([run]):
                return self.best
        self._budget.activity = "looking for a proof"
        if reason := self._prover.no_route():
            return self._disproved(reason)
        reason = self._prover.no_win()
        if reason or not self._static.pickups:  # an answer without a win still has the route, which is then cheap
            with suppress(OutOfTime) if reason else nullcontext():
                _ = self._route
        if reason:
            return self._disproved(reason)
        search = Search(self._level, self._budget)
        runs = search.runs(self._walks())
        may_prove = self._static.world.must_touch and self._prover.limit < inf
        for work, effort in _ROUNDS:
            if self._first_win(islice(runs, work)):
                break
            _ = self._route
            if may_prove:
                self._budget.activity = "looking for the shortest rope that touches all that it must"
                bound = self._prover.taut_bound(effort)
                if reason := self._prover.too_short(bound.length):
                    return self._disproved(reason)
                if bound.wraps:
                    guided = Search(self._level, self._budget).runs(planned_walks(self._locks.level, guide=bound.wraps))
                    runs, may_prove = chain(islice(guided, _WORK_BEFORE_PROOF), runs), False
        else:
            self._first_win(runs)
        if self._won is None:
            return self.conclude("unknown", f"every way that the search knows failed, while {self._budget.activity}")
        return self._judge_rope(self._won.rope)

    def find_least_rope(self) -> Solution:
        """Search for the shortest rope that wins. The level's rope must have no limit."""
        if self.find_win().verdict != "solved" or self._won is None or not self._static.rope:
            return self.best
        self._budget.activity = "working out the least rope that could win"
        bound = self._prover.taut_bound(_PROOF_EFFORT)
        bound = bound._replace(length=max(bound.length, self._prover.least_rope()))
        is_proved = self._static.freedom is not None and not any(map(is_moving, self._static.movers))
        for won in shorter_wins(self._level, self._won, bound, self._budget):
            self._note_win(won)
            least = floor(bound.length) / UNITS_PER_PIXEL if is_proved else None
            self.best = replace(self._judge_rope(won.rope, bound.length), rope_at_least=least)
        return self.best
