"""Draws one state of a game."""

from math import atan2, degrees, dist

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPolygonF

from ropewright import Anchor, Chaser, Goal, Level, LevelObject, Pickup, Solid, Start, State, Turret
from ropewright._geometry.lattice import XY, to_pixels
from ropewright._model.level import area_of
from ropewright._model.shapes import motion_of, outline_of
from ropewright_editor.document.index import ObjectIndex
from ropewright_editor.document.transforms import hub_of
from ropewright_editor.drawing.artist import Artist
from ropewright_editor.drawing.pictures import draw_ground, draw_rope
from ropewright_editor.drawing.strokes import pen, rect_of, use
from ropewright_editor.drawing.tiles import TileCache
from ropewright_editor.look.appearance import theme
from ropewright_editor.look.theme import faded, tension_colour


def _is_scenery(thing: LevelObject) -> bool:
    return isinstance(thing, Solid) and not thing.motion and not thing.must_touch


class GameScene:
    def __init__(self, level: Level) -> None:
        self._level = level
        self._things = {thing.id: thing for thing in level.objects}
        self._tiles = TileCache(ObjectIndex(filter(_is_scenery, level.objects)).within)
        self._live = [thing for thing in level.objects if not (_is_scenery(thing) or isinstance(thing, Start))]
        self._must_touch = sum(isinstance(thing, Solid) and thing.must_touch for thing in self._live)

    def paint(self, painter: QPainter, area: QRectF, state: State) -> None:
        artist = Artist(painter, theme(), painter.worldTransform().m11())
        draw_ground(painter, artist.theme, self._level, area)
        painter.setClipRect(rect_of(area_of(self._level)))
        for thing in self._live:
            if isinstance(thing, Chaser | Turret):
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
        limit = self._level.rope.length
        draw_rope(artist, state.rope, tension_colour(artist.theme, state.rope_length / limit if limit else 0))
        self._draw_markers(artist, state)
        use(painter, pen(artist.theme.danger), artist.theme.turret)
        for bullet, radius in zip(state.bullets, state.bullet_radii, strict=True):
            painter.drawEllipse(QPointF(*bullet), *[max(radius, 1.5 / artist.zoom)] * 2)
        artist.glyph("player", QPointF(*state.player), self._level.player.radius, -90)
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
        radius = self._level.player.radius + 8 / artist.zoom
        artist.painter.drawEllipse(QPointF(*state.player), radius, radius)
