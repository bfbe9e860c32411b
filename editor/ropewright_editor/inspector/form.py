"""A form that is built from the fields that records declare."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from itertools import filterfalse, islice
from operator import attrgetter, eq
from typing import Any, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QPushButton, QWidget

from ropewright import Corridor, Entity, Image, Motion, Polygon, Room, Text
from ropewright._api.fields import (
    Choice,
    Color,
    FileName,
    Flag,
    Many,
    Number,
    Option,
    Pair,
    Part,
    Points,
    Properties,
    Record,
    Spec,
    fields_of,
    why_idle,
)
from ropewright._api.signals import SignalName, Terms
from ropewright_editor.document.entities import Kinds, shared_fields, values_of
from ropewright_editor.document.spinning import FIRST_SPIN
from ropewright_editor.fields.colour_editor import ColourEditor
from ropewright_editor.fields.declared_editors import Declared, declared_editor, spec_of
from ropewright_editor.fields.editors import (
    ChoiceEditor,
    Editor,
    EditorContext,
    FlagEditor,
    PairEditor,
    Submit,
    TextEditor,
)
from ropewright_editor.fields.file_editor import FileEditor
from ropewright_editor.fields.name_editors import GroupEditor, KindEditor
from ropewright_editor.fields.paragraph_editor import ListEditor, ParagraphEditor
from ropewright_editor.fields.tables import PointsEditor, PropertiesEditor
from ropewright_editor.inspector.field_edits import DECLARED
from ropewright_editor.inspector.field_edits import FieldPath as FieldPath
from ropewright_editor.look.widgets import plain_tip, text_label
from ropewright_editor.wiring.editors import ConditionEditor, SignalEditor

_NEW_PARTS = {"motion": ("path", Motion(path=((100, 0),))), "spin": ("spin", FIRST_SPIN)}  # with their buttons' nouns
_FIRST = ("name", "text", "image", "prefab", "kind")  # they say what it is
_LAST = ("color", "sprite", "group", "layer", "id")  # rarely edited, so they stay out of the way of Tab
_TITLES = {"color": "Colour"}
_WIDEST_LABEL = 84  # screen px
_ANY_NUMBER = 1e15  # a limit this large is none to speak of
_NO_CONTEXT = EditorContext()


def editor_for(owner: type[Record], name: str, spec: Spec, submit: Submit) -> Editor:
    match spec:
        case Declared():
            return declared_editor(submit, spec.field)
        case Flag():
            return FlagEditor(submit)
        case Choice() | Option():
            return ChoiceEditor(submit, spec.options)
        case SignalName():
            return SignalEditor(submit, spec)
        case Terms():
            return ConditionEditor(submit)
        case Pair():
            return PairEditor(submit, spec)
        case Points():
            return PointsEditor(submit, spec, is_ring=owner in (Polygon, Room))
        case Properties():
            return PropertiesEditor(submit)
        case Color():
            return ColourEditor(submit)
        case FileName():
            return FileEditor(submit, spec)
        case Many():
            return ListEditor(submit)
        case Number():
            return TextEditor(submit, spec)
    if (owner, name) == (Text, "text"):
        return ParagraphEditor(submit)
    if (owner, name) == (Entity, "kind"):
        return KindEditor(submit)
    return GroupEditor(submit) if name == "group" else TextEditor(submit)


class Row(NamedTuple):
    path: FieldPath
    spec: Spec
    owner: type[Record]
    is_present: bool = True  # for an optional part: whether every record has it


def _place_of(name: str) -> int:
    return _FIRST.index(name) - len(_FIRST) if name in _FIRST else _LAST.index(name) + 1 if name in _LAST else 0


def _why_all_idle(records: Sequence[Record], path: FieldPath) -> str:
    """Return why the field has no effect on any of the records, or "" if it has one on some."""
    reason = ""
    for record in records:
        if not (reason := why_idle(reduce(getattr, path[:-1], record), path[-1])):
            break
    return reason


def rows_for(records: Sequence[Record], prefix: FieldPath = (), declared: Kinds = ()) -> Iterator[Row]:
    """Yield the fields that all the records have, plain ones first. Points and ids are for one record alone."""
    kinds, owner = dict.fromkeys(map(type, records)), type(records[0])
    shared = [
        field
        for field in fields_of(owner)
        if all(any(other.name == field.name for other in fields_of(kind)) for kind in kinds)
        and not (len(records) > 1 and (field.name == "id" or isinstance(field.spec, Points)))
        and field.name not in ("editor_layers", "overrides")  # other parts of the window edit these
        and not (
            field.name == "color" and kinds.keys() <= {Corridor, Room, Image}
        )  # they show nothing that it could tint
    ]
    sections = (Part, Points, Properties)
    shared.sort(key=lambda field: (isinstance(field.spec, sections), 0 if prefix else _place_of(field.name)))
    for name, spec, _ in shared:
        parts = list(map(attrgetter(name), records)) if isinstance(spec, Part) else []
        is_present = all(parts)
        yield Row((*prefix, name), spec, owner, is_present)
        if parts and is_present:
            yield from rows_for(parts, (*prefix, name))
        if (owner, name) == (Entity, "kind"):
            yield from (Row((DECLARED, each.name), spec_of(each), owner) for each in shared_fields(records, declared))


def _sample_values(records: Sequence[Record], path: FieldPath) -> list[Any]:
    """Return enough of the field's values to show what the records share, beginning with the first record's."""
    values = map(attrgetter(".".join(path)), records)
    if isinstance(first := next(values), dict):  # properties; repr, unlike ==, tells 1 from true
        filled = list(filter(None, values))
        empty: list[Any] = [{}] if 1 + len(filled) < len(records) else []
        return [first, *{repr(each): each for each in filled}.values(), *empty]
    if path[-1] == "pivot":  # its two numbers may differ apart
        return list(dict.fromkeys([first, *values]))
    return [first, *islice(filterfalse(partial(eq, first), values), 1)]


def title_of(name: str) -> str:
    return _TITLES.get(name) or name.replace("_", " ").capitalize()


def _help_for(spec: Spec) -> str:
    if not isinstance(spec, Number):
        return spec.help
    empty = f" Leave it empty for: {spec.none_means}." if spec.none_means else ""
    limits = f" {spec.describe_range().capitalize()}." if spec.maximum < _ANY_NUMBER else ""
    return spec.help + limits + empty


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
        editor = self.editors[row.path] = editor_for(row.owner, row.path[-1], row.spec, submit)
        is_section = isinstance(row.spec, Points | Properties) and len(row.path) == 1
        title = shown = title_of(row.path[-1])
        if isinstance(row.spec, Declared):
            title = row.path[-1]
            shown = self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, _WIDEST_LABEL)
        label = text_label(shown, "heading" if is_section else "")
        (editor.focusProxy() or editor).setAccessibleName(title)
        for widget in (label, editor):
            widget.setToolTip(plain_tip(_help_for(row.spec)))
        if is_section:
            self._layout.addRow(label)
            self._layout.addRow(editor)
        else:
            self._layout.addRow(label, editor)
        if isinstance(editor, ConditionEditor):
            self._layout.addRow(editor.terms)
        elif isinstance(editor, PropertiesEditor):
            editor.declared = [each.path[1] for each in self.rows if isinstance(each.spec, Declared)]

    def widgets_under(self, path: FieldPath) -> list[QWidget]:
        """Return the widgets that edit this field or part, from the top down."""
        editors = (editor for own, editor in self.editors.items() if own[: len(path)] == path)
        parts = ((editor, editor.terms) if isinstance(editor, ConditionEditor) else (editor,) for editor in editors)
        return [widget for part in parts for widget in part if not widget.isHidden()]

    def display(
        self, records: Sequence[Record], context: EditorContext = _NO_CONTEXT, *, spares_typing: bool = False
    ) -> None:
        for path, editor in self.editors.items():
            editor.context = context
            if spares_typing and editor.is_typed_in:
                continue
            is_declared = path[0] == DECLARED
            editor.display(
                values_of(records, context.assets.kinds, path[1]) if is_declared else _sample_values(records, path)
            )
            editor.complain("")
            self._grey_out(path, "" if is_declared else _why_all_idle(records, path))

    def _grey_out(self, path: FieldPath, reason: str) -> None:
        editor = self.editors[path]
        if editor.isEnabled() == bool(reason):
            spec = next(row.spec for row in self.rows if row.path == path)
            for widget in filter(None, (editor, self._layout.labelForField(editor))):
                widget.setEnabled(not reason)
                widget.setToolTip(plain_tip(reason or _help_for(spec)))
