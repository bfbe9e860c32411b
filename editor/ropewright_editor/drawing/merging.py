"""Paints a mass of walls as one shape, with an edge only round the whole.

The walls are drawn into a mask, and the edge is what that loses when it is shrunk. A union of their outlines, or one
wide line under them all, takes twenty times as long.
"""

from functools import reduce
from math import ceil

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPen, QTransform

from ropewright._api.geometry import UNITS_PER_PIXEL
from ropewright._api.progress import reported
from ropewright._api.scene import Mass
from ropewright_editor.drawing.strokes import brush_for, kept_polygon, pen, use


def _device_rect(painter: QPainter) -> QRect:
    if isinstance(image := painter.device(), QImage):
        return image.rect()
    room, ratio = painter.viewport().size(), max(1, painter.device().devicePixelRatioF())
    return QRect(0, 0, ceil(room.width() * ratio), ceil(room.height() * ratio))


def draw_mass(painter: QPainter, mass: Mass) -> None:
    """The painter must only scale and shift."""
    paint, ratio, unit = mass.paint, painter.device().devicePixelRatioF(), 1 / UNITS_PER_PIXEL
    rects = [QRectF(x * unit, y * unit, (right - x) * unit, (bottom - y) * unit) for x, y, right, bottom in mass.boxes]
    polygons = [kept_polygon(points) for points in reported(mass.polygons)]
    bounds = reduce(QRectF.united, [*rects, *(polygon.boundingRect() for polygon in polygons)])
    width = max(1, round(ratio * paint.width))  # This is the edge's, in device px.
    margin = -width - 1, -width - 1, width + 1, width + 1
    to_device = painter.worldTransform() * QTransform.fromScale(ratio, ratio)
    area = to_device.mapRect(bounds).toAlignedRect().adjusted(*margin) & _device_rect(painter).adjusted(*margin)
    if area.isEmpty():
        return
    to_mask = to_device * QTransform.fromTranslate(-area.x(), -area.y())
    edge = QImage(area.size(), QImage.Format.Format_ARGB32_Premultiplied)
    edge.fill(Qt.GlobalColor.transparent)
    with QPainter(edge) as masking:
        masking.setRenderHint(QPainter.RenderHint.Antialiasing)
        masking.setTransform(to_mask)
        line = QPen(pen(paint.stroke))  # It makes neighbours overlap, and puts the middle of the edge on the outline.
        line.setWidthF(max(1, round(ratio)))
        use(masking, line, paint.stroke)
        for rect in reported(rects):
            masking.drawRect(rect)
        for polygon in reported(polygons):
            masking.drawPolygon(polygon)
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
        painter.drawImage(QPointF(area.topLeft()) / ratio, layer)
    painter.restore()
