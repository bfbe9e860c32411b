"""Curves through given points. They use only arithmetic that every machine rounds alike."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil, sqrt

from ropewright._sim.geometry.lattice import Point, squared_distance, subtract

MOST_BULGE = 2 / 3  # of the way between two given points; a curve strays no further from it, since no handle is longer
_FLATNESS = 10  # units by which a chord may miss the curve
_MOST_CHORDS = 64  # between two given points
_MOST_POINTS = 20_000  # of a whole curve, unless more are given


def _handle(before: Point, at: Point, after: Point) -> tuple[float, float]:
    """Return the Bézier handle from `at` towards `after` of a centripetal Catmull-Rom spline, which has no loops."""
    back, on = (sqrt(sqrt(squared_distance(at, other))) for other in (before, after))
    scale = 3 * back * (back + on)
    x, y = (b + (on * on * (b - a) + back * back * (c - b)) / scale for a, b, c in zip(before, at, after, strict=True))
    return x, y


def _mirrored(point: Point, about: Point) -> Point:
    return subtract(about, subtract(point, about))


def _knots(points: Sequence[Point], is_closed: bool) -> list[Point]:
    return [point for point, _ in groupby([*points, *points[:1]] if is_closed else points)]


def _spans(knots: list[Point], is_closed: bool) -> Iterator[tuple[list[tuple[float, ...]], int]]:
    """Yield each stretch between two knots as its Bézier's four values on each axis, and its count of chords."""
    ends = (knots[-2], knots[1]) if is_closed else (_mirrored(knots[1], knots[0]), _mirrored(knots[-2], knots[-1]))
    padded, most = [ends[0], *knots, ends[1]], max(1, min(_MOST_CHORDS, _MOST_POINTS // len(knots)))
    for before, start, end, after in zip(padded, padded[1:], padded[2:], padded[3:], strict=False):
        axes: list[tuple[float, ...]]
        axes = list(zip(start, _handle(before, start, end), _handle(after, end, start), end, strict=True))
        bend = sum(max(abs(a - 2 * b + c), abs(b - 2 * c + d)) for a, b, c, d in axes)
        yield axes, max(1, min(most, ceil(sqrt(0.75 * bend / _FLATNESS))))


def count_curve_points(points: Sequence[Point], *, is_closed: bool) -> int:
    """Return the length of `curve_through`, without making its points."""
    knots = _knots(points, is_closed)
    return len(knots) if len(knots) < 3 else 1 + sum(count for _, count in _spans(knots, is_closed))


def curve_through(points: Sequence[Point], *, is_closed: bool) -> list[Point]:
    """Return a line of short chords that includes every point. A closed one ends at its first point."""
    if len(knots := _knots(points, is_closed)) < 3:
        return knots
    line = knots[:1]
    for axes, count in _spans(knots, is_closed):
        for t in (step / count for step in range(1, count + 1)):
            s = 1 - t
            x, y = (round(s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d)) for a, b, c, d in axes)
            line.append((x, y))
    return line
