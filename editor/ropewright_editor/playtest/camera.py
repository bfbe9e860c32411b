"""Which part of the level the pane shows."""

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QTransform

from ropewright._geometry.lattice import XY

_MARGIN = 8  # screen px
_LEAST_FIT = 0.4  # a level that would be smaller than this is followed instead
_FOLLOW_ZOOM = 0.75
_FREE_SHARE = 0.12  # of the view, on each side of its middle, within which the player moves without it
_FREE_SHARE_FOR_CURSOR = 0.32
_EASING = 0.15  # of the lag, each tick
_CURSOR_EASING = 0.06  # the level slides under a still pointer, which moves the player; so, gently


class Camera:
    def __init__(self, area: QRectF, player: XY, *, is_cursor: bool) -> None:
        self._area, self._is_cursor = area, is_cursor
        self._centre = QPointF(*player)
        self._size = QSizeF(1, 1)
        self.zoom = 1.0

    def resize(self, size: QSizeF) -> None:
        self._size = size
        fit = min(
            (size.width() - 2 * _MARGIN) / self._area.width(), (size.height() - 2 * _MARGIN) / self._area.height()
        )
        self.zoom = fit if fit >= _LEAST_FIT else _FOLLOW_ZOOM
        self._keep_within_level()

    def follow(self, player: XY, ticks: int) -> None:
        share, easing = (_FREE_SHARE_FOR_CURSOR, _CURSOR_EASING) if self._is_cursor else (_FREE_SHARE, _EASING)
        view = self._size / self.zoom

        def catch_up(offset: float, extent: float) -> float:
            lag = max(0.0, abs(offset) - share * extent)
            step = max(lag * (1 - (1 - easing) ** ticks), abs(offset) - 0.5 * extent)  # never out of sight
            return float(step if offset > 0 else -step)

        offset = QPointF(*player) - self._centre
        self._centre += QPointF(catch_up(offset.x(), view.width()), catch_up(offset.y(), view.height()))
        self._keep_within_level()

    def _keep_within_level(self) -> None:
        middle, spare = self._area.center(), self._area.size() - (self._size - QSizeF(2, 2) * _MARGIN) / self.zoom
        offset, half_x, half_y = self._centre - middle, max(0, spare.width() / 2), max(0, spare.height() / 2)
        self._centre = middle + QPointF(min(max(offset.x(), -half_x), half_x), min(max(offset.y(), -half_y), half_y))

    @property
    def transform(self) -> QTransform:
        """From level to pane. It shifts by whole pixels, as cached tiles do."""
        shift = QPointF(self._size.width(), self._size.height()) / 2 - self._centre * self.zoom
        return QTransform(self.zoom, 0, 0, self.zoom, round(shift.x()), round(shift.y()))
