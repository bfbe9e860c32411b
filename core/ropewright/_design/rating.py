"""Rating how hard a level is, and finding what may be amiss with it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import compress
from math import log2, sqrt

from msgspec.structs import replace

from ropewright._design.bot import bot_plays, careful_run, needs_dexterity
from ropewright._design.dead_weight import dead_checkpoints, dead_weight
from ropewright._design.findings import Finding, Rating
from ropewright._design.routes import failures, follow, plausible_routes
from ropewright._design.shortcuts import shortcuts
from ropewright._game.validation import find_errors, require_playable
from ropewright._kinds import freedom_of
from ropewright._kinds.anchor import Anchor
from ropewright._kinds.kind import Freedom
from ropewright._model.inputs import Input
from ropewright._model.level import Level
from ropewright._model.shapes import must_be_touched
from ropewright._model.wiring import signal_of, terms_of
from ropewright._resolve.resolution import resolve
from ropewright._solver.budget import Budget, OutOfTime
from ropewright._solver.floors import acting_floors
from ropewright._solver.rehearsal import Walk
from ropewright._solver.replay import Replay, replay
from ropewright._solver.solve import solve_within

_ROUTES, _ROUTES_PLAYED = 12, 3
_DELAYS = (0, 25, 55, 95)  # ticks that a careless player waits at the start, to meet hazards in other phases
_MANY_CHOICES = 14  # things to touch, with which failing routes can give the greatest score
_SCORE_PER_DOUBLING = 0.8  # of the score, for each doubling of the attempts that the bot needs
_LESSER_SHARE = 0.25  # that the lower of the two scores adds to the higher


def _score(value: float) -> float:
    return round(min(5, value), 2)


class _Review:
    def __init__(self, level: Level, budget: Budget) -> None:
        self._level, self._budget, self.rating = level, budget, Rating()
        self._routes: list[Walk] = []
        self._killers: set[str] = set()

    def _puzzle(self) -> float:
        things = self._level.objects
        self._budget.activity = "trying the routes that a player would"
        self._routes = plausible_routes(self._level, _ROUTES)
        if not (self._routes and any(isinstance(thing, Anchor) or any(terms_of(thing)) for thing in things)):
            return 1
        failed = failures(self._level, self._routes)
        self.rating = replace(self.rating, routes_tried=len(failed), routes_failed=sum(failed))
        weights = [1 / rank for rank in range(1, len(failed) + 1)]  # the first that come to mind matter most
        share = sum(compress(weights, failed)) / sum(weights)
        choices = 1 + sum(bool(must_be_touched(t) or signal_of(t) or getattr(t, "required", False)) for t in things)
        return 1 + 4 * share * min(1, sqrt(choices / _MANY_CHOICES))

    def _dexterity(self, won: Replay) -> float:
        if not needs_dexterity(self._level):
            return 1
        self._budget.activity = "looking for a safe way for the bot"
        run = careful_run(self._level, self._budget) or won.run
        self._budget.activity = "letting the bot play"
        plays, wins, losses = bot_plays(self._level, run)
        self._killers.update(loss.by for loss in losses)
        self.rating = replace(self.rating, win_rate=round(wins / plays, 3), deaths=tuple(loss.place for loss in losses))
        return 1 + _SCORE_PER_DOUBLING * log2((plays + 1) / (wins + 1))

    def score(self, won: Replay) -> None:
        puzzle, dexterity = _score(self._puzzle()), _score(self._dexterity(won))
        difficulty = _score(max(puzzle, dexterity) + _LESSER_SHARE * (min(puzzle, dexterity) - 1))
        self.rating = replace(self.rating, difficulty=difficulty, puzzle=puzzle, dexterity=dexterity)

    def findings(self, won: Replay, *, is_meant: bool) -> Iterator[Finding]:
        level, budget, plays = self._level, self._budget, [won]
        for finding in shortcuts(level, won, budget) if is_meant else ():
            plays.append(replay(level, finding.run))
            yield finding
        if freedom_of(level.objects) != Freedom() or acting_floors(level):
            return  # The other findings rest on what the search fails to find, and it knows only walking well.
        budget.activity = "playing the plausible routes carelessly"
        for route in self._routes[:_ROUTES_PLAYED]:
            for delay in _DELAYS[: len(_DELAYS) if needs_dexterity(level) else 1]:
                run, killers = follow(level, [stop.point for stop in route], delay)
                self._killers |= killers
                if not delay:
                    plays.append(replay(level, run))
        yield from dead_checkpoints(level, plays, budget)
        yield from dead_weight(level, plays, self._killers, budget)


def rate_within(
    level: Level, budget: Budget, meant: Sequence[Input] | None, solved: Sequence[Input] | None, *, has_findings: bool
) -> Rating:
    """Rate a level that has no errors. `solved` is the solver's run, which may be empty, or None to ask the solver."""
    resolution = resolve(level)
    level, found = resolution.revision.level, list[Finding]()
    review = _Review(level, budget)
    try:
        with budget.running():
            won = replay(level, meant or ())
            if meant is not None and not won.is_won:
                found.append(Finding("stale-run", "the intended run does not win, so no shortcuts were looked for"))
            if not (is_meant := won.is_won):
                won = replay(level, solve_within(level, budget).run if solved is None else solved)
            if not won.is_won:
                return Rating(findings=tuple(found), unfinished="no winning run is known")
            review.score(won)
            for finding in review.findings(won, is_meant=is_meant) if has_findings else ():
                found.append(replace(finding, objects=tuple(dict.fromkeys(map(resolution.owner_of, finding.objects)))))
    except OutOfTime:
        review.rating = replace(review.rating, unfinished=budget.excuse)
    return replace(review.rating, findings=tuple(found))


def rate_level(
    level: Level,
    run: Sequence[Input] | None = None,
    *,
    budget: float = 30,
    progress: Callable[[str], None] | None = None,
) -> Rating:
    """Estimate how hard the level is, and list what may be amiss. Raises LevelError if it has errors.

    `run` is the win that the designer means; wins of other kinds are then looked for.
    """
    clock = Budget(budget, progress)
    require_playable(find_errors(level))
    return rate_within(level, clock, run, None, has_findings=True)
