"""The outliner: search, names, groups and layers."""

from functools import partial
from itertools import count

import numpy as np
from PySide6.QtCore import QItemSelection, QItemSelectionModel, QModelIndex, QPoint, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QHeaderView,
    QLineEdit,
    QMenu,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from ropewright import LevelError
from ropewright_editor.document.change import Change
from ropewright_editor.document.editor_layers import delete_layer, mark_editor_layers, unmark_editor_layer
from ropewright_editor.document.groups import members_of
from ropewright_editor.document.index import Entry
from ropewright_editor.document.transforms import altered
from ropewright_editor.fields.editors import UndoPasser
from ropewright_editor.look.layouts import hbox, vbox
from ropewright_editor.look.widgets import Index, icon_button
from ropewright_editor.outliner.model import EYE, FOLD, GAME, LOCK, NAME, OutlineModel
from ropewright_editor.outliner.rows import GroupRow, LayerRow
from ropewright_editor.progress import DeferredTimer
from ropewright_editor.workspace.level_tab import LevelTab

_ICON_COLUMN = 22  # screen px
_INDENT = 14  # screen px, for each group
_MOST_RANGES = 100  # Qt's selection takes time by the square of these; with more, the model marks the rows itself


def _is_adding() -> bool:
    return bool(QApplication.keyboardModifiers() & Qt.KeyboardModifier.ControlModifier)


class _NamePainter(QStyledItemDelegate):
    """Indents the names of objects and groups, and lets them run on under the buttons, which only layers have."""

    def __init__(self, table: QTableView) -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, place = index.model(), index.row()
        if not isinstance(model, OutlineModel) or index.column() == FOLD or isinstance(model.rows[place], LayerRow):
            super().paint(painter, option, index)
            return
        wide = QStyleOptionViewItem(option)
        wide.state &= ~QStyle.StateFlag.State_HasFocus
        wide.rect = self._table.visualRect(model.index(place, NAME)) | self._table.visualRect(model.index(place, GAME))
        painter.save()
        painter.setClipRect(option.rect, Qt.ClipOperation.IntersectClip)
        if depth := model.depth_at(place):
            super().paint(painter, wide, model.index(place, EYE))  # an empty cell, for the row's ground
            wide.rect = wide.rect.adjusted(depth * _INDENT, 0, 0, 0)
        super().paint(painter, wide, model.index(place, NAME))
        painter.restore()


class Outliner(QWidget):
    def __init__(self, tab: LevelTab) -> None:
        super().__init__()
        document = self._document = tab.document
        self._tab, self._is_syncing = tab, False
        self.model = OutlineModel(document)
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.search.installEventFilter(UndoPasser(self.search))
        self.new_layer = icon_button("layer", "New layer, holding the selection", self._add_layer)
        self.table = QTableView(showGrid=False, wordWrap=False)
        self.table.setTabKeyNavigation(False)
        self.table.setModel(self.model)
        self.table.setItemDelegate(_NamePainter(self.table))
        self._lay_out()
        self._rebuilder = DeferredTimer(self, self._rebuild)
        self._rebuilder.start()
        self._group_picker = DeferredTimer(self, self._select_current_group)
        self.search.textChanged.connect(self._search_for)
        self.search.returnPressed.connect(self._select_found)
        self.table.clicked.connect(self._click)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.table.customContextMenuRequested.connect(self._show_menu)
        self.table.selectionModel().selectionChanged.connect(self._select_in_document)
        self.table.selectionModel().currentChanged.connect(self._note_current)
        self.model.refused.connect(tab.toolbox.said)
        document.changed.connect(self._follow_change)
        document.assets_changed.connect(self._follow_assets)
        document.view_state_changed.connect(self._follow_view_state)
        document.selection_changed.connect(self._show_selection)

    def _lay_out(self) -> None:
        table, header = self.table, self.table.horizontalHeader()
        table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        table.setEditTriggers(QAbstractItemView.EditTrigger.DoubleClicked)
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        header.hide()
        header.setMinimumSectionSize(_ICON_COLUMN)
        header.setDefaultSectionSize(_ICON_COLUMN)
        header.setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        vbox(hbox(self.search, self.new_layer), table, on=self, margins=(8, 6, 8, 6))

    def _follow_change(self, change: Change) -> None:
        def listed(entries: dict[str, Entry]) -> dict[str, object]:
            return {
                key: (entry.rank, entry.thing.layer, entry.thing.group, entry.thing.name, entry.thing.type)
                for key, entry in entries.items()
            }

        document, active = self._document, self._document.view_state.active_layer
        if change.before and change.after and not document.on_layer(active):
            moves = ((old.thing.layer, change.after.get(key)) for key, old in change.before.items())
            if went_to := {new.thing.layer for layer, new in moves if new and layer == active}:
                document.set_view_state(active_layer=min(went_to))  # as when a new layer or a new name is undone
        before, after = set(change.settings_before.editor_layers), set(change.settings_after.editor_layers)
        if document.view_state.active_layer in before - after and after - before:  # an empty one's name is undone
            document.set_view_state(active_layer=min(after - before))
        is_outdated = change.is_sweeping or self.model.search or not self.model.rows.is_of(document.index)
        if is_outdated or before != after or listed(change.before) != listed(change.after):
            self._rebuilder.start()
        self.table.viewport().update()

    def _follow_assets(self) -> None:
        if self.model.search:
            self._rebuilder.start()
        self.table.viewport().update()

    def _follow_view_state(self) -> None:
        if all(row.name != self._document.view_state.active_layer for row in self.model.rows.layers.values()):
            self._rebuilder.start()
        self.table.viewport().update()

    def _rebuild(self) -> None:
        self._rebuilder.stop()
        scrolled = self.table.verticalScrollBar().value()
        self.model.rebuild()
        self.table.verticalScrollBar().setValue(scrolled)
        self._show_selection()

    def _search_for(self, text: str) -> None:
        self.model.search = text
        self._rebuild()

    def _select_found(self) -> None:
        self._document.select(self.model.rows.ids_between(0, len(self.model.rows)))
        self._tab.reveal_selection()

    def _show_selection(self) -> None:
        model, selection = self.model, QItemSelection()
        model.selected = model.rows.mask_of(self._document.selected_stack)
        self.table.viewport().update()
        if self._is_syncing:
            return
        rows = model.rows.places_of(model.selected)
        firsts, lasts = rows[np.diff(rows, prepend=-2) > 1], rows[np.diff(rows, append=len(model.rows) + 1) > 1]
        is_scattered = len(firsts) > _MOST_RANGES
        model.marked = set(rows.tolist()) if is_scattered else set()
        for first, last in () if is_scattered else zip(firsts.tolist(), lasts.tolist(), strict=True):
            selection.select(model.index(first, FOLD), model.index(last, GAME))
        self._is_syncing = True
        self.table.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._is_syncing = False
        if len(rows) == 1:
            self.table.scrollTo(model.index(int(rows[0]), NAME))

    def _select_in_document(self) -> None:
        if self._is_syncing:
            return
        selection = self.table.selectionModel().selection()
        spans = (selection.at(place) for place in range(selection.count()))
        ids = [key for span in spans for key in self.model.rows.ids_between(span.top(), span.bottom())]
        was_scattered = bool(self.model.marked)
        if was_scattered and _is_adding():
            ids = list(set(self._document.selection).symmetric_difference(ids))
        elif _is_adding():
            ids += self.model.rows.unlisted(self._document.selected_stack)
        self._is_syncing = True
        try:
            self._document.select(ids)
        finally:
            self._is_syncing = False
        if was_scattered:
            self._show_selection()
        self._tab.reveal_selection()

    def _note_current(self) -> None:
        """Select a group that an arrow key has reached, as a click does, once Qt has cleared its own selection."""
        if not (_is_adding() or QApplication.mouseButtons() != Qt.MouseButton.NoButton):
            self._group_picker.start()

    def _select_current_group(self) -> None:
        index = self.table.currentIndex()
        if index.column() == NAME and isinstance(row := self.model.rows[index.row()], GroupRow):
            self._select_group(row, is_added=False)

    def _select_group(self, row: GroupRow, *, is_added: bool) -> None:
        if self._rebuilder.isActive():  # the group may be gone
            return
        members, selected = members_of(self._document, row.path), self._document.selection if is_added else ()
        is_removal = set(selected).issuperset(members)
        self._document.select(set(selected).difference(members) if is_removal else (*selected, *members))
        self._tab.reveal_selection()

    def _click(self, index: QModelIndex) -> None:
        row, document = self.model.rows[index.row()], self._document
        if isinstance(row, str):
            return
        if index.column() == FOLD:
            self.model.folded ^= {row.name if isinstance(row, LayerRow) else row.path}
            self._rebuild()
        elif isinstance(row, GroupRow):
            self._select_group(row, is_added=_is_adding())
        elif index.column() == EYE:
            document.set_view_state(hidden_layers=document.view_state.hidden_layers ^ {row.name})
        elif index.column() == LOCK:
            document.set_view_state(locked_layers=document.view_state.locked_layers ^ {row.name})
        elif index.column() == GAME:
            self._toggle_mark(row.name)
        else:
            document.set_view_state(active_layer=row.name)

    def _toggle_mark(self, layer: str) -> None:
        try:
            if layer in self._document.settings.editor_layers:
                unmark_editor_layer(self._document, layer)
            else:
                mark_editor_layers(self._document, [layer])
        except LevelError as error:
            self._tab.toolbox.said.emit(str(error))

    def _edit_name(self, layer: str) -> None:
        for place in [place for place, row in self.model.rows.layers.items() if row.name == layer]:
            self.table.scrollTo(self.model.index(place, NAME))
            self.table.edit(self.model.index(place, NAME))

    def _show_menu(self, point: QPoint) -> None:
        index = self.table.indexAt(point)
        if not (index.isValid() and isinstance(row := self.model.rows[index.row()], LayerRow)):
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        in_game = menu.addAction("&Part of the Game", partial(self._toggle_mark, row.name))
        in_game.setCheckable(True)
        in_game.setChecked(row.name not in self._document.settings.editor_layers)
        menu.addAction("&Rename Layer", partial(self._edit_name, row.name))
        menu.addAction("&Delete Layer", partial(delete_layer, self._document, row.name))
        menu.popup(self.table.viewport().mapToGlobal(point))

    def _add_layer(self) -> None:
        """Add a layer, and put the selection on it. A layer exists while it has objects or is the active one."""
        document = self._document
        closed = document.view_state.hidden_layers | document.view_state.locked_layers
        closed |= set(document.settings.editor_layers)
        names = (f"Layer {number}" for number in count(1))
        name = next(name for name in names if name not in closed and not document.on_layer(name))
        document.set_view_state(active_layer=name)
        document.commit("Move to new layer", (altered(thing, layer=name) for thing in document.selected))
        self.search.clear()
        self._rebuild()
        self._edit_name(name)
