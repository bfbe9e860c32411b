"""The places where things are shown: a mover at a previewed time, and the spot for an object's badges and wires."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

import shapely

from ropewright import LevelObject, Polygon, Solid, Wall
from ropewright._api.geometry import UNITS_PER_PIXEL, Point
from ropewright._api.objects import (
    area_along,
    centre_of,
    motion_of,
    mover_of,
    outline_of,
    pivot_of,
    rings_of,
    spin_of,
    whole_id,
)

T = TypeVar("T", bound=LevelObject)


def away_at(thing: LevelObject, tick: int) -> Sequence[Point]:
    """Return a solid's outline or a marker's centre at this tick, as if its conditions held. Empty if unmoved."""
    if not (tick or ((motion := motion_of(thing)) and motion.phase)):
        return ()
    mover = mover_of(thing)
    if (pose := mover.free_pose(tick)) == ((0, 0), 0):
        return ()
    return mover.placed(outline_of(thing) if isinstance(thing, Solid) else [centre_of(thing)], pose)


def rings_at(solid: Solid, tick: int) -> Sequence[Sequence[Point]]:
    """Return the simple polygons that make up the solid at this tick."""
    if not (solid.motion or solid.spin):
        return rings_of(solid)
    mover = mover_of(solid)
    return [mover.placed(ring, mover.free_pose(tick)) for ring in rings_of(solid)]


def carried_to(thing: LevelObject, point: Point, tick: int) -> Point:
    """Return where a point of the object is at this tick."""
    if not (motion_of(thing) or spin_of(thing)):
        return point
    mover = mover_of(thing)
    return mover.placed([point], mover.free_pose(tick))[0]


@lru_cache(maxsize=2000)
def spot_in(outline: tuple[Point, ...]) -> Point:
    """Return a point inside the outline: its centroid, if that is inside."""
    if len(outline) < 3:
        return outline[0] if outline else (0, 0)
    shape = shapely.Polygon(outline)
    spot = shape.centroid if not shape.is_valid or shape.contains(shape.centroid) else shape.representative_point()
    return (round(spot.x), round(spot.y)) if spot else outline[0]


def spot_of(thing: LevelObject) -> Point:
    """Return the point that bears an object's badges and wires. A concave solid's centre may lie outside it."""
    rings = rings_of(thing) if isinstance(thing, Polygon | Wall) else []
    return spot_in(rings[0]) if rings else centre_of(thing)


@lru_cache(maxsize=2000)
def _room_in(outline: tuple[Point, ...]) -> float:
    return float(shapely.LinearRing(outline).distance(shapely.Point(spot_in(outline)))) if len(outline) > 2 else 0


def room_at_spot(solid: Polygon | Wall) -> float:
    """Return the distance in units from the solid's spot to its nearest edge."""
    return next(map(_room_in, rings_of(solid)), 0)


def is_foremost(thing: LevelObject) -> bool:
    """Return whether the object is whole, or is the piece of a solid that bears its badges, wires and path."""
    return thing.id == whole_id(thing)


def in_wholes(things: Iterable[T]) -> Iterable[list[T]]:
    """Group the pieces of each solid together, and leave every other object alone."""
    wholes: dict[str, list[T]] = {}
    for thing in things:
        wholes.setdefault(whole_id(thing), []).append(thing)
    return wholes.values()


def hub_gap(solid: Solid) -> float:
    """Return the distance in px from a spinning solid's pivot to the solid: the radius that it never covers."""
    if len(outline := outline_of(solid)) < 3:
        return 0
    area = area_along(solid) if isinstance(solid, Wall) else shapely.Polygon(outline)
    return float(shapely.distance(area, shapely.Point(pivot_of(solid)))) / UNITS_PER_PIXEL
