"""Exact tests of a moving rope against blades that stand still.

Whatever moves the rope, its motion is a series of phases. In each the rope runs over the same pegs, so the first touch
of a stretch and a disc is the root of a quadratic. Times run from 0 to END and are rounded down as in `sweep`.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import isqrt
from typing import NamedTuple

from ropewright._sim.data import Disc
from ropewright._sim.geometry.lattice import (
    Box,
    Point,
    box_around,
    box_union,
    ceil_sqrt,
    cross,
    dot,
    near_segment,
    segment_box,
    subtract,
    turn,
)
from ropewright._sim.geometry.sweep import END, disc_touch
from ropewright._sim.rope.pegs import START, Peg, Phase, Ratio, crossing_time, is_before, place_at, zero_time
from ropewright._sim.rope.rope import Rope, swung_about

_Stretch = tuple[Peg, Peg]
BladeFinder = Callable[[Box], Sequence[Disc]]


class Cut(NamedTuple):
    time: int
    blade: Disc


def _tangent_time(a: Peg, b: Peg, centre: Point, radius: int) -> int | None:
    """Return when the line through the two pegs comes onto the disc. The time may lie outside the move."""
    edge, last_edge = subtract(b[0], a[0]), subtract(b[1], a[1])
    if cross(edge, last_edge) == 0 and dot(edge, last_edge) <= 0:
        return None  # The pegs meet, so they only slide along one line.
    height = turn(a[0], b[0], centre)  # the centre's distance from the line, times the stretch's length
    rise, growth, reach = turn(a[1], b[1], centre) - height, subtract(last_edge, edge), radius * radius
    # The line is clear of the disc while square × t² + 2 × linear × t + constant is positive.
    square = rise * rise - reach * dot(growth, growth)
    linear = height * rise - reach * dot(edge, growth)
    constant = height * height - reach * dot(edge, edge)
    if square == 0:
        return constant * END // (-2 * linear) if linear < 0 else None
    depth = (linear * linear - square * constant) * END * END
    if depth < 0:
        return None
    return (-linear * END - ceil_sqrt(depth)) // square if square > 0 else (linear * END + isqrt(depth)) // -square


def _side_time(a: Peg, b: Peg, centre: Point, radius: int) -> int | None:
    """Return when the stretch comes onto the disc somewhere between its two pegs."""
    if radius == 0:
        crossing = crossing_time(a, b, (centre, centre))
        return None if crossing is None else crossing.numerator * END // crossing.denominator
    time = _tangent_time(a, b, centre, radius)
    if time is None or not 0 <= time <= END or (time == END and near_segment(a[1], b[1], centre, radius) > 0):
        return None
    start = place_at(a, Ratio(time, END))
    edge = subtract(place_at(b, Ratio(time, END)), start)
    return time if 0 < dot(edge, subtract((centre[0] * END, centre[1] * END), start)) < dot(edge, edge) else None


def _touch_time(stretch: _Stretch, since: Ratio, until: Ratio, blade: Disc, corners_count: bool) -> int | None:
    """Return when the stretch first touches the blade between these two times."""
    scale = since.denominator * until.denominator  # Everything is enlarged by this, so that all places stay whole.
    first = Ratio(since.numerator * until.denominator, scale)
    last = Ratio(until.numerator * since.denominator, scale)
    a, b = [(place_at(peg, first), place_at(peg, last)) for peg in stretch]
    centre, radius = (blade.centre[0] * scale, blade.centre[1] * scale), blade.radius * scale
    times = [0 if near_segment(a[0], b[0], centre, radius) <= 0 else _side_time(a, b, centre, radius)]
    if corners_count:
        times += [disc_touch(peg[0], peg[1], centre, radius) for peg in (a, b)]
    share = min([time for time in times if time is not None], default=None)
    return None if share is None else (first.numerator * (END - share) + last.numerator * share) // scale


def _box_of(stretch: _Stretch) -> Box:
    a, b = stretch
    return box_union(segment_box(a[0], b[0]), segment_box(a[1], b[1]))


def _within_reach(stretch: _Stretch, blades: Sequence[Disc]) -> list[Disc]:
    """Return the blades without those that the stretch surely never touches, since they keep to one side of it."""
    ((ax, ay), (last_ax, last_ay)), ((bx, by), (last_bx, last_by)) = stretch
    dx, dy, last_dx, last_dy = bx - ax, by - ay, last_bx - last_ax, last_by - last_ay
    length = ceil_sqrt(max(dx * dx + dy * dy, last_dx * last_dx + last_dy * last_dy))
    (left, top, right, bottom), near = _box_of(stretch), []
    for blade in blades:
        _, (x, y), radius = blade
        if left - radius <= x <= right + radius and top - radius <= y <= bottom + radius:
            first, last = dx * (y - ay) - dy * (x - ax), last_dx * (y - last_ay) - last_dy * (x - last_ax)
            if min(first, last) <= radius * length and max(first, last) >= -radius * length:
                near.append(blade)
    return near


def first_cut(phases: Sequence[Phase], end: Ratio, blades_near: BladeFinder, corners_count: bool) -> Cut | None:
    """Return the rope's first touch of a blade in these phases, the last of which lasts until `end`.

    Without `corners_count`, a moving peg that runs into a blade is no cut. That suits the player, whom the blade kills.
    """
    moving = [[(a, b) for a, b in pairwise(pegs) if a[0] != a[1] or b[0] != b[1]] for _, pegs in phases]
    stretches = list(dict.fromkeys([stretch for each in moving for stretch in each]))
    blades = blades_near(box_around([at for a, b in stretches for at in (*a, *b)])) if stretches else ()
    if not blades:
        return None
    near = {stretch: _within_reach(stretch, blades) for stretch in stretches}
    for index, phase in enumerate(phases):
        until, cuts = phases[index + 1].since if index + 1 < len(phases) else end, []
        for stretch in moving[index]:
            for blade in near[stretch]:
                if (time := _touch_time(stretch, phase.since, until, blade, corners_count)) is not None:
                    cuts.append(Cut(time, blade))
        if cuts:
            return min(cuts)  # The blade's id settles a tie, so the order of the file plays no part.
    return None


def _pivots(before: Rope, after: Rope) -> list[Point]:
    """Return the points that the last stretch swings about in turn: those it unwraps, and then those it wraps."""
    old, new = swung_about(before, after)
    unwrapped, wrapped = [part.point for part in old], [part.point for part in new]
    while len(unwrapped) > 1 and len(wrapped) > 1 and unwrapped[-2] == wrapped[-2]:  # Equal bends need not be shared.
        unwrapped.pop()
        wrapped.pop()
    return unwrapped + wrapped[:-1][::-1]


def funnel_phases(before: Rope, after: Rope) -> list[Phase]:
    """Return the phases of the rope's last stretch while its end makes one straight move.

    One pivot gives way to the next when the end crosses the line through both.
    """
    end, pivots = (before.point, after.point), _pivots(before, after)
    phases = [Phase(START, [(pivots[0], pivots[0]), end])]
    for a, b in pairwise(pivots):
        time = zero_time(turn(a, b, end[0]), turn(a, b, end[1])) or START
        phases.append(Phase(time if is_before(phases[-1].since, time) else phases[-1].since, [(b, b), end]))
    return phases
