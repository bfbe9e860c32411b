"""Draws one state of a game."""

from collections.abc import Callable, Container, Iterator
from math import atan2, degrees, dist, hypot

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPolygonF

from ropewright import Anchor, Chaser, Goal, LevelObject, Pickup, Solid, State, Turret
from ropewright._geometry.arrays import Ints, boxes_from
from ropewright._geometry.lattice import XY, to_pixels, to_point
from ropewright._model.level import area_of
from ropewright._model.revision import LevelRevision
from ropewright._model.shapes import centre_of, motion_of, outline_of
from ropewright_editor.document.change import MANY
from ropewright_editor.document.index import KIND_CODES, MARKER, MOVES, MUST_TOUCH, ObjectIndex, Stack, entry_for
from ropewright_editor.drawing.artist import OVERHANG, Artist
from ropewright_editor.drawing.construction import draw_pieces, readable_solids
from ropewright_editor.drawing.pictures import draw_bullets, draw_ground, draw_rope
from ropewright_editor.drawing.strokes import box_of, pen, polygon_of, rect_of, use
from ropewright_editor.drawing.tiles import TileCache
from ropewright_editor.look.appearance import theme
from ropewright_editor.look.theme import faded, tension_colour
from ropewright_editor.playtest.overlays import draw_bend_sides
from ropewright_editor.progress import run_with_progress

_LIVELY = MARKER | MOVES | MUST_TOUCH  # the rest is scenery, which is cached


def _draw_static_pieces(artist: Artist, stack: Stack) -> None:
    for solid in readable_solids(artist, stack):
        draw_pieces(artist, outline_of(solid))


class GameScene:
    def __init__(self, revision: LevelRevision, repaint: Callable[[], None] | None = None) -> None:
        """With `repaint`, a slow picture is drawn a part at a time."""
        self.revision, self._repaint = revision, repaint
        self._use(run_with_progress("Starting the game", lambda: ObjectIndex(revision)))
        self._sort_out()

    def _use(self, index: ObjectIndex) -> None:
        """The tiles do not refer to the scene, so that it is freed as soon as its game is over."""
        self._index, self._tiles = (
            index,
            TileCache(lambda box: index.within(box).lacking(_LIVELY), repaint=self._repaint),
        )
        self._pieces = TileCache(lambda box: index.within(box).lacking(MOVES), _draw_static_pieces, self._repaint)

    def show_revision(self, revision: LevelRevision) -> None:
        """Only what has changed is drawn again."""
        earlier, self.revision = self.revision, revision
        if revision.base is not earlier.base or len(changes := revision.changes_since(earlier)) > MANY:
            self._use(ObjectIndex(revision))  # not on another thread: a paint meanwhile would mix the two levels
        else:
            entries = [self._index[key] for key in changes if key in self._index]
            for key, arrival in changes.items():
                self._index.discard(key)
                if arrival:
                    entries.append(entry_for(*arrival))
                    self._index.put(entries[-1])
            for tiles in (self._tiles, self._pieces):
                tiles.invalidate(boxes_from([entry.extent for entry in entries if isinstance(entry.thing, Solid)]))
        self._sort_out()

    def _sort_out(self) -> None:
        index = self._index
        lively = index.where((index.traits & _LIVELY != 0) & (index.kinds != KIND_CODES["start"]))
        is_chaser = index.kinds[lively.slots] == KIND_CODES["chaser"]
        self._bound = lively.where(~is_chaser)  # these keep within their extents
        self._chasers: list[Chaser] = lively.where(is_chaser).things
        self._must_touch = len(lively.having(MUST_TOUCH))

    def paint(self, painter: QPainter, area: QRectF, state: State, bullets: Ints, overlays: Container[str]) -> None:
        """`bullets` has rows of xs, ys and radii."""
        artist, level = Artist(painter, theme(), painter.worldTransform().m11()), self.revision.settings
        visible = box_of(area, OVERHANG / artist.zoom)
        shown = self._bound.within(visible)
        draw_ground(painter, artist.theme, level, area)
        if "zones" in overlays:
            painter.setClipRect(rect_of(area_of(level)))
            turrets = (thing for thing in shown.having(MARKER).things if isinstance(thing, Turret))
            self._draw_zones(artist, area, [*self._chasers, *turrets], state)
            painter.setClipping(False)
        self._tiles.paint(painter, area)
        for thing in shown.having(MOVES | MUST_TOUCH).things:
            if motion_of(thing):
                painter.setOpacity(0.4)
                artist.path(thing)
                painter.setOpacity(1)
            if isinstance(thing, Solid):
                artist.solid(thing, self._outline(thing, state), lit=thing.id in state.touched)
        if "pieces" in overlays:
            self._pieces.paint(painter, area)
            for solid in readable_solids(artist, shown.having(MOVES)):
                draw_pieces(artist, tuple(map(to_point, state.solids.get(solid.id, ()))))
        limit = level.rope.length
        draw_rope(artist, state.rope, tension_colour(artist.theme, state.rope_length / limit if limit else 0))
        self._draw_markers(artist, [*shown.having(MARKER).things, *self._chasers_in(area, state)], state)
        draw_bullets(artist, bullets, visible)
        artist.glyph("player", QPointF(*state.player), level.player.radius, -90)
        if "bends" in overlays:
            draw_bend_sides(artist, state.rope)
        self._mark_ending(artist, state)

    def _chasers_in(self, area: QRectF, state: State) -> Iterator[Chaser]:
        left, top, right, bottom = area.left(), area.top(), area.right(), area.bottom()
        for chaser in self._chasers:
            (x, y), reach = state.chasers[chaser.id], chaser.radius + OVERHANG
            if left - reach <= x <= right + reach and top - reach <= y <= bottom + reach:
                yield chaser

    def _outline(self, solid: Solid, state: State) -> QPolygonF:
        return polygon_of(tuple(map(to_point, state.solids.get(solid.id, ()))) or outline_of(solid))

    def _place(self, thing: LevelObject, state: State) -> XY:
        return state.orbs.get(thing.id) or state.chasers.get(thing.id) or to_pixels(centre_of(thing))

    def _draw_zones(self, artist: Artist, area: QRectF, things: list[Chaser | Turret], state: State) -> None:
        middle, spread = (area.center().x(), area.center().y()), hypot(area.width(), area.height()) / 2
        covering: set[tuple[str, bool]] = set()
        rimmed: dict[bool, list[tuple[LevelObject, QPointF]]] = {False: [], True: []}
        for thing in things:
            roams = isinstance(thing, Chaser) and not thing.guard
            centre = state.chasers[thing.id] if roams else (thing.x, thing.y)
            reach, away = thing.zone if isinstance(thing, Chaser) else thing.range or 0, dist(centre, middle)
            is_alert = dist(centre, state.player) <= reach
            if away + spread < reach:
                covering.add((thing.type, is_alert))
            elif reach and away < reach + spread:
                rimmed[is_alert].append((thing, QPointF(*centre)))
        for kind, is_alert in sorted(covering):
            artist.painter.fillRect(area, artist.zone_tint(kind, alert=is_alert))
        for is_alert, zones in rimmed.items():
            artist.zones(zones, alert=is_alert)

    def _draw_markers(self, artist: Artist, markers: list[LevelObject], state: State) -> None:
        is_goal_open = not state.pickups and len(state.touched) == self._must_touch
        waiting = set(state.pickups)
        for thing in markers:
            if isinstance(thing, Pickup) and thing.id not in waiting:
                continue
            x, y = self._place(thing, state)
            gaze = 0 if isinstance(thing, Anchor) else degrees(atan2(state.player[1] - y, state.player[0] - x))
            artist.painter.setOpacity(0.45 if isinstance(thing, Goal) and not is_goal_open else 1)
            artist.sprite(thing, QPointF(x, y), gaze)
        artist.painter.setOpacity(1)

    def _mark_ending(self, artist: Artist, state: State) -> None:
        """Ring the player, and what beat them."""
        if state.status == "playing":
            return
        colour = artist.theme.goal if state.status == "won" else artist.theme.danger
        use(artist.painter, pen(colour, 2.5), faded(colour, 0.15))
        culprit = self.revision.thing(state.by or "")
        if isinstance(culprit, Solid):
            artist.painter.drawPolygon(self._outline(culprit, state))
        elif culprit is not None:
            radius = getattr(culprit, "radius", 18) + 7 / artist.zoom
            artist.painter.drawEllipse(QPointF(*self._place(culprit, state)), radius, radius)
        radius = self.revision.settings.player.radius + 8 / artist.zoom
        artist.painter.drawEllipse(QPointF(*state.player), radius, radius)
