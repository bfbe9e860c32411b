"""The moments on a leg at which the rope begins to let a goal count, and the place where the player then wins."""

from ropewright._sim.geometry.lattice import (
    Point,
    add,
    boxes_meet,
    cross,
    dot,
    points_near,
    segment_box,
    segments_meet,
    size_of,
    subtract,
)
from ropewright._sim.geometry.outline import Outline
from ropewright._sim.geometry.sweep import END
from ropewright._sim.leg import Leg
from ropewright._sim.rope.contacts import catch_time, corners_on, fresh_segments
from ropewright._sim.rope.rope import Rope, swung_about
from ropewright._sim.rope.winding import WrapGauge, heading_of, turned_as
from ropewright._sim.state import GameState
from ropewright._sim.systems.goal_rope import lets_goal_count
from ropewright._sim.world import World

_CLEAR_STEP = 4  # units; a player who has gone this far beyond a line is beyond it however their place is rounded


def opening_times(world: World, state: GameState, leg: Leg) -> list[int]:
    """Return at least the times on this leg at which the rope begins to let a goal count."""
    before, after = state.rope, leg.swept_rope
    if before is None or after is None:
        return []
    shares = [catch_time(before, after, world.obstacles.outlines[key]) for key in world.must_touch]
    times = [share * leg.swept_time // END for share in shares if share]
    if leg.start == leg.target or not (world.wraps or world.must_avoid):
        return times
    crossings = []
    for gauge in _owed_wraps(world):
        crossings += _winding_times(gauge, before, after, leg)
    for outline in _avoided_outlines(world):
        crossings += _release_times(outline, before, after, leg)
    later = _CLEAR_STEP * END // size_of(subtract(leg.target, leg.start))
    return times + [min(END, time + delay) for time in dict.fromkeys(crossings) for delay in (1, later)]


def winning_place(world: World, state: GameState, leg: Leg, time: int) -> Point | None:
    """Return where the player is at this time, if the rope then lets a goal count."""
    if not (world.must_touch or (world.must_avoid and state.rope)):
        return leg.point_at(time)
    is_on_lattice = time in (0, END)
    for point in points_near(leg.start, subtract(leg.target, leg.start), time, END)[: 1 if is_on_lattice else 4]:
        rope = None if world.obstruction(leg.start, point) or world.blocker(state.rope, point) else leg.rope_to(point)
        if rope is None or world.is_over_limit(rope) or not lets_goal_count(world, rope):
            continue
        if is_on_lattice or _holds_unrounded(world, rope.pivot, leg, time):
            return point
    return None


def _owed_wraps(world: World) -> list[WrapGauge]:
    return [world.wraps[key] for key in world.must_touch if key in world.wraps and key == world.pieces(key)[0]]


def _avoided_outlines(world: World) -> list[Outline]:
    return [world.obstacles.outlines[key] for key in world.must_avoid if key not in world.obstacles.absent]


def _holds_unrounded(world: World, pivot: Rope, leg: Leg, time: int) -> bool:
    """Return whether the wraps and the must-avoid solids allow a win at the player's exact place at this time.

    Rounding alone must not take the rope off a solid that it is on, nor bend it round a corner that it grazes.
    """
    step, origin = subtract(leg.target, leg.start), _magnified(pivot.point)
    place = add(_magnified(leg.start), (step[0] * time, step[1] * time))
    box = segment_box(pivot.point, (place[0] // END, place[1] // END), 1)
    for outline in _avoided_outlines(world):
        for _, at, after in outline.corners_near(box) if boxes_meet(outline.box, box) else ():
            if segments_meet(origin, place, _magnified(at), _magnified(after)):
                return False
    # A wrap depends only on the direction of the last stretch, so that stretch may be magnified.
    rope = Rope(add(pivot.point, subtract(place, origin)), pivot)
    return all(gauge.is_reached(rope) for gauge in _owed_wraps(world))


def _magnified(point: Point) -> Point:
    return point[0] * END, point[1] * END


def _crossing_times(leg: Leg, point: Point, direction: Point) -> list[int]:
    """Return the time, if there is one, at which the player crosses the line through this point in this direction."""
    first, last = cross(direction, subtract(leg.start, point)), cross(direction, subtract(leg.target, point))
    return [first * END // (first - last)] if first * last <= 0 and first != last else []


def _winding_times(gauge: WrapGauge, before: Rope, after: Rope, leg: Leg) -> list[int]:
    """Return at least the times on the leg at which the rope's winding round a solid equals what its wrap asks."""
    times, outlines = [], gauge.outlines()
    unwrapped, wrapped = swung_about(before, after)
    for pivot in unwrapped + wrapped[:-1]:
        if pivot.before and any(outline.wedge_at(pivot.point) for outline in outlines):
            wound = gauge.measure(pivot).direction
            for wanted in (gauge.clockwise, gauge.anticlockwise):
                times += _crossing_times(leg, pivot.point, turned_as(heading_of(pivot), wound, wanted.direction))
    return times


def _release_times(outline: Outline, before: Rope, after: Rope, leg: Leg) -> list[int]:
    """Return at least the times on the leg at which the rope, or a point player at its end, leaves a solid."""
    times, step = [], subtract(leg.target, leg.start)
    for a, b in fresh_segments(after, before):
        if corners_on(outline, a, b):
            times += _crossing_times(leg, a, subtract(b, a))
    for corner in corners_on(outline, leg.start, leg.target):
        times.append(dot(subtract(corner, leg.start), step) * END // dot(step, step))
    return [0, *times] if boxes_meet(outline.box, leg.box) else times
