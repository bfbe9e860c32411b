"""Pens and shapes. Painters work in level pixels; a pen's width is in screen pixels at any zoom."""

from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import ceil, dist, floor

import shiboken6
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen, QPolygonF, QTransform

from ropewright._api.geometry import UNITS_PER_PIXEL, XY, Box, Point

Paint = str | QColor


def pen(colour: Paint, width: float = 1.0, dashes: Sequence[float] = ()) -> QPen:
    """It is shared, so it must not be changed."""
    return _pen(colour if isinstance(colour, str) else colour.rgba(), width, tuple(dashes))


@lru_cache(maxsize=512)
def _pen(colour: str | int, width: float, dashes: tuple[float, ...]) -> QPen:
    result = QPen(QColor(colour) if isinstance(colour, str) else QColor.fromRgba(colour), width)
    result.setCosmetic(True)
    result.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    result.setCapStyle(Qt.PenCapStyle.FlatCap)
    if dashes:
        result.setDashPattern(list(dashes))
    return result


def use(painter: QPainter, line: QPen | None, fill: Paint | QBrush | None = None) -> None:
    if line is not None and (ratio := painter.device().devicePixelRatioF()) != 1 and line.isCosmetic():
        line = QPen(line)
        line.setWidthF(line.widthF() * ratio)  # Qt measures these in device pixels
    painter.setPen(Qt.PenStyle.NoPen if line is None else line)
    painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else fill if isinstance(fill, QBrush) else QColor(fill))


def point_of(point: Point) -> QPointF:
    return QPointF(point[0] / UNITS_PER_PIXEL, point[1] / UNITS_PER_PIXEL)


def polygon_of(points: Iterable[Sequence[float]]) -> QPolygonF:
    """It is filled through its memory, since Qt takes a list of points many times more slowly."""
    numbers, polygon = array("d", [part / UNITS_PER_PIXEL for point in points for part in point]).tobytes(), QPolygonF()
    if numbers:
        polygon.resize(len(numbers) // 16)
        memoryview(shiboken6.VoidPtr(polygon.data(), len(numbers), True))[:] = numbers  # type: ignore[call-arg, arg-type]
    return polygon


def motion_between(before: Sequence[Point], after: Sequence[XY]) -> QTransform:
    """The turn and shift that take an outline in units to its new place in px."""
    first = before[0]
    far = max(range(0, len(before), 1 + len(before) // 16), key=lambda corner: dist(first, before[corner]))
    start, way = complex(*first) / UNITS_PER_PIXEL, (complex(*before[far]) - complex(*first)) / UNITS_PER_PIXEL
    turn = (complex(*after[far]) - complex(*after[0])) / way if way else 1
    shift = complex(*after[0]) - turn * start
    return QTransform(turn.real, turn.imag, -turn.imag, turn.real, shift.real, shift.imag)


def rect_of(box: Box) -> QRectF:
    return QRectF(point_of(box[:2]), point_of(box[2:]))


def box_of(rect: QRectF, margin: float = 0.0) -> Box:
    left, top = (floor((edge - margin) * UNITS_PER_PIXEL) for edge in (rect.left(), rect.top()))
    right, bottom = (ceil((edge + margin) * UNITS_PER_PIXEL) for edge in (rect.right(), rect.bottom()))
    return left, top, right, bottom


def lines_of(points: Iterable[XY]) -> list[QLineF]:
    """For drawLines, which is ten times quicker than drawPolyline, and far more on a line that crosses itself."""
    return [QLineF(*a, *b) for a, b in pairwise(points)]


def draw_chevron(painter: QPainter, tip: QPointF, direction: QPointF, size: float) -> None:
    """An open arrowhead. The direction must have length 1."""
    x, y, dx, dy = tip.x(), tip.y(), direction.x() * size, direction.y() * size
    painter.drawPolyline(
        [QPointF(x - dx - 0.75 * dy, y - dy + 0.75 * dx), tip, QPointF(x - dx + 0.75 * dy, y - dy - 0.75 * dx)]
    )
