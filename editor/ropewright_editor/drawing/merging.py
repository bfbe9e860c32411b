"""Draws the solids of one look as one shape, with an edge only round the whole.

They are drawn into a mask, and the edge is what that loses when it is shrunk. A union of their outlines, or one wide
line under them all, takes twenty times as long. One that touches nothing is simply drawn, and looks the same.
"""

from collections.abc import Callable
from functools import partial
from math import ceil

import numpy as np
from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPen, QTransform

from ropewright import Wall
from ropewright._api.geometry import UNITS_PER_PIXEL, Boxes, Ints, Mask, bounds_of_all
from ropewright_editor.document.index import KIND_CODES, UPRIGHT, Stack
from ropewright_editor.drawing.outlines import polygons_of
from ropewright_editor.drawing.solid_looks import SolidLook, brush_for
from ropewright_editor.drawing.strokes import pen, rect_of, use

_Mode = QPainter.CompositionMode
_MOST_SORTED = 600  # solids; for more, one mask costs less than finding those that need none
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
    margin = -width - 1, -width - 1, width + 1, width + 1
    to_device, room = painter.worldTransform() * QTransform.fromScale(ratio, ratio), painter.viewport().size()
    device = QRect(0, 0, ceil(room.width() * max(1, ratio)), ceil(room.height() * max(1, ratio)))
    if isinstance(image := painter.device(), QImage):
        device = image.rect()
    area = to_device.mapRect(bounds).toAlignedRect().adjusted(*margin).intersected(device.adjusted(*margin))
    if area.isEmpty():
        return
    to_mask = to_device * QTransform.fromTranslate(-area.x(), -area.y())
    edge = QImage(area.size(), QImage.Format.Format_ARGB32_Premultiplied)
    edge.fill(Qt.GlobalColor.transparent)
    with QPainter(edge) as masking:
        masking.setRenderHint(QPainter.RenderHint.Antialiasing)
        masking.setTransform(to_mask)
        line = QPen(pen(look.edge, 1))  # it makes neighbours overlap, and puts the middle of the edge on the outline
        line.setWidthF(max(1, round(ratio)))
        use(masking, line, look.edge)
        fill_mask(masking)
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


def _are_alone(solids: Stack, zoom: float) -> Mask:
    """Which are in one piece, and have no other near them."""
    if len(solids) > _MOST_SORTED:
        return np.zeros(len(solids), bool)
    left, top, right, bottom = solids.bodies.astype(np.int32)
    gap = round(2 * UNITS_PER_PIXEL / zoom)
    reaches = (left[:, None] <= right + gap) & (top[:, None] <= bottom + gap)
    alone: Mask = (np.count_nonzero(reaches & reaches.T, axis=0) == 1) & (
        solids.index.kinds[solids.slots] != KIND_CODES[Wall.type]
    )
    return alone


def draw_merged(painter: QPainter, solids: Stack, looks: dict[SolidLook, Ints]) -> None:
    """`looks` has the rising places in the stack of each one's solids. The painter must only scale and shift."""
    bodies, drawn, zoom = solids.bodies, np.zeros(0, np.int64), painter.worldTransform().m11()
    is_alone = _are_alone(solids, zoom)
    for look in sorted(looks, key=lambda look: (look.has_teeth, look)):  # an order on which all tiles agree
        own = looks[look]
        if not look.has_teeth and (alone := is_alone[own]).any():
            use(painter, pen(look.edge), brush_for(look, zoom))
            _trace(painter, Stack(solids.index, solids.slots[own[alone]]))
            if not len(own := own[~alone]):
                continue
        covering = _covering(bodies, own, drawn)
        places = np.union1d(own, covering) if len(covering) else own
        ways = (_Mode.CompositionMode_Clear, _Mode.CompositionMode_SourceOver)
        modes = [ways[is_own] for is_own in np.isin(places, own).tolist()] if len(covering) else None
        if look.has_teeth:  # the shape then hides all but those that stand out
            use(painter, pen(look.edge, 6, (0.3, 0.75)))
            _trace(painter, Stack(solids.index, solids.slots[own]))
        fill_mask = partial(_trace, solids=Stack(solids.index, solids.slots[places]), modes=modes)
        _draw_shape(painter, look, rect_of(bounds_of_all(bodies[:, own])), fill_mask)
        drawn = np.concatenate([drawn, own])
