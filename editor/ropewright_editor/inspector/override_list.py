"""The list of all that one instance overrides."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QFrame, QTreeWidget, QTreeWidgetItem, QWidget

from ropewright import Instance, LevelObject
from ropewright._api.fields import show
from ropewright._api.levels import Assets
from ropewright._api.overrides import FieldPath, original_part, overridden, single_values
from ropewright_editor.document.overrides import values_of_part
from ropewright_editor.inspector.mixture import specs_of
from ropewright_editor.inspector.rows import title_of
from ropewright_editor.look.appearance import theme
from ropewright_editor.look.icons import icon
from ropewright_editor.look.layouts import Stretch, hbox, vbox
from ropewright_editor.look.widgets import lay_out_as_table, plain_tip, sentence, text_button, text_label

WORDS, REVERT = range(2)
_MOST_LISTED, _MOST_ROWS = 200, 8  # overrides; more rows than these are scrolled


class Listed(NamedTuple):
    """One overridden value, as the list shows it."""

    key: str
    path: FieldPath
    words: str
    tip: str
    is_unused: bool


def _in_words(value: Any) -> str:
    if isinstance(value, bool) or value is None:
        return {True: "on", False: "off", None: "none"}[value]
    if isinstance(value, list) and value and isinstance(value[0], list):
        return f"{len(value):,} point{'s' * (len(value) > 1)}"
    if isinstance(value, list):
        return ", ".join(map(_in_words, value)) or "none"
    return (" ".join(value.split()) or "none") if isinstance(value, str) else show(value)


def _title(path: FieldPath, part: LevelObject | None) -> str:
    if path[0] == "properties":
        return path[-1]
    spec = specs_of(type(part)).get(path[0]) if part else None
    return " ".join([(spec and spec.title) or title_of(path[0]), *map(title_of, path[1:])]).lower()


def listed(instance: Instance, assets: Assets) -> list[Listed]:
    """Return the instance's overrides, value by value. They must be up to date."""
    faults = {(key, path): reason for key, path, reason in overridden(instance, assets).misfits}
    entries = []
    for key, fields in instance.overrides.items():
        part = original_part(instance, key, assets)
        inherited = values_of_part(part) if part else {}
        for path, value in single_values(fields).items():
            words = f"{(part and part.name) or key}: {_title(path, part)} {_in_words(value)}"
            fault = faults.get((key, path)) or faults.get((key, ()))
            was = f"The prefab has {_in_words(inherited[path])}." if path in inherited else ""
            tip = f"{words}\n{sentence(f'this is unused: {fault}') if fault else was}".strip()
            entries.append(Listed(key, path, words, tip, bool(fault)))
    return entries


class OverrideList(QWidget):
    """A row for each overridden value. A click shows its part, and the arrow beside it reverts it."""

    def __init__(self, show_part: Callable[[str], None], revert: Callable[[Listed | None], None]) -> None:
        """Make the list. `revert` is given None for all the overrides."""
        super().__init__()
        self._show_part, self._revert = show_part, revert
        self.entries: list[Listed] = []
        self._heading, self.revert_all = text_label(role="heading"), text_button("Revert All", partial(revert, None))
        self.rows = QTreeWidget(columnCount=2)
        self.rows.setHeaderHidden(True)
        self.rows.setFrameShape(QFrame.Shape.NoFrame)
        self.rows.setAccessibleName("Overrides")
        self.rows.setStyleSheet("QTreeView { background: transparent; } QTreeView::item { padding: 2px 0; }")
        lay_out_as_table(self.rows, WORDS)
        self.rows.header().setMinimumSectionSize(0)
        self.rows.itemClicked.connect(self._act)
        self.rows.itemActivated.connect(lambda item, _: self._act(item, WORDS))
        vbox(hbox(Stretch(self._heading), self.revert_all), self.rows, on=self, margins=(12, 0, 12, 12), spacing=4)

    def display(self, entries: list[Listed]) -> None:
        self.setVisible(bool(entries))
        self._heading.setText(f"Overrides ({len(entries):,})")
        self.entries = entries[:_MOST_LISTED]
        while self.rows.topLevelItemCount() > len(self.entries):
            self.rows.takeTopLevelItem(len(self.entries))
        for place, entry in enumerate(self.entries):
            item = self.rows.topLevelItem(place) or QTreeWidgetItem(self.rows)
            item.setText(WORDS, entry.words)
            item.setToolTip(WORDS, plain_tip(entry.tip))
            item.setForeground(WORDS, QColor(theme().warning if entry.is_unused else theme().text))
            item.setIcon(REVERT, icon("undo"))
            item.setToolTip(REVERT, "Revert to the prefab")
        self.rows.setFixedHeight(max(0, self.rows.sizeHintForRow(0)) * min(len(entries), _MOST_ROWS) + 2)

    def _act(self, item: QTreeWidgetItem, column: int) -> None:
        entry = self.entries[self.rows.indexOfTopLevelItem(item)]
        self.rows.clearSelection()
        self._revert(entry) if column == REVERT else self._show_part(entry.key)
