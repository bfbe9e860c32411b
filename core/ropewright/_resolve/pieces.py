"""Walls, curves and carved solids as simple polygons."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import compress, groupby
from typing import NamedTuple
from weakref import WeakValueDictionary

import numpy as np
import shapely
from msgspec.structs import replace

from ropewright._geometry.arrays import Floats, boxes_from, meeting
from ropewright._geometry.carving import Carving, carve
from ropewright._geometry.seams import seams_between, slanted_pairs
from ropewright._geometry.strokes import count_crossings
from ropewright._model.fields import fields_of, unchecked
from ropewright._model.lattice_points import LatticePoints
from ropewright._model.objects import Carver, LevelObject, Piece, Polygon, Room, Solid, whole_id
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
from ropewright._resolve.memo import SharedWork, Steps
from ropewright._sim.geometry.lattice import (
    UNITS_PER_PIXEL,
    Box,
    Point,
    box_around,
    box_union,
    boxes_meet,
    subtract,
    to_pixels,
)

_CROSSING = 4  # points where two lines cross
_FEW_PAIRS = 10_000  # of legs; the crossings of so few are not worth counting


class Cutter(NamedTuple):
    """A corridor or a room with its area, which is worked out once however many solids it cuts."""

    carver: Carver
    area: shapely.Geometry
    box: Box
    corners: Floats  # of the area, as a row of xs and a row of ys
    line: Floats  # its own points, in units


class _Result(NamedTuple):
    """A solid's carving, with its rings in px. A piece that an edit leaves alone keeps the very same points."""

    carving: Carving
    outlines: list[LatticePoints]


class _Latest:
    """The last result for a solid in any level."""

    result = _Result(Carving(None), [])


class Carved(NamedTuple):
    """The last result for a solid in one level, and in any."""

    own: _Result
    latest: _Latest


# An open level is often played or exported as a copy, or from its file. Such a copy starts from the open level's work,
# which it finds here by the solid's id and shape. An entry goes with the last level that holds it.
_LATEST = WeakValueDictionary[tuple[str, bytes], _Latest]()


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


def _pieces_with(solid: Solid, outlines: Iterable[LatticePoints]) -> list[LevelObject]:
    """Return pieces that have these outlines and the solid's rules. The first has the solid's id."""
    shared = {name: getattr(solid, name) for name, _, _ in fields_of(Solid)}
    whole, called = whole_id(solid), solid.called if isinstance(solid, Piece) else solid.type
    pieces: list[LevelObject] = []
    for number, outline in enumerate(outlines, 1):
        shared["id"] = whole if number == 1 else f"{whole}#{number}"
        with unchecked():
            piece = Piece(points=outline, whole=whole, called=called, **shared)
            if solid.spin:
                pivot = to_pixels(subtract(pivot_of(solid), centre_of(piece)))
                piece = replace(piece, spin=replace(solid.spin, pivot=pivot))
        pieces.append(piece)
    return pieces


def flattened(thing: LevelObject) -> list[LevelObject]:
    """Return a curved solid as polygons. All else stays as it is, as does a faulty shape, so its error is found."""
    if isinstance(thing, Solid) and is_curved(thing) and not shape_fault(thing):
        return _pieces_with(thing, map(LatticePoints.of, rings_of(thing)))
    return [thing]


def _near(solids: Iterable[Solid], cutters: Sequence[Cutter]) -> list[Cutter]:
    box = reduce(box_union, map(body_box, solids))
    return [cutter for cutter in cutters if boxes_meet(box, cutter.box)]


def _carve_solid(
    pieces: list[Solid], cuts: Sequence[shapely.Geometry], kept: dict[str, Carved]
) -> Steps[Sequence[LevelObject]]:
    if not cuts or any(map(shape_fault, pieces)):
        return pieces
    shapes = [shapely.Polygon(outline_of(piece)) for piece in pieces]
    area = shapes[0] if len(shapes) == 1 else shapely.union_all(shapes, grid_size=1)
    latest = _LATEST.setdefault((whole := whole_id(pieces[0]), area.wkb), _Latest())
    earlier = kept[whole].own if whole in kept else latest.result
    carving = yield from carve(area, cuts, earlier.carving)
    if carving.rings is None:
        return pieces
    known, outlines = dict(zip(map(id, earlier.carving.rings or ()), earlier.outlines, strict=True)), []
    for ring in carving.rings:
        if (outline := known.get(id(ring))) is None:
            yield
        outlines.append(outline or LatticePoints.of(ring))
    if carving.steps:
        latest.result = _Result(carving, outlines)
        kept[whole] = Carved(_Result(carving, outlines), latest)
    return _pieces_with(pieces[0], outlines)


def carve_objects(
    things: Iterable[LevelObject], cutters: Sequence[Cutter], kept: dict[str, Carved]
) -> Steps[list[LevelObject]]:
    """Cut the corridors and rooms out of the static solids, whose pieces must follow one another.

    `kept` holds each solid's last carving by its id, so that the next works only near an edit.
    """
    result = list[LevelObject]()
    for _, group in groupby(things, whole_id):
        pieces = list(group)
        if solids := [piece for piece in pieces if isinstance(piece, Solid) and is_static(piece)]:
            result += yield from _carve_solid(solids, [each.area for each in _near(solids, cutters)], kept)
            yield
        else:
            result += pieces
    return result


def carved(things: Iterable[LevelObject], cutters: Sequence[Cutter]) -> list[LevelObject]:
    """Return the objects with the corridors and rooms cut out of the static solids."""
    return SharedWork(lambda: carve_objects(things, cutters, {})).result()


class Counted(NamedTuple):
    """The points that these cutters add to a solid, crossings included."""

    solid: Solid
    cutters: list[Cutter]
    points: int


def _count_in(outline: Sequence[Point], cutters: Sequence[Cutter], with_crossings: bool, most: int) -> int:
    if not cutters:
        return 0
    corners = np.concatenate([cutter.corners for cutter in cutters], axis=1)
    corners = corners[:, meeting(np.concatenate([corners, corners]), box_around(outline))]
    if not (with_crossings or corners.size):
        return 0
    shapely.prepare(area := shapely.Polygon(outline))
    count, lines = int(shapely.contains_xy(area, *corners).sum()), [cutter.line for cutter in cutters]
    return count + _CROSSING * count_crossings(lines, area, (most - count) // _CROSSING) if with_crossings else count


def _count_again(earlier: Counted, outline: Sequence[Point], cutters: list[Cutter], most: int) -> int:
    """Return the count for these cutters, from an earlier one. Only those that differ, or meet those, are counted."""
    differing = {*map(id, cutters)} ^ {*map(id, earlier.cutters)}
    boxes = boxes_from([each.box for each in (*cutters, *earlier.cutters) if id(each) in differing])
    if len(differing) > len(cutters) // 4:
        return _count_in(outline, cutters, True, most)

    def count_near(among: list[Cutter]) -> int:
        is_near = meeting(boxes_from([each.box for each in among])[:, :, None], boxes).any(axis=1)
        return _count_in(outline, list(compress(among, np.asarray(is_near))), True, most)

    return earlier.points - count_near(earlier.cutters) + count_near(cutters)


def count_carved_points(
    things: Iterable[LevelObject], cutters: Sequence[Cutter], most: int, kept: dict[str, Counted]
) -> int:
    """Estimate the points that `carved` adds, far more quickly than it. The count stops once it is past `most`.

    They are the corners of the corridors that lie in a solid, and those that arise where two lines cross. `kept` holds
    each solid's last count by its id.
    """
    total = 0
    for solid in (thing for thing in things if isinstance(thing, Solid) and is_static(thing)):
        if not (near := _near([solid], cutters)) or len(outline := outline_of(solid)) < 3:
            continue
        has_many_legs = (legs := sum(len(each.line) for each in near)) * (len(outline) + legs) > _FEW_PAIRS
        if has_many_legs and (earlier := kept.get(solid.id)) and earlier.solid is solid:
            count = _count_again(earlier, outline, near, most)
        else:
            count = _count_in(outline, near, has_many_legs, most - total)
        if (total := total + count) > most:
            break
        if has_many_legs:
            kept[solid.id] = Counted(solid, near, count)
    return total


def plain_object(thing: LevelObject) -> LevelObject:
    """Return a piece as a polygon in its own right, which a level can hold."""
    if isinstance(thing, Piece):
        return Polygon(**{name: getattr(thing, name) for name, _, _ in fields_of(Polygon)})
    return thing
