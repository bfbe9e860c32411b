"""The bar of tools at the window's side."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QToolBar

_ICON_SIDES = range(26, 13, -2)


class FittedBar(QToolBar):
    """Its icons shrink in a low window, where Qt would put the last tools out of sight."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().height() != event.oldSize().height():
            for side in _ICON_SIDES:
                self.setIconSize(QSize(side, side))
                if self.sizeHint().height() <= self.height():
                    break
