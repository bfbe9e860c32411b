"""Areas made from other areas. Every result is a list of simple clockwise rings on the lattice."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from math import ceil, floor

import numpy as np
import shapely

from ropewright._geometry.polygons import clockwise_ring
from ropewright._sim.geometry.lattice import Box, Point, turn
from ropewright._sim.geometry.rings import corners_of

Ring = tuple[Point, ...]
_MITRE_LIMIT = 3  # times the half thickness; a sharper corner of a stroke is bevelled


def polygons_in(geometry: shapely.Geometry) -> Iterator[shapely.Polygon]:
    if isinstance(geometry, shapely.Polygon):
        if not geometry.is_empty:
            yield geometry
    elif isinstance(geometry, shapely.MultiPolygon | shapely.GeometryCollection):
        for part in geometry.geoms:
            yield from polygons_in(part)


def middle_of_holes(spans: Iterable[tuple[float, float]]) -> float | None:
    """Return the x at which to slice a polygon whose holes have these left and right ends. The thinnest are filled."""
    cuts = [(left + right) // 2 for left, right in sorted(spans) if right - left > 1]
    return cuts[len(cuts) // 2] if cuts else None


def halves_of(polygon: shapely.Polygon, x: float) -> Iterator[shapely.Geometry]:
    left, top, right, bottom = polygon.bounds
    for half in (shapely.box(left, top, x, bottom), shapely.box(x, top, right, bottom)):
        yield shapely.intersection(polygon, half, grid_size=1)


def simple_rings(geometry: shapely.Geometry) -> list[Ring]:
    """Return an area's outlines. A polygon with holes is cut upright through its middle hole, until no part has one."""
    rings = []
    for polygon in polygons_in(geometry):
        if (x := middle_of_holes(hole.bounds[::2] for hole in polygon.interiors)) is not None:
            for half in halves_of(polygon, x):
                rings += simple_rings(half)
        else:
            ring = clockwise_ring((round(x), round(y)) for x, y in polygon.exterior.coords)
            rings.append(tuple(at for before, at, after in corners_of(ring) if turn(before, at, after)))
    return rings


def lattice_rings(area: shapely.Geometry) -> list[Ring]:
    return simple_rings(shapely.set_precision(area, 1))


def in_order(rings: Sequence[Ring]) -> list[Ring]:
    """Return the rings sorted, each starting at its least point, since shapely promises no order."""
    return sorted(ring[(first := ring.index(min(ring))) :] + ring[:first] for ring in rings)


def _merged(rings: Sequence[Ring]) -> shapely.Geometry:
    return shapely.union_all([shapely.Polygon(ring) for ring in rings], grid_size=1)


def union(rings: Sequence[Ring]) -> list[Ring]:
    return simple_rings(_merged(rings))


def difference(rings: Sequence[Ring]) -> list[Ring]:
    """Return what is left of the first ring once all the others are cut from it."""
    return simple_rings(shapely.difference(shapely.Polygon(rings[0]), _merged(rings[1:]), grid_size=1))


def intersection(rings: Sequence[Ring]) -> list[Ring]:
    def common(a: shapely.Geometry, b: shapely.Geometry) -> shapely.Geometry:
        return shapely.MultiPolygon(list(polygons_in(shapely.intersection(a, b, grid_size=1))))

    shapes: list[shapely.Geometry] = [shapely.Polygon(ring) for ring in rings]
    return simple_rings(reduce(common, shapes))


def untangled(ring: Sequence[Point]) -> list[Ring]:
    """Return the areas that a self-crossing ring encloses."""
    if len(ring) < 3:
        return []
    valid = shapely.make_valid(shapely.Polygon(ring), method="structure", keep_collapsed=False)
    return lattice_rings(valid)


def thick_line(points: Sequence[Point], thickness: int) -> list[Ring]:
    line = shapely.LineString(points)
    area = line.buffer(thickness / 2, cap_style="square", join_style="mitre", mitre_limit=_MITRE_LIMIT)
    return lattice_rings(area)


def nearest_free_point(point: Point, rings: Sequence[Ring], clearance: int, box: Box, roomy: bool) -> Point | None:
    """Return the box's nearest point that is over `clearance` from every ring; if `roomy`, in the largest room."""
    # The 1% covers the chords of a rounded corner, and the two units cover rounding to the lattice.
    taken = shapely.union_all([shapely.Polygon(ring).buffer(clearance * 1.01 + 2) for ring in rings])
    free = shapely.box(*box).difference(taken) if box[0] < box[2] and box[1] < box[3] else None
    if free is None or free.is_empty:
        return None
    free = max(polygons_in(free), key=shapely.area) if roomy else free
    x, y = shapely.shortest_line(shapely.Point(point), free).coords[1]
    return round(x), round(y)


def gap_between(first: Ring, second: Ring) -> tuple[float, Point, Point]:
    """Return the distance, the gap's middle, and the shortest lattice step that takes the second ring to the first."""
    rings = shapely.linearrings(np.array([*second, *first], float), indices=[0] * len(second) + [1] * len(first))
    line = shapely.shortest_line(*np.asarray(shapely.polygons(rings)))
    (x, y), (to_x, to_y) = shapely.get_coordinates(line).tolist()
    dx, dy = (ceil(part) if part > 0 else floor(part) for part in (round(to_x - x, 6), round(to_y - y, 6)))
    return line.length, (round((x + to_x) / 2), round((y + to_y) / 2)), (dx, dy)


def common_point(first: Sequence[Point], second: Sequence[Point]) -> tuple[float, float] | None:
    """Return a point in the interior of both rings, if they overlap."""
    shared = max(
        polygons_in(shapely.Polygon(first).intersection(shapely.Polygon(second))), key=shapely.area, default=None
    )
    if shared is None:
        return None
    inner = shared.representative_point()
    return inner.x, inner.y


def spot_in(outline: Sequence[Point]) -> Point:
    """Return a point inside a valid outline, and its centroid if that is one."""
    shape = shapely.Polygon(outline)
    spot = shape.centroid if shape.contains(shape.centroid) else shape.representative_point()
    return round(spot.x), round(spot.y)
