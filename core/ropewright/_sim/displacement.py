"""Moving the player out of the way of a solid that pushes, or along a rope that pulls."""

from collections.abc import Callable
from itertools import pairwise

from ropewright._sim.geometry.lattice import (
    ORIGIN,
    Box,
    Point,
    add,
    ceil_sqrt,
    cross,
    dot,
    grown_box,
    points_near,
    segment_box,
    squared_distance,
    subtract,
    with_length,
)
from ropewright._sim.geometry.outline import Outline
from ropewright._sim.geometry.vicinity import Vicinity
from ropewright._sim.rope.rope import LENGTH_PER_UNIT, Rope
from ropewright._sim.steering import ShovedWalk, plan_walk, point_at_length, rope_after
from ropewright._sim.world import World

LEVERAGE = 8  # times as far as a solid moves, the player may be squeezed out: a wedge of 7°
_ROLL_STEPS = 40  # of an eighth of a radius each: enough for half a turn round a corner
_FINE = 1 << 32
_COMPASS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))


class Shoves:
    """The walks on which shoves from one place would take the player.

    A jam tries hundreds, and many of them again in each shorter part. So they are kept until something there moves.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        self.start: Point = ORIGIN
        self.vicinity: Vicinity | None = None  # A point player has none.
        self._walks: dict[Point, list[Point]] = {}  # by target

    def _walls_near(self, box: Box) -> list[Outline]:
        """Return the solids that may stop the hard part of the player within the box, or kill the whole."""
        return self._world.walls_near(grown_box(box, self._world.radius - self._world.hard_radius))

    def start_at(self, start: Point) -> None:
        """Make ready for shoves from this place. This must be called again once anything has moved."""
        known, radius = self.vicinity, self._world.hard_radius
        if not (known and known.centre == start and known.radius == radius and known.is_current()):
            self.start, self._walks = start, {}
            self.vicinity = Vicinity(lambda box: self._walls_near(box), start, radius) if radius else None

    def walk_to(self, target: Point) -> list[Point]:
        walk = self._walks.get(target)
        if walk is None:
            world, start, vicinity = self._world, self.start, self.vicinity
            walk = ShovedWalk(world, vicinity, target).plan(target) if vicinity else plan_walk(world, start, target)
            self._walks[target] = walk
        return walk


def least_walk(
    shoves: Shoves, direction: Point, need: int, most: int, suffices: Callable[[list[Point]], bool]
) -> list[Point] | None:
    """Return the walk from the weakest shove in this direction that suffices. `need` is a first guess, in units."""

    def shove(amount: int) -> list[Point]:
        return shoves.walk_to(add(shoves.start, with_length(direction, amount)))

    weak, strong = 0, min(most, max(1, need))
    while not suffices(walk := shove(strong)):
        if strong >= most:
            return None
        weak, strong = strong, min(most, 2 * strong)
    middle = strong - 1  # the first guess is mostly right
    while strong - weak > 1:
        if suffices(gentler := shove(middle)):
            strong, walk = middle, gentler
        else:
            weak = middle
        middle = (weak + strong) // 2
    return walk


def _squared_reach(start: Point, walk: list[Point]) -> int:
    return squared_distance(start, walk[-1])


def _part_along(vector: Point, direction: Point) -> int:
    return dot(vector, direction) // ceil_sqrt(dot(direction, direction))


def escape(shoves: Shoves, normal: Point, step: Point, is_clear: Callable[[Point], bool]) -> list[Point] | None:
    """Return the shortest walk, off a solid's face or ahead of it, to a place that its next step leaves clear."""
    start = shoves.start
    verdicts: dict[Point, bool] = {}  # Many shoves end at the same place.

    def suffices(walk: list[Point]) -> bool:
        if not walk:
            return False
        verdict = verdicts.get(walk[-1])
        if verdict is None:
            verdict = verdicts[walk[-1]] = is_clear(walk[-1])
        return verdict

    def shove(direction: Point, need: int, leverage: int) -> list[Point] | None:
        most = leverage * need
        if (walk := least_walk(shoves, direction, need, most, suffices)) is None:
            return None
        legs = [subtract(b, a) for a, b in pairwise([start, *walk])]
        return walk if all(keeps_ahead(leg, direction, most) for leg in legs) else None

    def keeps_ahead(leg: Point, direction: Point, most: int) -> bool:
        """Return whether the strongest shove, deflected this way, leaves the face as fast as the face comes on.

        The end of a long walk may be clear though the way there is a wedge that crushes. 1 is for rounding.
        """
        return (_part_along(leg, direction) + 1) * (_part_along(leg, normal) + 1) * most >= dot(leg, leg) * advance

    size, advance = ceil_sqrt(dot(step, step)), _part_along(step, normal)
    # Along a wall, a shove off the face counts by the square of the sine of the angle between them.
    off_face = shove(normal, max(1, advance), LEVERAGE**2)
    if off_face and _squared_reach(start, off_face) <= (size + 2) ** 2:  # 2 is for rounding
        return off_face
    walks = [off_face, shove(step, size, LEVERAGE)]
    if size <= 2 and not any(walks):  # the smallest step: rounding alone must not crush
        walks = [shove(direction, 1, 4) for direction in _COMPASS]
    return min([walk for walk in walks if walk], key=lambda walk: _squared_reach(start, walk), default=None)


def reel_in(world: World, rope: Rope, limit: int) -> list[Point] | None:
    """Return a walk that shortens a rope which is over its limit, if only in part, or None if the player is caught."""
    start, pivot = rope.point, rope.pivot
    if pivot.length <= limit:
        _, bearing = point_at_length(rope, limit)
        ideal = with_length(bearing, (limit - pivot.length) * _FINE // LENGTH_PER_UNIT)
        for point in points_near(pivot.point, ideal, 1, _FINE):
            if not world.obstruction(start, point) and rope_after(world, rope, [point]).length <= limit:
                return [point]
    walk = plan_walk(world, start, pivot.point)
    after = rope_after(world, rope, walk)
    if after.length <= limit:
        return _least_pull(world, rope, limit, ceil_sqrt(squared_distance(start, pivot.point))) or walk
    if walk and (walk[-1] == pivot.point or _gains(rope, after)):
        return walk
    return _roll(world, rope, limit) if world.radius else None


def _least_pull(world: World, rope: Rope, limit: int, most: int) -> list[Point] | None:
    """Return the least pull along the rope that brings it within its limit."""
    excess, direction = (rope.length - limit) // LENGTH_PER_UNIT + 1, subtract(rope.pivot.point, rope.point)
    shoves = Shoves(world)
    shoves.start_at(rope.point)
    return least_walk(shoves, direction, excess, most, lambda way: rope_after(world, rope, way).length <= limit)


def _gains(before: Rope, after: Rope) -> bool:
    return after.length + LENGTH_PER_UNIT <= before.length


def _sidestep(world: World, rope: Rope) -> Point | None:
    """Return the direction across the rope that leads away from the corner which the player is pulled against."""
    player, (x, y) = rope.point, subtract(rope.pivot.point, rope.point)
    box = segment_box(player, player, 2 * world.radius)
    ahead = [
        corner
        for outline in world.obstacles.near(box)
        for corner in outline.corners_near(box)
        if dot((x, y), subtract(corner[1], player)) > 0
        and squared_distance(corner[1], player) <= (2 * world.radius) ** 2
    ]
    if not ahead:
        return None
    before, at, after = (
        cross((x, y), subtract(point, player)) for point in min(ahead, key=lambda c: squared_distance(c[1], player))
    )
    return (y, -x) if (at or before + after) > 0 else (-y, x)


def _roll(world: World, rope: Rope, limit: int) -> list[Point] | None:
    """Return a walk that rolls a disc round the corner which it is pulled against, or None if it is caught.

    Rolling frees no rope until the disc is round the corner.
    """
    walk: list[Point] = []
    rolled, stride = rope, max(2, world.radius // 8)

    def shove(direction: Point) -> list[Point]:
        target = add(rolled.point, with_length(direction, stride))
        return plan_walk(world, rolled.point, target)

    places = [rope.point]
    for _ in range(_ROLL_STEPS):
        if (sideways := _sidestep(world, rolled)) is None or not (aside := shove(sideways)):
            return None
        rolled = rope_after(world, rolled, aside)
        inward = shove(subtract(rolled.pivot.point, rolled.point))
        after = rope_after(world, rolled, inward)
        if after.length <= limit:
            return walk + aside + (_least_pull(world, rolled, limit, stride) or inward)
        walk, rolled = walk + aside + inward, after
        if _gains(rope, rolled):
            return walk
        if any(16 * squared_distance(place, rolled.point) < stride * stride for place in places):
            return None  # it only rocks in a slit
        places.append(rolled.point)
    return None
