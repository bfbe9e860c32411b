"""The selection's handles and outlines, and the objects of a drag. The last two are cached, and slide with it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPen, QPolygonF

from ropewright import Corridor, Instance, LevelObject, Polygon, Wall
from ropewright._api.geometry import Box, widened
from ropewright._api.objects import Carver, is_generated, whole_id
from ropewright._api.scene import Style, chevron, kept, rim_round
from ropewright_editor.document.document import Document
from ropewright_editor.document.index import Stack, entry_for, stack_of
from ropewright_editor.document.overrides import part_in_level
from ropewright_editor.document.transforms import Shifted
from ropewright_editor.drawing.artist import Artist
from ropewright_editor.drawing.batches import draw_specks
from ropewright_editor.drawing.placeholders import rough_line
from ropewright_editor.drawing.strokes import pen, point_of, polygon_of, rect_of, use
from ropewright_editor.drawing.tiles import TileCache
from ropewright_editor.look.theme import faded
from ropewright_editor.scenery.scenery import Scenery
from ropewright_editor.tools.grip import Handle

_GRIP, _SHY = 4, 2.5  # screen px from a handle's centre to its edge
_MOST_BOLD = 200  # objects; a line wider than 1 px is five times as slow to draw
_GAP = 4  # screen px between an instance and its outline
_STRETCH = 24  # points
_PLAIN = Style()


def draw_handle(artist: Artist, handle: Handle) -> None:
    painter, accent, grip = artist.painter, artist.theme.accent, (_SHY if handle.is_shy else _GRIP) / artist.zoom
    at = point_of(handle.drawn_at(artist.zoom))
    if handle.arc:
        spoke = QLineF(point_of(handle.arc[0]), at)
        square = QRectF(0, 0, 2 * spoke.length(), 2 * spoke.length())
        square.moveCenter(spoke.p1())
        use(painter, pen(accent, 1.5))
        painter.drawArc(square, round(16 * spoke.angle()), round(16 * handle.arc[1]))  # Qt's angles run anticlockwise
    if handle.spoke:
        use(painter, pen(faded(accent, 0.5)))
        painter.drawLine(point_of(handle.spoke), at)
    use(painter, pen(accent, 1.5), accent if handle.is_chosen or handle.shape == "port" else "#ffffff")
    if handle.shape == "square":
        painter.drawRect(QRectF(at.x() - grip, at.y() - grip, 2 * grip, 2 * grip))
    elif handle.shape in ("diamond", "width"):
        reach = grip * (1.5 if handle.shape == "diamond" else 1.1)
        painter.drawPolygon([at + QPointF(x, y) * reach for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1))])
    elif handle.shape == "pivot":
        painter.drawEllipse(at, grip * 1.4, grip * 1.4)
        painter.drawLines([QLineF(at - arm, at + arm) for arm in (QPointF(2.4 * grip, 0), QPointF(0, 2.4 * grip))])
    elif handle.shape == "port":
        painter.drawEllipse(at, grip * 1.6, grip * 1.6)
        artist.paint([chevron(artist.theme.floor, handle.drawn_at(artist.zoom), (1, 0), 0, 4.5)._replace(least=4.5)])
    else:
        if handle.shape == "turn":
            stalk = QLineF(at, point_of(handle.at))
            stalk.setLength(min(stalk.length(), 26 / artist.zoom))
            painter.drawLine(stalk)
        painter.drawEllipse(at, grip * 1.1, grip * 1.1)


def _stretches_round(thing: Wall | Corridor | Polygon) -> list[QPolygonF]:
    """Return its rim in short lines, which overlap. Qt takes far longer over one long line that is wider than 1 px."""
    rings = [[*ring, *ring[:2]] for ring in rim_round(thing)]
    return [polygon_of(ring[start : start + _STRETCH + 2]) for ring in rings for start in range(0, len(ring), _STRETCH)]


def draw_outlines(
    artist: Artist, scenery: Scenery, things: Sequence[LevelObject], width: float, opacity: float = 1
) -> None:
    """Outline the objects. Among the designer's own colours, a wider line beneath sets the outlines off."""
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
        return not (self._scenery.is_live or self._scenery.has(Instance | Carver))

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
            self._outline_chosen_part(artist)

    def _outline_chosen_part(self, artist: Artist) -> None:
        document = self._document
        if document.chosen_part:
            whole = f"{document.selection[0]}/{document.chosen_part}"
            shown = self._scenery.within(document.index[document.selection[0]].body).things
            parts = [part for part in shown if whole_id(part) == whole or part.id.startswith(f"{whole}/")]
            if not parts and isinstance(instance := document.selected[0], Instance):  # It cuts, or is cut away.
                parts = list(filter(None, [part_in_level(instance, document.chosen_part, document.assets)]))
            draw_outlines(artist, self._scenery, parts, 3 if len(parts) <= _MOST_BOLD else 1)
