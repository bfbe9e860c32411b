"""The limits on what a level may resolve to, which keep it within memory. Commands that copy keep to them too."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from ropewright._kinds.instance import Instance
from ropewright._model.estimates import MAX_RESOLVED_POINTS, count_points, is_generated
from ropewright._model.fields import MAX_OBJECTS, LevelError
from ropewright._model.objects import LevelObject, label
from ropewright._model.problems import error
from ropewright._model.progress import reported
from ropewright._model.revision import LevelRevision
from ropewright._resolve.prefabs import Size, size_of_instance


class TooMany(Exception):
    """The error for an object that would take the level past a limit."""

    def __init__(self, thing: LevelObject, limit: str) -> None:
        cause = thing.prefab if isinstance(thing, Instance) else "it"
        message = f"{label(thing)}: with {cause} the level would pass the limit of {limit}"
        super().__init__(message)
        self.thing, self.limit, self.problem = thing, limit, error("too-many-objects", message, thing)


class Allowance:
    """The objects and points that a level has taken so far."""

    def __init__(self, objects: int) -> None:
        self._objects, self._points = objects, 0

    def take(self, thing: LevelObject, points: int, objects: int = 0) -> None:
        """Count these points and objects for the thing. Past a limit, raise TooMany and count nothing."""
        if self._objects + objects > MAX_OBJECTS:
            raise TooMany(thing, f"{MAX_OBJECTS:,} objects")
        if self._points + points > MAX_RESOLVED_POINTS:
            raise TooMany(
                thing, f"{MAX_RESOLVED_POINTS:,} points in curves, instances and what corridors and rooms cut"
            )
        self._objects, self._points = self._objects + objects, self._points + points

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Give back what the block has taken, if it passes a limit."""
        before = self._objects, self._points
        try:
            yield
        except TooMany:
            self._objects, self._points = before
            raise


def _take(allowance: Allowance, revision: LevelRevision, things: Sequence[LevelObject], times: int = 1) -> None:
    """Count this many copies of the objects against the allowance. Raises TooMany."""
    for thing in reported(things):
        if not isinstance(thing, Instance):
            allowance.take(thing, times * revision.base.count_points(thing))
        elif isinstance(size := size_of_instance(thing, revision.assets), Size):
            allowance.take(thing, times * size.points, times * size.objects)


def require_few_points(things: Iterable[LevelObject]) -> None:
    """Raise LevelError if the curves among these objects pass the limit, so that it is too costly to outline them."""
    allowance = Allowance(0)
    try:
        for thing in reported(list(filter(is_generated, things))):
            allowance.take(thing, count_points(thing))
    except TooMany as excess:
        raise LevelError(f"the objects here pass the limit of {excess.limit}; delete some first") from None


def require_room(revision: LevelRevision, things: Iterable[LevelObject], times: int) -> None:
    """Raise LevelError if this many more copies of the objects would take the level past a limit.

    The editor layers count only against copies on editor layers, since they take nothing from the game's allowance.
    """
    if not (added := [thing for thing in things if isinstance(thing, Instance) or is_generated(thing)]):
        return
    editor_layers = revision.settings.editor_layers
    present = [thing for _, thing in revision.generated]
    present += [thing for _, thing in revision.unresolved if isinstance(thing, Instance)]
    if not any(thing.layer in editor_layers for thing in added):
        present = [thing for thing in present if thing.layer not in editor_layers]
    allowance = Allowance(len(revision))
    try:
        _take(allowance, revision, present)
        _take(allowance, revision, added, times)
    except TooMany as excess:
        raise LevelError(f"with these copies the level would pass the limit of {excess.limit}") from None
