"""Closed lines of points. An outline is one that runs clockwise on the screen."""

from collections.abc import Iterable, Iterator, Sequence

from ropewright._sim.geometry.lattice import Point, turn

Corner = tuple[Point, Point, Point]  # the point before, the corner itself, the point after


def corners_of(points: Sequence[Point]) -> Iterator[Corner]:
    return zip((*points[-1:], *points[:-1]), points, (*points[1:], *points[:1]), strict=True)


def convex_hull(points: Iterable[Point]) -> list[Point]:
    """Return the convex hull of the points, clockwise, with no point on a straight stretch."""
    ordered = sorted(set(points))
    if len(ordered) < 3:
        return ordered
    hull: list[Point] = []
    for sweep in (ordered, ordered[::-1]):
        chain: list[Point] = []
        for point in sweep:
            while len(chain) > 1 and turn(chain[-2], chain[-1], point) <= 0:
                chain.pop()
            chain.append(point)
        hull += chain[:-1]
    return hull
