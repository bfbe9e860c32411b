"""The scene's two items. Each draws many objects, since an item apiece is too slow and too large."""

from collections.abc import Mapping

import numpy as np
from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from ropewright import LevelObject
from ropewright._editor_api import WORLD, Box, boxes_from
from ropewright_editor.document.change import Change
from ropewright_editor.document.document import Document
from ropewright_editor.document.index import Stack
from ropewright_editor.document.preview import Shifted
from ropewright_editor.drawing.artist import Artist
from ropewright_editor.drawing.construction import draw_construction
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

    def paint_again(self) -> None:
        """For use while painting, when Qt would forget an update."""
        QTimer.singleShot(1, self.scene(), self.scene().update)

    def draw(self, painter: QPainter, area: QRectF) -> None:
        raise NotImplementedError


class LevelItem(WholeSceneItem):
    """The document's objects, from cached tiles. Those in a preview are left to the overlay."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._lifted: Mapping[str, LevelObject] = {}
        self._lifted_slots = np.zeros(0, np.int64)
        self._shows_construction = False
        self._badges = document.circuit.badges
        self.tiles = TileCache(self._within, self.draw_objects, self.paint_again)

    def show_construction(self, shown: bool) -> None:
        if shown != self._shows_construction:
            self._shows_construction = shown
            self.tiles.clear()

    def draw_objects(self, artist: Artist, stack: Stack) -> None:
        artist.badges = self._badges
        artist.stack(stack)
        if self._shows_construction:
            draw_construction(artist, stack)

    def _within(self, box: Box) -> Stack:
        stack = self._document.shown_within(box)
        return stack.where(~np.isin(stack.slots, self._lifted_slots)) if len(self._lifted_slots) else stack

    def draw(self, painter: QPainter, area: QRectF) -> None:
        self.tiles.paint(painter, area)

    def follow_change(self, change: Change) -> None:
        earlier, self._badges = self._badges, self._document.circuit.badges
        if change.is_sweeping or any(self._badges.get(signal, badge) != badge for signal, badge in earlier.items()):
            self.tiles.clear()
        else:
            self.tiles.invalidate(boxes_from([e.extent for e in (*change.before.values(), *change.after.values())]))
        self.update()

    def follow_preview(self) -> None:
        preview, index = self._document.preview, self._document.index
        lifted = preview.originals if isinstance(preview, Shifted) else preview
        if lifted is not self._lifted:
            slots = index.named(filter(index.slots.__contains__, lifted)).slots
            changed = np.setxor1d(slots, self._lifted_slots, assume_unique=True)
            self._lifted, self._lifted_slots = lifted, slots
            self.tiles.invalidate(index.extents.take(changed, axis=1))
        self.update()
