"""The areas that an outline's fill and its stroke cover."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pathops
import shapely

from ropewright._formats.svg.outlines import Subpath
from ropewright._formats.svg.values import Area
from ropewright._geometry.regions import polygons_in
from ropewright._model.progress import report
from ropewright._sim.geometry.lattice import XY

_TOLERANCE = 0.1  # px by which a flattened curve may leave the true one
_ENLARGED = 16  # units to a pixel while Skia works, since it follows a curve only to a quarter of a unit
_THINNEST = 0.02  # px; where two edges all but agree, a cut leaves such a splinter
_RAYS = 256  # at a time
_CAPS = {name: getattr(pathops.LineCap, f"{name.upper()}_CAP") for name in ("butt", "round", "square")}
_JOINS = {name: getattr(pathops.LineJoin, f"{name.upper()}_JOIN") for name in ("miter", "round", "bevel")}


class Pen(NamedTuple):
    width: float
    cap: str
    join: str
    miter_limit: float
    dashes: tuple[float, ...]
    dash_offset: float


def _windings(lines: Sequence[shapely.LineString], spots: np.ndarray) -> np.ndarray:
    """Return how often the closed lines go round each spot. Only one whose box holds the spot can."""
    rings = [shapely.get_coordinates(line) for line in lines]
    edges = np.concatenate([np.stack([ring[:-1], ring[1:]], 1) for ring in rings])
    owners = np.repeat(np.arange(len(rings)), [len(ring) - 1 for ring in rings])
    tree, rights = shapely.STRtree(np.asarray(shapely.linestrings(edges))), shapely.bounds(lines)[:, 2]
    boxes, windings = shapely.STRtree(lines), np.zeros(len(spots), int)
    for first in range(0, len(spots), _RAYS):
        report()
        spot, ring = boxes.query(spots[first : first + _RAYS])
        x, y = shapely.get_coordinates(spots[first + spot]).T
        pairs = tree.query(shapely.box(x, y, rights[ring], y))
        ray, edge = pairs[:, owners[pairs[1]] == ring[pairs[0]]]
        x1, y1, x2, y2 = edges[edge].reshape(-1, 4).T
        way = (y2 > y[ray]).astype(int) - (y1 > y[ray])
        is_ahead = way * ((x2 - x1) * (y[ray] - y1) - (x[ray] - x1) * (y2 - y1)) > 0
        np.add.at(windings, first + spot[ray], way * is_ahead)
    return windings


def _enclosed(rings: Sequence[list[XY]], rule: str) -> Area:
    if not (rings := [ring for ring in rings if len(ring) > 2]):
        return shapely.Polygon()
    if len(rings) == 1 and (simple := shapely.Polygon(rings[0])).is_valid:
        return simple
    lines = [shapely.LineString([*ring, ring[0]]) for ring in rings]
    faces = shapely.get_parts(shapely.polygonize([shapely.union_all(lines)]))
    if not len(faces := faces[shapely.area(faces) > 0]):
        return shapely.Polygon()
    windings = _windings(lines, shapely.point_on_surface(faces))
    return shapely.union_all(faces[(windings % 2 if rule == "evenodd" else windings) != 0])


def filled(outline: Sequence[Subpath], rule: str, stretch: float) -> Area:
    """Return the area that the outline encloses. `stretch` is how many pixels a unit of the outline will be."""
    return _enclosed([subpath.flattened(_TOLERANCE / stretch) for subpath in outline], rule)


def corners(outline: Sequence[Subpath], stretch: float) -> Area:
    """Return enough of the outline's points to give its bounds."""
    points = [point for subpath in outline for point in subpath.flattened(_TOLERANCE / 10 / stretch)]
    return shapely.MultiPoint(points)


def length_of(outline: Sequence[Subpath], stretch: float) -> float:
    lines = (each.flattened(_TOLERANCE / 10 / stretch) + [each.start] * each.is_closed for each in outline)
    return sum(shapely.LineString(line).length for line in lines)


def _stroke_of(subpath: Subpath, pen: Pen, scale: float) -> Area:
    (x, y), path = subpath.start, pathops.Path()  # from its own start, since Skia keeps only seven digits
    path.moveTo(0, 0)
    for segment in subpath.segments:
        add = (path.lineTo, path.quadTo, path.cubicTo)[len(segment) - 1]
        add(*(part * scale for at in segment for part in (at[0] - x, at[1] - y)))
    if subpath.is_closed:
        path.close()
    dashes = [dash * scale for dash in pen.dashes] or None
    path.stroke(pen.width * scale, _CAPS[pen.cap], _JOINS[pen.join], pen.miter_limit, dashes, pen.dash_offset * scale)
    path.convertConicsToQuads(0.25)
    edges: list[Subpath] = []
    for verb, points in path:
        if verb == pathops.PathVerb.MOVE:
            edges.append(Subpath(points[0], []))
        elif points:
            edges[-1].segments.append(points)
    return shapely.transform(filled(edges, "nonzero", 1 / _ENLARGED), lambda points: points / scale + (x, y))


def stroked(outline: Sequence[Subpath], pen: Pen, stretch: float) -> Area:
    parts = []
    for subpath in outline:
        report()
        part = _stroke_of(subpath, pen, stretch * _ENLARGED)
        parts.append(part if part.is_valid else shapely.make_valid(part, method="structure", keep_collapsed=False))
    return parts[0] if len(parts) == 1 else shapely.union_all(parts)


def _without_splinters(area: Area) -> Area:
    return shapely.MultiPolygon([part for part in polygons_in(area) if 2 * part.area > _THINNEST * part.length])


def within(area: Area, window: Area) -> Area:
    report()
    shapely.prepare(window)
    return area if window.covers(area) else _without_splinters(area.intersection(window))


def without(area: Area, holes: Sequence[Area]) -> Area:
    return _without_splinters(area.difference(shapely.union_all(holes))) if holes else area
