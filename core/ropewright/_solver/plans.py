"""Walks that the rope allows: a search over the player's place and the taut rope together.

The taut rope names the side on which each solid has been passed, so two walks to one place are different states
exactly when their ropes differ.
"""

import heapq
from collections.abc import Iterator
from itertools import count
from math import dist, inf
from typing import NamedTuple

from ropewright._sim.geometry.lattice import XY, Point
from ropewright._sim.rope.contacts import catch_time
from ropewright._sim.rope.rope import Rope
from ropewright._sim.rope.tighten import dragged
from ropewright._sim.systems.goal import out_of_order
from ropewright._solver.mesh import Mesh, Waypoint
from ropewright._solver.paths import Target
from ropewright._solver.static_level import StaticLevel, narrowed
from ropewright._solver.tour import touching_waypoints

_GREED = 1.6  # the weight of what is left against what has been walked
_POINTS_ON_RIM = 8


class _State(NamedTuple):
    walked: float
    waypoint: Waypoint
    point: Point
    rope: Rope
    pickups: frozenset[Target]  # still to collect
    before: "_State | None"


class RopeSearch:
    def __init__(self, static: StaticLevel, mesh: Mesh) -> None:
        self._static, self._world, self._mesh = static, static.world, mesh
        self._goals, self._pickups = narrowed(static.goals), narrowed(static.pickups)
        self._rims = {
            target: touching_waypoints(mesh, target, _POINTS_ON_RIM) for target in (*self._goals, *self._pickups)
        }
        self._posts = [self._world.obstacles.outlines[key] for key in static.posts]
        self._steps: dict[tuple[Point, XY], Point | None] = {}
        self.states = 0

    def walks(self) -> Iterator[list[Point] | None]:
        """Winning walks, each with a rope of its own, and None after every state so that the caller can share time."""
        rope, waypoint = self._static.rope, self._static.entry(self._mesh)
        if rope is None or waypoint is None:
            return
        origin = _State(0, waypoint, self._static.start, rope, frozenset(self._pickups), None)
        order, seen, endings = count(), set[object](), set[object]()
        queue = [(0.0, next(order), first) for first in [self._moved(origin, waypoint)] if first]
        while queue:
            state = heapq.heappop(queue)[2]
            line = tuple(state.rope.points())
            if (line, state.pickups) in seen:
                continue
            seen.add((line, state.pickups))
            self.states += 1
            if self._wins(state) and line[:-1] not in endings:
                endings.add(line[:-1])
                yield _walk_of(state)
            for onward in filter(None, (self._moved(state, waypoint) for waypoint in self._next_waypoints(state))):
                heapq.heappush(queue, (onward.walked + _GREED * self._to_go(onward), next(order), onward))
            yield None

    def _wins(self, state: _State) -> bool:
        at_goal = any(goal.gap(state.point) == 0 for goal in self._static.goals)
        return (
            at_goal
            and not state.pickups
            and all(self._world.is_whole_touched(post.key, state.rope) for post in self._posts)
            and not any(self._world.is_touched(key, state.rope) for key in self._static.shunned)
        )

    def _next_waypoints(self, state: _State) -> Iterator[Waypoint]:
        """The corners in sight, and the places that touch a target: nearest to the player, or to the rope's pivot."""
        mesh = self._mesh
        yield from (corner for _, corner in mesh.neighbours(state.waypoint))
        for target in [pickup for pickup in self._pickups if pickup in state.pickups] or self._goals:
            nearest = (mesh.waypoint(target.nearest(point)) for point in (state.point, state.rope.pivot.point))
            yield from (
                waypoint
                for waypoint in (*nearest, *self._rims[target])
                if waypoint and mesh.sees(state.waypoint, waypoint.point)
            )

    def _moved(self, state: _State, waypoint: Waypoint) -> _State | None:
        world, key = self._world, (state.point, waypoint.point)
        if key not in self._steps:
            self._steps[key] = self._static.step_to(*key)
        if (point := self._steps[key]) is None:
            return None
        rope = dragged(state.rope, point, world.obstacles)
        if rope.length > (inf if world.rope_limit is None else world.rope_limit):
            return None
        if world.blocker(state.rope, point) or out_of_order(world, rope):
            return None
        if any(catch_time(state.rope, rope, world.obstacles.outlines[cutter]) is not None for cutter in world.cutters):
            return None
        pickups = frozenset(pickup for pickup in state.pickups if pickup.gap(waypoint.point) > 1e-6)
        return _State(state.walked + dist(state.point, point), waypoint, point, rope, pickups, state)

    def _to_go(self, state: _State) -> float:
        """As the crow flies: by the ordered solids still to touch, the others and the pickups, then to a goal."""
        orders = self._world.orders
        boxes = {post.key: post.box for post in self._posts if not self._world.is_whole_touched(post.key, state.rope)}
        middles = {key: ((box[0] + box[2]) / 2, (box[1] + box[3]) / 2) for key, box in boxes.items()}
        here: XY = state.point
        total = sum(2 * dist(box[:2], box[2:]) for box in boxes.values())  # for going round each
        for _, key in sorted((orders[key], key) for key in boxes if key in orders):
            total, here = total + dist(here, middles[key]), middles.pop(key)
        stops = sorted([*middles.values(), *(pickup.centre for pickup in state.pickups)])
        while stops:
            stop = min(stops, key=lambda stop: dist(here, stop))
            stops.remove(stop)
            total, here = total + dist(here, stop), stop
        return total + min(goal.gap(here) for goal in self._goals)


def _walk_of(state: _State | None) -> list[Point]:
    points: list[Point] = []
    while state:
        points += [state.point] * (state.point not in points[-1:])
        state = state.before
    return points[::-1]
