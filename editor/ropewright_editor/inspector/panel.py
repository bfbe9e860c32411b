"""The inspector: the selected objects' fields, or the level's when nothing is selected."""

from collections.abc import Sequence
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, Qt, QTimer, Signal, SignalInstance
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QLabel, QScrollArea, QSizePolicy, QWidget

from ropewright import Entity, LevelError, LevelObject
from ropewright._api.fields import Record, kind_named, show, up_to_date
from ropewright._api.objects import spin_of
from ropewright._api.signals import conditions_of
from ropewright_editor.assets.intake import bring_in
from ropewright_editor.assets.keeper import AssetKeeper
from ropewright_editor.assets.previews import icon_of_kind
from ropewright_editor.document.change import Change
from ropewright_editor.document.document import Document
from ropewright_editor.document.transforms import altered
from ropewright_editor.fields.editors import EditorContext, finish_typing
from ropewright_editor.inspector.field_edits import DECLARED, FieldPath, edited, with_value
from ropewright_editor.inspector.form import Form, Row, rows_for, title_of
from ropewright_editor.look.appearance import appearance
from ropewright_editor.look.icons import icon
from ropewright_editor.look.layouts import NO_MARGINS, Stretch, hbox, vbox
from ropewright_editor.look.widgets import text_label
from ropewright_editor.scenery.scenery import scenery_of

_MOST_SPARE_FORMS = 12
_PLURALS = {"entity": "entities", "switch": "switches"}


class Inspector(QWidget):
    said = Signal(str)
    dismissed = Signal()  # Enter or Esc: the keys go back to the canvas, or to a running game

    def __init__(self, keeper: AssetKeeper) -> None:
        super().__init__()
        self._keeper = keeper
        self._document: Document | None = None
        self._shown_ids: tuple[str, ...] = ()
        self._shown_path: Path | None = None
        self._shown_badges: object = None
        self.form = Form([], self._submit)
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
        self._forms = vbox(self.form, on=holder, margins=NO_MARGINS)
        heading = hbox(self._symbol, Stretch(self._title), margins=(12, 10, 12, 0))
        vbox(heading, self._summary, Stretch(self._scroll), on=self, margins=NO_MARGINS)
        appearance().changed.connect(self._refresh)

    def show_document(self, document: Document) -> None:
        finish_typing()
        for signal, slot in self._links(self._document) if self._document else ():
            signal.disconnect(slot)
        self._document = document
        for signal, slot in self._links(document):
            signal.connect(slot)
        self._refresh()

    def _links(self, document: Document) -> list[tuple[SignalInstance, Any]]:
        return [
            (document.changed, self._follow_change),
            (document.selection_changed, self._follow_selection),
            (document.assets_changed, self._follow_assets),
            (document.file_state_changed, self._follow_path),
            (scenery_of(document).updated, self._follow_badges),
        ]

    def edit_name(self) -> None:
        self.form.editors["name",].setFocus(Qt.FocusReason.TabFocusReason)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            if not any(editor.complaint.text() for editor in self.form.editors.values()):
                self.dismissed.emit()
        else:
            event.ignore()

    def _follow_change(self, change: Change) -> None:
        """Refresh the form, and scroll to the fields of a spin or a wire that was just made on the canvas."""
        self._refresh()
        key = self._shown_ids[0] if self._shown_ids else ""
        if key in change.before and key in change.after:
            old, new = change.before[key].thing, change.after[key].thing
            fields = ["spin"] if spin_of(new) and not spin_of(old) else []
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
        for path, editor in self.form.editors.items():
            if editor.complaint.text():  # the form is about to show something else
                self.said.emit(f"{title_of(path[-1])} was not changed: {editor.complaint.text()}")
        self._refresh()

    def _form_for(self, rows: list[Row]) -> Form:
        """Return the form for these rows. A form is slow to build, so the last few are kept, hidden."""
        if form := next((form for form in self._spare_forms if form.rows == rows), None):
            self._spare_forms.remove(form)
            return form
        if len(self._spare_forms) > _MOST_SPARE_FORMS:
            self._spare_forms.pop(0).deleteLater()
        self._forms.addWidget(form := Form(rows, self._submit, self._forms.parentWidget()))
        return form

    def _refresh(self, *, spares_typing: bool = False) -> None:
        if (document := self._document) is None:
            return
        self._shown_ids, self._shown_path, things = document.selection, document.path, document.selected
        kinds, declared = set(map(attrgetter("type"), things)), document.assets.kinds
        if kinds == {Entity.type}:
            things = [up_to_date(thing, declared) for thing in things if isinstance(thing, Entity)]
        records: Sequence[Record] = things or [document.settings]
        rows = list(rows_for(records, declared=declared))
        if rows != self.form.rows:
            self._spare_forms.append(self.form)
            self.form.hide()
            self.form = self._form_for(rows)
            self.form.show()
        scenery = scenery_of(document)
        self._shown_badges = scenery.circuit.badges
        context = EditorContext(
            scenery.wiring.named,
            document.assets,
            lambda: map(attrgetter("group"), document.index.everything().things),
            scenery.wiring.new_signal,
        )
        self.form.display(records, context, spares_typing=spares_typing)
        self._show_heading(things, kinds.pop() if len(kinds) == 1 else None)

    def _show_heading(self, things: Sequence[LevelObject], kind: str | None) -> None:
        assert self._document is not None
        symbol, assets = icon(kind or ("select" if things else "grid")), self._document.assets
        title, summary = "Level", "Select an object to edit its fields."
        if len(things) > 1:
            title = f"{len(things):,} {_PLURALS.get(kind or '') or (kind or 'object') + 's'}"
            summary = "A value typed here goes to all of them."
        elif things and isinstance(entity := things[0], Entity):
            title, summary = entity.kind, "Something for your own game. The rules take no notice of it."
            symbol = icon_of_kind(assets, declared) if (declared := kind_named(assets.kinds, title)) else symbol
        elif things:
            title, summary = title_of(things[0].type), type(things[0]).__doc__ or ""
        self._symbol.setPixmap(symbol.pixmap(20, 20))
        self._title.setText(title)
        self._summary.setText(summary)

    def _submit(self, path: FieldPath, value: Any) -> None:
        """Commit a value to the objects that it was typed for, even if the selection has just moved on."""
        document = self._document
        assert document is not None
        step = "Set value" if path[0] == DECLARED else f"Set {' '.join(map(title_of, path)).lower()}"
        if isinstance(value, Path):
            value = bring_in(self._keeper, document, value, is_image=path != ("prefab",))
        things = document.things(key for key in self._shown_ids if key in document.index)
        if not self._shown_ids:
            document.commit(step, settings=with_value(document.settings, path, value))
        elif path == ("id",) and things and value != things[0].id:
            if value in document.index:
                raise LevelError(f"another object has the id {show(value)}")
            old, rank = things[0], document.index[things[0].id].rank
            selection = [value if key == old.id else key for key in document.selection]
            document.commit(step, [altered(old, id=value)], remove=[old.id], ranks={value: rank}, select=selection)
        else:
            document.commit(step, (edited(thing, path, value, document.assets.kinds) for thing in things))
        self._refresh()  # also shows 1,50 as 1.5 when the value was that already
