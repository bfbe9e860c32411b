"""The bar of the most used commands."""

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtWidgets import QMainWindow, QToolBar, QToolButton

from ropewright_editor.workspace.actions import Actions
from ropewright_editor.workspace.menus import LABELLED, MAIN_BAR, SHORT_BAR


class MainBar(QToolBar):
    """A bar beside the menus, where it takes no height from the canvas. It shrinks before it would hide a menu."""

    def __init__(self, window: QMainWindow, actions: Actions) -> None:
        super().__init__("commands", window, movable=False, iconSize=QSize(20, 20))
        self.setObjectName("commands")  # A stored layout of version 1 would pull a bar called "main" into its own row.
        self.setFixedHeight(max(34, self.fontMetrics().height() + 16))  # Left to Qt, it changes with the theme.
        self._actions, self._menus = actions, window.menuBar()
        self._fill(is_short=False)
        if self._menus.isNativeMenuBar():  # The menus are then outside the window.
            window.addToolBar(self)
        else:
            self._needed_width = self._menus.sizeHint().width() + self.sizeHint().width()
            self._menus.setCornerWidget(self)
            self._menus.setFixedHeight(self.maximumHeight() + 1)
            self._menus.installEventFilter(self)

    def _fill(self, *, is_short: bool) -> None:
        self._is_short = is_short
        self.clear()
        self._actions.fill(self, SHORT_BAR if is_short else MAIN_BAR)
        for name in () if is_short else LABELLED:
            if isinstance(button := self.widgetForAction(self._actions[name]), QToolButton):
                button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and self._is_short != (self._menus.width() < self._needed_width):
            self._fill(is_short=not self._is_short)
        return False
