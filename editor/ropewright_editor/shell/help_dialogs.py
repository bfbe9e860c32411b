"""The command palette and the shortcut reference. Both are made from the table of actions."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QColor, QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from ropewright_editor.inspector.kind_menu import kinds_listed
from ropewright_editor.keys import key_name, with_key_names
from ropewright_editor.look.appearance import theme
from ropewright_editor.look.layouts import resize_within_screen, vbox
from ropewright_editor.look.widgets import lay_out_as_table, text_label
from ropewright_editor.shell.synonyms import synonyms_of
from ropewright_editor.workspace.actions import Actions
from ropewright_editor.workspace.commands import COMMANDS, KINDS_MENU
from ropewright_editor.workspace.menus import LEVEL_LIST_KEYS, MENUS, commands_in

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
        "Zoom at the pointer": "Wheel, pinch",
        "Pan": "Middle drag, Space+drag, two fingers",
    },
    "Play-test": {"Steer": "Arrows, WASD, held button", "Try again": "R"},
    "Project panel": {COMMANDS[name].title.replace("&", ""): keys[0] for name, keys in LEVEL_LIST_KEYS.items()},
}


def _menu_commands() -> Iterator[tuple[str, str]]:
    """The title of each menu, with the id of each command in it."""
    for menu, layout in MENUS.items():
        yield from ((menu.replace("&", ""), name) for name in commands_in(layout))


class _Row(NamedTuple):
    group: str
    title: str
    keys: str
    action: QAction | None = None
    synonyms: str = ""
    is_enabled: bool = True

    def rank(self, query: str) -> tuple[bool, ...]:
        """Return a sort key, lowest for the best match. A whole title wins even if disabled, lest Enter run another."""
        title = self.title.casefold()
        is_synonym = query in self.synonyms.split()
        return title != query, not self.is_enabled, not title.startswith(query), query not in title, not is_synonym

    def matches(self, query: str) -> bool:
        """Return whether the command matches. A synonym counts only from its beginning, since it is not shown."""
        shown = f"{self.group} {self.title} {self.keys}".casefold()
        return all(word in shown or f" {word}" in f" {self.synonyms}" for word in query.split())


class _SearchableList(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.search = QLineEdit(placeholderText="Type to search")
        self.list = QTreeWidget(columnCount=3)
        self.list.setHeaderHidden(True)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setStyleSheet("QTreeView::item { padding: 3px 6px; }")
        lay_out_as_table(self.list, 1)
        self.rows: list[_Row] = []
        self.found = self.rows
        self.note = text_label(role="muted", wrap=True)
        vbox(self.search, self.note, self.list, on=self)
        self.search.textChanged.connect(self.refill)

    def refill(self) -> None:
        query = self.search.text().casefold().strip()
        self.found = sorted((row for row in self.rows if row.matches(query)), key=lambda row: row.rank(query))
        self.list.clear()
        for row in self.found:
            item = QTreeWidgetItem(self.list, [row.group, row.title, row.keys])
            item.setDisabled(not row.is_enabled)
            if row.is_enabled:
                item.setForeground(0, QColor(theme().muted))
            if row.action:
                item.setIcon(1, row.action.icon())
        if not self.found:
            self.note.setText("Nothing matches. Try another word.")
        else:
            self.note.setText("Greyed commands cannot be used now. Most need a selection or a game.")
        self.note.setVisible(not any(row.is_enabled for row in self.found))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            QApplication.sendEvent(self.list, event)
            event.accept()
        else:
            super().keyPressEvent(event)


class ShortcutReference(_SearchableList):
    def __init__(self, parent: QWidget, actions: Actions) -> None:
        super().__init__(parent, "Shortcuts")
        resize_within_screen(self, QSize(620, 680))
        for group, gestures in _GESTURES.items():
            self.rows += [_Row(group, title, with_key_names(keys)) for title, keys in gestures.items()]
        for menu, name in _menu_commands():
            if keys := ", ".join(map(key_name, COMMANDS[name].keys)):
                title = COMMANDS[name].title.replace("&", "")
                self.rows.append(_Row(menu, title, keys, actions[name], synonyms_of(name)))
        self.refill()


class CommandPalette(_SearchableList):
    def __init__(self, parent: QWidget, actions: Actions) -> None:
        super().__init__(parent, "Commands")
        self.resize(520, 400)
        self.chosen: QAction | None = None
        listed = [(menu, actions[name], synonyms_of(name)) for menu, name in _menu_commands() if name != "help.palette"]
        listed += [("Panels", action, "") for action in actions.submenus["Panels"].actions() if action.isCheckable()]
        (kinds := actions.submenus[KINDS_MENU]).aboutToShow.emit()
        listed += [("Select all", action, "kind type") for action in kinds_listed(kinds)]
        for menu, action, synonyms in listed:
            title, keys = action.text().replace("&", ""), key_name(action.shortcut().toString())
            self.rows.append(_Row(menu, title, keys, action, synonyms, action.isEnabled()))
        self.search.returnPressed.connect(self._choose)
        self.list.itemClicked.connect(self._choose)
        self.refill()

    def refill(self) -> None:
        super().refill()
        if (first := self.list.topLevelItem(0)) and not first.isDisabled():
            self.list.setCurrentItem(first)

    def _choose(self, clicked: QTreeWidgetItem | None = None) -> None:
        if (item := clicked or self.list.currentItem()) and not item.isDisabled():
            self.chosen = self.found[self.list.indexOfTopLevelItem(item)].action
            self.accept()


def run_palette(parent: QWidget, actions: Actions) -> None:
    palette = CommandPalette(parent, actions)
    if palette.exec() and palette.chosen:
        palette.chosen.trigger()
