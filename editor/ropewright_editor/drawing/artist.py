"""Draws stacks of level objects at one zoom and in one theme, with shortcuts for crowds of tiny ones."""

from collections.abc import Iterable, Mapping
from functools import partial
from operator import attrgetter
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from ropewright import LevelObject, Solid
from ropewright._api.geometry import UNITS_PER_PIXEL, Box, Boxes, Ints, Mask
from ropewright._api.levels import NO_ASSETS, Assets
from ropewright._api.objects import Decoration, Shaped, area_outline, centre_of
from ropewright._api.scene import (
    LEAST_RADIUS,
    Badge,
    Look,
    draw_below,
    draw_in_front,
    draw_objects,
    glyph_radius,
    rim_round,
)
from ropewright_editor.document.index import CAPTIONED, CUTS_ROPE, DEADLY, MARKER, MOVES, MUST_TOUCH, WIRED, Stack
from ropewright_editor.document.stacks import codes_of
from ropewright_editor.drawing.batches import draw_specks, stamp
from ropewright_editor.drawing.painter import Painter
from ropewright_editor.drawing.strokes import box_of, kept_polygon, point_of, rect_of
from ropewright_editor.look.glyphs import draw_glyph
from ropewright_editor.look.theme import Theme, theme_under

OVERHANG = 12  # Lines and arrowheads may pass an object's extent by this many screen px.
TINY = 5  # A solid that is smaller than this, in screen px, is drawn as a plain box: a speck.
_FEW = 4  # So few specks of one colour are quicker to draw one by one.


class Artist:
    def __init__(
        self, painter: QPainter, theme: Theme, zoom: float, badges: Mapping[str, Badge] = {}, assets: Assets = NO_ASSETS
    ) -> None:
        """Draw with this painter. Without the badges of the level's signals, doors and keys have plain colours."""
        self.painter, self.zoom, self._window_theme = painter, zoom, theme
        self.dress(assets, badges)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def dress(self, assets: Assets, badges: Mapping[str, Badge] = {}, *, has_own_looks: bool = True) -> None:
        """Take a level's look. `has_own_looks` says whether any object may have a colour or a sprite of its own."""
        self.assets, self.badges, self._has_own_looks = assets, badges, has_own_looks
        self.theme = theme_under(self._window_theme, assets.style)

    @property
    def look(self) -> Look:
        """The same object is given to every tile and frame, since it remembers the styles that it has worked out."""
        look: Look | None = self.assets.memo.get("look")
        if look is None or look.badges is not self.badges or look.is_dark != self.theme.is_dark:
            look = Look(self.assets.style, self.assets.images, self.badges, is_dark=self.theme.is_dark)
        self.assets.memo["look"] = look
        return look

    @property
    def _view(self) -> Box:
        """The part of the level that the painter's device shows."""
        device = self.painter.device()
        area = self.painter.worldTransform().inverted()[0].mapRect(QRectF(0, 0, device.width(), device.height()))
        return box_of(area, OVERHANG / self.zoom)

    def paint(self, primitives: Iterable[Any], *, uses_stamps: bool = False) -> None:
        Painter(self.painter, self.assets, uses_stamps=uses_stamps).paint(primitives)

    def are_tiny(self, boxes: Boxes, least: float = TINY) -> Mask:
        tiny: Mask = np.maximum(boxes[2] - boxes[0], boxes[3] - boxes[1]) < least * UNITS_PER_PIXEL / self.zoom
        return tiny

    def stack(self, stack: Stack) -> None:
        """Draw the objects as the designer sees them. A tiny one keeps its path and its zone, if those are not tiny."""
        if (is_speck := self._are_specks(stack)).all() and not (stack.traits & MOVES).any():
            self._specks(stack)
            return
        is_least = self._are_least(stack)
        is_small = is_speck | is_least
        spreading = is_small & (stack.traits & (MARKER | MOVES) != 0)
        if spreading.any():
            spreading &= ~self.are_tiny(stack.extents, 4 * LEAST_RADIUS + 1)
        things, omitted = stack.where(spreading | ~is_small).things, {*stack.where(spreading).ids}
        below, above = draw_objects(things, self.look, omitted, self._view, self.zoom)
        self.paint(below)
        self._specks(stack.where(is_speck))
        self.paint(above)
        self._least_markers(stack.where(is_least))

    def below(self, stack: Stack) -> None:
        """Draw what a player sees under the moving solids."""
        is_speck = self._are_specks(stack) & (stack.traits & MOVES == 0)
        self.paint(draw_below(stack.where(~is_speck).things, self.look))
        self._specks(stack.where(is_speck))

    def in_front(self, stack: Stack) -> None:
        """Draw the art and the scenery that a player sees over the solids."""
        is_least = self._are_least(stack)
        self.paint(draw_in_front(stack.where(~is_least).things, self.look))
        self._least_markers(stack.where(is_least))

    def _are_specks(self, stack: Stack) -> Mask:
        return codes_of(Solid).take(stack.index.kinds.take(stack.slots)) & self.are_tiny(stack.bodies)

    def _are_least(self, stack: Stack) -> Mask:
        """Say which are markers of the least size. Those of a kind look alike, unless a rule changes their glyph."""
        is_plain: Mask = stack.traits & (MARKER | WIRED | CUTS_ROPE | CAPTIONED) == MARKER
        return is_plain & self.are_tiny(stack.bodies, 2 * LEAST_RADIUS) if is_plain.any() else is_plain

    def _alike(self, stack: Stack, sorts: Ints, *fields: str) -> list[Ints]:
        """Return the places in the stack of those that are of one sort, and agree in these fields of their look."""
        if self._has_own_looks:
            codes: dict[object, int] = {}
            own = [codes.setdefault(look, len(codes)) for look in map(attrgetter(*fields), stack.things)]
            sorts = sorts + 256 * np.array(own, np.int64)
        if not len(sorts) or sorts.min() == sorts.max():
            return [np.arange(len(sorts))] if len(sorts) else []
        order = np.argsort(sorts, kind="stable")
        return np.split(order, np.flatnonzero(np.diff(sorts[order])) + 1)

    def _specks(self, specks: Stack) -> None:
        bodies, plain = specks.bodies, Look(self.assets.style, is_dark=self.theme.is_dark)  # A speck shows no signal.
        for places in self._alike(specks, specks.traits & (DEADLY | CUTS_ROPE | MUST_TOUCH | WIRED), "color"):
            colour = plain.colour_of(specks.index.objects[specks.slots[places[0]]])
            if len(places) > _FEW or not self._has_own_looks:
                draw_specks(self.painter, bodies if len(places) == len(specks) else bodies.take(places, 1), colour)
            else:
                for box in bodies[:, places].T.tolist():
                    self.painter.fillRect(rect_of(box), QColor(colour))

    def _least_markers(self, markers: Stack) -> None:
        bodies, radius = markers.bodies, LEAST_RADIUS / self.zoom
        for places in self._alike(markers, markers.index.kinds[markers.slots], "color", "sprite"):
            glyph = self.look.glyph_of(markers.index.objects[markers.slots[places[0]]])
            draw = partial(draw_glyph, glyph=glyph, centre=QPointF(), radius=radius, assets=self.assets)
            stamp(self.painter, (bodies[:2, places] + bodies[2:, places]) // 2, 2 * LEAST_RADIUS + 1, draw)

    def trace(self, *things: LevelObject) -> None:
        """Go round an object, or the pieces of a solid, with the painter's pen and brush."""
        if shapes := [thing for thing in things if isinstance(thing, Shaped | Decoration)]:
            for ring in rim_round(*shapes):
                self.painter.drawPolygon(kept_polygon(ring))
        elif ring := area_outline(things[0]):
            self.painter.drawPolygon(kept_polygon(ring))
        else:
            radius = glyph_radius(things[0]) * 1.25 + 2 / self.zoom
            self.painter.drawEllipse(point_of(centre_of(things[0])), radius, radius)
