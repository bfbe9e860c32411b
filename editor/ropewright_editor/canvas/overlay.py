"""The item that draws over the level: previews, movers in time, the selection and the tool's sketch."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath, QPolygonF

from ropewright import Image
from ropewright._api.geometry import XY, Box, split_trail, to_pixels
from ropewright._api.objects import outline_of
from ropewright._api.scene import Group, draw_first_rope, draw_movers
from ropewright_editor.canvas.heat_map import HeatMap, draw_heat_map
from ropewright_editor.canvas.items import LevelItem, WholeSceneItem
from ropewright_editor.canvas.rules import RuleLayers
from ropewright_editor.canvas.selection import SelectionLayers, draw_handle, draw_outlines
from ropewright_editor.canvas.trails import Trail, draw_losses, draw_trail
from ropewright_editor.document.editor_layers import in_game_of_type, is_in_game
from ropewright_editor.document.index import MOVES, entry_for
from ropewright_editor.document.stacks import of_class
from ropewright_editor.drawing.artist import OVERHANG, Artist
from ropewright_editor.drawing.editor_layers import FADED
from ropewright_editor.drawing.placeholders import draw_placeholder
from ropewright_editor.drawing.strokes import box_of, draw_plate, lines_of, pen, point_of, polygon_of, rect_of, use
from ropewright_editor.look.appearance import theme
from ropewright_editor.look.images import failed_images
from ropewright_editor.look.theme import faded
from ropewright_editor.tools.tool import Sketch
from ropewright_editor.tools.toolbox import Toolbox

_MOST_PLACEHOLDERS = 300  # of each kind


class OverlayItem(WholeSceneItem):
    def __init__(self, toolbox: Toolbox, level_item: LevelItem) -> None:
        super().__init__()
        self._toolbox, self._document = toolbox, toolbox.context.document
        self.trail: Trail | None = None
        self.route: Sequence[XY] = ()  # the solver's
        self.route_jumps: Sequence[int] = ()
        self.reach: QPainterPath | None = None
        self.is_trail_stale = self.is_reach_stale = False
        self.losses: Sequence[XY] = ()
        self.heat_map = HeatMap()  # of players
        self.bot_deaths = HeatMap()
        self.pointer: QPointF | None = None
        self._scenery = level_item.scenery
        self._selection = SelectionLayers(self._document, self._scenery, level_item.draw_objects, self.paint_again)
        self.rules = RuleLayers(self._document, self._scenery)
        self.setZValue(1)

    def draw(self, painter: QPainter, area: QRectF) -> None:
        document, zoom = self._document, painter.worldTransform().m11()
        artist = Artist(painter, theme(), zoom, self._scenery.circuit.badges, document.assets)
        visible = box_of(area, OVERHANG / zoom)
        if self.reach is not None:
            strength = 0.4 if self.is_reach_stale else 1
            use(painter, pen(faded(artist.theme.goal, 0.5 * strength)), faded(artist.theme.goal, 0.13 * strength))
            painter.drawPath(self.reach)
        self.rules.draw_sight(artist, visible, tick := self._toolbox.context.tick)
        self._draw_rope(artist)
        self._selection.draw_preview(artist, area)
        self._draw_movers(artist, visible)
        self._draw_placeholders(artist, visible)
        draw_heat_map(artist, self.heat_map)
        draw_heat_map(artist, self.bot_deaths)
        draw_losses(artist, self.losses)
        if self.trail:
            draw_trail(artist, self.trail, is_stale=self.is_trail_stale or bool(document.preview))
        if self.route:
            use(painter, pen(artist.theme.goal, 2, (4, 2)))
            for stroke in split_trail(self.route, self.route_jumps):
                painter.drawPolyline([QPointF(*point) for point in stroke])
        sketch = self._toolbox.tool.sketch
        if sketch.hovered and sketch.hovered in document.index:
            draw_outlines(artist, self._scenery, [document.thing(sketch.hovered)], 1.5, 0.7)
        self._selection.draw_outlines(artist, area)
        self.rules.draw_signals(artist, visible, tick, sketch.wire, needs_wires=self._toolbox.name == "wire")
        for handle in reversed(self._toolbox.tool.handles(artist.zoom)):
            draw_handle(artist, handle)
        self._draw_sketch(artist, sketch)

    def _draw_rope(self, artist: Artist) -> None:
        document = self._document
        ends = [things[0] for things in (in_game_of_type(document, name) for name in ("anchor", "start")) if things]
        if len(ends) == 2 and all(map(document.is_shown, ends)):
            anchor, start = (document.preview.get(end.id, end) for end in ends)
            artist.paint(draw_first_rope(anchor, start, artist.look))

    def _draw_movers(self, artist: Artist, visible: Box) -> None:
        """Draw each mover where it is at the previewed tick, with its drawn place dimmed."""
        scenery, tick = self._scenery, self._toolbox.context.tick
        if scenery.is_overfull or not (stack := scenery.having(MOVES)):
            return
        stack = stack.where(~artist.are_tiny(stack.extents))
        movers = [*map(scenery.previewed, (stack if self._document.preview else stack.within(visible)).things)]
        for is_marked in (False, True):
            chosen = [mover for mover in movers if is_in_game(self._document, mover) != is_marked]
            artist.paint([Group(draw_movers(chosen, artist.look, tick), opacity=FADED if is_marked else 1)])

    def _draw_placeholders(self, artist: Artist, visible: Box) -> None:
        for instance, is_fault in self._scenery.hollow_within(visible)[:_MOST_PLACEHOLDERS]:
            box = rect_of(entry_for(0, instance, self._scenery.measuring_assets).body)
            side = max(0, 20 - box.width() / 2)  # an empty prefab has no size
            draw_placeholder(
                artist, QPolygonF(box.adjusted(-side, -side, side, side)), instance.prefab, is_fault=is_fault
            )
        lacking = failed_images(artist.assets)
        images = of_class(self._scenery.within(visible), Image).things if lacking else []
        broken = [image for image in images if image.image in lacking and self._document.is_shown(image)]
        for image in map(self._scenery.previewed, broken[:_MOST_PLACEHOLDERS]):
            draw_placeholder(artist, polygon_of(outline_of(image)), image.image)

    def _draw_sketch(self, artist: Artist, sketch: Sketch) -> None:
        painter, colours, pixel = artist.painter, artist.theme, 1 / artist.zoom
        if sketch.band:
            use(painter, pen(colours.accent), faded(colours.accent, 0.12))
            painter.drawRect(rect_of(sketch.band))
        for a, b in sketch.guides:
            use(painter, pen(colours.cutter, 1.3, () if a == b else (4, 2)))
            painter.drawLine(point_of(a), point_of(b))
            painter.drawEllipse(point_of(a), 5 * pixel, 5 * pixel)
        use(painter, pen(colours.danger if sketch.line_is_faulty else colours.accent, 1.8), "#ffffff")
        painter.drawLines(lines_of(map(to_pixels, sketch.line)))
        for place, point in enumerate(sketch.line):
            radius = (3 if place else 5) * pixel
            painter.drawEllipse(point_of(point), radius, radius)
        if sketch.crosshair and self.pointer is not None:
            use(painter, None, colours.accent)
            painter.drawEllipse(point_of(sketch.crosshair), 3.5 * pixel, 3.5 * pixel)
        if sketch.note and self.pointer is not None:
            self._draw_note(artist, sketch.note, self.pointer)

    def _draw_note(self, artist: Artist, note: str, pointer: QPointF) -> None:
        painter = artist.painter
        corner = painter.worldTransform().map(pointer) + QPointF(16, 16)
        metrics = painter.fontMetrics()
        plate = QRectF(corner.x(), corner.y(), metrics.horizontalAdvance(note) + 14, metrics.height() + 6)
        room = self.scene().views()[0].viewport().rect()
        plate.moveTo(min(plate.x(), room.width() - plate.width()), min(plate.y(), room.height() - plate.height()))
        draw_plate(painter, plate, note, artist.theme.text, artist.theme.raised, artist.theme.border)
