"""The rope as a value."""

from collections.abc import Sequence

from ropewright._sim.geometry.lattice import UNITS_PER_PIXEL, Box, Point, box_union, ceil_sqrt, squared_distance

LENGTH_PER_UNIT = 10_000  # lengths count millionths of a pixel
LENGTH_PER_PIXEL = LENGTH_PER_UNIT * UNITS_PER_PIXEL


class Rope:
    """A line from the anchor that ends at `point`. It never changes, so ropes share their earlier bends.

    `before` is the same rope up to its last bend, or None for a rope that is only its anchor.
    """

    __slots__ = ("before", "box", "count", "length", "point")

    def __init__(self, point: Point, before: "Rope | None" = None) -> None:
        self.point = point
        self.before = before
        self.box: Box = (*point, *point)
        self.count = 1  # of points
        self.length = 0
        if before is not None:
            self.box = box_union(self.box, before.box)
            self.count += before.count
            self.length = before.length + ceil_sqrt(squared_distance(before.point, point) * LENGTH_PER_UNIT**2)

    @property
    def pivot(self) -> "Rope":
        """The part up to the point that the end swings about."""
        return self.before or self

    def parts(self) -> list["Rope"]:
        """Return each part of the rope that begins at the anchor, from the shortest to the whole."""
        parts = [self]
        while before := parts[-1].before:
            parts.append(before)
        return parts[::-1]

    def points(self) -> list[Point]:
        points, part = [self.point], self.before
        while part:
            points.append(part.point)
            part = part.before
        return points[::-1]

    def rerouted(self, points: Sequence[Point]) -> "Rope":
        """Return the rope along these points, sharing what it can with this one. The anchor must be the same."""
        parts = self.parts()
        shared = 1
        while shared < min(len(parts), len(points)) and parts[shared].point == points[shared]:
            shared += 1
        rope = parts[shared - 1]
        for point in points[shared:]:
            rope = Rope(point, rope)
        return rope


def rope_along(points: Sequence[Point]) -> Rope:
    return Rope(points[0]).rerouted(points)


def straight_rope(anchor: Point, end: Point) -> Rope:
    return Rope(anchor) if anchor == end else Rope(end, Rope(anchor))


def swung_about(before: Rope, after: Rope) -> tuple[list[Rope], list[Rope]]:
    """Return the parts that the end swings about on one straight move: those of the old rope, and those of the new.

    Each list runs towards the anchor, and ends at the last part that the two ropes share.
    """
    old, new = [before.pivot], [after.pivot]
    while old[-1] is not new[-1] and old[-1].count + new[-1].count > 2:
        longer = old if old[-1].count > new[-1].count else new
        longer.append(longer[-1].pivot)
    return old, new
