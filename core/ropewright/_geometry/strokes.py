"""The area that a round pen covers. Its rim is our own, since a library's arcs differ between versions and machines."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import groupby, pairwise
from math import acos, atan2, ceil, remainder, sqrt, tau

import numpy as np
import shapely

from ropewright._geometry.trig import ONE, cos_sin
from ropewright._sim.geometry.lattice import XY, Point, squared_distance

_SAG = 10  # units by which a chord may cut inside its arc
_BATCH = 100  # legs
_MOST_CHORDS = 32  # of half a turn


@lru_cache(maxsize=256)
def arc_step(radius: float) -> XY:
    """Return the cosine and sine of one chord's angle. An even count of chords gives a round end a tip."""
    chords = min(_MOST_CHORDS, 2 * ceil(sqrt(radius / _SAG) * 0.56))  # a chord of angle a sags by radius × a² / 8
    cos, sin = cos_sin(Fraction(180, chords))
    return cos / ONE, sin / ONE


def arc(first: XY, last: XY, step: XY) -> Iterator[XY]:
    """Yield unit vectors, clockwise from the first to the last, which is at most half a turn on."""
    (x, y), (cos, sin) = first, step
    while x * last[0] + y * last[1] < cos - 1e-9:
        yield x, y
        x, y = x * cos - y * sin, x * sin + y * cos
    yield x, y
    yield last


def _side(line: Sequence[Point], radius: float) -> Iterator[XY]:
    """Yield the points of the rim to the left of the line, and round its far end."""
    step, lengths = arc_step(radius), [sqrt(squared_distance(a, b)) for a, b in pairwise(line)]
    normals = [((b[1] - a[1]) / n, (a[0] - b[0]) / n) for (a, b), n in zip(pairwise(line), lengths, strict=True)]
    normals.append((-normals[-1][0], -normals[-1][1]))
    for (x, y), (before, after), room in zip(line[1:], pairwise(normals), pairwise([*lengths, 0]), strict=True):
        cos, sin = before[0] * after[0] + before[1] * after[1], before[0] * after[1] - before[1] * after[0]
        is_inner = sin < 0
        if (cos > 0 and 2 * radius * -sin <= min(room) * (1 + cos)) if is_inner else cos >= step[0]:
            offsets = [((before[0] + after[0]) / (1 + cos), (before[1] + after[1]) / (1 + cos))]  # a mitre
        else:  # a sharp inner corner makes a loop, which lies within the area
            offsets = [before, (0, 0), after] if is_inner else list(arc(before, after, step))
        yield from ((x + radius * dx, y + radius * dy) for dx, dy in offsets)


def area_within(rim: Sequence[XY]) -> shapely.Geometry:
    """Return all that a rim winds round, on the lattice."""
    area = shapely.Polygon([(round(x), round(y)) for x, y in rim])
    return area if area.is_valid else shapely.set_precision(area.buffer(0), 1)


def stroke_area(points: Sequence[Point], width: int) -> shapely.Geometry:
    """Return the area that a round pen of this width covers along the line, on the lattice. One point makes a disc."""
    line, radius = [point for point, _ in groupby(points)], width / 2
    if not (line and width):
        return shapely.Polygon()
    if len(line) == 1:
        halves = (arc((0, -side), (0, side), arc_step(radius)) for side in (1, -1))
        rim = [(line[0][0] + radius * x, line[0][1] + radius * y) for half in halves for x, y in half]
    else:
        rim = [*_side(line, radius), *_side(line[::-1], radius)]
    return area_within(rim)


def count_arc_points(points: Sequence[Point], width: int) -> int:
    """Estimate the points that the round ends and corners add to the rim of a line."""
    headings = [atan2(b[1] - a[1], b[0] - a[0]) for a, b in pairwise(points) if a != b]
    turning = sum(abs(remainder(after - before, tau)) for before, after in pairwise(headings))
    return ceil((turning + tau) / acos(arc_step(width / 2)[0]))


def _legs(points: Sequence[XY] | np.ndarray) -> np.ndarray:
    return np.asarray(shapely.linestrings(np.stack([points[:-1], points[1:]], axis=1)))


def count_crossings(lines: Sequence[np.ndarray], area: shapely.Polygon, most: int) -> int:
    """Count where the legs that come near an area cross one another or its rim. The count stops once past `most`."""
    ends = np.concatenate([np.stack([line[:-1], line[1:]], axis=1) for line in lines])
    is_near = ((ends.max(axis=1) >= area.bounds[:2]) & (ends.min(axis=1) <= area.bounds[2:])).all(axis=1)
    if not is_near.any():
        return 0
    owners = np.arange(len(lines)).repeat([len(line) - 1 for line in lines])[is_near]
    own, rim = np.asarray(shapely.linestrings(ends[is_near])), _legs(shapely.get_coordinates(area))
    return _count_meetings(own, owners, rim, most)


def _count_meetings(own: np.ndarray, owners: np.ndarray, rim: np.ndarray, most: int) -> int:
    """Count where the legs of some lines meet one another or the legs of a rim. The count stops once past `most`.

    `owners` has the number of each leg's line.
    """
    tree, legs, count = shapely.STRtree(own), np.concatenate([rim, own]), 0
    for first in range(0, len(legs), _BATCH):
        askers, crossed = tree.query(legs[first : first + _BATCH], "intersects")
        askers += first - len(rim)
        is_next = (askers >= 0) & (crossed == askers + 1) & (owners[crossed] == owners[crossed - 1])
        is_new = (crossed > askers) & ~is_next  # each pair counts once, and neighbours in a line do not
        if (count := count + int(is_new.sum())) > most:
            break
    return count


def has_more_crossings(points: Sequence[XY], most: int) -> bool:
    """Return whether more than `most` pairs of the line's legs meet, neighbours aside."""
    if len(points) ** 2 <= 2 * most:
        return False
    return _count_meetings(_legs(points), np.zeros(len(points) - 1), np.empty(0, object), most) > most
