"""Pegs, which are points that move steadily as time runs from 0 to 1, all along parallel lines.

Because the lines are parallel, each orientation test is linear in time, and changes sign at a rational moment.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ropewright._sim.geometry.lattice import (
    Box,
    Point,
    add,
    cross,
    dot,
    on_segment,
    subtract,
    swept_box,
)
from ropewright._sim.geometry.outline import Outline
from ropewright._sim.geometry.rings import Corner

Peg = tuple[Point, Point]  # where it is at time 0 and at time 1
PegCorner = tuple[Peg, Peg, Peg]  # the one before, the corner itself, the one after


class Ratio(NamedTuple):
    numerator: int
    denominator: int  # positive


START, FINISH = Ratio(0, 1), Ratio(1, 1)


class Phase(NamedTuple):
    """A time from which the rope runs over these pegs, until the next phase."""

    since: Ratio
    pegs: list[Peg]


def zero_time(first: int, last: int) -> Ratio | None:
    """Return when something that goes steadily from `first` to `last` is zero."""
    return Ratio(abs(first), abs(first - last)) if first * last <= 0 and first != last else None


def is_before(a: Ratio, b: Ratio) -> bool:
    return a.numerator * b.denominator < b.numerator * a.denominator


def move_of(peg: Peg) -> Point:
    return subtract(peg[1], peg[0])


def place_at(peg: Peg, time: Ratio) -> Point:
    """Return the peg's place at this time, multiplied by the time's denominator so that it stays whole."""
    ((x, y), (to_x, to_y)), (gone, scale) = peg, time
    return x * scale + (to_x - x) * gone, y * scale + (to_y - y) * gone


def turns(a: Peg, b: Peg, c: Peg) -> tuple[int, int]:
    ((ax, ay), (last_ax, last_ay)), ((bx, by), (last_bx, last_by)), ((x, y), (last_x, last_y)) = a, b, c
    first = (bx - ax) * (y - ay) - (by - ay) * (x - ax)
    return first, (last_bx - last_ax) * (last_y - last_ay) - (last_by - last_ay) * (last_x - last_ax)


def crossing_time(a: Peg, b: Peg, point: Peg) -> Ratio | None:
    """Return when the point crosses segment a-b."""
    time = zero_time(*turns(a, b, point))
    return time if time and on_segment(place_at(a, time), place_at(b, time), place_at(point, time)) else None


def meeting_time(a: Peg, b: Peg) -> Ratio | None:
    """Return when two points come to the same place."""
    first, last = subtract(b[0], a[0]), subtract(b[1], a[1])
    return zero_time(dot(first, first), dot(first, last)) if cross(first, last) == 0 else None


class Shape:
    """A solid whose corners are pegs. Each method returns at least what it says, and perhaps more."""

    def __init__(self, key: int, box: Box) -> None:
        self.key, self.box = key, box  # of all that it covers

    def corners_near(self, box: Box) -> Sequence[PegCorner]:
        """Return the corners whose next edge ever meets the box."""
        raise NotImplementedError

    def edges_near(self, box: Box) -> Sequence[tuple[Peg, Peg]]:
        """Return the edges that ever meet the box."""
        raise NotImplementedError


class Shifting(Shape):
    """A shape whose corners all make the same step, which may be none."""

    def __init__(self, outline: Outline, step: Point) -> None:
        super().__init__(outline.key, swept_box(outline.box, step))
        self._outline, self._step = outline, step
        self._source: Sequence[Corner] = ()
        self._edges: list[tuple[Peg, Peg]] = []

    def _corners_near(self, box: Box) -> Sequence[Corner]:
        x, y = self._step
        return self._outline.corners_near(swept_box(box, (-x, -y)) if x or y else box)

    def corners_near(self, box: Box) -> Sequence[PegCorner]:
        step = self._step
        return [((a, add(a, step)), (b, add(b, step)), (c, add(c, step))) for a, b, c in self._corners_near(box)]

    def edges_near(self, box: Box) -> Sequence[tuple[Peg, Peg]]:
        corners, (x, y) = self._corners_near(box), self._step
        if corners is not self._source:  # a short outline always gives the same list
            self._source = corners
            if x or y:
                self._edges = [((a, (a[0] + x, a[1] + y)), (b, (b[0] + x, b[1] + y))) for _, a, b in corners]
            else:
                self._edges = [((a, a), (b, b)) for _, a, b in corners]
        return self._edges
