"""The shortest rope that touches every solid that it must, and ends at a goal.

It may cross itself, and the player need not fit where it lies. So no rope that wins is shorter.
"""

import heapq
from collections.abc import Sequence
from functools import cache
from itertools import count, pairwise
from math import dist
from typing import NamedTuple

import numpy as np
import shapely

from ropewright._model.progress import report, reported
from ropewright._sim.geometry.lattice import XY
from ropewright._solver.mesh import Mesh, Waypoint, is_taut, side_of, turn
from ropewright._solver.paths import Path
from ropewright._solver.static_level import StaticLevel

Wrap = tuple[str, int]  # a solid's id, and the side on which it is passed
_TOUCH = 0.5  # units within which a stretch is taken to touch
_MOST_POSTS = 200  # leaving the others out keeps the bound true


class Bound(NamedTuple):
    length: float  # units
    wraps: Sequence[Wrap] = ()  # of a rope that has that length, if the search came to its end


class RopeBounds:
    """Lower bounds on the rope at a win. A post is a solid that it must touch, and `left` has a bit for each."""

    def __init__(self, static: StaticLevel) -> None:
        world, self._goals = static.world, [static.bound(goal) for goal in static.goals]
        self._anchor = world.anchor or static.start
        self._ids, shapes, self._orders = list[str](), list[shapely.Geometry](), list[int | None]()
        for key in [key for key in world.must_touch if key == world.pieces(key)[0]][:_MOST_POSTS]:
            outlines = [world.obstacles.outlines[each] for each in world.pieces(key)]
            self._ids.append(world.solids[key].id)
            self._orders.append(world.orders.get(key))
            shapes.append(shapely.union_all([shapely.Polygon(each.points) for each in outlines]))
        self._shapes = np.array(shapes, dtype=object)
        self._gaps = [shapely.distance(self._shapes, shape).tolist() for shape in reported(shapes)]
        ends = [shapely.distance(self._shapes, shapely.Point(goal.centre)) - goal.reach for goal in self._goals]
        self._to_goal = np.maximum(0, np.min(ends, axis=0)).tolist() if shapes else []
        self._all, self._is_point = (1 << len(shapes)) - 1, world.radius == 0
        self._spanned, self._gaps_from = cache(self._span), cache(self._measure_from)

    def _places(self, left: int) -> list[int]:
        return [place for place in range(len(self._ids)) if left >> place & 1]

    def _span(self, left: int) -> tuple[list[int], float]:
        """Return these posts, and the length of their minimum spanning tree plus a last step to a goal."""
        places = self._places(left)
        total, nearest = (
            min(self._to_goal[place] for place in places),
            {p: self._gaps[places[0]][p] for p in places[1:]},
        )
        while nearest:
            total += nearest.pop(place := min(nearest, key=nearest.__getitem__))
            nearest = {other: min(gap, self._gaps[place][other]) for other, gap in nearest.items()}
        return places, total

    def _measure_from(self, point: XY) -> list[float]:
        gaps: list[float] = shapely.distance(self._shapes, shapely.Point(point)).tolist()
        return gaps

    def _to_go(self, point: XY, left: int) -> float:
        if not left:
            return min(goal.gap(point) for goal in self._goals)
        (places, span), gaps = self._spanned(left), self._gaps_from(point)
        return max(min(gaps[place] for place in places) + span, max(gaps[p] + self._to_goal[p] for p in places))

    def rough_bound(self) -> float:
        """Return a bound from straight lines alone, which holds whatever moves."""
        by_order = sorted((order, place) for place, order in enumerate(self._orders) if order is not None)
        chain = [*dict(by_order).values()]  # one post of each order
        stops = [self._gaps_from(self._anchor), *(self._gaps[place] for place in chain)]
        in_order = sum(gaps[place] for gaps, place in zip(stops, chain, strict=False))
        return max(self._to_go(self._anchor, self._all), in_order + self._to_goal[chain[-1]] if chain else 0)

    def _touched_by(self, start: XY, end: XY) -> list[int]:
        stretch = shapely.LineString([start, end]) if start != end else shapely.Point(start)
        places = np.flatnonzero(shapely.dwithin(self._shapes, stretch, _TOUCH)).tolist()
        return sorted(places, key=lambda place: self._orders[place] or 0)

    def _after(self, left: int, touched: Sequence[int]) -> int:
        """Return the posts that are left after these touches. A touch before its turn does not count."""
        for place in touched:
            order = self._orders[place]
            if not order or all((other := self._orders[p]) is None or other >= order for p in self._places(left)):
                left &= ~(1 << place)
        return left

    def _can_end(self, source: XY | None, here: Waypoint) -> bool:
        """Return whether some part of a goal lies on the side to which the rope can bend here."""
        if source is None or here.walls is None:
            return True
        side, length = side_of(source, here.point, here), dist(source, here.point)
        return any(side * turn(source, here.point, goal.centre) >= -(goal.reach + 3) * length for goal in self._goals)

    def taut_bound(self, mesh: Mesh, sources: Sequence[Path], most: float, effort: int) -> Bound:
        """Return a bound by A* over taut ropes among still solids. It stops above `most`, or after `effort` states."""
        if self._is_point:  # its own end can touch a post, and its last stretch can run along one
            return Bound(self.rough_bound())
        touched_by, order, seen = cache(self._touched_by), count(), set[tuple[XY | None, Waypoint, int]]()
        queue: list[tuple[float, int, Path, XY | None, int]] = []
        for way in sources:
            left = self._after(self._all, touched_by(self._anchor, way.waypoint.point))
            heapq.heappush(queue, (way.length + self._to_go(way.waypoint.point, left), next(order), way, None, left))
        while queue:
            least, _, way, source, left = heapq.heappop(queue)
            here = way.waypoint
            if (source, here, left) in seen:
                continue
            seen.add((source, here, left))
            if least > most or len(seen) > effort:
                return Bound(least)
            if not left and self._can_end(source, here) and self._sees_goal(mesh, here):
                return Bound(least, self._wraps(way))
            report()
            for step, corner in mesh.neighbours(here):
                if source is None or is_taut(source, here, corner.point):
                    rest = self._after(left, touched_by(here.point, corner.point))
                    onward = Path(way.length + step, corner, way)
                    total = max(least, onward.length + self._to_go(corner.point, rest))
                    heapq.heappush(queue, (total, next(order), onward, here.point, rest))
        return Bound(self.rough_bound())

    def _sees_goal(self, mesh: Mesh, here: Waypoint) -> bool:
        """Return whether a goal is in sight. A wrong True is harmless, so the goals are taken a little larger."""
        triangles = [*mesh.slices(here.point, mesh.exits(here)), *map(mesh.triangle, here.home)]
        views = shapely.convex_hull(shapely.multipoints(triangles))
        return any(shapely.dwithin(views, shapely.Point(goal.centre), goal.reach + 3).any() for goal in self._goals)

    def _wraps(self, way: Path) -> list[Wrap]:
        waypoints, wraps = way.waypoints(), list[Wrap]()
        for before, corner in pairwise(waypoints):
            for place in self._touched_by(corner.point, corner.point)[:1]:
                wrap = self._ids[place], side_of(before.point, corner.point, corner)
                if wrap not in wraps[-1:]:
                    wraps.append(wrap)
        return wraps
