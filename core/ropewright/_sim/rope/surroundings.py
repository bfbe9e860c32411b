"""The solids round a rope while some of them move, and the few edges that each stretch of the rope may meet."""

from collections.abc import Callable, Container, Sequence
from itertools import pairwise

from ropewright._sim.geometry.lattice import ORIGIN, Box, Point, box_around, box_union, boxes_meet
from ropewright._sim.geometry.obstacles import Obstacles
from ropewright._sim.rope.pegs import Peg, Shape, Shifting

Edge = tuple[Peg, Peg]  # of a solid, or a stretch of the rope
# A side is 1 or -1 for a peg that keeps off an edge's line, OWN for one of its ends, and otherwise 0.
SideTest = Callable[[Peg], int]
OWN = 2


def steady_sides(a: Peg, b: Peg) -> SideTest:
    """Return the test for sides of a-b, while all pegs move steadily along parallel lines."""
    ((ax, ay), (last_ax, last_ay)), ((bx, by), (last_bx, last_by)) = a, b
    dx, dy, last_dx, last_dy = bx - ax, by - ay, last_bx - last_ax, last_by - last_ay

    def side_of(peg: Peg) -> int:
        (x, y), (last_x, last_y) = peg
        first = dx * (y - ay) - dy * (x - ax)
        if first == 0:
            return OWN if peg in (a, b) else 0
        last = last_dx * (last_y - last_ay) - last_dy * (last_x - last_ax)
        return 1 if first > 0 < last else -1 if first < 0 > last else 0

    return side_of


def stretches_of(pegs: list[Peg]) -> list[Edge]:
    return list(pairwise(pegs)) or [(pegs[0], pegs[0])]


def box_of(a: Peg, b: Peg) -> Box:
    """Return the box round all the places of two pegs."""
    ((x, y), (last_x, last_y)), ((u, v), (last_u, last_v)) = a, b
    x, last_x = (x, last_x) if x < last_x else (last_x, x)
    y, last_y = (y, last_y) if y < last_y else (last_y, y)
    u, last_u = (u, last_u) if u < last_u else (last_u, u)
    v, last_v = (v, last_v) if v < last_v else (last_v, v)
    right, bottom = last_x if last_x > last_u else last_u, last_y if last_y > last_v else last_v
    return x if x < u else u, y if y < v else v, right, bottom


class Surroundings:
    def __init__(
        self, obstacles: Obstacles, body: Container[int], shapes: Sequence[Shape], sides: Callable[[Peg, Peg], SideTest]
    ) -> None:
        """The shapes stand in for the obstacles that are in `body`, and `sides` must suit the way that they move."""
        self.obstacles, self.body, self.shapes, self._sides = obstacles, body, shapes, sides
        self.standing: dict[int, Shape] = {}
        self.known_edges: dict[Edge, list[Edge]] = {}  # by stretch

    def points_within_reach(self, points: list[Point]) -> tuple[int, int] | None:
        """Return the numbers of the first and the last point at which a stretch ends that the shapes may reach."""
        area = self.shapes[0].box
        for shape in self.shapes[1:]:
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
        if len(points) < 3:
            return [(at, at) for at in points]
        box, last = box_around(points[1:-1]), len(points) - 1
        riders = {at[0]: at for shape in self.moving_near(box) for at, _ in shape.edges_near(box)}
        return [riders.get(at, (at, at)) if 0 < index < last else (at, at) for index, at in enumerate(points)]

    def moving_near(self, box: Box) -> list[Shape]:
        left, top, right, bottom = box
        return [
            shape
            for shape in self.shapes
            if (own := shape.box)[0] <= right and left <= own[2] and own[1] <= bottom and top <= own[3]
        ]

    def standing_near(self, box: Box) -> list[Shape]:
        shapes = []
        for outline in self.obstacles.near(box):
            if outline.key not in self.body:
                if outline.key not in self.standing:
                    self.standing[outline.key] = Shifting(outline, ORIGIN)
                shapes.append(self.standing[outline.key])
        return shapes

    def edges_near(self, stretch: Edge) -> list[Edge]:
        """Return the edges that may meet this stretch during the step, other than by hanging on one of its own pegs."""
        edges = self.known_edges.get(stretch)
        if edges is None:
            edges = self.known_edges[stretch] = self._find_edges(stretch[0], stretch[1])
        return edges

    def _find_edges(self, a: Peg, b: Peg) -> list[Edge]:
        box = box_of(a, b)
        edges = self._edges_meeting(a, b, box, self.moving_near(box))
        if edges or a[0] != a[1] or b[0] != b[1]:
            edges += self._edges_meeting(a, b, box, self.standing_near(box))
        return edges

    def _edges_meeting(self, a: Peg, b: Peg, box: Box, shapes: list[Shape]) -> list[Edge]:
        """Return the edges that no line keeps apart from stretch a-b. This is the engine's busiest loop."""
        edges: list[Edge] = []
        if not shapes:
            return edges
        side_of, known, side = self._sides(a, b), a, OWN
        for shape in shapes:
            for at, after in shape.edges_near(box):
                at_side = side if at == known else side_of(at)
                known, side = after, side_of(after)
                if -1 <= at_side * side <= 0:
                    side_of_edge = self._sides(at, after)
                    if side_of_edge(a) * side_of_edge(b) != 1 and boxes_meet(box_of(at, after), box):
                        edges.append((at, after))
        return edges
