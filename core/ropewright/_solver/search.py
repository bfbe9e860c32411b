"""Winning runs. Planning and timing take turns by count, not by the clock, so that results repeat."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count, islice

from ropewright._kinds.switch import Switch
from ropewright._model.fields import LevelError
from ropewright._model.inputs import Input
from ropewright._model.level import Level
from ropewright._model.objects import Solid
from ropewright._model.progress import report
from ropewright._model.shapes import is_crate
from ropewright._sim.geometry.lattice import to_units
from ropewright._solver.budget import Budget
from ropewright._solver.floors import acting_floors, with_strong_floors_walled
from ropewright._solver.planner import Planner
from ropewright._solver.rehearsal import Rehearsal, Walk, played_to
from ropewright._solver.relaxed import is_hazard, is_moving
from ropewright._solver.rope_bounds import Wrap
from ropewright._solver.space import COARSE, FINE, Style
from ropewright._solver.timing import Effort, TimedSearch

_HEAD_START = 60  # steps that one planner has before the next joins in
_PLANS_A_TURN, _MOVES_A_TURN = 20, 250
_WALKS_A_TURN = 3  # that may be timed at once, for each turn that all of them have had
_BEST_SHARE = 0.35
_LATER_HALTS = (4, 20, 45, 100)  # ticks
_WIDEST = 400


def is_timed(level: Level) -> bool:
    return any(is_hazard(thing) or is_moving(thing) for thing in level.objects) or bool(acting_floors(level))


def _may_need_haste(level: Level) -> bool:
    """Return whether a cursor, or a player on floors, may have to beat the clock at more than their usual speed."""
    has_timer = any(isinstance(thing, Switch) and thing.seconds for thing in level.objects)
    may_be_faster = level.player.speed is None or bool(acting_floors(level))
    return may_be_faster and (has_timer or level.time_limit is not None)


def _planners(level: Level, opening: Sequence[Input], guide: Sequence[Wrap], wall_gap: int) -> Iterator[Planner]:
    """Yield planners, first for roomy walks and then for ever tighter ones."""
    roomy, has_movers = Style(COARSE, wall_gap + 150), any(map(is_moving, level.objects))

    def planners(halt_at: int | None, *styles: Style, is_hurried: bool = False) -> Iterator[Planner]:
        with suppress(LevelError):  # a halted mover is in the player's way
            rehearsal = Rehearsal(level, opening, halt_at, is_hurried=is_hurried)
            yield from (Planner(rehearsal, style, guide) for style in styles)

    yield from planners(None, roomy)
    if not opening and (walled := with_strong_floors_walled(level)):
        with suppress(LevelError):  # The player starts on one.
            yield Planner(Rehearsal(walled), roomy, guide)
    yield from planners(0, roomy) if has_movers or any(map(is_crate, level.objects)) else ()
    yield from planners(None, roomy, is_hurried=True) if _may_need_haste(level) else ()
    has_dangers = any(isinstance(thing, Solid) and (thing.deadly or thing.cuts_rope) for thing in level.objects)
    yield from planners(None, *(Style(FINE, 3), Style(FINE, 0))[: 2 if has_dangers else bool(level.player.radius)])
    for tick in _LATER_HALTS if has_movers else ():
        yield from planners(tick, roomy)


def planned_walks(
    level: Level, opening: Sequence[Input] = (), guide: Sequence[Wrap] = (), wall_gap: int = 0
) -> Iterator[Walk | None]:
    """Yield walks, and None after each step. They keep `wall_gap` units from deadly solids where there is room."""
    waiting, active = _planners(level, opening, guide, wall_gap), list[Iterator[Walk | None]]()
    for turn in count():
        if (turn % _HEAD_START == 0 or not active) and (planner := next(waiting, None)):
            active.append(planner.walks())
        if not active:
            return
        for place, walks in enumerate(list(active)):
            if place == 0 or turn % 3 == 0:
                steps = list(islice(walks, 1))
                yield from steps
                if not steps:
                    active.remove(walks)


def _efforts(level: Level) -> Iterator[Effort]:
    """Yield beams of growing width. Late starts go between them, since those meet hazards in other phases cheaply."""
    yield Effort(1, 2 if is_timed(level) else 0.3)
    if _may_need_haste(level):
        yield Effort(1, 2, 0, True)
    width, delays = 3, count(3, 3)
    while width <= _WIDEST and is_timed(level):
        yield from (Effort(1, 1, delay) for delay in islice(delays, 4))
        yield Effort(width, 4 + width / 2)
        if level.player.speed is None:
            yield Effort(width, 6, 0, True)
        width = width * 5 // 2


class Search:
    """Times each planned walk on the real game, sharing the work among them."""

    def __init__(self, level: Level, budget: Budget, opening: Sequence[Input] = (), clearance: float = 0) -> None:
        """The level must be resolved and have no errors. Every run begins with the opening."""
        self._level, self._budget, self._opening, self._clearance = level, budget, opening, clearance
        self._game = played_to(level, opening)
        self._first = self._game.simulation.snapshot()
        self.walks: list[Walk] = []

    def _timed(self, search: TimedSearch) -> Iterator[list[Input] | None]:
        for effort in _efforts(self._level):
            for run in search.runs(effort):
                yield run and [*self._opening, *run]
                if run:
                    return

    def runs(self, walks: Iterator[Walk | None]) -> Iterator[list[Input] | None]:
        """Yield at most one winning run for each walk, and None after each small piece of work."""
        timings: dict[TimedSearch, Iterator[list[Input] | None]] = {}
        turns, is_planning = Counter[TimedSearch](), True
        while is_planning or timings:
            best = max(timings, key=lambda search: search.progress, default=None)
            # The best walk keeps a share of its own, however many others there are.
            is_best_due = best is not None and turns[best] < turns.total() * _BEST_SHARE
            search = best if is_best_due else min(timings, key=turns.__getitem__, default=None)
            if is_planning and not is_best_due and (search is None or turns[search] * _WALKS_A_TURN >= len(timings)):
                self._budget.activity = self._budget.activity if timings else "looking for a walk that the rules allow"
                is_planning = False
                for walk in islice(walks, _PLANS_A_TURN):
                    is_planning = True
                    yield None
                    if walk and walk not in self.walks:
                        self.walks.append(walk)
                        search = TimedSearch(self._game, self._first, walk, self._clearance)
                        timings[search] = self._timed(search)
                        break
            if search:
                tried, got = len(self.walks), (best or search).progress
                self._budget.activity = f"timing walks past the hazards: {tried} tried, the best for {got:.0%}"
                turns[search], moves = turns[search] + 1, 0
                for run in islice(timings[search], _MOVES_A_TURN):
                    report()
                    moves += 1
                    yield run
                if moves < _MOVES_A_TURN:
                    del timings[search]


def first_run(
    level: Level,
    budget: Budget,
    work: int,
    *,
    opening: Sequence[Input] = (),
    guide: Sequence[Wrap] = (),
    margin: float = 0,
) -> list[Input] | None:
    """Return a win that is found within this many pieces of work, and keeps `margin` px from danger."""
    walks = planned_walks(level, opening, guide, to_units(margin))
    return next(filter(None, islice(Search(level, budget, opening, margin).runs(walks), work)), None)
