"""Steady motion. A place is a function of the tick, so nothing accumulates and nothing drifts."""

from bisect import bisect_right
from itertools import pairwise
from math import isqrt
from typing import NamedTuple

from ropewright._sim.geometry.lattice import ORIGIN, Point, divide_rounded, squared_distance
from ropewright._sim.geometry.sweep import END

TICKS_PER_SECOND = 60
FINE = 60_000_000  # fine steps in a unit; a multiple of 60. A pace is the number of fine steps in a tick.
_MOST_LEGS = 16  # in the whole laps of one tick, though there may always be one lap; it bounds the work


def stride_at(pace: int, tick: int) -> int:
    """The whole units that something at this pace covers in this tick. They add up to the exact speed."""
    return (pace * tick + FINE // 2) // FINE - (pace * (tick - 1) + FINE // 2) // FINE


class TrackData(NamedTuple):
    stops: list[Point]  # offsets from the drawn place; the first and the last are (0, 0)
    pace: int
    head_start: int  # the fine steps gone at tick 0


def distances_along(stops: list[Point]) -> list[int]:
    """In fine steps, from the first stop to each."""
    distances = [0]
    for a, b in pairwise(stops):
        distances.append(distances[-1] + isqrt(squared_distance(a, b) * FINE * FINE))
    return distances


class Track:
    """A closed line of offsets that is followed again and again."""

    def __init__(self, data: TrackData) -> None:
        self._stops, self._pace, self._head_start = data
        self._distances = distances_along(self._stops)
        self._cycle = self._distances[-1]
        if self._cycle:  # leaving out whole laps changes no tick's place
            laps = max(1, _MOST_LEGS // (len(self._stops) - 1))
            self._pace = min(self._pace, laps * self._cycle + self._pace % self._cycle)

    @property
    def cycle_ticks(self) -> int:
        """Rounded up."""
        return -(-self._cycle // self._pace) if self._pace else 0

    def offset(self, tick: int) -> Point:
        return self._offset_along(self._head_start + self._pace * tick)

    def offset_during(self, tick: int, time: int) -> Point:
        """Time runs from 0, at the tick before, to END."""
        return self._offset_along(self._head_start + self._pace * (tick - 1) + self._pace * time // END)

    def _offset_along(self, distance: int) -> Point:
        if not self._cycle:
            return ORIGIN
        along = distance % self._cycle
        leg = bisect_right(self._distances, along) - 1
        (x, y), (to_x, to_y) = self._stops[leg : leg + 2]
        gone, length = along - self._distances[leg], self._distances[leg + 1] - self._distances[leg]
        return x + divide_rounded((to_x - x) * gone, length), y + divide_rounded((to_y - y) * gone, length)

    def corner_times(self, tick: int) -> list[int]:
        """When it passes a corner or an end of the path, on its way from the tick before to this one."""
        if not self._cycle:
            return []
        along = (self._head_start + self._pace * (tick - 1)) % self._cycle
        times: list[int] = []
        index = bisect_right(self._distances, along)
        while True:
            laps, stop = divmod(index, len(self._stops) - 1)
            ahead = laps * self._cycle + self._distances[stop] - along
            if ahead >= self._pace:
                return times
            times.append(-(-ahead * END // self._pace))
            index += 1

    def passage(self, tick: int) -> list[Point]:
        """The offsets that it goes straight to during this tick: each corner, and then its new place."""
        return [*[self.offset_during(tick, time) for time in self.corner_times(tick)], self.offset(tick)]
