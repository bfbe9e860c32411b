"""Distances between many shapes at once. They are floats, good to a millionth of a unit."""

import numpy as np

from ropewright._geometry.arrays import Floats, Rings, spread


def squared_gaps(x: Floats, y: Floats, dx: Floats, dy: Floats) -> Floats:
    """Return the squared distance from each point x, y to a segment that goes from the origin to dx, dy."""
    share = np.clip((x * dx + y * dy) / np.maximum(dx * dx + dy * dy, 1), 0, 1)
    gaps: Floats = (x - share * dx) ** 2 + (y - share * dy) ** 2
    return gaps


def _corners_to_edges(corners: Rings, edges: Rings) -> Floats:
    owners = np.repeat(np.arange(len(corners.counts)), corners.counts)
    corner, at = spread(edges.starts[owners], edges.counts[owners])
    xs, ys, after = edges.xs.astype(np.float64), edges.ys.astype(np.float64), edges.following()
    gaps = squared_gaps(
        corners.xs[corner] - xs[at], corners.ys[corner] - ys[at], (xs[after] - xs)[at], (ys[after] - ys)[at]
    )
    least: Floats = np.minimum.reduceat(gaps, np.searchsorted(corner, corners.starts[:-1]))
    return least


def least_corner_gaps(first: Rings, second: Rings) -> Floats:
    """Return how near a corner of each ring comes to its partner, which is their distance unless they overlap."""
    gaps: Floats = np.sqrt(np.minimum(_corners_to_edges(first, second), _corners_to_edges(second, first)))
    return gaps
