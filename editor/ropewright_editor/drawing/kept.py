"""What is worked out from objects to draw them, kept for the next tile and the next frame."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from ropewright import Corridor, Wall

T = TypeVar("T")
_MOST_POINTS = 300_000  # of all that are kept


class _Kept:
    """By the objects' identity, since a long outline is as slow to compare as to trace."""

    def __init__(self) -> None:
        self._shapes: dict[tuple[object, ...], tuple[Sequence[object], Any]] = {}
        self._points = 0

    def shape(self, make: Callable[..., T], *things: object) -> T:
        if (key := (make, *map(id, things))) not in self._shapes:
            if self._points > _MOST_POINTS:
                self._shapes, self._points = {}, 0
            self._shapes[key] = things, make(*things)  # holding them keeps their ids from being used again
            self._points += sum(50 + points_in(thing) for thing in things)
        shape: T = self._shapes[key][1]
        return shape


def points_in(thing: object) -> int:
    """Roughly, how many its outline has, if that comes from a list of them."""
    is_curve = isinstance(thing, Wall | Corridor) or getattr(thing, "smooth", False)
    return len(getattr(thing, "points", ())) * (30 if is_curve else 1)


kept = _Kept().shape
