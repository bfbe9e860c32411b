"""A level compiled for play: everything on the lattice, and the solids indexed."""

from collections.abc import Container, Sequence, Set
from math import ceil
from typing import NamedTuple

import numpy as np

from ropewright._geometry.arrays import Mask, boxes_from, meeting
from ropewright._geometry.lattice import (
    ORIGIN,
    Box,
    Point,
    add,
    box_around,
    box_contains,
    box_corners,
    box_sum,
    box_union,
    boxes_meet,
    segment_box,
    subtract,
    to_units,
)
from ropewright._geometry.obstacles import Bedrock, Obstacles
from ropewright._geometry.outline import Outline
from ropewright._geometry.packed import PackedGrid
from ropewright._geometry.sweep import Hit, first_touch, last_legal, obstruction
from ropewright._model.level import Level, area_of
from ropewright._model.motion import TICKS_PER_SECOND, Track, pace_of
from ropewright._model.objects import Anchor, Chaser, Goal, Orb, Pickup, Solid, Start, Turret
from ropewright._model.revision import Changes, LevelRevision
from ropewright._model.shapes import centre_of, outline_of, travel_box
from ropewright._model.table import ObjectTable
from ropewright._rope.rope import LENGTH_PER_UNIT, Rope
from ropewright._rope.tighten import dragged

FRAME_KEY = -1
_MOST_EDITED = 2000  # solids outside the bedrock; with more, it is laid again
_NO_SOLID = Start(id="none", x=0, y=0)  # fills the rows of a table whose keys are not in use


class Disc(NamedTuple):
    id: str
    centre: Point
    radius: int


class ChaserRules(NamedTuple):
    home: Disc
    zone: int
    pace: int
    guard: bool


class TurretRules(NamedTuple):
    id: str
    centre: Point
    range: int | None
    period: int  # ticks
    bullet_pace: int
    shot: Disc  # a bullet as it leaves


def _disc(thing: Goal | Pickup | Orb | Chaser) -> Disc:
    return Disc(thing.id, centre_of(thing), to_units(thing.radius))


def _turret_rules(turret: Turret) -> TurretRules:
    reach = None if turret.range is None else to_units(turret.range)
    period = ceil(round(turret.period * TICKS_PER_SECOND, 6))  # rounded first, since 0.1 s is not exact as a float
    shot = Disc(turret.id, centre_of(turret), to_units(turret.bullet_radius))
    return TurretRules(turret.id, shot.centre, reach, period, pace_of(turret.bullet_speed), shot)


def _keys_of(chosen: Mask) -> list[int]:
    return list(chosen.nonzero()[0].data)


def _frame(box: Box) -> list[Outline]:
    """Four walls round the box. As solids, they give the level's edge sliding, crushing and seams."""
    left, top, right, bottom = box
    strips = (
        (left - 1, top - 1, right + 1, top),
        (left - 1, bottom, right + 1, bottom + 1),
        (left - 1, top - 1, left, bottom + 1),
        (right, top - 1, right + 1, bottom + 1),
    )
    return [Outline(box_corners(strip), FRAME_KEY) for strip in strips]


class Arena:
    """The level that a game is in, and where its movers stand. Its solids must be valid shapes."""

    def __init__(self, level: Level) -> None:
        self.revision = LevelRevision.of(level)
        objects = self.revision.base
        is_solid = objects.are(Solid)
        self.solids: dict[int, Solid] = dict(zip(_keys_of(is_solid), objects.where(is_solid), strict=True))
        self.tracks: dict[int, Track] = {}
        self.offsets: dict[int, Point] = {}
        self.is_harmless = False  # while set, nothing kills the player or cuts the rope
        self._last_drag: tuple[object, Rope] | None = None
        self._first_keys, self._later_keys = objects.rows, dict[str, int]()
        self._lay(objects)

    def _lay(self, objects: ObjectTable) -> None:
        """Index all the solids anew, with the movers as drawn. A row of the table is a key."""
        moves, self._edited = objects.are(Solid) & objects.having("motion"), set[int]()
        is_bedrock = bytearray((objects.are(Solid) & ~moves).data)
        self.obstacles = Obstacles(Bedrock(objects.grid, objects.rings, is_bedrock, objects.outline_at))
        self.deadly, self._cutters = set(_keys_of(objects.having("deadly"))), set(_keys_of(objects.having("cuts_rope")))
        for key in _keys_of(moves):
            self._put(key, self.solids[key])
        self._compile(self.solids)

    @property
    def level(self) -> Level:
        return self.revision.level

    def adopt(
        self, revision: LevelRevision, changes: Changes | None = None, around: Box | None = None
    ) -> dict[int, Outline | None]:
        """Become this level. Returns the earlier outline of each solid that changed; any mover may stand as drawn.

        `changes` are those since the present revision, if the caller has them already.
        When thousands change, it returns only those that may come within the box `around` on their way.
        """
        if changes is None:
            changes = revision.changes_since(self.revision)
        self.revision = revision
        changed: dict[int, Solid | None] = {}
        for object_id, arrival in sorted(changes.items(), key=lambda change: change[1].rank if change[1] else 0):
            solid = arrival.thing if arrival and isinstance(arrival.thing, Solid) else None
            if solid != self.solids.get(key := self._key_for(object_id)):
                changed[key] = solid
        self._edited.update(changed)
        if len(self._edited) > _MOST_EDITED:
            return self._lay_again(changed, around)
        replaced = {key: self.obstacles.get(key) for key in sorted(changed)}
        for key, solid in changed.items():
            self._put(key, solid)
        self._compile(replaced)
        return replaced

    def _lay_again(self, changed: dict[int, Solid | None], around: Box | None) -> dict[int, Outline | None]:
        earlier, count = self.obstacles, len(self._first_keys) + len(self._later_keys)
        self.solids = {key: solid for key, solid in (self.solids | changed).items() if solid}
        objects = ObjectTable(self.solids.get(key, _NO_SOLID) for key in range(count))
        self._lay(objects)
        if around is None:
            return {}
        keys = np.array(sorted(changed), dtype=np.int64)
        before, after = earlier.reaches_of(keys), objects.swept_boxes[:, keys]
        ways = np.concatenate([np.minimum(before[:2], after[:2]), np.maximum(before[2:], after[2:])])
        return {key: earlier.get(key) for key in keys[meeting(ways, around)].tolist()}

    def _key_for(self, object_id: str) -> int:
        """A key stays with its id. At first, the keys are in the order of the file."""
        if object_id in self._first_keys:
            return self._first_keys[object_id]
        return self._later_keys.setdefault(object_id, len(self._first_keys) + len(self._later_keys))

    def _put(self, key: int, solid: Solid | None) -> None:
        self.obstacles.take(key)
        for keys, belongs in ((self.deadly, solid and solid.deadly), (self._cutters, solid and solid.cuts_rope)):
            (keys.add if belongs else keys.discard)(key)
        if solid is None:
            del self.solids[key]
        else:
            self.solids[key], outline = solid, Outline(outline_of(solid), key)
            self.obstacles.put(outline, box_sum(outline.box, travel_box(solid)))

    def _compile(self, replaced: Container[int]) -> None:
        """All but the scenery."""
        level, things = self.revision.settings, self.revision.dynamic_objects
        solids = {self._key_for(thing.id): thing for thing in things if isinstance(thing, Solid)}
        self.tracks = {
            key: Track(solid.motion) if key in replaced else self.tracks[key]
            for key, solid in solids.items()
            if solid.motion
        }
        self.offsets = {key: ORIGIN if key in replaced else self.offsets[key] for key in self.tracks}
        self.must_touch = [key for key, solid in solids.items() if solid.must_touch]
        self.radius = to_units(level.player.radius)
        self.speed = level.player.speed
        self.start = next((centre_of(thing) for thing in things if isinstance(thing, Start)), None)
        self.anchor = next((centre_of(thing) for thing in things if isinstance(thing, Anchor)), None)
        limited = self.anchor is not None and level.rope.length is not None
        self.rope_limit = to_units(level.rope.length or 0) * LENGTH_PER_UNIT if limited else None
        self.area = box_union(area_of(level), box_around([self.start], self.radius)) if self.start else area_of(level)
        self.frame = _frame(self.area)
        self.goals = [_disc(thing) for thing in things if isinstance(thing, Goal)]
        self.pickups = tuple(_disc(thing) for thing in things if isinstance(thing, Pickup))
        self._pickup_grid: PackedGrid | None = None
        self.orbs = [(_disc(orb), Track(orb.motion) if orb.motion else None) for orb in things if isinstance(orb, Orb)]
        self.chasers = [
            ChaserRules(_disc(thing), to_units(thing.zone), pace_of(thing.speed), thing.guard)
            for thing in things
            if isinstance(thing, Chaser)
        ]
        self.turrets = [_turret_rules(thing) for thing in things if isinstance(thing, Turret)]

    @property
    def cutters(self) -> Set[int]:
        return frozenset() if self.is_harmless else self._cutters

    def pickups_near(self, box: Box) -> list[Disc]:
        if self._pickup_grid is None:
            self._pickup_grid = PackedGrid(boxes_from([segment_box(at, at, radius) for _, at, radius in self.pickups]))
        return [self.pickups[place] for place in self._pickup_grid.query(box)]

    def orbs_at(self, tick: int) -> tuple[Disc, ...]:
        return tuple(
            orb._replace(centre=add(orb.centre, path.offset(tick))) if path else orb for orb, path in self.orbs
        )

    def place(self, key: int, offset: Point) -> None:
        if offset != self.offsets[key]:
            self.shift(key, subtract(offset, self.offsets[key]))

    def shift(self, key: int, step: Point) -> None:
        self.obstacles.shift(key, step)
        self.offsets[key], self._last_drag = add(self.offsets[key], step), None

    def dragged(self, rope: Rope, end: Point) -> Rope:
        """A move is planned and then made, so the last answer is kept until a solid changes."""
        question = rope, end, self.obstacles.layout
        if self._last_drag is None or self._last_drag[0] != question:
            self._last_drag = question, dragged(rope, end, self.obstacles)
        return self._last_drag[1]

    def walls_near(self, box: Box) -> list[Outline]:
        """The solids and the parts of the level's edge that may stop the player within the box."""
        walls = self.obstacles.near(box)
        if not box_contains(self.area, (box[0] - 1, box[1] - 1, box[2] + 1, box[3] + 1)):
            walls += [strip for strip in self.frame if boxes_meet(strip.box, box)]
        return walls

    def obstruction(self, start: Point, end: Point) -> Hit | None:
        return obstruction(self.walls_near(segment_box(start, end, self.radius)), start, end, self.radius)

    def last_free(self, start: Point, end: Point, time: int) -> Point:
        return last_legal(start, end, time, lambda point: self.obstruction(start, point) is None)

    def deadly_touch(self, start: Point, end: Point, among: Sequence[Outline] | None = None) -> tuple[int, int] | None:
        """When the player first touches a deadly solid on this move, and its key."""
        if self.is_harmless or not self.deadly:
            return None
        outlines = self.obstacles.near(segment_box(start, end, self.radius)) if among is None else among
        return first_touch((outline for outline in outlines if outline.key in self.deadly), start, end, self.radius)
