"""Walls, curves and carved solids as simple polygons."""

from collections.abc import Iterable, Sequence
from itertools import groupby

import shapely
from msgspec.structs import replace

from ropewright._geometry.regions import Ring, in_order, lattice_rings, polygons_in
from ropewright._model.fields import fields_of, unchecked
from ropewright._model.objects import Corridor, LevelObject, Piece, Polygon, Solid, whole_id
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
from ropewright._sim.geometry.lattice import subtract, to_pixels

_INTERIORS_MEET = "T********"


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


def _carved_solid(pieces: list[Solid], cuts: Sequence[shapely.Geometry]) -> Sequence[LevelObject]:
    if any(map(shape_fault, pieces)):
        return pieces
    shapes = [shapely.Polygon(outline_of(piece)) for piece in pieces]
    area = shapes[0] if len(shapes) == 1 else shapely.union_all(shapes, grid_size=1)
    cuts = [cut for cut in cuts if shapely.relate_pattern(cut, area, _INTERIORS_MEET)]
    for cut in cuts:
        area = shapely.MultiPolygon([*polygons_in(shapely.difference(area, cut, grid_size=1))])
    return pieces_from(pieces[0], in_order(lattice_rings(area))) if cuts else pieces


def carved(things: Iterable[LevelObject], corridors: Sequence[Corridor]) -> list[LevelObject]:
    """The pieces of one solid must follow one another."""
    cuts, result = [area_along(corridor) for corridor in corridors], list[LevelObject]()
    for _, group in groupby(things, whole_id):
        pieces = list(group)
        solids = [piece for piece in pieces if isinstance(piece, Solid) and is_static(piece)]
        result += _carved_solid(solids, cuts) if solids else pieces
    return result


def plain_object(thing: LevelObject) -> LevelObject:
    """A piece as a polygon in its own right, which a level can hold."""
    if isinstance(thing, Piece):
        return Polygon(**{name: getattr(thing, name) for name, _, _ in fields_of(Polygon)})
    return thing
