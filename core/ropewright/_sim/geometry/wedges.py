"""Wedges, which tell what directions the solids leave free around one point.

Seen from a point on its boundary, a solid is a wedge: the directions clockwise from `start` to `end`.
Every question about seams, shared corners and grazing comes down to comparing these directions.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ropewright._sim.geometry.lattice import Point, cross, dot


class Wedge(NamedTuple):
    start: Point
    end: Point


def same_direction(u: Point, v: Point) -> bool:
    return cross(u, v) == 0 and dot(u, v) > 0


def _comes_before(base: Point, u: Point, v: Point) -> bool:
    """Return whether a ray that turns clockwise from `base` points along u strictly before it does along v."""
    u_early = cross(base, u) > 0 or same_direction(base, u)
    v_early = cross(base, v) > 0 or same_direction(base, v)
    return u_early if u_early != v_early else cross(u, v) > 0


def points_into(wedge: Wedge, direction: Point) -> bool:
    return not same_direction(wedge.start, direction) and _comes_before(wedge.start, direction, wedge.end)


def is_open(wedges: Sequence[Wedge], direction: Point) -> bool:
    """Return whether one can leave this way, neither into a solid nor along a seam between two."""
    if any(points_into(wedge, direction) for wedge in wedges):
        return False
    return not (
        any(same_direction(wedge.start, direction) for wedge in wedges)
        and any(same_direction(wedge.end, direction) for wedge in wedges)
    )


def count_gaps(wedges: Sequence[Wedge]) -> int:
    """Return the number of separate free sides: 0 for a buried point, 2 or more where solids only just meet."""
    openings: list[Point] = []
    for wedge in wedges:
        if is_open(wedges, wedge.end) and not any(same_direction(wedge.end, seen) for seen in openings):
            openings.append(wedge.end)
    return len(openings) if wedges else 1


def can_pass(wedges: Sequence[Wedge], back: Point, onward: Point) -> bool:
    """Return whether a line that leaves the point in these two directions has every solid on one side."""
    if not (is_open(wedges, back) and is_open(wedges, onward)):
        return False
    return len({_comes_before(back, wedge.start, onward) for wedge in wedges}) < 2


def inside_bend(wedge: Wedge, back: Point, onward: Point) -> bool:
    """Return whether the wedge lies within the angle, less than straight, between the two directions."""
    if cross(back, onward) < 0:
        back, onward = onward, back
    return (
        cross(back, onward) > 0
        and cross(wedge.start, wedge.end) > 0
        and cross(back, wedge.start) >= 0 < cross(wedge.start, onward)
        and cross(wedge.end, onward) >= 0 < cross(back, wedge.end)
    )


def meets_bend(wedge: Wedge, back: Point, onward: Point) -> bool:
    """Return whether the wedge shares any direction with the angle of a bend, boundaries included."""
    if cross(back, onward) < 0:
        back, onward = onward, back
    return not (_comes_before(back, onward, wedge.start) and _comes_before(wedge.start, wedge.end, back))
