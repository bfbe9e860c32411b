"""What a goal asks of the rope: to be on every must-touch solid, in order, and on no must-avoid solid."""

from ropewright._sim.geometry.lattice import (
    Point,
    add,
    boxes_meet,
    cross,
    dot,
    on_segment,
    points_near,
    segment_box,
    sign,
    size_of,
    subtract,
    turn,
)
from ropewright._sim.geometry.outline import Outline
from ropewright._sim.geometry.sweep import END
from ropewright._sim.leg import Leg
from ropewright._sim.rope.contacts import catch_time, corners_on, first_contact, fresh_segments
from ropewright._sim.rope.rope import Rope
from ropewright._sim.rope.winding import WrapGauge, heading_of, turned_as
from ropewright._sim.state import GameState
from ropewright._sim.world import World

_CLEAR_STEP = 4  # units; a player who has gone this far beyond a line is beyond it however their place is rounded


def lets_goal_count(world: World, rope: Rope | None) -> bool:
    if not all(world.is_whole_counted(key, rope) for key in world.must_touch) or out_of_order(world, rope):
        return False
    return not any(world.is_touched(key, rope) for key in world.must_avoid)


def counted_ids(world: World, rope: Rope | None) -> list[str]:
    """Return the ids of the must-touch solids whose touch counts."""
    return list(dict.fromkeys([world.solids[key].id for key in world.must_touch if world.is_counted(key, rope)]))


def forbidden_ids(world: World, rope: Rope | None) -> list[str]:
    """Return the ids of the must-avoid solids that the rope is on."""
    return list(dict.fromkeys([world.solids[key].id for key in world.must_avoid if world.is_touched(key, rope)]))


def rope_refusal(world: World, rope: Rope | None) -> str:
    """Return the words for a player whose rope touches the wrong solid, or the right one without enough turn."""
    if forbidden_ids(world, rope):
        return "Not open: the rope is on a no-entry pillar"
    for key in world.must_touch:
        if key in world.wraps and world.is_touched(key, rope) and not world.is_counted(key, rope):
            return "Not open yet: wind the rope as the arrow shows"
    return ""


def out_of_order(world: World, rope: Rope | None) -> list[int]:
    """Return the solids that the rope meets before it has met all those of a lower order."""
    if not (rope and world.orders):
        return []
    line, never = rope.points(), (rope.count, 0)
    places = {
        key: (world.is_counted(key, rope) and first_contact(line, world.obstacles.outlines[key])) or never
        for key in world.orders
    }
    places = {key: min([places[piece] for piece in world.pieces(key)]) for key in world.orders}
    latest: dict[int, tuple[int, int]] = {}  # for each order, where the rope has met all its solids
    for key, order in world.orders.items():
        latest[order] = max(latest.get(order, places[key]), places[key])
    due, furthest = {}, (0, 0)
    for order in sorted(latest):
        due[order], furthest = furthest, max(furthest, latest[order])
    return [key for key, order in world.orders.items() if places[key] < due[order] and key == world.pieces(key)[0]]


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
            if _segments_meet(origin, place, _magnified(at), _magnified(after)):
                return False
    # A wrap depends only on the direction of the last stretch, so that stretch may be magnified.
    rope = Rope(add(pivot.point, subtract(place, origin)), pivot)
    return all(gauge.is_reached(rope) for gauge in _owed_wraps(world))


def _segments_meet(a: Point, b: Point, c: Point, d: Point) -> bool:
    if on_segment(a, b, c) or on_segment(a, b, d) or on_segment(c, d, a) or on_segment(c, d, b):
        return True
    return sign(turn(a, b, c)) * sign(turn(a, b, d)) < 0 and sign(turn(c, d, a)) * sign(turn(c, d, b)) < 0


def _magnified(point: Point) -> Point:
    return point[0] * END, point[1] * END


def _crossing_times(leg: Leg, point: Point, direction: Point) -> list[int]:
    """Return the time, if there is one, at which the player crosses the line through this point in this direction."""
    first, last = cross(direction, subtract(leg.start, point)), cross(direction, subtract(leg.target, point))
    return [first * END // (first - last)] if first * last <= 0 and first != last else []


def _pivots(before: Rope, after: Rope) -> list[Rope]:
    """Return each part of the rope that its end swings about on one straight move, from the old rope or the new."""
    old, new = before.pivot, after.pivot
    parts = []
    while old is not new:
        if old.count > new.count:
            parts.append(old)
            old = old.pivot
        else:
            parts.append(new)
            new = new.pivot
    return [*parts, old]


def _winding_times(gauge: WrapGauge, before: Rope, after: Rope, leg: Leg) -> list[int]:
    """Return at least the times on the leg at which the rope's winding round a solid equals what its wrap asks."""
    times, outlines = [], gauge.outlines()
    for pivot in _pivots(before, after):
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
