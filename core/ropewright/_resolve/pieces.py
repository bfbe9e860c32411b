"""Walls, curves and carved solids as simple polygons."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
import shapely
from msgspec.structs import replace

from ropewright._geometry.carving import subtract_in_order
from ropewright._geometry.regions import Ring, in_order, lattice_rings
from ropewright._geometry.strokes import count_crossings
from ropewright._model.fields import fields_of, unchecked
from ropewright._model.objects import Corridor, LevelObject, Piece, Polygon, Solid, whole_id
from ropewright._model.progress import report
from ropewright._model.shapes import (
    area_along,
    centre_of,
    is_curved,
    is_static,
    outline_of,
    pivot_of,
    rings_of,
    shape_fault,
)
from ropewright._sim.geometry.lattice import UNITS_PER_PIXEL, subtract, to_pixels

_INTERIORS_MEET = "T********"
_CROSSING = 4  # points where two lines cross
_FEW_CROSSINGS = 1000  # pairs of legs, which are not worth counting
_Target = tuple[list[LevelObject], shapely.Geometry, list[int]]


class Cutter(NamedTuple):
    """A corridor with its area, which is worked out once however many solids it cuts."""

    corridor: Corridor
    area: shapely.Geometry


def cutter_for(corridor: Corridor) -> Cutter:
    return Cutter(corridor, area_along(corridor))


def pieces_from(solid: Solid, rings: Sequence[Ring]) -> list[LevelObject]:
    """With these outlines and the solid's rules. The first has its id."""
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
    """A curved solid without a valid shape stays as it is, so that its error is found."""
    if isinstance(thing, Solid) and is_curved(thing) and not shape_fault(thing):
        return pieces_from(thing, rings_of(thing))
    return [thing]


def _solids_under(things: Iterable[LevelObject], cuts: Sequence[shapely.Geometry]) -> Iterator[_Target]:
    """Yield the pieces of each object, which must follow one another, with the places of the cuts that enter it."""
    tree = shapely.STRtree(cuts)
    for _, group in groupby(things, whole_id):
        pieces = list(group)
        solids = [piece for piece in pieces if isinstance(piece, Solid) and is_static(piece)]
        shapes = [] if any(map(shape_fault, solids)) else [shapely.Polygon(outline_of(solid)) for solid in solids]
        area = shapes[0] if len(shapes) == 1 else shapely.union_all(shapes, grid_size=1)
        near = sorted(tree.query(area, "intersects").tolist())
        yield pieces, area, [place for place in near if shapely.relate_pattern(cuts[place], area, _INTERIORS_MEET)]


def carved(things: Iterable[LevelObject], cutters: Sequence[Cutter]) -> list[LevelObject]:
    """The pieces of one solid must follow one another."""
    cuts, result = [cutter.area for cutter in cutters], list[LevelObject]()
    for pieces, area, places in _solids_under(things, cuts):
        if places and isinstance(pieces[0], Solid):
            left = subtract_in_order(area, [cuts[place] for place in places], report)
            pieces = pieces_from(pieces[0], in_order(lattice_rings(left)))
        result += pieces
    return result


def count_carved_points(things: Iterable[LevelObject], cutters: Sequence[Cutter], most: int) -> int:
    """Estimate the points that `carved` adds, far more quickly than it. The count stops once it is past `most`.

    They are the corners of the corridors that lie in a solid, and those that arise where two lines cross.
    """
    count = 0
    tree, lines_of = (
        shapely.STRtree([cutter.area for cutter in cutters]),
        [np.array(cutter.corridor.points) * UNITS_PER_PIXEL for cutter in cutters],
    )
    for solid in (thing for thing in things if isinstance(thing, Solid) and is_static(thing)):
        if len(outline := outline_of(solid)) < 3 or not len(places := tree.query(area := shapely.Polygon(outline))):
            continue
        corners = shapely.get_coordinates(tree.geometries[places])
        corners = corners[((corners >= area.bounds[:2]) & (corners <= area.bounds[2:])).all(axis=1)]
        count += int(shapely.contains_xy(area, corners).sum())
        lines = [lines_of[place] for place in places.tolist()]
        if (legs := sum(map(len, lines))) * (len(outline) + legs) > _FEW_CROSSINGS:
            count += _CROSSING * count_crossings(lines, area, (most - count) // _CROSSING)
        if count > most:
            break
    return count


def plain_object(thing: LevelObject) -> LevelObject:
    """A piece as a polygon in its own right, which a level can hold."""
    if isinstance(thing, Piece):
        return Polygon(**{name: getattr(thing, name) for name, _, _ in fields_of(Polygon)})
    return thing
