"""Shortest ways through a mesh."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from math import cos, dist, inf, sin
from typing import NamedTuple

from ropewright._model.progress import report, reported
from ropewright._sim.geometry.lattice import XY
from ropewright._solver.mesh import Mesh, Waypoint


class Path(NamedTuple):
    length: float
    waypoint: Waypoint
    before: "Path | None" = None

    def waypoints(self) -> list[Waypoint]:
        way, waypoints = self, [self.waypoint]
        while way.before:
            way = way.before
            waypoints.append(way.waypoint)
        return waypoints[::-1]


class Target(NamedTuple):
    """A marker that the player is meant to touch, by bringing their centre within `reach` of its own."""

    id: str
    centre: XY
    reach: float

    def gap(self, point: XY) -> float:
        return max(0.0, dist(point, self.centre) - self.reach)

    def nearest(self, point: XY) -> XY:
        (x, y), away = self.centre, dist(point, self.centre)
        share = self.reach / away if away > self.reach else 1
        return point if share == 1 else (x + (point[0] - x) * share, y + (point[1] - y) * share)

    def on_rim(self, radians: float) -> XY:
        return self.centre[0] + self.reach * cos(radians), self.centre[1] + self.reach * sin(radians)


def spread(mesh: Mesh, sources: Sequence[Path], to_go: Callable[[XY], float] = lambda _: 0) -> Iterator[Path]:
    """Yield the shortest way to each corner, in order of length plus `to_go`, which must never overestimate."""
    order, best = count(), {way.waypoint: way.length for way in sources}
    queue = sorted((way.length + to_go(way.waypoint.point), next(order), way) for way in sources)
    while queue:
        way = heapq.heappop(queue)[2]
        if way.length <= best[way.waypoint]:
            report()
            yield way
            for step, corner in mesh.neighbours(way.waypoint):
                if (length := way.length + step) < best.get(corner, inf):
                    best[corner] = length
                    heapq.heappush(queue, (length + to_go(corner.point), next(order), Path(length, corner, way)))


def way_to_touch(mesh: Mesh, sources: Sequence[Path], targets: Sequence[Target]) -> Path | None:
    """Return the shortest way to touch any target. It meets the rim head on, or where the rim meets a wall."""
    crossings = [point for target in reported(targets) for point in mesh.rim_crossings(target.centre, target.reach)]
    best: Path | None = None

    def to_go(point: XY) -> float:
        return min(target.gap(point) for target in targets)

    for way in spread(mesh, sources, to_go):
        here = way.waypoint.point
        if best and way.length + to_go(here) >= best.length:
            break
        for end in reported([*(target.nearest(here) for target in targets), *crossings]):
            length = way.length + dist(here, end)
            if (best is None or length < best.length) and mesh.sees(way.waypoint, end):
                best = Path(length, Waypoint(end, []), way)
    return best


def ways_to(mesh: Mesh, sources: Sequence[Path], ends: Sequence[Waypoint]) -> list[Path | None]:
    """Return, for each end, the shortest way to it from any source."""
    best: list[Path | None] = [None] * len(ends)
    seen_from: dict[Waypoint, list[int]] = {}
    for place, end in enumerate(ends):
        report()
        for waypoint in (
            *(corner for _, corner in mesh.neighbours(end)),
            *(s.waypoint for s in sources if mesh.sees(s.waypoint, end.point)),
        ):
            seen_from.setdefault(waypoint, []).append(place)
    for way in spread(mesh, sources):
        if all(found and found.length <= way.length for found in best):
            break
        for place in seen_from.get(way.waypoint, ()):
            length, found = way.length + dist(way.waypoint.point, ends[place].point), best[place]
            if found is None or length < found.length:
                best[place] = Path(length, ends[place], way)
    return best
