"""The solver's verdict."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, zip_longest
from math import ceil, dist
from typing import Literal

import msgspec
import shapely

from ropewright._game.editable import EditableGame
from ropewright._game.validation import find_errors, require_playable
from ropewright._model.inputs import Input
from ropewright._model.level import Level
from ropewright._model.progress import report
from ropewright._sim.geometry.lattice import UNITS_PER_PIXEL, XY, Point, to_pixels
from ropewright._sim.rope.rope import LENGTH_PER_UNIT
from ropewright._solver.budget import Budget, OutOfTime
from ropewright._solver.mesh import Mesh
from ropewright._solver.paths import Target
from ropewright._solver.plans import RopeSearch
from ropewright._solver.proofs import Prover
from ropewright._solver.space import COARSE, FINE, rooms_at, walkable
from ropewright._solver.static_level import StaticLevel, frozen, narrowed
from ropewright._solver.timing import TimedSearch
from ropewright._solver.tour import BEST_ORDER_UP_TO, shortest_tour

Verdict = Literal["solved", "route", "impossible", "unknown"]
_STATES_A_TURN = 150  # that one search gets before the next has its turn
# The polygon for the disc, and the units kept from danger: roomy walks first, then ever tighter ones.
_STYLES = ((COARSE, 150), (FINE, 3), (FINE, 0))
_STATES_A_STYLE = 20_000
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
    solver = _Solver(StaticLevel(level), clock)
    try:
        return solver.find_route() if route_only else solver.find_win()
    except OutOfTime:
        return solver.conclude("unknown", f"the budget of {budget:g} s ran out while {clock.activity}")


def _mesh(static: StaticLevel, sides: int, berth: int) -> Mesh:
    space = walkable(static.world, sides, berth)
    nearby = shapely.Point(static.start).buffer(static.world.radius // 4 + 400)
    return Mesh(rooms_at(space, static.start) or [part for part in shapely.get_parts(space) if part.intersects(nearby)])


class _Solver:
    def __init__(self, static: StaticLevel, budget: Budget) -> None:
        self._static, self._budget, self._prover = static, budget, Prover(static, budget)
        self._best = Solution(verdict="unknown", reason="")

    def conclude(self, verdict: Verdict, reason: str) -> Solution:
        return msgspec.structs.replace(self._best, verdict=verdict, reason=reason)

    def _shortest_walk(
        self, static: StaticLevel, mesh: Mesh, goals: Sequence[Target]
    ) -> tuple[list[Point], float] | None:
        self._budget.activity = "looking for the shortest route"
        if not goals or (entry := static.entry(mesh)) is None:
            return None
        # A pickup that can only just be touched leaves no room to aim inside its rim.
        for pickups in dict.fromkeys([tuple(narrowed(static.pickups)), tuple(static.pickups)]):
            way = shortest_tour(mesh, entry, pickups, goals, self._budget)
            if way and (walk := static.walk_along([waypoint.point for waypoint in way.waypoints()])):
                return walk, way.length + dist(static.start, entry.point)
        return None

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
        if found := self._shortest_walk(self._static, _mesh(self._static, FINE, 0), self._static.goals):
            self._note(*found, self._static.longest_rope(found[0]))
            is_best = len(self._static.pickups) <= BEST_ORDER_UP_TO
            order = "" if is_best else ", in a good order of the pickups that may not be the best"
            return self.conclude("route", f"the shortest route among the still solids{order}")
        if reason := self._prover.no_route():
            return self.conclude("impossible", reason)
        return self.conclude(
            "unknown", "no route was found, but a gap is too close to the player's width to prove it shut"
        )

    def find_win(self) -> Solution:
        route = self.find_route()
        self._budget.activity = "looking for a proof"
        if route.verdict == "impossible":
            return route
        if reason := self._prover.no_win():
            return self.conclude("impossible", reason)
        for run in self._runs():
            self._budget.check()
            if run and (ticks := self._confirm(run)):
                return self.conclude("solved", f"a run of {ticks / 60:.1f} s was replayed to a win")
        return self.conclude("unknown", f"every way that the search knows failed, while {self._budget.activity}")

    def _walks(self) -> Iterator[list[Point] | None]:
        """Walks worth timing; None while it is still looking. Movers are taken both as absent and as standing still."""
        versions = [self._static, *[StaticLevel(frozen(self._static.level))] * bool(self._static.movers)]
        for walks in zip_longest(*map(self._walks_on, versions)):
            yield from walks

    def _walks_on(self, static: StaticLevel) -> Iterator[list[Point] | None]:
        world = static.world
        has_dangers = bool(world.deadly or world.cutters)
        for sides, berth in _STYLES[: 3 if has_dangers else 2 if world.radius else 1]:
            mesh = _mesh(static, sides, berth)
            for goals in (static.goals, *([goal] for goal in static.goals if len(static.goals) > 1)):
                if found := self._shortest_walk(static, mesh, goals):
                    is_allowed = world.rope_limit is None or static.longest_rope(found[0]) <= world.rope_limit
                    yield (
                        found[0] if is_allowed and not (world.anchor and (world.must_touch or world.cutters)) else None
                    )
            search = RopeSearch(static, mesh)
            for walk in islice(search.walks(), _STATES_A_STYLE):
                self._budget.activity = f"looking for a walk that the rope allows, at state {search.states:,}"
                yield walk

    def _runs(self) -> Iterator[list[Input] | None]:
        """The search for walks and the timing of each take turns, by count and not by the clock, so results repeat."""
        game, walks, known = EditableGame(self._static.level), self._walks(), list[list[Point]]()
        beginning, timings = game.snapshot(), list[tuple[TimedSearch, Iterator[list[Input] | None]]]()
        is_busy = True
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
                        timings.append((search, search.runs()))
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
        game = EditableGame(self._static.level)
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
