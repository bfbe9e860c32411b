"""The fields of view and lines of fire of an SVG picture, in pixels."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise
from math import dist
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np
import shapely

from ropewright._formats.picture.svg_shapes import draw, draw_line, svg_points
from ropewright._kinds import zone_of
from ropewright._kinds.glyph import glyph_radius, polar
from ropewright._kinds.turret import Turret, fan_of
from ropewright._model.level import Level
from ropewright._model.objects import Marker
from ropewright._sim.geometry.lattice import XY

_MOST_SOLIDS = 400  # the nearest ones, beyond which a field of view is cut short


def _shadow(eye: complex, a: complex, b: complex, reach: float) -> shapely.Polygon:
    """Of an edge. It has a far corner in the middle too, since the edge may fill almost half of the view."""
    first, last = (a - eye) / abs(a - eye), (b - eye) / abs(b - eye)
    far = 2 * max(reach, abs(a - eye), abs(b - eye))
    corners = a, b, eye + last * far, eye + (first + last) / abs(first + last) * far, eye + first * far
    return shapely.Polygon([(corner.real, corner.imag) for corner in corners])


class SightPicture:
    def __init__(self, level: Level, outlines: Callable[[], list[Sequence[XY]]]) -> None:
        """`outlines` gives the solids that are there, clockwise. Most levels never need them."""
        (x, y), (width, height) = level.origin, level.size
        self._floor, self._outlines = shapely.box(x, y, x + width, y + height), outlines

    @cached_property
    def _solids(self) -> shapely.STRtree:
        shapes = (shapely.Polygon(outline) for outline in self._outlines() if len(outline) > 2)
        return shapely.STRtree([shape for shape in shapes if shape.is_valid])

    def _zone(self, marker: Marker, centre: XY) -> shapely.Geometry:
        zone = zone_of(marker)
        return self._floor if zone is None else self._floor & shapely.Point(centre).buffer(zone, quad_segs=24)

    def draw_field_of_view(self, group: Element, marker: Marker, eye: XY, zone_centre: XY) -> None:
        area, at = self._zone(marker, zone_centre), complex(*eye)
        solids: Any = self._solids.geometries[self._solids.query(shapely.union(area, shapely.Point(eye)))]
        if len(solids) > _MOST_SOLIDS:
            gaps = shapely.distance(solids, shapely.Point(eye))
            limit = np.partition(gaps, _MOST_SOLIDS)[_MOST_SOLIDS]
            solids, area = solids[gaps < limit], shapely.intersection(area, shapely.Point(eye).buffer(limit))
        reach = max((dist(eye, corner) for corner in shapely.get_coordinates(area)), default=0)
        rings = ([complex(*corner) for corner in solid.exterior.coords] for solid in solids)
        edges = (edge for ring in rings for edge in pairwise(ring))
        shadows = [_shadow(at, a, b, reach) for a, b in edges if ((a - at).conjugate() * (b - at)).imag < -1e-3]
        hidden = shapely.union_all(shapely.make_valid([*solids, *shadows]))
        for part in shapely.get_parts(shapely.difference(area, hidden.buffer(0.01, join_style="bevel"))):
            if isinstance(part, shapely.Polygon) and part.area > 1:
                points = svg_points((round(x, 2), round(y, 2)) for x, y in part.exterior.coords[:-1])
                draw(group, "polygon", points=points, fill_opacity=0.09, stroke_opacity=0.4, **{"class": "view"})

    def draw_fan(self, group: Element, turret: Turret, facing: float, colour: str) -> None:
        """A line for each bullet of a shot in this direction, in degrees, as far as the first solid."""
        eye, muzzle = shapely.Point(turret.x, turret.y), 2 * glyph_radius(turret)
        reach = eye.hausdorff_distance(self._floor.exterior) if turret.range is None else turret.range

        def along(length: float, angle: float) -> XY:
            dx, dy = polar(length, angle)
            return round(turret.x + dx, 2), round(turret.y + dy, 2)

        for angle in dict.fromkeys(facing + offset for offset in fan_of(turret)):
            ray = shapely.LineString([along(0, angle), along(reach, angle)])
            walls = [*self._solids.geometries[self._solids.query(ray, "intersects")], self._floor.exterior]
            if (length := min([reach, *(eye.distance(ray & wall) for wall in walls if ray.intersects(wall))])) > muzzle:
                style = {"stroke_dasharray": "1.5 3", "class": "fire"}
                draw_line(group, [along(muzzle, angle), along(length, angle)], colour, 1, **style)
