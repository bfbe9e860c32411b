"""Building, testing and splitting polygons. An outline runs clockwise on the screen."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import groupby

import shapely

from ropewright._geometry.arrays import coordinates_of
from ropewright._geometry.trig import ONE, cos_sin
from ropewright._sim.geometry.lattice import Point, divide_rounded, turn
from ropewright._sim.geometry.rings import convex_hull, corners_of


def doubled_area(points: Sequence[Point]) -> int:
    """Return twice the signed area, which is positive for a clockwise ring."""
    return sum(at[0] * after[1] - at[1] * after[0] for _, at, after in corners_of(points))


def clockwise_ring(points: Iterable[Point]) -> tuple[Point, ...]:
    """Return the ring without repeated neighbours, running clockwise from the same first point."""
    ring = [point for point, _ in groupby(points)]
    if len(ring) > 1 and ring[0] == ring[-1]:
        ring.pop()
    if doubled_area(ring) < 0:
        ring[1:] = ring[:0:-1]
    return tuple(ring)


def _hull_in_order(points: Sequence[Point]) -> tuple[Point, ...]:
    if is_convex(points):
        return tuple(points)
    hull = convex_hull(points)
    on_hull = set(hull)
    first = hull.index(next(point for point in points if point in on_hull))
    return (*hull[first:], *hull[:first])


def rect_outline(left: int, top: int, width: int, height: int, degrees: float) -> tuple[Point, ...]:
    if degrees == 0:
        return (left, top), (left + width, top), (left + width, top + height), (left, top + height)
    cos, sin = cos_sin(Fraction(repr(degrees)))
    corners = []
    for x, y in ((-width, -height), (width, -height), (width, height), (-width, height)):
        corners.append(
            (_round_from(2 * left + width, x * cos - y * sin), _round_from(2 * top + height, x * sin + y * cos))
        )
    return _hull_in_order(corners)


def _round_from(centre: int, offset: int) -> int:
    """Round centre / 2 + offset / (2 × ONE), ties away from the centre."""
    if offset < 0:
        return -_round_from(-centre, -offset)
    return (centre * ONE + offset + ONE) // (2 * ONE)


@lru_cache(maxsize=256)
def _corner_directions(sides: int, degrees: float) -> list[tuple[int, int]]:
    first = Fraction(repr(degrees))
    return [cos_sin(first + Fraction(360 * k + 180, sides)) for k in range(sides)]


@lru_cache(maxsize=1024)
def regular_outline(radius: int, sides: int, degrees: float) -> tuple[Point, ...]:
    """Return a regular polygon about (0, 0)."""
    directions = _corner_directions(sides, degrees)
    return _hull_in_order([(divide_rounded(radius * x, ONE), divide_rounded(radius * y, ONE)) for x, y in directions])


def is_convex(points: Sequence[Point]) -> bool:
    """Return whether the ring goes round once, turning clockwise at every point."""
    lowest_points = 0
    for before, at, after in corners_of(points):
        if turn(before, at, after) <= 0:
            return False
        if before > at < after:
            lowest_points += 1
    return lowest_points == 1


def outline_fault(points: Sequence[Point]) -> str | None:
    """Return why the ring is no simple polygon, as the end of a sentence, or None."""
    if is_convex(points):
        return None
    if not any(turn(*corner) for corner in corners_of(points)) and len(convex_hull(points)) < 3:
        return "has no area"
    # GEOS decides orientation exactly, and lattice coordinates are exact as floats.
    return (
        None if shapely.is_simple(shapely.linearrings(coordinates_of([points])[0].T)) else "crosses or touches itself"
    )


def convex_pieces(points: Sequence[Point]) -> list[tuple[Point, ...]]:
    """Return clockwise convex polygons that tile a simple polygon, using only its own points."""
    if all(turn(*corner) >= 0 for corner in corners_of(points)):
        return [tuple(points)]
    triangles = shapely.constrained_delaunay_triangles(shapely.Polygon(points))
    following: dict[tuple[Point, Point], Point] = {}
    preceding: dict[tuple[Point, Point], Point] = {}
    corners = iter(zip(*shapely.get_coordinates(triangles).astype(int).T.tolist(), strict=True))
    for a, second, third, _ in zip(corners, corners, corners, corners, strict=True):  # A ring repeats its first point.
        b, c = (third, second) if turn(a, second, third) < 0 else (second, third)
        following[a, b] = preceding[a, b] = c
        following[b, c] = preceding[b, c] = a
        following[c, a] = preceding[c, a] = b
    # Hertel and Mehlhorn: drop each diagonal whose two ends stay convex without it.
    for a, b in sorted(edge for edge in following if edge[0] < edge[1] and edge[::-1] in following):
        joints = (preceding[a, b], a, following[b, a]), (preceding[b, a], b, following[a, b])
        if all(turn(*joint) >= 0 for joint in joints):
            for before, at, after in joints:
                following[before, at], preceding[at, after] = after, before
            del following[a, b], following[b, a]
    pieces = []
    for a, b in sorted(following):
        piece = []
        while (a, b) in following:
            piece.append(a)
            a, b = b, following.pop((a, b))
        if piece:
            pieces.append(tuple(piece))
    return pieces


def is_too_fine(outline: Sequence[Point], least: int) -> bool:
    """Return whether some corner of a valid outline is nearer than this to another corner or edge."""
    return bool(shapely.minimum_clearance(shapely.Polygon(outline)) < least)
