"""Draws level objects at one zoom and in one theme."""

from collections.abc import Iterable, Mapping
from functools import lru_cache, partial
from itertools import pairwise
from math import copysign
from operator import attrgetter

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPixmap, QTransform

from ropewright import Corridor, LevelObject, Solid, Start, Turret, Wall
from ropewright._api.geometry import UNITS_PER_PIXEL, Boxes, Ints, Mask
from ropewright._api.levels import NO_ASSETS, Assets
from ropewright._api.objects import (
    KINDS,
    Decoration,
    Piece,
    body_box,
    centre_of,
    motion_of,
    pivot_of,
    reach_of,
    route_of,
    spin_of,
    zone_of,
)
from ropewright._api.scene import LEAST_RADIUS, Badge, Colour, chosen_colour, glyph_of, glyph_radius, polar, sprite_of
from ropewright._api.signals import signal_of
from ropewright_editor.document.index import CUTS_ROPE, DEADLY, MARKER, MOVES, MUST_TOUCH, WIRED, Stack
from ropewright_editor.document.places import hub_gap, in_wholes, is_foremost, room_at_spot, spot_of
from ropewright_editor.document.stacks import codes_of, of_class
from ropewright_editor.drawing.art import draw_decoration, draw_sprite
from ropewright_editor.drawing.batches import draw_specks, picture_of, stamp
from ropewright_editor.drawing.kept import kept
from ropewright_editor.drawing.merging import draw_merged
from ropewright_editor.drawing.outlines import rim_round
from ropewright_editor.drawing.solid_looks import SolidLook, brush_for, door_colour, look_of_solid, signal_colour
from ropewright_editor.drawing.strokes import draw_chevron, pen, point_of, rect_of, use
from ropewright_editor.look.glyphs import Look, draw_glyph, kind_colour, look_of_kind
from ropewright_editor.look.images import picture_in
from ropewright_editor.look.theme import Theme, faded, theme_under

OVERHANG = 12  # screen px by which lines and arrowheads may pass an object's extent
TINY = 5  # screen px; a smaller solid is drawn as a plain box
_LARGEST_SPRITE = 32  # screen px of radius
_SPRITE_TURN = 2  # degrees
_FEW = 4  # specks of one colour, which are quicker to draw one by one
_APART = MOVES | MUST_TOUCH | WIRED  # these move or light up by themselves, so they merge with nothing


@lru_cache(maxsize=1024)
def _sprite(theme: Theme, look: Look, radius: float, facing: int, ratio: float) -> QPixmap:
    return picture_of(
        lambda painter: draw_glyph(painter, theme, look, QPointF(), radius, facing), 2 * radius + 1, ratio
    )


_sending_glyph = partial(glyph_of, is_sending=True)


def facing_of(thing: LevelObject) -> float:
    """In degrees, the way that a marker faces while there is no player."""
    return getattr(thing, "aim", None) or 0


class Artist:
    def __init__(
        self, painter: QPainter, theme: Theme, zoom: float, badges: Mapping[str, Badge] = {}, assets: Assets = NO_ASSETS
    ) -> None:
        """`badges` are those of the level's signals. Without them, doors and keys have their plain colours."""
        self.painter, self.zoom, self._window_theme = painter, zoom, theme
        self.dress(assets, badges)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def dress(self, assets: Assets, badges: Mapping[str, Badge] = {}, *, has_own_looks: bool = True) -> None:
        """Without `has_own_looks`, no time is spent in looking for objects with a colour or a sprite of their own."""
        self.assets, self.badges, self._has_own_looks = assets, badges, has_own_looks
        self.theme = theme_under(self._window_theme, assets.style)

    def are_tiny(self, boxes: Boxes, least: float = TINY) -> Mask:
        tiny: Mask = np.maximum(boxes[2] - boxes[0], boxes[3] - boxes[1]) < least * UNITS_PER_PIXEL / self.zoom
        return tiny

    def stack(self, stack: Stack) -> None:
        """Zones come before solids, and paths and markers after, so that a wall never hides what stands on it."""
        spreading = stack.having(MARKER | MOVES)
        spreading = spreading.where(~self.are_tiny(spreading.extents)) if spreading else spreading
        is_solid = codes_of(Solid).take(stack.index.kinds.take(stack.slots))
        others = stack.where(~is_solid)
        self.decorations(others, in_front=False)
        if spreading:
            self.zones((marker, QPointF(marker.x, marker.y)) for marker in spreading.having(MARKER).things)
        self._solids(stack.where(is_solid) if others else stack)
        self.decorations(others, in_front=True)
        for mover in filter(is_foremost, spreading.having(MOVES).things) if spreading else ():
            self.swept_area(mover)
            self.path(mover)
        if others:
            self.markers(others.having(MARKER))

    def decorations(self, stack: Stack, *, in_front: bool) -> None:
        for thing in of_class(stack, Decoration).things if stack else ():
            if thing.in_front == in_front:
                draw_decoration(self.painter, self.theme, self.assets, thing)

    def _alike(self, stack: Stack, sorts: Ints, *fields: str) -> list[Ints]:
        """The places in the stack of those that are of one sort, and that agree in these fields of their look."""
        if self._has_own_looks:
            codes: dict[object, int] = {}
            own = [codes.setdefault(look, len(codes)) for look in map(attrgetter(*fields), stack.things)]
            sorts = sorts + 256 * np.array(own, np.int64)
        if not len(sorts) or sorts.min() == sorts.max():
            return [np.arange(len(sorts))] if len(sorts) else []
        order = np.argsort(sorts, kind="stable")
        return np.split(order, np.flatnonzero(np.diff(sorts[order])) + 1)

    def _by_look(self, solids: Stack) -> dict[SolidLook, Ints]:
        """Without the colours of signals, which no merged solid has and no speck could show."""
        looks: dict[SolidLook, Ints] = {}
        for places in self._alike(solids, solids.traits & (DEADLY | CUTS_ROPE | MUST_TOUCH | WIRED), "color"):
            look = look_of_solid(self.theme, self.assets.style, {}, solids.index.objects[solids.slots[places[0]]])
            looks[look] = np.union1d(looks[look], places) if look in looks else places
        return looks

    def _solids(self, solids: Stack) -> None:
        is_tiny = self.are_tiny(bodies := solids.bodies)
        if is_tiny.all():
            self._specks(solids, bodies)
            return
        shapes = solids.where(~is_tiny)
        if still := shapes.lacking(_APART):
            draw_merged(self.painter, still, self._by_look(still))
        for pieces in in_wholes(shapes.having(_APART).things) if len(still) < len(shapes) else ():
            self.solid(pieces[0], rim_round(*pieces))
        if len(shapes) < len(solids):
            self._specks(solids.where(is_tiny), bodies[:, is_tiny])

    def _specks(self, specks: Stack, bodies: Boxes) -> None:
        for look, places in self._by_look(specks).items():
            if len(places) > _FEW or not self._has_own_looks:
                draw_specks(self.painter, bodies if len(places) == len(specks) else bodies.take(places, 1), look.speck)
            else:
                for box in bodies[:, places].T.tolist():
                    self.painter.fillRect(rect_of(box), QColor(look.speck))

    def markers(self, markers: Stack) -> None:
        """All of a kind and a look are the same at the least size, unless they take a signal's colour."""
        bodies = markers.bodies
        is_least = bodies[2] - bodies[0] <= 2 * LEAST_RADIUS * UNITS_PER_PIXEL / self.zoom
        is_least &= markers.traits & WIRED == 0
        least, bodies = markers.where(is_least), bodies[:, is_least]
        for places in self._alike(least, least.index.kinds[least.slots], "color", "sprite") if least else ():
            draw = partial(self._draw_least, least.index.objects[least.slots[places[0]]])
            stamp(self.painter, (bodies[:2, places] + bodies[2:, places]) // 2, 2 * LEAST_RADIUS + 1, draw)
        for marker in markers.where(~is_least).things:
            self.marker(marker, QPointF(marker.x, marker.y), facing_of(marker))

    def _draw_least(self, marker: LevelObject, painter: QPainter) -> None:
        look = self.look_of(marker)._replace(glyph=KINDS[marker.type].glyph)
        self._figure(painter, marker, look, QPointF(), LEAST_RADIUS / self.zoom, 0)

    def trace(self, thing: LevelObject) -> None:
        """Go round the object with the painter's pen and brush. An instance has no outline of its own."""
        if isinstance(thing, Solid | Corridor | Decoration):
            self.painter.drawPath(rim_round(thing))
        else:
            radius = glyph_radius(thing) * 1.25 + 2 / self.zoom
            self.painter.drawEllipse(point_of(centre_of(thing)), radius, radius)

    def signal_colour(self, signal: str) -> str:
        return signal_colour(self.theme, self.badges, signal)

    def solid_look(self, solid: Solid, *, lit: bool = False) -> SolidLook:
        return look_of_solid(self.theme, self.assets.style, self.badges, solid, lit=lit)

    def solid(
        self,
        solid: Solid,
        rim: QPainterPath,
        pose: QTransform | None = None,
        *,
        lit: bool = False,
        is_open: bool = False,
    ) -> None:
        """`rim` is at its drawn place. It is `lit` while the rope touches it, if that counts for something."""
        painter, theme, look = self.painter, self.theme, self.solid_look(solid, lit=lit)
        outline = rim if pose is None else pose.map(rim)
        if is_open:
            colour = door_colour(theme, self.badges, solid) or look.edge
            use(painter, pen(faded(colour, 0.55), 1, (4, 4)), faded(colour, 0.06))
            painter.drawPath(outline)
            return
        if lit:
            use(painter, pen(faded(look.edge, 0.3), 9))
            painter.drawPath(outline)
        # Qt draws a line of 1 px five times as fast.
        use(painter, pen(look.edge, 1.8 if look.is_bold else 1), brush_for(look, self.zoom))
        painter.drawPath(outline)
        if look.has_teeth:
            use(painter, pen(look.edge, 5, (0.35, 0.9)))
            painter.drawPath(outline)
        if solid.must_touch and solid.order is None and is_foremost(solid):
            left, top, right, bottom = body_box(solid)
            size, spot = min(right - left, bottom - top, 60 * UNITS_PER_PIXEL) * 0.2, point_of(centre_of(solid))
            if isinstance(solid, Piece | Wall):  # its middle may be floor
                size, spot = min(size, 0.7 * room_at_spot(solid)), point_of(spot_of(solid))
            size /= UNITS_PER_PIXEL
            if size * self.zoom > 2:
                use(painter, pen(theme.ink if lit else theme.must_touch, 1.8), theme.floor if lit else None)
                painter.drawEllipse(spot if pose is None else pose.map(spot), size, size)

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
        badge, own = self.badges.get(signal_of(thing)), chosen_colour(self.assets.style, thing)
        colour = Colour(own, own) if own else badge.colour if badge else KINDS[thing.type].colour
        return Look(kept(_sending_glyph if is_sending else glyph_of, thing), colour)

    def sprite(self, thing: LevelObject, centre: QPointF, facing: float, *, is_sending: bool = False) -> None:
        """Draw a marker from a cached picture, for what is drawn anew in every frame."""
        painter, radius = self.painter, max(glyph_radius(thing) * self.zoom, LEAST_RADIUS)
        if radius > _LARGEST_SPRITE or sprite_of(self.assets.style, thing):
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
        self._figure(self.painter, thing, look, centre, radius, facing)

    def player(self, start: Start | None, centre: QPointF, radius: float) -> None:
        """It wears the start's colour and sprite."""
        start, look = start or Start(id="start", x=0, y=0), look_of_kind("player")
        look = look._replace(colour=Colour(own, own)) if (own := chosen_colour(self.assets.style, start)) else look
        self._figure(self.painter, start, look, centre, max(radius, LEAST_RADIUS / self.zoom), -90)

    def _figure(
        self, painter: QPainter, marker: LevelObject, look: Look, centre: QPointF, radius: float, facing: float
    ) -> None:
        if picture := picture_in(self.assets, sprite_of(self.assets.style, marker)):
            draw_sprite(painter, picture, centre, radius, facing if isinstance(marker, Turret) else 0)
        else:
            draw_glyph(painter, self.theme, look, centre, radius, facing)

    def _mover_colour(self, thing: LevelObject) -> str:
        if isinstance(thing, Solid):
            return self.solid_look(thing).edge
        return chosen_colour(self.assets.style, thing) or self.theme.danger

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
            painter.drawPath(rim_round(thing).translated(points[-1] - points[0]))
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
