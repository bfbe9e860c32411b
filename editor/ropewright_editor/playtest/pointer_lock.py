"""Qt has no pointer lock, so this one hides the pointer and puts it back whenever it strays."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QWidget

from ropewright._api.geometry import XY

_TETHER = 60  # screen px that the pointer may stray from the middle of the widget


class PointerLock:
    """A lock that is refused where a program may not move the pointer, as on Wayland."""

    def __init__(self, widget: QWidget) -> None:
        self._widget, self.pointer = widget, QPoint()  # where the pointer last was, on the screen
        self.is_locked, self._was_wanted = False, False

    def update(self, *, is_wanted: bool) -> None:
        """Take the lock when it is first wanted, unless the last event came from something else than the pointer."""
        is_new, self._was_wanted = is_wanted and not self._was_wanted, is_wanted
        if is_new and (QCursor.pos() - self.pointer).manhattanLength() < _TETHER:
            self._widget.grabMouse(Qt.CursorShape.BlankCursor)  # XWayland moves only a hidden pointer
            self.is_locked = True
            is_wanted = self._warp(QPoint(_TETHER, 0)) and self._warp(QPoint())
        if self.is_locked and not is_wanted:
            self._widget.releaseMouse()
            self.is_locked = False

    def take_travel(self) -> XY:
        """Return the pointer's movement since the last call. Events are not used, since they may predate a warp."""
        here = QCursor.pos()
        travel, self.pointer = here - self.pointer, here
        if (self._widget.mapFromGlobal(here) - self._widget.rect().center()).manhattanLength() > _TETHER:
            self._warp(QPoint())
        return travel.x(), travel.y()

    def _warp(self, offset: QPoint) -> bool:
        """Put the pointer this far from the middle of the widget, and return whether it went there."""
        self.pointer = self._widget.mapToGlobal(self._widget.rect().center() + offset)
        QCursor.setPos(self.pointer)
        return (QCursor.pos() - self.pointer).manhattanLength() < _TETHER / 2
