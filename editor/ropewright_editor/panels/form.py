"""A form that is built from the fields that records declare."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import filterfalse, islice
from operator import attrgetter, eq
from typing import Any, NamedTuple

from PySide6.QtWidgets import QFormLayout, QPushButton, QWidget

from ropewright import Motion
from ropewright._editor_api import (
    Badge,
    Choice,
    Flag,
    Number,
    Pair,
    Part,
    Points,
    Properties,
    Record,
    SignalName,
    Spec,
    Terms,
    fields_of,
)
from ropewright_editor.document.spinning import FIRST_SPIN
from ropewright_editor.look.widgets import plain_tip, text_label
from ropewright_editor.panels.editors import ChoiceEditor, Editor, FlagEditor, PairEditor, Submit, TextEditor
from ropewright_editor.panels.idle_fields import why_idle
from ropewright_editor.panels.signal_editors import ConditionEditor, SignalEditor
from ropewright_editor.panels.tables import PointsEditor, PropertiesEditor

FieldPath = tuple[str, ...]
_NEW_PARTS = {"motion": ("path", Motion(path=((100, 0),))), "spin": ("spin", FIRST_SPIN)}  # with their buttons' nouns
_LAST = ("layer", "id")  # rarely edited, so they stay out of the way of Tab


class Row(NamedTuple):
    path: FieldPath
    spec: Spec
    is_present: bool = True  # for an optional part: whether every record has it


def rows_for(records: Sequence[Record], prefix: FieldPath = ()) -> Iterator[Row]:
    """The fields that all the records have, plain ones first. Points and ids are offered for one record alone."""
    kinds = dict.fromkeys(map(type, records))
    shared = [
        field
        for field in fields_of(type(records[0]))
        if all(any(other.name == field.name for other in fields_of(kind)) for kind in kinds)
        and not (len(records) > 1 and (field.name == "id" or isinstance(field.spec, Points)))
    ]
    sections = (Part, Points, Properties)
    shared.sort(key=lambda field: (isinstance(field.spec, sections), field.name in _LAST, field.name != "name"))
    for name, spec, _ in shared:
        parts = list(map(attrgetter(name), records)) if isinstance(spec, Part) else []
        is_present = all(parts)
        yield Row((*prefix, name), spec, is_present)
        if parts and is_present:
            yield from rows_for(parts, (*prefix, name))


def _sample_values(records: Sequence[Record], path: FieldPath) -> list[Any]:
    """Enough of the field's values to show what the records share, beginning with the first record's."""
    values = map(attrgetter(".".join(path)), records)
    if isinstance(first := next(values), dict):  # properties; repr, unlike ==, tells 1 from true
        filled = list(filter(None, values))
        empty: list[Any] = [{}] if 1 + len(filled) < len(records) else []
        return [first, *{repr(each): each for each in filled}.values(), *empty]
    if path[-1] == "pivot":  # its two numbers may differ apart
        return list(dict.fromkeys([first, *values]))
    return [first, *islice(filterfalse(partial(eq, first), values), 1)]


def title_of(name: str) -> str:
    return name.replace("_", " ").capitalize()


def _help_for(spec: Spec) -> str:
    if not isinstance(spec, Number):
        return spec.help
    empty = f" Leave it empty for: {spec.none_means}." if spec.none_means else ""
    return f"{spec.help} {spec.describe_range().capitalize()}.{empty}"


def _editor_for(row: Row, submit: Submit) -> Editor:
    spec = row.spec
    if isinstance(spec, Flag):
        return FlagEditor(submit)
    if isinstance(spec, Choice):
        return ChoiceEditor(submit, spec)
    if isinstance(spec, SignalName):
        return SignalEditor(submit, spec)
    if isinstance(spec, Terms):
        return ConditionEditor(submit)
    if isinstance(spec, Pair):
        return PairEditor(submit, spec)
    if isinstance(spec, Points):
        return PointsEditor(submit, spec, is_ring=row.path == ("points",))
    if isinstance(spec, Properties):
        return PropertiesEditor(submit)
    return TextEditor(submit, spec if isinstance(spec, Number) else None)


class Form(QWidget):
    def __init__(
        self, rows: list[Row], submit: Callable[[FieldPath, Any], None], parent: QWidget | None = None
    ) -> None:
        super().__init__(parent)
        self.rows = rows
        self.editors: dict[FieldPath, Editor] = {}
        self.buttons: dict[FieldPath, QPushButton] = {}
        self._layout = QFormLayout(self)
        self._layout.setContentsMargins(12, 4, 12, 12)
        self._layout.setVerticalSpacing(5)
        self._layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for row in rows:
            if isinstance(row.spec, Part):
                self._add_part(row, partial(submit, row.path))
            else:
                self._add_field(row, partial(submit, row.path))

    def _add_part(self, row: Row, submit: Submit) -> None:
        assert isinstance(row.spec, Part)
        heading = text_label(title_of(row.path[-1]), "heading")
        if not row.spec.optional:
            self._layout.addRow(heading)
            return
        noun, first = _NEW_PARTS[row.path[-1]]
        button = self.buttons[row.path] = QPushButton(f"{'Remove' if row.is_present else 'Add'} {noun}")
        button.clicked.connect(lambda: submit(None if row.is_present else lambda old: old or first))
        self._layout.addRow(heading, button)

    def _add_field(self, row: Row, submit: Submit) -> None:
        editor = self.editors[row.path] = _editor_for(row, submit)
        is_section = isinstance(row.spec, Points | Properties) and len(row.path) == 1
        label = text_label(title_of(row.path[-1]), "heading" if is_section else "")
        (editor.focusProxy() or editor).setAccessibleName(label.text())
        for widget in (label, editor):
            widget.setToolTip(plain_tip(_help_for(row.spec)))
        if is_section:
            self._layout.addRow(label)
            self._layout.addRow(editor)
        else:
            self._layout.addRow(label, editor)
        if isinstance(editor, ConditionEditor):
            self._layout.addRow(editor.terms)

    def widgets_under(self, path: FieldPath) -> list[QWidget]:
        """Those that edit this field or part, from the top down."""
        editors = (editor for own, editor in self.editors.items() if own[: len(path)] == path)
        parts = ((editor, editor.terms) if isinstance(editor, ConditionEditor) else (editor,) for editor in editors)
        return [widget for part in parts for widget in part if not widget.isHidden()]

    def display(self, records: Sequence[Record], badges: Mapping[str, Badge] = {}) -> None:
        """`badges` are those of the signals that can be chosen."""
        for path, editor in self.editors.items():
            if isinstance(editor, SignalEditor | ConditionEditor):
                editor.badges = badges
            editor.display(_sample_values(records, path))
            editor.complain("")
            self._grey_out(path, why_idle(records, path))

    def _grey_out(self, path: FieldPath, reason: str) -> None:
        editor = self.editors[path]
        if editor.isEnabled() == bool(reason):
            spec = next(row.spec for row in self.rows if row.path == path)
            for widget in filter(None, (editor, self._layout.labelForField(editor))):
                widget.setEnabled(not reason)
                widget.setToolTip(plain_tip(reason or _help_for(spec)))
