"""What stays the same during a game, and where its moving solids stand."""

from collections.abc import Sequence, Set
from typing import TYPE_CHECKING, Any

from ropewright._sim.data import LevelData, Setup, SolidData
from ropewright._sim.geometry.lattice import (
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
    grown_box,
    segment_box,
    subtract,
)
from ropewright._sim.geometry.obstacles import Obstacles
from ropewright._sim.geometry.outline import Outline
from ropewright._sim.geometry.sweep import Hit, first_touch, last_legal, obstruction
from ropewright._sim.rope.rope import LENGTH_PER_UNIT, Rope
from ropewright._sim.rope.tighten import dragged
from ropewright._sim.system import System
from ropewright._sim.track import Track

if TYPE_CHECKING:
    from ropewright._sim.bullets import Ballistics

FRAME_KEY = -1
SystemType = type[System[Any, Any]]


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


class World:
    def __init__(self, level: LevelData, system_types: dict[str, SystemType], ballistics: "Ballistics") -> None:
        """`system_types` has a class for the name of each of the level's tables."""
        self._system_types, self.ballistics = system_types, ballistics
        self.solids: dict[int, SolidData] = {}  # these and the next five go by key
        self.obstacles = Obstacles()
        self.deadly: set[int] = set()
        self._cutters: set[int] = set()
        self.tracks: dict[int, Track] = {}
        self.offsets: dict[int, Point] = {}
        self.is_harmless = False  # while set, nothing kills the player or cuts the rope
        self._last_drag: tuple[Rope, Point, int, Rope] | None = None
        for solid in level.solids:
            self.add_solid(solid)
        self.configure(level.setup)

    def add_solid(self, solid: SolidData) -> None:
        """At its drawn place. Its key must be free, and `configure` must follow."""
        key, outline = solid.key, Outline(solid.outline, solid.key)
        self.solids[key] = solid
        self.obstacles.put(outline, box_sum(outline.box, box_around(solid.track.stops)) if solid.track else outline.box)
        if solid.deadly:
            self.deadly.add(key)
        if solid.cuts_rope:
            self._cutters.add(key)
        if solid.track:
            self.tracks[key], self.offsets[key] = Track(solid.track), ORIGIN

    def remove_solid(self, key: int) -> None:
        """`configure` must follow."""
        self.solids.pop(key, None)
        self.obstacles.take(key)
        self.deadly.discard(key)
        self._cutters.discard(key)

    def configure(self, setup: Setup) -> None:
        self.tracks = {key: self.tracks[key] for key in setup.movers}
        self.offsets = {key: self.offsets[key] for key in setup.movers}
        self.radius, self.pace, self.must_touch = setup.radius, setup.pace, setup.must_touch
        self.start, self.anchor = setup.start, setup.anchor
        has_limit = setup.anchor is not None and setup.rope_length is not None
        self.rope_limit = (setup.rope_length or 0) * LENGTH_PER_UNIT if has_limit else None
        self.area = box_union(setup.area, box_around([self.start], self.radius)) if self.start else setup.area
        self.frame = _frame(self.area)
        self.systems = {
            name: self._system_types[name](rows, slot) for slot, (name, rows) in enumerate(setup.tables.items())
        }
        self.active = [system for system in self.systems.values() if system.rows]

    @property
    def cutters(self) -> Set[int]:
        return frozenset() if self.is_harmless else self._cutters

    def is_over_limit(self, rope: Rope | None) -> bool:
        return rope is not None and self.rope_limit is not None and rope.length > self.rope_limit

    def place_movers(self, tick: int) -> None:
        for key, track in self.tracks.items():
            self.place(key, track.offset(tick))

    def place(self, key: int, offset: Point) -> None:
        if offset != self.offsets[key]:
            self.shift(key, subtract(offset, self.offsets[key]))

    def shift(self, key: int, step: Point) -> None:
        self.obstacles.shift(key, step)
        self.offsets[key], self._last_drag = add(self.offsets[key], step), None

    def dragged(self, rope: Rope, end: Point) -> Rope:
        """A move is planned and then made, so the last answer is kept until a solid changes."""
        last, version = self._last_drag, self.obstacles.version
        if last is None or last[0] is not rope or last[1] != end or last[2] != version:
            last = self._last_drag = rope, end, version, dragged(rope, end, self.obstacles)
        return last[3]

    def walls_near(self, box: Box) -> list[Outline]:
        """The solids and the parts of the level's edge that may stop the player within the box."""
        walls = self.obstacles.near(box)
        if not box_contains(self.area, grown_box(box, 1)):
            walls += [strip for strip in self.frame if boxes_meet(strip.box, box)]
        return walls

    def obstruction(self, start: Point, end: Point) -> Hit | None:
        walls = self.walls_near(segment_box(start, end, self.radius))
        return obstruction(walls, start, end, self.radius) if walls else None

    def last_free(self, start: Point, end: Point, time: int) -> Point:
        return last_legal(start, end, time, lambda point: self.obstruction(start, point) is None)

    def deadly_touch(self, start: Point, end: Point, among: Sequence[Outline] | None = None) -> tuple[int, int] | None:
        """When the player first touches a deadly solid on this move, and its key."""
        if self.is_harmless or not self.deadly:
            return None
        outlines = self.obstacles.near(segment_box(start, end, self.radius)) if among is None else among
        return first_touch([outline for outline in outlines if outline.key in self.deadly], start, end, self.radius)
