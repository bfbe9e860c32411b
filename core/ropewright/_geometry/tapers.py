"""The area that a round pen covers while its width changes, and how the width runs between the given points."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from math import asin, atan2, ceil, pi, sqrt
from operator import itemgetter
from typing import NamedTuple

import shapely

from ropewright._geometry.strokes import arc, arc_step, area_within, stroke_area
from ropewright._sim.geometry.lattice import XY, Point, squared_distance

Stop = tuple[Point, float]  # a point of a centre line, and the width there
_FLATNESS = 20  # units by which a straight stretch may miss the width's curve
_MOST_STEPS = 16  # into which that curve divides the way between two given points
_NEARLY_HALF = 3  # radians; no arc may pass half a turn


def _distinct(stops: Sequence[Stop]) -> list[Stop]:
    return [(point, max(width for _, width in same)) for point, same in groupby(stops, itemgetter(0))]


def _slopes(widths: Sequence[float], lengths: Sequence[float], is_closed: bool) -> list[float]:
    """Return the width's slope at each knot. It is the harmonic mean of those on both sides, so nothing overshoots."""
    means = [(b - a) / length for (a, b), length in zip(pairwise(widths), lengths, strict=True)]
    padded = [means[-1], *means, means[0]] if is_closed else [means[0], *means, means[-1]]
    return [2 * a * b / (a + b) if a * b > 0 else 0 for a, b in pairwise(padded)]


def _eased(span: Sequence[Point], ends: XY, slopes: XY) -> Iterator[Stop]:
    """Yield the stops after the first along a span, on a cubic. A chord that is too long for it is divided."""
    reached = [0.0, *accumulate(sqrt(squared_distance(a, b)) for a, b in pairwise(span))]
    length, (a, d) = reached[-1], ends
    b, c = a + slopes[0] * length / 3, d - slopes[1] * length / 3
    steps = min(_MOST_STEPS, sqrt(0.75 * max(abs(a - 2 * b + c), abs(b - 2 * c + d)) / _FLATNESS))
    for ((x, y), (next_x, next_y)), (start, end) in zip(pairwise(span), pairwise(reached), strict=True):
        count = max(1, ceil(steps * (end - start) / length))
        for part in (step / count for step in range(1, count + 1)):
            s = 1 - (t := (start + part * (end - start)) / length)
            point = round(x + part * (next_x - x)), round(y + part * (next_y - y))
            yield point, s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d)


def stops_along(curve: Sequence[Point], given: Sequence[Stop], *, is_closed: bool) -> list[Stop]:
    """Return a flattened curve with a width at each point. A closed one's given stops end with their first."""
    if len(knots := _distinct(given)) < 3:
        return knots
    places = [0]
    for point, _ in knots[1:]:
        places.append(curve.index(point, places[-1] + 1))
    spans, widths = [curve[a : b + 1] for a, b in pairwise(places)], [width for _, width in knots]
    lengths = [sum(sqrt(squared_distance(a, b)) for a, b in pairwise(span)) for span in spans]
    parts = zip(spans, pairwise(widths), pairwise(_slopes(widths, lengths, is_closed)), strict=True)
    return [knots[0], *(stop for span, ends, slopes in parts for stop in _eased(span, ends, slopes))]


def count_tapered_points(points: Sequence[Point], widths: Sequence[int], *, is_smooth: bool) -> int:
    """Estimate the points that changes of width add to a line's rim. Each makes a bulge, as large as it is steep."""
    count = 0
    for (a, b), (first, second) in zip(pairwise(points), pairwise(widths), strict=True):
        change, half_turn = abs(second - first), sqrt(max(first, second) / _FLATNESS)
        count += ceil(min(64, half_turn) * min(1, change / (1 + sqrt(squared_distance(a, b)))))
        count += 2 * min(_MOST_STEPS, ceil(sqrt(change / _FLATNESS))) if is_smooth else 0
    return count


class _Leg(NamedTuple):
    """The left side of the way between two stops, which is a tangent to both their discs."""

    way: Point
    normal: XY
    lean: float  # the sine of the angle by which the normal leans forwards
    length: float  # of the tangent
    upright: float  # the cosine of that angle


def _leg(start: Stop, end: Stop) -> _Leg:
    (x, y), (next_x, next_y), length = start[0], end[0], sqrt(squared_distance(start[0], end[0]))
    dx, dy, lean = (next_x - x) / length, (next_y - y) / length, (start[1] - end[1]) / 2 / length
    upright = sqrt(max(0, 1 - lean * lean))
    normal = dy * upright + dx * lean, dy * lean - dx * upright
    return _Leg((next_x - x, next_y - y), normal, lean, length * upright, upright)


def _corner(first: _Leg, second: _Leg, radius: float) -> list[XY]:
    """Return the rim between two legs, as offsets from their common point in radii."""
    (x, y), (next_x, next_y), before, after, step = (
        first.way,
        second.way,
        first.normal,
        second.normal,
        arc_step(round(radius)),
    )
    turn = atan2(x * next_y - y * next_x, x * next_x + y * next_y) + asin(second.lean) - asin(first.lean)
    cos, sin = before[0] * after[0] + before[1] * after[1], before[0] * after[1] - before[1] * after[0]
    is_slight = abs(turn) < _NEARLY_HALF
    is_inner = sin < 0 if is_slight else turn < 0
    has_room = 2 * radius * -sin <= min(first.length, second.length) * (1 + cos) and 2 * -sin <= min(
        first.upright, second.upright
    )
    if is_slight and (cos > 0 and has_room if is_inner else cos >= step[0]):
        return [((before[0] + after[0]) / (1 + cos), (before[1] + after[1]) / (1 + cos))]  # a mitre
    if is_inner:  # a sharp inner corner makes a loop, which lies within the area
        return [before, (0, 0), after]
    offsets: list[XY] = []
    while turn >= _NEARLY_HALF:
        offsets += arc(before, before := (-before[1], before[0]), step)
        turn -= pi / 2
    return [*offsets, *arc(before, after, step)]


def _side(run: Sequence[Stop]) -> Iterator[XY]:
    """Yield the points of the rim to the left of the line, and round its far end."""
    legs = [_leg(start, end) for start, end in pairwise([*run, run[-2]])]
    for ((x, y), width), (first, second) in zip(run[1:], pairwise(legs), strict=True):
        yield from ((x + width / 2 * dx, y + width / 2 * dy) for dx, dy in _corner(first, second, width / 2))


def _runs(stops: Sequence[Stop]) -> Iterator[list[Stop]]:
    """Yield the stretches of the line in which no disc lies within the next. One that does adds nothing on its own."""
    run, is_covered = [stops[0]], False
    for (point, width), stop in pairwise(stops):
        if (width - stop[1]) ** 2 < 4 * squared_distance(point, stop[0]):
            run.append(stop)
            continue
        if len(run) > 1 or not (is_covered or width < stop[1]):
            yield run
        run, is_covered = [stop], stop[1] < width
    if len(run) > 1 or not is_covered:
        yield run


def tapered_area(stops: Sequence[Stop]) -> shapely.Geometry:
    """Return the area, on the lattice, of a round pen whose width changes evenly from each stop to the next."""
    areas = [
        area_within([*_side(run), *_side(run[::-1])]) if len(run) > 1 else stroke_area([run[0][0]], round(run[0][1]))
        for run in _runs(_distinct(stops))
    ]
    return areas[0] if len(areas) == 1 else shapely.union_all(areas, grid_size=1)
