"""Moving solids under a rope whose ends stand still.

Every point of the rope is a peg: an end, or the corner of a solid. The rope is followed from one event to the next,
exactly, however long the step is.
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
    boxes_meet,
    cross,
    dot,
    negate,
    on_segment,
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
from ropewright._sim.rope.surroundings import Edge, Surroundings, steady_sides, stretches_of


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


class _Touching(NamedTuple):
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
    if not near:
        return rope
    points = rope.points()
    line = pushed_line(points, Surroundings(obstacles, body, near, steady_sides), cutters, phases)
    return rope if line == points else rope.rerouted(line)


def pushed_line(
    points: list[Point], surroundings: Surroundings, cutters: Container[int], phases: list[Phase] | None = None
) -> list[Point]:
    """Return a rope's points once the shapes in the surroundings have moved."""
    near = surroundings.points_within_reach(points)
    margin = 3  # points; only the stretch near the body is followed, and a longer one if that lifts off its ends
    while near:
        first, last = max(0, near[0] - margin), near[1] + margin
        if stretch := _Push(surroundings, cutters).run(points[first:last], first > 0, last < len(points), phases):
            return points[:first] + stretch + points[last:]
        margin *= 4
        while phases:
            phases.pop()
    return points


class _Push:
    def __init__(self, surroundings: Surroundings, cutters: Container[int]) -> None:
        self._surroundings, self._cutters = surroundings, cutters
        self._time = START
        self._meetings: dict[Edge, list[Ratio]] = {}  # by stretch

    def run(
        self, points: list[Point], keeps_first: bool, keeps_last: bool, phases: list[Phase] | None
    ) -> list[Point] | None:
        """Return the points after the step, or None if a first or last segment that is to be kept changes."""
        pegs = self._surroundings.pegs_under(points)
        head, tail = pegs[:2], pegs[-2:]
        times = self._meetings_along(pegs)
        is_due = any(time.numerator == 0 for time in times)
        while True:
            if is_due:
                pegs = self._rethread(pegs)
                times = [] if self._time == FINISH else self._meetings_along(pegs)
            if (keeps_first and pegs[:2] != head) or (keeps_last and pegs[-2:] != tail):
                return None
            if phases is not None:
                phases.append(Phase(self._time, pegs))
            events = [time for time in times + _straightenings(pegs) if is_before(self._time, time)]
            if not events:
                return [peg[1] for peg in pegs]
            first, is_due = FINISH, True
            for time in events:
                if is_before(time, first):
                    first = time
            divisor = gcd(first.numerator, first.denominator)
            self._time = Ratio(first.numerator // divisor, first.denominator // divisor)

    def _now(self, peg: Peg) -> Point:
        return place_at(peg, self._time)

    def _meetings_along(self, pegs: list[Peg]) -> list[Ratio]:
        """Return the times, past ones too, at which the rope as it is threaded now would gain or lose a contact."""
        times: list[Ratio] = []
        for stretch in stretches_of(pegs):
            if edges := self._surroundings.edges_near(stretch):
                times += self._meetings_with(stretch, edges)
        return times

    def _meetings_with(self, stretch: Edge, edges: list[Edge]) -> list[Ratio]:
        times = self._meetings.get(stretch)
        if times is None:
            times = self._meetings[stretch] = _meetings_of(stretch[0], stretch[1], edges)
        return times

    def _edges_touching(self, stretch: Edge) -> list[Edge]:
        """Return the edges near the stretch if any may touch it now, and otherwise none."""
        edges, (gone, scale) = self._surroundings.edges_near(stretch), self._time
        for numerator, denominator in self._meetings_with(stretch, edges) if edges else ():
            if numerator == 0 or numerator * scale == gone * denominator:
                return edges
        return []

    def _is_shared(self, bend: Peg, place: Point, edges: list[Edge]) -> bool:
        """Return whether one of these edges, other than those of the bend's own corner, runs through its place."""
        time = self._time
        return any(
            bend not in edge and on_segment(place_at(edge[0], time), place_at(edge[1], time), place) for edge in edges
        )

    def _rethread(self, pegs: list[Peg]) -> list[Peg]:
        """Return the pegs that the rope runs over just after this moment, from how it lies at this moment."""
        bends = _without_flat_points([(place_at(peg, self._time), peg) for peg in pegs])
        line = [point for point, _ in bends]
        if len(line) == 1:
            self._contacts(line[0])
            return pegs[:1]
        held = [*[peg for _, peg in bends[:-1]], pegs[-1]]
        surroundings = [self._edges_touching(stretch) for stretch in pairwise(held)]
        threaded = [pegs[0], *(self._round_end(pegs[0], subtract(line[1], line[0])) if surroundings[0] else [])]
        for index, (a, b) in enumerate(pairwise(line)):
            grazing = self._grazing(a, b, surroundings[index]) if surroundings[index] else []
            onward = [held[index + 1]]
            if index + 2 == len(line):
                onward = (self._round_end(pegs[-1], subtract(a, b)) if surroundings[index] else []) + onward
            elif (edges := surroundings[index] + surroundings[index + 1]) and self._is_shared(onward[0], b, edges):
                onward = self._holding(a, b, line[index + 2])
            threaded += _pressing(threaded[-1], onward[0], grazing) + onward if grazing else onward
        if self._time == FINISH:
            return held
        kept: list[Peg] = []
        for peg in threaded:
            while len(kept) > 1 and turns(kept[-2], kept[-1], peg) == (0, 0):
                kept.pop()
            kept.append(peg)
        return kept

    def _contacts(self, point: Point) -> list[_Touching]:
        """Return the solids that touch this point of the rope now. Those of the body come first."""
        x, y = point[0] // self._time.denominator, point[1] // self._time.denominator
        box = x, y, x + 1, y + 1
        found = [self._contact(shape, True, point, box) for shape in self._surroundings.moving_near(box)]
        found += [self._contact(shape, False, point, box) for shape in self._surroundings.standing_near(box)]
        contacts = [contact for contact in found if contact]
        for contact in contacts:
            if contact.key in self._cutters:
                raise RopeLost("cut", contact.key, self._time)
        return contacts

    def _contact(self, shape: Shape, is_moving: bool, point: Point, box: Box) -> _Touching | None:
        for before, at, after in shape.corners_near(box):
            start, end = self._now(at), self._now(after)
            if point != end and on_segment(start, end, point):
                edge, move, other = subtract(end, start), move_of(at), move_of(after)
                if point == start:
                    return _Touching(Wedge(edge, subtract(self._now(before), start)), at, move, is_moving, shape.key)
                if move != other:
                    gone, left = dot(subtract(point, start), edge), dot(subtract(end, point), edge)
                    move = move[0] * left + other[0] * gone, move[1] * left + other[1] * gone
                return _Touching(Wedge(edge, negate(edge)), None, move, is_moving, shape.key)
        return None

    def _passing(self, point: Point, back: Point, onward: Point) -> list[_Touching]:
        """Return the contacts at a point within the rope, which must leave it a way through."""
        contacts = self._contacts(point)
        if contacts and contacts[0].is_moving and not can_pass([contact.wedge for contact in contacts], back, onward):
            sharp, blunt = contacts[0], contacts[-1]
            if cross(sharp.wedge.start, sharp.wedge.end) <= 0:
                sharp, blunt = blunt, sharp
            jaws = Jaws(sharp.corner[0], sharp.key, blunt.key) if sharp.corner and len(contacts) == 2 else None
            raise RopeLost("pinched", contacts[0].key, self._time, jaws)
        return contacts

    def _grazing(self, a: Point, b: Point, edges: list[Edge]) -> list[_Grazing]:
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


def _straightenings(pegs: list[Peg]) -> list[Ratio]:
    """Return the times at which a bend is straight."""
    bends = [turns(a, b, c) for a, b, c in zip(pegs, pegs[1:], pegs[2:], strict=False)]
    return [time for first, last in bends if first * last <= 0 and (time := zero_time(first, last))]


def _meetings_of(a: Peg, b: Peg, edges: list[Edge]) -> list[Ratio]:
    """Return when a corner meets stretch a-b, or an edge meets one of its ends. A lasting contact counts at START."""
    times: list[Ratio | None] = []
    along = [a, b]
    for at, after in edges:
        for start, end, peg in ((a, b, at), (at, after, a), (at, after, b)):
            first, last = turns(start, end, peg)
            if first == last == 0:
                times.append(None if peg in (start, end) else START)
            elif first * last <= 0:
                times.append(crossing_time(start, end, peg))
        if turns(a, b, at) == (0, 0):
            along.append(at)
    # Points that slide along the rope's own line meet without any turn changing sign.
    for rider in [peg for peg in along if peg[0] != peg[1]]:
        times += [meeting_time(rider, other) for other in along if other != rider]
    return [time for time in times if time]


def _pressing(first: Peg, last: Peg, grazing: list[_Grazing]) -> list[Peg]:
    """Return the corners that a straight stretch bends round just after this moment.

    The one that moves furthest into the stretch is surely among them, and leaves two shorter stretches.
    """
    laid, ahead = [first], [(last, grazing)]
    while ahead:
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
