"""How the player gives way: to a solid that pushes, and to a rope that pulls."""

from collections.abc import Callable

from ropewright._game.arena import Arena
from ropewright._game.steering import plan_walk, point_at_length, rope_after
from ropewright._geometry.lattice import (
    Point,
    add,
    boxes_meet,
    ceil_sqrt,
    cross,
    dot,
    on_segment,
    points_near,
    segment_box,
    squared_distance,
    subtract,
    with_length,
)
from ropewright._rope.rope import LENGTH_PER_UNIT, Rope

# A push may be this many times its cause, which frees the player from a wedge as narrow as 7°.
_LEVERAGE = 64
_ROLL_STEPS = 12  # of half a radius each: enough for half a turn round a corner
_FINE = 1 << 32
_COMPASS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))


def least_walk(
    arena: Arena, start: Point, direction: Point, need: int, most: int, suffices: Callable[[list[Point]], bool]
) -> list[Point] | None:
    """The walk from the weakest shove in this direction that suffices. `need` is a first guess, in units."""

    def shove(amount: int) -> list[Point]:
        target = add(start, with_length(direction, amount))
        return plan_walk(arena, start, target, target)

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


def escape(
    arena: Arena, start: Point, normal: Point, step: Point, is_clear: Callable[[Point], bool]
) -> list[Point] | None:
    """A walk to a place that a solid's next step leaves clear: off its face if possible, else ahead of it."""
    size = ceil_sqrt(dot(step, step))
    depth = max(1, dot(step, normal) // ceil_sqrt(dot(normal, normal)))
    shoves = [(normal, depth), (step, size)]
    if size <= 2:  # the smallest step: before the player is called crushed, every way out is tried
        shoves += [(direction, size) for direction in _COMPASS]
    for direction, need in shoves:
        walk = least_walk(arena, start, direction, need, _LEVERAGE * need, lambda way: bool(way) and is_clear(way[-1]))
        if walk:
            return walk
    return None


def reel_in(arena: Arena, rope: Rope, limit: int) -> list[Point] | None:
    """A walk that shortens a rope which is over its limit, though perhaps not enough. None if it is caught."""
    start, pivot = rope.point, rope.pivot
    if pivot.length <= limit:
        _, bearing = point_at_length(rope, limit)
        ideal = with_length(bearing, (limit - pivot.length) * _FINE // LENGTH_PER_UNIT)
        for point in points_near(pivot.point, ideal, 1, _FINE):
            if not arena.obstruction(start, point) and rope_after(arena, rope, [point]).length <= limit:
                return [point]
    excess = (rope.length - limit) // LENGTH_PER_UNIT + 1
    span = ceil_sqrt(squared_distance(start, pivot.point))
    walk = least_walk(
        arena,
        start,
        subtract(pivot.point, start),
        excess,
        span,
        lambda way: rope_after(arena, rope, way).length <= limit,
    )
    if walk:
        return walk
    walk = plan_walk(arena, start, pivot.point, pivot.point)
    if walk and (walk[-1] == pivot.point or _gains(rope, rope_after(arena, rope, walk))):
        return walk
    return _roll(arena, rope) if arena.radius else None


def _gains(before: Rope, after: Rope) -> bool:
    return after.length + LENGTH_PER_UNIT <= before.length


def _roll(arena: Arena, rope: Rope) -> list[Point] | None:
    """A disc that is pulled straight against a corner rolls round it, away from the solid."""
    walk: list[Point] = []
    rolled = rope
    stride = max(2, arena.radius // 2)

    def go(direction: Point, distance: int) -> Rope:
        target = add(rolled.point, with_length(direction, distance))
        way = plan_walk(arena, rolled.point, target, target)
        walk.extend(way)
        return rope_after(arena, rolled, way)

    for _ in range(_ROLL_STEPS):
        x, y = pull = subtract(rolled.pivot.point, rolled.point)
        box = segment_box(rolled.point, add(rolled.point, with_length(pull, arena.radius + stride)), 1)
        corners = [
            (before, at, after)
            for outline in arena.obstacles.near(box)
            for before, at, after in outline.corners_near(box)
            if on_segment(rolled.point, rolled.pivot.point, at) and boxes_meet(box, (*at, *at))
        ]
        if not corners:
            return None
        before, at, after = corners[0]
        solid_side = cross(pull, subtract(before, at)) + cross(pull, subtract(after, at))
        rolled = go((y, -x) if solid_side > 0 else (-y, x), stride)
        rolled = go(subtract(rolled.pivot.point, rolled.point), stride)
        if _gains(rope, rolled):
            return walk
    return None
