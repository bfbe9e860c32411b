"""Paints a mass of walls as one shape, with an edge only round the whole.

The walls are drawn into a mask, and the edge is what that loses when it is shrunk. A union of their outlines, or one
wide line under them all, takes twenty times as long.
"""

from functools import reduce
from itertools import compress
from math import ceil

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPen, QPolygonF, QTransform

from ropewright._api.geometry import UNITS_PER_PIXEL
from ropewright._api.progress import reported
from ropewright._api.scene import Mass
from ropewright_editor.drawing.strokes import brush_for, kept_polygon, pen, use

# A mask of more px than this is halved if it is mostly empty, or each colour would cost as much as the whole picture.
_SMALL_MASK = 20_000


def _device_rect(painter: QPainter) -> QRect:
    if isinstance(image := painter.device(), QImage):
        return image.rect()
    room, ratio = painter.viewport().size(), max(1, painter.device().devicePixelRatioF())
    return QRect(0, 0, ceil(room.width() * ratio), ceil(room.height() * ratio))


def _halves(rect: QRect) -> tuple[QRect, QRect]:
    width, height = rect.width(), rect.height()
    if width > height:
        return rect.adjusted(0, 0, width // 2 - width, 0), rect.adjusted(width // 2, 0, 0, 0)
    return rect.adjusted(0, 0, 0, height // 2 - height), rect.adjusted(0, height // 2, 0, 0)


def _draw_shapes(painter: QPainter, rects: list[QRectF], polygons: list[QPolygonF]) -> None:
    for rect in reported(rects):
        painter.drawRect(rect)
    for polygon in reported(polygons):
        painter.drawPolygon(polygon)


def draw_mass(painter: QPainter, mass: Mass, window: QRect | None = None) -> None:
    """Paint the part of it that is in this window of device px, or else all. The painter must only scale and shift."""
    paint, ratio, unit = mass.paint, painter.device().devicePixelRatioF(), 1 / UNITS_PER_PIXEL
    rects = [QRectF(x * unit, y * unit, (right - x) * unit, (bottom - y) * unit) for x, y, right, bottom in mass.boxes]
    polygons = [kept_polygon(points) for points in reported(mass.polygons)]
    boxes = [*rects, *(polygon.boundingRect() for polygon in polygons)]
    width = max(1, round(ratio * paint.width))  # This is the edge's, in device px.
    margin = -width - 1, -width - 1, width + 1, width + 1
    to_device = painter.worldTransform() * QTransform.fromScale(ratio, ratio)
    shown = to_device.mapRect(reduce(QRectF.united, boxes, QRectF())).toAlignedRect().adjusted(*margin)
    shown &= window or _device_rect(painter)
    if not boxes or shown.isEmpty():
        return
    spare = shown.width() * shown.height() - _SMALL_MASK
    if spare > 0 and spare > 4 * to_device.determinant() * sum(box.width() * box.height() for box in boxes):
        for half in _halves(shown):
            near = to_device.inverted()[0].mapRect(QRectF(half.adjusted(*margin).adjusted(*margin)))
            meets = [near.intersects(box) for box in boxes]
            part = [*compress(mass.boxes, meets)], [*compress(mass.polygons, meets[len(rects) :])]
            draw_mass(painter, Mass(*part, paint), half)
        return
    area = shown.adjusted(*margin)
    to_mask = to_device * QTransform.fromTranslate(-area.x(), -area.y())
    edge = QImage(area.size(), QImage.Format.Format_ARGB32_Premultiplied)
    edge.fill(Qt.GlobalColor.transparent)
    with QPainter(edge) as masking:
        masking.setTransform(to_mask)
        line = QPen(pen(paint.stroke))  # It smooths the outline, and puts the middle of the edge on it.
        line.setWidthF(max(1, round(ratio)))
        # The areas are filled in whole pixels. Smoothed ones would leave a faint line where two of them meet.
        use(masking, None, paint.stroke)
        _draw_shapes(masking, rects, polygons)
        masking.setRenderHint(QPainter.RenderHint.Antialiasing)
        use(masking, line)
        _draw_shapes(masking, rects, polygons)
    inside = edge.copy()
    with QPainter(inside) as masking:
        masking.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
        for x, y in ((width, 0), (-width, 0), (0, width), (0, -width)):
            masking.drawImage(QPoint(x, y), edge)
        brush = brush_for(paint, painter.worldTransform().m11())
        brush.setTransform(brush.transform() * to_mask)
        masking.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        masking.fillRect(inside.rect(), brush)
    painter.save()
    painter.resetTransform()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    for layer in (edge, inside):
        layer.setDevicePixelRatio(ratio)
        painter.drawImage(QPointF(shown.topLeft()) / ratio, layer, QRectF(shown.translated(-area.topLeft())))
    painter.restore()
