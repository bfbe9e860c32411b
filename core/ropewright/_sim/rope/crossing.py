"""A rope that must not cross itself. Stretches that share a corner or a face do not cross."""

from itertools import pairwise

from ropewright._sim.geometry.lattice import Point, boxes_meet, on_segment, segment_box, sign, straddles, turn
from ropewright._sim.geometry.obstacles import Obstacles
from ropewright._sim.geometry.outline import Outline, wedges_at
from ropewright._sim.rope.rope import Rope
from ropewright._sim.rope.tighten import dragged

Stretch = tuple[Point, Point]


def crossed_stretch(line: list[Point], earlier: list[Point]) -> Stretch | None:
    """Return a stretch that another crosses, or None. Two that the earlier line has too are taken not to cross."""
    stretches, known = list(dict.fromkeys(pairwise(line))), set(pairwise(earlier))
    for c, d in stretches[::-1]:
        if (c, d) not in known:
            box = segment_box(c, d)
            for a, b in stretches:
                if boxes_meet(segment_box(a, b), box) and straddles(a, b, c, d) and straddles(c, d, a, b):
                    return a, b
    return None


def blocker(rope: Rope, after: Rope, obstacles: Obstacles) -> Stretch | None:
    """Return what keeps the rope's end from going straight to where it is in `after`.

    That is a stretch that the end would touch; or the anchor, given twice, if the last stretch would sweep over it.
    """
    old, new, start, end = rope.points(), after.points(), rope.point, after.point
    box = segment_box(start, end)
    for a, b in pairwise(old[:-1]):
        if boxes_meet(segment_box(a, b), box):
            side = sign(turn(a, b, start))
            if side and side * turn(a, b, end) <= 0 and straddles(start, end, a, b):
                return a, b
            # A point may walk back over a bend, which it frees as it gets there.
            for bend in (a, b):
                if bend != start and on_segment(start, end, bend) and ends_on_itself(dragged(rope, bend, obstacles)):
                    return a, b
    anchor = old[0]
    if _sweeps_anchor(old, new) and not wedges_at(obstacles.near((*anchor, *anchor)), anchor):
        return anchor, anchor
    return crossed_stretch(new, old)


def ends_on_itself(rope: Rope) -> bool:
    """Return whether the rope's end lies on one of its earlier stretches."""
    return any(on_segment(a, b, rope.point) for a, b in pairwise(rope.points()[:-1]))


def _sweeps_anchor(old: list[Point], new: list[Point]) -> bool:
    """Return whether the anchor lies in the funnel that the rope sweeps between its old line and its new one."""
    apex, anchor = 0, old[0]
    while apex + 2 < min(len(old), len(new)) and old[apex + 1] == new[apex + 1]:
        apex += 1
    if apex == 0:
        return False
    funnel = Outline(old[apex:] + new[:apex:-1], 0, None, False)
    return funnel.encloses(anchor) or any(on_segment(a, b, anchor) for a, b in pairwise(new[apex:]))
