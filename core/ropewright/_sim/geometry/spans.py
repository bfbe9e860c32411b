"""The stretches of time for which a disc that moves in a straight line touches a shape. Times are as in `sweep`."""

from ropewright._sim.geometry.lattice import Point, boxes_meet, segment_box
from ropewright._sim.geometry.outline import Outline
from ropewright._sim.geometry.sweep import END, disc_span, first_touch

TimeSpan = tuple[int, int]  # a first and a last time, both included


def _is_inside_at(outline: Outline, start: Point, end: Point, time: int) -> bool:
    fine = Outline([(x * END, y * END) for x, y in outline.points], 0, None, False)
    return fine.encloses((start[0] * END + (end[0] - start[0]) * time, start[1] * END + (end[1] - start[1]) * time))


def outline_spans(outline: Outline, start: Point, end: Point, radius: int) -> list[TimeSpan]:
    """Return when the disc touches or overlaps the polygon, in order. A concave one may be met several times."""
    box = segment_box(start, end, radius)
    if not boxes_meet(outline.box, box):
        return []
    edges: list[TimeSpan] = []
    for _, at, after in outline.corners_near(box):
        edge = [Outline([at, after])]
        if (first := first_touch(edge, start, end, radius)) and (last := first_touch(edge, end, start, radius)):
            edges.append((first[0], max(first[0], END - last[0])))
    if outline.encloses(start):
        edges.append((0, 0))
    if outline.encloses(end):
        edges.append((END, END))
    spans: list[TimeSpan] = []
    for begin, finish in sorted(edges):
        # Between two touches of the boundary, the disc is either inside throughout or outside throughout.
        if spans and (begin <= spans[-1][1] or _is_inside_at(outline, start, end, (spans[-1][1] + begin) // 2)):
            spans[-1] = spans[-1][0], max(spans[-1][1], finish)
        else:
            spans.append((begin, finish))
    return spans


def disc_spans(centre: Point, start: Point, end: Point, reach: int) -> list[TimeSpan]:
    """Return when a moving point is within reach of the centre, which is once at most."""
    span = disc_span(start, end, centre, reach)
    return [span] if span else []
