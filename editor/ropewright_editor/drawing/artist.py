"""Draws level objects at one zoom and in one theme."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPolygonF, QTransform

from ropewright import LevelObject, Solid
from ropewright._geometry.lattice import ORIGIN, UNITS_PER_PIXEL, Point, add
from ropewright._model.objects import Marker
from ropewright._model.shapes import aura_radius, hub_of, motion_of, outline_of, route_of
from ropewright_editor.document.index import Entry, glyph_radius
from ropewright_editor.drawing.glyphs import draw_glyph, kind_colour
from ropewright_editor.drawing.strokes import draw_chevron, pen, point_of, polygon_of, rect_of, use
from ropewright_editor.look.theme import Theme, faded, mixed

OVERHANG = 12  # screen px by which lines and arrowheads may pass an object's extent
_TINY = 5  # screen px; a smaller solid is drawn as a plain box
_LEAST_GLYPH = 3.0  # screen px of radius
_STRIPE = 10  # screen px


@lru_cache(maxsize=8)
def _stripes(ground: int, stripe: int) -> QImage:
    image = QImage(_STRIPE, _STRIPE, QImage.Format.Format_RGB32)
    for x in range(_STRIPE):
        for y in range(_STRIPE):
            image.setPixel(x, y, stripe if (x + y) % _STRIPE < 3 else ground)
    return image


class Artist:
    def __init__(self, painter: QPainter, theme: Theme, zoom: float) -> None:
        self.painter, self.theme, self.zoom = painter, theme, zoom
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def entries(self, entries: Sequence[Entry]) -> None:
        """Zones, then solids, then paths, then markers, so that a wall never hides what stands on it."""
        markers = [entry.thing for entry in entries if isinstance(entry.thing, Marker)]
        for marker in markers:
            self.aura(marker, QPointF(marker.x, marker.y))
        self._solids(entries)
        for entry in entries:
            if motion_of(entry.thing):
                self.path(entry.thing)
        for marker in markers:
            self.marker(marker, QPointF(marker.x, marker.y))

    def _solids(self, entries: Sequence[Entry]) -> None:
        tiny = _TINY * UNITS_PER_PIXEL / self.zoom
        specks: dict[str, list[QRectF]] = {}
        for _, thing, body, _ in entries:
            if not isinstance(thing, Solid):
                continue
            if body[2] - body[0] < tiny and body[3] - body[1] < tiny:
                specks.setdefault(self.edge_colour(thing), []).append(rect_of(body))
            else:
                self.solid(thing, polygon_of(outline_of(thing)))
        for colour, boxes in sorted(specks.items()):
            use(self.painter, None, colour)
            self.painter.drawRects(boxes)

    def body(self, thing: LevelObject, offset: Point = ORIGIN) -> None:
        if isinstance(thing, Solid):
            self.solid(thing, polygon_of(outline_of(thing)).translated(point_of(offset)))
        else:
            self.marker(thing, point_of(add(hub_of(thing), offset)))

    def edge_colour(self, solid: Solid) -> str:
        theme = self.theme
        if solid.cuts_rope or solid.must_touch:
            return theme.cutter if solid.cuts_rope else theme.must_touch
        return theme.danger if solid.deadly else theme.wall_edge

    def solid(self, solid: Solid, outline: QPolygonF, *, lit: bool = False) -> None:
        painter, theme, edge = self.painter, self.theme, self.edge_colour(solid)
        special = solid.cuts_rope or solid.must_touch
        fill = QBrush(mixed(theme.floor, edge, 0.75 if lit else 0.25) if special else QColor(theme.wall))
        if solid.deadly and not lit:
            fill = QBrush(_stripes(QColor(theme.deadly).rgb(), mixed(theme.deadly, theme.danger, 0.4).rgb()))
            fill.setTransform(QTransform.fromScale(1 / self.zoom, 1 / self.zoom))
        if lit:
            use(painter, pen(faded(edge, 0.3), 9))
            painter.drawPolygon(outline)
        use(painter, pen(edge, 1.8 if special else 1.2), fill)
        painter.drawPolygon(outline)
        if solid.cuts_rope:  # teeth
            use(painter, pen(edge, 5, (0.35, 0.9)))
            painter.drawPolygon(outline)
        bounds = outline.boundingRect()
        size = min(bounds.width(), bounds.height(), 60) * 0.2
        if solid.must_touch and size * self.zoom > 2:
            use(painter, pen(theme.ink if lit else theme.must_touch, 1.8), theme.floor if lit else None)
            painter.drawEllipse(bounds.center(), size, size)

    def aura(self, thing: LevelObject, centre: QPointF, *, alert: bool = False) -> None:
        if radius := aura_radius(thing):
            colour = kind_colour(self.theme, thing.type)
            is_range = thing.type == "turret"
            tint = (0.04 if is_range else 0.08 if self.theme.is_dark else 0.14) * (1.7 if alert else 1)
            use(self.painter, pen(faded(colour, 0.6), 1.1, (5, 4) if is_range else ()), faded(colour, tint))
            self.painter.drawEllipse(centre, radius, radius)

    def marker(self, thing: LevelObject, centre: QPointF, facing: float = 0) -> None:
        self.glyph(thing.type, centre, glyph_radius(thing), facing)

    def glyph(self, kind: str, centre: QPointF, radius: float, facing: float = 0) -> None:
        draw_glyph(self.painter, self.theme, kind, centre, max(radius, _LEAST_GLYPH / self.zoom), facing)

    def path(self, thing: LevelObject) -> None:
        """A dashed line with arrows the way it first goes, and a hollow copy at the far end of a ping-pong."""
        motion, points = motion_of(thing), [QPointF(*point) for point in route_of(thing)]
        if motion is None or not motion.path:
            return
        painter, zoom = self.painter, self.zoom
        colour = self.edge_colour(thing) if isinstance(thing, Solid) else self.theme.danger
        legs = [QLineF(a, b) for a, b in pairwise(points)]
        use(painter, pen(faded(colour, 0.45), 1, (2, 3)))
        if motion.mode == "pingpong" and isinstance(thing, Solid):
            painter.drawPolygon(polygon_of(outline_of(thing)).translated(points[-1] - points[0]))
        elif motion.mode == "pingpong":
            painter.drawEllipse(points[-1], glyph_radius(thing), glyph_radius(thing))
        use(painter, pen(faded(colour, 0.85), 1.3, (4, 3)))
        painter.drawLines(legs)
        use(painter, pen(colour, 1.8))
        for leg in legs:
            if leg.length() * zoom > 20:
                direction = (leg.p2() - leg.p1()) / leg.length()
                draw_chevron(painter, leg.center() + direction * 3 / zoom, direction, 6 / zoom)
        use(painter, None, colour)
        for point in points[: len(motion.path) + 1]:
            painter.drawEllipse(point, 2.5 / zoom, 2.5 / zoom)
