"""Draws thousands of small things with one call to Qt."""

from collections.abc import Callable
from math import ceil

import numpy as np
import shiboken6
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPixmap

from ropewright._api.geometry import UNITS_PER_PIXEL, Boxes, Floats, Ints

_FINE_BITS = 8  # a speck's edges fall on 1/256 of a device pixel
_FINE = 1 << _FINE_BITS


def _on_device(painter: QPainter, units: Ints, axis: int) -> Floats:
    """The painter must only scale and shift."""
    transform, ratio = painter.worldTransform(), painter.device().devicePixelRatioF()
    shift = round((transform.dy() if axis else transform.dx()) * ratio * _FINE) / _FINE
    places: Floats = np.rint(units * (transform.m11() * ratio * _FINE / UNITS_PER_PIXEL)) / _FINE + shift
    return places


def coverage(xs: Ints, ys: Ints, width: int, height: int) -> Floats:
    """Return how much of each pixel some boxes cover. `xs` and `ys` have rows of near and far edges, times _FINE.

    Each corner is entered in a table of differences, shared among four pixels; summing that both ways fills the boxes.
    """
    signs = np.array([[1], [-1], [1], [-1]], np.int32)
    columns, rows = (np.concatenate([edges >> _FINE_BITS, (edges >> _FINE_BITS) + 1]) for edges in (xs, ys))
    across, down = (np.concatenate([_FINE - edges % _FINE, edges % _FINE]) * signs for edges in (xs, ys))
    places, shares = rows[:, None] * (width + 2) + columns[None], down[:, None] * across[None]
    table = np.bincount(places.ravel(), shares.ravel(), (width + 2) * (height + 2)).reshape(height + 2, -1)
    covered: Floats = table.cumsum(axis=0).cumsum(axis=1)[:height, :width] / _FINE**2
    return covered


def draw_specks(painter: QPainter, boxes: Boxes, colour: str) -> None:
    ratio = painter.device().devicePixelRatioF()
    room = painter.viewport().size()
    edges, corner, size = [], [], []
    for axis, side in enumerate((room.width(), room.height())):
        both = np.clip(_on_device(painter, boxes[axis::2], axis), 0, ceil(side * max(1, ratio)))
        corner.append(int(both.min()))
        size.append(ceil(both.max()) - corner[-1])
        edges.append(((both - corner[-1]) * _FINE).astype(np.int32))
    if not all(size):
        return
    pixels = (np.minimum(coverage(edges[0], edges[1], size[0], size[1]), 1) * 255 + 0.5).astype(np.uint32) << 24
    pixels |= QColor(colour).rgb() & 0xFFFFFF
    image = QImage(pixels.data, size[0], size[1], 4 * size[0], QImage.Format.Format_ARGB32)
    image.setDevicePixelRatio(ratio)
    painter.save()
    painter.resetTransform()
    painter.drawImage(QPointF(corner[0], corner[1]) / ratio, image)
    painter.restore()


def picture_of(draw: Callable[[QPainter], None], reach: float, ratio: float, zoom: float = 1) -> QPixmap:
    """Return a picture of what `draw` paints within `reach` screen px of (0, 0)."""
    half = ceil(reach * ratio)
    picture = QPixmap(2 * half, 2 * half)
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(half / ratio, half / ratio)
        painter.scale(zoom, zoom)
        draw(painter)
    return picture


def stamp(painter: QPainter, centres: Ints, reach: float, draw: Callable[[QPainter], None]) -> None:
    """Repeat a picture at these points, to the nearest device pixel.

    `centres` has a row of xs and a row of ys. The rest is as for `picture_of`.
    """
    if not centres.shape[1]:
        return
    ratio, zoom = painter.device().devicePixelRatioF(), painter.worldTransform().m11()
    picture = picture_of(draw, reach, ratio, zoom)
    picture.setDevicePixelRatio(1)
    # An array of QPainter.PixmapFragment: centre, source rect, scales, rotation and opacity.
    fragments = np.tile([0, 0, 0, 0, picture.width(), picture.height(), 1, 1, 0, 1.0], (centres.shape[1], 1))
    for axis in (0, 1):
        fragments[:, axis] = np.floor(_on_device(painter, centres[axis], axis) + 0.5)
    painter.save()
    painter.resetTransform()
    painter.scale(1 / ratio, 1 / ratio)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    first = shiboken6.wrapInstance(fragments.ctypes.data, QPainter.PixmapFragment)
    painter.drawPixmapFragments(first, len(fragments), picture)  # type: ignore[arg-type]
    painter.restore()
