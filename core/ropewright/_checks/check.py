"""The list of a level's problems."""

from ropewright._checks.reach import is_small, reach_warnings
from ropewright._checks.site import Site
from ropewright._checks.warnings import level_warnings, object_warnings, surroundings
from ropewright._model.level import Level, area_of
from ropewright._model.objects import Anchor, LevelObject, Start
from ropewright._model.validation import Problem, start_errors


class Survey:
    """Keeps the problems up to date as a level is edited, looking again only near what changed.

    Edits are only noted. `work` does the checking, in portions, so that a window can stay responsive.
    """

    def __init__(self, settings: Level) -> None:
        self.site = Site(settings)
        self.knows_reach = False  # whether the last list of problems covered it
        self._arrivals: dict[str, tuple[int, LevelObject] | None] = {}  # None for a removal
        self._stale: dict[str, None] = {}
        self._found: dict[str, list[Problem]] = {}
        self._context = self._shared_context()

    def put(self, rank: int, thing: LevelObject) -> None:
        self._arrivals[thing.id] = rank, thing

    def remove(self, object_id: str) -> None:
        self._arrivals[object_id] = None

    def _shared_context(self) -> object:
        return area_of(self.site.settings), self.site.has(Anchor)

    def work(self, steps: int) -> bool:
        """Returns whether all is checked. A step is about one object's worth."""
        site = self.site
        while self._arrivals and steps > 0:
            steps -= 1
            key, arrival = self._arrivals.popitem()
            self._found.pop(key, None)
            plots = [site.remove(key)] if key in site.plots else []
            if arrival:
                plots.append(site.add(*arrival))
                self._stale[key] = None
            else:
                self._stale.pop(key, None)
            if len(self._stale) < len(site.plots):
                for plot in plots:
                    self._stale.update((near.thing.id, None) for near in site.near(surroundings(plot.box)))
        if self._context != self._shared_context():
            self._context, self._stale = self._shared_context(), dict.fromkeys(site.plots)
        while self._stale and steps > 0:
            steps -= 1
            key, _ = self._stale.popitem()
            plot = site.plots[key]
            self._found.pop(key, None)
            if problems := [*filter(None, [plot.fault]), *object_warnings(site, plot)]:
                self._found[key] = problems
        return not (self._arrivals or self._stale)

    def problems(self) -> list[Problem]:
        """Errors first. Complete once `work` has returned True."""
        site = self.site
        found = [*start_errors(site.settings, site.of_kind(Start), site.of_kind(Anchor), site.solids_near)]
        found += level_warnings(site)
        for key in sorted(self._found, key=lambda key: site.plots[key].rank):
            found += self._found[key]
        self.knows_reach = all(problem.severity != "error" for problem in found) and is_small(site)
        if self.knows_reach:
            found += reach_warnings(site, {p.objects[0] for p in found if p.code in ("buried", "outside")})
        return sorted(found, key=lambda problem: problem.severity != "error")


def survey_of(level: Level) -> Survey:
    survey = Survey(level)
    for rank, thing in enumerate(level.objects):
        survey.put(rank, thing)
    survey.work(2 * len(level.objects))
    return survey


def check_level(level: Level) -> list[Problem]:
    """The level's errors, then its warnings."""
    return survey_of(level).problems()
