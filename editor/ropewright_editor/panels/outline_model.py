"""The outliner's rows: each layer, then its objects from the top of the stack down.

It is one flat table, because Qt's tree view visits every row when it lays itself out.
"""

from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QFont

from ropewright import LevelError, LevelObject
from ropewright_editor.document.document import Document
from ropewright_editor.document.transforms import altered
from ropewright_editor.look.appearance import theme
from ropewright_editor.look.icons import icon
from ropewright_editor.panels.tables import Index

FOLD, NAME, EYE, LOCK = range(4)
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole


class LayerRow(NamedTuple):
    name: str
    size: int


def _matches(thing: LevelObject, words: list[str]) -> bool:
    text = f"{thing.id} {thing.name} {thing.type} {thing.layer}".casefold()
    return all(word in text for word in words)


class OutlineModel(QAbstractTableModel):
    refused = Signal(str)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.rows: list[LayerRow | str] = []  # a string is an object's id
        self.row_of: dict[str, int] = {}
        self.folded: set[str] = set()
        self.search = ""

    def rebuild(self) -> None:
        desk, words = self.document.desk, self.search.casefold().split()
        layers: dict[str, list[str]] = {} if words else {"": [], desk.active_layer: []}
        for thing in reversed(self.document.level.objects):
            if not words or _matches(thing, words):
                layers.setdefault(thing.layer, []).append(thing.id)
        self.beginResetModel()
        self.rows = []
        for name, ids in sorted(layers.items(), key=lambda layer: layer[0].casefold()):
            self.rows += [LayerRow(name, len(ids)), *(ids if words or name not in self.folded else ())]
        self.row_of = {row: place for place, row in enumerate(self.rows) if isinstance(row, str)}
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 4

    def _thing(self, row: str) -> LevelObject | None:
        """None between an object's removal and the next rebuild."""
        entry = self.document.index.entries.get(row)
        return entry.thing if entry else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        row, flags = self.rows[index.row()], Qt.ItemFlag.ItemIsEnabled
        if isinstance(row, str):
            if not ((thing := self._thing(row)) and self.document.is_editable(thing)):
                return flags
            flags |= Qt.ItemFlag.ItemIsSelectable
        return flags | Qt.ItemFlag.ItemIsEditable if index.column() == NAME else flags

    def data(self, index: Index, role: int = 0) -> Any:
        row = self.rows[index.row()]
        if isinstance(row, LayerRow):
            return self._layer_data(row, index.column(), role)
        thing = self._thing(row)
        if thing is None or index.column() != NAME:
            return None
        if role == _Role.DecorationRole:
            return icon(thing.type)
        if role == _Role.ForegroundRole:
            return None if self.document.is_editable(thing) else QColor(theme().muted)
        shown = f"{thing.name}  ({thing.id})" if thing.name else thing.id
        return {_Role.DisplayRole.value: shown, _Role.EditRole.value: thing.name}.get(role)

    def _layer_data(self, layer: LayerRow, column: int, role: int) -> Any:
        desk = self.document.desk
        if role == _Role.BackgroundRole:
            return QColor(theme().panel)
        if role == _Role.DecorationRole:
            fold = "collapsed" if layer.name in self.folded else "expanded"
            eye = "eye-shut" if layer.name in desk.hidden_layers else "eye"
            return icon((fold, "layer", eye, "locked" if layer.name in desk.locked_layers else "unlocked")[column])
        if role == _Role.ToolTipRole:
            return ("Fold", "Click to draw on this layer; double-click to rename it", "Hide or show", "Lock or unlock")[
                column
            ]
        if column != NAME:
            return None
        if role == _Role.FontRole:
            font = QFont()
            font.setBold(layer.name == desk.active_layer)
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
        document, desk = self.document, self.document.desk
        renamed = [altered(thing, layer=new) for thing in document.level.objects if thing.layer == old]
        hidden, locked = (
            layers | {new} if old in layers else layers for layers in (desk.hidden_layers, desk.locked_layers)
        )
        active = new if desk.active_layer == old else desk.active_layer
        document.arrange_desk(hidden_layers=hidden, locked_layers=locked, active_layer=active)
        document.commit("Rename layer", renamed)
