"""A form of editors, which is built from rows."""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from itertools import filterfalse, islice
from operator import attrgetter, eq
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QLabel, QPushButton, QToolButton, QWidget

from ropewright import Entity, Motion, Polygon, Text, Wrap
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
    why_idle,
)
from ropewright._api.levels import HINT
from ropewright._api.objects import Area, CargoName, Region
from ropewright._api.signals import SignalName, Terms
from ropewright_editor.document.entities import values_of
from ropewright_editor.document.rooms import as_rect
from ropewright_editor.document.spinning import FIRST_SPIN
from ropewright_editor.fields.choice_editors import AmountEditor, VariantEditor, WordedEditor, variant_of
from ropewright_editor.fields.colour_editor import ColourEditor
from ropewright_editor.fields.declared_editors import Declared, declared_editor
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
from ropewright_editor.fields.level_editors import HINT_SPEC, HintEditor, TempoEditor
from ropewright_editor.fields.name_editors import CargoEditor, GroupEditor, KindEditor
from ropewright_editor.fields.paragraph_editor import ListEditor, ParagraphEditor
from ropewright_editor.fields.shape_editor import ShapeEditor
from ropewright_editor.fields.tables import PointsEditor, PropertiesEditor
from ropewright_editor.fields.widths_editor import WidthsEditor
from ropewright_editor.inspector.field_edits import DECLARED, RECTANGLE
from ropewright_editor.inspector.field_edits import FieldPath as FieldPath
from ropewright_editor.inspector.mixture import Mixture, keeps_time
from ropewright_editor.inspector.rows import WHOLE_RECORD, Row
from ropewright_editor.look.icons import icon
from ropewright_editor.look.widgets import plain_tip, text_label
from ropewright_editor.wiring.editors import ConditionEditor, SignalEditor

_NEW_PARTS = {"motion": Motion(path=((100, 0),)), "spin": FIRST_SPIN, "wrap": Wrap(way="clockwise", degrees=180)}
_WIDEST_LABEL = 84  # screen px
_ANY_NUMBER = 1e15  # a limit this large is none to speak of
_NO_CONTEXT = EditorContext()


def editor_for(owner: type[Record], name: str, spec: Spec, submit: Submit) -> Editor:
    match spec:
        case Declared():
            return declared_editor(submit, spec.field)
        case Flag():
            return FlagEditor(submit)
        case Choice() if spec.wordings:
            return WordedEditor(submit, spec)
        case Choice() | Option():
            return ChoiceEditor(submit, spec.options)
        case SignalName():
            return SignalEditor(submit, spec)
        case CargoName():
            return CargoEditor(submit, spec)
        case Terms():
            return ConditionEditor(submit)
        case Pair():
            return PairEditor(submit, spec)
        case Area():
            return ShapeEditor(submit, spec)
        case Points():
            return PointsEditor(submit, spec, is_ring=issubclass(owner, Polygon | Region))
        case Properties():
            return PropertiesEditor(submit)
        case Color():
            return ColourEditor(submit)
        case FileName():
            return FileEditor(submit, spec)
        case Many(each=Number() as each):
            return WidthsEditor(submit, each)
        case Many():
            return ListEditor(submit)
        case Number():
            return TextEditor(submit, spec)
    if (owner, name) == (Text, "text"):
        return ParagraphEditor(submit)
    if (owner, name) == (Entity, "kind"):
        return KindEditor(submit)
    return GroupEditor(submit) if name == "group" else TextEditor(submit)


def _whole_record_editor(row: Row, submit: Submit) -> Editor:
    if found := variant_of(row.owner):
        if isinstance(row.spec, Choice):
            return VariantEditor(submit, found[0], row.spec, found[1])
        assert isinstance(row.spec, Number)
        return AmountEditor(submit, found[0], row.spec, found[1])
    return HintEditor(submit) if row.spec is HINT_SPEC else TempoEditor(submit)


def _why_all_idle(records: Sequence[Record], path: FieldPath) -> str:
    """Return why the field has no effect on any of the records, or "" if it has one on some."""
    reason = ""
    for record in records:
        reason = why_idle(record, path[0]) or why_idle(reduce(getattr, path[:-1], record), path[-1])
        if not reason:
            break
    return reason


def _sample_values(records: Sequence[Record], path: FieldPath) -> list[Any]:
    """Return enough of the field's values to show what the records share, beginning with the first record's."""
    if not (path and records):
        return list(records)
    values = map(attrgetter(".".join(path)), records)
    if isinstance(first := next(values), dict):  # properties; repr, unlike ==, tells 1 from true
        filled = list(filter(None, values))
        empty: list[Any] = [{}] if 1 + len(filled) < len(records) else []
        return [first, *{repr(each): each for each in filled}.values(), *empty]
    if isinstance(first, tuple) and path[-1] in ("pivot", "to"):  # the two numbers may differ apart
        return list(dict.fromkeys([first, *values]))
    return [first, *islice(filterfalse(partial(eq, first), values), 1)]


def _help_for(row: Row) -> str:
    spec, is_whole = row.spec, row.sources == WHOLE_RECORD
    variant = found[1] if is_whole and (found := variant_of(row.owner)) else None
    if isinstance(spec, Choice) and spec.wordings:
        wordings = [*spec.wordings, *([variant.wording] if variant else [])]
        return "\n".join(f"{title}: {meaning}" for title, meaning in wordings)
    if not isinstance(spec, Number):
        return spec.help
    empty = f" Leave it empty for: {spec.none_means}." if spec.none_means else ""
    limits = f" {spec.describe_range().capitalize()}." if spec.maximum < _ANY_NUMBER else ""
    return (variant.wording.meaning if variant else spec.help) + limits + empty


def _share(some: int, total: int) -> str:
    return f"{some:,} of {total:,}" if 0 < some < total else ""


class Form(QWidget):
    """A column of editors. The rows that are folded come last, under a button that shows them."""

    def __init__(
        self, rows: list[Row], submit: Callable[[FieldPath, Any], None], parent: QWidget | None = None
    ) -> None:
        super().__init__(parent)
        self.rows = rows
        self.editors: dict[FieldPath, Editor] = {}
        self.buttons: dict[FieldPath, QPushButton] = {}
        self.shares: dict[FieldPath, QLabel] = {}  # each says how many of the records a row or a section edits
        self.summaries: dict[FieldPath, QLabel] = {}  # each says what a part means, in a sentence
        self.fold: QToolButton | None = None
        self._first_folded = 0  # of the layout's rows
        self._layout = QFormLayout(self)
        self._layout.setContentsMargins(12, 4, 12, 12)
        self._layout.setVerticalSpacing(5)
        self._layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        section: FieldPath = ()
        for row in rows:
            if row.is_folded and self.fold is None:
                self._add_fold()
            if isinstance(row.spec, Part):
                section = row.path
                self._add_part(row, partial(submit, row.path))
            else:
                self._add_field(
                    row, partial(submit, row.path), is_in_section=bool(section) and row.path[:-1] == section
                )
        self.unfold(False)

    def _add_fold(self) -> None:
        has_name = any(row.is_folded and row.path == ("name",) for row in self.rows)
        self.fold = QToolButton()
        self.fold.setText("Name, layer and more" if has_name else "More")
        self.fold.setProperty("role", "fold")
        self.fold.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.fold.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.fold.setToolTip(", ".join(row.title for row in self.rows if row.is_folded))
        self._layout.addRow(self.fold)
        self._first_folded = self._layout.rowCount()

    def unfold(self, is_open: bool) -> None:
        if self.fold:
            self.fold.setIcon(icon("expanded" if is_open else "collapsed"))
            for place in range(self._first_folded, self._layout.rowCount()):
                self._layout.setRowVisible(place, is_open)

    def _add_part(self, row: Row, submit: Submit) -> None:
        assert isinstance(row.spec, Part)
        heading = text_label(row.title, "" if row.path[-1] in row.owner.leading else "heading")
        if not row.spec.optional:
            self._layout.addRow(heading)
            return
        heading.setProperty("beside", True)
        first = _NEW_PARTS[row.path[-1]]
        button = self.buttons[row.path] = QPushButton(f"{'Remove' if row.is_present else 'Add'} {row.title.lower()}")
        button.clicked.connect(lambda: submit(None if row.is_present else lambda old: old or first))
        self.shares[row.path] = heading
        self._layout.addRow(heading, button)
        if row.spec.summary and row.is_present:
            summary = self.summaries[row.path] = text_label(role="muted")
            summary.setWordWrap(True)
            self._layout.addRow(summary)

    def _add_field(self, row: Row, submit: Submit, *, is_in_section: bool) -> None:
        is_whole = row.sources == WHOLE_RECORD
        editor = (
            _whole_record_editor(row, submit) if is_whole else editor_for(row.owner, row.path[-1], row.spec, submit)
        )
        self.editors[row.path] = editor
        has_table = isinstance(row.spec, Points | Properties) and not isinstance(editor, ShapeEditor)
        is_section = has_table and len(row.path) == 1
        is_paragraph = isinstance(editor, ParagraphEditor) and not isinstance(editor, ListEditor)
        shown = row.title
        if isinstance(row.spec, Declared):
            shown = self.fontMetrics().elidedText(shown, Qt.TextElideMode.ElideRight, _WIDEST_LABEL)
        label = text_label(shown, "heading" if is_section else "")
        (editor.focusProxy() or editor).setAccessibleName(row.title)
        for widget in (label, editor):
            widget.setToolTip(plain_tip(_help_for(row)))
        if is_section or is_paragraph or (has_table and isinstance(row.spec, Points)):
            self._layout.addRow(label)
            self._layout.addRow(editor)
        else:
            self._layout.addRow(label, editor)
        if not (is_in_section or is_whole) and (row.sources or row.path[1:]) and keeps_time(row.spec):
            editor.column.insertWidget(1, share := text_label(role="muted"))
            self.shares[row.path] = share
        if isinstance(editor, ConditionEditor):
            self._layout.addRow(editor.terms)
        elif isinstance(editor, ShapeEditor):
            self._layout.addRow(editor.corners)
        elif isinstance(editor, PropertiesEditor):
            named = [each.path[1] for each in self.rows if isinstance(each.spec, Declared)]
            editor.declared = [HINT] if any(each.spec is HINT_SPEC for each in self.rows) else named

    def control_of(self, path: FieldPath) -> QWidget | None:
        """Return the editor of a field, or the button that adds or removes a part."""
        return self.editors.get(path) or self.buttons.get(path)

    def focused_path(self) -> FieldPath | None:
        """Return the path of the row that has the keyboard, () if it is elsewhere in the form, or else None."""
        focused = self.window().focusWidget()
        if focused is None or not self.isAncestorOf(focused):
            return None
        controls: dict[FieldPath, QWidget] = {**self.editors, **self.buttons}
        return next((path for path, control in controls.items() if control.isAncestorOf(focused)), ())

    def widgets_under(self, path: FieldPath) -> list[QWidget]:
        """Return the widgets that edit this field or part, from the top down."""
        editors = (editor for own, editor in self.editors.items() if own[: len(path)] == path)
        parts = ((editor, editor.terms) if isinstance(editor, ConditionEditor) else (editor,) for editor in editors)
        return [widget for part in parts for widget in part if not widget.isHidden()]

    def display(
        self, records: Sequence[Record], context: EditorContext = _NO_CONTEXT, *, spares_typing: bool = False
    ) -> None:
        mixture = records if isinstance(records, Mixture) else Mixture(records)
        for row in self.rows:
            if editor := self.editors.get(row.path):
                editor.context = context
                if not (spares_typing and editor.is_typed_in):
                    self._display_field(row, editor, mixture)
            elif heading := self.shares.get(row.path):
                share = _share(len(mixture.having(row.path[0])), len(mixture)) if len(row.path) == 1 else ""
                heading.setText(f"{row.title}\n{share}".strip())
                self._display_summary(row, mixture)

    def _display_summary(self, row: Row, records: Mixture) -> None:
        """Say what the part means if the records agree on it, or why it means nothing."""
        if (label := self.summaries.get(row.path)) and isinstance(row.spec, Part) and row.spec.summary:
            holders = records.having(row.path[0])
            values = _sample_values(holders, row.path)
            label.setText(_why_all_idle(holders, row.path) or (row.spec.summary(values[0]) if len(values) == 1 else ""))
            label.setVisible(bool(label.text()))

    def _display_field(self, row: Row, editor: Editor, records: Mixture) -> None:
        reason = ""
        if row.path[0] == DECLARED:
            editor.display(values_of(records, editor.context.assets.kinds, row.path[1]))
        elif row.path[0] == RECTANGLE:
            editor.display(_sample_values(list(filter(None, map(as_rect, records))), row.path[1:]))
        else:
            holders = {path: records.taking_part(path) for path in row.fields}
            editor.display([value for path, own in holders.items() for value in _sample_values(own, path)])
            reason = "" if row.sources else _why_all_idle(holders[row.path], row.path)
            if label := self.shares.get(row.path):
                share = _share(sum(map(len, holders.values())), len(records))
                label.setText(share and f"for {share}")
                label.setVisible(bool(share))
        editor.complain("")
        if editor.isEnabled() == bool(reason):
            for widget in filter(None, (editor, self._layout.labelForField(editor))):
                widget.setEnabled(not reason)
                widget.setToolTip(plain_tip(reason or _help_for(row)))
