"""The edges round one place, made ready for the hundreds of short moves that are tried there in a jam."""

from collections.abc import Callable, Container
from math import isqrt

from ropewright._sim.geometry.lattice import Box, Point, ceil_sqrt, near_segment, segment_box, squared_distance
from ropewright._sim.geometry.outline import Outline
from ropewright._sim.geometry.sweep import END, Hit, disc_touch, face_time, meets_face

_LEAST_REACH = 256  # units; most shoves are shorter, so their edges are gathered only once
_GROWTH = 3  # times as far as a move goes, edges are gathered for the next ones

# An edge is stored as its gap, its first corner's gap, its outward normal's x and y, its level, its outline's key, its
# rank, and its ends. A gap is the least that the disc must go from the centre to touch the edge or the corner. The disc
# is clear of the edge's line where the dot product of the normal and its place is at least the level. Of two edges that
# are met at once, the lower rank counts.
_Edge = tuple[int, int, int, int, int, int, int, Point, Point]


class Vicinity:
    """The edges that a disc may meet near a centre, nearest first. Its answers are exactly those of `obstruction`."""

    def __init__(self, outlines_near: Callable[[Box], list[Outline]], centre: Point, radius: int) -> None:
        """Gather the edges. The radius must not be 0, since a point also stops where solids only just meet."""
        self._outlines_near, self.centre, self.radius = outlines_near, centre, radius
        self._reach = 0
        self._outlines: list[Outline] = []
        self._edges: list[_Edge] = []
        self._outside: Point | None = None  # a place at which the disc overlaps nothing
        self._gather(_LEAST_REACH)

    def _find_outlines(self) -> list[Outline]:
        return self._outlines_near(segment_box(self.centre, self.centre, self.radius + self._reach))

    def is_current(self) -> bool:
        """Return whether no solid has come, gone or moved here since the edges were gathered."""
        return self._find_outlines() == self._outlines

    def _gather(self, reach: int) -> None:
        self._reach = reach
        self._outlines = self._find_outlines()
        (x, y), radius, box = self.centre, self.radius, segment_box(self.centre, self.centre, self.radius + reach)
        edges: list[_Edge] = []
        for outline in self._outlines:
            for _, at, after in outline.corners_near(box):
                dx, dy, fx, fy = after[0] - at[0], after[1] - at[1], x - at[0], y - at[1]
                along, span = dx * fx + dy * fy, dx * dx + dy * dy
                gap = corner_gap = isqrt(fx * fx + fy * fy) - radius
                if 0 < along < span:
                    gap = isqrt((dx * fy - dy * fx) ** 2 // span) - radius
                elif along > 0:
                    gap = isqrt((fx - dx) ** 2 + (fy - dy) ** 2) - radius
                if gap <= reach:
                    level = dy * at[0] - dx * at[1] + ceil_sqrt(radius * radius * span)
                    edges.append((gap, corner_gap, dy, -dx, level, outline.key, len(edges), at, after))
        self._edges = sorted(edges)

    def _travel(self, x: int, y: int, to_x: int, to_y: int) -> int:
        """Return at least how far from the centre a move goes, and gather the edges that it may meet."""
        centre_x, centre_y = self.centre
        first, last = abs(x - centre_x) + abs(y - centre_y), abs(to_x - centre_x) + abs(to_y - centre_y)
        travel = first if first > last else last
        if travel > self._reach:
            self._gather(_GROWTH * travel)
        return travel

    def compare_distance(self, point: Point) -> int:
        """Return -1 if the disc overlaps a solid when it is at this point, 0 if it only touches, 1 if it is clear."""
        (x, y), radius, least = point, self.radius, 1
        travel = self._travel(x, y, x, y)
        for gap, _, _, _, _, _, _, at, after in self._edges:
            if gap > travel:
                break
            if (relation := near_segment(at, after, point, radius)) < 0:
                return -1
            least = least if relation else 0
        if self._outside is None or squared_distance(self._outside, point) >= radius * radius:
            if any(outline.encloses(point) for outline in self._outlines):
                return -1
            self._outside = point
        return least

    def stops(self, start: Point, end: Point, keys: Container[int] | None = None) -> bool:
        """Return whether anything stops the disc on this move. If there are keys, only their solids count."""
        (x, y), (to_x, to_y) = start, end
        travel = self._travel(x, y, to_x, to_y)
        for gap, corner_gap, normal_x, normal_y, level, key, _, at, after in self._edges:
            if gap > travel:
                break
            if keys is not None and key not in keys:
                continue
            crosses = normal_x * to_x + normal_y * to_y < level <= normal_x * x + normal_y * y
            if crosses and meets_face(start, end, at, after, self.radius):
                return True
            if corner_gap <= travel and disc_touch(start, end, at, self.radius, False) is not None:
                return True
        return False

    def obstruction(self, start: Point, end: Point) -> Hit | None:
        (x, y), (to_x, to_y), radius = start, end, self.radius
        travel, step_x, step_y = self._travel(x, y, to_x, to_y), to_x - x, to_y - y
        lane = radius * radius * (step_x * step_x + step_y * step_y)  # A corner outside the disc's lane is missed.
        first, order = None, (END + 1, False, 0)
        for gap, corner_gap, normal_x, normal_y, level, key, rank, at, after in self._edges:
            if gap > travel:
                break
            if normal_x * to_x + normal_y * to_y < level <= normal_x * x + normal_y * y:
                time = face_time(start, end, at, after, radius, False)
                if time is not None and (time, False, rank) < order:
                    first, order = Hit(time, key, (normal_x, normal_y)), (time, False, rank)
                    travel = self._travel_until(start, step_x, step_y, time)
            if corner_gap <= travel and (aside := step_x * (at[1] - y) - step_y * (at[0] - x)) * aside < lane:
                time = disc_touch(start, end, at, radius, False)
                if time is not None and (time, True, rank) < order:
                    first, order = Hit(time, key, (x - at[0], y - at[1]), at), (time, True, rank)
                    travel = self._travel_until(start, step_x, step_y, time)
        return first

    def _travel_until(self, start: Point, step_x: int, step_y: int, time: int) -> int:
        """Return at least how far from the centre a move has gone by this time. Edges beyond that are met later."""
        gone = (abs(step_x) + abs(step_y)) * time // END + 2  # 2 is for the rounding of the time and of this
        return abs(start[0] - self.centre[0]) + abs(start[1] - self.centre[1]) + gone
