"""A turning solid's step, as the rope sees it: two shears, one along each axis, in either order.

Most steps bring the rope no contact and take none away. So the edges that a stretch may meet are first found once for
the whole step. If there are none, no shear need be followed; otherwise the four shears share that work.
"""

from collections.abc import Sequence
from itertools import pairwise

from ropewright._sim.geometry.lattice import Box, Point
from ropewright._sim.geometry.outline import Outline
from ropewright._sim.rope.pegs import Peg, PegCorner, Shape
from ropewright._sim.rope.surroundings import OWN, Edge, SideTest, Surroundings, box_of, steady_sides, stretches_of

_FEW_POINTS = 10  # Listing all the edges of such an outline is quicker than indexing them for one step.


class Turning(Shape):
    """A shape whose corners each make a step of their own. Its pegs give only where those begin and end."""

    def __init__(self, outline: Outline, last: Sequence[Point], stray: int, box: Box) -> None:
        """The outline's points go to those in `last`, and none goes further than `stray` along either axis."""
        super().__init__(outline.key, box)
        self._outline, self._first, self._last, self._stray = outline, outline.points, last, stray
        self._listed: list[tuple[Box, Edge]] = []  # each edge with the box that it covers, once they are needed

    def corners_near(self, box: Box) -> Sequence[PegCorner]:
        first, last, count = self._first, self._last, len(self._last)
        return [
            ((first[n - 1], last[n - 1]), (first[n], last[n]), (first[n + 1 - count], last[n + 1 - count]))
            for n in self._outline.edges_near(box, self._stray)
        ]

    def edges_near(self, box: Box) -> Sequence[Edge]:
        first, last, count = self._first, self._last, len(self._last)
        if count <= _FEW_POINTS:
            if not self._listed:
                pegs = list(zip(first, last, strict=True))
                self._listed = [(box_of(edge[0], edge[1]), edge) for edge in pairwise([*pegs, pegs[0]])]
            left, top, right, bottom = box
            return [
                edge
                for (west, north, east, south), edge in self._listed
                if west <= right and left <= east and north <= bottom and top <= south
            ]
        numbers = self._outline.edges_near(box, self._stray)
        return [((first[n], last[n]), (first[n + 1 - count], last[n + 1 - count])) for n in numbers]


def _sheared(peg: Peg, axis: int, half: int) -> Peg:
    """Return one half of a corner's step. Half 0 goes along this axis, and half 1 along the other."""
    first, last = peg
    middle = (first[0], last[1]) if axis else (last[0], first[1])
    return (middle, last) if half else (first, middle)


class Shearing(Shape):
    """A turning shape during one half of its step."""

    def __init__(self, whole: Shape, axis: int, half: int) -> None:
        super().__init__(whole.key, whole.box)
        self._whole, self._axis, self._half = whole, axis, half

    def corners_near(self, box: Box) -> Sequence[PegCorner]:
        axis, half = self._axis, self._half
        corners = self._whole.corners_near(box)
        return [(_sheared(a, axis, half), _sheared(b, axis, half), _sheared(c, axis, half)) for a, b, c in corners]

    def edges_near(self, box: Box) -> Sequence[Edge]:
        axis, half = self._axis, self._half
        return [(_sheared(a, axis, half), _sheared(b, axis, half)) for a, b in self._whole.edges_near(box)]


class Shear(Surroundings):
    """The surroundings during one half of a step, which learn what they can from those of the whole step."""

    def __init__(self, whole: Surroundings, axis: int, half: int) -> None:
        shapes = [Shearing(shape, axis, half) for shape in whole.shapes]
        super().__init__(whole.obstacles, whole.body, shapes, steady_sides)
        self.standing = whole.standing
        for (a, b), edges in whole.known_edges.items():
            halves = [(_sheared(at, axis, half), _sheared(after, axis, half)) for at, after in edges] if edges else []
            self.known_edges[_sheared(a, axis, half), _sheared(b, axis, half)] = halves


def sheared_sides(a: Peg, b: Peg) -> SideTest:
    """Return the test for sides of a-b, while all pegs move along one axis and then the other, in either order."""
    ((ax, ay), (last_ax, last_ay)), ((bx, by), (last_bx, last_by)) = a, b
    dx, dy, last_dx, last_dy = bx - ax, by - ay, last_bx - last_ax, last_by - last_ay

    def side_of(peg: Peg) -> int:
        (x, y), (last_x, last_y) = peg
        x, y, last_x, last_y = x - ax, y - ay, last_x - last_ax, last_y - last_ay
        first = dx * y - dy * x
        if first == 0:
            return OWN if peg in (a, b) else 0
        across, down, last = last_dx * y - dy * last_x, dx * last_y - last_dy * x, last_dx * last_y - last_dy * last_x
        if first > 0:
            return 1 if across > 0 and down > 0 and last > 0 else 0
        return -1 if across < 0 and down < 0 and last < 0 else 0

    return side_of


def ridden_line(line: list[Point], whole: Surroundings) -> list[Point] | None:
    """Return a rope's points after the step if each bend just rides on its corner, or None if it may not.

    That is so if no stretch meets an edge and no bend straightens, in either order of the axes.
    """
    near = whole.points_within_reach(line)
    if near is None:
        return line
    first, last = max(0, near[0] - 2), near[1] + 2  # A bend may straighten when only its neighbour moves.
    pegs = whole.pegs_under(line[first:last])
    crowded = [stretch for stretch in stretches_of(pegs) if whole.edges_near(stretch)]
    bends = zip(pegs, pegs[1:], pegs[2:], strict=False)
    if crowded or any(abs(sheared_sides(a, b)(c)) != 1 for a, b, c in bends):
        return None
    return line[:first] + [peg[1] for peg in pegs] + line[last:]
