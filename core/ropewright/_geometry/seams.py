"""The thin strips that join two areas which meet along a slanted edge.

A corner that is meant to lie on such an edge is rounded to the lattice, so a sliver may be left between the areas. Cut
out of rock, they would then be parted by a wall that stops the player and is too thin to see.
"""

from collections.abc import Iterator, Sequence
from math import sqrt

import numpy as np
import shapely

_GAP = 2  # units; edges that are this close are meant to coincide
_REACH = 4  # units by which a strip stands out on each side of its edge
_LEAST_LENGTH = 20  # units; edges that are close for less only cross or touch


def _edges_of(area: shapely.Geometry) -> np.ndarray:
    corners = shapely.get_coordinates(area)
    return np.stack([corners[:-1], corners[1:]], axis=1)


def _strips(edges: np.ndarray, others: np.ndarray) -> Iterator[shapely.Polygon]:
    """Yield a strip round each stretch of a slanted edge along which one of the other edges runs."""
    if not (len(slanted := edges[(edges[:, 0] != edges[:, 1]).all(axis=1)]) and len(others)):
        return
    tree = shapely.STRtree(np.asarray(shapely.linestrings(others)))
    for own, other in sorted(tree.query(np.asarray(shapely.linestrings(slanted)), "dwithin", _GAP).T.tolist()):
        (x, y), (end_x, end_y) = slanted[own].tolist()
        length = sqrt((end_x - x) ** 2 + (end_y - y) ** 2)
        dx, dy = (end_x - x) / length, (end_y - y) / length
        (start, start_gap), (end, end_gap) = sorted(
            ((u - x) * dx + (v - y) * dy, (v - y) * dx - (u - x) * dy) for u, v in others[other].tolist()
        )
        first, last = max(start, 0), min(end, length)
        if last - first >= _LEAST_LENGTH and all(
            abs(start_gap + (end_gap - start_gap) * (along - start) / (end - start)) <= _GAP for along in (first, last)
        ):
            corners = (first, -_REACH), (last, -_REACH), (last, _REACH), (first, _REACH)
            yield shapely.Polygon([(round(x + a * dx - b * dy), round(y + a * dy + b * dx)) for a, b in corners])


def seams_between(first: shapely.Geometry, second: shapely.Geometry) -> list[shapely.Polygon]:
    """Return the strips that join two simple polygons on the lattice. Upright and level edges need none."""
    ours, theirs = _edges_of(first), _edges_of(second)
    upright = ours[(ours[:, 0] == ours[:, 1]).any(axis=1)]
    return [*_strips(ours, theirs), *_strips(theirs, upright)]


def slanted_pairs(polygons: Sequence[shapely.Geometry]) -> list[tuple[int, int]]:
    """Return the places of each two simple polygons that may need a seam, with the later one first."""
    areas = np.array(polygons, object)
    corners, owners = shapely.get_coordinates(areas, return_index=True)
    if not (slanted := set(owners[1:][np.diff(corners, axis=0).all(axis=1) & (owners[:-1] == owners[1:])].tolist())):
        return []
    pairs = shapely.STRtree(areas).query(areas, "dwithin", _GAP).T.tolist()
    return sorted((later, earlier) for later, earlier in pairs if earlier < later and slanted & {later, earlier})
