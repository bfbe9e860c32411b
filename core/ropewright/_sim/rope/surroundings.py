"""The solids round a rope while some of them move, and the few edges that each stretch of the rope may meet."""

from collections.abc import Callable, Container, Sequence

from ropewright._sim.geometry.lattice import ORIGIN, Box, Point, box_around, box_union, boxes_meet
from ropewright._sim.geometry.obstacles import Obstacles
from ropewright._sim.rope.pegs import Peg, Shape, Shifting

Edge = tuple[Peg, Peg]  # of a solid, or a stretch of the rope
# A side is 1 or -1 for a peg that keeps off an edge's line, _OWN for one of its ends, and otherwise 0.
SideTest = Callable[[Peg], int]
_OWN = 2


def steady_sides(a: Peg, b: Peg) -> SideTest:
    """Return the test for sides of a-b, while all pegs move steadily along parallel lines."""
    ((ax, ay), (last_ax, last_ay)), ((bx, by), (last_bx, last_by)) = a, b
    dx, dy, last_dx, last_dy = bx - ax, by - ay, last_bx - last_ax, last_by - last_ay

    def side_of(peg: Peg) -> int:
        (x, y), (last_x, last_y) = peg
        first = dx * (y - ay) - dy * (x - ax)
        if first == 0:
            return _OWN if peg in (a, b) else 0
        last = last_dx * (last_y - last_ay) - last_dy * (last_x - last_ax)
        return 1 if first > 0 < last else -1 if first < 0 > last else 0

    return side_of


def sheared_sides(a: Peg, b: Peg) -> SideTest:
    """Return the test for sides of a-b, while all pegs move along one axis and then the other, in either order."""
    ((ax, ay), (last_ax, last_ay)), ((bx, by), (last_bx, last_by)) = a, b
    dx, dy, last_dx, last_dy = bx - ax, by - ay, last_bx - last_ax, last_by - last_ay

    def side_of(peg: Peg) -> int:
        (x, y), (last_x, last_y) = peg
        x, y, last_x, last_y = x - ax, y - ay, last_x - last_ax, last_y - last_ay
        first = dx * y - dy * x
        if first == 0:
            return _OWN if peg in (a, b) else 0
        across, down, last = last_dx * y - dy * last_x, dx * last_y - last_dy * x, last_dx * last_y - last_dy * last_x
        if first > 0:
            return 1 if across > 0 and down > 0 and last > 0 else 0
        return -1 if across < 0 and down < 0 and last < 0 else 0

    return side_of


def _box_of(a: Peg, b: Peg) -> Box:
    """Return the box round all the places of two pegs."""
    ((x, y), (last_x, last_y)), ((u, v), (last_u, last_v)) = a, b
    xs, ys = sorted([x, last_x, u, last_u]), sorted([y, last_y, v, last_v])
    return xs[0], ys[0], xs[3], ys[3]


class Surroundings:
    def __init__(
        self, obstacles: Obstacles, body: Container[int], shapes: Sequence[Shape], sides: Callable[[Peg, Peg], SideTest]
    ) -> None:
        """The shapes stand in for the obstacles that are in `body`, and `sides` must suit the way that they move."""
        self._obstacles, self._body, self._shapes, self._sides = obstacles, body, shapes, sides
        self._standing: dict[int, Shape] = {}
        self._edges: dict[Edge, list[Edge]] = {}  # by stretch

    def take_as_clear(self, stretches: Sequence[Edge]) -> None:
        """Note stretches that are known to meet no edge."""
        for stretch in stretches:
            self._edges[stretch] = []

    def points_within_reach(self, points: list[Point]) -> tuple[int, int] | None:
        """Return the numbers of the first and the last point at which a stretch ends that the shapes may reach."""
        area = self._shapes[0].box
        for shape in self._shapes[1:]:
            area = box_union(area, shape.box)
        left, top, right, bottom = area
        near = [
            index
            for index, ((x, y), (u, v)) in enumerate(zip([points[0], *points[:-1]], points, strict=True))
            if not (x < left > u or x > right < u or y < top > v or y > bottom < v)
        ]
        return (near[0], near[-1]) if near else None

    def pegs_under(self, points: list[Point]) -> list[Peg]:
        """Return the pegs of a part of the rope. Its ends stand still."""
        riders: dict[Point, Peg] = {}
        box, bends = box_around(points), points[1:-1]
        for shape in self.moving_near(box) if bends else ():
            riders.update(shape.pegs_near(box))
        last = len(points) - 1
        return [riders.get(at, (at, at)) if 0 < index < last else (at, at) for index, at in enumerate(points)]

    def moving_near(self, box: Box) -> list[Shape]:
        return [shape for shape in self._shapes if boxes_meet(shape.box, box)]

    def standing_near(self, box: Box) -> list[Shape]:
        shapes = []
        for outline in self._obstacles.near(box):
            if outline.key not in self._body:
                if outline.key not in self._standing:
                    self._standing[outline.key] = Shifting(outline, ORIGIN)
                shapes.append(self._standing[outline.key])
        return shapes

    def edges_near(self, stretch: Edge) -> list[Edge]:
        """Return the edges that may meet this stretch during the step, other than by hanging on one of its own pegs."""
        edges = self._edges.get(stretch)
        if edges is None:
            a, b = stretch
            box = _box_of(a, b)
            edges = self._edges_meeting(a, b, box, self.moving_near(box))
            if edges or a[0] != a[1] or b[0] != b[1]:
                edges += self._edges_meeting(a, b, box, self.standing_near(box))
            self._edges[stretch] = edges
        return edges

    def _edges_meeting(self, a: Peg, b: Peg, box: Box, shapes: list[Shape]) -> list[Edge]:
        """Return the edges that no line keeps apart from stretch a-b. This is the engine's busiest loop."""
        edges: list[Edge] = []
        if not shapes:
            return edges
        side_of, known, side = self._sides(a, b), a, _OWN
        for shape in shapes:
            for at, after in shape.edges_near(box):
                at_side = side if at == known else side_of(at)
                known, side = after, side_of(after)
                if -1 <= at_side * side <= 0 and boxes_meet(_box_of(at, after), box):
                    side_of_edge = self._sides(at, after)
                    if side_of_edge(a) * side_of_edge(b) != 1:
                        edges.append((at, after))
        return edges
