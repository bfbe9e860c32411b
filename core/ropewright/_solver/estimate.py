"""An estimate of how far a plan has still to go. It is a guess, which only orders the search."""

from collections.abc import Sequence
from math import dist, inf
from typing import NamedTuple

import numpy as np

from ropewright._sim.geometry.lattice import XY, Point

_MOST_TOURED = 24  # places; with more, no guess is made
_CROSSING = 40_000  # units that are added for each stretch of a rope that must be gone round


class Place(NamedTuple):
    name: object
    point: XY
    order: int | None = None


def _crossings(points: Sequence[XY], line: Sequence[Point]) -> np.ndarray:
    """Count, for each two points, the stretches of the line that lie between them."""
    places, corners = np.array(points) @ [1, 1j], np.array(line) @ [1, 1j]
    starts, ways = corners[:-1], np.diff(corners)
    sides = ((places[:, None] - starts) * ways.conj()).imag > 0
    turns = ((corners - places[:, None, None]) * (places[None, :, None] - places[:, None, None]).conj()).imag > 0
    crossed: np.ndarray = ((sides[:, None] != sides[None]) & (turns[..., :-1] != turns[..., 1:])).sum(axis=2)
    return crossed


class Estimate:
    """The straight-line length of a tour that always goes to the nearest place that is due, and ends at a goal."""

    def __init__(self, places: Sequence[Place], goals: Sequence[XY], fence: Sequence[Point] = ()) -> None:
        """Measure the gaps between the places and the goals. `fence` is a rope that cannot be crossed."""
        self._places = places if len(places) <= _MOST_TOURED else None
        self._points = [*(place.point for place in self._places or ()), *goals[:_MOST_TOURED]]
        gaps = np.array([[dist(a, b) for b in self._points] for a in self._points])
        self._gaps = (gaps + _CROSSING * _crossings(self._points, fence) if len(fence) > 1 else gaps).tolist()
        self._indices = {place.name: index for index, place in enumerate(self._places or ())}
        self._known: dict[int, float] = {}

    def after(self, name: object, point: XY) -> float:
        """Return the length left after the place of this name, or from the point if there is no such place."""
        if self._places is None or not self._points:
            return 0
        if (index := self._indices.get(name)) is None:
            return self._tour([dist(point, each) for each in self._points], None)
        if index not in self._known:
            self._known[index] = self._tour(self._gaps[index], index)
        return self._known[index]

    def _tour(self, gaps: list[float], done: int | None) -> float:
        assert self._places is not None
        places, total = self._places, 0.0
        left = [index for index in range(len(places)) if index != done]
        is_ordered = any(place.order is not None for place in places)
        while left:
            ready = left
            if is_ordered:
                due = min(inf if (order := places[index].order) is None else order for index in left)
                ready = [index for index in left if places[index].order in (None, due)]
            left.remove(nearest := min(ready, key=gaps.__getitem__))
            total, gaps = total + gaps[nearest], self._gaps[nearest]
        return total + min(gaps[len(places) :], default=0)
