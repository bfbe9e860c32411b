"""Subtracting many areas from one, in order, at a cost for each that does not grow with those before it.

Each subtraction rounds its new corners to the lattice, which bends the edges that later ones cross. So the result
depends on the order, and differs from that of subtracting a union. Fingerprints and stored runs rest on it.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
import shapely

from ropewright._geometry.arrays import Boxes, Ints, Mask, bounds_of_all, lying_within, meeting
from ropewright._geometry.regions import polygons_in
from ropewright._sim.geometry.lattice import Box, box_union, grown_box

_MOST_WHOLE = 3000  # points; a smaller area is quicker to cut as a whole
_NEAR = 3  # units; rounding moves an edge by less


def _difference(area: shapely.Geometry, cut: shapely.Geometry) -> shapely.MultiPolygon:
    return shapely.MultiPolygon([*polygons_in(shapely.difference(area, cut, grid_size=1))])


def _edges_of(polygons: np.ndarray | shapely.Geometry) -> tuple[np.ndarray, Ints]:
    """Return the edges as rows of x1, y1, x2, y2, all with the inside on one hand, and the polygon of each."""
    rings, owners = shapely.get_rings(shapely.orient_polygons(shapely.get_parts(polygons)), return_index=True)
    points, ring_of = shapely.get_coordinates(rings, return_index=True)
    is_edge = ring_of[:-1] == ring_of[1:]
    return np.hstack([points[:-1], points[1:]])[is_edge], owners[ring_of[1:][is_edge]]


def _lattice_edges(area: shapely.Geometry) -> Ints:
    return _edges_of(area)[0].astype(np.int64)


def _boxes_of(edges: Ints) -> Boxes:
    return np.concatenate([np.minimum(edges[:, :2], edges[:, 2:]).T, np.maximum(edges[:, :2], edges[:, 2:]).T])


def _rows(edges: np.ndarray) -> Iterator[tuple[float, ...]]:
    return zip(*edges.T.astype(float).tolist(), strict=True)


def _lines_of(edges: Ints) -> shapely.Geometry:
    """Return the edges as lines. Those that follow one another are joined, since few long lines are quicker."""
    is_first = np.concatenate([[True], (edges[1:, :2] != edges[:-1, 2:]).any(axis=1)])
    is_kept = np.stack([is_first, np.ones_like(is_first)], axis=1).ravel()
    lines = shapely.linestrings(edges.reshape(-1, 2)[is_kept], indices=np.repeat(np.cumsum(is_first) - 1, 2)[is_kept])
    return shapely.MultiLineString(list(np.asarray(lines)))


def _faces(lines: Sequence[shapely.Geometry], edges: Ints) -> tuple[np.ndarray, Mask]:
    """Return the faces into which the lines divide the plane, and which of them lie inside one of the edges."""
    faces = shapely.get_parts(shapely.polygonize([shapely.union_all(lines)]))
    (sides, owners), known = _edges_of(faces), set(_rows(edges))
    is_inside = np.zeros(len(faces), bool)
    is_inside[owners[np.fromiter(map(known.__contains__, _rows(sides)), bool, len(sides))]] = True
    return faces, is_inside


def _have_same_ends(first: Ints, second: Ints) -> bool:
    """Return whether the chains of the two sets of edges begin and end at the same points."""
    both = np.concatenate([first, second[:, [2, 3, 0, 1]]])
    return np.array_equal(np.sort((both[:, 0] << 32) + both[:, 1]), np.sort((both[:, 2] << 32) + both[:, 3]))


def _unsettled_box(area: shapely.Geometry, edges: Ints, window: Box) -> Box | None:
    """Return the box round those of these edges of an area that rounding would move again, if there are any."""
    x, y = window[:2]
    kept = set(_rows(_lattice_edges(_difference(area, shapely.box(x - 20, y - 20, x - 10, y - 10)))))
    moved = edges[~np.fromiter(map(kept.__contains__, _rows(edges)), bool, len(edges))]
    return bounds_of_all(_boxes_of(moved)) if len(moved) else None


class _Boundary:
    """An area as its directed edges, in chunks that lie close together, so that a part can be replaced."""

    def __init__(self, area: shapely.Geometry, most_cuts: int) -> None:
        self._chunks: list[Ints] = []
        self._boxes = np.zeros((4, most_cuts + 1), np.int64)
        self._add(edges := _lattice_edges(area))
        # Any subtraction bends each edge that passes very near a corner, however far that is from the cut. This box
        # holds the edges that the next one may bend.
        self._unsettled: Box | None = bounds_of_all(_boxes_of(edges))

    def _add(self, edges: Ints) -> None:
        if len(edges):
            self._boxes[:, len(self._chunks)] = bounds_of_all(_boxes_of(edges))
            self._chunks.append(edges)

    def _chunks_meeting(self, box: Box) -> list[int]:
        return np.flatnonzero(meeting(self._boxes[:, : len(self._chunks)], box)).tolist()

    def _edges_meeting(self, box: Box) -> Ints:
        edges = np.concatenate([np.zeros((0, 4), np.int64), *(self._chunks[n] for n in self._chunks_meeting(box))])
        return edges[meeting(_boxes_of(edges), box)]

    def _remove_within(self, box: Box) -> None:
        for number in self._chunks_meeting(box):
            edges = self._chunks[number]
            edges = self._chunks[number] = edges[~lying_within(_boxes_of(edges), box)]
            self._boxes[:, number] = bounds_of_all(_boxes_of(edges)) if len(edges) else (2**40, 0, 2**40, 0)

    def _contains(self, x: int, y: int) -> bool:
        """Return whether a point that lies on no edge is inside, by the edges that a ray to its left crosses."""
        x1, y1, x2, y2 = self._edges_meeting((-(2**40), y, x, y)).T
        is_left = ((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)) * np.sign(y2 - y1) < 0
        return bool(np.count_nonzero(((y1 > y) != (y2 > y)) & is_left) % 2)

    def _cut_within(self, cut: shapely.Geometry, window: Box) -> bool:
        """Cut the area's part in a window that holds every edge near the cut, and replace the edges that lie inside.

        The edges that the window's frame shortens stay as they were. If the new edges would not join those, as when
        rounding has moved one, nothing changes and False is returned.
        """
        edges, interior, frame = self._edges_meeting(window), grown_box(window, -1), shapely.box(*window)
        old = edges[lying_within(_boxes_of(edges), interior)]
        clipped = [shapely.clip_by_rect(_lines_of(edges), *window)] if len(edges) else []
        faces, is_inside = _faces([frame.exterior, *clipped], old)
        x, y = shapely.get_coordinates(cut)[0].astype(int).tolist()
        if not shapely.dwithin(shapely.GeometryCollection(clipped), shapely.Point(x, y), 1) and self._contains(x, y):
            is_inside |= shapely.contains_xy(faces, x, y)  # the face round the cut may have no whole edge
        new = _lattice_edges(left := _difference(shapely.MultiPolygon(list(faces[is_inside])), cut))
        new = new[lying_within(_boxes_of(new), interior)]
        if is_joined := _have_same_ends(old, new):
            self._remove_within(interior)
            self._add(new)
            self._unsettled = _unsettled_box(left, new, window)
        return is_joined

    def cut(self, cut: shapely.Geometry) -> None:
        left, top, right, bottom = map(int, shapely.bounds(cut))
        box, margin = grown_box((left, top, right, bottom), _NEAR), _NEAR
        if self._unsettled:
            box = box_union(box, grown_box(self._unsettled, _NEAR))
        if len(near := self._edges_meeting(box)):
            box = box_union(box, bounds_of_all(_boxes_of(near)))
        while not self._cut_within(cut, grown_box(box, margin)):  # a window that holds all shortens no edge
            margin *= 8

    def area(self) -> shapely.Geometry:
        if not len(edges := np.concatenate([np.zeros((0, 4), np.int64), *self._chunks])):
            return shapely.MultiPolygon()
        faces, is_inside = _faces([_lines_of(edges)], edges)
        return shapely.MultiPolygon(list(faces[is_inside]))


def subtract_in_order(
    area: shapely.Geometry, cuts: Sequence[shapely.Geometry], report: Callable[[], None] = lambda: None
) -> shapely.Geometry:
    """Return what is left of an area on the lattice. There must be a cut, and none may be empty. `report` may raise."""
    boundary: _Boundary | None = None
    for cut in cuts[:-1]:
        report()
        if boundary is None and shapely.get_num_coordinates(area) <= _MOST_WHOLE:
            area = _difference(area, cut)
        else:
            boundary = boundary or _Boundary(area, len(cuts))
            boundary.cut(cut)
    return _difference(boundary.area() if boundary else area, cuts[-1])
