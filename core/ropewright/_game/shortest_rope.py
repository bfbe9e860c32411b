"""The shortest way that a rope can lie between two points."""

import heapq
from collections.abc import Sequence
from math import dist

from ropewright._game.detour import is_open_line
from ropewright._sim.geometry.lattice import Point, box_around, subtract, turn
from ropewright._sim.geometry.obstacles import Obstacles
from ropewright._sim.geometry.outline import Outline, wedges_at
from ropewright._sim.geometry.rings import Corner
from ropewright._sim.geometry.wedges import can_pass, count_gaps
from ropewright._sim.rope.tighten import tightened

_MOST_SIGHTS = 30_000  # lines of sight to test before giving up: a second or two
_MOST_PAIRS = 3_000_000  # pairs of corners to weigh


class TooHard(Exception):
    """The error for a search that has run out of its budget."""


def shortest_line(start: Point, goal: Point, obstacles: Obstacles, fence: Sequence[Outline]) -> list[Point] | None:
    """Return the shortest line between the points, or None if there is no way within the fence. Raises TooHard.

    A way no longer than some bound stays near its ends, so the search takes in more solids only as the bound grows.
    """
    search, direct = _Search(start, goal, obstacles, fence), dist(start, goal)
    spare, present = direct / 16 + 1000, len(obstacles.outlines) - len(obstacles.absent)
    while True:
        outlines = obstacles.near(box_around([start, goal], int((direct + spare) / 2)))
        corners = [c for outline in outlines for c in outline.corners_near(outline.box) if turn(*c) > 0]
        in_reach = [c for c in corners if dist(start, c[1]) + dist(c[1], goal) <= direct + spare]
        is_everything = len(outlines) == present and len(in_reach) == len(corners)
        if line := search.run(in_reach, float("inf") if is_everything else direct + spare):
            return tightened(line, obstacles)
        if is_everything:
            return None
        spare *= 2


def _grazes(corner: Corner, source: Point) -> bool:
    """Return whether a line from the source can pass the corner without going into its solid."""
    before, at, after = corner
    return turn(source, at, before) * turn(source, at, after) >= 0


class _Search:
    """An A* search from corner to corner. A line of sight is tested only when the search is about to use it."""

    def __init__(self, start: Point, goal: Point, obstacles: Obstacles, fence: Sequence[Outline]) -> None:
        self._start, self._goal, self._obstacles, self._fence = start, goal, obstacles, fence
        self._sights: dict[tuple[Point, Point], bool] = {}
        self._pairs = 0

    def _sees(self, a: Point, b: Point) -> bool:
        if (a, b) not in self._sights:
            self._sights[a, b] = is_open_line([a, b], self._obstacles, self._fence)
        return self._sights[a, b]

    def run(self, corners: list[Corner], bound: float) -> list[Point] | None:
        goal, settled = self._goal, set[tuple[Point, Point]]()
        queue: list[tuple[float, float, tuple[Point, ...], int]] = [(0.0, 0.0, (self._start,), -1)]
        while queue:
            _, length, line, number = heapq.heappop(queue)
            point, source = line[-1], line[-2:][0]
            wedges = wedges_at([*self._obstacles.near((*point, *point)), *self._fence], point) if number >= 0 else []
            # Where two solids meet, it matters from which side the point is reached.
            state = point, source if count_gaps(wedges) > 1 else point
            if state in settled or not self._sees(source, point):
                continue
            settled.add(state)
            if point == goal:
                return list(line)
            self._pairs += len(corners)
            if self._pairs > _MOST_PAIRS or len(self._sights) > _MOST_SIGHTS:
                raise TooHard
            onward = [(goal, -1), *((c[1], n) for n, c in enumerate(corners) if _grazes(c, point))]
            for target, target_number in onward:
                reached = length + dist(point, target)
                if target == point or (target, target) in settled or reached + dist(target, goal) > bound:
                    continue
                is_tangent = number < 0 or _grazes(corners[number], target)
                if is_tangent and (
                    state[1] == point or can_pass(wedges, subtract(source, point), subtract(target, point))
                ):
                    heapq.heappush(queue, (reached + dist(target, goal), reached, (*line, target), target_number))
        return None
