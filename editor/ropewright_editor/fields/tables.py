"""Editors for fields that hold many values: points and custom properties."""

import json
from collections.abc import Callable, Sequence
from itertools import count
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QEvent, QObject, QRect, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QSizePolicy, QTableView

from ropewright import LevelError
from ropewright._api.fields import Points, format_number, read_number, show
from ropewright._api.geometry import XY
from ropewright_editor.fields.arithmetic import read_relative, read_typed
from ropewright_editor.fields.editors import MIXED, Editor, Submit
from ropewright_editor.look.layouts import Stretch, hbox
from ropewright_editor.look.widgets import ROOT, Index, icon_button, plain_tip

_MOST_ROWS_SHOWN = 6
_LONGEST_TIP = 2000  # characters


class _TwoColumns(QAbstractTableModel):
    def __init__(self, titles: tuple[str, str], edit: Callable[[int, int, str], bool]) -> None:
        super().__init__()
        self._titles, self._edit = titles, edit
        self._rows: list[tuple[str, str]] = []

    def show_rows(self, rows: list[tuple[str, str]]) -> None:
        if len(rows) == len(self._rows):  # keeps the current cell, so that Tab goes on to the next
            self._rows = rows
            if rows:
                self.dataChanged.emit(self.index(0, 0), self.index(len(rows) - 1, 1))
        else:
            self.beginResetModel()
            self._rows = rows
            self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self._rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 2

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        is_title = orientation == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole
        return self._titles[section] if is_title else None

    def data(self, index: Index, role: int = 0) -> str | None:
        if role == Qt.ItemDataRole.ToolTipRole:
            return plain_tip(self._rows[index.row()][index.column()][:_LONGEST_TIP])
        is_text = role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole)
        return self._rows[index.row()][index.column()] if is_text else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def setData(self, index: Index, value: Any, role: int = 0) -> bool:
        return bool(value == self.data(index)) or self._edit(index.row(), index.column(), value)


class _TableEditor(Editor):
    def __init__(self, submit: Submit, titles: tuple[str, str], noun: str) -> None:
        self.table = QTableView()
        super().__init__(submit, self.table)
        self.model = _TwoColumns(titles, lambda *cell: self.attempt(lambda: self.edited(*cell)))
        self.table.setModel(self.model)
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.table.setEditTriggers(QAbstractItemView.EditTrigger.AllEditTriggers)
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.add_button = icon_button("add", f"Add a {noun}", self._add)
        self.remove_button = icon_button("remove", f"Remove the {noun}", self._remove)
        self.column.addLayout(hbox(self.add_button, self.remove_button, Stretch()))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.table.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Make Delete remove the table's row, and not the selected object."""
        if not (isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)):
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            self._remove()
        return True

    def edited(self, row: int, column: int, text: str) -> Any:
        """Return the value to submit once this cell holds this text."""
        raise NotImplementedError

    def with_row_after(self, row: int) -> Any:
        raise NotImplementedError

    def without_row(self, row: int) -> Any:
        raise NotImplementedError

    def _current_row(self) -> int:
        """Store what is being typed, and return the chosen row, or the last if none is chosen."""
        row = self.table.currentIndex().row()
        self.table.setCurrentIndex(ROOT)
        return row if row >= 0 else self.model.rowCount() - 1

    def _add(self) -> None:
        row = self._current_row()
        if self.attempt(lambda: self.with_row_after(row)):
            self.table.setFocus()
            self.table.setCurrentIndex(self.model.index(self.row_added_after(row), 0))

    def row_added_after(self, row: int) -> int:
        return row + 1

    def _remove(self) -> None:
        row = self._current_row()
        self.attempt(lambda: self.without_row(row))

    def show_rows(self, rows: list[tuple[str, str]]) -> None:
        self.model.show_rows(rows)
        self.fit_height()
        self.table.setVisible(bool(rows))
        self.remove_button.setVisible(bool(rows))

    def fit_height(self) -> None:
        body = sum(map(self.table.rowHeight, range(min(self.model.rowCount(), _MOST_ROWS_SHOWN))))
        self.table.setFixedHeight(self.table.horizontalHeader().sizeHint().height() + body + 2)


class PointsEditor(_TableEditor):
    def __init__(self, submit: Submit, spec: Points, *, is_ring: bool) -> None:
        super().__init__(submit, ("x", "y"), "point")
        self._spec, self._is_ring = spec, is_ring
        self._points: list[XY] = []

    def display(self, values: Sequence[Any]) -> None:
        self._points = list(values[0])
        self.show_rows([(format_number(x), format_number(y)) for x, y in self._points])

    def edited(self, row: int, column: int, text: str) -> Any:
        point: list[float | None] = [*self._points[row]]
        change = read_relative(text, spec := self._spec.each.part)
        point[column] = change(point[column]) if change else read_typed(text, spec)
        return [*self._points[:row], point, *self._points[row + 1 :]]

    def with_row_after(self, row: int) -> Any:
        points = self._points
        x, y = points[row] if points else (0.0, 0.0)
        has_next = len(points) > 1 and (self._is_ring or row + 1 < len(points))
        next_x, next_y = points[(row + 1) % len(points)] if has_next else (x + 200, y)
        return [*points[: row + 1], ((x + next_x) / 2, (y + next_y) / 2), *points[row + 1 :]]

    def without_row(self, row: int) -> Any:
        if self._is_ring and len(self._points) <= 3:
            raise LevelError("a polygon needs three corners")
        return self._points[:row] + self._points[row + 1 :]


def read_property(text: str) -> Any:
    """Read a typed value: as JSON if it is JSON, as a number if it has a decimal comma, and else as text."""
    try:
        return json.loads(text, parse_constant=str)
    except (ValueError, RecursionError):
        is_decimal = text.strip().lstrip("+-").replace(",", "", 1).isdecimal() and "," in text
        return read_number(text) if is_decimal else text


def _property_text(value: Any) -> str:
    try:
        is_plain = isinstance(value, str) and value != MIXED and read_property(value) == value
    except LevelError:
        is_plain = False
    return value if is_plain else json.dumps(value, ensure_ascii=False)


class PropertiesEditor(_TableEditor):
    """The table of custom properties. It submits a function of each record's own, so that other keys stay."""

    def __init__(self, submit: Submit) -> None:
        super().__init__(submit, ("key", "value"), "property")
        self._keys: list[str] = []
        self._stored: dict[str, None] = {}
        self.declared: list[str] = []  # keys that have editors of their own
        # Queued, since the header tells of a new width before the table has it.
        self.table.horizontalHeader().sectionResized.connect(self._fit_rows, Qt.ConnectionType.QueuedConnection)

    def _fit_rows(self) -> None:
        """Fit the rows' heights. A long value, such as a hint, is wrapped, and gets room for a few lines."""
        header, room = self.table.verticalHeader(), QRect(0, 0, self.table.columnWidth(1) - 8, 0)
        header.setMaximumSectionSize(2 * _MOST_ROWS_SHOWN * header.defaultSectionSize())
        for row in range(min(self.model.rowCount(), _MOST_ROWS_SHOWN)):
            text = self.fontMetrics().boundingRect(room, Qt.TextFlag.TextWordWrap, self.model.index(row, 1).data())
            header.resizeSection(row, max(header.defaultSectionSize(), text.height() + 7))
        self.fit_height()

    def display(self, values: Sequence[Any]) -> None:
        self._stored = dict.fromkeys(key for properties in filter(None, values) for key in properties)
        self._keys = [key for key in self._stored if key not in self.declared]
        rows = []
        for key in self._keys:
            first = repr(values[0].get(key))  # unlike ==, this tells 1 from true
            is_common = all(key in properties and repr(properties[key]) == first for properties in values)
            rows.append((key, _property_text(values[0][key]) if is_common else MIXED))
        self.show_rows(rows)
        self._fit_rows()

    def edited(self, row: int, column: int, text: str) -> Any:
        key = self._keys[row]
        if column == 1:
            value = read_property(text)
            return lambda properties: properties | {key: value}
        if text in self._stored or not text.strip():
            raise LevelError(f"there is already a property {show(text)}" if text.strip() else "a property needs a key")
        return lambda properties: {text if name == key else name: value for name, value in properties.items()}

    def with_row_after(self, row: int) -> Any:
        key = next(name for number in count(1) if (name := f"key{number}") not in (*self._stored, *self.declared))
        return lambda properties: properties | {key: ""}

    def row_added_after(self, row: int) -> int:
        return self.model.rowCount() - 1

    def without_row(self, row: int) -> Any:
        key = self._keys[row]
        return lambda properties: {name: value for name, value in properties.items() if name != key}
