"""The scene's two items. Each draws many objects, since an item apiece is too slow and too large."""

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from ropewright import Corridor, Room
from ropewright._api.geometry import Boxes
from ropewright._api.objects import WORLD, centre_line, outline_of
from ropewright._api.scene import kept
from ropewright_editor.document.document import Document
from ropewright_editor.document.index import Stack
from ropewright_editor.document.stacks import of_class
from ropewright_editor.document.transforms import Shifted
from ropewright_editor.drawing.artist import Artist
from ropewright_editor.drawing.construction import draw_construction
from ropewright_editor.drawing.editor_layers import draw_with_editor_layers
from ropewright_editor.drawing.placeholders import draw_curves_roughly
from ropewright_editor.drawing.strokes import kept_polygon, pen, rect_of, use
from ropewright_editor.drawing.tiles import TileCache
from ropewright_editor.look.theme import faded
from ropewright_editor.scenery.scenery import Scenery

SCENE_RECT = rect_of(WORLD).adjusted(-50_000, -50_000, 50_000, 50_000)


class WholeSceneItem(QGraphicsItem):
    """An item that covers the whole scene. Its bounds never change, which rules out Qt's crashes on stale ones."""

    def __init__(self) -> None:
        super().__init__()
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemUsesExtendedStyleOption)
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)

    def boundingRect(self) -> QRectF:
        return SCENE_RECT

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        self.draw(painter, option.exposedRect)

    def paint_again(self) -> None:
        """Ask for an update from within a paint, when Qt would forget a plain one."""
        QTimer.singleShot(1, self.scene(), self.scene().update)

    def draw(self, painter: QPainter, area: QRectF) -> None:
        raise NotImplementedError


class LevelItem(WholeSceneItem):
    """The scenery, from cached tiles. What a gesture has lifted is left to the overlay."""

    def __init__(self, document: Document, scenery: Scenery) -> None:
        super().__init__()
        self._document, self.scenery = document, scenery
        self._shows_construction = False
        self._badges, self._assets = document.circuit.badges, document.assets
        self.tiles = TileCache(scenery.standing_within, self.draw_objects, self.paint_again)

    def show_construction(self, shown: bool) -> None:
        if shown != self._shows_construction:
            self._shows_construction = shown
            self.tiles.clear()

    def draw_objects(self, artist: Artist, stack: Stack) -> None:
        artist.dress(self._assets, self._badges, has_own_looks=self.scenery.has_own_looks or self._is_reshaping)
        if self.scenery.is_overfull:
            stack = draw_curves_roughly(artist, stack)
        if layers := self._document.settings.editor_layers:
            draw_with_editor_layers(artist, stack, layers, self._draw_stack)
        else:
            self._draw_stack(artist, stack)

    def _draw_stack(self, artist: Artist, stack: Stack) -> None:
        artist.stack(stack)
        # Without its line, a corridor or a room that cuts nothing could not be found.
        for corridor in of_class(stack, Corridor).things if self.scenery.has(Corridor) or self.scenery.is_live else ():
            use(artist.painter, pen(faded(artist.theme.text, 0.3), 1, (6, 5)))
            artist.painter.drawPolyline(line := kept_polygon(centre_line(corridor)))
            for end in (line.first(), line.last()):
                artist.painter.drawEllipse(end, 2.5 / artist.zoom, 2.5 / artist.zoom)
        for room in of_class(stack, Room).things if self.scenery.has(Room) or self.scenery.is_live else ():
            use(artist.painter, pen(faded(artist.theme.text, 0.3), 1, (6, 5)))
            artist.painter.drawPolygon(kept_polygon(kept(outline_of, room)))
        if self._shows_construction:
            draw_construction(artist, stack)

    @property
    def _is_reshaping(self) -> bool:
        """Whether the preview is more than a move, and so may bring in a colour."""
        return bool(self._document.preview) and not isinstance(self._document.preview, Shifted)

    def draw(self, painter: QPainter, area: QRectF) -> None:
        self.scenery.catch_up()
        badges, assets = self.scenery.circuit.badges, self._document.assets
        is_recoloured = badges is not self._badges and any(
            badges.get(key, old) != old for key, old in self._badges.items()
        )
        if is_recoloured or (assets.style, assets.images) != (self._assets.style, self._assets.images):
            self.tiles.clear()
        self._badges, self._assets = badges, assets
        self.tiles.paint(painter, area)

    def outdate(self, boxes: Boxes | None, is_urgent: bool) -> None:
        self.tiles.clear() if boxes is None else self.tiles.invalidate(boxes)
        if is_urgent:
            self.tiles.hurry()
