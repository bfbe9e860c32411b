"""The inspector's section for the parts of one instance, in which an edit makes an override."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton, QWidget

from ropewright import Instance, LevelObject
from ropewright._api.fields import Part
from ropewright._api.objects import label
from ropewright._api.overrides import FIXED_FIELDS, FieldPath, overrides_up_to_date, single_values
from ropewright_editor.assets.intake import bring_in
from ropewright_editor.assets.keeper import AssetKeeper
from ropewright_editor.document.document import Document
from ropewright_editor.document.overrides import part_of, parts_in, reverted, with_part
from ropewright_editor.document.transforms import altered
from ropewright_editor.fields.declared_editors import DeclaredEditor
from ropewright_editor.fields.editors import Dropdown, EditorContext, finish_typing
from ropewright_editor.inspector.field_edits import DECLARED, RECTANGLE, edited
from ropewright_editor.inspector.form import Form
from ropewright_editor.inspector.mixture import Mixture
from ropewright_editor.inspector.override_list import Listed, OverrideList, listed
from ropewright_editor.inspector.rows import Row
from ropewright_editor.inspector.selection_rows import needless_fields, selection_rows
from ropewright_editor.look.appearance import theme
from ropewright_editor.look.icons import icon
from ropewright_editor.look.layouts import NO_MARGINS, hbox, vbox
from ropewright_editor.look.widgets import icon_button, restyle

_MOST_OFFERED = 500  # parts; a click on the canvas reaches the others
_BUTTON = 24  # screen px; a taller one would move the rows when it appears
_WHOLE = "Whole instance"
_TIP = "Choose a part to give it other values in this instance alone, or click it in the level."


def _stored_path(path: FieldPath) -> FieldPath:
    """Return the path under which a row's value is overridden."""
    return ("properties", path[1]) if path[0] == DECLARED else ("points",) if path[0] == RECTANGLE else path


class PartForm(Form):
    """The ordinary form, in which each overridden row is marked and has a button that reverts it."""

    def __init__(self, rows: list[Row], submit: Callable[[FieldPath, Any], None], revert: Callable[..., None]) -> None:
        super().__init__(rows, submit)
        self.reverters: dict[FieldPath, QToolButton] = {}
        for path, editor in self.editors.items():
            if isinstance(editor, DeclaredEditor):
                editor.resetter.hide()  # It would look just like the button that reverts.
            if path != ("properties",):  # The list of overrides reverts those one by one.
                self.reverters[path] = icon_button("undo", "Revert to the prefab", partial(revert, _stored_path(path)))
                self.reverters[path].setFixedSize(_BUTTON, _BUTTON)
                editor.row.addWidget(self.reverters[path], alignment=Qt.AlignmentFlag.AlignTop)

    def mark(self, overridden: set[FieldPath]) -> None:
        for path, button in self.reverters.items():
            button.setVisible(is_overridden := _stored_path(path) in overridden)
            if title := self._layout.labelForField(self.editors[path]):
                restyle(title, "overridden", is_overridden)
        for path in self.buttons:
            restyle(self.shares[path], "overridden", path in overridden)


class InstanceParts(QWidget):
    """The list of an instance's parts, and the form of the chosen one. `summary` is for the inspector to place."""

    def __init__(self, keeper: AssetKeeper) -> None:
        super().__init__()
        self._keeper = keeper
        self._shown: tuple[Document, str, str] | None = None  # with the instance's id and the part's key
        self._offered_for: tuple[object, object] = None, None
        self._needless: set[str] = set()
        self.chooser, self.form = Dropdown(), PartForm([], self._submit, self._revert_row)
        self.chooser.setAccessibleName("Part")
        self.chooser.setToolTip(_TIP)
        self.chooser.setMaxVisibleItems(20)
        self.chooser.activated.connect(lambda place: self._choose(self.chooser.itemData(place)))
        self.summary = OverrideList(self._choose, self._revert_listed)
        row = hbox(self.chooser, margins=(12, 4, 12, 4))
        self._column = vbox(row, self.form, on=self, margins=NO_MARGINS, spacing=0)

    def display(self, document: Document, context: EditorContext, *, spares_typing: bool) -> bool:
        """Show the selected instance, or hide if there is not just one. Return whether a part's form is shown."""
        instance, assets = document.selected[0] if len(document.selection) == 1 else None, document.assets
        self.setVisible(isinstance(instance, Instance))
        if not isinstance(instance, Instance):
            self._shown = None
            self.summary.hide()
            return False
        instance = overrides_up_to_date(instance, assets)
        part = part_of(instance, document.chosen_part, assets) if document.chosen_part else None
        earlier, self._shown = self._shown, (document, instance.id, document.chosen_part if part else "")
        self._offer(instance, part)
        self.summary.display(listed(instance, assets))
        if part:
            needless = needless_fields(records := Mixture([part]), document)
            self._needless = needless & self._needless if earlier == self._shown else needless
            self._use(
                [
                    row
                    for row in selection_rows(records, assets.kinds, self._needless)
                    if row.path[0] not in FIXED_FIELDS
                ]
            )
            self.form.display(records, context, spares_typing=spares_typing and earlier == self._shown)
            self.form.mark(set(single_values(instance.overrides.get(document.chosen_part, {}))))
        self.form.setVisible(part is not None)
        return part is not None

    def _offer(self, instance: Instance, part: LevelObject | None) -> None:
        """List the parts. Those with overrides have a dot after them."""
        assert self._shown is not None
        (document, _, chosen), chooser = self._shown, self.chooser
        grounds = instance.prefab, instance.overrides, chosen, theme()
        if grounds != self._offered_for[0] or document.assets is not self._offered_for[1]:
            self._offered_for = grounds, document.assets
            parts = dict(islice(parts_in(instance, document.assets), _MOST_OFFERED)) | ({chosen: part} if part else {})
            chooser.clear()
            chooser.addItem(icon(Instance.type), _WHOLE, "")
            for key, thing in parts.items():
                holder = key.removesuffix(thing.id).replace("/", " / ")
                chooser.addItem(icon(thing.type), holder + label(thing) + "  •" * (key in instance.overrides), key)
        chooser.setCurrentIndex(chooser.findData(chosen))

    def _use(self, rows: list[Row]) -> None:
        if rows != self.form.rows:
            self.form.hide()
            self.form.deleteLater()
            form = self.form = PartForm(rows, self._submit, self._revert_row)
            self._column.addWidget(form)
            if form.fold:
                form.fold.setCheckable(True)
                form.fold.toggled.connect(form.unfold)
                form.fold.setText("More")

    def _choose(self, key: str) -> None:
        finish_typing()
        if self._shown:
            self._shown[0].choose_part(key)

    def _commit(self, step: str, change: Callable[[Instance], Instance]) -> None:
        if self._shown and (document := self._shown[0]) and self._shown[1] in document.index:
            instance = document.thing(self._shown[1])
            assert isinstance(instance, Instance)
            document.commit(step, [change(instance)])
            document.part_changed.emit()  # This also shows 1,50 as 1.5 when the value was that already.

    def _submit(self, path: FieldPath, value: Any) -> None:
        """Override a value of the part that it was typed for, even if the selection has just moved on."""
        if self._shown is None:
            return
        (document, _, key), row = self._shown, next(row for row in self.form.rows if row.path == path)
        if isinstance(value, Path):
            value = bring_in(self._keeper, document, value, is_image=path != ("prefab",))

        def change(instance: Instance) -> Instance:
            assets = document.assets
            if isinstance(row.spec, Part) and instance.overrides.get(key, {}).get(path[0], {}) is None:
                return reverted(instance, key, path, assets)  # Adding what was removed brings back the prefab's own.
            part = part_of(instance, key, assets)
            return (
                with_part(instance, key, edited(part, row.fields[0], value, assets.kinds), assets) if part else instance
            )

        self._commit("Override value" if path[0] == DECLARED else f"Override {row.title.lower()}", change)

    def _revert(self, key: str, path: FieldPath) -> None:
        finish_typing()
        if self._shown:
            self._commit("Revert override", partial(reverted, key=key, path=path, assets=self._shown[0].assets))

    def _revert_row(self, path: FieldPath) -> None:
        self._revert(self._shown[2] if self._shown else "", path)

    def _revert_listed(self, entry: Listed | None) -> None:
        if entry:
            self._revert(entry.key, entry.path)
        else:
            finish_typing()
            self._commit("Revert All", partial(altered, overrides={}))
