"""The selection's outlines, and the objects of a drag. Both are cached, and slide with the pointer."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPen, QPolygonF

from ropewright import Corridor, Instance, LevelObject, Polygon, Wall
from ropewright._api.geometry import Box, widened
from ropewright._api.objects import is_generated
from ropewright._api.scene import Style, kept, rim_round
from ropewright_editor.document.document import Document
from ropewright_editor.document.index import Stack, entry_for, stack_of
from ropewright_editor.document.preview import Shifted
from ropewright_editor.drawing.artist import Artist
from ropewright_editor.drawing.batches import draw_specks
from ropewright_editor.drawing.placeholders import rough_line
from ropewright_editor.drawing.strokes import pen, polygon_of, rect_of, use
from ropewright_editor.drawing.tiles import TileCache
from ropewright_editor.look.theme import faded
from ropewright_editor.scenery.scenery import Scenery

_MOST_BOLD = 200  # objects; a line wider than 1 px is five times as slow to draw
_GAP = 4  # screen px between an instance and its outline
_STRETCH = 24  # points
_PLAIN = Style()


def _stretches_round(thing: Wall | Corridor | Polygon) -> list[QPolygonF]:
    """Return its rim in short lines, which overlap. Qt takes far longer over one long line that is wider than 1 px."""
    rings = [[*ring, *ring[:2]] for ring in rim_round(thing)]
    return [polygon_of(ring[start : start + _STRETCH + 2]) for ring in rings for start in range(0, len(ring), _STRETCH)]


def draw_outlines(
    artist: Artist, scenery: Scenery, things: Sequence[LevelObject], width: float, opacity: float = 1
) -> None:
    """Among colours that the designer chose, they lie on a wider line that sets them off from any."""
    lines = [pen(faded(artist.theme.accent, opacity), width)]
    if width > 1 and (scenery.has_own_looks or artist.assets.images or artist.assets.style != _PLAIN):
        lines.insert(0, pen(faded(artist.theme.field, 0.85 * opacity), width + 2.5))
    for line in lines:
        bevelled = QPen(line)  # a round join at each point of a curve is slow, and looks no different
        bevelled.setJoinStyle(Qt.PenJoinStyle.BevelJoin)
        use(artist.painter, line)
        for thing in things:
            if isinstance(thing, Instance):
                gap, box = _GAP / artist.zoom, rect_of(entry_for(0, thing, scenery.measuring_assets).body)
                artist.painter.drawRoundedRect(box.adjusted(-gap, -gap, gap, gap), gap, gap)
            elif scenery.is_overfull and is_generated(thing):
                artist.painter.drawPolyline(rough_line(thing))
            elif isinstance(thing, Wall | Corridor) or (isinstance(thing, Polygon) and thing.smooth):
                use(artist.painter, bevelled)
                for stretch in kept(_stretches_round, thing):
                    artist.painter.drawPolyline(stretch)
                use(artist.painter, line)
            else:
                artist.trace(thing)


class SelectionLayers:
    def __init__(
        self, document: Document, scenery: Scenery, draw: Callable[[Artist, Stack], None], repaint: Callable[[], None]
    ) -> None:
        self._document, self._scenery, self._draw = document, scenery, draw
        self._drawn_for: tuple[object, object] = None, None
        self._carried = TileCache(scenery.carried_within, self._carry, repaint)
        self._outlines = TileCache(self._within, self._outline, repaint)

    def _within(self, box: Box) -> Stack:
        return self._document.selected_stack.within(box)

    def _outline(self, artist: Artist, stack: Stack) -> None:
        artist.dress(self._document.assets, artist.badges)
        is_tiny = artist.are_tiny(stack.bodies)
        if is_tiny.any():
            draw_specks(
                artist.painter, widened(stack.where(is_tiny).bodies, round(100 / artist.zoom)), artist.theme.accent
            )
        width = 2 if len(self._document.selection) <= _MOST_BOLD else 1
        draw_outlines(artist, self._scenery, stack.where(~is_tiny).things, width)

    @property
    def _is_carried_whole(self) -> bool:
        """Whether one cache holds a move and its outlines, which is quicker. Parts would be outlined one by one."""
        return not (self._scenery.is_live or self._scenery.has(Instance | Corridor))

    def _carry(self, artist: Artist, stack: Stack) -> None:
        self._draw(artist, stack)
        if self._is_carried_whole:
            self._outline(artist, stack)

    def _drop_stale(self) -> None:
        document = self._document
        if self._drawn_for[0] is not document.selected_stack or self._drawn_for[1] is not document.assets:
            self._drawn_for = document.selected_stack, document.assets
            self._carried.clear()
            self._outlines.clear()

    def draw_preview(self, artist: Artist, area: QRectF) -> None:
        self._drop_stale()
        preview = {} if self._scenery.is_live else self._document.preview
        if isinstance(preview, Shifted):
            self._carried.paint(artist.painter, area, preview.step)
            return
        self._carried.clear()  # the next drag may be drawn otherwise
        if preview:
            self._draw(artist, stack_of(preview.values()))

    def draw_outlines(self, artist: Artist, area: QRectF) -> None:
        self._drop_stale()
        document, preview = self._document, self._document.preview
        if isinstance(preview, Shifted):
            if not self._is_carried_whole:
                self._outlines.paint(artist.painter, area, preview.step)
        elif preview and any(key in preview for key in document.selection):
            shown = self._scenery.shown_preview
            self._outline(artist, stack_of(shown.get(thing.id, thing) for thing in document.selected))
        elif document.selection:
            self._outlines.paint(artist.painter, area)
