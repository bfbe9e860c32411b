"""A shape's areas on the page, from its attributes and its style."""

from collections.abc import Callable, Hashable
from functools import cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

import shapely

from ropewright._formats.svg import areas, outlines
from ropewright._formats.svg.cascade import Note, Style
from ropewright._formats.svg.limits import Budget
from ropewright._formats.svg.placing import IDENTITY, Frame, Matrix, moved, stretch_of
from ropewright._formats.svg.tree import tag_of
from ropewright._formats.svg.values import Area, diagonal, length, words
from ropewright._model.fields import MAX_OBJECTS
from ropewright._sim.geometry.lattice import XY

_ACROSS, _DOWN = ("x", "cx", "x1", "x2", "rx", "width"), ("y", "cy", "y1", "y2", "ry", "height")
_FINEST_DASHES = 0.5  # px from one to the next
_MOST_CORNERS = 10_000_000


class Placed(NamedTuple):
    """An element, where it is drawn this time."""

    element: Element
    style: Style
    matrix: Matrix  # to the page
    viewport: XY


class Shapes:
    """Works out the areas of shapes. Copies of a shape share their work."""

    def __init__(self, note: Note) -> None:
        self._note = note
        self._dashes = Budget(MAX_OBJECTS, "dashes")
        self._corners = Budget(_MOST_CORNERS, "corners, once its curves are flattened")
        self._outline = cache(self._make_outline)
        self._areas: dict[Hashable, Area] = {}

    def measure(self, at: Placed, name: str, default: float = 0) -> float:
        if (text := at.style.get(name) or at.element.get(name, "")).strip() in ("", "auto"):
            return default
        whole = at.viewport[0] if name in _ACROSS else at.viewport[1] if name in _DOWN else diagonal(at.viewport)
        try:
            return length(text, whole, float(at.style["font-size"]))
        except ValueError:
            self._note(f"ignored: a value of {name} that cannot be read")
            return default

    def frame(self, at: Placed, default: Frame) -> Frame:
        x, y, width, height = map(self.measure, [at] * 4, ("x", "y", "width", "height"), default)
        return x, y, width, height

    def _radii(self, at: Placed) -> XY:
        rx, ry = self.measure(at, "rx", -1), self.measure(at, "ry", -1)
        return rx if rx >= 0 else ry, ry if ry >= 0 else rx

    def _key(self, at: Placed) -> tuple[str, str, tuple[float, ...]]:
        """Return all that a shape's outline depends on, as a key for the cache."""
        match tag := tag_of(at.element):
            case "path":
                ruled = at.style["d"].removeprefix("path(").strip("\"') ")
                return tag, (ruled or at.element.get("d", "")).removeprefix("none"), ()
            case "polygon" | "polyline":
                return tag, at.element.get("points", ""), ()
            case "line":
                return tag, "", tuple(self.measure(at, name) for name in ("x1", "y1", "x2", "y2"))
            case "circle" | "ellipse":
                radii = self._radii(at) if tag == "ellipse" else [self.measure(at, "r")] * 2
                return "ellipse", "", (self.measure(at, "cx"), self.measure(at, "cy"), *radii)
        return "rect", "", (*self.frame(at, (0, 0, 0, 0)), *self._radii(at))

    def _make_outline(self, tag: str, data: str, numbers: tuple[float, ...]) -> list[outlines.Subpath]:
        match tag, numbers:
            case "line", (x1, y1, x2, y2):
                return [outlines.Subpath((x1, y1), [((x2, y2),)])]
            case "ellipse", (x, y, rx, ry):
                return outlines.ellipse_outline(x, y, rx, ry)
            case "rect", (x, y, width, height, rx, ry):
                return outlines.rounded_outline(x, y, width, height, rx, ry, self._note)
            case "path", _:
                return outlines.path_outline(data, self._note)
        return outlines.points_outline(data, tag == "polygon", self._note)

    def _shared(self, key: Hashable, make: Callable[[], Area], matrix: Matrix) -> Area:
        if key not in self._areas:
            self._areas[key] = make()
        self._corners.spend(int(shapely.get_num_coordinates(self._areas[key])))
        return moved(self._areas[key], matrix)

    def corners(self, at: Placed) -> Area:
        key, stretch = self._key(at), stretch_of(at.matrix)
        outline = self._outline(*key)
        return self._shared((key, stretch), lambda: areas.corners(outline, stretch), at.matrix)

    def fill(self, at: Placed, rule: str) -> Area:
        key, stretch = self._key(at), stretch_of(at.matrix)
        return self._shared((key, stretch, rule), lambda: areas.filled(self._outline(*key), rule, stretch), at.matrix)

    def _pen(self, at: Placed, outline: list[outlines.Subpath], stretch: float) -> areas.Pen:
        style, whole = at.style, diagonal(at.viewport)
        dashes = [length(part, whole) for part in words(style["stroke-dasharray"]) if part != "none"]
        dashes, scale = dashes * (1 + len(dashes) % 2), 0.0
        if any(dashes[1::2]):  # the gaps
            total, stated = areas.length_of(outline, stretch), self.measure(at, "pathLength")
            scale = total / stated if stated > 0 else 1
            if sum(dashes) * scale * stretch < _FINEST_DASHES:
                self._note("changed: a stroke with dashes too fine to see is unbroken")
                scale = 0
            else:
                self._dashes.spend(total / (sum(dashes) * scale) * len(dashes) / 2)
        return areas.Pen(
            length(style["stroke-width"], whole),
            style["stroke-linecap"],
            style["stroke-linejoin"],
            max(1, length(style["stroke-miterlimit"])),
            tuple(dash * scale for dash in dashes if scale),
            length(style["stroke-dashoffset"], whole) * scale,
        )

    def stroke(self, at: Placed) -> Area:
        """Return a stroke's area. The transform comes last, and skews the stroke too, unless that is not to scale."""
        key, matrix = self._key(at), at.matrix
        outline, first = self._outline(*key), None
        if at.style["vector-effect"] == "non-scaling-stroke":
            (a, c, x), (b, d, y) = matrix[:2].tolist()
            outline = [each.mapped(lambda p: (a * p[0] + c * p[1] + x, b * p[0] + d * p[1] + y)) for each in outline]
            first, matrix = matrix.tobytes(), IDENTITY
        pen = self._pen(at, outline, stretch := stretch_of(matrix))
        return self._shared((key, stretch, pen, first), lambda: areas.stroked(outline, pen, stretch), matrix)
