"""The shortest way that a rope can lie between two points."""

import heapq
from collections.abc import Sequence
from math import dist

from ropewright._geometry.lattice import Point, box_around, turn
from ropewright._geometry.outline import Obstacles, Outline
from ropewright._geometry.polygons import Corner
from ropewright._rope.detour import is_open_line
from ropewright._rope.tighten import tightened

_MOST_SIGHTS = 30_000  # lines of sight to test before giving up: a second or two
_MOST_PAIRS = 3_000_000  # pairs of corners to weigh


class TooHard(Exception):
    """The search ran out of its budget."""


def shortest_line(start: Point, goal: Point, obstacles: Obstacles, fence: Sequence[Outline]) -> list[Point] | None:
    """None if there is no way within the fence. Raises TooHard.

    A way no longer than some bound stays near its ends, so the search takes in more solids only as the bound grows.
    """
    search, direct = _Search(start, goal, obstacles, fence), dist(start, goal)
    spare = direct / 16 + 1000
    while True:
        outlines = obstacles.near(box_around([start, goal], int((direct + spare) / 2)))
        corners = [c for outline in outlines for c in outline.corners_near(outline.box) if turn(*c) > 0]
        in_reach = [c for c in corners if dist(start, c[1]) + dist(c[1], goal) <= direct + spare]
        is_everything = len(outlines) == len(obstacles.outlines) and len(in_reach) == len(corners)
        if line := search.run(in_reach, float("inf") if is_everything else direct + spare):
            return tightened(line, obstacles)
        if is_everything:
            return None
        spare *= 2


def _grazes(corner: Corner, source: Point) -> bool:
    """Whether a line from the source can pass the corner without going into its solid."""
    before, at, after = corner
    return turn(source, at, before) * turn(source, at, after) >= 0


class _Search:
    """A* from corner to corner. A line of sight is tested only when the search is about to use it."""

    def __init__(self, start: Point, goal: Point, obstacles: Obstacles, fence: Sequence[Outline]) -> None:
        self._start, self._goal, self._obstacles, self._fence = start, goal, obstacles, fence
        self._sights: dict[tuple[Point, Point], bool] = {}
        self._pairs = 0

    def _sees(self, a: Point, b: Point) -> bool:
        if (a, b) not in self._sights:
            # Naming a corner twice makes it an inner point, where two solids must not meet.
            self._sights[a, b] = is_open_line([a, b] if b == self._goal else [a, b, b], self._obstacles, self._fence)
        return self._sights[a, b]

    def run(self, corners: list[Corner], bound: float) -> list[Point] | None:
        goal, came_from = self._goal, dict[Point, Point]()
        queue: list[tuple[float, float, Point, Point, int]] = [(0.0, 0.0, self._start, self._start, -1)]
        while queue:
            _, length, point, source, number = heapq.heappop(queue)
            if point in came_from or not self._sees(source, point):
                continue
            came_from[point] = source
            if point == goal:
                line = [goal]
                while line[-1] != self._start:
                    line.append(came_from[line[-1]])
                return line[::-1]
            self._pairs += len(corners)
            if self._pairs > _MOST_PAIRS or len(self._sights) > _MOST_SIGHTS:
                raise TooHard
            onward = [(goal, -1), *((c[1], n) for n, c in enumerate(corners) if _grazes(c, point))]
            for target, target_number in onward:
                reached = length + dist(point, target)
                is_tangent = number < 0 or _grazes(corners[number], target)
                if target not in came_from and is_tangent and reached + dist(target, goal) <= bound:
                    heapq.heappush(queue, (reached + dist(target, goal), reached, target, point, target_number))
        return None
