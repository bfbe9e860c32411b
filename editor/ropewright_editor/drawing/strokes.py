"""Pens and shapes. Painters work in level pixels; a pen's width is in screen pixels at any zoom."""

from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import ceil, floor

import shiboken6
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPen, QPolygonF, QTransform

from ropewright._api.geometry import UNITS_PER_PIXEL, XY, Box, Point
from ropewright._api.scene import STRIPE, Paint, kept
from ropewright_editor.look.theme import qt_colour

Ink = str | QColor


def pen(colour: Ink, width: float = 1.0, dashes: Sequence[float] = ()) -> QPen:
    """Return a shared pen, which must not be changed. Its dashes are in multiples of its width."""
    return _pen(colour if isinstance(colour, str) else colour.rgba(), width, tuple(dashes))


@lru_cache(maxsize=512)
def _pen(colour: str | int, width: float, dashes: tuple[float, ...]) -> QPen:
    result = QPen(qt_colour(colour) if isinstance(colour, str) else QColor.fromRgba(colour), width)
    result.setCosmetic(True)
    result.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    result.setCapStyle(Qt.PenCapStyle.FlatCap)
    if dashes:
        result.setDashPattern(list(dashes))
    return result


def use(painter: QPainter, line: QPen | None, fill: Ink | QBrush | None = None) -> None:
    if line is not None and (ratio := painter.device().devicePixelRatioF()) != 1 and line.isCosmetic():
        line = QPen(line)
        line.setWidthF(line.widthF() * ratio)  # Qt measures these in device pixels
    painter.setPen(Qt.PenStyle.NoPen if line is None else line)
    painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else fill if isinstance(fill, QBrush) else QColor(fill))


@lru_cache(maxsize=64)
def _stripes(ground: str, stripe: str) -> QImage:
    image = QImage(STRIPE, STRIPE, QImage.Format.Format_RGB32)
    colours = QColor(ground).rgb(), QColor(stripe).rgb()
    for x in range(STRIPE):
        for y in range(STRIPE):
            image.setPixel(x, y, colours[(x + y) % STRIPE < 3])
    return image


def brush_for(paint: Paint, zoom: float) -> QBrush:
    if not paint.stripes:
        return QBrush(qt_colour(paint.fill))
    brush = QBrush(_stripes(paint.fill, paint.stripes))
    brush.setTransform(QTransform.fromScale(1 / zoom, 1 / zoom))
    return brush


def use_paint(painter: QPainter, paint: Paint, zoom: float) -> None:
    line = pen(paint.stroke, paint.width, [dash / paint.width for dash in paint.dashes]) if paint.stroke else None
    use(painter, line, brush_for(paint, zoom) if paint.fill else None)


def point_of(point: Point) -> QPointF:
    return QPointF(point[0] / UNITS_PER_PIXEL, point[1] / UNITS_PER_PIXEL)


def polygon_of(points: Iterable[Sequence[float]]) -> QPolygonF:
    """Return a polygon in px. It is filled through its memory, since Qt takes a list of points slowly."""
    numbers, polygon = array("d", [part / UNITS_PER_PIXEL for point in points for part in point]).tobytes(), QPolygonF()
    if numbers:
        polygon.resize(len(numbers) // 16)
        memoryview(shiboken6.VoidPtr(polygon.data(), len(numbers), True))[:] = numbers  # type: ignore[call-arg, arg-type]
    return polygon


def kept_polygon(points: Sequence[Point]) -> QPolygonF:
    """Return the same as `polygon_of`. A long one is kept, since every tile that it crosses asks again."""
    return kept(polygon_of, points) if len(points) > 16 else polygon_of(points)


def rect_of(box: Box) -> QRectF:
    return QRectF(point_of(box[:2]), point_of(box[2:]))


def box_of(rect: QRectF, margin: float = 0.0) -> Box:
    left, top = (floor((edge - margin) * UNITS_PER_PIXEL) for edge in (rect.left(), rect.top()))
    right, bottom = (ceil((edge + margin) * UNITS_PER_PIXEL) for edge in (rect.right(), rect.bottom()))
    return left, top, right, bottom


def lines_of(points: Iterable[XY]) -> list[QLineF]:
    """Return segments for drawLines, which is at least ten times quicker than drawPolyline with a wide pen."""
    return [QLineF(*a, *b) for a, b in pairwise(points)]


def draw_plate(painter: QPainter, plate: QRectF, text: str, ink: str, fill: str, rim: str = "") -> None:
    """Draw a line of text on a rounded plate, whose place is in screen px."""
    painter.setWorldMatrixEnabled(False)
    use(painter, pen(rim) if rim else None, fill)
    painter.drawRoundedRect(plate, 4, 4)
    use(painter, pen(ink))
    painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, text)
    painter.setWorldMatrixEnabled(True)
