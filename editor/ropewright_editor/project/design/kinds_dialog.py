"""Project > Kinds: the kinds of object that a project declares, and their fields."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QGridLayout, QStackedWidget, QWidget

from ropewright._api.fields import DeclaredField, DeclaredKind, Flag, Number, Option, Text, fields_of, show
from ropewright_editor.assets.previews import icon_of_kind
from ropewright_editor.document.transforms import altered
from ropewright_editor.fields.editors import ChoiceEditor, EditorContext, TextEditor
from ropewright_editor.inspector.field_edits import FieldPath
from ropewright_editor.inspector.form import Form
from ropewright_editor.inspector.rows import Row
from ropewright_editor.look.layouts import hbox
from ropewright_editor.look.widgets import text_label
from ropewright_editor.project.design.dialog import DesignDialog
from ropewright_editor.project.design.entry_list import EntryList
from ropewright_editor.project.design.kinds_draft import Draft, Entry
from ropewright_editor.project.design.renamed_choices import following_choices
from ropewright_editor.project.open_project import OpenProject

_INTRODUCTION = (
    "A kind is an object for your own game, such as a lamp or a shop. Place it from the Library, and fill in its "
    "fields in the inspector. Levels keep their values when a kind, a field or an option is renamed or removed."
)
_TAKEN_OVER = "Another {0} had this name. What levels hold under it now belongs to this {0}."
_MOST_TOLD = 3  # renamed options
_DEFAULT = "The value of an entity that has none of its own."
_TYPES = {
    "number": (("min", "max"), Number(_DEFAULT, "", -1e15, 1e15, "0, or the nearest limit")),
    "text": ((), Text(_DEFAULT)),
    "flag": ((), Flag(_DEFAULT)),
    "choice": (("options",), Option(_DEFAULT)),
}


def _rows(record: type[DeclaredKind | DeclaredField], *names: str) -> list[Row]:
    specs = {name: spec for name, spec, _ in fields_of(record)}
    return [Row((name,), specs[name], record) for name in names]


class KindsDialog(DesignDialog):
    def __init__(self, parent: QWidget, project: OpenProject) -> None:
        super().__init__(parent, "Kinds", project, "kinds")
        self._draft: Draft[DeclaredKind] = Draft(self.value)
        self._around = EditorContext()
        self.kind_form = Form(_rows(DeclaredKind, "name", "color", "icon"), self._submit_to_kind)
        self._field_forms = {
            name: Form(
                [*_rows(DeclaredField, "name", "type", *own), Row(("default",), default, DeclaredField)],
                self._submit_to_field,
            )
            for name, (own, default) in _TYPES.items()
        }
        self.kinds: EntryList[DeclaredKind] = EntryList(
            "kind", DeclaredKind(name="kind"), self._update, lambda: _name(self.kind_form)
        )
        new_field = DeclaredField(name="field", type="number")
        self.fields: EntryList[DeclaredField] = EntryList(
            "field", new_field, self._update, lambda: _name(self.field_form)
        )
        self.field_form, self._stack = self._field_forms["number"], QStackedWidget()
        self._no_field = text_label("Add a field with +.", "muted")
        self._no_field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._no_kind = text_label("Add a kind with +.", "muted")
        self._no_kind.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.renames_note = text_label(role="muted", wrap=True)
        self._field_forms["choice"].editors["options",].column.addWidget(self.renames_note)
        self._lay_out()
        self._update()

    def _lay_out(self) -> None:
        for page in (self._no_field, *self._field_forms.values()):
            self._stack.addWidget(page)
        self._stack.setMinimumWidth(270)
        self._stack.setContentsMargins(0, 26, 0, 0)
        self._details, self._kind_stack = QWidget(), QStackedWidget()
        details = QGridLayout(self._details)
        details.setContentsMargins(0, 26, 0, 0)
        details.addWidget(self.kind_form, 0, 0, 1, 3)
        details.setColumnMinimumWidth(0, 6)
        details.addWidget(self.fields, 1, 1)
        details.addWidget(self._stack, 1, 2)
        details.setRowStretch(1, 1)
        for page in (self._no_kind, self._details):
            self._kind_stack.addWidget(page)
        self.column.addWidget(text_label(_INTRODUCTION, "muted", wrap=True))
        self.column.addLayout(hbox(self.kinds, self._kind_stack), 1)

    def _submit_to_kind(self, path: FieldPath, value: Any) -> None:
        if kind := self.kinds.entry_in(self._draft):
            self._draft.change(kind, path[0], self.stored(value))
        self._update()

    def _submit_to_field(self, path: FieldPath, value: Any) -> None:
        if (kind := self.kinds.entry_in(self._draft)) and (field := self.fields.entry_in(kind.fields)):
            kind.fields.change(field, path[0], value)
        self._update()
        if path == ("type",):
            self.field_form.editors[path].setFocus()  # each type has its own form

    def preview(self, value: Any) -> None:
        super().preview(following_choices(self._first, value, self.renames)[0])

    def _update(self) -> None:
        self.renames = self._draft.renames()
        self.take(self._draft.result())
        self._around, kind = self.editor_context(), self.kinds.entry_in(self._draft)
        self.kinds.display(lambda each: (icon_of_kind(self._around.assets, each), each.name))
        self._kind_stack.setCurrentWidget(self._details if kind else self._no_kind)
        if kind:
            self.kind_form.display([kind.now], self._around)
            self.kind_form.editors["name",].remark(_TAKEN_OVER.format("kind") * self._draft.takes_over(kind))
            self._show_fields(kind.fields, self.fields.entry_in(kind.fields))

    def _show_fields(self, draft: Draft[DeclaredField], entry: Entry[DeclaredField] | None) -> None:
        self.fields.display(lambda each: (QIcon(), f"{each.name}  ({each.type})"))
        if entry:
            field = entry.now
            form = self.field_form = self._field_forms[field.type]
            if isinstance(default := form.editors["default",], ChoiceEditor):
                default.offer(field.options)
            form.display([field if field.type == "number" else altered(field, default=field.initial)])
            form.editors["name",].remark(_TAKEN_OVER.format("field") * draft.takes_over(entry))
            told = [f"{show(old)} becomes {show(new)}" for old, new in entry.renames.items()]
            more = f", and {len(told) - _MOST_TOLD:,} more" * (len(told) > _MOST_TOLD)
            self.renames_note.setText(f"In every level, {', '.join(told[:_MOST_TOLD])}{more}." * bool(told))
            self.renames_note.setVisible(bool(told))
        self._stack.setCurrentWidget(self.field_form if entry else self._no_field)


def _name(form: Form) -> None:
    """Let the designer type over the name of what is new."""
    if isinstance(editor := form.editors["name",], TextEditor):
        editor.line.setFocus()
        editor.line.selectAll()
