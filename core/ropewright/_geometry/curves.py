"""Curves through given points. They use only arithmetic that every machine rounds alike."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil, sqrt

from ropewright._sim.geometry.lattice import Point, squared_distance, subtract

_FLATNESS = 10  # units by which a chord may miss the curve
_MOST_CHORDS = 64  # between two given points
_MOST_POINTS = 20_000  # of a whole curve, unless more are given


def _handle(before: Point, at: Point, after: Point) -> tuple[float, float]:
    """The Bézier handle that leaves `at` for `after`, in a centripetal Catmull-Rom spline, which has no loops."""
    back, on = (sqrt(sqrt(squared_distance(at, other))) for other in (before, after))
    scale = 3 * back * (back + on)
    x, y = (b + (on * on * (b - a) + back * back * (c - b)) / scale for a, b, c in zip(before, at, after, strict=True))
    return x, y


def _mirrored(point: Point, about: Point) -> Point:
    return subtract(about, subtract(point, about))


def curve_through(points: Sequence[Point], *, is_closed: bool) -> list[Point]:
    """A line of short chords that includes every point. A closed one ends at its first point."""
    knots = [point for point, _ in groupby([*points, *points[:is_closed]])]
    if len(knots) < 3:
        return knots
    ends = (knots[-2], knots[1]) if is_closed else (_mirrored(knots[1], knots[0]), _mirrored(knots[-2], knots[-1]))
    padded, line = [ends[0], *knots, ends[1]], knots[:1]
    most = max(1, min(_MOST_CHORDS, _MOST_POINTS // len(knots)))
    for before, start, end, after in zip(padded, padded[1:], padded[2:], padded[3:], strict=False):
        axes = list(zip(start, _handle(before, start, end), _handle(after, end, start), end, strict=True))
        bend = sum(max(abs(a - 2 * b + c), abs(b - 2 * c + d)) for a, b, c, d in axes)
        count = max(1, min(most, ceil(sqrt(0.75 * bend / _FLATNESS))))
        for t in (step / count for step in range(1, count + 1)):
            s = 1 - t
            x, y = (round(s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d)) for a, b, c, d in axes)
            line.append((x, y))
    return line
