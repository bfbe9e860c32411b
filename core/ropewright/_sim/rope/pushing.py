"""Moving solids under a rope whose ends stand still.

The solids of one body all go by `step` as time runs from 0 to 1. Every point of the rope either stands
still or rides on the body, so each orientation test is linear in time and changes sign at a rational
moment. The rope is followed from one such event to the next, exactly, however long the step is.
"""

from collections.abc import Collection, Container
from itertools import pairwise
from math import gcd
from typing import Literal, NamedTuple

from ropewright._sim.geometry.lattice import (
    ORIGIN,
    Box,
    Point,
    add,
    box_around,
    box_corners,
    boxes_meet,
    cross,
    dot,
    negate,
    on_segment,
    segment_box,
    sign,
    subtract,
    swept_box,
    turn,
)
from ropewright._sim.geometry.obstacles import Obstacles
from ropewright._sim.geometry.outline import Outline
from ropewright._sim.geometry.wedges import Wedge, can_pass, inside_bend, meets_bend
from ropewright._sim.rope.rope import Rope


class Ratio(NamedTuple):
    numerator: int
    denominator: int  # positive


_START, _FINISH = Ratio(0, 1), Ratio(1, 1)


def _zero_time(first: int, last: int) -> Ratio | None:
    """When something that goes steadily from `first` to `last` is zero."""
    return Ratio(abs(first), abs(first - last)) if first * last <= 0 and first != last else None


def _is_before(a: Ratio, b: Ratio) -> bool:
    return a.numerator * b.denominator < b.numerator * a.denominator


class Jaws(NamedTuple):
    """A corner of one solid has pinched the rope against another."""

    corner: Point  # where it was when the step began
    key: int
    other_key: int


class RopeLost(Exception):
    """The step cannot be finished. `time` is the share of it, from 0 to 1, that had been made."""

    def __init__(self, cause: Literal["cut", "pinched"], key: int, time: Ratio, jaws: Jaws | None = None) -> None:
        super().__init__(cause, key, time)
        self.cause, self.key, self.time, self.jaws = cause, key, time, jaws


class _Peg(NamedTuple):
    """A point that stands still or rides on the body."""

    start: Point  # at time 0
    rides: bool


class _Contact(NamedTuple):
    wedge: Wedge
    rides: bool
    key: int


def pushed(rope: Rope, obstacles: Obstacles, body: Collection[int], step: Point, cutters: Container[int]) -> Rope:
    """The taut rope once the solids with the keys in `body` have moved by `step`. Raises RopeLost.

    The solids must stand where the step begins, and are left there.
    """
    movers = [obstacles.outlines[key] for key in body]
    movers = [outline for outline in movers if boxes_meet(swept_box(outline.box, step), rope.box)]
    if not movers:
        return rope
    points, area = rope.points(), swept_box(box_around([at for each in movers for at in box_corners(each.box)]), step)
    near = [
        index for index, point in enumerate(points) if boxes_meet(segment_box(points[max(0, index - 1)], point), area)
    ]
    margin = 3  # points; only the stretch near the body is followed, and a longer one if that lifts off its ends
    while near:
        first, last = max(0, near[0] - margin), near[-1] + margin
        push = _Push(obstacles, body, movers, step, cutters)
        if stretch := push.run(points[first:last], first > 0, last < len(points)):
            return rope.rerouted(points[:first] + stretch + points[last:])
        margin *= 4
    return rope


class _Push:
    def __init__(
        self, obstacles: Obstacles, body: Collection[int], movers: list[Outline], step: Point, cutters: Container[int]
    ) -> None:
        self._obstacles, self._body, self._step, self._cutters = obstacles, body, step, cutters
        self._movers = [(outline, swept_box(outline.box, step)) for outline in movers]
        self._time = _START
        self._surroundings: dict[tuple[_Peg, _Peg], list[tuple[_Peg, _Peg]]] = {}
        self._meetings: dict[tuple[_Peg, _Peg], list[Ratio]] = {}

    def run(self, points: list[Point], keeps_first: bool, keeps_last: bool) -> list[Point] | None:
        """None if the first or the last segment changes, where it is to be kept."""
        box = box_around(points)
        riders = {at for outline, _ in self._movers for _, at, _ in outline.corners_near(box)}
        pegs = [_Peg(point, point in riders and 0 < index < len(points) - 1) for index, point in enumerate(points)]
        head, tail = pegs[:2], pegs[-2:]
        while True:
            pegs = self._rethread(pegs)
            if (keeps_first and pegs[:2] != head) or (keeps_last and pegs[-2:] != tail):
                return None
            times = [] if self._time == _FINISH else self._events(pegs)
            if not times:
                return [self._finish(peg) for peg in pegs]
            first = _FINISH
            for time in times:
                if _is_before(time, first):
                    first = time
            divisor = gcd(first.numerator, first.denominator)
            self._time = Ratio(first.numerator // divisor, first.denominator // divisor)

    # Positions at a time p/q are multiplied by q, which keeps them whole.

    def _at(self, peg: _Peg, time: Ratio) -> Point:
        scale, moved = time.denominator, time.numerator if peg.rides else 0
        return peg.start[0] * scale + self._step[0] * moved, peg.start[1] * scale + self._step[1] * moved

    def _now(self, peg: _Peg) -> Point:
        return self._at(peg, self._time)

    def _finish(self, peg: _Peg) -> Point:
        return add(peg.start, self._step) if peg.rides else peg.start

    def _peg_at(self, point: Point, rides: bool) -> _Peg:
        """The peg of a corner or a rope's end that is at this point now."""
        x, y = self._in_own_frame(point, rides)
        return _Peg((x // self._time.denominator, y // self._time.denominator), rides)

    def _in_own_frame(self, point: Point, rides: bool) -> Point:
        moved = self._time.numerator if rides else 0
        return point[0] - self._step[0] * moved, point[1] - self._step[1] * moved

    def _riding_near(self, box: Box) -> list[Outline]:
        return [outline for outline, swept in self._movers if boxes_meet(swept, box)]

    def _standing_near(self, box: Box) -> list[Outline]:
        return [outline for outline in self._obstacles.near(box) if outline.key not in self._body]

    def _edges_near(self, a: _Peg, b: _Peg) -> list[tuple[_Peg, _Peg]]:
        """The edges that may meet this stretch during the step; or none at all, if they all move as it does."""
        if (a, b) not in self._surroundings:
            box = segment_box(a.start, b.start)
            box = swept_box(box, self._step) if a.rides or b.rides else box
            others = self._edges_meeting(a, b, box, not a.rides)
            is_disturbed = others or a.rides != b.rides
            self._surroundings[a, b] = others + self._edges_meeting(a, b, box, a.rides) if is_disturbed else []
        return self._surroundings[a, b]

    def _edges_meeting(self, a: _Peg, b: _Peg, box: Box, rides: bool) -> list[tuple[_Peg, _Peg]]:
        """Of the body, or of the other solids: those within the box that do not stay on one side of the stretch."""
        edges = []
        for outline in self._riding_near(box) if rides else self._standing_near(box):
            area, step = (swept_box(box, negate(self._step)), self._step) if rides else (box, ORIGIN)
            last_a, last_b = subtract(self._finish(a), step), subtract(self._finish(b), step)
            for _, at, after in outline.corners_near(area):
                if boxes_meet(segment_box(at, after), area):
                    turns = [turn(a.start, b.start, at), turn(a.start, b.start, after)]
                    turns += [turn(last_a, last_b, at), turn(last_a, last_b, after)]
                    if min(turns) <= 0 <= max(turns):
                        edges.append((_Peg(at, rides), _Peg(after, rides)))
        return edges

    def _events(self, pegs: list[_Peg]) -> list[Ratio]:
        """The later times at which the rope, as it is threaded now, gains or loses a contact."""
        times = []
        for a, b, c in zip(pegs, pegs[1:], pegs[2:], strict=False):
            if not a.rides == b.rides == c.rides:
                times.append(_zero_time(*self._turns(a, b, c)))
        for a, b in pairwise(pegs) if len(pegs) > 1 else [(pegs[0], pegs[0])]:
            if self._edges_near(a, b):
                if (a, b) not in self._meetings:
                    self._meetings[a, b] = self._meetings_of(a, b)
                times += self._meetings[a, b]
        return [time for time in times if time and _is_before(self._time, time)]

    def _meetings_of(self, a: _Peg, b: _Peg) -> list[Ratio]:
        """When a corner meets this stretch, or an edge meets one of its ends."""
        times, along = [], [a, b]
        for at, after in self._edges_near(a, b):
            first, last = self._turns(a, b, at)
            if first == last == 0:
                along.append(at)
            elif first * last <= 0:
                times.append(self._meeting(a, b, at))
            times += [self._meeting(at, after, end) for end in (a, b) if end.rides != at.rides]
        # Points that slide along the rope's own line meet without any turn changing sign.
        for rider in (peg for peg in along if peg.rides):
            for still in (peg for peg in along if not peg.rides):
                gap = subtract(still.start, rider.start)
                if cross(gap, self._step) == 0 and 0 < dot(gap, self._step) <= dot(self._step, self._step):
                    times.append(Ratio(dot(gap, self._step), dot(self._step, self._step)))
        return [time for time in times if time]

    def _turns(self, a: _Peg, b: _Peg, c: _Peg) -> tuple[int, int]:
        return turn(a.start, b.start, c.start), turn(self._finish(a), self._finish(b), self._finish(c))

    def _stay_in_line(self, a: _Peg, b: _Peg, c: _Peg) -> bool:
        return turn(a.start, b.start, c.start) == 0 and self._turns(a, b, c)[1] == 0

    def _meeting(self, a: _Peg, b: _Peg, point: _Peg) -> Ratio | None:
        """When the point crosses segment a-b."""
        time = _zero_time(*self._turns(a, b, point))
        return time if time and on_segment(self._at(a, time), self._at(b, time), self._at(point, time)) else None

    def _rethread(self, pegs: list[_Peg]) -> list[_Peg]:
        """The pegs that the rope runs over just after this moment, from how it lies at this moment."""
        bends = _without_flat_points([(self._now(peg), peg) for peg in pegs])
        line = [point for point, _ in bends]
        if len(line) == 1:
            self._contacts(line[0])
            return pegs[:1]
        surroundings = [self._edges_near(a, b) for (_, a), (_, b) in pairwise(bends)]
        threaded = [pegs[0]]
        if surroundings[0]:
            threaded += self._round_end(line[0], subtract(line[1], line[0]))
        for index, (a, b) in enumerate(pairwise(line)):
            if surroundings[index]:
                grazed = {point for at, _ in surroundings[index] if on_segment(a, b, point := self._now(at))}
                for point in sorted(grazed - {a, b}, reverse=b < a):
                    threaded += self._pressing(point, subtract(b, a))
            if index + 2 < len(line):
                disturbed = surroundings[index] or surroundings[index + 1]
                threaded += self._holding(a, b, line[index + 2]) if disturbed else [bends[index + 1][1]]
        if surroundings[-1]:
            threaded += self._round_end(line[-1], subtract(line[-2], line[-1]))
        if self._time == _FINISH:
            return [peg for _, peg in bends]
        kept: list[_Peg] = []
        for peg in (*threaded, pegs[-1]):
            while len(kept) > 1 and self._stay_in_line(kept[-2], kept[-1], peg):
                kept.pop()
            kept.append(peg)
        return kept

    def _contacts(self, point: Point) -> list[_Contact]:
        """The solids that touch this point of the rope now. Those that ride come first."""
        x, y = point[0] // self._time.denominator, point[1] // self._time.denominator
        box = x, y, x + 1, y + 1
        contacts = [
            _Contact(wedge, rides, outline.key)
            for rides, outlines in ((True, self._riding_near(box)), (False, self._standing_near(box)))
            for outline in outlines
            if (wedge := outline.wedge_at(self._in_own_frame(point, rides), self._time.denominator))
        ]
        for contact in contacts:
            if contact.key in self._cutters:
                raise RopeLost("cut", contact.key, self._time)
        return contacts

    def _passing(self, point: Point, back: Point, onward: Point) -> list[_Contact]:
        """The contacts at a point within the rope, which must leave it a way through."""
        contacts = self._contacts(point)
        if contacts and contacts[0].rides and not can_pass([contact.wedge for contact in contacts], back, onward):
            sharp, blunt = contacts[0], contacts[-1]
            if cross(sharp.wedge.start, sharp.wedge.end) <= 0:
                sharp, blunt = blunt, sharp
            jaws = Jaws(self._peg_at(point, sharp.rides).start, sharp.key, blunt.key)
            raise RopeLost("pinched", contacts[0].key, self._time, jaws if len(contacts) == 2 else None)
        return contacts

    def _pressing(self, point: Point, direction: Point) -> list[_Peg]:
        """A corner on a straight stretch becomes a peg if the rope and its solid are moving into each other."""
        drift = sign(cross(direction, self._step))
        for wedge, rides, _ in self._passing(point, negate(direction), direction):
            side = sign(cross(direction, add(wedge.start, wedge.end)))
            if cross(wedge.start, wedge.end) > 0 and side * drift == (-1 if rides else 1):
                return [self._peg_at(point, rides)]
        return []

    def _holding(self, a: Point, b: Point, c: Point) -> list[_Peg]:
        """The corners at b that go on holding its bend. Two that part there may both be needed."""
        holders = {contact.rides for contact in self._passing(b, subtract(a, b), subtract(c, b))}
        if len(holders) == 1:
            return [self._peg_at(b, True in holders)]
        inward = sign(turn(a, b, c))
        drifts = (inward * cross(direction, self._step) for direction in (subtract(b, a), subtract(c, b)))
        return [self._peg_at(b, rides) for rides in dict.fromkeys(drift < 0 for drift in drifts if drift)]

    def _round_end(self, end: Point, direction: Point) -> list[_Peg]:
        """The corner, if any, that slides past an end of the rope and takes the rope with it."""
        contacts = self._contacts(end)
        if self._time == _FINISH or not contacts or not contacts[0].rides:
            return []
        riding = [contact.wedge for contact in contacts if contact.rides]
        retreat = negate(self._step)  # how the end moves, seen from the body
        carried = any(inside_bend(wedge, retreat, direction) for wedge in riding)
        trapped = carried and any(meets_bend(wedge, direction, self._step) for wedge, rides, _ in contacts if not rides)
        if trapped or not can_pass(riding, retreat, direction):
            raise RopeLost("pinched", contacts[0].key, self._time)
        return [self._peg_at(end, True)] if carried else []


def _without_flat_points(points: list[tuple[Point, _Peg]]) -> list[tuple[Point, _Peg]]:
    kept: list[tuple[Point, _Peg]] = []
    for entry in points:
        if kept and entry[0] == kept[-1][0]:
            continue
        if len(kept) > 1 and turn(kept[-2][0], kept[-1][0], entry[0]) == 0:
            kept.pop()
        kept.append(entry)
    return kept
