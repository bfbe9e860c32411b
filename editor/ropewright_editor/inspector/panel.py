"""The inspector: the selected objects' fields, or the level's when nothing is selected."""

from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, Qt, QTimer, Signal, SignalInstance
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QLabel, QMenu, QScrollArea, QSizePolicy, QWidget

from ropewright import Entity, LevelError
from ropewright._api.fields import show, up_to_date
from ropewright._api.objects import motion_of, spin_of
from ropewright._api.signals import conditions_of
from ropewright_editor.assets.intake import bring_in
from ropewright_editor.assets.keeper import AssetKeeper
from ropewright_editor.document.change import Change
from ropewright_editor.document.document import Document
from ropewright_editor.document.selecting import selectable
from ropewright_editor.document.transforms import altered
from ropewright_editor.fields.editors import EditorContext, finish_typing
from ropewright_editor.inspector.bulk_edits import change_tempo, each_edited
from ropewright_editor.inspector.field_edits import DECLARED, FieldPath, with_value
from ropewright_editor.inspector.form import Form
from ropewright_editor.inspector.heading import heading_of
from ropewright_editor.inspector.instance_parts import InstanceParts
from ropewright_editor.inspector.kind_menu import list_kinds
from ropewright_editor.inspector.mixture import Mixture
from ropewright_editor.inspector.rows import Row
from ropewright_editor.inspector.selection_rows import TEMPO_ROW, needless_fields, selection_rows
from ropewright_editor.look.appearance import appearance
from ropewright_editor.look.layouts import NO_MARGINS, Stretch, hbox, vbox
from ropewright_editor.look.widgets import text_button, text_label
from ropewright_editor.scenery.scenery import scenery_of
from ropewright_editor.tools.rock import rock_fitted_to
from ropewright_editor.workspace.preferences import Preferences

_MOST_SPARE_FORMS = 12
_UNFOLDED = "inspector/unfolded"


class Inspector(QWidget):
    said = Signal(str)  # a warning
    told = Signal(str)  # plain news
    dismissed = Signal()  # Enter or Esc: the keys go back to the canvas, or to a running game

    def __init__(self, keeper: AssetKeeper, preferences: Preferences) -> None:
        super().__init__()
        self._keeper, self._preferences = keeper, preferences
        self._is_unfolded = preferences.flag(_UNFOLDED, False)
        self._needless: set[str] | None = None  # the rope's fields that are left out for this selection
        self._document: Document | None = None
        self._shown_ids: tuple[str, ...] = ()
        self._shown_path: Path | None = None
        self._shown_badges: object = None
        self.form = self._scrolled_form = Form([], lambda *_: None)
        self._spare_forms: list[Form] = []
        self._symbol, self._title = QLabel(), text_label(role="title")
        self._title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._summary = text_label(role="muted", wrap=True)
        self._summary.setContentsMargins(12, 0, 12, 4)
        self._scroll = QScrollArea()
        self._scroll.setWidgetResizable(True)
        self._scroll.setFrameShape(QFrame.Shape.NoFrame)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setWidget(holder := QWidget())
        self.parts, self._forms = InstanceParts(keeper), vbox(self.form, margins=NO_MARGINS)
        vbox(self.parts, self._forms, self.parts.summary, Stretch(), on=holder, margins=NO_MARGINS, spacing=0)
        self.kind_menu, self.kind_button = QMenu(self), text_button("", self._offer_kinds)
        self.kind_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        heading = hbox(self._symbol, Stretch(self._title), self.kind_button, margins=(12, 10, 12, 0))
        vbox(heading, self._summary, Stretch(self._scroll), on=self, margins=NO_MARGINS)
        appearance().changed.connect(self._refresh)

    def show_document(self, document: Document) -> None:
        finish_typing()
        for signal, slot in self._links(self._document) if self._document else ():
            signal.disconnect(slot)
        self._document = document
        for signal, slot in self._links(document):
            signal.connect(slot)
        self._start_afresh()

    def _links(self, document: Document) -> list[tuple[SignalInstance, Any]]:
        return [
            (document.changed, self._follow_change),
            (document.selection_changed, self._follow_selection),
            (document.part_changed, self._refresh),
            (document.assets_changed, self._follow_assets),
            (document.file_state_changed, self._follow_path),
            (scenery_of(document).updated, self._follow_badges),
        ]

    def edit_name(self) -> None:
        self._focus(("name",))

    def edit_tempo(self) -> None:
        assert self._document is not None
        self._document.select(())
        self._focus(TEMPO_ROW.path)

    def _focus(self, path: FieldPath) -> None:
        """Give the keyboard to a field. If that is folded away, the fold opens until the selection changes."""
        if self._document and self._document.chosen_part:
            self._document.choose_part("")
        if any(row.path == path and row.is_folded for row in self.form.rows):
            self._is_unfolded = True
            self.form.unfold(True)
        self.form.editors[path].setFocus(Qt.FocusReason.TabFocusReason)
        QTimer.singleShot(0, self, partial(self._reveal, path))

    def _toggle_fold(self) -> None:
        finish_typing()
        self._is_unfolded = not self._is_unfolded
        self._preferences.set(_UNFOLDED, self._is_unfolded)
        self.form.unfold(self._is_unfolded)
        for row in [row for row in self.form.rows if row.is_folded and self._is_unfolded][-1:]:
            QTimer.singleShot(0, self, partial(self._reveal, row.path))

    def _offer_kinds(self) -> None:
        """Offer the kinds in the selection, to narrow it, or with none those in the level."""
        finish_typing()
        document = self._document
        assert document is not None
        list_kinds(self.kind_menu, document, document.selected_stack or selectable(document), document.select)
        self.kind_menu.popup(self.kind_button.mapToGlobal(self.kind_button.rect().bottomLeft()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            form = self.form if self.parts.form.isHidden() or self.parts.isHidden() else self.parts.form
            if not any(editor.complaint.text() for editor in form.editors.values()):
                self.dismissed.emit()
        else:
            event.ignore()

    def _follow_change(self, change: Change) -> None:
        """Refresh the form, and scroll to the fields of a spin, a path or a wire that was just made on the canvas."""
        self._refresh()
        key = self._shown_ids[0] if self._shown_ids else ""
        if key in change.before and key in change.after:
            old, new = change.before[key].thing, change.after[key].thing
            fields = ["spin"] if spin_of(new) and not spin_of(old) else []
            fields += ["motion.speed"] if motion_of(new) and not motion_of(old) else []
            fields += [name for name, terms in conditions_of(new).items() if terms != conditions_of(old).get(name, ())]
            for field in fields[:1]:
                QTimer.singleShot(0, self, partial(self._reveal, tuple(field.split("."))))

    def _follow_assets(self) -> None:
        """Refresh the form but keep what is being typed, since another program may change a file at any moment."""
        self._refresh(spares_typing=True)

    def _follow_badges(self) -> None:
        """Refresh the form if the signals' badges have changed, as they do when those of instances take colours."""
        if self._document and scenery_of(self._document).circuit.badges != self._shown_badges:
            self._follow_assets()

    def _follow_path(self) -> None:
        if self._document and self._document.path != self._shown_path:
            self._follow_assets()

    def _reveal(self, path: FieldPath) -> None:
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        for widget in reversed(self.form.widgets_under(path)):
            self._scroll.ensureWidgetVisible(widget, 0, 36)

    def _follow_selection(self) -> None:
        finish_typing()
        for row in self.form.rows:  # The form is about to show something else.
            if (editor := self.form.editors.get(row.path)) and editor.complaint.text():
                self.said.emit(f"{row.title} was not changed: {editor.complaint.text()}")
        self._start_afresh()

    def _start_afresh(self) -> None:
        """Show another selection, without the rows that were kept in view for the last one."""
        self._needless, self._is_unfolded = None, self._preferences.flag(_UNFOLDED, False)
        self._refresh()
        if self.form is not self._scrolled_form:  # Among objects of one kind, the same field stays in view.
            self._scrolled_form = self.form
            self._scroll.verticalScrollBar().setValue(0)

    def _form_for(self, rows: list[Row]) -> Form:
        """Return the form for these rows. A form is slow to build, so the last few are kept, hidden."""
        if form := next((form for form in self._spare_forms if form.rows == rows), None):
            self._spare_forms.remove(form)
            return form
        if len(self._spare_forms) > _MOST_SPARE_FORMS:
            self._spare_forms.pop(0).deleteLater()
        by_path = {row.path: row for row in rows}
        form = Form(rows, lambda path, value: self._submit(by_path[path], value), self._forms.parentWidget())
        if form.fold:
            form.fold.clicked.connect(self._toggle_fold)
        self._forms.addWidget(form)
        return form

    def _change_form(self, rows: list[Row]) -> None:
        """Show the form for these rows. The keyboard stays in its row, or else goes back to the canvas.

        Qt would hand it to the next panel, where Delete removes a level from the project.
        """
        old, path = self.form, self.form.focused_path()
        self._spare_forms.append(old)
        self.form = self._form_for(rows)
        if path is not None:
            self.setFocus()
        old.hide()
        self.form.show()
        if path is not None:
            if control := self.form.control_of(path):
                control.setFocus()
            else:
                self.dismissed.emit()

    def _refresh(self, *, spares_typing: bool = False) -> None:
        if (document := self._document) is None:
            return
        self._shown_ids, self._shown_path, declared = document.selection, document.path, document.assets.kinds
        records = Mixture(document.selected or [document.settings])
        if records.by_kind.keys() == {Entity}:
            records = Mixture(up_to_date(entity, declared) for entity in records)
        needless = needless_fields(records, document)
        # A row whose value was just cleared stays, or it would vanish under the pointer.
        self._needless = needless if self._needless is None else needless & self._needless
        rows = selection_rows(records, declared, self._needless)
        if rows != self.form.rows:
            self._change_form(rows)
        scenery = scenery_of(document)
        self._shown_badges = scenery.circuit.badges
        context = EditorContext(
            scenery.wiring.named,
            document.assets,
            lambda: map(attrgetter("group"), document.index.everything().things),
            scenery.wiring.new_signal,
            takes_relative=True,
            cargo=scenery.wiring.cargo,
        )
        self.form.display(records, context, spares_typing=spares_typing)
        self.form.unfold(self._is_unfolded)
        self.form.setVisible(not self.parts.display(document, context, spares_typing=spares_typing))
        self._show_heading(records)
        if self.form.isHidden():
            self._summary.setText("A change here is for this instance alone.")

    def _show_heading(self, records: Mixture) -> None:
        assert self._document is not None
        symbol, title, summary, is_mixed = heading_of(records, self._document.assets)
        self._symbol.setPixmap(symbol.pixmap(20, 20))
        self._title.setText(title)
        self._summary.setText(summary)
        self._summary.setVisible(bool(summary))
        self.kind_button.setVisible(is_mixed or not self._shown_ids)
        self.kind_button.setText("Only…" if is_mixed else "Select…")
        self.kind_button.setToolTip("Keep one kind selected" if is_mixed else "Select all of a kind")

    def _submit(self, row: Row, value: Any) -> None:
        """Commit a value to the objects that it was typed for, even if the selection has just moved on."""
        document, path = self._document, row.path
        assert document is not None
        step = "Set value" if path[0] == DECLARED else f"Set {row.title}"
        if isinstance(value, Path):
            value = bring_in(self._keeper, document, value, is_image=path != ("prefab",))
        things = document.things(key for key in self._shown_ids if key in document.index)
        if row == TEMPO_ROW:
            self.told.emit(change_tempo(document, value))
        elif not self._shown_ids:
            settings = with_value(document.settings, row.fields[0], value)
            document.commit(step, rock_fitted_to(document, settings), settings=settings)
        elif path == ("id",) and things and value != things[0].id:
            if value in document.index:
                raise LevelError(f"another object has the id {show(value)}")
            old, rank = things[0], document.index[things[0].id].rank
            selection = [value if key == old.id else key for key in document.selection]
            document.commit(step, [altered(old, id=value)], remove=[old.id], ranks={value: rank}, select=selection)
        else:
            document.commit(step, each_edited(things, row, value, document.assets.kinds))
        self._refresh()  # also shows 1,50 as 1.5 when the value was that already
