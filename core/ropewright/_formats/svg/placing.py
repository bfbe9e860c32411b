"""Transforms and viewports, as matrices."""

import re
from math import cos, pi, sin, tan
from xml.etree.ElementTree import Element

import numpy as np
import shapely
from numpy.typing import NDArray

from ropewright._formats.svg.values import FONT_SIZE, QUANTITY, Area, length, quantity, words
from ropewright._model.fields import LevelError, show
from ropewright._sim.geometry.lattice import XY

Matrix = NDArray[np.float64]
Frame = tuple[float, float, float, float]  # x, y, width and height
IDENTITY: Matrix = np.eye(3)
_STEP = re.compile(r"[\s,]*+([a-z3]++)\s*+\(([^()]*+)\)[\s,]*+")
_RADIANS = {"": pi / 180, "deg": pi / 180, "grad": pi / 200, "rad": 1, "turn": 2 * pi}
_SIDES = {"left": "0%", "top": "0%", "center": "50%", "right": "100%", "bottom": "100%"}


def affine(a: float = 1, b: float = 0, c: float = 0, d: float = 1, x: float = 0, y: float = 0) -> Matrix:
    return np.array([[a, c, x], [b, d, y], [0, 0, 1]], float)


def about(matrix: Matrix, x: float, y: float) -> Matrix:
    return affine(x=x, y=y) @ matrix @ affine(x=-x, y=-y)


def onto(frame: Frame) -> Matrix:
    """Return the matrix that maps the unit square onto the frame."""
    return affine(frame[2], 0, 0, frame[3], frame[0], frame[1])


def stretch_of(matrix: Matrix) -> float:
    """Return the most that the matrix stretches an axis, rounded so that turned copies agree on it."""
    return float(f"{np.hypot(matrix[0, :2], matrix[1, :2]).max():.6g}")


def moved(area: Area, matrix: Matrix) -> Area:
    result = shapely.transform(area, lambda points: points @ matrix[:2, :2].T + matrix[:2, 2])
    # Rounding can make parts cross that only touched.
    return result if result.is_valid else shapely.make_valid(result, method="structure", keep_collapsed=False)


def area_of(frame: Frame, matrix: Matrix) -> Area:
    return moved(shapely.box(0, 0, 1, 1), matrix @ onto(frame)) if min(frame[2:]) > 0 else shapely.Polygon()


def _angle(text: str) -> float:
    number, unit = quantity(text)
    if unit not in _RADIANS:
        raise ValueError(text)
    return number * _RADIANS[unit]


def _step(name: str, parts: list[str], size: XY, font_size: float) -> Matrix:
    match name, parts:
        case "matrix", [_, _, _, _, _, _]:
            return affine(*map(length, parts))
        case ("translate" | "translatex", [x]):
            return affine(x=length(x, size[0], font_size))
        case "translatey", [y]:
            return affine(y=length(y, size[1], font_size))
        case ("translate", [x, y]) | ("translate3d", [x, y, _]):
            return affine(x=length(x, size[0], font_size), y=length(y, size[1], font_size))
        case "scale", [_] | [_, _]:
            return affine(a=length(parts[0]), d=length(parts[-1]))
        case "scalex", [x]:
            return affine(a=length(x))
        case "scaley", [y]:
            return affine(d=length(y))
        case "rotate" | "rotatez", [_] | [_, _, _]:
            turn, (across, down) = _angle(parts[0]), map(length, parts[1:] or "00")
            return about(affine(cos(turn), sin(turn), -sin(turn), cos(turn)), across, down)
        case "skewx" | "skew", [x]:
            return affine(c=tan(_angle(x)))
        case "skewy", [y]:
            return affine(b=tan(_angle(y)))
        case "skew", [x, y]:
            return affine(b=tan(_angle(y)), c=tan(_angle(x)))
    raise ValueError(name)


def transform(text: str, size: XY = (1, 1), font_size: float = FONT_SIZE) -> Matrix:
    """Parse a transform into a matrix. Percentages are of `size`. Raises ValueError."""
    matrix, text, place = IDENTITY, text.lower(), 0
    while text != "none" and place < len(text):
        if not (step := _STEP.match(text, place)) or words(QUANTITY.sub("", step[2])):
            raise ValueError(text)
        matrix = matrix @ _step(step[1], [part[0] for part in QUANTITY.finditer(step[2])], size, font_size)
        place = step.end()
    return matrix


def origin(text: str, size: XY = (1, 1), font_size: float = FONT_SIZE) -> XY:
    """Parse the origin of a transform. Raises ValueError."""
    x, y = [*words(text.lower()), "center"][:2]
    if x in ("top", "bottom") or y in ("left", "right"):
        x, y = y, x
    return length(_SIDES.get(x, x), size[0], font_size), length(_SIDES.get(y, y), size[1], font_size)


def view_box(element: Element) -> Frame | None:
    if not (parts := [part[0] for part in QUANTITY.finditer(element.get("viewBox", ""))]):
        return None
    if len(parts) != 4:
        raise LevelError(f"the viewBox {show(element.get('viewBox'))} is not four numbers")
    x, y, width, height = map(length, parts)
    return (x, y, width, height) if width > 0 and height > 0 else None


def fitting(element: Element, frame: Frame) -> tuple[Matrix, XY]:
    """Return the matrix that fits the element's view box into the frame, and the size that percentages are of."""
    x, y, width, height = frame
    if not (box := view_box(element)):
        return affine(x=x, y=y), (width, height)
    aspect, across, down = element.get("preserveAspectRatio", ""), width / box[2], height / box[3]
    if "none" not in aspect:
        across = down = (max if "slice" in aspect else min)(across, down)
    x += (width - box[2] * across) * (0 if "xMin" in aspect else 1 if "xMax" in aspect else 0.5)
    y += (height - box[3] * down) * (0 if "YMin" in aspect else 1 if "YMax" in aspect else 0.5)
    return affine(across, 0, 0, down, x - box[0] * across, y - box[1] * down), box[2:]
