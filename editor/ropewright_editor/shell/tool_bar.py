"""The bar of tools at the window's side, which has a button for each group of tools."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPoint, QPointF, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QColor, QEnterEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QToolBar, QToolButton, QWidget

from ropewright_editor.keys import key_name
from ropewright_editor.look.appearance import theme
from ropewright_editor.look.layouts import Stretch, hbox, vbox
from ropewright_editor.look.widgets import action_button, text_label
from ropewright_editor.tools.catalogue import TOOL_GROUPS
from ropewright_editor.workspace.actions import Actions

_ICON = QSize(24, 24)
_OPEN_MS = 200  # A pointer that only crosses the bar opens nothing.
_CLOSE_MS = 300  # The pointer may cut the corner on its way to the list.


class Flyout(QFrame):
    """A list of a group's tools, with their names and keys. Unlike a menu, it grabs no keys and no pointer."""

    def __init__(self, window: QWidget, title: str, tools: Sequence[QAction]) -> None:
        super().__init__(window)
        self.setObjectName("flyout")
        self.hide()
        self.closing = QTimer(self, singleShot=True, interval=_CLOSE_MS)
        self.closing.timeout.connect(self.hide)
        self.buttons = [self._button_for(tool) for tool in tools]
        heading = text_label(title, "muted")
        heading.setContentsMargins(7, 4, 7, 4)
        vbox(heading, *self.buttons, on=self, margins=(4, 4, 4, 4), spacing=0)

    def _button_for(self, tool: QAction) -> QToolButton:
        button = action_button(tool)
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        button.setIconSize(_ICON)
        key = text_label(key_name(tool.shortcut().toString()), "muted")
        button.setMinimumWidth(button.sizeHint().width() + key.sizeHint().width() + 20)
        hbox(Stretch(), key, on=button, margins=(0, 0, 8, 0))
        button.clicked.connect(self.hide)
        return button

    def enterEvent(self, event: QEnterEvent) -> None:
        self.closing.stop()

    def leaveEvent(self, event: QEvent) -> None:
        self.closing.start()


class GroupButton(QToolButton):
    """The button of a group. A click takes up the tool last used from it, and pointing at it lists them all."""

    def __init__(self, window: QWidget, title: str, tools: Sequence[QAction]) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setIconSize(_ICON)
        self.flyout = Flyout(window, title, tools)
        self._opening = QTimer(self, singleShot=True, interval=_OPEN_MS)
        self._opening.timeout.connect(self.open)
        self.setCheckable(True)
        self.setAccessibleName(title)
        self._tools, self.tool = tools, tools[0]
        self.clicked.connect(self._take_up_tool)
        for tool in tools:
            tool.toggled.connect(self._follow_tools)
        self._follow_tools()

    def _follow_tools(self) -> None:
        self.tool = next((tool for tool in self._tools if tool.isChecked()), self.tool)
        self.setIcon(self.tool.icon())
        self.setChecked(self.tool.isChecked())
        self._opening.stop()
        self.flyout.hide()

    def _take_up_tool(self) -> None:
        """Take up the tool, and clear the way to the inspector. A second click lists the tools, as for a finger."""
        wants_list = self.tool.isChecked() and self.flyout.isHidden()
        self.tool.trigger()
        self._follow_tools()
        if wants_list:
            self.open()

    def open(self) -> None:
        window, flyout = self.window(), self.flyout
        for other in window.findChildren(Flyout):
            other.hide()
        flyout.adjustSize()
        corner = self.mapTo(window, QPoint(self.width() + 2, -4))
        flyout.move(corner.x(), max(0, min(corner.y(), window.height() - flyout.height())))
        flyout.closing.stop()
        flyout.show()
        flyout.raise_()

    def enterEvent(self, event: QEnterEvent) -> None:
        super().enterEvent(event)
        self._opening.start()
        self.flyout.closing.stop()

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self._opening.stop()
        self.flyout.closing.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the button, with a small triangle in its corner to say that there are more tools."""
        super().paintEvent(event)
        corner = QPointF(self.width() - 2, self.height() - 2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme().muted))
            painter.drawPolygon([corner, corner - QPointF(4.5, 0), corner - QPointF(0, 4.5)])


class ToolBar(QToolBar):
    def __init__(self, window: QWidget, actions: Actions) -> None:
        super().__init__("tools", movable=False, iconSize=_ICON)
        self.setObjectName("tools")
        for title, group in TOOL_GROUPS.items():
            tools = [actions[f"tool.{name}"] for name in group]
            if len(tools) > 1:
                self.addWidget(GroupButton(window, title, tools))
            else:
                self.addAction(tools[0])
