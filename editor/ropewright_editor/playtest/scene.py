"""Draws one state of a game."""

from collections.abc import Container
from math import atan2, degrees, dist

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPolygonF

from ropewright import Anchor, Chaser, Goal, Level, LevelObject, Pickup, Solid, Start, State, Turret
from ropewright._geometry.lattice import XY, to_pixels, to_point
from ropewright._model.level import area_of
from ropewright._model.shapes import hub_of, motion_of, outline_of
from ropewright_editor.document.index import ObjectIndex, entry_for
from ropewright_editor.drawing.artist import Artist
from ropewright_editor.drawing.construction import MOST_SOLIDS, draw_pieces
from ropewright_editor.drawing.pictures import draw_ground, draw_rope
from ropewright_editor.drawing.strokes import box_of, pen, rect_of, use
from ropewright_editor.drawing.tiles import TileCache
from ropewright_editor.look.appearance import theme
from ropewright_editor.look.theme import faded, tension_colour
from ropewright_editor.playtest.overlays import draw_bend_sides


def _is_scenery(thing: LevelObject) -> bool:
    return isinstance(thing, Solid) and not thing.motion and not thing.must_touch


class GameScene:
    def __init__(self, level: Level) -> None:
        self._things: dict[str, LevelObject] = {}
        self._scenery = ObjectIndex()
        self._tiles = TileCache(self._scenery.within)
        self.show_level(level)

    def show_level(self, level: Level) -> None:
        """Only what has changed is drawn again."""
        self.level = level
        earlier, self._things = self._things, {thing.id: thing for thing in level.objects}
        changed = {key for key in earlier | self._things if earlier.get(key) is not self._things.get(key)}
        stale = [self._scenery.entries[key].extent for key in changed if key in self._scenery.entries]
        for key in changed:
            self._scenery.discard(key)
        for rank, thing in enumerate(level.objects):
            if thing.id in changed and _is_scenery(thing):
                self._scenery.put(entry := entry_for(rank, thing))
                stale.append(entry.extent)
        self._tiles.invalidate(stale)
        self._live = [t for t in level.objects if t.id not in self._scenery.entries and not isinstance(t, Start)]
        self._must_touch = sum(isinstance(thing, Solid) and thing.must_touch for thing in self._live)

    def paint(self, painter: QPainter, area: QRectF, state: State, overlays: Container[str] = ("zones",)) -> None:
        artist = Artist(painter, theme(), painter.worldTransform().m11())
        draw_ground(painter, artist.theme, self.level, area)
        painter.setClipRect(rect_of(area_of(self.level)))
        for thing in self._live:
            if isinstance(thing, Chaser | Turret) and "zones" in overlays:
                self._draw_aura(artist, thing, state)
        painter.setClipping(False)
        self._tiles.paint(painter, area)
        for thing in self._live:
            if motion_of(thing):
                painter.setOpacity(0.4)
                artist.path(thing)
                painter.setOpacity(1)
            if isinstance(thing, Solid):
                artist.solid(thing, self._outline(thing, state), lit=thing.id in state.touched)
        if "pieces" in overlays:
            solids = [entry.thing for entry in self._scenery.within(box_of(area))[:MOST_SOLIDS]] + self._live
            for solid in (thing for thing in solids if isinstance(thing, Solid)):
                draw_pieces(artist, tuple(map(to_point, state.solids.get(solid.id, ()))) or outline_of(solid))
        limit = self.level.rope.length
        draw_rope(artist, state.rope, tension_colour(artist.theme, state.rope_length / limit if limit else 0))
        self._draw_markers(artist, state)
        use(painter, pen(artist.theme.danger), artist.theme.turret)
        for bullet, radius in zip(state.bullets, state.bullet_radii, strict=True):
            painter.drawEllipse(QPointF(*bullet), *[max(radius, 1.5 / artist.zoom)] * 2)
        artist.glyph("player", QPointF(*state.player), self.level.player.radius, -90)
        if "bends" in overlays:
            draw_bend_sides(artist, state.rope)
        self._mark_ending(artist, state)

    def _outline(self, solid: Solid, state: State) -> QPolygonF:
        points = state.solids.get(solid.id) or map(to_pixels, outline_of(solid))
        return QPolygonF([QPointF(*point) for point in points])

    def _place(self, thing: LevelObject, state: State) -> XY:
        return state.orbs.get(thing.id) or state.chasers.get(thing.id) or to_pixels(hub_of(thing))

    def _draw_aura(self, artist: Artist, thing: Chaser | Turret, state: State) -> None:
        roams = isinstance(thing, Chaser) and not thing.guard
        centre = self._place(thing, state) if roams else (thing.x, thing.y)
        reach = thing.zone if isinstance(thing, Chaser) else thing.range or 0
        artist.aura(thing, QPointF(*centre), alert=dist(centre, state.player) <= reach)

    def _draw_markers(self, artist: Artist, state: State) -> None:
        is_goal_open = not state.pickups and len(state.touched) == self._must_touch
        waiting = set(state.pickups)
        for thing in self._live:
            if isinstance(thing, Solid) or (isinstance(thing, Pickup) and thing.id not in waiting):
                continue
            x, y = self._place(thing, state)
            gaze = 0 if isinstance(thing, Anchor) else degrees(atan2(state.player[1] - y, state.player[0] - x))
            artist.painter.setOpacity(0.45 if isinstance(thing, Goal) and not is_goal_open else 1)
            artist.marker(thing, QPointF(x, y), state.turrets.get(thing.id, gaze))
        artist.painter.setOpacity(1)

    def _mark_ending(self, artist: Artist, state: State) -> None:
        """Ring the player, and what beat them."""
        if state.status == "playing":
            return
        colour = artist.theme.goal if state.status == "won" else artist.theme.danger
        use(artist.painter, pen(colour, 2.5), faded(colour, 0.15))
        culprit = self._things.get(state.by or "")
        if isinstance(culprit, Solid):
            artist.painter.drawPolygon(self._outline(culprit, state))
        elif culprit is not None:
            radius = getattr(culprit, "radius", 18) + 7 / artist.zoom
            artist.painter.drawEllipse(QPointF(*self._place(culprit, state)), radius, radius)
        radius = self.level.player.radius + 8 / artist.zoom
        artist.painter.drawEllipse(QPointF(*state.player), radius, radius)
