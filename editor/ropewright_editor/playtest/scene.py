"""Draws one state of a game."""

from collections.abc import Callable, Container, Iterable
from functools import partial
from math import dist, hypot
from typing import Any

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from ropewright import Anchor, Entity, LevelObject, Solid, Start, State
from ropewright._api.geometry import UNITS_PER_PIXEL, Box, Ints, Point, boxes_from, to_pixels
from ropewright._api.levels import Assets, LevelRevision, Ranked, area_of
from ropewright._api.objects import Decoration, centre_of, motion_of, outline_of, whole_id, zone_of
from ropewright._api.resolving import resolve
from ropewright._api.scene import Sprite, glyph_radius
from ropewright_editor.document.change import MANY
from ropewright_editor.document.index import MARKER, MOVES, MUST_TOUCH, WIRED, ObjectIndex, Stack, entry_for
from ropewright_editor.document.places import in_wholes, is_foremost
from ropewright_editor.document.stacks import codes_of, of_class
from ropewright_editor.drawing.artist import OVERHANG, Artist
from ropewright_editor.drawing.construction import draw_pieces, readable_solids
from ropewright_editor.drawing.outlines import rim_round
from ropewright_editor.drawing.pictures import draw_bullets, draw_ground, draw_rope
from ropewright_editor.drawing.signals import draw_time_left
from ropewright_editor.drawing.strokes import box_of, pen, point_of, rect_of, use
from ropewright_editor.drawing.tiles import TileCache
from ropewright_editor.look.appearance import theme
from ropewright_editor.look.theme import faded, tension_colour
from ropewright_editor.playtest.mechanics import DIM, BlockFlash, Mechanics, draw_pivots, facing_in, outline_in, pose_in
from ropewright_editor.playtest.overlays import draw_bend_sides
from ropewright_editor.progress import run_with_progress

_DYNAMIC = MARKER | MOVES | MUST_TOUCH | WIRED  # the rest are plain walls, which are cached
_ART = Decoration | Entity  # the rules take no notice of these
Shown = list[tuple[LevelObject, Sprite]]


def _draw_static_pieces(artist: Artist, stack: Stack) -> None:
    for solid in readable_solids(artist, stack):
        draw_pieces(artist, outline_of(solid))


def _draw_floor(artist: Artist, stack: Stack) -> None:
    artist.decorations(stack, in_front=False)


def _draw_front(artist: Artist, stack: Stack) -> None:
    artist.decorations(stack, in_front=True)
    artist.markers(stack.having(MARKER))


def _dressed(assets: Assets, draw: Callable[[Artist, Stack], None], artist: Artist, stack: Stack) -> None:
    artist.dress(assets)
    draw(artist, stack)


def _differences(now: LevelRevision, earlier: LevelRevision) -> dict[str, Ranked | None]:
    """Of two with one table. Equality is enough for a picture, and far quicker than `changes_since`."""
    return {key: found for key in {**earlier.changes, **now.changes} if (found := now.find(key)) != earlier.find(key)}


class GameScene:
    def __init__(self, revision: LevelRevision, repaint: Callable[[], None] | None = None) -> None:
        """With `repaint`, a slow picture is drawn a part at a time."""
        self.revision, self._repaint, self._flash = revision, repaint, BlockFlash()
        self._use(run_with_progress("Starting the game", lambda: ObjectIndex(self._resolved)))
        self._sort_out()

    @property
    def _resolved(self) -> LevelRevision:
        return resolve(self.revision).revision

    def _use(self, index: ObjectIndex) -> None:
        """The tiles do not refer to the scene, so that it is freed as soon as its game is over."""
        self._index = index

        def tiles(kind: Any, lacking: int, draw: Callable[[Artist, Stack], None]) -> TileCache:
            dressed = partial(_dressed, self.revision.assets, draw)
            return TileCache(lambda box: of_class(index.within(box), kind).lacking(lacking), dressed, self._repaint)

        self._tiles, self._pieces = (
            tiles(Solid, _DYNAMIC, Artist.stack),
            tiles(Solid, MOVES | WIRED, _draw_static_pieces),
        )
        self._floor, self._front = tiles(Decoration, 0, _draw_floor), tiles(_ART, 0, _draw_front)

    def show_revision(self, revision: LevelRevision) -> None:
        """Only what has changed is drawn again."""
        earlier, self.revision = self._resolved, revision
        now, assets = self._resolved, revision.assets
        if now.base is not earlier.base or len(changes := _differences(now, earlier)) > MANY:
            self._use(ObjectIndex(now))  # not on another thread: a paint meanwhile would mix the two levels
        else:
            entries = [self._index[key] for key in changes if key in self._index]
            for key, arrival in changes.items():
                self._index.discard(key)
                if arrival:
                    entries.append(entry_for(*arrival))
                    self._index.put(entries[-1])
            if (assets.style, assets.images) != (earlier.assets.style, earlier.assets.images):
                self._use(self._index)
            for kind, caches in ((Solid, (self._tiles, self._pieces)), (_ART, (self._floor, self._front))):
                for tiles in caches:
                    tiles.invalidate(boxes_from([entry.extent for entry in entries if isinstance(entry.thing, kind)]))
        if resolve(revision).outcomes:
            self._tiles.hurry()
        self._sort_out()

    def _sort_out(self) -> None:
        self._dynamic = self._index.where((self._index.traits & _DYNAMIC != 0) & ~codes_of(Entity)[self._index.kinds])
        self._has_art = bool(codes_of(_ART)[self._index.kinds].any())
        self._markers = {thing.id: thing for thing in self._dynamic.having(MARKER).things}
        self._anchors = [thing for thing in self._markers.values() if isinstance(thing, Anchor)]
        self._start = next((thing for thing in self._markers.values() if isinstance(thing, Start)), None)
        self._mechanics = Mechanics(self._index, self._dynamic, area_of(self.revision.settings))

    def paint(
        self,
        painter: QPainter,
        area: QRectF,
        state: State,
        sprites: dict[str, list[Sprite]],
        bullets: Ints,
        overlays: Container[str],
        sending: Container[str] = (),
        pivots: Iterable[tuple[Point, int]] = (),
    ) -> None:
        """`bullets` has rows of xs, ys and radii. `sending` and `pivots` are the game's."""
        level, mechanics = self.revision.settings, self._mechanics
        artist = Artist(
            painter, theme(), painter.worldTransform().m11(), mechanics.circuit.badges, self.revision.assets
        )
        visible = box_of(area, OVERHANG / artist.zoom)
        shown = self._dynamic.within(visible)
        markers = [(self._markers[sprite.id], sprite) for group in sprites.values() for sprite in group]
        by_id = {sprite.id: sprite for _, sprite in markers}
        draw_ground(painter, theme(), level, area, artist.assets)
        if self._has_art:
            self._floor.paint(painter, area)
        if "zones" in overlays:
            painter.setClipRect(rect_of(area_of(level)))
            self._draw_zones(artist, area, markers)
            mechanics.draw_sight(artist, state, by_id)
            painter.setClipping(False)
        self._tiles.paint(painter, area)
        for pieces in in_wholes(shown.having(MOVES | MUST_TOUCH | WIRED).things):
            thing, key = pieces[0], whole_id(pieces[0])
            if motion_of(thing) and is_foremost(thing):
                painter.setOpacity(0.4)
                artist.path(thing)
                painter.setOpacity(1)
            if isinstance(thing, Solid):
                is_lit = key in state.touched or key in sending
                artist.solid(thing, rim_round(*pieces), pose_in(state, thing), lit=is_lit, is_open=key in state.open)
        if self._has_art:
            self._front.paint(painter, area)
        if "pieces" in overlays:
            self._pieces.paint(painter, area)
            for solid in readable_solids(artist, shown.having(MOVES | WIRED)):
                if whole_id(solid) not in state.open:
                    draw_pieces(artist, outline_in(state, solid))
        mechanics.draw_wires(artist, visible, state, by_id, sending)
        draw_pivots(artist, visible, pivots)
        limit = level.rope.length
        draw_rope(artist, state.rope, tension_colour(artist.theme, state.rope_length / limit if limit else 0))
        self._flash.draw(artist, state)
        for anchor in self._anchors:
            artist.sprite(anchor, point_of(centre_of(anchor)), 0)
        self._draw_markers(artist, visible, markers, state, sending)
        mechanics.draw_tags(artist, visible, state, by_id, sending)
        draw_bullets(artist, bullets, visible)
        artist.player(self._start, QPointF(*state.player), level.player.radius)
        if "bends" in overlays:
            draw_bend_sides(artist, state.rope)
        self._mark_ending(artist, markers, state)

    def _draw_zones(self, artist: Artist, area: QRectF, markers: Shown) -> None:
        middle, spread = (area.center().x(), area.center().y()), hypot(area.width(), area.height()) / 2
        covering: set[tuple[str, bool]] = set()
        rimmed: dict[bool, list[tuple[LevelObject, QPointF]]] = {False: [], True: []}
        for thing, sprite in markers:
            if (reach := zone_of(thing)) and not sprite.is_dim:
                away = dist(to_pixels(sprite.zone_centre), middle)
                if away + spread < reach and not getattr(thing, "needs_sight", False):
                    covering.add((thing.type, sprite.is_alert))
                elif away < reach + spread:
                    rimmed[sprite.is_alert].append((thing, point_of(sprite.zone_centre)))
        for kind, is_alert in sorted(covering):
            artist.painter.fillRect(area, artist.zone_tint(kind, alert=is_alert))
        for is_alert, zones in rimmed.items():
            artist.zones(zones, alert=is_alert)

    def _draw_markers(
        self, artist: Artist, visible: Box, markers: Shown, state: State, sending: Container[str]
    ) -> None:
        left, top, right, bottom = visible
        for thing, sprite in markers:
            (x, y), reach = sprite.centre, 2 * UNITS_PER_PIXEL * glyph_radius(thing)
            if left - reach <= x <= right + reach and top - reach <= y <= bottom + reach:
                at = point_of(sprite.centre)
                artist.painter.setOpacity(DIM if sprite.is_dim else 1)
                artist.sprite(thing, at, facing_in(state, sprite), is_sending=thing.id in sending)
                if sprite.time_left is not None:
                    draw_time_left(artist, thing, at, sprite.time_left)
        artist.painter.setOpacity(1)

    def _mark_ending(self, artist: Artist, markers: Shown, state: State) -> None:
        """Ring the player, and what beat them."""
        if state.status == "playing":
            return
        colour = artist.theme.goal if state.status == "won" else artist.theme.danger
        use(artist.painter, pen(colour, 2.5), faded(colour, 0.15))
        culprit = self._resolved.thing(state.by or "")
        if isinstance(culprit, Solid):
            resolution = resolve(self.revision)
            outcome = resolution.outcomes.get(resolution.owner_of(culprit.id))
            parts = [part.thing for part in outcome.parts.values()] if outcome else [culprit]
            rim = rim_round(*(part for part in parts if isinstance(part, Solid) and whole_id(part) == culprit.id))
            artist.painter.drawPath(rim if (pose := pose_in(state, culprit)) is None else pose.map(rim))
        for place in (sprite.centre for _, sprite in markers if sprite.id == state.by):
            radius = getattr(culprit, "radius", 18) + 7 / artist.zoom
            artist.painter.drawEllipse(point_of(place), radius, radius)
        radius = self.revision.settings.player.radius + 8 / artist.zoom
        artist.painter.drawEllipse(QPointF(*state.player), radius, radius)
