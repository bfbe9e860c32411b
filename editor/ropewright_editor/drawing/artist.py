"""Draws level objects at one zoom and in one theme."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, partial
from itertools import pairwise
from math import copysign

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QPixmap, QPolygonF, QTransform

from ropewright import LevelObject, Solid
from ropewright._editor_api import (
    KINDS,
    LEAST_RADIUS,
    UNITS_PER_PIXEL,
    Badge,
    Boxes,
    Mask,
    Point,
    centre_of,
    glyph_of,
    glyph_radius,
    motion_of,
    must_be_touched,
    outline_of,
    pivot_of,
    polar,
    reach_of,
    read_term,
    route_of,
    signal_of,
    spin_of,
    zone_of,
)
from ropewright_editor.document.index import (
    CUTS_ROPE,
    DEADLY,
    KIND_CODES,
    MARKER,
    MOVES,
    MUST_TOUCH,
    UPRIGHT,
    WIRED,
    Stack,
)
from ropewright_editor.document.places import hub_gap
from ropewright_editor.drawing.batches import draw_specks, picture_of, stamp
from ropewright_editor.drawing.strokes import draw_chevron, pen, point_of, polygon_of, use
from ropewright_editor.look.glyphs import Look, draw_glyph, in_theme, kind_colour, look_of_kind
from ropewright_editor.look.theme import Theme, faded, mixed

OVERHANG = 12  # screen px by which lines and arrowheads may pass an object's extent
_TINY = 5  # screen px; a smaller solid is drawn as a plain box
_LARGEST_SPRITE = 32  # screen px of radius
_SPRITE_TURN = 2  # degrees
_STRIPE = 10  # screen px


@lru_cache(maxsize=8)
def _stripes(ground: int, stripe: int) -> QImage:
    image = QImage(_STRIPE, _STRIPE, QImage.Format.Format_RGB32)
    for x in range(_STRIPE):
        for y in range(_STRIPE):
            image.setPixel(x, y, stripe if (x + y) % _STRIPE < 3 else ground)
    return image


@lru_cache(maxsize=1024)
def _sprite(theme: Theme, look: Look, radius: float, facing: int, ratio: float) -> QPixmap:
    return picture_of(
        lambda painter: draw_glyph(painter, theme, look, QPointF(), radius, facing), 2 * radius + 1, ratio
    )


def facing_of(thing: LevelObject) -> float:
    """In degrees, the way that a marker faces while there is no player."""
    return getattr(thing, "aim", None) or 0


class Artist:
    def __init__(self, painter: QPainter, theme: Theme, zoom: float, badges: Mapping[str, Badge] = {}) -> None:
        """`badges` are those of the level's signals. Without them, doors and keys have their plain colours."""
        self.painter, self.theme, self.zoom, self.badges = painter, theme, zoom, badges
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def are_tiny(self, boxes: Boxes, least: float = _TINY) -> Mask:
        tiny: Mask = np.maximum(boxes[2] - boxes[0], boxes[3] - boxes[1]) < least * UNITS_PER_PIXEL / self.zoom
        return tiny

    def stack(self, stack: Stack) -> None:
        """Zones, then solids, then paths, then markers, so that a wall never hides what stands on it."""
        spreading = stack.having(MARKER | MOVES)
        spreading = spreading.where(~self.are_tiny(spreading.extents))
        self.zones((marker, QPointF(marker.x, marker.y)) for marker in spreading.having(MARKER).things)
        self._solids(stack.lacking(MARKER))
        for mover in spreading.having(MOVES).things:
            self.swept_area(mover)
            self.path(mover)
        self._markers(stack.having(MARKER))

    def _solids(self, solids: Stack) -> None:
        is_tiny, painter, style = self.are_tiny(solids.bodies), self.painter, None
        shapes, specks = solids.where(~is_tiny), solids.where(is_tiny)
        for solid, traits in zip(shapes.things, shapes.traits.tolist(), strict=True):
            if traits & (CUTS_ROPE | MUST_TOUCH | WIRED):
                self.solid(solid, polygon_of(outline_of(solid)))
                style = None
                continue
            if style != traits & DEADLY:
                style = traits & DEADLY
                self._use_style_of(solid, lit=False)
            if traits & UPRIGHT:
                painter.drawRect(QRectF(solid.x, solid.y, solid.width, solid.height))
            else:
                painter.drawPolygon(polygon_of(outline_of(solid)))
        styles = specks.traits & (DEADLY | CUTS_ROPE | MUST_TOUCH)
        for style in np.flatnonzero(np.bincount(styles)):
            alike = specks.where(styles == style)
            draw_specks(painter, alike.bodies, self.edge_colour(alike.index.objects[alike.slots[0]]))

    def _markers(self, markers: Stack) -> None:
        """All of a kind that are drawn at the least size look the same, unless they take a signal's colour."""
        bodies, kinds = markers.bodies, markers.index.kinds[markers.slots]
        is_least = bodies[2] - bodies[0] <= 2 * LEAST_RADIUS * UNITS_PER_PIXEL / self.zoom
        is_least &= markers.traits & WIRED == 0
        for kind, code in KIND_CODES.items() if is_least.any() else ():
            alike = bodies[:, is_least & (kinds == code)]
            draw = partial(
                draw_glyph, theme=self.theme, look=look_of_kind(kind), centre=QPointF(), radius=LEAST_RADIUS / self.zoom
            )
            stamp(self.painter, (alike[:2] + alike[2:]) // 2, 2 * LEAST_RADIUS + 1, draw)
        for marker in markers.where(~is_least).things:
            self.marker(marker, QPointF(marker.x, marker.y), facing_of(marker))

    def trace(self, thing: LevelObject) -> None:
        """Go round the object with the painter's pen and brush."""
        if isinstance(thing, Solid):
            self.painter.drawPolygon(polygon_of(outline_of(thing)))
        else:
            radius = glyph_radius(thing) * 1.25 + 2 / self.zoom
            self.painter.drawEllipse(point_of(centre_of(thing)), radius, radius)

    def body(self, thing: LevelObject, points: Sequence[Point]) -> None:
        """`points` are a solid's outline, or a marker's centre alone."""
        if isinstance(thing, Solid):
            self.solid(thing, polygon_of(points))
        else:
            self.marker(thing, point_of(points[0]))

    def signal_colour(self, signal: str) -> str | None:
        return in_theme(self.theme, self.badges[signal].colour) if signal in self.badges else None

    def door_colour(self, solid: Solid) -> str | None:
        return self.signal_colour(read_term(solid.open_when[0]).signal) if solid.open_when else None

    def edge_colour(self, solid: Solid) -> str:
        theme = self.theme
        if solid.cuts_rope or must_be_touched(solid):
            return theme.cutter if solid.cuts_rope else theme.must_touch
        if solid.deadly:
            return theme.danger
        return self.door_colour(solid) or self.signal_colour(solid.signal) or theme.wall_edge

    def _use_style_of(self, solid: Solid, *, lit: bool) -> None:
        theme, edge, special = self.theme, self.edge_colour(solid), solid.cuts_rope or must_be_touched(solid)
        special, door = special or bool(solid.signal), self.door_colour(solid)
        ground = mixed(theme.floor, edge, 0.75 if lit else 0.25) if special else QColor(theme.wall)
        fill = QBrush(mixed(theme.floor, door, 0.55) if door else ground)
        if solid.deadly and not lit:
            ground = mixed(theme.floor, door, 0.4) if door else QColor(theme.deadly)
            fill = QBrush(_stripes(ground.rgb(), mixed(theme.deadly, theme.danger, 0.9 if door else 0.4).rgb()))
            fill.setTransform(QTransform.fromScale(1 / self.zoom, 1 / self.zoom))
        use(self.painter, pen(edge, 1.8 if special else 1), fill)  # Qt draws a line of 1 px five times as fast

    def solid(self, solid: Solid, outline: QPolygonF, *, lit: bool = False, is_open: bool = False) -> None:
        """It is `lit` while the rope touches it, if that counts for something."""
        painter, theme, edge = self.painter, self.theme, self.edge_colour(solid)
        if is_open:
            colour = self.door_colour(solid) or edge
            use(painter, pen(faded(colour, 0.55), 1, (4, 4)), faded(colour, 0.06))
            painter.drawPolygon(outline)
            return
        if lit:
            use(painter, pen(faded(edge, 0.3), 9))
            painter.drawPolygon(outline)
        self._use_style_of(solid, lit=lit)
        painter.drawPolygon(outline)
        if solid.cuts_rope:  # teeth
            use(painter, pen(edge, 5, (0.35, 0.9)))
            painter.drawPolygon(outline)
        bounds = outline.boundingRect()
        size = min(bounds.width(), bounds.height(), 60) * 0.2
        if solid.must_touch and solid.order is None and size * self.zoom > 2:
            use(painter, pen(theme.ink if lit else theme.must_touch, 1.8), theme.floor if lit else None)
            painter.drawEllipse(bounds.center(), size, size)

    def zone_tint(self, kind: str, *, alert: bool) -> QColor:
        opacity = 0.04 if KINDS[kind].is_zone_dashed else 0.08 if self.theme.is_dark else 0.14
        return faded(kind_colour(self.theme, kind), opacity * (1.7 if alert else 1))

    def zones(self, zones: Iterable[tuple[LevelObject, QPointF]], *, alert: bool = False) -> None:
        """Zones and ranges about these centres. Those of a kind share one tint, or a crowd would hide the floor."""
        circles: dict[str, list[tuple[QPointF, float]]] = {}
        for thing, centre in zones:
            if (radius := zone_of(thing)) and getattr(thing, "needs_sight", False):  # its field of view has the tint
                use(self.painter, pen(faded(kind_colour(self.theme, thing.type), 0.3), 1, (2, 4)))
                self.painter.drawEllipse(centre, radius, radius)
            elif radius:
                circles.setdefault(thing.type, []).append((centre, radius))
        for kind in sorted(circles):
            area = QPainterPath()
            area.setFillRule(Qt.FillRule.WindingFill)
            for centre, radius in circles[kind]:
                area.addEllipse(centre, radius, radius)
            # Smoothing the fill is slow, and the rim hides its edge.
            self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            self.painter.fillPath(area, self.zone_tint(kind, alert=alert))
            self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            use(
                self.painter,
                pen(faded(kind_colour(self.theme, kind), 0.6), 1, (5, 4) if KINDS[kind].is_zone_dashed else ()),
            )
            for centre, radius in circles[kind]:
                self.painter.drawEllipse(centre, radius, radius)

    def look_of(self, thing: LevelObject, *, is_sending: bool = False) -> Look:
        badge = self.badges.get(signal_of(thing))
        return Look(glyph_of(thing, is_sending=is_sending), badge.colour if badge else KINDS[thing.type].colour)

    def sprite(self, thing: LevelObject, centre: QPointF, facing: float, *, is_sending: bool = False) -> None:
        """Draw a marker from a cached picture, for what is drawn anew in every frame."""
        painter, radius = self.painter, max(glyph_radius(thing) * self.zoom, LEAST_RADIUS)
        if radius > _LARGEST_SPRITE:
            self.marker(thing, centre, facing, is_sending=is_sending)
            return
        ratio, transform = painter.device().devicePixelRatioF(), painter.worldTransform()
        look = self.look_of(thing, is_sending=is_sending)
        picture = _sprite(self.theme, look, radius, round(facing / _SPRITE_TURN) * _SPRITE_TURN % 360, ratio)
        painter.resetTransform()
        painter.drawPixmap(transform.map(centre) - QPointF(1, 1) * picture.width() / ratio / 2, picture)
        painter.setWorldTransform(transform)

    def marker(self, thing: LevelObject, centre: QPointF, facing: float = 0, *, is_sending: bool = False) -> None:
        look, radius = self.look_of(thing, is_sending=is_sending), max(glyph_radius(thing), LEAST_RADIUS / self.zoom)
        draw_glyph(self.painter, self.theme, look, centre, radius, facing)

    def glyph(self, kind: str, centre: QPointF, radius: float, facing: float = 0) -> None:
        draw_glyph(self.painter, self.theme, look_of_kind(kind), centre, max(radius, LEAST_RADIUS / self.zoom), facing)

    def _mover_colour(self, thing: LevelObject) -> str:
        return self.edge_colour(thing) if isinstance(thing, Solid) else self.theme.danger

    def swept_area(self, thing: LevelObject, pivot: QPointF | None = None) -> None:
        """The ring that a spinning solid covers, or an orb's orbit, with arrows the way it turns."""
        if (spin := spin_of(thing)) is None or not (reach := reach_of(thing) / UNITS_PER_PIXEL):
            return
        painter, zoom, colour = self.painter, self.zoom, self._mover_colour(thing)
        pivot, ring = point_of(pivot_of(thing)) if pivot is None else pivot, QPainterPath()
        ring.addEllipse(pivot, reach, reach)
        if isinstance(thing, Solid) and (gap := hub_gap(thing)):
            ring.addEllipse(pivot, gap, gap)
        use(painter, pen(faded(colour, 0.55), 1, (4, 3)), faded(colour, 0.05) if isinstance(thing, Solid) else None)
        painter.drawPath(ring)
        use(painter, pen(colour, 1.6))
        for angle in (45, 135, 225, 315) if spin.speed and reach * zoom > 16 else ():
            onward = QPointF(*polar(1, angle + copysign(90, spin.speed)))
            draw_chevron(painter, pivot + QPointF(*polar(reach, angle)) + onward * 2.5 / zoom, onward, 5 / zoom)

    def path(self, thing: LevelObject) -> None:
        """A dashed line with arrows the way it first goes, and a hollow copy at the far end unless it loops."""
        motion, points = motion_of(thing), [QPointF(*point) for point in route_of(thing)]
        if motion is None or not motion.path:
            return
        painter, zoom = self.painter, self.zoom
        colour, legs = self._mover_colour(thing), [QLineF(a, b) for a, b in pairwise(points)]
        nodes = [points[0], *(points[0] + QPointF(*offset) for offset in motion.path)]
        use(painter, pen(faded(colour, 0.45), 1, (2, 3)))
        if motion.mode != "loop" and isinstance(thing, Solid):
            painter.drawPolygon(polygon_of(outline_of(thing)).translated(points[-1] - points[0]))
        elif motion.mode != "loop":
            painter.drawEllipse(points[-1], glyph_radius(thing), glyph_radius(thing))
        use(painter, pen(faded(colour, 0.85), 1.3, (4, 3)))
        if motion.smooth:  # dashes begin again on each of many short lines
            painter.drawPolyline(points)
        else:
            painter.drawLines(legs)
        use(painter, pen(colour, 1.8))
        step = max(1, len(legs) // len(motion.path)) if motion.smooth else 1
        for leg in legs[step // 2 :: step]:
            if leg.length() * step * zoom > 20:
                direction = (leg.p2() - leg.p1()) / leg.length()
                draw_chevron(painter, leg.center() + direction * 3 / zoom, direction, 6 / zoom)
        use(painter, None, colour)
        for point in nodes:
            painter.drawEllipse(point, 2.5 / zoom, 2.5 / zoom)
