"""Steering, which plans the walk towards a target: straight on, along walls, and along the arc of a taut rope."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import isqrt

from ropewright._sim.geometry.lattice import (
    FINE_UNIT,
    Point,
    add,
    cross,
    dot,
    first_near,
    negate,
    points_near,
    segment_box,
    sign,
    size_of,
    squared_distance,
    subtract,
    turn,
    with_length,
)
from ropewright._sim.geometry.sweep import END, Hit, last_legal, obstruction
from ropewright._sim.geometry.vicinity import Vicinity
from ropewright._sim.rope.crossing import Stretch
from ropewright._sim.rope.rope import LENGTH_PER_UNIT, Rope
from ropewright._sim.rope.tighten import dragged
from ropewright._sim.spin import SAG
from ropewright._sim.world import FRAME_KEY, World

_MOST_CONTACTS = 8  # deflections in one tick; a longer slide goes on in the next
_ROUNDING = 2  # units by which a lattice point may miss the ideal one


# Why a leg of a walk stopped, unless it was for a Hit.
_ARRIVED, TAUT, OVER, _STUCK = "arrived", "taut", "over", "stuck"


def plan_walk(world: World, start: Point, target: Point) -> list[Point]:
    """Return a walk that pays no heed to the rope."""
    return Walk(world, start, target, None).plan(target)


def point_at_length(rope: Rope, length: int) -> tuple[Rope, Point]:
    """Return the part of the rope up to its last bend within this length, and the way it goes on from there."""
    part = rope
    while part.pivot.length > length:
        part = part.pivot
    return part.pivot, subtract(part.point, part.pivot.point)


class Walk:
    def __init__(self, world: World, start: Point, aim: Point, rope: Rope | None) -> None:
        """Begin a walk whose final destination is `aim`. If a rope is given, the walk keeps to the rope's rules."""
        self.at = start
        self.points: list[Point] = []
        self.stalls = 0  # contacts in a row that led nowhere
        self.blocker: Stretch | None = None  # the last part of the rope that was in the way
        self._was_taut = False
        self._world, self._aim = world, aim
        self._rope = None if world.rope_limit is None and world.can_cross else rope
        self._limit = world.rope_limit or 0

    @property
    def has_met_rope(self) -> bool:
        """Whether the rope's limit or one of its stretches has shaped the planned walk."""
        return self._was_taut or self.blocker is not None

    def plan(self, target: Point) -> list[Point]:
        """Return the walk's corners. A walk into a deadly solid ends beyond it, for the caller to cut short."""
        start, stop = self.at, self.head_for(target)
        for _ in range(_MOST_CONTACTS):
            if isinstance(stop, Hit):
                stop = self.slide(stop, target)
            elif stop == TAUT:
                stop, self._was_taut = self.swing(target), True
            if stop == _STUCK or self.stalls > 2:
                break
            if stop in (_ARRIVED, OVER):
                return self.points
        # Wedged in. Without this test, rounding would rattle the player about in the corner.
        return self.points if squared_distance(self.at, self._aim) < squared_distance(start, self._aim) else []

    def _go(self, point: Point, rope: Rope | None) -> None:
        self.stalls = self.stalls + 1 if point == self.at else 0
        if point != self.at:
            self.points.append(point)
            self.at, self._rope = point, rope

    def _rope_to(self, point: Point) -> Rope | None:
        return self._rope and self._world.dragged(self._rope, point)

    def _reach(self, target: Point) -> tuple[Point, Hit | None]:
        hit = self._world.obstruction(self.at, target)
        end = target if hit is None else self._world.last_free(self.at, target, hit.time)
        if self._world.can_cross or not self._blocker_of(end):
            return end, hit
        free, beyond = self._furthest(end, lambda point: self._blocker_of(point) is None)
        stretch, rope = self._blocker_of(beyond), self._rope_to(free)
        assert stretch is not None
        assert rope is not None
        self.blocker = self.blocker if self._world.is_over_limit(rope) else stretch
        a, b = rope.pivot.point if stretch[0] == stretch[1] else stretch[0], stretch[1]
        side, way = sign(turn(a, b, free) or -turn(a, b, beyond)), subtract(target, self.at)
        normal = ((a[1] - b[1]) * side, (b[0] - a[0]) * side) if side else negate(way)
        return free, Hit(dot(subtract(free, self.at), way) * END // dot(way, way), FRAME_KEY, normal)

    def _blocker_of(self, end: Point) -> Stretch | None:
        return self._world.blocker(self._rope, end)

    def _finish_leg(self, target: Point, end: Point, rope: Rope | None, hit: Hit | None) -> Hit | str:
        if hit and (touch := self._world.deadly_touch(self.at, target)) and touch[0] <= hit.time:
            self.points.append(target)
            return OVER
        self._go(end, rope)
        return hit or _ARRIVED

    def head_for(self, target: Point) -> Hit | str:
        end, hit = self._reach(target)
        rope = self._rope_to(end)
        if not self._world.is_over_limit(rope):
            return self._finish_leg(target, end, rope, hit)
        # The rope's length is convex along a straight move, so it passes the limit only once.
        furthest = self.at
        if not self._pulls_on_rope(end):
            furthest, _ = self._furthest(end, lambda point: self._has_rope_for(point))
        self._go(furthest, self._rope_to(furthest))
        return TAUT

    def _pulls_on_rope(self, target: Point) -> bool:
        assert self._rope is not None
        taut = self._limit - self._rope.length <= _ROUNDING * LENGTH_PER_UNIT
        return taut and dot(subtract(target, self.at), subtract(self.at, self._rope.pivot.point)) >= 0

    def _has_rope_for(self, point: Point) -> bool:
        return not (self._world.is_over_limit(self._rope_to(point)) or self._blocker_of(point))

    def _furthest(self, end: Point, is_allowed: Callable[[Point], bool]) -> tuple[Point, Point]:
        """Return the last point that is allowed on the way to one that is not, and the first that is not."""
        steps = size_of(subtract(end, self.at))
        best, beyond, low, high = self.at, end, 0, steps
        while high - low > 1:
            middle = (low + high) // 2
            point = self._world.last_free(self.at, end, middle * END // steps)
            if is_allowed(point):
                best, low = point, middle
            else:
                beyond, high = point, middle
        return best, beyond

    def slide(self, hit: Hit, target: Point) -> Hit | str:
        """Go along the wall to the point nearest the target."""
        (x, y), (normal_x, normal_y) = self.at, hit.normal_at(self.at)
        wish_x, wish_y, along = target[0] - x, target[1] - y, (-normal_y, normal_x)
        gain, scale = wish_y * normal_x - wish_x * normal_y, normal_x * normal_x + normal_y * normal_y
        if wish_x * normal_x + wish_y * normal_y >= 0 or gain * gain < scale:
            return _STUCK
        level = x * normal_x + y * normal_y
        end = first_near(self.at, along, gain, scale, lambda point: point[0] * normal_x + point[1] * normal_y >= level)
        assert end is not None
        stop = self.head_for(end)
        return _STUCK if stop == _ARRIVED and gain * gain < _ROUNDING**2 * scale else stop

    def swing(self, target: Point) -> Hit | str:
        """Go along the arc that the rope leaves, a chord at a time, to the point nearest the target."""
        visited = set()
        while self.at not in visited:
            visited.add(self.at)
            assert self._rope is not None
            pivot = self._rope.pivot
            radius, bearing = subtract(self.at, pivot.point), subtract(target, pivot.point)
            spare = (self._limit - pivot.length) // LENGTH_PER_UNIT
            if dot(bearing, bearing) <= spare * spare:
                return self.head_for(target)
            if dot(radius, bearing) < 0:
                return _STUCK
            chord = isqrt(8 * SAG * spare) + 2 * _ROUNDING
            side = sign(cross(radius, bearing))
            ahead = (-radius[1] * side, radius[0] * side)
            partial = (
                add(with_length(radius, spare * FINE_UNIT), with_length(ahead, chord * FINE_UNIT)) if side else bearing
            )
            last = side * cross(partial, bearing) <= 0
            stop = self._swing_to(pivot, bearing if last else partial)
            if stop != _ARRIVED or (last and self._rope.pivot.point == pivot.point):
                return stop
        return _STUCK

    def _swing_to(self, pivot: Rope, bearing: Point) -> Hit | str:
        """Take one chord to where the rope, at full length, would leave the pivot in this direction."""
        centre = pivot.point
        tried: set[Point] = set()
        while True:
            spare = self._limit - pivot.length
            ideal = with_length(bearing, spare * FINE_UNIT // LENGTH_PER_UNIT)
            options = (
                point
                for point in points_near(pivot.point, ideal, 1, FINE_UNIT)
                if point not in tried
                and squared_distance(point, pivot.point) * LENGTH_PER_UNIT**2 <= spare * spare
                and self._is_progress(centre, point)
            )
            if (target := next(options, None)) is None:
                return _ARRIVED if self.points else _STUCK
            tried.add(target)
            end, hit = self._reach(target)
            rope = self._rope_to(end)
            assert rope is not None
            if rope.length <= self._limit:
                return self._finish_leg(target, end, rope, hit)
            if rope.pivot.point != pivot.point:  # it wrapped on a corner, which leaves a tighter arc
                pivot, bearing = point_at_length(rope, self._limit)

    def _is_progress(self, centre: Point, point: Point) -> bool:
        """Return whether the point is more nearly in line with the aim, or as nearly and further out."""
        aim, now, then = (subtract(place, centre) for place in (self._aim, self.at, point))
        if dot(now, now) == 0:
            return point != self.at
        score_now = dot(now, aim) * abs(dot(now, aim)) * dot(then, then)
        score_then = dot(then, aim) * abs(dot(then, aim)) * dot(now, now)
        return (score_then, dot(then, then)) > (score_now, dot(now, now))


class DiscWalk(Walk):
    """The walk of a disc other than the player, such as an enemy. Solids stop it, and nothing else does."""

    def __init__(self, world: World, start: Point, aim: Point, radius: int) -> None:
        super().__init__(world, start, aim, None)
        self._radius = radius

    def _obstruction(self, end: Point) -> Hit | None:
        walls = self._world.obstacles.near(segment_box(self.at, end, self._radius))
        return obstruction(walls, self.at, end, self._radius)

    def head_for(self, target: Point) -> Hit | str:
        hit, end = self._obstruction(target), target
        if hit:
            end = last_legal(self.at, target, hit.time, lambda point: self._obstruction(point) is None)
        self._go(end, None)
        return hit or _ARRIVED


def can_end_at(world: World, rope: Rope | None, start: Point, point: Point) -> bool:
    """Return whether a leg that is cut short may end at this point, which rounding has put beside its line."""
    if world.obstruction(start, point) or world.blocker(rope, point):
        return False
    limit = world.rope_limit
    return rope is None or limit is None or dragged(rope, point, world.obstacles).length <= max(limit, rope.length)


class ShovedWalk(Walk):
    """The walk of a player who is shoved from the centre of a vicinity. It is that of `plan_walk`, found sooner."""

    def __init__(self, world: World, vicinity: Vicinity, aim: Point) -> None:
        super().__init__(world, vicinity.centre, aim, None)
        self._vicinity = vicinity

    def head_for(self, target: Point) -> Hit | str:
        start, end, vicinity = self.at, target, self._vicinity
        if hit := vicinity.obstruction(start, target):
            end = last_legal(start, target, hit.time, lambda point: not vicinity.stops(start, point))
        return self._finish_leg(target, end, None, hit)


def can_follow(world: World, start: Point, rope: Rope | None, walk: Sequence[Point]) -> bool:
    """Return whether neither a solid nor the rope keeps the player from going by these corners."""
    for point in walk:
        if not can_end_at(world, rope, start, point):
            return False
        start, rope = point, rope and world.dragged(rope, point)
    return True


def end_of_leg(world: World, rope: Rope | None, start: Point, target: Point, time: int) -> Point:
    """Return where a planned leg ends if the game does at this time."""
    return last_legal(start, target, time, lambda point: can_end_at(world, rope, start, point))


def rope_after(world: World, rope: Rope, walk: list[Point]) -> Rope:
    """Return the rope at the end of a planned walk, or where a deadly solid ends it."""
    for start, end in pairwise([rope.point, *walk]):
        hit = world.obstruction(start, end)
        rope = dragged(rope, world.last_free(start, end, hit.time) if hit else end, world.obstacles)
    return rope
