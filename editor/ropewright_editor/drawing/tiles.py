"""A cache of what stands still, so that a repaint costs the same however many objects are in view."""

from collections import OrderedDict
from collections.abc import Callable, Iterable
from math import floor

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from ropewright._geometry.lattice import Box, boxes_meet
from ropewright_editor.document.index import Entry
from ropewright_editor.drawing.artist import OVERHANG, Artist
from ropewright_editor.drawing.strokes import box_of
from ropewright_editor.look.appearance import theme

_SIDE = 256  # device px
_MOST_TILES = 256  # 64 MB; more than a 4K screen shows


class TileCache:
    def __init__(self, entries_within: Callable[[Box], list[Entry]]) -> None:
        self._entries_within = entries_within
        self._tiles: OrderedDict[tuple[int, int], tuple[Box, QImage | None]] = OrderedDict()
        self._drawn_for: object = None

    def clear(self) -> None:
        self._tiles.clear()

    def invalidate(self, boxes: Iterable[Box]) -> None:
        for box in boxes:
            if not self._tiles:
                return
            for place in [place for place, (reach, _) in self._tiles.items() if boxes_meet(reach, box)]:
                del self._tiles[place]

    def paint(self, painter: QPainter, area: QRectF) -> None:
        """Draw the part of the level in `area`. The painter must only scale and shift."""
        zoom, ratio = painter.worldTransform().m11(), painter.device().devicePixelRatioF()
        if self._drawn_for != (zoom, ratio, theme()):
            self._drawn_for = zoom, ratio, theme()
            self.clear()
        span = _SIDE / (zoom * ratio)  # level px
        origin = painter.worldTransform().map(QPointF(0, 0)) * ratio
        painter.save()
        painter.resetTransform()
        for column in range(floor(area.left() / span), floor(area.right() / span) + 1):
            for row in range(floor(area.top() / span), floor(area.bottom() / span) + 1):
                if (column, row) not in self._tiles:
                    self._tiles[column, row] = self._render(QRectF(column * span, row * span, span, span), zoom, ratio)
                self._tiles.move_to_end((column, row))
                if (image := self._tiles[column, row][1]) is not None:
                    corner = QPointF(round(origin.x()) + column * _SIDE, round(origin.y()) + row * _SIDE)
                    painter.drawImage(corner / ratio, image)
        painter.restore()
        while len(self._tiles) > _MOST_TILES:
            self._tiles.popitem(last=False)

    def _render(self, area: QRectF, zoom: float, ratio: float) -> tuple[Box, QImage | None]:
        reach = box_of(area, OVERHANG / zoom)
        entries = self._entries_within(reach)
        if not entries:
            return reach, None
        image = QImage(_SIDE, _SIDE, QImage.Format.Format_ARGB32_Premultiplied)
        image.setDevicePixelRatio(ratio)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            painter.scale(zoom, zoom)
            painter.translate(-area.topLeft())
            Artist(painter, theme(), zoom).entries(entries)
        return reach, image
