"""The world of a game: what stays the same during it, and where its moving solids stand."""

from collections.abc import Sequence, Set
from typing import Any

from ropewright._sim.conditions import holds
from ropewright._sim.cutting.stretch_tree import StretchTree
from ropewright._sim.data import Disc, LevelData, Setup, SolidData, Wiring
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
from ropewright._sim.geometry.sweep import Hit, first_touch, is_buried, last_legal, obstruction, sight_blocker
from ropewright._sim.mover import DRAWN_POSE, Mover
from ropewright._sim.rope.contacts import touches
from ropewright._sim.rope.crossing import Stretch, blocker
from ropewright._sim.rope.rope import Rope
from ropewright._sim.rope.supply import NO_CHANGES, Supply, limit_of
from ropewright._sim.rope.tighten import dragged
from ropewright._sim.rope.winding import WrapGauge
from ropewright._sim.state import GameState, Pose
from ropewright._sim.system import System

FRAME_KEY = -1
_GIVE = 2  # units by which a snug player's disc gives, which is more than rounding can take from a slot
_MOST_TURNED = 48  # outlines of spinners that are remembered
SystemType = type[System[Any, Any]]


def frame_round(box: Box) -> list[Outline]:
    """Return four walls round the box, so that the level's edge slides, crushes and makes seams as solids do."""
    left, top, right, bottom = box
    strips = (
        (left - 1, top - 1, right + 1, top),
        (left - 1, bottom, right + 1, bottom + 1),
        (left - 1, top - 1, left, bottom + 1),
        (right, top - 1, right + 1, bottom + 1),
    )
    return [Outline(box_corners(strip), FRAME_KEY) for strip in strips]


class World:
    def __init__(self, level: LevelData, system_types: dict[str, SystemType]) -> None:
        """Make the world of a level. `system_types` has a class for each table's name, in the order of acting."""
        self._system_types = system_types
        self.solids: dict[int, SolidData] = {}  # by key, as are the other facts about solids below
        self.obstacles = Obstacles()
        self.deadly: set[int] = set()
        self._cutters: set[int] = set()
        self.movers: dict[int, Mover] = {}
        self.crates: dict[int, list[int]] = {}  # for each piece of a crate, all its pieces
        self.poses: dict[int, Pose] = {}  # of the movers, and then of the crates
        self.drawn: dict[int, Outline] = {}  # the movers at their drawn places
        self.is_harmless = False  # while set, nothing kills the player or cuts the rope
        self._last_drag: tuple[Rope, Point, int, Rope] | None = None
        self.stretches = StretchTree()
        self._added_box: Box | None = None  # holds the bounds of the solids added since the last `configure`
        for solid in level.solids:
            self.add_solid(solid)
        self.configure(level.setup)

    def add_solid(self, solid: SolidData) -> None:
        """Add a solid at its drawn place. Its key must be free, and `configure` must follow."""
        key, outline = solid.key, Outline(solid.outline, solid.key)
        self.solids[key] = solid
        bounds = box_around([solid.spin.pivot], solid.spin.reach + 1) if solid.spin else outline.box
        bounds = box_sum(bounds, box_around(solid.track.stops)) if solid.track else bounds
        if solid.deadly:
            self.deadly.add(key)
        if solid.cuts_rope:
            self._cutters.add(key)
        if solid.track or solid.spin:
            self.movers[key], self.poses[key], self.drawn[key] = Mover(solid.track, solid.spin), DRAWN_POSE, outline
            bounds = grown_box(bounds, self.movers[key].speed) if solid.spin else bounds  # as far as it sweeps bullets
        if solid.pushable:
            self.poses[key] = DRAWN_POSE
        self.obstacles.put(outline, bounds)
        self._added_box = box_union(self._added_box or bounds, bounds)

    def remove_solid(self, key: int) -> None:
        """Remove a solid if it is there. `configure` must follow."""
        self.solids.pop(key, None)
        self.obstacles.take(key)
        self.drawn.pop(key, None)
        self.deadly.discard(key)
        self._cutters.discard(key)

    def configure(self, setup: Setup) -> None:
        self.edited_box, self._added_box = self._added_box, None  # holds all that the last edit put in or changed
        self._turned: dict[tuple[int, int], Outline] = {}  # by key and angle
        self.movers = {key: self.movers[key] for key in setup.movers}
        self.poses = {key: self.poses[key] for key in [*setup.movers, *(setup.crates or [])]}
        self.crates = self._wholes_of(setup.crates or [])
        self.wiring = setup.wiring or Wiring([], [], [], {})
        self.orders, self.can_cross = setup.orders or {}, setup.can_cross
        self.radius, self.pace, self.must_touch = setup.radius, setup.pace, setup.must_touch
        self.hard_radius = self.radius  # of the part of the player that solids stop; touches go by `radius`
        self._pieces: dict[str, list[int]] = {}
        for key in dict.fromkeys(
            [*self.must_touch, *self.wiring.sending_solids, *[door[0] for door in self.wiring.doors]]
        ):
            self._pieces.setdefault(self.solids[key].id, []).append(key)
        self.must_avoid = setup.must_avoid or []
        self.wraps: dict[int, WrapGauge] = {}  # The pieces of a solid share one gauge.
        for key, wrap in (setup.wraps or {}).items():
            keys = self.pieces(key)
            self.wraps[key] = self.wraps.get(keys[0]) or WrapGauge(wrap, keys, self.obstacles)
        self.start, self.anchor = setup.start, setup.anchor
        self.cutting = frozenset((setup.anchor and setup.cutting) or ())  # the ids of the actors that cut the rope
        self.time_limit, self._rope_length = setup.time_limit, setup.rope_length
        self._changes_rope = False  # whether `rope_limit` has followed a supply with changes
        self.rope_limit = self._limit_with(NO_CHANGES)  # the present one; see `fit_player`
        self.area = box_union(setup.area, box_around([self.start], self.radius)) if self.start else setup.area
        self.frame = frame_round(self.area)
        self._set_up_systems(setup)

    def _wholes_of(self, keys: list[int]) -> dict[int, list[int]]:
        """Return, for each of these pieces, all those among them that belong to the same solid."""
        wholes: dict[str, list[int]] = {}
        for key in keys:
            wholes.setdefault(self.solids[key].id, []).append(key)
        return {key: wholes[self.solids[key].id] for key in keys}

    def _set_up_systems(self, setup: Setup) -> None:
        self.systems: dict[str, System[Any, Any]] = {
            name: self._system_types[name](setup.tables.get(name, []), slot)
            for slot, name in enumerate(self._system_types)
        }
        self.active: list[System[Any, Any]] = [system for system in self.systems.values() if system.rows]
        for system in self.active:
            system.places.set_up(setup.figures or {})
        self.has_moving_markers = any(system.places.movers() for system in self.active)
        self.ground = next((system for system in self.active if system.is_ground), None)
        movers = [*self.movers.values(), *[mover for system in self.active for mover in system.movers()]]
        self.drives = [drive for mover in movers for drive in mover.drives if drive.control]

    @property
    def cutters(self) -> Set[int]:
        return frozenset() if self.is_harmless else self._cutters

    def fit_player(self, state: GameState) -> None:
        """Set `hard_radius` and `rope_limit` for this state. A disc never gives so far that it becomes a point."""
        self.hard_radius = max(min(self.radius, 1), self.radius - _GIVE) if state.is_snug else self.radius
        if state.supply.changes or self._changes_rope:
            self.rope_limit, self._changes_rope = self._limit_with(state.supply), True

    def _limit_with(self, supply: Supply) -> int | None:
        return None if self.anchor is None else limit_of(supply, self._rope_length)

    def is_over_limit(self, rope: Rope | None) -> bool:
        return rope is not None and self.rope_limit is not None and rope.length > self.rope_limit

    def acts(self, state: GameState, name: str) -> bool:
        """Return whether the marker with this id is switched on."""
        conditions = self.wiring.conditions
        return name not in conditions or holds(conditions[name], state.signals)

    def acting(self, state: GameState, discs: Sequence[Disc]) -> Sequence[Disc]:
        return [disc for disc in discs if self.acts(state, disc.id)] if self.wiring.conditions else discs

    def pieces(self, key: int) -> list[int]:
        """Return the keys that count as one solid with this one, which is a door, a sender or one to be touched."""
        return self._pieces.get(self.solids[key].id, [key])

    def is_whole_counted(self, key: int, rope: Rope | None) -> bool:
        return any(self.is_counted(piece, rope) for piece in self.pieces(key))

    def is_counted(self, key: int, rope: Rope | None) -> bool:
        """Return whether the rope's touch counts for a signal or the goal. A wrap counts for all its pieces at once."""
        return self.wraps[key].is_reached(rope) if key in self.wraps else self.is_touched(key, rope)

    def is_touched(self, key: int, rope: Rope | None) -> bool:
        return rope is not None and key not in self.obstacles.absent and touches(rope, self.obstacles.outlines[key])

    def leave_out(self, keys: Sequence[int]) -> None:
        """Make these doors the open ones, and shut all others."""
        self.obstacles.absent, self._last_drag = frozenset(keys), None

    def place_movers(self, state: GameState) -> None:
        for key, mover in self.movers.items():
            self.place(key, mover.course(state).last)

    def outline_at(self, key: int, pose: Pose) -> Outline:
        """Return a mover's outline in this pose. Recent ones are kept, since a tick's parts often end at one angle."""
        offset, angle = pose
        turned = self._turned.get((key, angle))
        if turned is None:
            if len(self._turned) >= _MOST_TURNED:
                self._turned.clear()
            points = self.movers[key].placed(self.drawn[key].points, (ORIGIN, angle))
            turned = self._turned[key, angle] = Outline(points, key)
        return turned if offset == ORIGIN else turned.shifted(offset)

    def place(self, key: int, pose: Pose) -> None:
        offset, angle = self.poses[key]
        if pose[1] != angle:
            self.replace(self.outline_at(key, pose), pose)
        elif pose[0] != offset:
            self.shift(key, subtract(pose[0], offset))

    def shift(self, key: int, step: Point) -> None:
        offset, angle = self.poses[key]
        self.obstacles.shift(key, step)
        if key in self.crates:  # A crate has no path that its bounds could hold, so they go along with it.
            self.obstacles.put(self.obstacles.outlines[key], self.obstacles.outlines[key].box)
        self.poses[key], self._last_drag = (add(offset, step), angle), None

    def replace(self, outline: Outline, pose: Pose) -> None:
        """Put a solid in this pose, in which its outline is known."""
        self.obstacles.outlines[outline.key], self.poses[outline.key], self._last_drag = outline, pose, None

    def dragged(self, rope: Rope, end: Point) -> Rope:
        """Return the rope with its end moved. The last answer is kept, since a move is first planned and then made."""
        last, version = self._last_drag, self.obstacles.version
        if last is None or last[0] is not rope or last[1] != end or last[2] != version:
            last = self._last_drag = rope, end, version, dragged(rope, end, self.obstacles)
        return last[3]

    def blocker(self, rope: Rope | None, end: Point) -> Stretch | None:
        """Return the stretch of a rope that may not cross itself which keeps its end from going straight there."""
        return None if self.can_cross or rope is None else blocker(rope, self.dragged(rope, end), self.obstacles)

    def walls_near(self, box: Box) -> list[Outline]:
        """Return the solids and the parts of the level's edge that may stop the player within the box."""
        walls, (left, top, right, bottom) = self.obstacles.near(box), self.area
        if not (left < box[0] and top < box[1] and box[2] < right and box[3] < bottom):
            walls += [strip for strip in self.frame if boxes_meet(strip.box, box)]
        return walls

    def has_room(self, state: GameState, place: Point) -> bool:
        """Return whether the player would fit at this place, once the solids have made this tick's moves."""
        box, walls = segment_box(place, place, self.radius), list(self.frame)
        for outline in self.obstacles.ever_near(box):
            if outline.key not in self.obstacles.absent:
                mover = self.movers.get(outline.key)
                walls.append(self.outline_at(outline.key, mover.course(state).last) if mover else outline)
        near = [wall for wall in walls if boxes_meet(wall.box, box)]
        return box_contains(self.area, box) and is_buried(near, place, self.radius) is None

    def obstruction(self, start: Point, end: Point) -> Hit | None:
        walls = self.walls_near(segment_box(start, end, self.radius))
        return obstruction(walls, start, end, self.hard_radius) if walls else None

    def can_see(self, start: Point, end: Point) -> bool:
        return sight_blocker(self.obstacles.near(segment_box(start, end)), start, end) is None

    def last_free(self, start: Point, end: Point, time: int) -> Point:
        return last_legal(start, end, time, lambda point: self.obstruction(start, point) is None)

    def deadly_touch(self, start: Point, end: Point, among: Sequence[Outline] | None = None) -> tuple[int, int] | None:
        """Return when the player first touches a deadly solid on this move, and its key."""
        if self.is_harmless or not self.deadly:
            return None
        outlines = self.obstacles.near(segment_box(start, end, self.radius)) if among is None else among
        return first_touch([outline for outline in outlines if outline.key in self.deadly], start, end, self.radius)
