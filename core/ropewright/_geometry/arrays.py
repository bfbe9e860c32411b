"""Many boxes and many rings at once, as numpy arrays on the lattice."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from ropewright._sim.geometry.lattice import Box, Point

Ints = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]
Boxes = Ints  # four rows: lefts, tops, rights, bottoms


def boxes_from(boxes: Sequence[Box]) -> Boxes:
    return np.fromiter(chain.from_iterable(boxes), np.int32, 4 * len(boxes)).reshape(-1, 4).T


def meeting(boxes: Boxes, other: Box | Boxes) -> Mask:
    """Return a mask of the boxes that meet one other box, or that each meet their own partner among many."""
    met: Mask = (boxes[0] <= other[2]) & (other[0] <= boxes[2]) & (boxes[1] <= other[3]) & (other[1] <= boxes[3])
    return met


def lying_within(boxes: Boxes, outer: Box) -> Mask:
    return meeting(boxes[[2, 3, 0, 1]], outer)


def widened(boxes: Boxes, margin: int | Ints) -> Boxes:
    return np.stack([boxes[0] - margin, boxes[1] - margin, boxes[2] + margin, boxes[3] + margin])


def bounds_of_all(boxes: Boxes) -> Box:
    return int(boxes[0].min()), int(boxes[1].min()), int(boxes[2].max()), int(boxes[3].max())


def spread(firsts: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """Lay ranges end to end, and return two arrays: the range that each number comes from, and the number."""
    owners = np.arange(len(counts)).repeat(counts)
    return owners, np.arange(len(owners)) + (firsts - counts.cumsum() + counts)[owners]


class Rings(NamedTuple):
    """Closed lines, stored end to end. Ring n has the points from `starts[n]` up to `starts[n + 1]`."""

    xs: Ints
    ys: Ints
    starts: Ints

    @property
    def counts(self) -> Ints:
        return self.starts[1:] - self.starts[:-1]

    def counts_of(self, numbers: Ints) -> Ints:
        return self.starts[numbers + 1] - self.starts[numbers]

    def chosen(self, numbers: Ints) -> "Rings":
        counts = self.counts_of(numbers)
        _, places = spread(self.starts[numbers], counts)
        return Rings(self.xs[places], self.ys[places], starts_for(counts))

    # The rest need every ring to have a point.

    def following(self) -> Ints:
        """Return the place of each point's successor in its ring."""
        places = np.arange(1, len(self.xs) + 1)
        places[self.starts[1:] - 1] = self.starts[:-1]
        return places

    def total(self, values: Ints | Mask) -> Ints:
        """Return the sum over each ring of a value for each point."""
        sums: Ints = np.add.reduceat(values, self.starts[:-1], dtype=np.int64)
        return sums

    def boxes(self) -> Boxes:
        firsts = self.starts[:-1]
        return np.stack([pick.reduceat(axis, firsts) for pick in (np.minimum, np.maximum) for axis in self[:2]])

    def are_convex(self) -> Mask:
        """Return a mask of the rings that go round once, turning clockwise at every point."""
        after = self.following()
        dx, dy = self.xs[after].astype(np.int64) - self.xs, self.ys[after].astype(np.int64) - self.ys
        falls = (dx < 0) | ((dx == 0) & (dy < 0))
        convex: Mask = (self.total(dx * dy[after] <= dy * dx[after]) == 0) & (self.total(falls & ~falls[after]) == 1)
        return convex

    def to_shapely(self) -> NDArray[np.object_]:
        """Return the rings as shapely's linear rings. Each needs three points."""
        owners = np.repeat(np.arange(len(self.starts) - 1), self.counts)
        return np.asarray(shapely.linearrings(np.column_stack(self[:2]).astype(np.float64), indices=owners))


def starts_for(counts: Ints) -> Ints:
    return np.concatenate([[0], np.cumsum(counts)])


def coordinates_of(rings: Sequence[Sequence[Sequence[float]]]) -> tuple[Floats, Ints]:
    """Return a row of xs and a row of ys, and where each ring starts in them."""
    starts = starts_for(np.fromiter(map(len, rings), np.int64, len(rings)))
    flat = np.fromiter(chain.from_iterable(chain.from_iterable(rings)), np.float64, 2 * int(starts[-1]))
    return flat.reshape(-1, 2).T, starts


def rings_from(rings: Sequence[Sequence[Point]]) -> Rings:
    (xs, ys), starts = coordinates_of(rings)
    return Rings(xs.astype(np.int64), ys.astype(np.int64), starts)


def rounded_away(values: Floats, tolerance: float | Floats) -> tuple[Ints, Mask]:
    """Return the nearest integers, ties away from zero, and a mask of the values too near a tie to be sure of."""
    whole = (values + np.copysign(0.5, values)).astype(np.int32)
    return whole, np.abs(values - whole) >= 0.5 - tolerance
