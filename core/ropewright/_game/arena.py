"""A level compiled for play: everything on the lattice, and the solids indexed."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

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
from ropewright._geometry.outline import Obstacles, Outline
from ropewright._geometry.sweep import Hit, first_touch, last_legal, obstruction
from ropewright._model.level import Level, area_of
from ropewright._model.motion import TICKS_PER_SECOND, Track
from ropewright._model.objects import Anchor, Chaser, Goal, Orb, Pickup, Solid, Start, Turret
from ropewright._model.shapes import centre_of, outline_of, travel_box
from ropewright._rope.rope import LENGTH_PER_UNIT

FRAME_KEY = -1


class Disc(NamedTuple):
    id: str
    centre: Point
    radius: int


class ChaserRules(NamedTuple):
    home: Disc
    zone: int
    speed: float
    guard: bool


class TurretRules(NamedTuple):
    id: str
    centre: Point
    range: int | None
    period: int  # ticks
    bullet_speed: float
    bullet_radius: int


def _disc(thing: Goal | Pickup | Orb | Chaser) -> Disc:
    return Disc(thing.id, centre_of(thing), to_units(thing.radius))


def _turret_rules(turret: Turret) -> TurretRules:
    reach = None if turret.range is None else to_units(turret.range)
    period = ceil(round(turret.period * TICKS_PER_SECOND, 6))  # rounded first, since 0.1 s is not exact as a float
    return TurretRules(turret.id, centre_of(turret), reach, period, turret.bullet_speed, to_units(turret.bullet_radius))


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
        self.obstacles = Obstacles()
        self.solids: dict[int, Solid] = {}
        self.tracks: dict[int, Track] = {}
        self.offsets: dict[int, Point] = {}
        self.is_harmless = False  # while set, nothing kills the player or cuts the rope
        self._keys: dict[str, int] = {}
        self.adopt(level)

    def adopt(self, level: Level) -> dict[int, Outline | None]:
        """Become this level. Returns the earlier outline of each solid that changed; new movers stand as drawn."""
        self.level = level
        replaced = self._adopt_solids([thing for thing in level.objects if isinstance(thing, Solid)])
        things = [thing for thing in level.objects if not isinstance(thing, Solid)]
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
        self.orbs = [(_disc(orb), Track(orb.motion) if orb.motion else None) for orb in things if isinstance(orb, Orb)]
        self.chasers = [
            ChaserRules(_disc(thing), to_units(thing.zone), thing.speed, thing.guard)
            for thing in things
            if isinstance(thing, Chaser)
        ]
        self.turrets = [_turret_rules(thing) for thing in things if isinstance(thing, Turret)]
        return replaced

    def _adopt_solids(self, solids: list[Solid]) -> dict[int, Outline | None]:
        """A key stays with its id, and a solid that is the very same object as before is left alone."""
        earlier, self.solids = (
            self.solids,
            {self._keys.setdefault(solid.id, len(self._keys)): solid for solid in solids},
        )
        changed = [key for key in earlier | self.solids if earlier.get(key) is not self.solids.get(key)]
        replaced = {key: self.obstacles.outlines.get(key) for key in changed}
        for key in changed:
            self.obstacles.take(key)
            if solid := self.solids.get(key):
                outline = Outline(outline_of(solid), key)
                self.obstacles.put(outline, box_sum(outline.box, travel_box(solid)))
        self.tracks = {
            key: Track(solid.motion) if key in replaced else self.tracks[key]
            for key, solid in self.solids.items()
            if solid.motion
        }
        self.offsets = {key: ORIGIN if key in replaced else self.offsets[key] for key in self.tracks}
        self.deadly = frozenset(key for key, solid in self.solids.items() if solid.deadly)
        self._cutters = frozenset(key for key, solid in self.solids.items() if solid.cuts_rope)
        self.must_touch = [key for key, solid in self.solids.items() if solid.must_touch]
        return replaced

    @property
    def cutters(self) -> frozenset[int]:
        return frozenset() if self.is_harmless else self._cutters

    def orbs_at(self, tick: int) -> tuple[Disc, ...]:
        return tuple(
            orb._replace(centre=add(orb.centre, path.offset(tick))) if path else orb for orb, path in self.orbs
        )

    def place(self, key: int, offset: Point) -> None:
        if offset != self.offsets[key]:
            self.obstacles.shift(key, subtract(offset, self.offsets[key]))
            self.offsets[key] = offset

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
