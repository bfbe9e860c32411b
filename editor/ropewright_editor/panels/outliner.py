"""The outliner: search, names and layers."""

from itertools import count, groupby

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QModelIndex, QTimer, Signal
from PySide6.QtWidgets import QAbstractItemView, QHBoxLayout, QHeaderView, QLineEdit, QTableView, QVBoxLayout, QWidget

from ropewright_editor.document.change import Change
from ropewright_editor.document.document import Document
from ropewright_editor.document.index import Entry
from ropewright_editor.document.transforms import altered
from ropewright_editor.look.widgets import icon_button
from ropewright_editor.panels.outline_model import EYE, FOLD, LOCK, NAME, LayerRow, OutlineModel

_ICON_COLUMN = 26  # screen px


class Outliner(QWidget):
    chosen = Signal()  # the designer selected objects here
    said = Signal(str)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self._is_syncing = document, False
        self.model = OutlineModel(document)
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.new_layer = icon_button("layer", "New layer, holding the selection", self._add_layer)
        self.table = QTableView(showGrid=False, wordWrap=False)
        self.table.setTabKeyNavigation(False)
        self.table.setModel(self.model)
        self._lay_out()
        self._rebuilder = QTimer(self, singleShot=True)
        self._rebuilder.timeout.connect(self._rebuild)
        self._rebuilder.start()
        self.search.textChanged.connect(self._search_for)
        self.search.returnPressed.connect(self._select_found)
        self.table.clicked.connect(self._click)
        self.table.selectionModel().selectionChanged.connect(self._select_in_document)
        self.model.refused.connect(self.said)
        document.changed.connect(self._follow_change)
        document.desk_changed.connect(self._follow_desk)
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
        top = QHBoxLayout()
        top.addWidget(self.search)
        top.addWidget(self.new_layer)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(8, 6, 8, 6)
        layout.addLayout(top)
        layout.addWidget(table)

    def _follow_change(self, change: Change) -> None:
        def places(entries: dict[str, Entry]) -> dict[str, object]:
            return {key: (entry.rank, entry.thing.layer) for key, entry in entries.items()}

        document, active = self._document, self._document.desk.active_layer
        went_to = {
            new.thing.layer
            for key, new in change.after.items()
            if key in change.before and change.before[key].thing.layer == active
        } - {active}
        if went_to and all(thing.layer != active for thing in document.level.objects):
            document.arrange_desk(active_layer=min(went_to))  # as when a new layer or a new name is undone
        if self.model.search or places(change.before) != places(change.after):
            self._rebuilder.start()
        self.table.viewport().update()

    def _follow_desk(self) -> None:
        if not any(
            isinstance(row, LayerRow) and row.name == self._document.desk.active_layer for row in self.model.rows
        ):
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
        self._document.select(self.model.row_of)
        self.chosen.emit()

    def _show_selection(self) -> None:
        if self._is_syncing:
            return
        model, selection = self.model, QItemSelection()
        rows = sorted(model.row_of[key] for key in self._document.selection if key in model.row_of)
        for _, group in groupby(enumerate(rows), key=lambda pair: pair[1] - pair[0]):
            run = [row for _, row in group]
            selection.select(model.index(run[0], FOLD), model.index(run[-1], LOCK))
        self._is_syncing = True
        self.table.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._is_syncing = False
        if len(rows) == 1:
            self.table.scrollTo(model.index(rows[0], NAME))

    def _select_in_document(self) -> None:
        if self._is_syncing:
            return
        selection = self.table.selectionModel().selection()
        spans = (selection.at(place) for place in range(selection.count()))
        rows = (row for span in spans for row in self.model.rows[span.top() : span.bottom() + 1])
        self._is_syncing = True
        try:
            self._document.select(row for row in rows if isinstance(row, str))
        finally:
            self._is_syncing = False
        self.chosen.emit()

    def _click(self, index: QModelIndex) -> None:
        row, document = self.model.rows[index.row()], self._document
        if not isinstance(row, LayerRow):
            return
        if index.column() == FOLD:
            self.model.folded ^= {row.name}
            self._rebuild()
        elif index.column() == EYE:
            document.arrange_desk(hidden_layers=document.desk.hidden_layers ^ {row.name})
        elif index.column() == LOCK:
            document.arrange_desk(locked_layers=document.desk.locked_layers ^ {row.name})
        else:
            document.arrange_desk(active_layer=row.name)

    def _add_layer(self) -> None:
        """A layer exists while it has objects or is the active one."""
        document = self._document
        taken = (
            {thing.layer for thing in document.level.objects}
            | document.desk.hidden_layers
            | document.desk.locked_layers
        )
        name = next(name for number in count(1) if (name := f"Layer {number}") not in taken)
        document.arrange_desk(active_layer=name)
        document.commit("Move to new layer", [altered(thing, layer=name) for thing in document.selected])
        self.search.clear()
        self._rebuild()
        place = next(n for n, row in enumerate(self.model.rows) if isinstance(row, LayerRow) and row.name == name)
        self.table.scrollTo(self.model.index(place, NAME))
        self.table.edit(self.model.index(place, NAME))
