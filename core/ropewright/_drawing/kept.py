"""A cache of what is worked out from objects to draw them, for the next tile and the next frame."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from ropewright._model.objects import Corridor, Wall

T = TypeVar("T")
_MOST_POINTS = 300_000  # The cache is emptied when it holds about this many.


class Cache:
    """Finds results by the identity of the objects, since a long outline is as slow to compare as to trace."""

    def __init__(self) -> None:
        self._results: dict[tuple[object, ...], tuple[Sequence[object], Any]] = {}
        self._points = 0

    def result(self, make: Callable[..., T], *things: Any) -> T:
        if (entry := self._results.get(key := (make, *map(id, things)))) is None:
            if self._points > _MOST_POINTS:
                self._results, self._points = {}, 0
            entry = self._results[key] = things, make(*things)  # Holding them keeps their ids from being used again.
            self._points += 15 + sum(map(points_in, things))  # Any entry takes about as much room as 15 points.
        result: T = entry[1]
        return result


def points_in(thing: object) -> int:
    """Return roughly how many points a line has, or an object's outline if that comes from a list of points."""
    is_curve = isinstance(thing, Wall | Corridor) or getattr(thing, "smooth", False)
    return (
        len(thing) if isinstance(thing, list | tuple) else len(getattr(thing, "points", ())) * (30 if is_curve else 1)
    )


kept = Cache().result
