"""Editors of names that the level or its project already uses: an object's group, and an entity's kind."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu

from ropewright._api.fields import kind_named
from ropewright_editor.fields.editors import MIXED, ChoiceEditor, Submit, TextEditor, is_common
from ropewright_editor.look.widgets import plain_tip

_MOST_OFFERED = 40


def tidy_group(text: str) -> str:
    return "/".join(filter(None, map(str.strip, text.split("/"))))


class GroupEditor(TextEditor):
    def __init__(self, submit: Submit) -> None:
        super().__init__(submit)
        self.menu = QMenu(self)
        self.add_button("expanded", "Choose a group", self.open_menu)

    def open_menu(self) -> None:
        self.menu.clear()
        for group in sorted(filter(None, set(self.context.groups())))[:_MOST_OFFERED]:
            self.menu.addAction(group.replace("&", "&&"), partial(self.attempt, partial(str, group)))
        self.menu.addSeparator()
        self.menu.addAction("None", lambda: self.attempt(str))
        self.menu.popup(self.line.mapToGlobal(self.line.rect().bottomLeft()))

    def typed(self) -> str:
        return tidy_group(self.line.text())

    def display(self, values: Sequence[Any]) -> None:
        self.line.show_text(*((values[0], "none") if is_common(values) else ("", MIXED)))


class KindEditor(ChoiceEditor):
    def display(self, values: Sequence[Any]) -> None:
        kinds = self.context.assets.kinds
        is_unknown = is_common(values) and kind_named(kinds, values[0]) is None
        self.offer([kind.name for kind in kinds] + [values[0]] * is_unknown)
        super().display(values)
        self.menu.setToolTip(plain_tip(self.menu.currentText()))
        self.remark("The level's project does not declare this kind. See Project > Kinds." * is_unknown)
