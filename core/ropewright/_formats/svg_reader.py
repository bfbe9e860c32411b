"""An SVG drawing as a level: filled shapes become solids, and strokes thick walls."""

import io
from collections.abc import Iterator
from math import ceil, hypot, sqrt
from xml.etree import ElementTree

import numpy as np
import shapely
import svgelements as svg
from shapely.affinity import affine_transform

from ropewright._formats.intake import Intake
from ropewright._formats.svg_tree import simplify, tag_of
from ropewright._formats.xml_text import parse_xml
from ropewright._geometry.lattice import UNITS_PER_PIXEL, XY
from ropewright._geometry.regions import lattice_rings
from ropewright._model.fields import LevelError
from ropewright._model.level import Level

_TOLERANCE = 0.1  # px by which a flattened curve may leave the true one
_BACKGROUND_SHARE = 0.95  # of the page
_CAPS = {"round": shapely.BufferCapStyle.round, "square": shapely.BufferCapStyle.square}
_JOINS = {"round": shapely.BufferJoinStyle.round, "bevel": shapely.BufferJoinStyle.bevel}


def _lines(shape: svg.Shape, tolerance: float) -> Iterator[tuple[list[XY], bool]]:
    """Each subpath before the shape's transform, and whether it is closed."""
    path = shape.segments(transformed=False)
    points: list[svg.Point] = []
    for segment in (*path, svg.Move(None, svg.Point(0, 0))):
        if isinstance(segment, svg.Move | svg.Close):
            if len(points) > 1:
                yield [(p.x, p.y) for p in points], isinstance(segment, svg.Close)
            points = [segment.end]
        elif isinstance(segment, svg.Linear):
            points.append(segment.end)
        else:
            samples = [segment.point(k / 8) for k in range(9)]
            bend = max(
                hypot(a.x + c.x - 2 * b.x, a.y + c.y - 2 * b.y)
                for a, b, c in zip(samples, samples[1:], samples[2:], strict=False)
            )
            steps = min(1000, max(2, ceil(8 * sqrt(bend / (8 * tolerance)))))
            points += [segment.point(k / steps) for k in range(1, steps + 1)]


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
    return shapely.union_all([face for face in faces if is_inside(face)])


def _is_painted(shape: svg.Shape, paint: str) -> bool:
    colour = getattr(shape, paint)
    is_gradient = str(shape.values.get(paint, "")).startswith("url(")
    return is_gradient or (colour is not None and colour.value is not None and colour.alpha > 0)


def _areas(shape: svg.Shape, page: shapely.Polygon, intake: Intake) -> list[shapely.Geometry] | None:
    """None for a background with no border."""
    m = shape.transform  # applied last, so that it skews curves and strokes as a renderer does
    matrix = [part * UNITS_PER_PIXEL for part in (m.a, m.c, m.b, m.d, m.e, m.f)]
    lines = list(_lines(shape, _TOLERANCE / max(hypot(m.a, m.b), hypot(m.c, m.d), 1e-9)))
    areas: list[shapely.Geometry] = []
    is_background = False
    if _is_painted(shape, "fill"):
        fill = affine_transform(_filled([line for line, _ in lines], shape.values.get("fill-rule", "")), matrix)
        is_background = page.intersection(fill).area >= _BACKGROUND_SHARE * page.area
        if is_background:
            intake.note("left out: a background that covers the page")
        else:
            areas.append(fill)
    if _is_painted(shape, "stroke") and (width := shape.stroke_width):
        cap = _CAPS.get(shape.values.get("stroke-linecap"), shapely.BufferCapStyle.flat)
        join = _JOINS.get(shape.values.get("stroke-linejoin"), shapely.BufferJoinStyle.mitre)
        for line, is_closed in lines:
            course = shapely.LineString([*line, line[0]] if is_closed else line)
            areas.append(
                affine_transform(course.buffer(width / 2, cap_style=cap, join_style=join, mitre_limit=4), matrix)
            )
        if shape.values.get("stroke-dasharray", "none") != "none":
            intake.note("changed: a dashed stroke became an unbroken wall")
    return None if is_background and not areas else areas


def read_svg(data: bytes, title: str, intake: Intake) -> Level:
    root = parse_xml(data)
    if tag_of(root) != "svg":
        raise LevelError("not an SVG drawing")
    size = simplify(root, intake)
    drawing = svg.SVG.parse(io.BytesIO(ElementTree.tostring(root)), reify=False, on_error="raise")
    page = shapely.box(0, 0, size[0] * UNITS_PER_PIXEL, size[1] * UNITS_PER_PIXEL)
    for element in drawing.elements():
        if isinstance(element, svg.Text | svg.Image):
            intake.note("left out: a text" if isinstance(element, svg.Text) else "left out: an image")
        elif isinstance(element, svg.Shape):
            if element.values.get("visibility") in ("hidden", "collapse") or not any(
                _is_painted(element, p) for p in ("fill", "stroke")
            ):
                intake.note("left out: an invisible shape")
            elif (areas := _areas(element, page, intake)) is not None:
                intake.add_rings(lattice_rings(shapely.union_all(areas)), id=element.id or "polygon1")
    return Level(name=title, size=size, objects=tuple(intake.objects.values()))
