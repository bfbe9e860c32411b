"""The outlines, bounds and paths of objects on the lattice."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise, starmap
from math import dist

import numpy as np
import shapely

from ropewright._geometry.curves import curve_through
from ropewright._geometry.polygons import clockwise_ring, is_too_fine, outline_fault, rect_outline, regular_outline
from ropewright._geometry.regions import Ring, in_order, lattice_rings, polygons_in
from ropewright._geometry.strokes import stroke_area
from ropewright._geometry.tapers import Stop, stops_along, tapered_area
from ropewright._model.fields import MAX_COORDINATE, LevelError
from ropewright._model.lattice_points import LatticePoints
from ropewright._model.objects import (
    Carver,
    Corridor,
    Decoration,
    LevelObject,
    Motion,
    Piece,
    Pillar,
    Placed,
    Polygon,
    Rect,
    Region,
    Room,
    Shaped,
    Solid,
    Spin,
    Wall,
    Wrap,
    label,
)
from ropewright._sim.geometry.lattice import (
    ORIGIN,
    UNITS_PER_PIXEL,
    XY,
    Box,
    Point,
    add,
    box_around,
    box_contains,
    box_sum,
    ceil_sqrt,
    squared_distance,
    to_point,
    to_units,
)

WORLD: Box = box_around([ORIGIN], to_units(MAX_COORDINATE))

_LEAST_SPINNING_DETAIL = 5  # units; rounding a turned outline could make a finer one cross itself


def motion_of(thing: LevelObject) -> Motion | None:
    return getattr(thing, "motion", None)


def spin_of(thing: LevelObject) -> Spin | None:
    return getattr(thing, "spin", None)


def is_mover(thing: LevelObject) -> bool:
    """Return whether the object has a path or a spin."""
    return bool(motion_of(thing) or spin_of(thing))


def area_points(thing: LevelObject) -> tuple[XY, ...]:
    """Return the corners of a marker's area as they are stored, or none if the object has no area."""
    return getattr(thing, "area", None) or ()


def area_outline(thing: LevelObject) -> Ring:
    """Return a marker's area at its drawn place, clockwise from its least corner. It is empty if there is none."""
    if not (points := area_points(thing)):
        return ()
    centre = centre_of(thing)
    return in_order([clockwise_ring(add(centre, to_point(point)) for point in points)])[0]


def has_corners(thing: LevelObject) -> bool:
    """Return whether the object is a solid or an area, which a spin turns. Any other only orbits."""
    return isinstance(thing, Solid) or bool(area_points(thing))


def carried_points(thing: LevelObject) -> Sequence[Point]:
    """Return the points that a path or a spin moves: the corners of a solid or an area, or else a disc's centre."""
    return outline_of(thing) if isinstance(thing, Solid) else area_outline(thing) or [centre_of(thing)]


def is_static(thing: LevelObject) -> bool:
    """Return whether the object is a solid that stays in one place throughout every game. Proofs rest on this."""
    return isinstance(thing, Solid) and not (thing.motion or thing.spin or thing.open_when or thing.pushable)


def is_crate(thing: LevelObject) -> bool:
    return isinstance(thing, Solid) and thing.pushable


def must_be_touched(thing: LevelObject) -> bool:
    return isinstance(thing, Solid) and (thing.must_touch or thing.order is not None)


def has_touch_rule(thing: LevelObject) -> bool:
    """Return whether the object is a solid that the rope must touch or avoid, or that has a wrap."""
    return must_be_touched(thing) or (isinstance(thing, Solid) and (thing.must_avoid or thing.wrap is not None))


def wrap_of(thing: LevelObject) -> Wrap | None:
    """Return a solid's wrap, if it asks for more than a touch."""
    wrap = thing.wrap if isinstance(thing, Solid) else None
    return wrap if wrap and (wrap.degrees or wrap.way != "either") else None


def is_curved(thing: LevelObject) -> bool:
    """Return whether the object's outline has to be worked out from a line."""
    return isinstance(thing, (Wall, Corridor)) or (isinstance(thing, Polygon) and thing.smooth)


def needs_resolving(thing: LevelObject) -> bool:
    """Return whether the rules and the exports take other objects in this one's place, even if nothing cuts it."""
    return thing.type in ("instance", "entity", "room") or is_curved(thing)


@lru_cache(maxsize=1024)
def _line(points: tuple[XY, ...], is_smooth: bool, is_closed: bool) -> tuple[Point, ...]:
    line = [*map(to_point, points)]
    return tuple(curve_through(line, is_closed=is_closed) if is_smooth else line + line[:is_closed])


def centre_line(thing: Wall | Corridor) -> tuple[Point, ...]:
    """Return the flattened centre line. A closed one ends at its first point."""
    return _line(thing.points, thing.smooth, isinstance(thing, Wall) and thing.closed)


def _plain_width(line: Wall | Corridor) -> float:
    return line.thickness if isinstance(line, Wall) else line.width


def widths_of(line: Wall | Corridor) -> tuple[float, ...]:
    """Return the line's width at each of its points."""
    return line.widths or (_plain_width(line),) * len(line.points)


@lru_cache(maxsize=1024)
def _stops(points: tuple[XY, ...], widths: tuple[float, ...], is_smooth: bool, is_closed: bool) -> tuple[Stop, ...]:
    given: list[Stop] = [*zip(map(to_point, points), map(to_units, widths), strict=True)]
    given += given[:is_closed]
    return tuple(stops_along(_line(points, True, is_closed), given, is_closed=is_closed) if is_smooth else given)


def _stops_on(line: Wall | Corridor) -> tuple[Stop, ...]:
    """Return the flattened centre line of a line that has `widths`, with the width at each of its points."""
    return _stops(line.points, line.widths, line.smooth, isinstance(line, Wall) and line.closed)


def widths_at(line: Wall | Corridor, points: Sequence[XY]) -> tuple[float, ...]:
    """Return the `widths` with which a line keeps its shape once it has these points, in place of its own.

    If their number is the same, they have only been moved. A new one takes the width of the nearest place on the line.
    """
    if not line.widths or len(points) == len(line.points):
        return line.widths
    known = defaultdict[Point, list[float]](list)
    for point, width in zip(line.points, line.widths, strict=True):
        known[to_point(point)].append(width)
    spots, widths = zip(*_stops_on(line), strict=True)
    path, reached = shapely.LineString([*spots, spots[-1]]), [0, *accumulate(starmap(dist, pairwise(spots)))]

    def width_at(point: Point) -> float:
        if own := known.get(point):
            return own.pop(0) if len(own) > 1 else own[0]
        return round(float(np.interp(path.project(shapely.Point(point)), reached, widths))) / UNITS_PER_PIXEL

    return tuple(width_at(to_point(point)) for point in points)


_Stroke = tuple[shapely.Geometry, list[Ring], Ring]  # a line's area, its pieces and its outer rim


@lru_cache(maxsize=1024)
def _even_stroke(line: tuple[Point, ...], width: int, is_spinning: bool) -> _Stroke:
    return _stroke(stroke_area(line, width), is_spinning)


@lru_cache(maxsize=1024)
def _tapered_stroke(stops: tuple[Stop, ...], is_spinning: bool) -> _Stroke:
    return _stroke(tapered_area(stops), is_spinning)


def _stroke(area: shapely.Geometry, is_spinning: bool) -> _Stroke:
    if is_spinning:
        area = shapely.simplify(area, _LEAST_SPINNING_DETAIL + 1)
    filled = [shapely.Polygon(each.exterior) for each in polygons_in(area)]
    rims = lattice_rings(max(filled, key=shapely.area)) if filled else []
    has_one_ring = len(filled) == 1 and not shapely.get_num_interior_rings(next(polygons_in(area)))
    return area, in_order(rims if has_one_ring else lattice_rings(area)), in_order(rims)[0] if rims else ()


def _stroke_of(thing: Wall | Corridor) -> _Stroke:
    if len(set(thing.widths)) > 1:
        return _tapered_stroke(_stops_on(thing), spin_of(thing) is not None)
    width = thing.widths[0] if thing.widths else _plain_width(thing)
    return _even_stroke(centre_line(thing), to_units(width), spin_of(thing) is not None)


@lru_cache(maxsize=1024)
def _area_of_room(points: tuple[XY, ...]) -> shapely.Geometry:
    ring = [*map(to_point, points)]
    return shapely.Polygon(None if outline_fault(ring) else ring)


def area_along(thing: Wall | Carver) -> shapely.Geometry:
    """Return the area of a wall, a corridor or a room. A room without a valid shape has an empty one."""
    if isinstance(thing, Room):
        return _area_of_room(thing.points)
    return _stroke_of(thing)[0]


def rings_of(thing: Shaped) -> list[Ring]:
    """Return simple polygons that make up the object's area. Only a line that encloses some floor takes several."""
    return _stroke_of(thing)[1] if isinstance(thing, Wall | Corridor) else [outline_of(thing)]


def lattice_points_of(thing: LevelObject) -> LatticePoints | None:
    """Return the points of a piece that is still as it was resolved, or else None."""
    return thing.points if isinstance(thing, Piece) and isinstance(thing.points, LatticePoints) else None


def outline_of(solid: Shaped | Decoration) -> tuple[Point, ...]:
    """Return the clockwise outline at the drawn place. It goes round any floor that a wall encloses."""
    if isinstance(solid, Rect):
        left, top, width, height = map(to_units, (solid.x, solid.y, solid.width, solid.height))
        return rect_outline(left, top, width, height, solid.angle)
    if isinstance(solid, Pillar):
        x, y = centre_of(solid)
        return tuple((x + dx, y + dy) for dx, dy in regular_outline(to_units(solid.radius), solid.sides, solid.angle))
    if known := lattice_points_of(solid):
        return known.ring
    if isinstance(solid, Polygon):
        return clockwise_ring(_line(solid.points, True, True)) if solid.smooth else tuple(map(to_point, solid.points))
    if isinstance(solid, Region):
        return tuple(map(to_point, solid.points))
    if isinstance(solid, Decoration):
        (x, y), (width, height) = centre_of(solid), to_point(solid.extent)
        return rect_outline(x - width // 2, y - height // 2, width, height, solid.angle)
    assert isinstance(solid, Wall | Corridor)
    return _stroke_of(solid)[2]


def shape_fault(solid: Solid | Region) -> str | None:
    """Say why the solid or region is no valid shape, as the end of a sentence, or return None."""
    if isinstance(solid, Rect) and solid.angle == 0:
        fault = None if solid.width and solid.height else "has no area"
    elif known := lattice_points_of(solid):
        fault = known.fault
    else:
        fault = outline_fault(outline_of(solid))
    if fault is None and spin_of(solid) and is_too_fine(outline_of(solid), _LEAST_SPINNING_DETAIL):
        return "is too fine to spin: each corner must be at least 0.05 px from the other corners and edges"
    return fault


def body_box(thing: LevelObject) -> Box:
    """Return the bounds of the object itself at its drawn place, without zone, range or path."""
    if known := lattice_points_of(thing):
        return known.outline.box
    if isinstance(thing, Shaped | Decoration):
        return box_around(outline_of(thing) or [ORIGIN])
    if area_points(thing):
        return box_around(area_outline(thing))
    return box_around([centre_of(thing)], to_units(getattr(thing, "radius", 0)))


def stops_of(motion: Motion) -> list[Point]:
    """Return the offsets that a path goes straight between, from (0, 0) to its end. A loop ends at (0, 0) again."""
    points, is_loop = [ORIGIN, *map(to_point, motion.path)], motion.mode == "loop"
    return curve_through(points, is_closed=is_loop) if motion.smooth else points + [ORIGIN] * is_loop


def pivot_of(thing: LevelObject) -> Point:
    spin = spin_of(thing)
    return add(centre_of(thing), to_point(spin.pivot) if spin else ORIGIN)


def reach_of(thing: LevelObject) -> int:
    """Return the distance from the pivot to the furthest corner of a solid or an area, or to a disc's centre."""
    pivot, points = pivot_of(thing), carried_points(thing)
    return ceil_sqrt(max((squared_distance(pivot, point) for point in points), default=0))


def turning_box(thing: LevelObject) -> Box:
    """Return the box round all that the object covers as it spins at its drawn place."""
    if spin_of(thing) is None:
        return body_box(thing)
    rim = 1 if has_corners(thing) else to_units(getattr(thing, "radius", 0))  # 1 is for rounding
    return box_around([pivot_of(thing)], reach_of(thing) + rim)


def travel_box(thing: LevelObject) -> Box:
    """Return the bounds of the offsets that the object takes."""
    motion = motion_of(thing)
    return box_around(stops_of(motion)) if motion else (0, 0, 0, 0)


def swept_bounds(thing: LevelObject) -> Box:
    """Return the box round all that the object covers as it moves."""
    return box_sum(turning_box(thing), travel_box(thing))


def require_in_world(thing: LevelObject) -> None:
    if not box_contains(WORLD, swept_bounds(thing)):
        raise LevelError(f"reaches beyond ±{MAX_COORDINATE:,} px, counting its radius, turning and motion")


def valid_outline(solid: Solid | Region) -> tuple[Point, ...]:
    """Return the solid's outline. Raises LevelError for an invalid shape."""
    if fault := shape_fault(solid):
        raise LevelError(f"{label(solid)} {fault}")
    return outline_of(solid)


def centre_of(thing: LevelObject) -> Point:
    """Return the middle of an object, from which its path is drawn."""
    if isinstance(thing, Placed | Pillar):
        return to_units(thing.x), to_units(thing.y)
    left, top, right, bottom = body_box(thing)
    return (left + right) // 2, (top + bottom) // 2
