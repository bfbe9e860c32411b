"""Tests of which solids the rope touches. Grazing a corner and lying along a face both count."""

from itertools import pairwise

from ropewright._sim.geometry.lattice import (
    Box,
    Point,
    box_corners,
    boxes_meet,
    on_segment,
    segment_box,
    squared_distance,
    turn,
)
from ropewright._sim.geometry.outline import Outline
from ropewright._sim.geometry.sweep import END, first_touch
from ropewright._sim.rope.rope import Rope


def corners_on(outline: Outline, a: Point, b: Point) -> list[Point]:
    box = segment_box(a, b)
    corners = outline.corners_near(box) if boxes_meet(box, outline.box) else ()
    return [at for _, at, _ in corners if on_segment(a, b, at)]


def touches(rope: Rope, outline: Outline) -> bool:
    """Return whether the rope touches the solid, which it can do only at the solid's corners or at its own ends."""
    if boxes_meet(rope.box, outline.box) and outline.wedge_at(rope.point):
        return True
    part = rope
    while boxes_meet(part.box, outline.box):
        if part.before is None:
            return outline.wedge_at(part.point) is not None
        if corners_on(outline, part.before.point, part.point):
            return True
        part = part.before
    return False


def first_contact(line: list[Point], outline: Outline) -> tuple[int, int] | None:
    """Return where the rope first touches the solid: the number of a stretch, and the squared distance along it."""
    for index, (a, b) in enumerate(pairwise([*line, line[-1]])):
        if outline.wedge_at(a):
            return index, 0
        if distances := [squared_distance(a, at) for at in corners_on(outline, a, b) if at != b]:
            return index, min(distances)
    return None


def meets_box(rope: Rope, box: Box) -> bool:
    part = rope
    while part.before and boxes_meet(part.box, box):
        a, b = part.before.point, part.point
        if boxes_meet(segment_box(a, b), box):
            turns = [turn(a, b, corner) for corner in box_corners(box)]
            if min(turns) <= 0 <= max(turns):
                return True
        part = part.before
    return boxes_meet(part.box, box)


def fresh_segments(before: Rope, after: Rope) -> list[tuple[Point, Point]]:
    """Return the segments of `after` beyond the part that it shares with `before`."""
    segments = []
    while after is not before and after.before is not None:
        if before.count > after.count:
            before = before.pivot
        else:
            segments.append((after.before.point, after.point))
            after = after.before
    return segments


def catch_time(before: Rope, after: Rope, outline: Outline) -> int | None:
    """Return when the rope comes onto the solid during one straight move of its end, or None.

    The rope sweeps a funnel with nothing inside, bounded by the old rope, the new rope and the move. So
    it meets a corner of the new rope when its end crosses the line of that corner's segment.
    """
    start, end = before.point, after.point
    times = []
    if boxes_meet(outline.box, segment_box(start, end)) and (touch := first_touch([outline], start, end, 0)):
        times.append(touch[0])
    for a, b in fresh_segments(before, after):
        if any(corner != a for corner in corners_on(outline, a, b)):
            first, last = turn(a, b, start), turn(a, b, end)
            if first != last:
                times.append(min(END, max(0, first * END // (first - last))))
    return min(times, default=None)
