"""The limits on what a level may resolve to, which keep it within memory."""

from collections.abc import Iterator
from contextlib import contextmanager

from ropewright._kinds.instance import Instance
from ropewright._model.estimates import MAX_RESOLVED_POINTS
from ropewright._model.fields import MAX_OBJECTS
from ropewright._model.objects import LevelObject, label
from ropewright._model.problems import error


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
            raise TooMany(thing, f"{MAX_RESOLVED_POINTS:,} points in curves, instances and what corridors cut")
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
