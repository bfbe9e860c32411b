"""The list of a level's problems."""

from collections.abc import Iterator

from ropewright._checks.level_index import LevelIndex
from ropewright._checks.reach import is_small, reach_warnings
from ropewright._checks.sources import as_drawn, source_problems
from ropewright._checks.suspects import suspects
from ropewright._checks.warnings import level_warnings, object_warnings, surroundings, unknown_key_warnings
from ropewright._game.validation import start_errors
from ropewright._kinds.anchor import Anchor
from ropewright._kinds.start import Start
from ropewright._model.editor_layers import editor_ids
from ropewright._model.level import Level, area_of
from ropewright._model.problems import Problem
from ropewright._model.progress import report
from ropewright._model.revision import LevelRevision
from ropewright._model.table import prepare
from ropewright._resolve.resolution import resolve

_MOST_FOLLOWED = 2000  # changes; past this it is quicker to begin again


class Validator:
    """Finds the problems of each version of a level, looking again only near what changed, and along its wires."""

    index: LevelIndex

    def __init__(self) -> None:
        self._checked: LevelRevision | None = None
        self._found: dict[str, tuple[float, list[Problem]]] = {}  # with the object's rank
        self._steps: Iterator[None] = iter(())

    def _work(self) -> None:
        """Run the pending steps, reporting between them, so that work which is stopped can go on in the next call."""
        for _ in self._steps:
            report()

    def _catch_up(self, revision: LevelRevision) -> Iterator[None]:
        earlier, self._checked = self._checked, revision
        if (
            earlier is None
            or earlier.base is not revision.base
            or area_of(earlier.settings) != area_of(revision.settings)
            or len(changes := revision.changes_since(earlier)) > _MOST_FOLLOWED
        ):
            yield from self._begin(revision)
            return
        index, stale = self.index, dict[str, None]()
        index.settings, had_anchor = revision.settings, index.has(Anchor)
        for key, arrival in changes.items():
            self._found.pop(key, None)
            for entry in filter(None, (index.remove(key), arrival and index.add(*arrival))):
                stale.update((near.thing.id, None) for near in index.near(surroundings(entry.box)))
            yield
        stale.update(dict.fromkeys(index.signals.take_stale()))
        is_upheaval = len(stale) / 4 > _MOST_FOLLOWED or had_anchor != index.has(Anchor)
        yield from self._begin(revision) if is_upheaval else map(self._check, stale)

    def _begin(self, revision: LevelRevision) -> Iterator[None]:
        yield from prepare(revision.flattened().base)
        self.index, self._found, seen = LevelIndex(revision), {}, set[str]()
        yield from self.index.prepare()
        for ids in suspects(self.index.base, area_of(revision.settings)):
            yield
            yield from map(self._check, set(ids) - seen)
            seen.update(ids)

    def _check(self, object_id: str) -> None:
        self._found.pop(object_id, None)
        if (entry := self.index.find(object_id)) and (
            problems := [*filter(None, [entry.fault]), *object_warnings(self.index, entry)]
        ):
            self._found[object_id] = entry.rank, problems

    def problems(self, revision: LevelRevision) -> list[Problem]:
        """Return the revision's problems, errors first."""
        self._work()
        self._steps = self._catch_up(resolve(revision).revision)
        self._work()
        index = self.index
        found = [
            *source_problems(revision),
            *start_errors(resolve(revision).revision, index.of_kind(Start), index.of_kind(Anchor), index.solids_near),
        ]
        found += level_warnings(index)
        for thing in filter(None, map(revision.thing, editor_ids(revision))):
            found += unknown_key_warnings(thing) if thing.unknown else ()
        for _, problems in sorted(self._found.values(), key=lambda ranked: ranked[0]):
            found += problems
        if is_small(index) and all(problem.severity != "error" for problem in found):
            found += reach_warnings(index, {p.objects[0] for p in found if p.code in ("buried", "outside")})
        return sorted(as_drawn(found, revision), key=lambda problem: problem.severity != "error")


def check_level(level: Level) -> list[Problem]:
    """Return the level's errors, then its warnings."""
    return Validator().problems(LevelRevision.of(level))
