"""The outliner's rows: each layer, then its objects from the top of the stack down.

It is one flat table, because Qt's tree view visits every row when it lays itself out.
"""

from itertools import repeat
from operator import contains
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QFont, QGuiApplication

from ropewright import LevelError, LevelObject
from ropewright._editor_api import Ints, ears_of, reported, signal_of
from ropewright_editor.document.document import Document
from ropewright_editor.document.index import MUST_TOUCH, WIRED, ObjectIndex, Stack
from ropewright_editor.document.transforms import altered
from ropewright_editor.look.appearance import theme
from ropewright_editor.look.icons import icon
from ropewright_editor.panels.tables import Index

FOLD, NAME, EYE, LOCK = range(4)
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole
_UNUSED_ROLES = {role.value for role in (_Role.TextAlignmentRole, _Role.CheckStateRole)}


class LayerRow(NamedTuple):
    name: str
    size: int


class Rows:
    """A sequence in which a string is an object's id. It stays as it was built, whatever happens to the objects."""

    def __init__(self, index: ObjectIndex, layers: list[tuple[LayerRow, Ints]]) -> None:
        """With each layer go the slots of the objects to list under it."""
        self._index = index
        self.layers: dict[int, LayerRow] = {}  # by place
        parts, place = [np.zeros(0, np.int64)], 0
        for layer, slots in layers:
            self.layers[place] = layer
            parts += [np.array([-1]), slots]
            place += 1 + len(slots)
        self._slots = np.concatenate(parts)

    def __len__(self) -> int:
        return len(self._slots)

    def __getitem__(self, place: int) -> LayerRow | str:
        slot = self._slots[place]
        row: LayerRow | str = self.layers[place % len(self)] if slot < 0 else self._index.ids[slot]
        return row

    def is_of(self, index: ObjectIndex) -> bool:
        return index is self._index

    def ids_between(self, first: int, last: int) -> list[str]:
        slots = self._slots[first : last + 1]
        return list(self._index.ids[slots[slots >= 0]])

    def places_of(self, stack: Stack) -> Ints:
        """In order. A stack from a newer index has none, until the next rebuild."""
        is_wanted = np.zeros(len(self._index.ids) + 1, bool)
        if self.is_of(stack.index):
            is_wanted[stack.slots] = True
        return np.flatnonzero(is_wanted[self._slots])


def _part_in_puzzle(thing: LevelObject) -> str:
    order, signal = getattr(thing, "order", None), signal_of(thing)
    terms = ", ".join(dict.fromkeys(str(ear.term) for ear in ears_of(thing)))
    return " ".join(
        filter(None, ("" if order is None else f"#{order}", signal and f"→ {signal}", terms and f"← {terms}"))
    )


def _matching(stack: Stack, words: list[str]) -> Stack:
    texts = [f"{thing.id} {thing.name} {thing.type} {thing.layer}".casefold() for thing in stack.things]
    for place in np.flatnonzero(stack.traits & (WIRED | MUST_TOUCH)).tolist():
        texts[place] += " " + _part_in_puzzle(stack.index.objects[stack.slots[place]]).casefold()
    found = np.ones(len(texts), bool)
    for word in words:
        found &= np.fromiter(map(contains, texts, repeat(word)), bool, len(texts))
    return stack.where(found)


class OutlineModel(QAbstractTableModel):
    refused = Signal(str)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.rows = Rows(document.index, [])
        self.marked: set[int] = set()  # the places of rows to show as selected
        self.folded: set[str] = set()
        self.search = ""

    def rebuild(self) -> None:
        view_state, words = self.document.view_state, self.search.casefold().split()
        index, layers = self.document.index, []
        stack = index.everything()
        if words:
            stack = _matching(stack, words)
        slots = stack.slots[::-1]
        codes = index.layers[slots]
        sizes = np.bincount(codes, minlength=len(index.layer_codes))
        by_layer = np.split(slots[np.argsort(codes, kind="stable")], np.cumsum(sizes))
        groups = {name: by_layer[code] for name, code in index.layer_codes.items() if sizes[code]}
        for name in sorted(
            {*groups, *(() if words else ("", view_state.active_layer))}, key=lambda n: (n.casefold(), n)
        ):
            members = groups.get(name, slots[:0])
            layers.append((LayerRow(name, len(members)), members if words or name not in self.folded else slots[:0]))
        self.beginResetModel()
        self.rows = Rows(index, layers)
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 4

    def _thing(self, row: str) -> LevelObject | None:
        """None between an object's removal and the next rebuild."""
        return self.document.revision.thing(row)

    def flags(self, index: Index) -> Qt.ItemFlag:
        row, flags = self.rows[index.row()], Qt.ItemFlag.ItemIsEnabled
        if isinstance(row, str):
            if not ((thing := self._thing(row)) and self.document.is_editable(thing)):
                return flags
            flags |= Qt.ItemFlag.ItemIsSelectable
        return flags | Qt.ItemFlag.ItemIsEditable if index.column() == NAME else flags

    def data(self, index: Index, role: int = 0) -> Any:
        if role in _UNUSED_ROLES:
            return None
        row = self.rows[index.row()]
        if isinstance(row, LayerRow):
            return self._layer_data(row, index.column(), role)
        if role == _Role.BackgroundRole and index.row() in self.marked:
            return QGuiApplication.palette().highlight()
        if index.column() != NAME or (thing := self._thing(row)) is None:
            return None
        if role == _Role.DecorationRole:
            return icon(thing.type)
        if role == _Role.ForegroundRole:
            return None if self.document.is_editable(thing) else QColor(theme().muted)
        shown = f"{thing.name}  ({thing.id})" if thing.name else thing.id
        shown = f"{shown}  {part}" if (part := _part_in_puzzle(thing)) else shown
        return {_Role.DisplayRole.value: shown, _Role.EditRole.value: thing.name}.get(role)

    def _layer_data(self, layer: LayerRow, column: int, role: int) -> Any:
        view_state = self.document.view_state
        if role == _Role.BackgroundRole:
            return QColor(theme().panel)
        if role == _Role.DecorationRole:
            fold = "collapsed" if layer.name in self.folded else "expanded"
            eye = "eye-shut" if layer.name in view_state.hidden_layers else "eye"
            return icon(
                (fold, "layer", eye, "locked" if layer.name in view_state.locked_layers else "unlocked")[column]
            )
        if role == _Role.ToolTipRole:
            return ("Fold", "Click to draw on this layer; double-click to rename it", "Hide or show", "Lock or unlock")[
                column
            ]
        if column != NAME:
            return None
        if role == _Role.FontRole:
            font = QFont()
            font.setBold(layer.name == view_state.active_layer)
            return font
        shown = f"{layer.name or 'Main layer'}  ({layer.size:,})"
        return {_Role.DisplayRole.value: shown, _Role.EditRole.value: layer.name}.get(role)

    def setData(self, index: Index, value: Any, role: int = 0) -> bool:
        row = self.rows[index.row()]
        try:
            if isinstance(row, LayerRow):
                self._rename_layer(row.name, value.strip())
            elif thing := self._thing(row):
                self.document.commit("Rename", [altered(thing, name=value)])
        except LevelError as error:
            self.refused.emit(str(error))
            return False
        return True

    def _rename_layer(self, old: str, new: str) -> None:
        document, view_state = self.document, self.document.view_state
        renamed = (altered(thing, layer=new) for thing in reported(document.on_layer(old).things))
        hidden, locked = (
            layers | {new} if old in layers else layers
            for layers in (view_state.hidden_layers, view_state.locked_layers)
        )
        active = new if view_state.active_layer == old else view_state.active_layer
        document.set_view_state(hidden_layers=hidden, locked_layers=locked, active_layer=active)
        document.commit("Rename layer", renamed)
