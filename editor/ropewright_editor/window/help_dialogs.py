"""The command palette and the shortcut reference. Both are made from the table of actions."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QColor, QKeyEvent
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QHeaderView,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from ropewright_editor.look.appearance import theme
from ropewright_editor.window.actions import COMMANDS, MENUS, SUBMENUS, Actions

_GESTURES = {
    "Canvas": {
        "Add to the selection": "Shift+click",
        "Select what lies beneath": "Alt+click",
        "Square, one axis, or steps of 15°": "Shift while dragging",
        "Suspend snapping": "Ctrl while dragging",
        "Add a point to an edge or a path": "Double click",
        "Nudge by a pixel, or by a cell": "Arrows, Shift+arrows",
        "End a polygon, wall or path": "Enter",
        "Drop the last point": "Backspace",
        "Cancel, or go back to Select": "Esc",
        "Zoom at the pointer": "Wheel",
        "Pan": "Middle drag, Space+drag",
    },
    "Play-test": {"Steer": "Arrows, WASD, held button", "Try again": "R"},
}


def _menu_commands() -> Iterator[tuple[str, str]]:
    """The title of each menu, with the id of each command in it."""
    for menu, layout in MENUS.items():
        for word in layout.split():
            names = SUBMENUS[word[1:]].split() if word.startswith(">") else [word]
            yield from ((menu.replace("&", ""), name) for name in names if name != "|")


class _SearchableList(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.search = QLineEdit(placeholderText="Type to search")
        self.list = QTreeWidget(columnCount=3)
        self.list.setHeaderHidden(True)
        self.list.setRootIsDecorated(False)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setStyleSheet("QTreeView::item { padding: 3px 6px; }")
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.list.header().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.rows: list[tuple[str, str, str, QAction | None]] = []  # group, title, keys
        self.found = self.rows
        layout = QVBoxLayout(self)
        layout.addWidget(self.search)
        layout.addWidget(self.list)
        self.search.textChanged.connect(self.refill)

    def refill(self) -> None:
        query = self.search.text().casefold().strip()
        self.found = [row for row in self.rows if all(word in " ".join(row[:3]).casefold() for word in query.split())]
        self.found.sort(key=lambda row: (row[1].casefold() != query, not row[1].casefold().startswith(query)))
        self.list.clear()
        for group, title, keys, action in self.found:
            item = QTreeWidgetItem(self.list, [group, title, keys])
            item.setForeground(0, QColor(theme().muted))
            if action:
                item.setIcon(1, action.icon())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            QApplication.sendEvent(self.list, event)
            event.accept()
        else:
            super().keyPressEvent(event)


class ShortcutReference(_SearchableList):
    def __init__(self, parent: QWidget, actions: Actions) -> None:
        super().__init__(parent, "Shortcuts")
        self.resize(620, 680)
        self.rows += [(group, title, keys, None) for group, rows in _GESTURES.items() for title, keys in rows.items()]
        for menu, name in _menu_commands():
            if keys := COMMANDS[name].keys:
                self.rows.append((menu, COMMANDS[name].title.replace("&", ""), ", ".join(keys), actions[name]))
        self.refill()


class CommandPalette(_SearchableList):
    def __init__(self, parent: QWidget, actions: Actions) -> None:
        super().__init__(parent, "Commands")
        self.resize(520, 400)
        self.chosen: QAction | None = None
        listed = [(menu, actions[name]) for menu, name in _menu_commands() if name != "help.palette"]
        listed += [("Panels", action) for action in actions.submenus["Panels"].actions() if action.isCheckable()]
        self.rows += [
            (menu, action.text().replace("&", ""), action.shortcut().toString(), action)
            for menu, action in listed
            if action.isEnabled()
        ]
        self.search.returnPressed.connect(self._choose)
        self.list.itemClicked.connect(self._choose)
        self.refill()

    def refill(self) -> None:
        super().refill()
        if first := self.list.topLevelItem(0):
            self.list.setCurrentItem(first)

    def _choose(self) -> None:
        if self.found:
            self.chosen = self.found[self.list.currentIndex().row()][3]
            self.accept()


def run_palette(parent: QWidget, actions: Actions) -> None:
    palette = CommandPalette(parent, actions)
    if palette.exec() and palette.chosen:
        palette.chosen.trigger()
