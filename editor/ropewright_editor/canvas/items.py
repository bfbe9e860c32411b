"""The scene's two items. Each draws many objects, since an item apiece is too slow and too large."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from ropewright._geometry.lattice import Box
from ropewright._model.shapes import WORLD
from ropewright_editor.document.change import Change
from ropewright_editor.document.document import Document
from ropewright_editor.document.index import Entry
from ropewright_editor.drawing.strokes import rect_of
from ropewright_editor.drawing.tiles import TileCache

SCENE_RECT = rect_of(WORLD).adjusted(-50_000, -50_000, 50_000, 50_000)


class WholeSceneItem(QGraphicsItem):
    """Its bounds never change, which rules out Qt's crashes on stale ones."""

    def __init__(self) -> None:
        super().__init__()
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemUsesExtendedStyleOption)
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)

    def boundingRect(self) -> QRectF:
        return SCENE_RECT

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        self.draw(painter, option.exposedRect)

    def draw(self, painter: QPainter, area: QRectF) -> None:
        raise NotImplementedError


class LevelItem(WholeSceneItem):
    """The document's objects, from cached tiles. Those in a preview are left to the overlay."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._lifted: set[str] = set()
        self.tiles = TileCache(self._entries_within)

    def _entries_within(self, box: Box) -> list[Entry]:
        document = self._document
        return [e for e in document.index.within(box) if e.thing.id not in self._lifted and document.is_shown(e.thing)]

    def draw(self, painter: QPainter, area: QRectF) -> None:
        self.tiles.paint(painter, area)

    def follow_change(self, change: Change) -> None:
        self.tiles.invalidate(entry.extent for entry in (*change.before.values(), *change.after.values()))
        self.update()

    def follow_preview(self) -> None:
        entries = self._document.index.entries
        lifted = set(self._document.preview)
        self.tiles.invalidate(entries[key].extent for key in lifted ^ self._lifted if key in entries)
        self._lifted = lifted
        self.update()
