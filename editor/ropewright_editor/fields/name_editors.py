"""Editors of names that the level or its project already uses: an object's group, its cargo, and an entity's kind."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu

from ropewright._api.fields import kind_named
from ropewright._api.objects import FIRST_CARGO, CargoName
from ropewright_editor.fields.editors import MIXED, ChoiceEditor, Submit, TextEditor, is_common
from ropewright_editor.look.appearance import theme
from ropewright_editor.look.icons import badge_icon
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


class CargoEditor(TextEditor):
    """The editor of a cargo's name, which can be typed, or chosen from the names that the level uses."""

    def __init__(self, submit: Submit, spec: CargoName) -> None:
        super().__init__(submit)
        self._is_required, self.menu = spec.required, QMenu(self)
        self.add_button("expanded", "Choose a cargo", self.open_menu)

    def open_menu(self) -> None:
        self.menu.clear()
        for name in sorted(self.context.cargo)[:_MOST_OFFERED] or [FIRST_CARGO]:
            action = self.menu.addAction(name.replace("&", "&&"), partial(self.attempt, partial(str, name)))
            if badge := self.context.cargo.get(name):
                action.setIcon(badge_icon(theme(), badge))
        if not self._is_required:
            self.menu.addSeparator()
            self.menu.addAction("None", lambda: self.attempt(str))
        self.menu.popup(self.line.mapToGlobal(self.line.rect().bottomLeft()))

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
