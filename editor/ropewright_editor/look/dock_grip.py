"""The slim title bar of a dock that a tab or a heading already names."""

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QDockWidget, QWidget

from ropewright_editor.look.appearance import theme
from ropewright_editor.look.layouts import Stretch, hbox
from ropewright_editor.look.widgets import icon_button, text_label

_HEIGHT, _FLOATING_HEIGHT = 7, 28  # screen px


class DockGrip(QWidget):
    """A row of dots to drag a dock by. While the dock floats, it shows the title and a close button instead."""

    def __init__(self, dock: QDockWidget) -> None:
        super().__init__()
        self._dock = dock
        self._parts = text_label(dock.windowTitle(), "muted"), icon_button("close", "Close the panel", dock.close)
        hbox(Stretch(self._parts[0]), self._parts[1], on=self, margins=(10, 0, 2, 0))
        self.setToolTip(f"Drag to move the {dock.windowTitle()} panel")
        dock.topLevelChanged.connect(self._follow_dock)
        self._follow_dock()

    def _follow_dock(self) -> None:
        for part in self._parts:
            part.setVisible(self._dock.isFloating())
        self._dock.setAttribute(Qt.WidgetAttribute.WA_StyledBackground, self._dock.isFloating())  # for its border
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(0, _FLOATING_HEIGHT if self._dock.isFloating() else _HEIGHT)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._dock.isFloating():
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(theme().border))
                for step in range(-2, 3):
                    painter.drawEllipse(QPointF(self.width() / 2 + 5 * step, self.height() / 2 + 0.5), 1.3, 1.3)
