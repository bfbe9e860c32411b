"""The outlines of many solids at once. Floats do the work, and say where only `outline_of` can be sure."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

import numpy as np

from ropewright._geometry.arrays import (
    Boxes,
    Floats,
    Ints,
    Mask,
    Rings,
    coordinates_of,
    rounded_away,
    spread,
    starts_for,
)
from ropewright._model.objects import Marker, Pillar, Polygon, Rect
from ropewright._sim.geometry.lattice import UNITS_PER_PIXEL

_TOLERANCE = 1e-4  # units; a float's error here is thirty times less


def column(things: Sequence[Any], name: str) -> Floats:
    return np.fromiter(map(attrgetter(name), things), np.float64, len(things))


def in_units(pixels: Floats) -> Ints:
    return np.rint(pixels * UNITS_PER_PIXEL).astype(np.int64)


def centre_boxes(markers: Sequence[Marker]) -> Boxes:
    """Return a box of no size at each object's centre."""
    return np.stack([in_units(column(markers, axis)) for axis in "xy"] * 2)


def rect_rings(rects: Sequence[Rect]) -> tuple[Rings, Mask]:
    """Return the outlines of the rects, and a mask of those that may be wrong."""
    left, top, width, height = (in_units(column(rects, name))[:, None] for name in ("x", "y", "width", "height"))
    across, down = np.array([[0, 1, 1, 0], [0, 0, 1, 1]])
    xs, ys, angles = left + width * across, top + height * down, column(rects, "angle")
    doubtful, turned = np.zeros(len(rects), bool), np.flatnonzero(angles)
    if len(turned):
        radians, half_width, half_height = np.radians(angles[turned, None] % 360), width[turned] / 2, height[turned] / 2
        x, y, cos, sin = half_width * (2 * across - 1), half_height * (2 * down - 1), np.cos(radians), np.sin(radians)
        xs[turned], doubts_x = rounded_away(left[turned] + half_width + x * cos - y * sin, _TOLERANCE)
        ys[turned], doubts_y = rounded_away(top[turned] + half_height + x * sin + y * cos, _TOLERANCE)
        convex = Rings(xs[turned].ravel(), ys[turned].ravel(), np.arange(len(turned) + 1) * 4).are_convex()
        doubtful[turned] = (doubts_x | doubts_y).any(axis=1) | ~convex
    return Rings(xs.ravel(), ys.ravel(), np.arange(len(rects) + 1) * 4), doubtful


def pillar_rings(pillars: Sequence[Pillar]) -> tuple[Rings, Mask]:
    sides = column(pillars, "sides").astype(np.int64)
    owners, corner = spread(np.zeros_like(sides), sides)
    first, radius = column(pillars, "angle")[owners], in_units(column(pillars, "radius"))[owners]
    degrees = (first + (360 * corner + 180) / sides[owners]) % 360
    is_round = (degrees % 30 == 0) & (first % 1 == 0)
    axes, doubts = [], np.zeros(len(owners), bool)
    for name, direction in (("x", np.cos(np.radians(degrees))), ("y", np.sin(np.radians(degrees)))):
        halves = np.rint(2 * direction) / 2
        is_exact = is_round & (np.abs(direction - halves) < 1e-9)  # as sin 30° is, whose ties are true ones
        offsets, near_tie = rounded_away(np.where(is_exact, halves, direction) * radius, _TOLERANCE)
        axes.append(in_units(column(pillars, name))[owners] + offsets)
        doubts |= near_tie & ~is_exact
    rings = Rings(axes[0], axes[1], starts_for(sides))
    return rings, (rings.total(doubts) > 0) | ~rings.are_convex()


def polygon_rings(polygons: Sequence[Polygon]) -> tuple[Rings, Mask]:
    (xs, ys), starts = coordinates_of([polygon.points for polygon in polygons])
    return Rings(in_units(xs), in_units(ys), starts), np.zeros(len(polygons), bool)
