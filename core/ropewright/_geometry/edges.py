"""Areas on the lattice as arrays of directed edges, each with the inside on the same hand.

An edge cancels its reverse. So a change to an area is such an array too, in which the removed edges are reversed.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from math import atan2
from typing import NamedTuple

import numpy as np
import shapely

from ropewright._geometry.arrays import Boxes, Ints, Mask, Rings, meeting, spread, starts_for

Edges = Ints  # rows of x1, y1, x2, y2
NO_EDGES: Edges = np.zeros((0, 4), np.int64)


def edges_and_owners(polygons: np.ndarray | shapely.Geometry) -> tuple[np.ndarray, Ints]:
    """Return the polygons' edges as floats, and the number of the polygon to which each belongs."""
    rings, owners = shapely.get_rings(shapely.orient_polygons(shapely.get_parts(polygons)), return_index=True)
    points, ring_of = shapely.get_coordinates(rings, return_index=True)
    is_edge = ring_of[:-1] == ring_of[1:]
    return np.hstack([points[:-1], points[1:]])[is_edge], owners[ring_of[1:][is_edge]]


def edges_of(area: shapely.Geometry) -> Edges:
    return edges_and_owners(area)[0].astype(np.int64)


def boxes_of(edges: Edges) -> Boxes:
    x1, y1, x2, y2 = edges.T
    return np.stack([np.minimum(x1, x2), np.minimum(y1, y2), np.maximum(x1, x2), np.maximum(y1, y2)])


def reverse(edges: Edges) -> Edges:
    return edges[:, [2, 3, 0, 1]]


def end_keys(edges: Edges) -> tuple[Ints, Ints]:
    """Return a number for each edge's start, and one for its end. The numbers sort as the points do."""
    return (edges[:, 0] << 32) + edges[:, 1], (edges[:, 2] << 32) + edges[:, 3]


def summed(*parts: Edges) -> Edges:
    """Return all the edges that no reverse cancels, in the order in which they are given."""
    if not len(edges := np.concatenate([NO_EDGES, *parts])):
        return edges
    starts, ends = end_keys(edges)
    low, high, signs = np.minimum(starts, ends), np.maximum(starts, ends), np.sign(ends - starts)
    order = np.lexsort((high, low))
    groups = np.flatnonzero(np.concatenate([[True], (np.diff(low[order]) != 0) | (np.diff(high[order]) != 0)]))
    counts, firsts = np.zeros(len(edges), np.int64), order[groups]
    counts[firsts] = np.add.reduceat(signs[order], groups) * signs[firsts]
    edges[counts < 0] = reverse(edges[counts < 0])
    return edges.repeat(np.abs(counts), axis=0)


def are_among(edges: np.ndarray, others: np.ndarray) -> Mask:
    """Return a mask of the edges that are also among the others. Either may be floats."""
    rows, known = ((each + 0.0).astype(float, order="C").view("V32").ravel().tolist() for each in (edges, others))
    return np.fromiter(map(set(known).__contains__, rows), bool, len(rows))


def encloses(edges: Edges, x: int, y: int) -> bool:
    """Return whether a point that lies on no edge is inside, by the edges that a ray to its left crosses."""
    x1, y1, x2, y2 = edges[(edges[:, 1] > y) != (edges[:, 3] > y)].T
    return bool(np.count_nonzero(((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)) * np.sign(y2 - y1) < 0) % 2)


def near_misses(edges: Edges, points: Ints) -> tuple[Ints, Ints]:
    """Return each pair of a slanted edge and a point that rounding could bend it through, as two arrays of numbers.

    That is a point, other than its ends, whose square of one unit it touches.
    """
    slanted = np.flatnonzero((edges[:, 0] != edges[:, 2]) & (edges[:, 1] != edges[:, 3]))
    if not len(slanted):
        return slanted, slanted
    boxes, (xs, ys) = boxes_of(edges[slanted]), points.T
    near = np.flatnonzero(meeting(np.stack([xs, ys, xs, ys]), (*boxes[:2].min(axis=1), *boxes[2:].max(axis=1))))
    sweeps = []
    for axis in (0, 1):
        order = near[np.argsort(points[near, axis])]
        firsts = np.searchsorted(points[order, axis], boxes[axis])
        sweeps.append((np.searchsorted(points[order, axis], boxes[axis + 2], "right") - firsts, firsts, order))
    counts, firsts, order = min(sweeps, key=lambda sweep: int(sweep[0].sum()))
    owners, places = spread(firsts, counts)
    (x1, y1, x2, y2), (x, y) = edges[slanted[owners]].T, points[order[places]].T
    is_close = 2 * np.abs((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)) <= np.abs(x2 - x1) + np.abs(y2 - y1)
    is_close &= ((x != x1) | (y != y1)) & ((x != x2) | (y != y2)) & meeting(boxes[:, owners], np.stack([x, y, x, y]))
    return slanted[owners[is_close]], order[places[is_close]]


class Face(NamedTuple):
    """A polygon with holes. Its rings are sorted and start at their least points, so equal ones have equal edges."""

    edges: Edges  # of the outer ring, and then of each hole
    starts: Ints  # of the rings in those, and the end of the last

    def to_shapely(self) -> shapely.Polygon:
        outer, *holes = Rings(self.edges[:, 0], self.edges[:, 1], self.starts).to_shapely()
        return shapely.Polygon(outer, holes)


def _loops(firsts: Edges, lasts: Edges) -> Iterator[list[int]]:
    """Join runs of edges, which are given by their first and last edges, into rings that pass no point twice."""
    starts, ends = end_keys(firsts)[0].tolist(), end_keys(lasts)[1].tolist()
    leaving = defaultdict[int, list[int]](list)
    for run, start in enumerate(starts):
        leaving[start].append(run)

    def after(run: int) -> int:
        """Return the run that follows this one. Where rings touch, the sharpest turn inwards keeps to one polygon."""
        if len(ways := leaving[ends[run]]) == 1:
            return ways[0]
        dx, dy = (lasts[run, 2:] - lasts[run, :2]).tolist()
        turns = [atan2(dx * v - dy * u, dx * u + dy * v) for u, v in (firsts[ways, 2:] - firsts[ways, :2]).tolist()]
        return ways[turns.index(max(turns))]

    is_used = [False] * len(starts)
    for run in range(len(starts)):
        walk: dict[int, int] = {}  # the runs so far, by their starts
        while not is_used[run]:
            is_used[run], walk[starts[run]] = True, run
            loop = []
            while ends[run] in walk:
                loop.append(walk.popitem()[1])
            if loop:
                yield loop[::-1]
            run = after(run)


def _in_rings(edges: Edges) -> tuple[Edges, Ints]:
    """Return the edges ring by ring, each from its least point, and where each ring starts among them."""
    starts, ends = end_keys(edges)
    in_order = np.sort(starts)
    is_first = np.concatenate([[True], starts[1:] != ends[:-1]])
    if len(touches := in_order[1:][in_order[1:] == in_order[:-1]]):
        is_first |= np.isin(starts, touches)
    bounds = np.append(np.flatnonzero(is_first), len(edges))
    loops = list(_loops(edges[bounds[:-1]], edges[bounds[1:] - 1]))
    runs = np.concatenate(loops)
    places = spread(bounds[runs], lengths := np.diff(bounds)[runs])[1]
    ring_starts = starts_for(lengths)[starts_for(np.array([*map(len, loops)]))]
    firsts, counts, keys = ring_starts[:-1], np.diff(ring_starts), starts[places]
    least = np.flatnonzero(keys == np.minimum.reduceat(keys, firsts).repeat(counts))
    halves = np.stack([least, firsts], 1).ravel(), np.stack([ring_starts[1:] - least, least - firsts], 1).ravel()
    return edges.take(places[spread(*halves)[1]], axis=0), ring_starts


def faces_of(edges: Edges) -> list[Face]:
    """Return the polygons that these edges bound. The edges may meet only at their ends."""
    if not len(edges):
        return []
    edges, starts = _in_rings(edges)
    outlines, rings = Rings(edges[:, 0], edges[:, 1], starts), [edges[a:b] for a, b in pairwise(starts.tolist())]
    areas, boxes = outlines.total(edges[:, 0] * edges[:, 3] - edges[:, 1] * edges[:, 2]), outlines.boxes()
    shells = np.flatnonzero(areas > 0)
    shells = shells[np.argsort(areas[shells])]
    members, shell_boxes = {shell: [rings[shell]] for shell in shells.tolist()}, boxes[:, shells]
    for hole in sorted(np.flatnonzero(areas < 0).tolist(), key=lambda hole: rings[hole][0].tolist()):
        *inner, outermost = shells[meeting(shell_boxes, boxes[[2, 3, 0, 1], hole])].tolist()
        x, y = (rings[hole][0, :2] + rings[hole][0, 2:]).tolist()  # twice an edge's middle, which is on no other ring
        members[next((each for each in inner if encloses(2 * rings[each], x, y)), outermost)].append(rings[hole])
    return [Face(np.concatenate(own), np.cumsum([0, *map(len, own)])) for own in members.values()]
