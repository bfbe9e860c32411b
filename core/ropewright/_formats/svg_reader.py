"""An SVG drawing as a level: filled shapes become solids, and strokes thick walls."""

import io
from collections.abc import Iterator
from math import ceil, hypot, sqrt
from typing import Any
from xml.etree import ElementTree

import numpy as np
import shapely
import svgelements as svg
from shapely.affinity import affine_transform

from ropewright._formats.builder import LevelBuilder
from ropewright._formats.files import decode_text
from ropewright._formats.svg_tree import simplify, tag_of
from ropewright._formats.xml_text import parse_xml, require_short_outlines
from ropewright._geometry.regions import lattice_rings
from ropewright._model.fields import MAX_OBJECTS, LevelError
from ropewright._model.level import Level
from ropewright._model.progress import report, reported
from ropewright._sim.geometry.lattice import UNITS_PER_PIXEL, XY

_TOLERANCE = 0.1  # px by which a flattened curve may leave the true one
_BACKGROUND_SHARE = 0.95  # of the page
_CAPS = {"round": shapely.BufferCapStyle.round, "square": shapely.BufferCapStyle.square}
_JOINS = {"round": shapely.BufferJoinStyle.round, "bevel": shapely.BufferJoinStyle.bevel}
_MEASURES = ("cx", "cy", "rx", "ry", "x", "y", "width", "height", "x1", "y1", "x2", "y2", "stroke_width")
_SHAPING = ("d", "points", "fill-rule", "stroke-linecap", "stroke-linejoin")
_Paint = tuple[shapely.Geometry | None, list[shapely.Geometry]]  # the fill and the strokes


def _reporting_walk(source: Any, walk: Any = svg.SVG._use_structure_parse) -> Iterator[Any]:
    for event in walk(source):
        report()
        yield event


# svgelements takes seconds over thousands of copies, and has no hook through which that could be cancelled.
svg.SVG._use_structure_parse = staticmethod(_reporting_walk)


def _lines(shape: svg.Shape, tolerance: float) -> Iterator[tuple[list[XY], bool]]:
    """Each subpath before the shape's transform, and whether it is closed."""
    path = shape.segments(transformed=False)
    points: list[Any] = []
    for segment in (*path, svg.Move(None, svg.Point(0, 0))):
        report()
        if isinstance(segment, svg.Move | svg.Close):
            if len(points) > 1:
                yield [(p[0], p[1]) for p in points], isinstance(segment, svg.Close)
            points = [segment.end]
        elif isinstance(segment, svg.Linear):
            points.append(segment.end)
        else:
            samples = np.array(segment.npoint(np.arange(9) / 8))
            bend = np.hypot(*(samples[:-2] + samples[2:] - 2 * samples[1:-1]).T).max()
            steps = min(1000, max(2, ceil(8 * sqrt(bend / (8 * tolerance)))))
            points += list(segment.npoint(np.arange(1, steps + 1) / steps))


def _filled(lines: list[list[XY]], rule: str) -> shapely.Geometry:
    rings = [shapely.LineString([*line, line[0]]) for line in lines if len(line) > 2]
    if not rings:
        return shapely.Polygon()
    edges = np.array([(*a, *b) for line in lines for a, b in zip(line, [*line[1:], line[0]], strict=True)])

    def is_inside(face: shapely.Geometry) -> bool:
        x, y = shapely.get_coordinates(shapely.point_on_surface(face))[0]
        x1, y1, x2, y2 = edges[(edges[:, 1] > y) != (edges[:, 3] > y)].T
        winding = int(np.sign(y2 - y1)[x1 + (y - y1) * (x2 - x1) / (y2 - y1) > x].sum())
        return bool(winding % 2 if rule == "evenodd" else winding)

    faces = shapely.get_parts(shapely.polygonize([shapely.union_all(rings)]))
    return shapely.union_all([face for face in reported(faces) if is_inside(face)])


def _is_painted(shape: svg.Shape, paint: str) -> bool:
    colour = getattr(shape, paint)
    is_gradient = str(shape.values.get(paint, "")).startswith("url(")
    return is_gradient or (colour is not None and colour.value is not None and colour.alpha > 0)


def _paint(shape: svg.Shape, tolerance: float) -> _Paint:
    """Before the shape's transform."""
    lines, fill, strokes = list(_lines(shape, tolerance)), None, list[shapely.Geometry]()
    if _is_painted(shape, "fill"):
        fill = _filled([line for line, _ in lines], shape.values.get("fill-rule", ""))
    if _is_painted(shape, "stroke") and (width := shape.stroke_width):
        cap = _CAPS.get(shape.values.get("stroke-linecap"), shapely.BufferCapStyle.flat)
        join = _JOINS.get(shape.values.get("stroke-linejoin"), shapely.BufferJoinStyle.mitre)
        for line, is_closed in lines:
            report()
            course = shapely.LineString([*line, line[0]] if is_closed else line)
            strokes.append(course.buffer(width / 2, cap_style=cap, join_style=join, mitre_limit=4))
    return fill, strokes


def _areas(
    shape: svg.Shape, page: shapely.Polygon, builder: LevelBuilder, known: dict[object, _Paint]
) -> list[shapely.Geometry] | None:
    """None for a background with no border. Copies of a shape share their paint through `known`."""
    m = shape.transform  # applied last, so that it skews curves and strokes as a renderer does
    matrix = [part * UNITS_PER_PIXEL for part in (m.a, m.c, m.b, m.d, m.e, m.f)]
    tolerance = _TOLERANCE / max(hypot(m.a, m.b), hypot(m.c, m.d), 1e-9)
    key = (
        *(type(shape), tolerance, _is_painted(shape, "fill"), _is_painted(shape, "stroke")),
        *(repr(getattr(shape, name, None)) for name in _MEASURES),
        *map(shape.values.get, _SHAPING),
    )
    if key not in known:
        known[key] = _paint(shape, tolerance)
    fill, strokes = known[key]
    areas = [affine_transform(stroke, matrix) for stroke in strokes]
    if strokes and shape.values.get("stroke-dasharray", "none") != "none":
        builder.note("changed: a dashed stroke became an unbroken wall")
    if fill is None:
        return areas
    fill, most = affine_transform(fill, matrix), _BACKGROUND_SHARE * page.area
    if shapely.area(fill) < most or page.intersection(fill).area < most:
        return [fill, *areas]
    builder.note("left out: a background that covers the page")
    return areas or None


def read_svg(data: bytes, title: str, builder: LevelBuilder) -> Level:
    require_short_outlines(decode_text(data, "replace"))
    root = parse_xml(data, MAX_OBJECTS)
    if tag_of(root) != "svg":
        raise LevelError("not an SVG drawing")
    size = simplify(root, builder)
    drawing = svg.SVG.parse(io.BytesIO(ElementTree.tostring(root)), reify=False, on_error="raise")
    page = shapely.box(0, 0, size[0] * UNITS_PER_PIXEL, size[1] * UNITS_PER_PIXEL)
    known: dict[object, _Paint] = {}
    for element in reported(list(drawing.elements())):
        if isinstance(element, svg.Text | svg.Image):
            builder.note("left out: a text" if isinstance(element, svg.Text) else "left out: an image")
        elif isinstance(element, svg.Shape):
            if element.values.get("visibility") in ("hidden", "collapse") or not any(
                _is_painted(element, p) for p in ("fill", "stroke")
            ):
                builder.note("left out: an invisible shape")
            elif (areas := _areas(element, page, builder, known)) is not None:
                builder.add_rings(lattice_rings(shapely.union_all(areas)), id=element.id or "polygon1")
    return Level(name=title, size=size, objects=tuple(builder.objects.values()))
