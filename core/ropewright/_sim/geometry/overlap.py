"""Exact tests of one outline against another: whether they overlap, and when a straight step would make them."""

from collections.abc import Sequence
from typing import NamedTuple

from ropewright._sim.geometry.lattice import (
    Box,
    Point,
    add,
    boxes_meet,
    cross,
    dot,
    negate,
    scaled,
    segment_box,
    straddles,
    subtract,
    swept_box,
)
from ropewright._sim.geometry.outline import Outline
from ropewright._sim.geometry.sweep import END, first_touch
from ropewright._sim.geometry.wedges import points_into, same_direction

Edge = tuple[Point, Point]


class Impact(NamedTuple):
    """The meeting of a moving outline's edge with a standing one's."""

    time: int
    front: Edge  # where the moving edge is as the step begins
    facing: Edge


def edges_near(outline: Outline, box: Box) -> list[Edge]:
    return [(at, after) for _, at, after in outline.corners_near(box) if boxes_meet(segment_box(at, after), box)]


def _overlaps_at(first: Outline, second: Outline, point: Point) -> bool:
    """Return whether a point lies on both boundaries, and the interiors overlap round it."""
    one, other = first.wedge_at(point), second.wedge_at(point)
    if one is None or other is None:
        return False
    return same_direction(one.start, other.start) or points_into(one, other.start) or points_into(other, one.start)


def overlap(first: Outline, second: Outline) -> bool:
    """Return whether two interiors share any area. A touch is no overlap."""
    box, other = first.box, second.box
    if box[0] >= other[2] or other[0] >= box[2] or box[1] >= other[3] or other[1] >= box[3]:
        return False
    ours, theirs = edges_near(first, other), edges_near(second, box)
    for a, b in ours:
        for c, d in edges_near(second, segment_box(a, b)):
            if straddles(a, b, c, d) and straddles(c, d, a, b):
                return True
    if any(_overlaps_at(first, second, edge[0]) for edge in [*ours, *theirs]):
        return True
    # No boundary enters the other outline, so each lies wholly inside the other or wholly outside.
    return any(second.encloses(edge[0]) for edge in ours[:1]) or any(first.encloses(edge[0]) for edge in theirs[:1])


def _time_to(point: Point, step: Point, edge: Edge) -> int:
    """Return when a point that makes the step is on the edge's line. It is negative if the line lies behind."""
    way = subtract(edge[1], edge[0])
    return cross(subtract(edge[0], point), way) * END // cross(step, way)


def _meeting_times(front: Edge, facing: Edge, step: Point) -> tuple[int, int] | None:
    """Return when two edges meet at each side of the strip that both lie across, or None if they pass each other.

    Edges that only graze each other share no strip, so an outline slides along a flush wall and past its seams.
    """
    low, high = cross(step, front[0]), cross(step, front[1])
    other_low, other_high = cross(step, facing[1]), cross(step, facing[0])
    if high <= other_low or other_high <= low:
        return None
    back = negate(step)
    return (
        _time_to(front[0], step, facing) if low >= other_low else _time_to(facing[1], back, front),
        _time_to(front[1], step, facing) if high <= other_high else _time_to(facing[0], back, front),
    )


def _is_inside(moving: Outline, front: Edge, facing: Edge, step: Point) -> bool:
    """Return whether the outline covers a standing edge that its front edge has already passed."""
    low = max(cross(step, front[0]), cross(step, facing[1]))
    high = min(cross(step, front[1]), cross(step, facing[0]))
    way = subtract(facing[0], facing[1])
    return moving.encloses(add(facing[1], scaled(way, low + high - 2 * cross(step, facing[1]), 2 * cross(step, way))))


def impacts(moving: Outline, standing: Sequence[Outline], step: Point) -> list[Impact]:
    """Return each meeting of edges that would make the outline enter another during the step.

    An outline that already overlaps another may leave it or move along it, and is stopped at once from going deeper.
    """
    found, swept = [], swept_box(moving.box, step)
    for wall in standing:
        facings = [edge for edge in edges_near(wall, swept) if cross(step, subtract(edge[1], edge[0])) < 0]
        is_sunk = len(facings) > 0 and overlap(moving, wall)
        for facing in facings:
            for _, at, after in moving.corners_near(swept_box(segment_box(facing[0], facing[1]), negate(step))):
                front = at, after
                times = _meeting_times(front, facing, step) if cross(step, subtract(after, at)) > 0 else None
                if times is None or min(times) >= END:
                    continue
                if min(times) >= 0 or max(times) > 0 or (is_sunk and _is_inside(moving, front, facing, step)):
                    found.append(Impact(max(0, min(times)), front, facing))
    return found


def is_glancing(impact: Impact, direction: Point, margin: int) -> bool:
    """Return whether only rounding may have made the edges meet, on a step that was meant to go in this direction.

    That is so if an edge runs along the direction to within half a degree, or they overlap by `margin` units at most.
    """
    span = dot(direction, direction)
    for a, b in (impact.front, impact.facing):
        edge = subtract(b, a)
        if (128 * cross(direction, edge)) ** 2 <= span * dot(edge, edge):
            return True
    ours, theirs = ([cross(direction, end) for end in edge] for edge in (impact.front, impact.facing))
    shared = min(max(ours), max(theirs)) - max(min(ours), min(theirs))
    return shared * abs(shared) <= margin * margin * span


def only_shaves(edge: Edge, pieces: Sequence[Outline], step: Point, direction: Point, margin: int) -> bool:
    """Return whether an edge stays at one side of the strip that the pieces sweep in this direction, as they step.

    It may reach into the strip by `margin`, which is a distance times the length of `direction`.
    """
    corners = [add(point, step) for piece in pieces for point in piece.points]
    along, across = [dot(direction, each) for each in corners], [cross(direction, each) for each in corners]
    (a, side_a), (b, side_b) = sorted([(dot(direction, end), cross(direction, end)) for end in edge])
    sides = [side_a, side_b]
    if a < b:
        ends = [min(along) - dot(direction, step), max(along)]
        sides = [side_a + (side_b - side_a) * (min(max(end, a), b) - a) // (b - a) for end in ends]
    return max(sides) <= min(across) + margin or min(sides) >= max(across) - margin


def comes_to_touch(moving: Outline, standing: Outline, step: Point) -> bool:
    """Return whether the outlines touch or overlap at any time of the step, which may be none."""
    for one, other, way in ((moving, standing, step), (standing, moving, negate(step))):
        for corner, _ in edges_near(one, swept_box(other.box, negate(way))):
            if first_touch([other], corner, add(corner, way), 0):
                return True
    return overlap(moving, standing)
