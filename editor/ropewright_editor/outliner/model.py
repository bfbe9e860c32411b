"""The outliner's model: what each row shows, and renaming in it.

It is one flat table, because Qt's tree view visits every row when it lays itself out.
"""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, Qt, Signal
from PySide6.QtGui import QColor, QFont, QGuiApplication, QIcon

from ropewright import Entity, LevelError, LevelObject
from ropewright._api.fields import kind_named, show
from ropewright._api.objects import icon_name
from ropewright._api.progress import reported
from ropewright_editor.assets.previews import icon_of_kind
from ropewright_editor.document.document import Document
from ropewright_editor.document.editor_layers import layer_title, rename_layer
from ropewright_editor.document.groups import GroupPath, common_group
from ropewright_editor.document.transforms import altered
from ropewright_editor.look.appearance import theme
from ropewright_editor.look.icons import icon
from ropewright_editor.look.widgets import ROOT, Index
from ropewright_editor.outliner.rows import DEEPEST, GroupRow, LayerRow, Rows, Section, sections_of
from ropewright_editor.outliner.words import caption_of, matching

FOLD, NAME, EYE, LOCK, GAME = range(5)
_LAYER_TIPS = (
    "Fold",
    "Click to draw on this layer; double-click to rename it",
    "Hide or show, on the canvas alone",
    "Lock or unlock",
)
_IN_GAME = "Part of the game. Click to keep it in the editor alone, as for notes and sketches"
_NOT_IN_GAME = "No part of the game: it is not played or exported for players. Click to put it in the game"
_Role = Qt.ItemDataRole
_UNUSED_ROLES = {role.value for role in (_Role.TextAlignmentRole, _Role.CheckStateRole)}


class OutlineModel(QAbstractTableModel):
    refused = Signal(str)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.rows = Rows(document.index, [])
        self.marked: set[int] = set()  # the places of rows to show as selected
        self.selected = self.rows.mask_of(document.selected_stack)
        self.folded: set[str | GroupPath] = set()  # layers and groups
        self.search = ""

    def rebuild(self) -> None:
        view_state, words = self.document.view_state, self.search.casefold().split()
        index, sections = self.document.index, list[Section]()
        stack = index.everything()
        if words:
            stack = matching(stack, words, self.document.assets)
        slots = stack.slots[::-1]
        codes = index.layers[slots]
        sizes = np.bincount(codes, minlength=len(index.layer_codes))
        by_layer = np.split(slots[np.argsort(codes, kind="stable")], np.cumsum(sizes))
        layers = {name: by_layer[code] for name, code in index.layer_codes.items() if sizes[code]}
        even_empty = () if words else ("", view_state.active_layer, *self.document.settings.editor_layers)
        for name in sorted({*layers, *even_empty}, key=lambda n: (n.casefold(), n)):
            sections += sections_of(index, name, layers.get(name, slots[:0]), () if words else self.folded)
        self.beginResetModel()
        self.rows = Rows(index, sections)
        self.selected = self.rows.mask_of(self.document.selected_stack)
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 5

    def _thing(self, row: str) -> LevelObject | None:
        """Return the row's object, or None between the object's removal and the next rebuild."""
        return self.document.revision.thing(row)

    def depth_at(self, place: int) -> int:
        """Return how many groups the row lies in."""
        if not isinstance(row := self.rows[place], str):
            return len(row.path) - 1 if isinstance(row, GroupRow) else 0
        return min(len(common_group([thing])), DEEPEST) if (thing := self._thing(row)) and thing.group else 0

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
        if isinstance(row, GroupRow):
            return self._group_data(row, index, role)
        if role == _Role.BackgroundRole and index.row() in self.marked:
            return QGuiApplication.palette().highlight()
        if index.column() != NAME or (thing := self._thing(row)) is None:
            return None
        if role == _Role.DecorationRole:
            return self._icon_of(thing)
        if role == _Role.ForegroundRole:
            return None if self.document.is_editable(thing) else QColor(theme().muted)
        if role == _Role.DisplayRole:
            return caption_of(thing, self.document.assets)
        return thing.name if role == _Role.EditRole else None

    def _icon_of(self, thing: LevelObject) -> QIcon:
        assets = self.document.assets
        kind = kind_named(assets.kinds, thing.kind) if isinstance(thing, Entity) else None
        return icon_of_kind(assets, kind) if kind else icon(icon_name(thing))

    def _group_data(self, group: GroupRow, index: Index, role: int) -> Any:
        is_folded, column = group.path in self.folded, index.column()
        if role == _Role.BackgroundRole:
            selected = self.selected[self.rows.members_at(index.row())]
            return QGuiApplication.palette().highlight() if (selected.any() if is_folded else selected.all()) else None
        if role == _Role.DecorationRole and column in (FOLD, NAME):
            return icon("group" if column == NAME else "collapsed" if is_folded else "expanded")
        texts = {
            _Role.DisplayRole.value: f"{group.path[-1]}  ({group.size:,})",
            _Role.EditRole.value: group.path[-1],
            _Role.ToolTipRole.value: "Click to select this group; double-click to rename it",
        }
        return texts.get(role) if column == NAME else None

    def _layer_data(self, layer: LayerRow, column: int, role: int) -> Any:
        view_state = self.document.view_state
        if role == _Role.BackgroundRole:
            return QColor(theme().panel)
        is_marked = layer.name in self.document.settings.editor_layers
        if role == _Role.DecorationRole:
            fold = "collapsed" if layer.name in self.folded else "expanded"
            eye = "eye-shut" if layer.name in view_state.hidden_layers else "eye"
            lock = "locked" if layer.name in view_state.locked_layers else "unlocked"
            return icon((fold, "layer", eye, lock, "not-in-game" if is_marked else "in-game")[column])
        if role in (_Role.ToolTipRole, _Role.AccessibleDescriptionRole):
            return (*_LAYER_TIPS, _NOT_IN_GAME if is_marked else _IN_GAME)[column]
        if column != NAME:
            return None
        if role == _Role.FontRole:
            font = QFont()
            font.setBold(layer.name == view_state.active_layer)
            font.setItalic(is_marked)
            return font
        shown = f"{layer_title(layer.name)}  ({layer.size:,})"
        return {_Role.DisplayRole.value: shown, _Role.EditRole.value: layer.name}.get(role)

    def setData(self, index: Index, value: Any, role: int = 0) -> bool:
        row = self.rows[index.row()]
        try:
            if isinstance(row, LayerRow):
                rename_layer(self.document, row.name, value.strip())
            elif isinstance(row, GroupRow):
                self._rename_group(row.path, value.strip())
            elif thing := self._thing(row):
                self.document.commit("Rename", [altered(thing, name=value)])
        except LevelError as error:
            self.refused.emit(str(error))
            return False
        return True

    def _rename_group(self, old: GroupPath, name: str) -> None:
        if not name or "/" in name:
            raise LevelError("a group's name cannot be empty, or hold a /")
        new, depth = (*old[:-1], name), len(old)
        things = [thing for thing in self.document.index.everything().things if thing.group]
        paths = {group: common_group([thing]) for group, thing in {thing.group: thing for thing in things}.items()}
        if new != old and any(path[:depth] == new for path in paths.values()):
            raise LevelError(f"there is already a group {show(name)}")
        names = {group: "/".join((*new, *path[depth:])) for group, path in paths.items() if path[:depth] == old}
        self.folded |= {new} if old in self.folded else set()
        renamed = (altered(thing, group=names[thing.group]) for thing in reported(things) if thing.group in names)
        self.document.commit("Rename group", renamed)
