"""Taking the rope out of a solid that has appeared across it.

The rope crosses the solid's edges between lattice points. Such crossings are held as exact fractions, on which the
predicates work unchanged, and tightening removes them again.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby, pairwise
from math import dist
from typing import cast

from ropewright._sim.geometry.lattice import Point, dot, on_segment, segment_box, subtract, turn
from ropewright._sim.geometry.obstacles import Obstacles
from ropewright._sim.geometry.outline import Outline, wedges_at
from ropewright._sim.geometry.sweep import sight_blocker
from ropewright._sim.geometry.wedges import can_pass

_NEAR = Fraction(1, 1 << 80)  # of a segment: nearer to a bend than anything else can be


def exact_point(x: Fraction, y: Fraction) -> Point:
    return cast(Point, tuple(part.numerator if part.denominator == 1 else part for part in (x, y)))


def _between(a: Point, b: Point, share: Fraction) -> Point:
    return exact_point(a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share)


def is_open_line(line: Sequence[Point], obstacles: Obstacles, fence: Sequence[Outline] = ()) -> bool:
    """Return whether a rope could lie along the line: in no solid or seam, and never between two solids that meet."""
    points = [point for point, _ in groupby(line)]
    if any(sight_blocker([*obstacles.near(segment_box(a, b)), *fence], a, b) is not None for a, b in pairwise(points)):
        return False
    return all(
        can_pass(wedges_at([*obstacles.near((*b, *b)), *fence], b), subtract(a, b), subtract(c, b))
        for a, b, c in zip(points, points[1:], points[2:], strict=False)
    )


def led_round(line: Sequence[Point], outline: Outline, obstacles: Obstacles, pin: Point | None) -> list[Point] | None:
    """Lead each stretch of the line that is inside the outline along its rim, or return None if solids forbid it.

    A stretch keeps its side of `pin`, a point inside, if it can. Otherwise it takes the shorter way that is open.
    Neither end of the line may be inside.
    """
    result, stretch = [line[0]], list[Point]()
    for a, b in pairwise(_split_at_edges(line, outline)):
        if not outline.encloses(_between(a, b, Fraction(1, 2))):
            result.append(b)
            continue
        stretch = [*(stretch or [a]), b]
        if not outline.encloses(b):
            way = next((way for way in _ways_round(stretch, outline.points, pin) if is_open_line(way, obstacles)), None)
            if way is None:
                return None
            result += way[1:]
            stretch = []
    return result


def _split_at_edges(line: Sequence[Point], outline: Outline) -> list[Point]:
    points = [line[0]]
    for a, b in pairwise(line):
        shares = set()
        for _, at, after in outline.corners_near(segment_box(a, b)):
            first, last = turn(at, after, a), turn(at, after, b)
            if first * last < 0 and turn(a, b, at) * turn(a, b, after) <= 0:
                shares.add(Fraction(first, first - last))
        points += [*(_between(a, b, share) for share in sorted(shares)), b]
    return points


def _ways_round(stretch: list[Point], ring: Sequence[Point], pin: Point | None) -> list[list[Point]]:
    """Return the ways along the rim between the stretch's ends, the best first."""
    entry, exit_, count = stretch[0], stretch[-1], len(ring)

    def edge_of(point: Point) -> int:
        ends = ((index, ring[index], ring[(index + 1) % count]) for index in range(count))
        return next(index for index, a, b in ends if point != b and on_segment(a, b, point))

    first, last = edge_of(entry), edge_of(exit_)
    is_behind = dot(subtract(exit_, entry), subtract(ring[(first + 1) % count], ring[first])) < 0
    last += count * (last < first or (last == first and is_behind))

    def way(laps: int) -> list[Point]:
        """Return the way along the rim: clockwise for 0 laps, and anticlockwise for -1."""
        end = last + laps * count
        corners = range(first + 1, end + 1) if end >= first else range(first, end, -1)
        return [entry, *(ring[index % count] for index in corners), exit_]

    if pin is None and len(stretch) > 2:  # it bends on a solid that is now covered, and keeps that wrap
        pin = _between(stretch[1], _between(stretch[0], stretch[2], Fraction(1, 2)), _NEAR)
    by_length = sorted((way(0), way(-1)), key=lambda points: sum(dist(a, b) for a, b in pairwise(points)))
    return by_length if pin is None else [way(_winding([*stretch, *way(0)[::-1]], pin)), *by_length]


def _winding(loop: Sequence[Point], pin: Point) -> int:
    """Return how many times a closed line goes clockwise round the pin."""
    crossings = ((a, b) for a, b in pairwise(loop) if (a[1] > pin[1]) != (b[1] > pin[1]))
    return sum((1 if b[1] > a[1] else -1) for a, b in crossings if (turn(a, b, pin) > 0) == (b[1] > a[1]))
