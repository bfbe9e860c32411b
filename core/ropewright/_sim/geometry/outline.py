"""A solid as the engine sees it: a placed outline."""

from collections.abc import Iterable, Sequence

from ropewright._sim.geometry.edge_index import EdgeIndex
from ropewright._sim.geometry.lattice import (
    ORIGIN,
    Box,
    Point,
    box_around,
    boxes_meet,
    cross,
    dot,
    near_segment,
    on_segment,
    segment_box,
    subtract,
    turn,
)
from ropewright._sim.geometry.rings import Corner, corners_of
from ropewright._sim.geometry.wedges import Wedge

_INDEX_FROM = 10  # points; a shorter outline is quicker to scan than to search


class Outline:
    """A simple clockwise polygon. `key` tells its owner which solid it is."""

    __slots__ = ("_corners", "_drawn", "_edges", "_is_indexed", "_offset", "box", "key")

    def __init__(self, points: Sequence[Point], key: int = 0, box: Box | None = None, lasts: bool = True) -> None:
        """Make an outline. `lasts` is false for one that is hardly asked, whose edges are not worth indexing."""
        self.key, self._is_indexed = key, lasts and len(points) >= _INDEX_FROM
        self.box = box or box_around(points)
        self._drawn = points
        self._offset = ORIGIN
        self._corners: list[Corner] | None = None
        self._edges: EdgeIndex | None = None

    @property
    def points(self) -> Sequence[Point]:
        dx, dy = self._offset
        return [(x + dx, y + dy) for x, y in self._drawn] if dx or dy else self._drawn

    def shifted(self, step: Point) -> "Outline":
        (x, y), (left, top, right, bottom) = step, self.box
        moved = Outline(self._drawn, self.key, (left + x, top + y, right + x, bottom + y), self._is_indexed)
        moved._offset = self._offset[0] + x, self._offset[1] + y
        moved._edges = self._edge_index() if self._is_indexed else None
        return moved

    def _edge_index(self) -> EdgeIndex:
        if self._edges is None:
            self._edges = EdgeIndex(self._drawn)
        return self._edges

    def edges_near(self, box: Box, margin: int) -> list[int]:
        """Return the numbers of the points whose next edge has a box within the margin of this one, in order."""
        (x, y), (left, top, right, bottom), index = self._offset, box, self._edges or self._edge_index()
        return index.query((left - x - margin, top - y - margin, right - x + margin, bottom - y + margin))

    def corners_near(self, box: Box) -> Sequence[Corner]:
        """Return at least those corners whose next edge meets the box."""
        if not self._is_indexed:
            if self._corners is None:
                self._corners = list(corners_of(self.points))
            return self._corners
        index, (x, y) = self._edges or self._edge_index(), self._offset
        corners = index.corners
        if not (x or y):
            return [corners[number] for number in index.query(box)]
        drawn = [corners[number] for number in self.edges_near(box, 0)]
        return [((a[0] + x, a[1] + y), (b[0] + x, b[1] + y), (c[0] + x, c[1] + y)) for a, b, c in drawn]

    def wedge_at(self, point: Point, scale: int = 1) -> Wedge | None:
        """Return the solid's directions at point / scale, or None if that is not on the boundary."""
        x, y = point[0] // scale, point[1] // scale
        for before, at, after in self.corners_near((x, y, x + 1, y + 1)):
            start, end = (at, after) if scale == 1 else ((p[0] * scale, p[1] * scale) for p in (at, after))
            if point != end and on_segment(start, end, point):
                return Wedge(subtract(after, at), subtract(before, at) if point == start else subtract(at, after))
        return None

    def encloses(self, point: Point) -> bool:
        """Return whether the point is in the interior."""
        x, y = point
        if not boxes_meet(self.box, (x, y, x, y)):
            return False
        inside = False
        for _, at, after in self.corners_near((x, y, self.box[2], y)):
            if at[1] < y > after[1] or at[1] > y < after[1]:
                continue
            side = turn(at, after, point)
            if side == 0 and on_segment(at, after, point):
                return False
            if (at[1] > y) != (after[1] > y) and (side > 0) == (after[1] > at[1]):
                inside = not inside
        return inside

    def compare_distance(self, point: Point, reach: int) -> int:
        """Return -1 if a disc with the radius `reach` overlaps the interior, 0 if it only touches, 1 if it is clear."""
        box = segment_box(point, point, reach)
        if not boxes_meet(self.box, box):
            return 1
        if self.encloses(point):
            return -1
        return min([near_segment(at, after, point, reach) for _, at, after in self.corners_near(box)], default=1)

    def normals_near(self, point: Point, reach: int) -> list[Point]:
        """Return the direction to the point from each edge that faces it within this reach."""
        normals = []
        for _, at, after in self.corners_near(segment_box(point, point, reach)):
            if turn(at, after, point) <= 0 and near_segment(at, after, point, reach) <= 0:
                edge, offset = subtract(after, at), subtract(point, at)
                if 0 <= dot(edge, offset) <= dot(edge, edge):
                    normals.append((edge[1], -edge[0]))
                else:
                    normals.append(offset if dot(edge, offset) < 0 else subtract(point, after))
        return normals

    def normal_towards(self, point: Point) -> Point:
        """Return the direction that leads out of the solid where its boundary is nearest to the point."""
        outward, options = -1 if self.encloses(point) else 1, []
        for _, at, after in corners_of(self.points):
            edge, offset = subtract(after, at), subtract(point, at)
            if 0 <= dot(edge, offset) <= dot(edge, edge):
                options.append((cross(edge, offset) ** 2 // dot(edge, edge), (edge[1], -edge[0])))
            else:
                options.append((dot(offset, offset), (offset[0] * outward, offset[1] * outward)))
        return min(options)[1]


def wedges_at(outlines: Iterable[Outline], point: Point) -> list[Wedge]:
    spot = (*point, *point)
    return [wedge for outline in outlines if boxes_meet(outline.box, spot) and (wedge := outline.wedge_at(point))]
