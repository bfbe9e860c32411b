"""Distances between many shapes at once. They are floats, good to a millionth of a unit."""

import numpy as np

from ropewright._geometry.arrays import Boxes, Floats, Ints, Mask, Rings, spread


def _squared_gaps(x: Floats, y: Floats, dx: Floats, dy: Floats) -> Floats:
    """From each point x, y to a segment that goes from the origin to dx, dy."""
    share = np.clip((x * dx + y * dy) / np.maximum(dx * dx + dy * dy, 1), 0, 1)
    gaps: Floats = (x - share * dx) ** 2 + (y - share * dy) ** 2
    return gaps


def _corners_to_edges(corners: Rings, edges: Rings) -> Floats:
    owners = np.repeat(np.arange(len(corners.counts)), corners.counts)
    corner, at = spread(edges.starts[owners], edges.counts[owners])
    xs, ys, after = edges.xs.astype(np.float64), edges.ys.astype(np.float64), edges.following()
    gaps = _squared_gaps(
        corners.xs[corner] - xs[at], corners.ys[corner] - ys[at], (xs[after] - xs)[at], (ys[after] - ys)[at]
    )
    least: Floats = np.minimum.reduceat(gaps, np.searchsorted(corner, corners.starts[:-1]))
    return least


def least_corner_gaps(first: Rings, second: Rings) -> Floats:
    """For each pair of rings, how near a corner of one comes to the other: their distance, unless they overlap."""
    gaps: Floats = np.sqrt(np.minimum(_corners_to_edges(first, second), _corners_to_edges(second, first)))
    return gaps


def sweep_gaps(rings: Rings, starts: Ints, ends: Ints) -> Floats:
    """How near each segment comes to its own ring; -1 if it crosses the ring or begins inside.

    `starts` and `ends` have a row of xs and a row of ys.
    """
    owners, after = np.repeat(np.arange(starts.shape[1]), rings.counts), rings.following()
    # Seen from the segment's start. The products are exact, as long as they stay under 2 ** 53.
    x, y = rings.xs - starts[0, owners].astype(np.float64), rings.ys - starts[1, owners].astype(np.float64)
    dx, dy = (ends - starts).astype(np.float64)[:, owners]
    edge_x, edge_y, side = x[after] - x, y[after] - y, dx * y - dy * x
    height = x * edge_y - y * edge_x
    crosses = (side * side[after] < 0) & (height * (height - dx * edge_y + dy * edge_x) < 0)
    is_right: Mask = ((y > 0) != (y[after] > 0)) & ((height > 0) == (edge_y > 0))
    from_ends = np.minimum(_squared_gaps(-x, -y, edge_x, edge_y), _squared_gaps(dx - x, dy - y, edge_x, edge_y))
    gaps = np.minimum.reduceat(np.minimum(_squared_gaps(x, y, dx, dy), from_ends), rings.starts[:-1])
    return np.where((rings.total(crosses) > 0) | (rings.total(is_right) % 2 == 1), -1, np.sqrt(gaps))


def entry_distances(boxes: Boxes, starts: Ints, ways: Floats, margins: Ints) -> Floats:
    """How far each ray goes before it is within its margin of its box: negative if it is now, infinite if never."""
    rates = 1 / np.where(ways == 0, 1e-12, ways)
    near, far = (boxes[:2] - margins - starts) * rates, (boxes[2:] + margins - starts) * rates
    entry, leaving = np.maximum(*np.minimum(near, far)), np.minimum(*np.maximum(near, far))
    return np.where((entry <= leaving) & (leaving >= 0), entry, np.inf)
