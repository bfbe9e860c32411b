"""The window's actions, one for each command."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QToolBar, QWidget

from ropewright_editor.keys import key_name
from ropewright_editor.look.icons import icon
from ropewright_editor.workspace.commands import COMMANDS
from ropewright_editor.workspace.menus import (
    SUBMENUS,
    submenu_in,
)


class Actions(dict[str, QAction]):
    def __init__(self, window: QWidget, canvases: QWidget, before_each: Callable[[], None]) -> None:
        super().__init__()
        self.submenus = {title: QMenu(title, window) for title in SUBMENUS}
        for name, command in COMMANDS.items():
            action = self[name] = QAction(command.title, window)
            action.setShortcuts([QKeySequence(keys) for keys in command.keys])
            if command.icon:
                action.setIcon(icon(command.icon))
            if command.keys:
                action.setToolTip(f"{action.iconText()} ({key_name(command.keys[0])})")
            action.triggered.connect(lambda: before_each())
            if name.startswith("stack."):  # in a list, Home and End are the list's
                action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            (canvases if name.startswith("stack.") else window).addAction(action)
        for title, layout in SUBMENUS.items():
            self.fill(self.submenus[title], layout)

    def on(self, name: str, handler: Callable[[], object]) -> None:
        self[name].triggered.connect(lambda: handler())

    def fill(self, target: QMenu | QToolBar, layout: str) -> None:
        for word in layout.split():
            if word == "|":
                target.addSeparator()
            else:
                target.addAction(self.submenus[title].menuAction() if (title := submenu_in(word)) else self[word])
