"""A level as the route finders see it: without its movers, spinners and doors, and with its targets."""

from collections.abc import Callable, Iterator, Sequence
from math import dist, floor, pi

from ropewright._game.compiler import Compiler
from ropewright._kinds import freedom_of, kind_of
from ropewright._kinds.goal import Goal
from ropewright._kinds.kind import disc_of
from ropewright._kinds.pickup import Pickup
from ropewright._kinds.switch import Switch
from ropewright._model.level import Level, with_checked_objects
from ropewright._model.objects import LevelObject, Solid, label
from ropewright._model.progress import reported
from ropewright._model.shapes import is_static
from ropewright._sim.geometry.lattice import ORIGIN, XY, Point, points_near, squared_distance
from ropewright._sim.rope.rope import Rope, straight_rope
from ropewright._sim.rope.tighten import dragged
from ropewright._sim.state import GameState
from ropewright._solver.mesh import Mesh, Waypoint
from ropewright._solver.paths import Target

INSIDE = 1.5  # units by which a walk goes past a rim, so that it still touches when rounded to the lattice
_FINE = 1 << 20
_NEAR_TIP = 200  # units


class StaticLevel:
    """The static solids of a level, compiled, and its targets."""

    def __init__(self, level: Level) -> None:
        """The level must have no errors."""
        self.level = level
        self.movers = [thing for thing in level.objects if isinstance(thing, Solid) and not is_static(thing)]
        still = (thing for thing in level.objects if is_static(thing) or not isinstance(thing, Solid))
        self.world = world = Compiler().world(with_checked_objects(level, still))
        assert world.start is not None
        self.start = world.start
        self.rope: Rope | None = world.anchor and straight_rope(world.anchor, self.start)
        self.goals = self._targets(lambda thing: isinstance(thing, Goal))
        self.pickups = self._targets(lambda thing: isinstance(thing, Pickup) and thing.required)
        self.freedom = freedom_of(level.objects)
        self.entrances = self._targets(is_entrance) if self.freedom and self.freedom.exits else []
        self.suppliers = self._targets(_supplies_rope) if self.freedom and self.freedom.changes_rope else []
        # No win waits for the extras, though it may need their signals, their exits or their rope.
        self.extras = self.entrances + self._targets(
            lambda thing: isinstance(thing, Switch) or (isinstance(thing, Pickup) and not thing.required)
        )
        self.extras += [each for each in self.suppliers if each not in (*self.extras, *self.pickups)]
        self._things = {thing.id: thing for thing in level.objects}

    def _targets(self, is_wanted: Callable[[LevelObject], bool]) -> list[Target]:
        discs = (disc_of(thing) for thing in self.level.objects if is_wanted(thing))
        return [Target(disc.id, disc.centre, disc.radius + self.world.radius) for disc in discs]

    def label(self, object_id: str) -> str:
        return label(self._things[object_id])

    def is_always_shut(self, entrance: Target) -> bool:
        """Return whether the static solids and the level's edge leave the player no room at any of its exits."""
        freedom, state = freedom_of([self._things[entrance.id]]), GameState(self.start, None, [])
        return freedom is not None and not any(self.world.has_room(state, place) for place in freedom.exits)

    def entry(self, mesh: Mesh, start: Point) -> Waypoint | None:
        """Return where a place joins a mesh. A place that touches a wall may lie just outside the mesh."""
        if waypoint := mesh.waypoint(start):
            return waypoint
        reach = self.world.radius // 8 + 200
        around = (
            (start[0] + i * k, start[1] + j * k) for k in (reach, 10 * reach) for i in (0, 1, -1) for j in (0, 1, -1)
        )
        return next(
            (waypoint for p in around if not self.world.obstruction(start, p) and (waypoint := mesh.waypoint(p))), None
        )

    def step_to(self, start: Point, place: XY) -> Point | None:
        """Return a lattice point next to `place` that can be walked to, and that touches what `place` does."""
        touched = [t for t in (*self.goals, *self.pickups, *self.extras) if t.gap(place) < 1e-6]
        options = points_near(ORIGIN, (floor(place[0] * _FINE), floor(place[1] * _FINE)), 1, _FINE)
        # A rim that only just clears a level or an upright wall is touched from one point alone.
        tips = ((round(x), round(y)) for t in touched for x, y in (t.on_rim(k * pi / 2) for k in range(4)))
        options += [tip for tip in tips if dist(tip, place) < _NEAR_TIP]
        options.sort(key=lambda point: any(squared_distance(point, _centre(t)) > t.reach**2 for t in touched))
        return next((point for point in options if not self.world.obstruction(start, point)), None)

    def walk_along(self, places: Sequence[XY]) -> list[Point] | None:
        """Return a walk from the start by these places, or None if the game's own collision stops it."""
        walk = [self.start]
        for place in reported(places):
            if (point := self.step_to(walk[-1], place)) is None:
                return None
            if point != walk[-1]:
                walk.append(point)
        return walk

    def _ropes(self, walk: Sequence[Point]) -> Iterator[Rope]:
        if rope := self.rope:
            for point in reported(walk):
                yield (rope := dragged(rope, point, self.world.obstacles))

    def longest_rope(self, walk: Sequence[Point]) -> int:
        """Return the rope's greatest length. That is convex along each leg, so it is greatest at a corner."""
        return max((rope.length for rope in self._ropes(walk)), default=0)


def is_entrance(thing: LevelObject) -> bool:
    """Return whether the player is meant to touch this object in order to be sent elsewhere."""
    kind = kind_of(thing)
    return bool(kind.is_target and (freedom := kind.freedom(thing)) and freedom.exits)


def _supplies_rope(thing: LevelObject) -> bool:
    """Return whether the player is meant to touch this object for more rope, or for a new one."""
    kind = kind_of(thing)
    return bool(kind.is_target and (freedom := kind.freedom(thing)) and freedom.changes_rope)


def _centre(target: Target) -> Point:
    return round(target.centre[0]), round(target.centre[1])


def narrowed(targets: Sequence[Target]) -> list[Target]:
    return [target._replace(reach=max(0, target.reach - INSIDE)) for target in targets]
