"""Which part of the level the pane shows."""

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QTransform

from ropewright._api.geometry import XY

_MARGIN = 8  # screen px
_LEAST_FIT = 0.4  # a level that would be smaller than this is followed instead
_FOLLOW_ZOOM = 0.75
_CURSOR_ZOOM = 0.6
_FREE_SHARE = 0.12  # of the view, on each side of its middle, within which the player moves without it
_EASING = 0.15  # of the lag, each tick
_MOST_SCROLL = 1.0  # screen px for each px of the pointer; more would make narrow passages too hard
_LOOK_AHEAD = 0.12  # of the view, which is always in sight beyond a cursor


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
        self.zoom = fit if fit >= _LEAST_FIT else _CURSOR_ZOOM if self._is_cursor else _FOLLOW_ZOOM
        self._keep_within_level()

    def follow(self, player: XY, ticks: int) -> None:
        view = self._size / self.zoom

        def catch_up(offset: float, extent: float) -> float:
            lag = max(0.0, abs(offset) - _FREE_SHARE * extent)
            step = max(lag * (1 - (1 - _EASING) ** ticks), abs(offset) - 0.5 * extent)  # never out of sight
            return float(step if offset > 0 else -step)

        offset = QPointF(*player) - self._centre
        self._centre += QPointF(catch_up(offset.x(), view.width()), catch_up(offset.y(), view.height()))
        self._keep_within_level()

    def scroll(self, pointer: QPointF, step: QPointF) -> bool:
        """Slide the level against a step of the pointer, so that a sweep of the pane covers more than the pane shows.

        Returns False, and stays, if the pointer has come too near an edge that hides more of the level.
        """
        spare, offset, shift = self._spare, self._centre - self._area.center(), []
        for at, way, extent, hidden, scrolled in (
            (pointer.x(), step.x(), self._size.width(), spare.width(), offset.x()),
            (pointer.y(), step.y(), self._size.height(), spare.height(), offset.y()),
        ):
            room, beyond = (extent - at, hidden / 2 - scrolled) if way > 0 else (at, hidden / 2 + scrolled)
            shift.append(way * min(_MOST_SCROLL / self.zoom, max(0, hidden) / (extent * (1 - 2 * _LOOK_AHEAD))))
            if way and room < _LOOK_AHEAD * extent and beyond - abs(shift[-1]) > _MARGIN / self.zoom:
                return False
        self._centre += QPointF(*shift)
        self._keep_within_level()
        return True

    def make_room(self, player: XY) -> None:
        """Bring a player who is near an edge to the middle."""
        offset, free = QPointF(*player) - self._centre, self._size / self.zoom * (0.5 - 2 * _LOOK_AHEAD)
        if abs(offset.x()) > free.width() or abs(offset.y()) > free.height():
            self._centre += offset
            self._keep_within_level()

    @property
    def _spare(self) -> QSizeF:
        """By how much the level is larger than the view, in level px."""
        return self._area.size() - (self._size - QSizeF(2, 2) * _MARGIN) / self.zoom

    def _keep_within_level(self) -> None:
        middle, spare = self._area.center(), self._spare
        offset, half_x, half_y = self._centre - middle, max(0, spare.width() / 2), max(0, spare.height() / 2)
        self._centre = middle + QPointF(min(max(offset.x(), -half_x), half_x), min(max(offset.y(), -half_y), half_y))

    @property
    def transform(self) -> QTransform:
        """From level to pane. It shifts by whole pixels, as cached tiles do."""
        shift = QPointF(self._size.width(), self._size.height()) / 2 - self._centre * self.zoom
        return QTransform(self.zoom, 0, 0, self.zoom, round(shift.x()), round(shift.y()))
