"""Slicing a large area into outlines without holes, with the same result as `regions.simple_rings`.

A slice moves only the edges that cross it, so the others are passed on as arrays. Where rounding could do anything
more, shapely makes the slice.
"""

from collections.abc import Generator, Mapping
from typing import NamedTuple

import numpy as np
import shapely

from ropewright._geometry.edges import Edges, Face, are_among, boxes_of, edges_of, end_keys, faces_of, near_misses
from ropewright._geometry.regions import Ring, halves_of, in_order, middle_of_holes, polygons_in, simple_rings

_FEW_EDGES = 400  # shapely is quicker to slice a polygon with so few
_TIE = 1e-4  # units; a crossing this near to halfway between two points, but not exactly there, may round to either


class Part(NamedTuple):
    face: Face
    key: tuple[bytes, bool]  # its edges, and whether rounding them again could move any


Slices = Mapping[tuple[bytes, bool], tuple[list[Part], list[Ring]]]  # the smaller parts or the outlines of each part


def parts_of(edges: Edges, unsettled: Edges) -> list[Part]:
    """Return the polygons that the edges bound. `unsettled` holds those of the edges that rounding could move."""

    def has_unsettled(face: Face) -> bool:
        return bool(len(unsettled) and np.isin(end_keys(face.edges)[0], end_keys(unsettled)[0]).any())

    return [Part(face, (face.edges.tobytes(), has_unsettled(face))) for face in faces_of(edges)]


def _closed(edges: Edges, x: int, stops: np.ndarray) -> Edges:
    """Return the edges on one side of an upright line, with those along it that close them. Those break at `stops`."""
    balance = np.zeros(len(stops), np.int64)
    np.add.at(balance, np.searchsorted(stops, edges[edges[:, 2] == x, 3]), 1)
    np.add.at(balance, np.searchsorted(stops, edges[edges[:, 0] == x, 1]), -1)
    flow = balance.cumsum()[:-1]
    starts, ends = np.where(flow > 0, stops[:-1], stops[1:]), np.where(flow > 0, stops[1:], stops[:-1])
    xs = np.full_like(starts, x)
    return np.concatenate([edges, np.stack([xs, starts, xs, ends], axis=1)[flow != 0]])


def _sliced_simply(edges: Edges, x: int) -> list[Part] | None:
    """Return the parts on both sides of an upright line, or None if rounding could do more than place the crossings."""
    lefts, tops, rights, bottoms = boxes_of(edges)
    crossing, points = edges[(lefts < x) & (x < rights)], edges[:, :2]
    x1, y1, x2, y2 = crossing.T
    exact = y1 + (x - x1) * (y2 - y1) / (x2 - x1)
    ys, on_line = np.floor(exact + 0.5).astype(np.int64), np.unique(points[points[:, 0] == x, 1])
    stops, errors = np.union1d(ys, on_line), np.abs(exact - ys)
    if len(stops) < len(ys) + len(on_line) or ((errors > 0.5 - _TIE) & (errors != 0.5)).any():
        return None
    left, top, right, bottom = lefts.min(), tops.min(), rights.max(), bottoms.max()
    crossings = np.stack([np.full_like(ys, x), ys], axis=1)
    corners = [(u, v) for u in (left, x, right) for v in (top, bottom) if u != x or v not in ys]
    is_near = ((lefts <= x) & (x <= rights)) | (tops == top) | (bottoms == bottom)
    touched = near_misses(edges[is_near], np.concatenate([crossings, corners]))[0]
    if len(touched) > np.count_nonzero(y1 != y2):  # Each slanted edge that crosses touches its own crossing.
        return None
    bent = np.concatenate([np.hstack([crossing[:, :2], crossings]), np.hstack([crossings, crossing[:, 2:]])])
    suspects = np.concatenate([crossing, bent])
    if len(near_misses(suspects, points)[0]):
        return None
    unsettled = bent[near_misses(bent, crossings)[0]]
    is_bent_left = np.minimum(bent[:, 0], bent[:, 2]) < x
    sides = ((lefts < x) & (rights <= x), is_bent_left), ((x <= lefts) & (x < rights), ~is_bent_left)
    halves = (np.concatenate([edges.compress(whole, axis=0), bent[cut]]) for whole, cut in sides)
    return [part for half in halves for part in parts_of(_closed(half, x, stops), unsettled)]


def _sliced(face: Face, x: int) -> list[Part]:
    parts = []
    for half in halves_of(face.to_shapely(), x):
        edges = edges_of(shapely.MultiPolygon(list(polygons_in(half))))
        bent = edges[~are_among(edges, face.edges)]
        parts += parts_of(edges, bent[near_misses(bent, edges[:, :2])[0]])
    return parts


def _outline(edges: Edges) -> Ring:
    dx, dy = (edges[:, 2:] - edges[:, :2]).T
    return tuple(zip(*edges[np.roll(dx, 1) * dy != np.roll(dy, 1) * dx, :2].T.tolist(), strict=True))


def _divided(part: Part) -> tuple[list[Part], list[Ring]]:
    (edges, starts), (_, is_unsettled) = part
    lefts, rights = (pick.reduceat(edges[:, 0], starts[:-1])[1:].tolist() for pick in (np.minimum, np.maximum))
    if (x := middle_of_holes(zip(lefts, rights, strict=True))) is None:
        return [], [_outline(edges[: starts[1]])]
    if len(edges) <= _FEW_EDGES:
        return [], in_order(simple_rings(part.face.to_shapely()))
    return (None if is_unsettled else _sliced_simply(edges, int(x))) or _sliced(part.face, int(x)), []


def slice_parts(parts: list[Part], earlier: Slices) -> Generator[None, None, Slices]:
    """Slice the parts until none has a hole, and yield now and then. What was sliced earlier is not sliced again."""
    slices, waiting = {}, list(parts)
    while waiting:
        part = waiting.pop()
        if (divided := earlier.get(part.key)) is None:
            yield
            divided = _divided(part)
        slices[part.key] = divided
        waiting += divided[0]
    return slices
