"""The space in which the player's centre can be among the still solids, in lattice units.

A disc is stood in for by a polygon. One that contains the disc gives routes that can be walked; one that the disc
contains gives a space no smaller than the true one, and so proofs.
"""

from collections.abc import Callable, Container, Iterable, Sequence
from math import ceil, cos, pi, sin
from typing import NamedTuple

import numpy as np
import shapely

from ropewright._geometry.polygons import convex_pieces
from ropewright._geometry.regions import polygons_in
from ropewright._model.progress import reported
from ropewright._sim.data import SolidData
from ropewright._sim.geometry.lattice import XY, Box, Point
from ropewright._sim.geometry.rings import convex_hull
from ropewright._sim.world import World
from ropewright._solver.budget import call_cancellably

FINE, COARSE = 32, 8  # sides; 32 lengthen an arc by 0.32%
_MANY_CORNERS = 1000
_SNUG = 0.3  # units by which the four level and upright sides stand in, so that a gap of just the disc's width is open


class Style(NamedTuple):
    """The settings for how closely a walk may follow the solids."""

    sides: int  # of the polygon for the disc
    wall_gap: int  # units kept from the solids that kill, or that would cut the rope at a point player


TIGHT = Style(FINE, 0)


def _around(radius: int, sides: int) -> list[XY]:
    """Return a polygon that holds the disc even after its corners are rounded to the lattice."""
    if radius == 0:
        return []
    outer, flat = (radius + 1.3) / cos(pi / sides), max(1, ceil(radius * sin(pi / sides) / cos(pi / sides)) + 2)
    corners = [(round(outer * cos(a)), round(outer * sin(a))) for a in (pi * (2 * k + 1) / sides for k in range(sides))]
    flats = [
        (x * radius + y * flat * way, y * radius + x * flat * way)
        for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1))
        for way in (1, -1)
    ]
    clipped = convex_hull([*flats, *((x, y) for x, y in corners if max(abs(x), abs(y)) < radius)])
    most = radius - _SNUG
    return [(min(max(x, -most), most), min(max(y, -most), most)) for x, y in clipped]


def _within(radius: int) -> list[XY]:
    inner = radius - 0.01
    return [(inner * cos(2 * pi * k / FINE), inner * sin(2 * pi * k / FINE)) for k in range(FINE)] if radius else []


def _slow_pieces(points: Sequence[Point]) -> Iterable[Sequence[Point]]:
    return reported(call_cancellably(lambda: convex_pieces(points)))


def _free(
    world: World, area: Box, inset: float, body_for: Callable[[SolidData], list[XY]], shut: Container[int] = ()
) -> shapely.Geometry:
    taken: list[shapely.Geometry] = []
    doors = dict(world.wiring.doors)
    for key, solid in reported(world.solids.items()):
        if key not in world.movers and (key not in doors or key in shut):
            points = world.obstacles.outlines[key].points
            if body := body_for(solid):
                pieces = convex_pieces(points) if len(points) < _MANY_CORNERS else _slow_pieces(points)
                sums = ((np.array(piece)[:, None] + np.array(body)).reshape(-1, 2) for piece in pieces)
                taken += [shapely.linestrings(corners).convex_hull for corners in sums]
            else:
                taken.append(shapely.polygons(points))
    floor = shapely.box(area[0] + inset, area[1] + inset, area[2] - inset, area[3] - inset)
    return call_cancellably(lambda: floor.difference(shapely.union_all(taken)))


def walkable(world: World, style: Style = TIGHT, shut: Container[int] = ()) -> shapely.Geometry:
    plain, wide = _around(world.radius, style.sides), _around(world.radius + style.wall_gap, style.sides)

    def body_for(solid: SolidData) -> list[XY]:
        return wide if solid.deadly or (solid.cuts_rope and not world.radius) else plain

    return _free(world, world.area, max(0, world.radius - _SNUG), body_for, shut)


def at_most_walkable(world: World) -> shapely.Geometry:
    body = _within(world.radius)
    return _free(world, world.area, max(0, world.radius - 0.01), lambda _: body)


def open_to_rope(world: World, area: Box) -> shapely.Geometry:
    return _free(world, area, 0, lambda _: [])


def rooms_at(space: shapely.Geometry, *points: Point) -> list[shapely.Polygon]:
    """Return the connected parts of the space that hold any of the points. Parts that only touch are separate."""
    return [part for part in polygons_in(space) if part.distance(shapely.MultiPoint(points)) < 1e-6]


def rooms_near(
    world: World, start: Point, style: Style = TIGHT, shut: Container[int] = (), discs: Sequence[tuple[XY, float]] = ()
) -> list[shapely.Polygon]:
    """Return the free areas at the start, or just beside it, with these doors shut and these discs cut out."""
    space, nearby = walkable(world, style, shut), shapely.Point(start).buffer(world.radius // 4 + 400 + style.wall_gap)
    for centre, radius in discs:
        space = shapely.difference(space, shapely.Point(centre).buffer(radius, quad_segs=6))
    return rooms_at(space, start) or [part for part in shapely.get_parts(space) if part.intersects(nearby)]
