"""Motion along a path."""

from bisect import bisect_right
from itertools import pairwise
from math import isqrt
from typing import NamedTuple

from ropewright._sim.drive import Control, Drive, time_of
from ropewright._sim.geometry.lattice import ORIGIN, Point, ceil_sqrt, divide_rounded, squared_distance
from ropewright._sim.state import Span

TICKS_PER_SECOND = 60
FINE = 60_000_000  # fine steps in a unit; a multiple of 60. A pace is the number of fine steps in a tick.
_MOST_LEGS = 16  # in the whole laps of one tick, though there may always be one lap; it bounds the work


def distance_at(pace: int, tick: int) -> int:
    """Return the whole units that something at this pace has covered from tick 0 to the end of this tick."""
    return (pace * tick + FINE // 2) // FINE


def stride_at(pace: int, tick: int) -> int:
    """Return the whole units that something at this pace covers in this tick. They add up to the exact speed."""
    return distance_at(pace, tick) - distance_at(pace, tick - 1)


class TrackData(NamedTuple):
    stops: list[Point]  # offsets from the drawn place; the first is (0, 0), and so is the last unless it is a gate
    pace: int
    head_start: int  # the progress at tick 0
    runs: int = 1  # equal parts of the line, each of which is eased and followed by a rest
    rest: int = 0  # the progress that a pause takes
    is_eased: bool = False
    is_gate: bool = False
    control: Control | None = None


def distances_along(stops: list[Point]) -> list[int]:
    """Return the distance along the line from the first stop to each stop, in fine steps."""
    distances = [0]
    for a, b in pairwise(stops):
        distances.append(distances[-1] + isqrt(squared_distance(a, b) * FINE * FINE))
    return distances


class Track(Drive):
    """A line of offsets that is followed again and again, or by a gate to its end.

    Progress grows steadily. Without pauses and easing it is the distance gone, in fine steps.
    """

    def __init__(self, data: TrackData) -> None:
        super().__init__(data.pace, data.head_start, data.control)
        self._stops, self._is_eased, self._is_steady = data.stops, data.is_eased, not (data.is_eased or data.rest)
        self._distances = distances_along(self._stops)
        self._length = self._distances[-1]
        self._legs = [
            (a[0], a[1], b[0] - a[0], b[1] - a[1], start, end - start)
            for (a, b), (start, end) in zip(pairwise(self._stops), pairwise(self._distances), strict=True)
        ]
        self._run = self._length // data.runs
        self._beat, self._cycle = self._run + data.rest, self._length + data.runs * data.rest
        self._is_plain = self._is_steady and not data.is_gate  # its progress is its distance
        if data.is_gate:
            self.end = self._length
        elif self._length:  # leaving out whole laps changes no tick's place
            laps = max(1, _MOST_LEGS // len(self._legs))
            self.pace = min(self.pace, laps * self._cycle + self.pace % self._cycle)

    @property
    def top_speed(self) -> int:
        """The most units that it covers in a tick, rounded up. Easing doubles the speed in the middle of a run."""
        return self.pace * (2 if self._is_eased else 1) // FINE + 1

    @property
    def cycle_ticks(self) -> int:
        """The number of ticks in one cycle, rounded up."""
        return -(-self._cycle // self.pace) if self.pace and self._length else 0

    def offset(self, progress: int) -> Point:
        if not self._length:
            return ORIGIN
        distance = progress if self._is_plain else self._distance_at(progress)
        if distance == self.end:
            return self._stops[-1]
        along = distance % self._length
        x, y, dx, dy, start, length = self._legs[bisect_right(self._distances, along) - 1]
        return x + divide_rounded(dx * (along - start), length), y + divide_rounded(dy * (along - start), length)

    def _distance_at(self, progress: int) -> int:
        """Return the distance gone, with earlier laps. Easing speeds up evenly to a run's middle, then slows down."""
        if self.end is not None:
            progress = max(0, min(self.end, progress))
        if self._is_steady:
            return progress
        beats, gone = divmod(progress, self._beat)
        run = self._run
        gone = min(gone, run)
        if self._is_eased:
            gone = 2 * gone * gone // run if 2 * gone <= run else run - 2 * (run - gone) ** 2 // run
        return beats * run + gone

    def _progress_to(self, distance: int) -> int:
        """Return the least progress at which this distance is reached, to within the rounding of a fine step."""
        run = self._run
        beats = (distance - 1) // run
        gone = distance - beats * run
        if self._is_eased:
            gone = ceil_sqrt(gone * run // 2) if 2 * gone <= run else run - isqrt((run - gone) * run // 2)
        return beats * self._beat + gone

    def corner_times(self, span: Span) -> list[int]:
        """Return the times within a tick at which the mover passes a corner or an end of the path."""
        if not (self._length and span[1]):
            return []
        along = span[0] % self._length
        if self._is_plain and along + span[1] <= self._distances[bisect_right(self._distances, along)]:
            return []  # as in most ticks
        first, last = (span[0], span[0] + span[1]) if span[1] > 0 else (span[0] + span[1], span[0])
        laps, along = divmod(self._distance_at(first), self._length)
        legs, times = len(self._legs), [time_of(span, 0)] if span[1] < 0 and first < 0 < last else []
        index = laps * legs + bisect_right(self._distances, along)
        while self.end is None or index <= legs:
            laps, stop = divmod(index, legs)
            distance = laps * self._length + self._distances[stop]
            progress = distance if self._is_steady else self._progress_to(distance)
            if progress >= last:
                break
            if progress > first:
                times.append(time_of(span, progress))
            index += 1
        return times if span[1] > 0 else times[::-1]
