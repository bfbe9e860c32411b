"""A cache of what stands still, so that a repaint costs the same however many objects are in view."""

from collections import OrderedDict, deque
from collections.abc import Callable
from itertools import product
from math import floor, inf
from time import monotonic
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from ropewright._api.geometry import ORIGIN, Box, Boxes, Point, meeting
from ropewright_editor.document.index import Stack
from ropewright_editor.drawing.artist import OVERHANG, Artist
from ropewright_editor.drawing.strokes import box_of, point_of
from ropewright_editor.look.appearance import theme

_SIDE = 128  # device px; a crowded tile twice as wide takes longer than a frame to draw
_MOST_TILES = 1024  # 64 MB; more than a 4K screen shows
_BUDGET = 0.008  # seconds of drawing new tiles in one paint
_MOST_AT_ONCE = 400  # objects


class _Tile(NamedTuple):
    area: QRectF
    reach: Box  # of the objects that may show in it
    image: QImage | None


class TileCache:
    def __init__(
        self,
        within: Callable[[Box], Stack],
        draw: Callable[[Artist, Stack], None] = Artist.stack,
        repaint: Callable[[], None] | None = None,
    ) -> None:
        """Make an empty cache. With `repaint`, a slow paint shows outdated tiles, and asks to be called again."""
        self._within, self._draw, self._repaint = within, draw, repaint
        self._tiles: OrderedDict[tuple[int, int], _Tile] = OrderedDict()
        self._outdated: deque[_Tile] = deque(maxlen=_MOST_TILES)
        self._drawn_for: object = None
        self._is_hurried = False

    def clear(self) -> None:
        self._outdated.extend(self._tiles.values())
        self._tiles.clear()

    def invalidate(self, boxes: Boxes) -> None:
        for place in [place for place, tile in self._tiles.items() if meeting(boxes, tile.reach).any()]:
            self._outdated.append(self._tiles.pop(place))

    def hurry(self) -> None:
        """Have the next paint leave no tile outdated, if few objects are in it: a wide shape would be seen torn."""
        self._is_hurried = True

    def paint(self, painter: QPainter, area: QRectF, step: Point = ORIGIN) -> None:
        """Draw the part of the level in `area`, with everything moved by `step`.

        The painter must only scale and shift.
        """
        zoom, ratio = painter.worldTransform().m11(), painter.device().devicePixelRatioF()
        if self._drawn_for != (zoom, ratio, theme()):
            self._drawn_for = zoom, ratio, theme()
            self.clear()
        span, area = _SIDE / (zoom * ratio), area.translated(-point_of(step))  # level px
        origin = painter.worldTransform().map(point_of(step)) * ratio
        left, top, deadline, missing = round(origin.x()), round(origin.y()), inf, []
        columns = range(floor(area.left() / span), floor(area.right() / span) + 1)
        rows = range(floor(area.top() / span), floor(area.bottom() / span) + 1)
        if self._is_hurried:
            self._is_hurried = False
            self._render_at_once([place for place in product(columns, rows) if place not in self._tiles], zoom, ratio)
        painter.save()
        painter.resetTransform()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for column in columns:
            for row in rows:
                if (column, row) not in self._tiles:
                    square = QRectF(column * span, row * span, span, span)
                    if monotonic() > deadline:
                        missing.append(square)
                        continue
                    deadline = min(deadline, monotonic() + _BUDGET) if self._repaint else inf
                    self._tiles[column, row] = self._render(square, zoom, ratio)
                self._tiles.move_to_end((column, row))
                if (image := self._tiles[column, row].image) is not None:
                    painter.drawImage(QPointF((left + column * _SIDE) / ratio, (top + row * _SIDE) / ratio), image)
        painter.restore()
        while len(self._tiles) > _MOST_TILES:
            self._tiles.popitem(last=False)
        if missing and self._repaint:
            self._stand_in(painter, missing, point_of(step))
            self._repaint()
        else:
            self._outdated.clear()

    def _stand_in(self, painter: QPainter, squares: list[QRectF], shift: QPointF) -> None:
        outdated = list(self._outdated)
        areas = np.array([tile.area.getCoords() for tile in outdated]).reshape(-1, 4).T
        for square in squares:
            left, top, right, bottom = square.left(), square.top(), square.right(), square.bottom()
            is_under = (areas[0] < right) & (left < areas[2]) & (areas[1] < bottom) & (top < areas[3])
            tiles = [outdated[place] for place in np.flatnonzero(is_under)]
            painter.save()
            painter.translate(shift)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.setClipRect(square, Qt.ClipOperation.IntersectClip)
            for area, _, image in tiles:
                if image is not None and area.width() == tiles[-1].area.width():  # of the latest zoom alone
                    painter.drawImage(area, image)
            painter.restore()

    def _render_at_once(self, places: list[tuple[int, int]], zoom: float, ratio: float) -> None:
        if not places:
            return
        span, (columns, rows) = _SIDE / (zoom * ratio), zip(*places, strict=True)
        left, top = min(columns), min(rows)
        area = QRectF(left * span, top * span, (max(columns) + 1 - left) * span, (max(rows) + 1 - top) * span)
        if 0 < len(stack := self._within(box_of(area, OVERHANG / zoom))) <= _MOST_AT_ONCE:
            image = self._picture(stack, area, zoom, ratio)
            for column, row in places:
                square = QRectF(column * span, row * span, span, span)
                part = image.copy((column - left) * _SIDE, (row - top) * _SIDE, _SIDE, _SIDE)
                self._tiles[column, row] = _Tile(square, box_of(square, OVERHANG / zoom), part)

    def _render(self, area: QRectF, zoom: float, ratio: float) -> _Tile:
        stack = self._within(reach := box_of(area, OVERHANG / zoom))
        return _Tile(area, reach, self._picture(stack, area, zoom, ratio) if stack else None)

    def _picture(self, stack: Stack, area: QRectF, zoom: float, ratio: float) -> QImage:
        image = QImage((area.size() * zoom * ratio).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
        image.setDevicePixelRatio(ratio)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            painter.scale(zoom, zoom)
            painter.translate(-area.topLeft())
            self._draw(Artist(painter, theme(), zoom), stack)
        return image
