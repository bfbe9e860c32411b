"""How far each of many rays goes before it meets its own box or ring, in floats.

`starts` and `ways` have a row of xs and a row of ys, and each way has length 1.
"""

import numpy as np

from ropewright._geometry.arrays import Boxes, Floats, Ints, Mask, Rings
from ropewright._geometry.clearance import squared_gaps

_SLACK = 0.01  # units; far more than floats can be out


def entry_distances(boxes: Boxes, starts: Floats, ways: Floats, margins: Ints) -> Floats:
    """Until each ray is within its margin of its box: negative if it is now, infinite if never."""
    rates = 1 / np.where(ways == 0, 1e-12, ways)
    near, far = (boxes[:2] - margins - starts) * rates, (boxes[2:] + margins - starts) * rates
    entry, leaving = np.maximum(*np.minimum(near, far)), np.minimum(*np.maximum(near, far))
    return np.where((entry <= leaving) & (leaving >= 0), entry, np.inf)


class _Edges:
    """The edges of clockwise rings, each as its ray sees it: from the origin, looking along +x."""

    def __init__(self, rings: Rings, starts: Floats, ways: Floats) -> None:
        counts, after = rings.counts, rings.following()
        (x, y), (cos, sin) = np.stack(rings[:2]) - starts.repeat(counts, axis=1), ways.repeat(counts, axis=1)
        self.x, self.y = x * cos + y * sin, y * cos - x * sin  # of the corner at which an edge begins
        self.dx, self.dy = self.x[after] - self.x, self.y[after] - self.y
        length = np.hypot(self.dx, self.dy)
        self._slant, self._facing = self.dx / length, np.maximum(-self.dy / length, 1e-300)
        self._height = (self.dx * self.y - self.dy * self.x) / length  # of the origin, outwards from the edge's line
        self.is_crossed: Mask = ((self.y > 0) != (self.y[after] > 0)) & ((self._height < 0) == (self.dy > 0))

    def to_corners(self, reach: Floats) -> Floats:
        """Until the ray comes within reach of the corner, from outside."""
        distances = self.x - np.sqrt(np.maximum(reach * reach - self.y * self.y, 0))
        return np.where((np.abs(self.y) <= reach) & (distances >= 0), distances, np.inf)

    def to_faces(self, reach: Floats, stray: float) -> Floats:
        """Until all within `stray` of the ray has come through the edge, pushed out by `reach`, from outside."""
        y, height = self.y - reach * self._slant, self._height - reach
        is_through = (y >= stray) & (y + self.dy <= -stray) & (height >= stray)
        distances: Floats = np.divide(height + stray, self._facing, out=np.full(len(y), np.inf), where=is_through)
        return distances


def contact_distances(rings: Rings, starts: Floats, ways: Floats, radii: Ints, stray: float) -> tuple[Floats, Floats]:
    """For discs that keep within `stray` of their rays: until each may touch its ring, and until it surely has."""
    edges, firsts, reach = _Edges(rings, starts, ways), rings.starts[:-1], radii.repeat(rings.counts).astype(float)
    may = np.minimum.reduceat(np.minimum(edges.to_corners(reach + stray), edges.to_faces(reach + stray, 0)), firsts)
    must = np.minimum.reduceat(np.minimum(edges.to_corners(reach - stray), edges.to_faces(reach, stray)), firsts)
    gaps = np.sqrt(np.minimum.reduceat(squared_gaps(-edges.x, -edges.y, edges.dx, edges.dy), firsts))
    gaps[np.logical_xor.reduceat(edges.is_crossed, firsts)] *= -1  # from inside, a ray crosses an odd number
    return np.where(gaps <= radii + stray + _SLACK, 0, may), np.where(gaps <= radii - stray, 0, must)
