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


def _windings(rings: Sequence[list[XY]], spots: np.ndarray) -> np.ndarray:
    """How often the rings go round each spot."""
    edges = np.concatenate([np.stack([ring, np.roll(ring, -1, 0)], 1) for ring in rings])
    tree, windings = shapely.STRtree(np.asarray(shapely.linestrings(edges))), []
    for first in range(0, len(spots), _RAYS):
        report()
        x, y = spots[first : first + _RAYS].T
        ray, edge = tree.query(shapely.box(x, y, np.finfo(np.float32).max, y))
        x1, y1, x2, y2 = edges[edge].reshape(-1, 4).T
        way = (y2 > y[ray]).astype(int) - (y1 > y[ray])
        is_ahead = way * ((x2 - x1) * (y[ray] - y1) - (x[ray] - x1) * (y2 - y1)) > 0
        windings.append(np.bincount(ray, way * is_ahead, len(x)))
    return np.concatenate(windings)


def _enclosed(rings: Sequence[list[XY]], rule: str) -> Area:
    if not (rings := [ring for ring in rings if len(ring) > 2]):
        return shapely.Polygon()
    if len(rings) == 1 and (simple := shapely.Polygon(rings[0])).is_valid:
        return simple
    lines = shapely.union_all([shapely.LineString([*ring, ring[0]]) for ring in rings])
    faces = shapely.get_parts(shapely.polygonize([lines]))
    if not len(faces := faces[shapely.area(faces) > 0]):
        return shapely.Polygon()
    windings = _windings(rings, shapely.get_coordinates(shapely.point_on_surface(faces)))
    return shapely.union_all(faces[(windings % 2 if rule == "evenodd" else windings) != 0])


def filled(outline: Sequence[Subpath], rule: str, stretch: float) -> Area:
    """`stretch` is how many pixels a unit of the outline will be."""
    return _enclosed([subpath.flattened(_TOLERANCE / stretch) for subpath in outline], rule)


def corners(outline: Sequence[Subpath], stretch: float) -> Area:
    """Enough of its points to give its bounds."""
    return shapely.multipoints([point for subpath in outline for point in subpath.flattened(_TOLERANCE / 10 / stretch)])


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


def _is_inked_in(subpath: Subpath, pen: Pen) -> bool:
    """Whether the pen is wider than the loop, in which Skia would leave a hole."""
    if pen.dashes or not subpath.segments or not (subpath.is_closed or subpath.start == subpath.segments[-1][-1]):
        return False
    return bool(np.ptp(subpath.flattened(pen.width / 100), axis=0).min() < pen.width)


def stroked(outline: Sequence[Subpath], pen: Pen, stretch: float) -> Area:
    parts = []
    for subpath in outline:
        report()
        part = _stroke_of(subpath, pen, stretch * _ENLARGED)
        parts.append(part if part.is_valid else shapely.make_valid(part, method="structure", keep_collapsed=False))
        if _is_inked_in(subpath, pen):
            parts.append(filled([subpath], "nonzero", stretch))
    return parts[0] if len(parts) == 1 else shapely.union_all(parts)


def _without_splinters(area: Area) -> Area:
    return shapely.MultiPolygon([part for part in polygons_in(area) if 2 * part.area > _THINNEST * part.length])


def within(area: Area, window: Area) -> Area:
    report()
    shapely.prepare(window)
    return area if window.covers(area) else _without_splinters(area.intersection(window))


def without(area: Area, holes: Sequence[Area]) -> Area:
    return _without_splinters(area.difference(shapely.union_all(holes))) if holes else area
