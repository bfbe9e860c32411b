"""Swept tests, which find when a disc or a point that moves in a straight line first meets something.

Whether it does is decided exactly. The time is the exact time, from 0 to 1, times END and rounded down:
contacts that coincide therefore compare equal, though most such times are irrational.
"""

from collections.abc import Callable, Iterable, Sequence
from math import isqrt
from typing import NamedTuple

from ropewright._sim.geometry.lattice import (
    Point,
    boxes_meet,
    ceil_sqrt,
    dot,
    first_near,
    near_segment,
    negate,
    on_segment,
    segment_box,
    sign,
    squared_distance,
    subtract,
    turn,
)
from ropewright._sim.geometry.outline import Outline, wedges_at
from ropewright._sim.geometry.wedges import Wedge, can_pass, count_gaps, is_open

END = 1 << 64


class Hit(NamedTuple):
    time: int
    key: int  # of the outline
    normal: Point  # away from the solid, of any length
    corner: Point | None = None  # set where a disc meets a corner, which is round to it

    def normal_at(self, position: Point) -> Point:
        return self.normal if self.corner is None else subtract(position, self.corner)


def disc_touch(start: Point, end: Point, centre: Point, reach: int, grazing: bool = True) -> int | None:
    """Return when the moving point first comes within `reach` of the centre. Without `grazing`, only nearer counts."""
    fx, fy = start[0] - centre[0], start[1] - centre[1]
    clearance = fx * fx + fy * fy - reach * reach
    if clearance <= 0 and grazing:
        return 0
    vx, vy = end[0] - start[0], end[1] - start[1]
    approach = -(fx * vx + fy * vy)
    if approach <= 0:
        return None
    speed = vx * vx + vy * vy
    depth = approach * approach - speed * clearance
    if depth < 0:
        return None
    shortfall = (approach - speed) ** 2 if approach > speed else 0
    if depth < shortfall or (depth == shortfall and not grazing):
        return None
    return max(0, (approach * END - ceil_sqrt(depth * END * END)) // speed)


def disc_span(start: Point, end: Point, centre: Point, reach: int) -> tuple[int, int] | None:
    """Return the first and the last time within `reach` of the centre."""
    first = disc_touch(start, end, centre, reach)
    if first is None:
        return None
    offset, step = subtract(start, centre), subtract(end, start)
    speed, approach = dot(step, step), -dot(offset, step)
    if speed == 0:
        return 0, END
    depth = approach * approach - speed * (dot(offset, offset) - reach * reach)
    return first, min(END, (approach * END + isqrt(depth * END * END)) // speed)


def _sign_with_root(factor: int, radicand: int, addend: int) -> int:
    """Return the sign of factor × √radicand + addend."""
    return sign(factor * abs(factor) * radicand + addend * abs(addend))


def meets_face(start: Point, end: Point, a: Point, b: Point, radius: int) -> bool:
    """Return whether a disc that comes onto the line of edge a-b during this move does so between a and b."""
    x, y = b[0] - a[0], b[1] - a[1]
    first, last = x * a[0] + y * a[1], x * b[0] + y * b[1]
    since, until = x * start[0] + y * start[1], x * end[0] + y * end[1]
    if first < since < last > until > first:  # The whole move is beside the edge.
        return True
    if since < first > until or since > last < until:
        return False
    span, lift = last - first, radius * (since - until)
    sides = _sign_with_root(turn(start, end, a), span, lift) * _sign_with_root(turn(start, end, b), span, lift)
    return sides < 0 or (sides == 0 and radius > 0)  # a point that meets a corner is the caller's case


def face_time(start: Point, end: Point, a: Point, b: Point, radius: int, grazing: bool) -> int | None:
    """Return when the moving disc meets the outer side of edge a-b."""
    left, top = a
    x, y = b[0] - left, b[1] - top
    height = y * (start[0] - left) - x * (start[1] - top)  # the distance outside, times the edge's length
    end_height = y * (end[0] - left) - x * (end[1] - top)
    if height < 0 or end_height >= height:
        return None
    contact = radius * radius * (x * x + y * y)
    beyond = end_height * abs(end_height) - contact
    if height * height < contact or beyond > 0 or (beyond == 0 and not grazing):
        return None
    if not meets_face(start, end, a, b, radius):
        return None
    return (height * END - ceil_sqrt(contact * END * END)) // (height - end_height)


def first_touch(outlines: Iterable[Outline], start: Point, end: Point, radius: int) -> tuple[int, int] | None:
    """Return the time of the first touch, grazing included, and the outline's key."""
    box = segment_box(start, end, radius)
    touches = []
    for outline in outlines:
        if outline.compare_distance(start, radius) <= 0:
            return 0, outline.key
        for _, at, after in outline.corners_near(box):
            if not boxes_meet(segment_box(at, after), box):
                continue
            for time in (face_time(start, end, at, after, radius, True), disc_touch(start, end, at, radius)):
                if time is not None:
                    touches.append((time, outline.key))
    return min(touches, default=None)


def segment_touch(a: Point, b: Point, start: Point, end: Point, radius: int) -> int | None:
    """Return when the moving disc first touches segment a-b, from either side."""
    height, end_height = turn(a, b, start), turn(a, b, end)
    if height * end_height > 0 and min(abs(height), abs(end_height)) ** 2 > radius * radius * squared_distance(a, b):
        return None
    if near_segment(a, b, start, radius) <= 0:
        return 0
    side = face_time(start, end, a, b, radius, True) if height < 0 else face_time(start, end, b, a, radius, True)
    times = (side, disc_touch(start, end, a, radius), disc_touch(start, end, b, radius))
    return min([time for time in times if time is not None], default=None)


def obstruction(outlines: Sequence[Outline], start: Point, end: Point, radius: int) -> Hit | None:
    """Return the first thing that stops a player who starts in a legal place. Touching a solid does not."""
    if start == end:
        return None
    box = left, top, right, bottom = segment_box(start, end, radius)
    hits = []
    grazed: dict[Point, int] = {}
    for outline in outlines:
        for _, at, after in outline.corners_near(box):
            (x, y), (to_x, to_y) = at, after
            if x < left > to_x or x > right < to_x or y < top > to_y or y > bottom < to_y:
                continue
            time = face_time(start, end, at, after, radius, False)
            if time is not None:
                hits.append(Hit(time, outline.key, (after[1] - at[1], at[0] - after[0])))
            if radius == 0:
                if on_segment(start, end, at):
                    grazed.setdefault(at, outline.key)
            elif (time := disc_touch(start, end, at, radius, False)) is not None:
                hits.append(Hit(time, outline.key, subtract(start, at), at))
    if not (hits or grazed):
        return None
    step = subtract(end, start)
    for point, key in grazed.items():
        wedges = wedges_at(outlines, point)
        time = dot(subtract(point, start), step) * END // dot(step, step)
        if point != start and count_gaps(wedges) > 1:
            hits.append(Hit(time, key, negate(step)))
        elif point != end and not is_open(wedges, step):
            hits.append(Hit(time, key, _deflecting_normal(wedges, step)))
    return min(hits, key=lambda hit: (hit.time, hit.corner is not None), default=None)


def _deflecting_normal(wedges: Sequence[Wedge], step: Point) -> Point:
    """Return the normal of the open face that leads most nearly the way of the step."""
    faces = [(wedge.start, (wedge.start[1], -wedge.start[0])) for wedge in wedges]
    faces += [(wedge.end, (-wedge.end[1], wedge.end[0])) for wedge in wedges]
    leads = [
        (dot(ray, step) ** 2 * END // dot(ray, ray), normal)
        for ray, normal in faces
        if dot(ray, step) > 0 and is_open(wedges, ray)
    ]
    return max(leads)[1] if leads else negate(step)


def last_legal(start: Point, end: Point, time: int, is_legal: Callable[[Point], bool]) -> Point:
    """Return where a move that is cut short at this time ends: at the nearest legal point, or else further back."""
    step = subtract(end, start)
    size = max(1, abs(step[0]), abs(step[1]))
    if 2 * time * size < END:  # The start is the nearest point, as it mostly is for one who stands at a wall.
        return start
    retreat = END // size
    while time > 0:
        if point := first_near(start, step, time, END, lambda near: near == start or is_legal(near)):
            return point
        retreat *= 2
        time -= retreat
    return start


def is_buried(outlines: Sequence[Outline], point: Point, radius: int) -> Outline | None:
    """Return a solid whose interior the disc overlaps, or None. A point in the seam between two is buried too."""
    touched = []
    for outline in outlines:
        relation = outline.compare_distance(point, radius)
        if relation < 0:
            return outline
        if relation == 0:
            touched.append(outline)
    return touched[0] if radius == 0 and count_gaps(wedges_at(touched, point)) == 0 else None


def sight_blocker(outlines: Sequence[Outline], a: Point, b: Point) -> int | None:
    """Return the key of a solid that keeps a straight rope from joining the points."""
    if buried := is_buried(outlines, a, 0):
        return buried.key
    box, step = segment_box(a, b), subtract(b, a)
    for outline in outlines if a != b else ():
        for _, at, after in outline.corners_near(box):
            if face_time(a, b, at, after, 0, False) is not None:
                return outline.key
            if at != b and on_segment(a, b, at):
                # Unlike a player, a rope may graze a point where two solids meet, if both lie on one side of it.
                wedges = wedges_at(outlines, at)
                if not (is_open(wedges, step) if at == a else can_pass(wedges, negate(step), step)):
                    return outline.key
    return None
