"""An SVG drawing as a level: filled shapes become solids, and strokes thick walls."""

import io
from collections.abc import Iterator
from math import ceil, hypot, sqrt
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import shapely
import svgelements as svg

from ropewright._formats.intake import Intake
from ropewright._formats.xml_text import parse_xml
from ropewright._geometry.lattice import UNITS_PER_PIXEL, XY
from ropewright._geometry.regions import lattice_rings
from ropewright._model.fields import MAX_OBJECTS, LevelError
from ropewright._model.level import Level

_TOLERANCE = 0.1  # px by which a flattened curve may leave the true one
_BACKGROUND_SHARE = 0.95  # of the page
_CAPS = {"round": shapely.BufferCapStyle.round, "square": shapely.BufferCapStyle.square}
_JOINS = {"round": shapely.BufferJoinStyle.round, "bevel": shapely.BufferJoinStyle.bevel}


def _require_bounded(root: Element) -> None:
    """Each `use` is a copy of what it names, so a small file could stand for endless shapes."""
    by_id, sizes = {f"#{element.get('id')}": element for element in root.iter()}, dict[Element, int]()

    def size_of(element: Element, depth: int) -> int:
        if depth > 150:
            raise LevelError("its <use> elements refer to themselves, or are nested too deeply")
        if element not in sizes:
            named = [by_id[link] for key, link in element.items() if key.endswith("href") and link in by_id]
            sizes[element] = 1 + sum(
                size_of(part, depth + 1) for part in (*element, *named * element.tag.endswith("use"))
            )
        return sizes[element]

    if size_of(root, 0) > MAX_OBJECTS:
        raise LevelError(f"with its <use> copies it has more than {MAX_OBJECTS:,} elements")


def _lines(shape: svg.Shape) -> Iterator[tuple[list[XY], bool]]:
    """Each subpath in lattice units, and whether it is closed."""
    path = svg.Path(shape)
    path.reify()
    points: list[svg.Point] = []
    for segment in (*path, svg.Move(None, svg.Point(0, 0))):
        if isinstance(segment, svg.Move | svg.Close):
            if len(points) > 1:
                yield [(p.x * UNITS_PER_PIXEL, p.y * UNITS_PER_PIXEL) for p in points], isinstance(segment, svg.Close)
            points = [segment.end]
        elif isinstance(segment, svg.Linear):
            points.append(segment.end)
        else:
            samples = [segment.point(k / 8) for k in range(9)]
            bend = max(
                hypot(a.x + c.x - 2 * b.x, a.y + c.y - 2 * b.y)
                for a, b, c in zip(samples, samples[1:], samples[2:], strict=False)
            )
            steps = min(1000, max(2, ceil(8 * sqrt(bend / (8 * _TOLERANCE)))))
            points += [segment.point(k / steps) for k in range(1, steps + 1)]


def _filled(lines: list[list[XY]], rule: str) -> shapely.Geometry:
    rings = [shapely.LineString([*line, line[0]]) for line in lines if len(line) > 2]
    edges = [edge for line in lines for edge in zip(line, [*line[1:], line[0]], strict=True)]

    def is_inside(face: shapely.Geometry) -> bool:
        x, y = shapely.get_coordinates(shapely.point_on_surface(face))[0]
        crossing = ((a, b) for a, b in edges if (a[1] > y) != (b[1] > y))
        winding = sum(
            1 if b[1] > a[1] else -1 for a, b in crossing if a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1]) > x
        )
        return bool(winding % 2 if rule == "evenodd" else winding)

    faces = shapely.get_parts(shapely.polygonize([shapely.union_all(rings)]))
    return shapely.union_all([face for face in faces if is_inside(face)])


def _is_painted(shape: svg.Shape, paint: str) -> bool:
    colour = getattr(shape, paint)
    is_gradient = str(shape.values.get(paint, "")).startswith("url(")
    return is_gradient or (colour is not None and colour.value is not None and colour.alpha > 0)


def _areas(shape: svg.Shape, page: shapely.Polygon, intake: Intake) -> list[shapely.Geometry] | None:
    """None for a background with no border."""
    lines, areas, is_background = list(_lines(shape)), [], False
    if _is_painted(shape, "fill"):
        fill = _filled([line for line, _ in lines], shape.values.get("fill-rule", ""))
        is_background = page.intersection(fill).area >= _BACKGROUND_SHARE * page.area
        if is_background:
            intake.note("left out: a background that covers the page")
        else:
            areas.append(fill)
    if _is_painted(shape, "stroke") and (width := shape.implicit_stroke_width):
        cap = _CAPS.get(shape.values.get("stroke-linecap"), shapely.BufferCapStyle.flat)
        join = _JOINS.get(shape.values.get("stroke-linejoin"), shapely.BufferJoinStyle.mitre)
        for line, is_closed in lines:
            course = shapely.LineString([*line, line[0]] if is_closed else line)
            areas.append(course.buffer(width * UNITS_PER_PIXEL / 2, cap_style=cap, join_style=join, mitre_limit=4))
        if shape.values.get("stroke-dasharray", "none") != "none":
            intake.note("changed: a dashed stroke became an unbroken wall")
    return None if is_background and not areas else areas


def read_svg(data: bytes, title: str, intake: Intake) -> Level:
    root = parse_xml(data)
    if root.tag.rpartition("}")[2] != "svg":
        raise LevelError("not an SVG drawing")
    _require_bounded(root)
    drawing = svg.SVG.parse(io.BytesIO(ElementTree.tostring(root)), reify=False, on_error="raise")
    size = float(drawing.width), float(drawing.height)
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
                if element.values.get("clip-path") or element.values.get("mask"):
                    intake.note("changed: a clipped or masked shape was taken whole")
                intake.add_rings(lattice_rings(shapely.union_all(areas)), id=element.id or "polygon1")
    return Level(name=title, size=size, objects=tuple(intake.objects.values()))
