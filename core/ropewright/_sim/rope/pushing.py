"""Moving solids under a rope whose ends stand still.

Every point of the rope is a peg: an end, or the corner of a solid. The rope is followed from one event to the next,
exactly, however long the step is.
"""

from collections.abc import Collection, Container, Sequence
from itertools import pairwise
from math import gcd
from typing import Literal, NamedTuple

from ropewright._sim.geometry.lattice import (
    ORIGIN,
    Box,
    Point,
    add,
    box_union,
    boxes_meet,
    cross,
    dot,
    negate,
    on_segment,
    segment_box,
    sign,
    subtract,
    turn,
)
from ropewright._sim.geometry.obstacles import Obstacles
from ropewright._sim.geometry.wedges import Wedge, can_pass, inside_bend, meets_bend
from ropewright._sim.rope.pegs import (
    FINISH,
    START,
    Peg,
    Phase,
    Ratio,
    Shape,
    Shifting,
    crossing_time,
    is_before,
    meeting_time,
    move_of,
    place_at,
    turns,
    zero_time,
)
from ropewright._sim.rope.rope import Rope

_Edge = tuple[Peg, Peg]


class Jaws(NamedTuple):
    """A corner of one solid, and another solid against which it has pinched the rope."""

    corner: Point  # where it was when the step began
    key: int
    other_key: int


class RopeLost(Exception):
    """The error for a step that cuts or pinches the rope. `time` is the share of it, from 0 to 1, that was made."""

    def __init__(self, cause: Literal["cut", "pinched"], key: int, time: Ratio, jaws: Jaws | None = None) -> None:
        super().__init__(cause, key, time)
        self.cause, self.key, self.time, self.jaws = cause, key, time, jaws
        self.by: str | None = None  # the id of what cut the rope, unless that is the solid
        self.end: Point | None = None  # the end of the rope that the solid would go over


class _Contact(NamedTuple):
    wedge: Wedge
    corner: Peg | None  # None within an edge
    move: Point  # the way that the solid goes there
    is_moving: bool  # the solid is part of the body
    key: int


class _Grazing(NamedTuple):
    """A corner on a straight stretch."""

    peg: Peg
    side: int  # of the stretch on which its solid lies
    place: Point


def pushed(
    rope: Rope,
    obstacles: Obstacles,
    body: Collection[int],
    step: Point,
    cutters: Container[int],
    phases: list[Phase] | None = None,
) -> Rope:
    """Return the taut rope once the solids with the keys in `body` have moved by `step`. Raises RopeLost.

    The solids must stand where the step begins, and are left there. If a list of `phases` is given, it is filled with
    the way that the rope went, up to any loss.
    """
    shapes = [Shifting(obstacles.outlines[key], step) for key in body]
    near = [shape for shape in shapes if boxes_meet(shape.box, rope.box)]
    return rope.rerouted(pushed_line(rope.points(), obstacles, body, near, cutters, phases)) if near else rope


def pushed_line(
    points: list[Point],
    obstacles: Obstacles,
    body: Container[int],
    shapes: Sequence[Shape],
    cutters: Container[int],
    phases: list[Phase] | None = None,
) -> list[Point]:
    """Return a rope's points once the shapes have moved. The shapes stand in for the obstacles that are in `body`."""
    area = shapes[0].box
    for shape in shapes:
        area = box_union(area, shape.box)
    near = [
        index for index, point in enumerate(points) if boxes_meet(segment_box(points[max(0, index - 1)], point), area)
    ]
    margin = 3  # points; only the stretch near the body is followed, and a longer one if that lifts off its ends
    while near:
        first, last = max(0, near[0] - margin), near[-1] + margin
        push = _Push(obstacles, body, shapes, cutters)
        if stretch := push.run(points[first:last], first > 0, last < len(points), phases):
            return points[:first] + stretch + points[last:]
        margin *= 4
        while phases:
            phases.pop()
    return points


class _Push:
    def __init__(
        self, obstacles: Obstacles, body: Container[int], shapes: Sequence[Shape], cutters: Container[int]
    ) -> None:
        self._obstacles, self._body, self._shapes, self._cutters = obstacles, body, shapes, cutters
        self._time = START
        self._standing: dict[int, Shape] = {}
        self._surroundings: dict[_Edge, list[_Edge]] = {}
        self._meetings: dict[_Edge, list[Ratio]] = {}

    def run(
        self, points: list[Point], keeps_first: bool, keeps_last: bool, phases: list[Phase] | None
    ) -> list[Point] | None:
        """Return the points after the step, or None if a first or last segment that is to be kept changes."""
        pegs = self._pegs_under(points)
        head, tail = pegs[:2], pegs[-2:]
        is_due = any(self._edges_near(a, b) for a, b in _stretches(pegs))
        while True:
            pegs = self._rethread(pegs) if is_due else pegs
            if (keeps_first and pegs[:2] != head) or (keeps_last and pegs[-2:] != tail):
                return None
            if phases is not None:
                phases.append(Phase(self._time, pegs))
            times = [] if self._time == FINISH else self._events(pegs, is_due)
            if not times:
                return [peg[1] for peg in pegs]
            first, is_due = FINISH, True
            for time in times:
                if is_before(time, first):
                    first = time
            divisor = gcd(first.numerator, first.denominator)
            self._time = Ratio(first.numerator // divisor, first.denominator // divisor)

    def _pegs_under(self, points: list[Point]) -> list[Peg]:
        box = segment_box(points[0], points[0])
        for point in points:
            box = box_union(box, (*point, *point))
        riders = {at[0]: at for shape in self._shapes for _, at, _ in shape.corners_near(box)}
        last = len(points) - 1
        return [riders.get(at, (at, at)) if 0 < index < last else (at, at) for index, at in enumerate(points)]

    def _now(self, peg: Peg) -> Point:
        return place_at(peg, self._time)

    def _moving_near(self, box: Box) -> list[Shape]:
        return [shape for shape in self._shapes if boxes_meet(shape.box, box)]

    def _standing_near(self, box: Box) -> list[Shape]:
        outlines = [outline for outline in self._obstacles.near(box) if outline.key not in self._body]
        for outline in outlines:
            if outline.key not in self._standing:
                self._standing[outline.key] = Shifting(outline, ORIGIN)
        return [self._standing[outline.key] for outline in outlines]

    def _edges_near(self, a: Peg, b: Peg) -> list[_Edge]:
        """Return the edges that may meet this stretch during the step, other than by hanging on one of its own pegs."""
        edges = self._surroundings.get((a, b))
        if edges is None:
            box = box_union(segment_box(a[0], b[0]), segment_box(a[1], b[1]))
            edges = _edges_meeting(a, b, box, self._moving_near(box))
            if edges or a[0] != a[1] or b[0] != b[1]:
                edges += _edges_meeting(a, b, box, self._standing_near(box))
            self._surroundings[a, b] = edges
        return edges

    def _events(self, pegs: list[Peg], has_edges: bool) -> list[Ratio]:
        """Return the later times at which the rope, as it is threaded now, gains or loses a contact."""
        times = [zero_time(*turns(a, b, c)) for a, b, c in zip(pegs, pegs[1:], pegs[2:], strict=False)]
        for a, b in _stretches(pegs) if has_edges else ():
            if self._edges_near(a, b):
                if (a, b) not in self._meetings:
                    self._meetings[a, b] = self._meetings_of(a, b)
                times += self._meetings[a, b]
        return [time for time in times if time and is_before(self._time, time)]

    def _meetings_of(self, a: Peg, b: Peg) -> list[Ratio]:
        """Return when a corner meets this stretch, or an edge meets one of its ends."""
        times, along = [], [a, b]
        for at, after in self._edges_near(a, b):
            first, last = turns(a, b, at)
            if first == last == 0:
                along.append(at)
            elif first * last <= 0:
                times.append(crossing_time(a, b, at))
            times += [crossing_time(at, after, a), crossing_time(at, after, b)]
        # Points that slide along the rope's own line meet without any turn changing sign.
        for rider in [peg for peg in along if peg[0] != peg[1]]:
            times += [meeting_time(rider, other) for other in along]
        return [time for time in times if time]

    def _rethread(self, pegs: list[Peg]) -> list[Peg]:
        """Return the pegs that the rope runs over just after this moment, from how it lies at this moment."""
        bends = _without_flat_points([(self._now(peg), peg) for peg in pegs])
        line = [point for point, _ in bends]
        if len(line) == 1:
            self._contacts(line[0])
            return pegs[:1]
        held = [*[peg for _, peg in bends[:-1]], pegs[-1]]
        surroundings = [self._edges_near(a, b) for a, b in pairwise(held)]
        threaded = [pegs[0], *(self._round_end(pegs[0], subtract(line[1], line[0])) if surroundings[0] else [])]
        for index, (a, b) in enumerate(pairwise(line)):
            grazing = self._grazing(a, b, surroundings[index]) if surroundings[index] else []
            onward = [held[index + 1]]
            if index + 2 == len(line):
                onward = (self._round_end(pegs[-1], subtract(a, b)) if surroundings[index] else []) + onward
            elif surroundings[index] or surroundings[index + 1]:
                onward = self._holding(a, b, line[index + 2])
            threaded += _pressing(threaded[-1], onward[0], grazing) + onward
        if self._time == FINISH:
            return held
        kept: list[Peg] = []
        for peg in threaded:
            while len(kept) > 1 and turns(kept[-2], kept[-1], peg) == (0, 0):
                kept.pop()
            kept.append(peg)
        return kept

    def _contacts(self, point: Point) -> list[_Contact]:
        """Return the solids that touch this point of the rope now. Those of the body come first."""
        x, y = point[0] // self._time.denominator, point[1] // self._time.denominator
        box = x, y, x + 1, y + 1
        found = [self._contact(shape, True, point, box) for shape in self._moving_near(box)]
        found += [self._contact(shape, False, point, box) for shape in self._standing_near(box)]
        contacts = [contact for contact in found if contact]
        for contact in contacts:
            if contact.key in self._cutters:
                raise RopeLost("cut", contact.key, self._time)
        return contacts

    def _contact(self, shape: Shape, is_moving: bool, point: Point, box: Box) -> _Contact | None:
        for before, at, after in shape.corners_near(box):
            start, end = self._now(at), self._now(after)
            if point != end and on_segment(start, end, point):
                edge, move, other = subtract(end, start), move_of(at), move_of(after)
                if point == start:
                    return _Contact(Wedge(edge, subtract(self._now(before), start)), at, move, is_moving, shape.key)
                if move != other:
                    gone, left = dot(subtract(point, start), edge), dot(subtract(end, point), edge)
                    move = move[0] * left + other[0] * gone, move[1] * left + other[1] * gone
                return _Contact(Wedge(edge, negate(edge)), None, move, is_moving, shape.key)
        return None

    def _passing(self, point: Point, back: Point, onward: Point) -> list[_Contact]:
        """Return the contacts at a point within the rope, which must leave it a way through."""
        contacts = self._contacts(point)
        if contacts and contacts[0].is_moving and not can_pass([contact.wedge for contact in contacts], back, onward):
            sharp, blunt = contacts[0], contacts[-1]
            if cross(sharp.wedge.start, sharp.wedge.end) <= 0:
                sharp, blunt = blunt, sharp
            jaws = Jaws(sharp.corner[0], sharp.key, blunt.key) if sharp.corner and len(contacts) == 2 else None
            raise RopeLost("pinched", contacts[0].key, self._time, jaws)
        return contacts

    def _grazing(self, a: Point, b: Point, edges: list[_Edge]) -> list[_Grazing]:
        """Return the corners that lie within stretch a-b now, in order from a."""
        way, places = subtract(b, a), {place for at, _ in edges if on_segment(a, b, place := self._now(at))}
        grazing = []
        for place in sorted(places - {a, b}, reverse=b < a):
            for (start, end), corner, _, _, _ in self._passing(place, negate(way), way):
                if corner:
                    grazing.append(_Grazing(corner, sign(cross(way, add(start, end)) or dot(way, start)), place))
        return grazing

    def _holding(self, a: Point, b: Point, c: Point) -> list[Peg]:
        """Return the corners at b that go on holding its bend. If several part there, two may be needed."""
        contacts = self._passing(b, subtract(a, b), subtract(c, b))
        corners = list(dict.fromkeys([contact.corner for contact in contacts if contact.corner]))
        inward, holders = sign(turn(a, b, c)), []
        for way in (subtract(b, a), subtract(c, b)):
            drifts = sorted([(inward * cross(way, move_of(corner)), corner) for corner in corners])
            if drifts[0][0] != drifts[-1][0]:
                holders.append(drifts[0][1])
        return list(dict.fromkeys(holders)) or corners

    def _round_end(self, end: Peg, direction: Point) -> list[Peg]:
        """Return the corner, if any, that slides past an end of the rope and takes the rope with it."""
        contacts = self._contacts(self._now(end))
        carrier: list[Peg] = []
        for contact in contacts if self._time != FINISH else ():
            if contact.move == ORIGIN:
                continue
            retreat = negate(contact.move)  # how the end moves, seen from the solid
            along = [other.wedge for other in contacts if dot(other.move, contact.move) > 0]
            others = [other.wedge for other in contacts if dot(other.move, contact.move) <= 0]
            is_carried = inside_bend(contact.wedge, retreat, direction)
            is_trapped = is_carried and any(meets_bend(wedge, direction, contact.move) for wedge in others)
            if is_trapped or not can_pass(along, retreat, direction):
                loss = RopeLost("pinched", contacts[0].key, self._time)
                loss.end = end[0]
                raise loss
            if is_carried and contact.corner:
                carrier.append(contact.corner)
        return sorted(carrier, key=lambda peg: dot(move_of(peg), move_of(peg)))[-1:]


def _stretches(pegs: list[Peg]) -> list[_Edge]:
    return list(pairwise(pegs)) or [(pegs[0], pegs[0])]


def _edges_meeting(a: Peg, b: Peg, box: Box, shapes: list[Shape]) -> list[_Edge]:
    """Return the edges in the box that do not keep to one side of stretch a-b. This is the engine's busiest loop."""
    ((ax, ay), (last_ax, last_ay)), ((bx, by), (last_bx, last_by)) = a, b
    dx, dy, last_dx, last_dy = bx - ax, by - ay, last_bx - last_ax, last_by - last_ay

    def side_of(peg: Peg) -> int:
        """Return 1 or -1 for a peg that keeps off the stretch's line, 2 for one of its ends, and otherwise 0."""
        (x, y), (last_x, last_y) = peg
        first = dx * (y - ay) - dy * (x - ax)
        if first == 0:
            return 2 if peg in (a, b) else 0
        last = last_dx * (last_y - last_ay) - last_dy * (last_x - last_ax)
        return 1 if first > 0 < last else -1 if first < 0 > last else 0

    edges, known, side = [], a, 2
    for shape in shapes:
        for _, at, after in shape.corners_near(box):
            at_side = side if at == known else side_of(at)
            known, side = after, side_of(after)
            if -1 <= at_side * side <= 0:
                covered = box_union(segment_box(at[0], after[0]), segment_box(at[1], after[1]))
                if boxes_meet(covered, box):
                    edges.append((at, after))
    return edges


def _pressing(first: Peg, last: Peg, grazing: list[_Grazing]) -> list[Peg]:
    """Return the corners that a straight stretch bends round just after this moment.

    The one that moves furthest into the stretch is surely among them, and leaves two shorter stretches.
    """
    laid, ahead = [first], [(last, grazing)]
    while grazing and ahead:
        onward, corners = ahead.pop()
        depths = [corner.side * turn(laid[-1][1], onward[1], corner.peg[1]) for corner in corners]
        if min(depths, default=0) >= 0:
            laid.append(onward)
        else:
            index = depths.index(min(depths))
            peg, _, place = corners[index]
            ahead.append((onward, [corner for corner in corners[index:] if corner.place != place]))
            ahead.append((peg, [corner for corner in corners[:index] if corner.place != place]))
    return laid[1:-1]


def _without_flat_points(points: list[tuple[Point, Peg]]) -> list[tuple[Point, Peg]]:
    kept: list[tuple[Point, Peg]] = []
    for entry in points:
        if kept and entry[0] == kept[-1][0]:
            continue
        if len(kept) > 1 and turn(kept[-2][0], kept[-1][0], entry[0]) == 0:
            kept.pop()
        kept.append(entry)
    return kept
