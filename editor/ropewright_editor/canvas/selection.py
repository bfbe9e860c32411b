"""The selection's outlines, and the objects of a drag. Both are cached, and slide with the pointer."""

from collections.abc import Callable

from PySide6.QtCore import QRectF

from ropewright._editor_api import Box, widened
from ropewright_editor.document.document import Document
from ropewright_editor.document.index import Stack, stack_of
from ropewright_editor.document.preview import Shifted
from ropewright_editor.drawing.artist import Artist
from ropewright_editor.drawing.batches import draw_specks
from ropewright_editor.drawing.strokes import pen, use
from ropewright_editor.drawing.tiles import TileCache

_MOST_BOLD = 200  # objects; a line wider than 1 px is five times as slow to draw


class SelectionLayers:
    def __init__(self, document: Document, draw: Callable[[Artist, Stack], None], repaint: Callable[[], None]) -> None:
        self._document, self._draw = document, draw
        self._drawn_for: object = None
        self._carried, self._outlines = (TileCache(self._within, how, repaint) for how in (self._carry, self._outline))

    def _within(self, box: Box) -> Stack:
        return self._document.selected_stack.within(box)

    def _outline(self, artist: Artist, stack: Stack) -> None:
        is_tiny = artist.are_tiny(stack.bodies)
        if is_tiny.any():
            draw_specks(
                artist.painter, widened(stack.where(is_tiny).bodies, round(100 / artist.zoom)), artist.theme.accent
            )
        use(artist.painter, pen(artist.theme.accent, 2 if len(self._document.selection) <= _MOST_BOLD else 1))
        for thing in stack.where(~is_tiny).things:
            artist.trace(thing)

    def _carry(self, artist: Artist, stack: Stack) -> None:
        self._draw(artist, stack)
        self._outline(artist, stack)

    def _drop_stale(self) -> None:
        if self._drawn_for is not self._document.selected_stack:
            self._drawn_for = self._document.selected_stack
            self._carried.clear()
            self._outlines.clear()

    def draw_preview(self, artist: Artist, area: QRectF) -> None:
        self._drop_stale()
        preview = self._document.preview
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
            return  # they are drawn with the preview
        if preview and any(key in preview for key in document.selection):
            self._outline(artist, stack_of(preview.get(thing.id, thing) for thing in document.selected))
        elif document.selection:
            self._outlines.paint(artist.painter, area)
