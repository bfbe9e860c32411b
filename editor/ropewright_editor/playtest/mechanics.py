"""What the pane shows of the rules beyond the objects themselves: sight, wires, badges, numbers and pivots."""

from collections.abc import Container, Iterable, Sequence
from math import atan2, degrees, dist

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QPainterPath, QTransform

from ropewright import LevelObject, Solid, State, Turret
from ropewright._api.geometry import UNITS_PER_PIXEL, XY, Box, Point, box_corners, to_pixels, to_point
from ropewright._api.objects import outline_of, whole_id, zone_of
from ropewright._api.scene import Sprite
from ropewright_editor.document.circuit import Circuit, Wire
from ropewright_editor.document.index import AIMS, MOVES, MUST_TOUCH, WIRED, ObjectIndex, Stack, has_lines_of_fire
from ropewright_editor.document.places import is_foremost, spot_of
from ropewright_editor.drawing.artist import Artist
from ropewright_editor.drawing.sight import View, draw_fan, draw_field_of_view, solids_near
from ropewright_editor.drawing.signals import draw_pivot, draw_tags, draw_wires
from ropewright_editor.drawing.strokes import motion_between, pen, point_of, use
from ropewright_editor.look.theme import faded

DIM = 0.45  # the opacity of what is switched off, or does not count yet
# These are drawn anew in each frame. With more wires or tags in view none are; of views, the nearest to the player.
_MOST_TAGGED, _MOST_WIRES, _MOST_VIEWS = 500, 400, 24
_FLASH_TICKS = 18
Sprites = dict[str, Sprite]  # by id


def outline_in(state: State, solid: Solid) -> tuple[Point, ...]:
    return tuple(map(to_point, state.solids.get(solid.id, ()))) or outline_of(solid)


def pose_in(state: State, solid: Solid) -> QTransform | None:
    """From its drawn place, if it is one that moves."""
    now = state.solids.get(solid.id) if solid.motion or solid.spin else None
    return motion_between(outline_of(solid), now) if now else None


def facing_in(state: State, sprite: Sprite) -> float:
    """In degrees."""
    (x, y), (player_x, player_y) = to_pixels(sprite.centre), state.player
    across, down = sprite.facing or (player_x - x, player_y - y)
    return degrees(atan2(down, across))


class Mechanics:
    """It is good for one version of a level."""

    def __init__(self, index: ObjectIndex, dynamic: Stack, area: Box) -> None:
        self._index, self._area, self._tagged = index, area, dynamic.having(WIRED | MUST_TOUCH)
        self.circuit, self._watchers = Circuit(dynamic.having(WIRED).things), dynamic.having(AIMS).things
        self._roaming = [t for t in dynamic.having(WIRED).things if t.type == "chaser"]
        self._roaming += filter(is_foremost, dynamic.having(WIRED).having(MOVES).things)
        self._spots: dict[str, Point] = {}  # as drawn
        self._wires: tuple[list[Point], list[Wire]] | None = None  # for these places of the things that roam
        self._near: dict[str, tuple[Point, float, list[Solid], list[tuple[Point, ...]]]] = {}
        self._views: dict[str, tuple[object, View]] = {}

    def _spot(self, thing: LevelObject, state: State, sprites: Sprites) -> Point:
        """Where its badges and wires are now."""
        if thing.id in sprites:
            return sprites[thing.id].centre
        if thing.id not in self._spots:
            self._spots[thing.id] = spot_of(thing)
        if not isinstance(thing, Solid) or (pose := pose_in(state, thing)) is None:
            return self._spots[thing.id]
        place = pose.map(point_of(self._spots[thing.id]))
        return to_point((place.x(), place.y()))

    def _view_from(self, thing: LevelObject, sprite: Sprite, state: State) -> View:
        """It is kept for as long as the eye and the solids near it stay as they are."""
        eye, zone = sprite.centre, zone_of(thing)
        if self._near.get(thing.id, (None,))[0] != eye:
            reach = max(dist(eye, corner) for corner in box_corners(self._area)) / UNITS_PER_PIXEL
            if zone is not None:
                reach = min(reach, zone + dist(eye, sprite.zone_centre) / UNITS_PER_PIXEL)
            solids, reach = solids_near(self._index.within, eye, reach)
            changing = [solid for solid in solids if solid.motion or solid.spin or solid.open_when]
            still = [outline_of(solid) for solid in solids if not (solid.motion or solid.spin or solid.open_when)]
            self._near[thing.id] = eye, reach, changing, still
        _, reach, changing, still = self._near[thing.id]
        key = eye, (outlines := [outline_in(state, solid) for solid in changing if whole_id(solid) not in state.open])
        if self._views.get(thing.id, (None,))[0] != key:
            self._views[thing.id] = key, View(eye, reach, still + outlines)
        return self._views[thing.id][1]

    def draw_sight(self, artist: Artist, state: State, sprites: Sprites) -> None:
        painter, player = artist.painter, to_point(state.player)
        watchers = [(thing, sprites[thing.id]) for thing in self._watchers if thing.id in sprites]
        for thing, sprite in sorted(watchers, key=lambda pair: dist(pair[1].centre, player))[:_MOST_VIEWS]:
            view = self._view_from(thing, sprite, state)
            painter.save()
            painter.setOpacity(DIM if sprite.is_dim else 1)
            if isinstance(thing, Turret) and has_lines_of_fire(thing):
                draw_fan(artist, thing, view, facing_in(state, sprite))
            if sprite.zone_centre != sprite.centre:  # a guard that is away from home
                zone, radius = QPainterPath(), zone_of(thing) or 0
                zone.addEllipse(point_of(sprite.zone_centre), radius, radius)
                painter.setClipPath(zone, Qt.ClipOperation.IntersectClip)
            if getattr(thing, "needs_sight", False) and not sprite.is_dim:
                draw_field_of_view(artist, thing, view, alert=sprite.is_alert)
            painter.restore()

    def draw_wires(self, artist: Artist, visible: Box, state: State, sprites: Sprites, sending: Container[str]) -> None:
        places = [self._spot(thing, state, sprites) for thing in self._roaming]
        if self._wires is None or self._wires[0] != places:
            self._wires = places, list(self.circuit.wires(lambda thing: self._spot(thing, state, sprites)))
        if len(wires := [wire for wire in self._wires[1] if wire.may_meet(visible)]) <= _MOST_WIRES:
            draw_wires(artist, self.circuit, wires, sending)

    def draw_tags(self, artist: Artist, visible: Box, state: State, sprites: Sprites, sending: Container[str]) -> None:
        things = list(filter(is_foremost, self._tagged.within(visible).things))
        away = (thing for thing in self._roaming if thing.type == "chaser")  # it may be far from its extent
        for thing in {thing.id: thing for thing in (*things, *away)}.values() if len(things) <= _MOST_TAGGED else ():
            draw_tags(
                artist,
                self.circuit,
                thing,
                point_of(self._spot(thing, state, sprites)),
                sending,
                is_touched=thing.id in state.touched,
                is_out_of_order=thing.id in state.out_of_order,
            )


def draw_pivots(artist: Artist, visible: Box, pivots: Iterable[tuple[Point, int]]) -> None:
    """Each comes with the radius of an orb's orbit, or 0."""
    left, top, right, bottom = visible
    shown = [((x, y), r) for (x, y), r in pivots if left - r <= x <= right + r and top - r <= y <= bottom + r]
    for pivot, radius in set(shown) if len(shown) <= _MOST_TAGGED else ():
        if radius:
            use(artist.painter, pen(faded(artist.theme.danger, 0.3), 1, (4, 3)))
            artist.painter.drawEllipse(point_of(pivot), radius / UNITS_PER_PIXEL, radius / UNITS_PER_PIXEL)
        draw_pivot(artist, point_of(pivot))


class BlockFlash:
    """The part of the rope that stopped the player. It fades over some ticks, since one tick is too short to see."""

    def __init__(self) -> None:
        self._tick = 0
        self._ends: Sequence[XY] = ()

    def draw(self, artist: Artist, state: State) -> None:
        if state.blocked or state.tick < self._tick or not set(self._ends) <= set(state.rope):
            self._tick, self._ends = state.tick, state.blocked
        if not self._ends or (strength := 1 - (state.tick - self._tick) / _FLASH_TICKS) <= 0:
            return
        for opacity, width in ((0.3, 11), (1, 3)):
            use(artist.painter, pen(faded(artist.theme.danger, opacity * strength), width))
            if len(self._ends) == 2:
                artist.painter.drawLine(QLineF(*self._ends[0], *self._ends[1]))
            else:
                radius = 12 + 5 / artist.zoom
                artist.painter.drawEllipse(QPointF(*self._ends[0]), radius, radius)
