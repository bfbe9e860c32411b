"""Editors of the fields that a project declares. They submit None for the field's default."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ropewright import LevelError
from ropewright._api.fields import DeclaredField, Number, Spec, format_number, is_same, read_number
from ropewright_editor.document.entities import Value
from ropewright_editor.fields.arithmetic import Relative
from ropewright_editor.fields.editors import MIXED, ChoiceEditor, Editor, FlagEditor, Submit, TextEditor
from ropewright_editor.look.widgets import icon_button, sentence, text_label


@dataclass(frozen=True)
class Declared(Spec):
    field: DeclaredField


@dataclass(frozen=True)
class _Range(Number):
    """A number's spec whose description leaves out any limit that the designer did not set."""

    wording: str = ""

    def describe_range(self) -> str:
        return self.wording or super().describe_range()


def _range_of(field: DeclaredField) -> Number | None:
    if not isinstance(spec := field.spec, Number):
        return None
    limits = {"at least": field.min, "at most": field.max}
    given = [f"{words} {format_number(limit)}" for words, limit in limits.items() if limit is not None]
    return _Range("", "", spec.minimum, spec.maximum, "the default", given[0] if len(given) == 1 else "")


def _text_of(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def spec_of(field: DeclaredField) -> Declared:
    number, is_limited = _range_of(field), (field.min, field.max) != (None, None)
    limits = f", {number.describe_range()}" if number and is_limited else ""
    return Declared(f"{field.name}: {field.type}{limits}. Default: {_text_of(field.initial) or 'empty'}.", field)


class DeclaredEditor(Editor):
    """An editor with a button that goes back to the default, and a remark on a stored value that is not allowed."""

    field: DeclaredField

    def declare(self, field: DeclaredField) -> None:
        self.field = field
        self.resetter = icon_button("undo", "Use the default", lambda: self.attempt(lambda: None))
        self.row.addWidget(self.resetter)

    def show_values(self, values: list[Any], *, is_default: bool) -> None:
        """Show the distinct values: two or more if the entities differ, and none if the stored one is not allowed."""
        raise NotImplementedError

    def display(self, values: Sequence[Value]) -> None:
        is_default = not any(each.is_own for each in values)
        allowed: list[Any] = []
        fault = ""
        for value, _ in values:
            try:
                cleaned = self.field.clean((_range_of(self.field) or self.field.spec).clean(value))
            except LevelError as error:
                fault = fault or sentence(f"the stored value {error}")
            else:
                allowed += [] if any(is_same(cleaned, each) for each in allowed[:2]) else [cleaned]
        self.show_values([] if fault else allowed, is_default=is_default)
        self.resetter.setEnabled(not is_default)
        self.remark(fault)


class DeclaredLine(DeclaredEditor, TextEditor):
    def __init__(self, submit: Submit, field: DeclaredField) -> None:
        TextEditor.__init__(self, submit, _range_of(field))
        self.declare(field)

    def typed(self) -> Any:
        value, number = TextEditor.typed(self), _range_of(self.field)
        if isinstance(value, Relative):
            return lambda old: self.field.clean(value(read_number(old)))
        return None if value is None else self.field.clean(number.clean(value) if number else value)

    def show_values(self, values: list[Any], *, is_default: bool) -> None:
        self._values = values or [None]
        text = _text_of(values[0]) if len(values) == 1 else ""
        if len(values) == 1 and is_default:
            self.line.show_text("", f"{text or 'empty'} (default)")
        else:
            self.line.show_text(text, MIXED if values[1:] else "")


class DeclaredFlag(DeclaredEditor, FlagEditor):
    def __init__(self, submit: Submit, field: DeclaredField) -> None:
        FlagEditor.__init__(self, submit)
        self.mark = text_label(role="muted")
        self.row.addWidget(self.mark, 1)
        self.declare(field)

    def show_values(self, values: list[Any], *, is_default: bool) -> None:
        FlagEditor.display(self, values or [False, True])
        self.mark.setText("(default)" * is_default)


class DeclaredChoice(DeclaredEditor, ChoiceEditor):
    def __init__(self, submit: Submit, field: DeclaredField) -> None:
        ChoiceEditor.__init__(self, submit, field.options)
        self.declare(field)

    def show_values(self, values: list[Any], *, is_default: bool) -> None:
        is_one = len(values) == 1
        self.menu.setPlaceholderText(f"{values[0]} (default)" if is_one else MIXED if values else " ")
        self.menu.setCurrentIndex(self.field.options.index(values[0]) if is_one and not is_default else -1)


def declared_editor(submit: Submit, field: DeclaredField) -> DeclaredEditor:
    if field.type == "flag":
        return DeclaredFlag(submit, field)
    return DeclaredChoice(submit, field) if field.type == "choice" else DeclaredLine(submit, field)
