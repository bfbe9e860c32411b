"""Steady motion. A place is a function of the tick, so nothing accumulates and nothing drifts."""

from bisect import bisect_right
from itertools import pairwise
from math import isqrt
from typing import NamedTuple

from ropewright._sim.geometry.lattice import ORIGIN, Point, divide_rounded, squared_distance

TICKS_PER_SECOND = 60
FINE = 60_000_000  # fine steps in a unit; a multiple of 60. A pace is the number of fine steps in a tick.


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

    @property
    def cycle_ticks(self) -> int:
        """Rounded up."""
        return -(-self._cycle // self._pace) if self._pace else 0

    def offset(self, tick: int) -> Point:
        if not self._cycle:
            return ORIGIN
        along = (self._head_start + self._pace * tick) % self._cycle
        leg = bisect_right(self._distances, along) - 1
        (x, y), (to_x, to_y) = self._stops[leg : leg + 2]
        gone, length = along - self._distances[leg], self._distances[leg + 1] - self._distances[leg]
        return x + divide_rounded((to_x - x) * gone, length), y + divide_rounded((to_y - y) * gone, length)

    def passage(self, tick: int) -> list[Point]:
        """The line followed from the tick before to this one, with the path's corners on the way."""
        line = [self.offset(tick - 1)]
        if self._cycle:
            along = (self._head_start + self._pace * (tick - 1)) % self._cycle
            legs = len(self._stops) - 1
            first = bisect_right(self._distances, along)
            for index in range(first, first + legs):
                laps, stop = divmod(index, legs)
                if laps * self._cycle + self._distances[stop] >= along + self._pace:
                    break
                line.append(self._stops[stop])
        return [*line, self.offset(tick)]
