"""Walls, curves and carved solids as simple polygons."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import groupby
from typing import NamedTuple

import numpy as np
import shapely
from msgspec.structs import replace

from ropewright._geometry.arrays import Floats, meeting
from ropewright._geometry.carving import subtract_in_order
from ropewright._geometry.regions import Ring, in_order, lattice_rings
from ropewright._geometry.seams import seams_between, slanted_pairs
from ropewright._geometry.strokes import count_crossings
from ropewright._model.fields import fields_of, unchecked
from ropewright._model.objects import Carver, LevelObject, Piece, Polygon, Room, Solid, whole_id
from ropewright._model.progress import report
from ropewright._model.shapes import (
    area_along,
    body_box,
    centre_of,
    is_curved,
    is_static,
    outline_of,
    pivot_of,
    rings_of,
    shape_fault,
)
from ropewright._sim.geometry.lattice import (
    UNITS_PER_PIXEL,
    Box,
    box_around,
    box_union,
    boxes_meet,
    subtract,
    to_pixels,
)

_INTERIORS_MEET = "T********"
_CROSSING = 4  # points where two lines cross
_FEW_PAIRS = 10_000  # of legs; the crossings of so few are not worth counting


class Cutter(NamedTuple):
    """A corridor or a room with its area, which is worked out once however many solids it cuts."""

    carver: Carver
    area: shapely.Geometry
    box: Box
    corners: Floats  # of the area, as a row of xs and a row of ys
    line: Floats  # its own points, in units


def _cutter(carver: Carver, area: shapely.Geometry, line: Floats) -> Cutter:
    left, top, right, bottom = map(int, shapely.bounds(area))
    return Cutter(carver, area, (left, top, right, bottom), shapely.get_coordinates(area).T.copy(), line)


def cutter_for(carver: Carver) -> Cutter:
    """Return the cutter of a corridor, or of a room that has a valid shape."""
    points = carver.points + carver.points[:1] if isinstance(carver, Room) else carver.points
    return _cutter(carver, area_along(carver), np.array(points) * UNITS_PER_PIXEL)


def neighbouring_rooms(cutters: Sequence[Cutter]) -> dict[int, list[Cutter]]:
    """Return the earlier rooms with which a room may share a slanted edge, by its place among the cutters."""
    places = [place for place, cutter in enumerate(cutters) if isinstance(cutter.carver, Room)]
    found = defaultdict[int, list[Cutter]](list)
    for later, earlier in slanted_pairs([cutters[place].area for place in places]):
        found[places[later]].append(cutters[places[earlier]])
    return found


def with_seams(room: Cutter, neighbours: Sequence[Cutter]) -> Cutter:
    """Return a room's cutter, widened so that it leaves no sliver of wall where it meets these other rooms."""
    if not (seams := [seam for other in neighbours for seam in seams_between(room.area, other.area)]):
        return room
    return _cutter(room.carver, shapely.union_all([room.area, *seams], grid_size=1), room.line)


def pieces_from(solid: Solid, rings: Sequence[Ring]) -> list[LevelObject]:
    """Return pieces that have these outlines and the solid's rules. The first has the solid's id."""
    shared = {name: getattr(solid, name) for name, _, _ in fields_of(Solid)}
    whole, called = whole_id(solid), solid.called if isinstance(solid, Piece) else solid.type
    pieces: list[LevelObject] = []
    for number, ring in enumerate(rings, 1):
        shared["id"] = whole if number == 1 else f"{whole}#{number}"
        with unchecked():
            piece = Piece(points=tuple(map(to_pixels, ring)), whole=whole, called=called, **shared)
            if solid.spin:
                pivot = to_pixels(subtract(pivot_of(solid), centre_of(piece)))
                piece = replace(piece, spin=replace(solid.spin, pivot=pivot))
        pieces.append(piece)
    return pieces


def flattened(thing: LevelObject) -> list[LevelObject]:
    """Return a curved solid as polygons. All else stays as it is, as does a faulty shape, so its error is found."""
    if isinstance(thing, Solid) and is_curved(thing) and not shape_fault(thing):
        return pieces_from(thing, rings_of(thing))
    return [thing]


def _near(solids: Iterable[Solid], cutters: Sequence[Cutter]) -> list[Cutter]:
    box = reduce(box_union, map(body_box, solids))
    return [cutter for cutter in cutters if boxes_meet(box, cutter.box)]


def _carved_solid(pieces: list[Solid], cuts: Sequence[shapely.Geometry]) -> Sequence[LevelObject]:
    if not cuts or any(map(shape_fault, pieces)):
        return pieces
    shapes = [shapely.Polygon(outline_of(piece)) for piece in pieces]
    area = shapes[0] if len(shapes) == 1 else shapely.union_all(shapes, grid_size=1)
    if not (cuts := [cut for cut in cuts if shapely.relate_pattern(cut, area, _INTERIORS_MEET)]):
        return pieces
    return pieces_from(pieces[0], in_order(lattice_rings(subtract_in_order(area, cuts, report))))


def carved(things: Iterable[LevelObject], cutters: Sequence[Cutter]) -> list[LevelObject]:
    """Return the objects with the corridors cut out of the static solids. A solid's pieces must follow one another."""
    result = list[LevelObject]()
    for _, group in groupby(things, whole_id):
        pieces = list(group)
        solids = [piece for piece in pieces if isinstance(piece, Solid) and is_static(piece)]
        result += _carved_solid(solids, [each.area for each in _near(solids, cutters)]) if solids else pieces
    return result


def count_carved_points(things: Iterable[LevelObject], cutters: Sequence[Cutter], most: int) -> int:
    """Estimate the points that `carved` adds, far more quickly than it. The count stops once it is past `most`.

    They are the corners of the corridors that lie in a solid, and those that arise where two lines cross.
    """
    count = 0
    for solid in (thing for thing in things if isinstance(thing, Solid) and is_static(thing)):
        if not (near := _near([solid], cutters)) or len(outline := outline_of(solid)) < 3:
            continue
        corners = np.concatenate([cutter.corners for cutter in near], axis=1)
        corners = corners[:, meeting(np.concatenate([corners, corners]), box_around(outline))]
        lines = [cutter.line for cutter in near]
        has_many_legs = (legs := sum(map(len, lines))) * (len(outline) + legs) > _FEW_PAIRS
        if has_many_legs or corners.size:
            area = shapely.Polygon(outline)
            count += int(shapely.contains_xy(area, *corners).sum())
            count += _CROSSING * count_crossings(lines, area, (most - count) // _CROSSING) if has_many_legs else 0
        if count > most:
            break
    return count


def plain_object(thing: LevelObject) -> LevelObject:
    """Return a piece as a polygon in its own right, which a level can hold."""
    if isinstance(thing, Piece):
        return Polygon(**{name: getattr(thing, name) for name, _, _ in fields_of(Polygon)})
    return thing
