"""Estimates of an object's number of points and of its bounds, made without working out its outline or path.

A few numbers in a file can stand for thousands of points, so a level is measured this way before it is resolved.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, dist, hypot

from ropewright._geometry.curves import MOST_BULGE, count_curve_points
from ropewright._geometry.strokes import count_arc_points
from ropewright._geometry.tapers import count_tapered_points
from ropewright._model.objects import Corridor, LevelObject, Pillar, Polygon, Wall
from ropewright._model.shapes import body_box, is_curved, motion_of, spin_of, swept_bounds, widths_of
from ropewright._sim.geometry.lattice import ORIGIN, UNITS_PER_PIXEL, XY, Box, box_around, box_sum, to_point, to_units

MAX_RESOLVED_POINTS = 3_000_000  # of a level's generated shapes, copies and cuts together
MOST_PLAIN_SIDES = 64  # of a pillar that the limit of objects is enough for


def has_generated_outline(thing: LevelObject) -> bool:
    return is_curved(thing) or (isinstance(thing, Pillar) and thing.sides > MOST_PLAIN_SIDES)


def is_generated(thing: LevelObject) -> bool:
    """Return whether its outline or its path has many more points than its file lists."""
    return has_generated_outline(thing) or bool((motion := motion_of(thing)) and motion.smooth)


def _width_of(thing: LevelObject) -> float:
    return max(widths_of(thing)) if isinstance(thing, Wall | Corridor) else 0


def _count_outline_points(thing: LevelObject) -> int:
    if isinstance(thing, Wall | Corridor):
        line, is_closed = [*map(to_point, thing.points)], isinstance(thing, Wall) and thing.closed
        side = count_curve_points(line, is_closed=is_closed) if thing.smooth else len(line)
        tapers = (
            count_tapered_points(line, [*map(to_units, thing.widths)], is_smooth=thing.smooth) if thing.widths else 0
        )
        return 2 * side + count_arc_points(line, to_units(_width_of(thing))) + tapers
    if isinstance(thing, Polygon) and thing.smooth:
        return count_curve_points([*map(to_point, thing.points)], is_closed=True)
    return len(getattr(thing, "points", ())) + getattr(thing, "sides", 0)


def count_path_points(thing: LevelObject) -> int:
    if (motion := motion_of(thing)) and motion.smooth:
        return count_curve_points([ORIGIN, *map(to_point, motion.path)], is_closed=motion.mode == "loop")
    return len(motion.path) if motion else 0


def count_points(thing: LevelObject) -> int:
    """Return the points of its outline and its path. The count for a wall or a corridor is an estimate."""
    return _count_outline_points(thing) + count_path_points(thing)


class PointCounter:
    """A cache of `count_points` for the latest object with each id, since each edit counts the level again."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[LevelObject, int]] = {}

    def __call__(self, thing: LevelObject) -> int:
        known = self._known.get(thing.id)
        if known is None or known[0] is not thing:
            known = self._known[thing.id] = thing, count_points(thing)
        return known[1]


def _box_of_line(points: Sequence[XY], is_smooth: bool, is_closed: bool, margin: float) -> Box:
    if is_smooth:
        margin += MOST_BULGE * max((dist(a, b) for a, b in pairwise([*points, *points[:is_closed]])), default=0)
    xs, ys = zip(*points or [ORIGIN], strict=True)
    return box_around([to_point((min(xs), min(ys))), to_point((max(xs), max(ys)))], ceil(margin * UNITS_PER_PIXEL) + 2)


def loose_body_box(thing: LevelObject) -> Box:
    """Return a box that holds `body_box`, and is quick to find."""
    if not has_generated_outline(thing):
        return body_box(thing)
    if isinstance(thing, Pillar):
        return _box_of_line([(thing.x, thing.y)], False, False, thing.radius)
    assert isinstance(thing, Wall | Corridor | Polygon)
    is_closed = isinstance(thing, Polygon) or (isinstance(thing, Wall) and thing.closed)
    return _box_of_line(thing.points, thing.smooth, is_closed, _width_of(thing))  # a mitre passes half the width


def loose_swept_bounds(thing: LevelObject) -> Box:
    """Return a box that holds `swept_bounds`, and is quick to find."""
    if not is_generated(thing):
        return swept_bounds(thing)
    box = left, top, right, bottom = loose_body_box(thing)
    if spin := spin_of(thing):
        reach = hypot(right - left, bottom - top) + 2 * hypot(*to_point(spin.pivot))
        box = box_sum(box, box_around([ORIGIN], ceil(reach) + 2))
    if motion := motion_of(thing):
        box = box_sum(box, _box_of_line([(0, 0), *motion.path], motion.smooth, motion.mode == "loop", 0))
    return box
