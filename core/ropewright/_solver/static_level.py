"""A level as the route finders see it: without its movers, spinners, doors and crates, and with its targets."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from math import dist, floor, pi

import shapely

from ropewright._game.compiler import Compiler
from ropewright._kinds import freedom_of, kind_of
from ropewright._kinds.goal import Goal
from ropewright._kinds.kind import disc_of
from ropewright._kinds.switch import Switch
from ropewright._model.level import Level, with_checked_objects
from ropewright._model.motion import cover_of
from ropewright._model.objects import LevelObject, Solid, label
from ropewright._model.progress import reported
from ropewright._model.shapes import area_points, is_mover, is_static
from ropewright._sim.geometry.lattice import ORIGIN, XY, Point, points_near, squared_distance
from ropewright._sim.rope.rope import LENGTH_PER_UNIT, Rope, straight_rope
from ropewright._sim.rope.tighten import dragged
from ropewright._sim.state import GameState
from ropewright._solver.deliveries import Deliveries, Item
from ropewright._solver.figures import disc_around, disc_within
from ropewright._solver.mesh import Mesh, Waypoint
from ropewright._solver.paths import Target
from ropewright._solver.space import at_most_walkable, rooms_at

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
        # A required receiver counts among the pickups, since every win touches it too.
        self.pickups = self._targets(lambda thing: isinstance(thing, Item) and thing.required)
        self.deliveries = Deliveries(level.objects)
        self.freedom = freedom_of(level.objects)
        self.entrances = self._targets(is_entrance) if self.freedom and self.freedom.exits else []
        self.suppliers = self._targets(_supplies_rope) if self.freedom and self.freedom.changes_rope else []
        # No win waits for the extras, though it may need their signals, their exits or their rope.
        self.extras = self.entrances + self._targets(
            lambda thing: isinstance(thing, Switch) or (isinstance(thing, Item) and not thing.required)
        )
        self.extras += [each for each in self.suppliers if each not in (*self.extras, *self.pickups)]
        self._things = {thing.id: thing for thing in level.objects}

    def _targets(self, is_wanted: Callable[[LevelObject], bool]) -> list[Target]:
        return [self._target_for(thing) for thing in self.level.objects if is_wanted(thing)]

    def _target_for(self, marker: LevelObject) -> Target:
        """Return the disc to make for. That of an area or a mover is only a part of it, so proofs ask for `bound`."""
        if area_points(marker):
            return disc_within(marker, self.world.radius, self._preferred_places)
        disc = disc_of(marker)
        return Target(disc.id, disc.centre, disc.radius + self.world.radius)

    @cached_property
    def _preferred_places(self) -> list[shapely.Geometry]:
        """The places where the player fits, those that they can walk to, and those that a straight rope reaches."""
        world, space = self.world, at_most_walkable(self.world)
        places = [space, shapely.union_all(rooms_at(space, self.start))]
        if world.anchor and world.rope_limit is not None:
            places.append(shapely.Point(world.anchor).buffer(world.rope_limit / LENGTH_PER_UNIT))
        return places

    def cover(self, target: Target) -> tuple[shapely.Geometry, float]:
        """Return a shape and a reach, such that the player can touch the target only within that reach of the shape."""
        marker = self._things.get(target.id)
        if marker is None or not (is_mover(marker) or area_points(marker)):
            return shapely.Point(target.centre), target.reach
        return cover_of(marker), self.world.radius if area_points(marker) else target.reach

    def bound(self, target: Target) -> Target:
        """Return a disc outside which the player can never touch the target."""
        shape, reach = self.cover(target)
        return target if isinstance(shape, shapely.Point) else disc_around(target, shape, reach)

    @property
    def has_figures(self) -> bool:
        """Whether some goal or required pickup is more than a still disc, so that no route is known to be shortest."""
        return any(self.bound(target) is not target for target in (*self.goals, *self.pickups))

    def may_be_pressed(self, target: Target) -> bool:
        """Return whether a crate may work the target, from wherever the player is."""
        thing = self._things.get(target.id)
        return isinstance(thing, Switch) and thing.mode == "hold" and any(each.pushable for each in self.movers)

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

    def ends_on_forbidden(self, walk: Sequence[Point]) -> bool:
        """Return whether the walk leaves the rope on a still solid that it must avoid."""
        ropes = list(self._ropes(walk)) if self.world.must_avoid else []
        return bool(ropes) and any(self.world.is_touched(key, ropes[-1]) for key in self.world.must_avoid)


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
