"""Draws a game in the pane: the scene's primitives, with the layers that never change in cached tiles."""

from collections.abc import Callable, Container
from functools import partial
from typing import Any

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from ropewright import Entity, Floor, Solid
from ropewright._api.geometry import Box, boxes_from
from ropewright._api.levels import Assets, LevelRevision, Ranked
from ropewright._api.objects import Decoration, outline_of, whole_id
from ropewright._api.play import EditableGame
from ropewright._api.resolving import resolve
from ropewright._api.scene import Group, Look, Scene, stage_of
from ropewright_editor.document.change import MANY
from ropewright_editor.document.index import MOVES, MUST_TOUCH, WIRED, ObjectIndex, Stack, entry_for
from ropewright_editor.document.stacks import codes_of, of_class
from ropewright_editor.drawing.artist import OVERHANG, Artist
from ropewright_editor.drawing.construction import convex_pieces_of, readable_solids
from ropewright_editor.drawing.pictures import draw_void
from ropewright_editor.drawing.strokes import box_of, rect_of
from ropewright_editor.drawing.tiles import TileCache
from ropewright_editor.look.appearance import theme
from ropewright_editor.progress import is_waiting, run_with_progress

_ART = Decoration | Entity


def _below(stack: Stack) -> Stack:
    """Return the plain walls, the floors, the art, and the movers, whose guides stay put."""
    kinds, traits = stack.index.kinds[stack.slots], stack.traits
    is_wall = codes_of(Solid)[kinds] & (traits & (MUST_TOUCH | WIRED) == 0)
    return stack.where(is_wall | codes_of(Decoration | Floor)[kinds] | (traits & MOVES != 0))


def _draw_still_pieces(artist: Artist, stack: Stack) -> None:
    for solid in readable_solids(artist, stack):
        artist.paint(convex_pieces_of(outline_of(solid), artist.theme))


def _dressed(assets: Assets, look: Look, draw: Callable[[Artist, Stack], None], artist: Artist, stack: Stack) -> None:
    artist.dress(assets, look.badges)
    draw(artist, stack)


def _differences(now: LevelRevision, earlier: LevelRevision) -> dict[str, Ranked | None]:
    """Compare two revisions of one table. Equality is enough for a picture, and far quicker than `changes_since`."""
    return {key: found for key in {**earlier.changes, **now.changes} if (found := now.find(key)) != earlier.find(key)}


class GameScene:
    def __init__(self, game: EditableGame, repaint: Callable[[], None] | None = None) -> None:
        """Prepare to draw the game. With `repaint`, a slow picture is drawn a part at a time."""
        self._game, self._repaint, self.revision = game, repaint, game.revision
        self._frame: tuple[list[Any], list[Any], list[Any]] = [], [], []
        self._theme, self._look = theme(), run_with_progress("Starting the game", self._look_now)
        self._index, stage = run_with_progress(
            "Starting the game", lambda: (ObjectIndex(self._resolved), stage_of(self._resolved, self._look))
        )
        self.scene = Scene(stage, game.simulation)
        self._make_tiles()

    @property
    def _resolved(self) -> LevelRevision:
        return resolve(self.revision).revision

    def _look_now(self) -> Look:
        return Look.of(self._resolved, self.revision.assets, is_dark=theme().is_dark)

    def _make_tiles(self) -> None:
        """The tiles do not refer to this object, so that it is freed as soon as its game is over."""
        index = self._index

        def tiles(choose: Callable[[Stack], Stack], draw: Callable[[Artist, Stack], None]) -> TileCache:
            dressed = partial(_dressed, self.revision.assets, self._look, draw)
            return TileCache(lambda box: choose(index.within(box)), dressed, self._repaint)

        self._below, self._front = (
            tiles(_below, Artist.below),
            tiles(lambda each: of_class(each, _ART).lacking(MOVES), Artist.in_front),
        )
        self._pieces = tiles(lambda each: of_class(each, Solid).lacking(MOVES | WIRED), _draw_still_pieces)
        self._has_art = bool(codes_of(_ART)[index.kinds].any())

    def follow_edit(self) -> None:
        """Catch up with the level that the game is now in. Only what has changed is drawn again."""
        earlier, self.revision, stage = self._resolved, self._game.revision, self.scene.stage
        now = self._resolved
        is_restyled = (now.assets.style, now.assets.images, theme()) != (
            earlier.assets.style,
            earlier.assets.images,
            self._theme,
        )
        if is_restyled or (now.settings, now.dynamic_objects) != (earlier.settings, earlier.dynamic_objects):
            look = self._look_now()
            if is_restyled := is_restyled or look.badges != self._look.badges:  # The old look has cached much.
                self._theme, self._look = theme(), look
            stage = stage_of(now, self._look)
        self.scene = Scene(stage, self._game.simulation)
        if now.base is not earlier.base or len(changes := _differences(now, earlier)) > MANY:
            self._index, is_restyled = ObjectIndex(now), True  # A paint while another thread did this would mix levels.
        else:
            self._update_index(changes)
        if is_restyled:
            self._make_tiles()
        if resolve(self.revision).outcomes:
            self._below.hurry()

    def _update_index(self, changes: dict[str, Ranked | None]) -> None:
        entries = [self._index[key] for key in changes if key in self._index]
        for key, arrival in changes.items():
            self._index.discard(key)
            if arrival:
                entries.append(entry_for(*arrival))
                self._index.put(entries[-1])
        for tiles in (self._below, self._front, self._pieces):
            tiles.invalidate(boxes_from([entry.extent for entry in entries]))
        self._has_art |= any(isinstance(entry.thing, _ART) for entry in entries)

    def _draw_frame(self, view: Box, zoom: float, overlays: Container[str]) -> None:
        if self._game.revision is not self.revision or self._theme is not theme():
            self.follow_edit()
        scene = self.scene
        scene.update()
        self._frame = scene.ground(view, zoom), scene.bodies(view), scene.action(view, zoom, "zones" in overlays)

    def paint(self, painter: QPainter, area: QRectF, overlays: Container[str] = ("zones",)) -> Artist:
        """Paint this part of the level, and return an artist for whatever the pane adds."""
        zoom = painter.worldTransform().m11()
        view, floor = box_of(area, OVERHANG / zoom), rect_of(self._game.simulation.world.area)
        if not is_waiting():  # Otherwise another thread may be changing the game, so the last frame is shown again.
            self._draw_frame(view, zoom, overlays)
        artist, (ground, bodies, action) = Artist(painter, theme(), zoom, assets=self.revision.assets), self._frame
        draw_void(artist, floor, area)
        painter.save()
        painter.setClipRect(floor, Qt.ClipOperation.IntersectClip)
        artist.paint(ground)
        self._below.paint(painter, area & floor)
        artist.paint(bodies, uses_stamps=True)
        if self._has_art:
            self._front.paint(painter, area & floor)
        painter.restore()
        if "pieces" in overlays:
            self._pieces.paint(painter, area)
            self._draw_lively_pieces(artist, view)
        artist.paint(action, uses_stamps=True)
        return artist

    def _draw_lively_pieces(self, artist: Artist, view: Box) -> None:
        moment = self.scene.moment
        for solid in readable_solids(artist, self._index.within(view).having(MOVES | WIRED)):
            if whole_id(solid) not in moment.open:
                pieces = convex_pieces_of(outline_of(solid), artist.theme)
                artist.paint([Group(pieces, None, 1, *moment.placements.get(whole_id(solid), ()))])
