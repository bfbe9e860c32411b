"""Triangles over the free space, which tell what can be seen from a point without testing every corner.

Lattice coordinates are exact as floats, and so is the sign of a cross product of their differences.
"""

from collections.abc import Iterator, Sequence
from math import dist

import numpy as np
import shapely

from ropewright._model.progress import reported
from ropewright._sim.geometry.lattice import XY
from ropewright._solver.budget import call_cancellably

_ON_EDGE = 1e-6  # units; a point computed to lie on a wall may miss it by this much
Edge = tuple[int, int]  # two vertices, with the edge's own triangle on its clockwise side
Window = tuple[int, int, int, int]  # an edge, and the vertices between which it is seen


def turn(a: XY, b: XY, c: XY) -> float:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


class Waypoint:
    """A place in the mesh. A corner has `walls`, the far ends of its two edges; a shortest way bends only there."""

    __slots__ = ("home", "point", "walls")

    def __init__(self, point: XY, home: list[Edge], walls: tuple[XY, XY] | None = None) -> None:
        self.point, self.walls = point, walls
        self.home = home  # an edge of each triangle that holds the point

    def is_grazed_from(self, source: XY) -> bool:
        """Return whether a line from the source could go on round the corner."""
        walls = self.walls
        return walls is None or turn(source, self.point, walls[0]) * turn(source, self.point, walls[1]) >= 0


def side_of(source: XY, onward: XY, corner: Waypoint) -> int:
    """Return the side of the line, 1 or -1, on which the solid at this corner lies; 0 if neither."""
    assert corner.walls is not None
    area = turn(source, onward, corner.walls[0]) + turn(source, onward, corner.walls[1])
    return (area > 0) - (area < 0)


def is_taut(source: XY, corner: Waypoint, onward: XY) -> bool:
    side = side_of(source, corner.point, corner)
    return side * turn(source, corner.point, onward) >= 0 and side * side_of(corner.point, onward, corner) >= 0


def on_line(eye: XY, towards: XY, a: XY, b: XY) -> XY:
    """Return where the ray from the eye meets the line a-b."""
    dx, dy = towards[0] - eye[0], towards[1] - eye[1]
    share = (dx * (a[1] - eye[1]) - dy * (a[0] - eye[0])) / (dy * (b[0] - a[0]) - dx * (b[1] - a[1]))
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


class Mesh:
    def __init__(self, rooms: Sequence[shapely.Polygon]) -> None:
        parts = call_cancellably(
            lambda: [
                shapely.get_coordinates(shapely.constrained_delaunay_triangles(room.simplify(0))) for room in rooms
            ]
        )
        triangles = np.concatenate([np.empty((0, 2)), *parts]).reshape(-1, 4, 2)[:, :3].copy()
        sides = triangles[:, 1:] - triangles[:, :1]
        backwards = sides[:, 0, 0] * sides[:, 1, 1] < sides[:, 0, 1] * sides[:, 1, 0]
        triangles[backwards] = triangles[backwards, ::-1]
        self._lows, self._highs = triangles.min(axis=1) - _ON_EDGE, triangles.max(axis=1) + _ON_EDGE
        numbers: dict[XY, int] = {}
        self._corners = [
            [numbers.setdefault((x, y), len(numbers)) for x, y in three] for three in reported(triangles.tolist())
        ]
        self.points = list(numbers)
        self._third: dict[Edge, int] = {}
        for a, b, c in reported(self._corners):
            self._third[a, b], self._third[b, c], self._third[c, a] = c, a, b
        self.rim = [edge for edge in self._third if edge[::-1] not in self._third]
        self._corner_at: dict[Edge, Waypoint] = {}  # by each edge that leaves it
        self._neighbours: dict[Waypoint, list[tuple[float, Waypoint]]] = {}
        for vertex, first in reported(self.rim):
            self._add_corner(vertex, first)
        self._corners_by_point = {corner.point: corner for corner in self._corner_at.values()}

    def corner(self, point: XY) -> Waypoint | None:
        return self._corners_by_point.get(point)

    def _add_corner(self, vertex: int, first: int) -> None:
        """Add the vertex if it is a corner. Where two solids meet at a point, each free side is a corner of its own."""
        fan, last = [], first
        while (vertex, last) in self._third:
            fan.append((vertex, last))
            last = self._third[vertex, last]
        point, walls = self.points[vertex], (self.points[first], self.points[last])
        if turn(point, *walls) <= 0:
            self._corner_at |= dict.fromkeys(fan, Waypoint(point, fan, walls))

    def triangle(self, edge: Edge) -> tuple[XY, XY, XY]:
        return self.points[edge[0]], self.points[edge[1]], self.points[self._third[edge]]

    def _holds(self, edge: Edge, point: XY) -> bool:
        a, b, c = self.triangle(edge)
        return all(
            (area := turn(p, q, point)) >= 0 or area >= -_ON_EDGE * dist(p, q) for p, q in ((a, b), (b, c), (c, a))
        )

    def waypoint(self, point: XY) -> Waypoint | None:
        """Return the point as a place in the mesh, or None if it is outside the free space."""
        near = np.flatnonzero(((self._lows <= point) & (point <= self._highs)).all(axis=1)).tolist()
        edges = ((self._corners[index][0], self._corners[index][1]) for index in near)
        home = [edge for edge in edges if self._holds(edge, point)]
        return Waypoint(point, home) if home else None

    def _home_edges(self, waypoint: Waypoint) -> Iterator[Edge]:
        for a, b in waypoint.home:
            c = self._third[a, b]
            yield from ((a, b), (b, c), (c, a))

    def exits(self, waypoint: Waypoint) -> list[Edge]:
        """Return the edges of the waypoint's own triangles that face it."""
        points = self.points
        return [
            (a, b)
            for a, b in self._home_edges(waypoint)
            if turn(points[a], points[b], waypoint.point) > _ON_EDGE * dist(points[a], points[b])
        ]

    def neighbours(self, waypoint: Waypoint) -> list[tuple[float, Waypoint]]:
        """Return the corners that a shortest way could go to next, with their distances."""
        if waypoint not in self._neighbours:
            here, points, exits = waypoint.point, self.points, self.exits(waypoint)
            if waypoint.walls:  # no shortest way leaves a corner between the lines of its two walls
                first, last = waypoint.walls
                exits = [
                    e
                    for e in exits
                    if not all(turn(here, first, points[v]) < 0 < turn(here, last, points[v]) for v in e)
                ]
            seen = [self._corner_at.get(edge) for edge in (*self._home_edges(waypoint), *self.look(here, exits)[0])]
            self._neighbours[waypoint] = [
                (dist(here, corner.point), corner)
                for corner in dict.fromkeys(seen)
                if corner
                and corner is not waypoint
                and corner.is_grazed_from(here)
                and waypoint.is_grazed_from(corner.point)
            ]
        return self._neighbours[waypoint]

    def look(self, origin: XY, exits: Sequence[Edge]) -> tuple[list[Edge], list[Window]]:
        """Return an edge from each vertex in sight through the exits, and the windows where sight ends on a wall.

        What lies exactly behind a vertex is left to that vertex to see.
        """
        points, third, (x, y) = self.points, self._third, origin
        seen, walls, windows = [], [], [(a, b, a, b) for a, b in exits]
        while windows:
            a, b, low, high = window = windows.pop()
            c = third.get((b, a))
            if c is None:
                walls.append(window)
                continue
            (cx, cy), (low_x, low_y), (high_x, high_y) = points[c], points[low], points[high]
            past_low = (low_x - x) * (cy - y) > (low_y - y) * (cx - x)
            before_high = (cx - x) * (high_y - y) > (cy - y) * (high_x - x)
            if past_low and before_high:
                seen.append((c, b))
                windows += ((a, c, low, c), (c, b, c, high))
            elif past_low:
                windows.append((a, c, low, high))
            elif before_high:
                windows.append((c, b, low, high))
        return seen, walls

    def sees(self, waypoint: Waypoint, target: XY) -> bool:
        if any(self._holds(edge, target) for edge in waypoint.home):
            return True
        here, points = waypoint.point, self.points
        edge = next(
            (
                e
                for e in self.exits(waypoint)
                if turn(here, points[e[0]], target) > 0 > turn(here, points[e[1]], target)
            ),
            None,
        )
        while edge and (c := self._third.get(edge[::-1])) is not None:
            if self._holds((edge[1], edge[0]), target):
                return True
            side = turn(here, points[c], target)
            edge = (c, edge[1]) if side > 0 else (edge[0], c) if side < 0 else None
        return False

    def slices(self, eye: XY, exits: Sequence[Edge]) -> list[tuple[XY, XY, XY]]:
        """Return triangles that cover what is in sight through the exits."""
        points = self.points
        return [
            (eye, on_line(eye, points[low], points[a], points[b]), on_line(eye, points[high], points[a], points[b]))
            for a, b, low, high in self.look(eye, exits)[1]
        ]

    def rim_crossings(self, centre: XY, radius: float) -> list[XY]:
        """Return the points at which a circle meets the walls."""
        if not self.rim:
            return []
        ends = np.array(self.points)[np.array(self.rim)]
        starts, steps = ends[:, 0] - centre, ends[:, 1] - ends[:, 0]
        speed, approach = (steps * steps).sum(axis=1), -(starts * steps).sum(axis=1)
        depth = approach**2 - speed * ((starts * starts).sum(axis=1) - radius**2)
        found = []
        for way in (-1, 1):
            share = (approach + way * np.sqrt(np.maximum(depth, 0))) / speed
            meets = (depth >= 0) & (share >= 0) & (share <= 1)
            found += (ends[meets, 0] + steps[meets] * share[meets, None]).tolist()
        return [(x, y) for x, y in found]
