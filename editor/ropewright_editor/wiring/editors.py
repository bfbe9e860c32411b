"""The inspector's editors for a signal's name and for a condition. Both offer the level's signals."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QComboBox, QLineEdit, QMenu, QPushButton, QWidget

from ropewright._api.scene import Badge
from ropewright._api.signals import SignalName, Term, read_term
from ropewright_editor.document.wiring import NEEDS
from ropewright_editor.fields.editors import MIXED, Dropdown, Editor, EditorContext, Submit, TextEditor
from ropewright_editor.look.appearance import theme
from ropewright_editor.look.icons import badge_icon, icon
from ropewright_editor.look.layouts import NO_MARGINS, Stretch, hbox, vbox
from ropewright_editor.look.widgets import icon_button, text_label

_MOST_ROWS = 50


def _list_signals(menu: QMenu, context: EditorContext, choose: Callable[[str], object]) -> None:
    menu.clear()
    for signal, badge in sorted(context.badges.items()):
        menu.addAction(badge_icon(theme(), badge), signal.replace("&", "&&"), partial(choose, signal))
    menu.addSeparator()
    menu.addAction(icon("add"), "New Signal", partial(choose, context.new_signal()))


class SignalEditor(TextEditor):
    """The editor of a signal's name, which can be typed, or chosen from the menu at the end of the line."""

    def __init__(self, submit: Submit, spec: SignalName) -> None:
        super().__init__(submit)
        self._is_required, self.menu = spec.required, QMenu(self)
        self._badge = self.line.addAction(QIcon(), QLineEdit.ActionPosition.LeadingPosition)
        self._badge.triggered.connect(self.open_menu)
        self.add_button("expanded", "Choose a signal", self.open_menu)

    def open_menu(self) -> None:
        _list_signals(self.menu, self.context, self._choose)
        if not self._is_required:
            self.menu.addAction("None", partial(self._choose, ""))
        self.menu.popup(self.line.mapToGlobal(self.line.rect().bottomLeft()))

    def _choose(self, signal: str) -> None:
        self.attempt(lambda: signal)

    def display(self, values: Sequence[Any]) -> None:
        is_common = len(set(values)) == 1
        self.line.show_text(values[0] if is_common else "", "none" if is_common else MIXED)
        badge = self.context.badges.get(self.line.text())
        self._badge.setVisible(badge is not None)
        if badge:
            self._badge.setIcon(badge_icon(theme(), badge))


class TermRow(QWidget):
    def __init__(self, replace: Callable[[Term | None], object]) -> None:
        super().__init__()
        self.need, self.signal = Dropdown(), Dropdown()
        for place, (need, meaning) in enumerate(NEEDS.items()):
            self.need.addItem(need)
            self.need.setItemData(place, f"While {meaning}", Qt.ItemDataRole.ToolTipRole)
        self.need.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        for menu in (self.need, self.signal):
            menu.setMinimumContentsLength(0)
        self.remove = icon_button("close", "Remove from the condition", lambda: replace(None))
        hbox(self.need, Stretch(self.signal), self.remove, on=self, margins=NO_MARGINS, spacing=3)
        for menu, name in ((self.need, "Need"), (self.signal, "Signal")):
            menu.setAccessibleName(name)
            menu.activated.connect(
                lambda: replace(Term(list(NEEDS)[self.need.currentIndex()], self.signal.currentText()))
            )

    def display(self, term: Term, badges: Mapping[str, Badge]) -> None:
        self.need.setCurrentText(term.need)
        self.signal.clear()
        for signal, badge in sorted(badges.items()):
            self.signal.addItem(badge_icon(theme(), badge, term.need if signal == term.signal else "some"), signal)
        self.signal.setCurrentText(term.signal)


class ConditionEditor(Editor):
    """The editor of a condition, with a row for each term. A term that is added goes to each of the objects."""

    def __init__(self, submit: Submit) -> None:
        self.adder, self._note = QPushButton("Add signal"), text_label(role="muted")
        super().__init__(submit, self.adder, self._note)
        # Spare rows are hidden, since a row cannot be deleted while it is handling a click.
        self.rows: list[TermRow] = []
        self.terms = QWidget(self)  # the form gives it a row of its own, since names need the whole width
        self._list = vbox(on=self.terms, margins=(10, 0, 0, 2), spacing=3)
        self._is_mixed, self.menu = False, QMenu(self)
        self.adder.clicked.connect(self.open_menu)

    def open_menu(self) -> None:
        _list_signals(self.menu, self.context, self._add)
        if self._is_mixed:
            self.menu.addAction("No Condition", lambda: self.attempt(tuple))
        self.menu.popup(self.adder.mapToGlobal(self.adder.rect().bottomLeft()))

    def _add(self, signal: str) -> None:
        self.attempt(lambda: lambda old: tuple(dict.fromkeys([*old, signal])))

    def _replace(self, place: int, term: Term | None) -> None:
        self.attempt(lambda: lambda old: (*old[:place], *([str(term)] if term else []), *old[place + 1 :]))

    def display(self, values: Sequence[Any]) -> None:
        self._is_mixed = len(set(values)) > 1
        terms = () if self._is_mixed else values[0]
        for place in range(len(self.rows), min(len(terms), _MOST_ROWS)):
            self.rows.append(TermRow(partial(self._replace, place)))
            self._list.addWidget(self.rows[-1])
        for place, row in enumerate(self.rows):
            row.setVisible(place < len(terms))
            if place < len(terms):
                row.display(read_term(terms[place]), self.context.badges)
        self.terms.setVisible(bool(terms))
        more = len(terms) - _MOST_ROWS
        self._note.setText(MIXED if self._is_mixed else f"{more:,} more" if more > 0 else "")
        self._note.setVisible(bool(self._note.text()))
