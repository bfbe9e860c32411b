"""The places of things: a solid's outlines, a mover at a previewed tick, and the spot that bears an object's tags."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

import shapely

from ropewright._drawing.kept import kept, points_in
from ropewright._geometry.regions import Ring, spot_in
from ropewright._model.motion import mover_of
from ropewright._model.objects import Corridor, Decoration, LevelObject, Polygon, Region, Shaped, Solid, Wall, whole_id
from ropewright._model.shapes import (
    area_along,
    area_outline,
    centre_of,
    motion_of,
    outline_of,
    rings_of,
    shape_fault,
    spin_of,
)
from ropewright._scene.moment import Placement, placed, placement_of
from ropewright._sim.geometry.lattice import Point

T = TypeVar("T", bound=LevelObject)
Polygons = Sequence[Sequence[Point]]
_SPOT_ROOM, _SPOT_TOLERANCE = 1200, 50  # These are in units.


def polygons_of(solid: Solid) -> Polygons:
    """Return the simple polygons that make up its area."""
    return kept(rings_of, solid) if points_in(solid) > 16 else rings_of(solid)


def _rim(*things: Shaped | Decoration) -> Polygons:
    first = things[0]
    area: shapely.Geometry
    solids = [thing for thing in things if isinstance(thing, Solid) and len(things) > 1 and not shape_fault(thing)]
    if solids:
        area = shapely.union_all([shapely.Polygon(ring) for solid in solids for ring in rings_of(solid)], grid_size=1)
    elif isinstance(first, Wall | Corridor):
        area = area_along(first)
    else:
        return [outline_of(first)]
    rings = shapely.get_rings(shapely.get_parts(area))
    return [[(round(x), round(y)) for x, y in shapely.get_coordinates(ring)[:-1].tolist()] for ring in rings]


def rim_round(*things: Shaped | Decoration) -> Polygons:
    """Return the edge of one object, or of several solids together, with its holes."""
    return kept(_rim, *things)


def placement_at(thing: LevelObject, tick: int) -> Placement | None:
    """Return where it is at this tick if its conditions hold, or None if that is its drawn place."""
    motion = motion_of(thing)
    if not ((motion and motion.phase) or (tick and (motion or spin_of(thing)))):
        return None
    mover = mover_of(thing)
    placement = placement_of(mover, mover.free_pose(tick))
    return placement if placement.angle or any(placement.offset) else None


def polygons_at(solid: Solid, tick: int) -> Polygons:
    placement = placement_at(solid, tick)
    return (
        [mover_of(solid).placed(ring, placement[:2]) for ring in polygons_of(solid)]
        if placement
        else polygons_of(solid)
    )


def carried_to(thing: LevelObject, point: Point, tick: int | None) -> Point:
    """Return where a point of the object is at this tick. Without a tick, the object is at its drawn place."""
    placement = None if tick is None else placement_at(thing, tick)
    return placed(point, placement) if placement else point


def _spot(solid: Polygon | Wall | Region) -> Point:
    rings = rings_of(solid)
    return spot_in(rings[0]) if rings and not shape_fault(solid) else centre_of(solid)


@lru_cache(maxsize=1024)
def _spot_in_area(ring: Ring, centre: Point) -> Point:
    """Return the centre if the area leaves nearly as much room round it as anywhere, and else the roomiest place."""
    shape, at = shapely.Polygon(ring), shapely.Point(centre)
    widest = shapely.maximum_inscribed_circle(shape, _SPOT_TOLERANCE)
    if shape.contains(at) and shape.boundary.distance(at) >= min(_SPOT_ROOM, 0.8 * widest.length):
        return centre
    return round(widest.coords[0][0]), round(widest.coords[0][1])


def spot_of(thing: LevelObject) -> Point:
    """Return a point inside the object at its drawn place. The centre of a concave polygon or a wall may not be one."""
    if ring := area_outline(thing):
        return _spot_in_area(ring, centre_of(thing))
    return kept(_spot, thing) if isinstance(thing, Polygon | Wall | Region) else centre_of(thing)


def is_foremost(thing: LevelObject) -> bool:
    """Say whether it is whole, or the piece of a solid that bears its tags, wires and path."""
    return thing.id == whole_id(thing)


def in_wholes(things: Iterable[T]) -> Iterable[list[T]]:
    """Return the pieces of each solid together, and everything else alone."""
    wholes: dict[str, list[T]] = {}
    for thing in things:
        wholes.setdefault(whole_id(thing), []).append(thing)
    return wholes.values()
