"""Pegs, which are points that move steadily as time runs from 0 to 1, all along parallel lines.

Because the lines are parallel, each orientation test is linear in time, and changes sign at a rational moment.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ropewright._sim.geometry.lattice import (
    Box,
    Point,
    add,
    box_around,
    cross,
    dot,
    negate,
    on_segment,
    subtract,
    swept_box,
    turn,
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
    return turn(a[0], b[0], c[0]), turn(a[1], b[1], c[1])


def crossing_time(a: Peg, b: Peg, point: Peg) -> Ratio | None:
    """Return when the point crosses segment a-b."""
    time = zero_time(*turns(a, b, point))
    return time if time and on_segment(place_at(a, time), place_at(b, time), place_at(point, time)) else None


def meeting_time(a: Peg, b: Peg) -> Ratio | None:
    """Return when two points come to the same place."""
    first, last = subtract(b[0], a[0]), subtract(b[1], a[1])
    return zero_time(dot(first, first), dot(first, last)) if cross(first, last) == 0 else None


class Shape:
    """A solid whose corners are pegs."""

    def __init__(self, key: int, box: Box) -> None:
        self.key, self.box = key, box  # of all that it covers
        self._corners: list[PegCorner] = []

    def corners_near(self, box: Box) -> Sequence[PegCorner]:
        """Return at least those corners whose next edge ever meets the box."""
        return self._corners


class Shifting(Shape):
    """A shape whose corners all make the same step, which may be none."""

    def __init__(self, outline: Outline, step: Point) -> None:
        super().__init__(outline.key, swept_box(outline.box, step))
        self._outline, self._step = outline, step
        self._source: Sequence[Corner] = ()

    def corners_near(self, box: Box) -> Sequence[PegCorner]:
        step = self._step
        corners = self._outline.corners_near(swept_box(box, negate(step)))
        if corners is not self._source:  # a short outline always gives the same list
            self._source = corners
            self._corners = [((a, add(a, step)), (b, add(b, step)), (c, add(c, step))) for a, b, c in corners]
        return self._corners


class Shearing(Shape):
    """A shape whose corners each go a distance of their own."""

    def __init__(self, key: int, first: Sequence[Point], last: Sequence[Point], box: Box | None = None) -> None:
        super().__init__(key, box or box_around([*first, *last]))
        pegs = list(zip(first, last, strict=True))
        self._corners = list(zip([pegs[-1], *pegs[:-1]], pegs, [*pegs[1:], pegs[0]], strict=True))
