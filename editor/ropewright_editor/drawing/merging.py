"""Draws the solids of one look as one shape, with an edge only round the whole.

They are added up in a mask, and the edge is what that loses when it is shrunk. This costs no more than an edge for
each, while a union of their outlines, or one wide line under them all, takes twenty times as long.
"""

from collections.abc import Callable
from functools import partial
from math import ceil

import numpy as np
from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from ropewright._editor_api import Boxes, Ints, bounds_of_all
from ropewright_editor.document.index import UPRIGHT, Stack
from ropewright_editor.drawing.outlines import polygons_of
from ropewright_editor.drawing.solid_looks import SolidLook, brush_for
from ropewright_editor.drawing.strokes import pen, rect_of, use

_Mode = QPainter.CompositionMode
_HALF = QColor(0, 0, 0, 130)  # the mask is doubled afterwards, since Qt's sum is true only while it stays under 1
_MOST_PAIRS = 250_000  # of boxes that are compared


def _trace(painter: QPainter, solids: Stack, modes: list[QPainter.CompositionMode] | None = None) -> None:
    for place, (solid, traits) in enumerate(zip(solids.things, solids.traits.tolist(), strict=True)):
        if modes:
            painter.setCompositionMode(modes[place])
        if traits & UPRIGHT:
            painter.drawRect(QRectF(solid.x, solid.y, solid.width, solid.height))
        else:
            for polygon in polygons_of(solid):
                painter.drawPolygon(polygon)


def _covering(bodies: Boxes, own: Ints, others: Ints) -> Ints:
    """Those of the others that may lie over one of these. Both are places in a stack."""
    others = np.compress(others > own[0], others)
    if not len(others) or len(own) * len(others) > _MOST_PAIRS:
        return others
    a, b = bodies[:, own, None], bodies[:, None, others]
    covers = (own[:, None] < others) & (a[0] < b[2]) & (b[0] < a[2]) & (a[1] < b[3]) & (b[1] < a[3])
    covering: Ints = others[covers.any(axis=0)]
    return covering


def _draw_shape(painter: QPainter, look: SolidLook, bounds: QRectF, fill_mask: Callable[[QPainter], None]) -> None:
    ratio, zoom = painter.device().devicePixelRatioF(), painter.worldTransform().m11()
    width = max(1, round(ratio * (1.8 if look.is_bold else 1)))  # of the edge, in device px
    to_device, room = painter.worldTransform() * QTransform.fromScale(ratio, ratio), painter.viewport().size()
    device = QRectF(QRect(0, 0, ceil(room.width() * max(1, ratio)), ceil(room.height() * max(1, ratio))))
    if isinstance(image := painter.device(), QImage):
        device = QRectF(image.rect())
    area = to_device.mapRect(bounds).intersected(device).toAlignedRect()
    if area.isEmpty():
        return
    area.adjust(-width, -width, width, width)
    to_mask = to_device * QTransform.fromTranslate(-area.x(), -area.y())
    edge = QImage(area.size(), QImage.Format.Format_ARGB32_Premultiplied)
    edge.fill(Qt.GlobalColor.transparent)
    with QPainter(edge) as masking:
        masking.setRenderHint(QPainter.RenderHint.Antialiasing)
        masking.setTransform(to_mask)
        use(masking, None, _HALF)
        masking.setCompositionMode(_Mode.CompositionMode_Plus)  # two halves of a pixel make a whole, and so no seam
        fill_mask(masking)
        masking.resetTransform()
        masking.setCompositionMode(_Mode.CompositionMode_Plus)
        masking.drawImage(QPoint(), edge.copy())
        masking.setCompositionMode(_Mode.CompositionMode_SourceIn)
        masking.fillRect(edge.rect(), QColor(look.edge))
    inside = edge.copy()
    with QPainter(inside) as masking:
        masking.setCompositionMode(_Mode.CompositionMode_DestinationIn)
        for x, y in ((width, 0), (-width, 0), (0, width), (0, -width)):
            masking.drawImage(QPoint(x, y), edge)
        brush = brush_for(look, zoom)
        brush.setTransform(brush.transform() * to_mask)
        masking.setCompositionMode(_Mode.CompositionMode_SourceIn)
        masking.fillRect(inside.rect(), brush)
    painter.save()
    painter.resetTransform()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    for layer in (edge, inside):
        layer.setDevicePixelRatio(ratio)
        painter.drawImage(QPointF(area.topLeft()) / ratio, layer)
    painter.restore()


def draw_merged(painter: QPainter, solids: Stack, looks: dict[SolidLook, Ints]) -> None:
    """`looks` has the rising places in the stack of each one's solids. The painter must only scale and shift."""
    bodies, drawn = solids.bodies, np.zeros(0, np.int64)
    for look in sorted(looks, key=lambda look: (look.has_teeth, look)):  # an order on which all tiles agree
        own = looks[look]
        covering = _covering(bodies, own, drawn)
        places = np.union1d(own, covering) if len(covering) else own
        ways = (_Mode.CompositionMode_Clear, _Mode.CompositionMode_Plus)
        modes = [ways[is_own] for is_own in np.isin(places, own).tolist()] if len(covering) else None
        if look.has_teeth:  # the shape then hides all but those that stand out
            use(painter, pen(look.edge, 6, (0.3, 0.75)))
            _trace(painter, Stack(solids.index, solids.slots[own]))
        fill_mask = partial(_trace, solids=Stack(solids.index, solids.slots[places]), modes=modes)
        _draw_shape(painter, look, rect_of(bounds_of_all(bodies[:, own])), fill_mask)
        drawn = np.concatenate([drawn, own])
