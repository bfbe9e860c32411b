"""All that is drawn over the level: previews, movers in time, the selection and the tool's sketch."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath

from ropewright._editor_api import XY, Box, centre_of, glyph_radius, to_pixels
from ropewright_editor.canvas.grips import draw_handle
from ropewright_editor.canvas.heat_map import HeatMap, draw_heat_map
from ropewright_editor.canvas.items import LevelItem, WholeSceneItem
from ropewright_editor.canvas.rules import RuleLayers
from ropewright_editor.canvas.selection import SelectionLayers
from ropewright_editor.canvas.trails import Trail, draw_losses, draw_trail
from ropewright_editor.document.places import away_at
from ropewright_editor.drawing.artist import OVERHANG, Artist
from ropewright_editor.drawing.strokes import box_of, lines_of, pen, point_of, rect_of, use
from ropewright_editor.look.appearance import theme
from ropewright_editor.look.theme import faded
from ropewright_editor.tools.grip import Node
from ropewright_editor.tools.select import SelectTool
from ropewright_editor.tools.tool import Sketch
from ropewright_editor.tools.toolbox import Toolbox


class OverlayItem(WholeSceneItem):
    def __init__(self, toolbox: Toolbox, level_item: LevelItem) -> None:
        super().__init__()
        self._toolbox, self._document = toolbox, toolbox.context.document
        self.trail: Trail | None = None
        self.route: Sequence[XY] = ()  # the solver's
        self.reach: QPainterPath | None = None
        self.is_trail_stale = self.is_reach_stale = False
        self.losses: Sequence[XY] = ()
        self.heat_map = HeatMap()
        self.pointer: QPointF | None = None
        self._selection = SelectionLayers(self._document, level_item.draw_objects, self.paint_again)
        self.rules = RuleLayers(self._document)
        self.setZValue(1)

    def draw(self, painter: QPainter, area: QRectF) -> None:
        artist = Artist(painter, theme(), painter.worldTransform().m11(), self._document.circuit.badges)
        document, visible = self._document, box_of(area, OVERHANG / artist.zoom)
        if self.reach is not None:
            strength = 0.4 if self.is_reach_stale else 1
            use(painter, pen(faded(artist.theme.goal, 0.5 * strength)), faded(artist.theme.goal, 0.13 * strength))
            painter.drawPath(self.reach)
        self.rules.draw_sight(artist, visible, tick := self._toolbox.context.tick)
        self._draw_rope(artist)
        self._selection.draw_preview(artist, area)
        self._draw_movers(artist, visible)
        draw_heat_map(artist, self.heat_map)
        draw_losses(artist, self.losses)
        if self.trail:
            draw_trail(artist, self.trail, is_stale=self.is_trail_stale or bool(document.preview))
        if self.route:
            use(painter, pen(artist.theme.goal, 2, (4, 2)))
            painter.drawPolyline([QPointF(*point) for point in self.route])
        sketch = self._toolbox.tool.sketch
        if sketch.hovered and sketch.hovered in document.index:
            use(painter, pen(faded(artist.theme.accent, 0.7), 1.5))
            artist.trace(document.thing(sketch.hovered))
        self._selection.draw_outlines(artist, area)
        self.rules.draw_signals(artist, visible, tick, sketch.wire, needs_wires=self._toolbox.name == "wire")
        for handle in reversed(self._toolbox.tool.handles(artist.zoom)):
            draw_handle(artist, handle, is_chosen=handle.node is not None and handle.node == self._chosen_node)
        self._draw_sketch(artist, sketch)

    def _draw_rope(self, artist: Artist) -> None:
        """As it lies when play begins, from rim to rim of its two markers."""
        document = self._document
        ends = [things[0] for things in (document.of_type("anchor"), document.of_type("start")) if things]
        if len(ends) == 2 and all(map(document.is_shown, ends)):
            line = QLineF(*(point_of(centre_of(document.preview.get(end.id, end))) for end in ends))
            if (rim := glyph_radius(ends[0]) / max(line.length(), 1)) < 0.5:
                use(artist.painter, pen(artist.theme.rope, 2.2))
                artist.painter.drawLine(line.pointAt(rim), line.pointAt(1 - rim * 0.75))

    def _draw_movers(self, artist: Artist, visible: Box) -> None:
        """Each where it is at the previewed tick, with its drawn place dimmed."""
        document = self._document
        if not (stack := document.movers.off_layers(document.view_state.hidden_layers)):
            return
        stack = stack.where(~artist.are_tiny(stack.extents))
        shown = (stack if document.preview else stack.within(visible)).things
        movers = (document.preview.get(thing.id, thing) for thing in shown)
        away = [(thing, points) for thing in movers if (points := away_at(thing, self._toolbox.context.tick))]
        use(artist.painter, pen(faded(artist.theme.floor, 0.6), 2), faded(artist.theme.floor, 0.6))
        for thing, _ in away:
            artist.trace(thing)
        for thing, points in away:
            artist.body(thing, points)

    @property
    def _chosen_node(self) -> Node | None:
        return self._toolbox.tool.node if isinstance(self._toolbox.tool, SelectTool) else None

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
        painter.save()
        painter.resetTransform()
        metrics = painter.fontMetrics()
        plate = QRectF(corner.x(), corner.y(), metrics.horizontalAdvance(note) + 14, metrics.height() + 6)
        room = self.scene().views()[0].viewport().rect()
        plate.moveTo(min(plate.x(), room.width() - plate.width()), min(plate.y(), room.height() - plate.height()))
        use(painter, pen(artist.theme.border), artist.theme.raised)
        painter.drawRoundedRect(plate, 4, 4)
        use(painter, pen(artist.theme.text))
        painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, note)
        painter.restore()
