"""Where a motion has carried its object at any tick. Nothing accumulates, so nothing drifts."""

from bisect import bisect_right
from itertools import accumulate, pairwise
from math import isqrt

import numpy as np

from ropewright._geometry.arrays import Ints
from ropewright._geometry.lattice import (
    ORIGIN,
    UNITS_PER_PIXEL,
    Point,
    divide_rounded,
    squared_distance,
    to_point,
)
from ropewright._model.objects import LevelObject, Motion
from ropewright._model.shapes import motion_of

TICKS_PER_SECOND = 60
FINE = 60_000_000  # steps per unit along a path; a multiple of 60, so that a tick's travel is whole


def pace_of(speed: float) -> int:
    """The fine steps in a tick."""
    return round(speed * (UNITS_PER_PIXEL * FINE // TICKS_PER_SECOND))


def stride_at(pace: int, tick: int) -> int:
    """The whole units that something at this pace covers in this tick. They add up to the exact speed."""
    return (pace * tick + FINE // 2) // FINE - (pace * (tick - 1) + FINE // 2) // FINE


def strides_at(whole: Ints, spare: Ints, tick: int) -> Ints:
    """As `stride_at` has them, for paces of `whole` units and `spare` fine steps."""
    if not spare.any():
        return whole
    earlier = spare.astype(np.int64) * ((tick - 1) % FINE) + FINE // 2
    strides: Ints = whole + (earlier + spare) // FINE - earlier // FINE
    return strides


def stride(speed: float, tick: int) -> int:
    return stride_at(pace_of(speed), tick)


class Track:
    """One cycle of a motion, as a closed line of offsets."""

    def __init__(self, motion: Motion) -> None:
        outward = [ORIGIN, *map(to_point, motion.path)]
        self._stops = outward + (outward[-2::-1] if motion.mode == "pingpong" else [ORIGIN])
        legs = (isqrt(squared_distance(a, b) * FINE * FINE) for a, b in pairwise(self._stops))
        self._marks = [0, *accumulate(legs)]
        self._cycle = self._marks[-1]
        self._pace = pace_of(motion.speed)
        numerator, denominator = motion.phase.as_integer_ratio()
        self._head_start = self._cycle * numerator // denominator

    @property
    def cycle_ticks(self) -> float:
        return self._cycle / self._pace if self._pace else 0.0

    def offset(self, tick: int) -> Point:
        if not self._cycle:
            return ORIGIN
        along = (self._head_start + self._pace * tick) % self._cycle
        leg = bisect_right(self._marks, along) - 1
        (x, y), (to_x, to_y) = self._stops[leg : leg + 2]
        gone, length = along - self._marks[leg], self._marks[leg + 1] - self._marks[leg]
        return x + divide_rounded((to_x - x) * gone, length), y + divide_rounded((to_y - y) * gone, length)

    def passage(self, tick: int) -> list[Point]:
        """The line followed from the tick before to this one, with the path's corners on the way."""
        line = [self.offset(tick - 1)]
        if self._cycle:
            along = (self._head_start + self._pace * (tick - 1)) % self._cycle
            legs = len(self._stops) - 1
            first = bisect_right(self._marks, along)
            for index in range(first, first + legs):
                laps, stop = divmod(index, legs)
                if laps * self._cycle + self._marks[stop] >= along + self._pace:
                    break
                line.append(self._stops[stop])
        return [*line, self.offset(tick)]


def offset_at(thing: LevelObject, tick: int) -> Point:
    motion = motion_of(thing)
    return Track(motion).offset(tick) if motion else ORIGIN
