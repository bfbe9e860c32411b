"""The list of a project's kinds, or of a kind's fields, with the buttons that add, remove and reorder them."""

from collections.abc import Callable
from functools import partial
from typing import Generic

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from ropewright_editor.fields.editors import finish_typing
from ropewright_editor.look.layouts import NO_MARGINS, Stretch, hbox, vbox
from ropewright_editor.look.widgets import icon_button, text_label
from ropewright_editor.project.design.former_names import Named
from ropewright_editor.project.design.kinds_draft import Draft, Entry

_WIDTH = 170  # screen px


class EntryList(QWidget, Generic[Named]):
    def __init__(self, noun: str, new: Named, on_change: Callable[[], None], on_add: Callable[[], None]) -> None:
        """Make the list and its buttons. `on_change` is also called when another entry is chosen."""
        super().__init__()
        self._new: Named = new
        self._draft: Draft[Named] = Draft(())
        self._on_change, self._on_add, self._place = on_change, on_add, 0
        self.list = QListWidget()
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setAccessibleName(f"{noun.capitalize()}s")
        self.list.currentRowChanged.connect(self._choose)
        self.buttons = {
            "add": icon_button("add", f"Add a {noun}", self._add),
            "remove": icon_button("remove", f"Remove the {noun}. Levels keep what they hold", self._remove),
            "up": icon_button("up", f"Move the {noun} up", partial(self._move, -1)),
            "down": icon_button("down", f"Move the {noun} down", partial(self._move, 1)),
        }
        heading = text_label(f"{noun.capitalize()}s", "heading")
        vbox(heading, self.list, hbox(*self.buttons.values(), Stretch()), on=self, margins=NO_MARGINS)
        for button in self.buttons.values():
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.pressed.connect(finish_typing)
        self.setFixedWidth(_WIDTH)

    def entry_in(self, draft: Draft[Named]) -> Entry[Named] | None:
        """Return the chosen entry, which is the first if the draft is not the one last shown."""
        self._place = max(0, min(self._place, len(draft.entries) - 1)) if draft is self._draft else 0
        self._draft = draft
        return draft.entries[self._place] if draft.entries else None

    def display(self, describe: Callable[[Named], tuple[QIcon, str]]) -> None:
        entries = self._draft.entries
        with QSignalBlocker(self.list):
            while self.list.count() != len(entries):  # the items stay, since one may be under a click
                if self.list.count() < len(entries):
                    self.list.addItem(QListWidgetItem())
                else:
                    self.list.takeItem(self.list.count() - 1)
            for place, entry in enumerate(entries):
                picture, text = describe(entry.now)
                self.list.item(place).setIcon(picture)
                self.list.item(place).setText(text)
            self.list.setCurrentRow(self._place)
        self.buttons["remove"].setEnabled(bool(entries))
        self.buttons["up"].setEnabled(self._place > 0)
        self.buttons["down"].setEnabled(self._place < len(entries) - 1)

    def _choose(self, place: int) -> None:
        finish_typing()
        self._place = place
        self._on_change()

    def _add(self) -> None:
        self._draft.add(self._new)
        self._choose(len(self._draft.entries) - 1)
        self._on_add()

    def _remove(self) -> None:
        del self._draft.entries[self._place]
        self._on_change()

    def _move(self, way: int) -> None:
        entries = self._draft.entries
        entries.insert(self._place + way, entries.pop(self._place))
        self._choose(self._place + way)
