"""The bar of tools at the window's side."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QToolBar

# In px: an icon's side, and the room above and below it and round a separator.
_FITS = ((26, 4), (26, 3), (24, 3), (22, 3), (22, 2), (20, 2), (20, 1), (18, 1), (16, 1), (14, 1))
_STYLE = "QToolButton {{ padding: {0}px 4px; }} QToolBar::separator {{ margin: {1}px 5px; }}"


class FittedBar(QToolBar):
    """A tool bar whose icons close up and shrink in a low window, where Qt would put the last out of sight."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().height() != event.oldSize().height():
            for side, room in _FITS:
                self.setStyleSheet(_STYLE.format(room, room + 1))
                self.setIconSize(QSize(side, side))
                if self.sizeHint().height() <= self.height():
                    break
