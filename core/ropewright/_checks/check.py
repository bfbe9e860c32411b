"""The list of a level's problems."""

from collections.abc import Iterator

from ropewright._checks.reach import is_small, reach_warnings
from ropewright._checks.site import Site
from ropewright._checks.suspects import suspects
from ropewright._checks.warnings import level_warnings, object_warnings, surroundings
from ropewright._model.catalogue import prepare
from ropewright._model.edition import Edition
from ropewright._model.level import Level, area_of
from ropewright._model.objects import Anchor, Start
from ropewright._model.progress import report
from ropewright._model.validation import Problem, start_errors

_MOST_FOLLOWED = 2000  # changes; past this it is quicker to begin again


class Survey:
    """Finds the problems of each version of a level, looking again only near what changed since the last."""

    site: Site

    def __init__(self) -> None:
        self._checked: Edition | None = None
        self._found: dict[str, tuple[int, list[Problem]]] = {}  # with the object's rank
        self._steps: Iterator[None] = iter(())

    def _work(self) -> None:
        """Progress is reported between the steps, so that work which is stopped can go on in the next call."""
        for _ in self._steps:
            report()

    def _catch_up(self, edition: Edition) -> Iterator[None]:
        earlier, self._checked = self._checked, edition
        if (
            earlier is None
            or earlier.base is not edition.base
            or area_of(earlier.settings) != area_of(edition.settings)
            or len(changes := edition.changes_since(earlier)) > _MOST_FOLLOWED
        ):
            yield from self._begin(edition)
            return
        site, stale = self.site, dict[str, None]()
        site.settings, had_anchor = edition.settings, site.has(Anchor)
        for key, arrival in changes.items():
            self._found.pop(key, None)
            for plot in filter(None, (site.remove(key), arrival and site.add(*arrival))):
                stale.update((near.thing.id, None) for near in site.near(surroundings(plot.box)))
            yield
        is_upheaval = len(stale) / 4 > _MOST_FOLLOWED or had_anchor != site.has(Anchor)
        yield from self._begin(edition) if is_upheaval else map(self._check, stale)

    def _begin(self, edition: Edition) -> Iterator[None]:
        yield from prepare(edition.flattened().base)
        self.site, self._found, seen = Site(edition), {}, set[str]()
        for ids in suspects(self.site.base, area_of(edition.settings)):
            yield
            yield from map(self._check, set(ids) - seen)
            seen.update(ids)

    def _check(self, object_id: str) -> None:
        self._found.pop(object_id, None)
        if (plot := self.site.find(object_id)) and (
            problems := [*filter(None, [plot.fault]), *object_warnings(self.site, plot)]
        ):
            self._found[object_id] = plot.rank, problems

    def problems(self, edition: Edition) -> list[Problem]:
        """Errors first."""
        self._work()
        self._steps = self._catch_up(edition)
        self._work()
        site = self.site
        found = [*start_errors(site.settings, site.of_kind(Start), site.of_kind(Anchor), site.solids_near)]
        found += level_warnings(site)
        for _, problems in sorted(self._found.values(), key=lambda ranked: ranked[0]):
            found += problems
        if is_small(site) and all(problem.severity != "error" for problem in found):
            found += reach_warnings(site, {p.objects[0] for p in found if p.code in ("buried", "outside")})
        return sorted(found, key=lambda problem: problem.severity != "error")


def check_level(level: Level) -> list[Problem]:
    """The level's errors, then its warnings."""
    return Survey().problems(Edition.of(level))
