"""Roadmaps, which hold the shortest taut ways to each target and each side of each solid, as doors open and shut."""

import heapq
from collections.abc import Container, Iterator, Sequence
from functools import cache
from itertools import count
from math import atan2, dist, inf, pi, remainder, tau
from typing import NamedTuple

import shapely

from ropewright._kinds import kind_of
from ropewright._kinds.switch import Switch
from ropewright._model.objects import Solid
from ropewright._model.progress import report, reported
from ropewright._model.revision import LevelRevision
from ropewright._model.wiring import signal_of, terms_of
from ropewright._sim.conditions import all_of, holds
from ropewright._sim.geometry.lattice import XY, box_around
from ropewright._sim.world import World
from ropewright._solver.mesh import Mesh, Waypoint, is_taut, side_of
from ropewright._solver.paths import Path, Target
from ropewright._solver.rehearsal import Rehearsal
from ropewright._solver.space import Style, rooms_near
from ropewright._solver.static_level import narrowed
from ropewright._solver.tour import touching_waypoints

_POINTS_ON_RIM = 8
_LARGE = 15_000  # units; each stretch of this length of a larger solid is a place of its own to go round
_NEAREST_TARGETS, _NEAREST_WRAPS = 8, 24
_MOST_CORNERS = 200  # of one step round a solid
KEEP_AWAY = 300  # units that are kept from an entrance, or from a switch that may do harm


class Heading(NamedTuple):
    """A place, and if it is a corner that is being rounded, where the walk came from."""

    point: XY
    source: XY | None = None


class Way(NamedTuple):
    points: tuple[XY, ...]  # after the first
    length: float
    target: Target | None = None
    key: int | None = None  # of the solid that it has begun to go round
    side: int = 0  # on which that lies: 1 is the right


class Roadmap:
    """Finds and caches taut ways through one mesh."""

    def __init__(self, world: World, mesh: Mesh, targets: Sequence[Target], absent: Container[int]) -> None:
        self._world, self.mesh, self._absent = world, mesh, absent
        self._ends: dict[Target, list[Waypoint]] = {}
        self._in_sight: dict[Waypoint, list[tuple[Target, XY]]] = {}
        self._owners: dict[Waypoint, tuple[int, int, int] | None] = {}
        self._ways: dict[tuple[Heading, frozenset[Target], frozenset[int]], list[Way]] = {}
        self._onward, self._ends_from = cache(self._taut_steps), cache(self._last_legs)
        for target in reported(targets):
            self._ends[target] = touching_waypoints(mesh, target, _POINTS_ON_RIM)
            for end in self._ends[target]:
                for _, corner in mesh.neighbours(end):
                    self._in_sight.setdefault(corner, []).append((target, end.point))

    def targets_named(self, names: Container[str]) -> frozenset[Target]:
        return frozenset(each for each in self._ends if each.id in names)

    def _owner(self, corner: Waypoint) -> tuple[int, int, int] | None:
        """Return the key of the solid nearest to the corner, with the column and row of that part of a large one."""
        if corner not in self._owners:
            x, y = point = round(corner.point[0]), round(corner.point[1])
            near = self._world.obstacles.near(box_around([point], 2 * self._world.radius + 4000))
            near = [each for each in near if each.key not in self._absent]
            gaps = shapely.distance([shapely.Polygon(each.points) for each in near], shapely.Point(point)).tolist()
            self._owners[corner] = None
            if near:
                outline = near[gaps.index(min(gaps))]
                is_large = max(outline.box[2] - outline.box[0], outline.box[3] - outline.box[1]) > _LARGE
                self._owners[corner] = (outline.key, x // _LARGE, y // _LARGE) if is_large else (outline.key, 0, 0)
        return self._owners[corner]

    def _spread(self, origin: Waypoint, source: XY | None) -> Iterator[tuple[Path, XY | None, int]]:
        """Yield a way to each side of each corner, nearest first, with the point before it and its solid's side."""
        order, settled = count(), set[tuple[Waypoint, int]]()
        queue = [(0.0, next(order), Path(0, origin), source, 0)]
        while queue:
            _, _, way, source, side = heapq.heappop(queue)
            if (way.waypoint, side) not in settled:
                settled.add((way.waypoint, side))
                yield way, source, side
                here = way.waypoint
                for step, corner, side in self._onward(source, here):
                    if (corner, side) not in settled:
                        length = way.length + step
                        heapq.heappush(queue, (length, next(order), Path(length, corner, way), here.point, side))

    def _taut_steps(self, source: XY | None, here: Waypoint) -> list[tuple[float, Waypoint, int]]:
        """Return the corners that a taut line can go on to, each with its distance and the side of its solid."""
        steps = (each for each in self.mesh.neighbours(here) if source is None or is_taut(source, here, each[1].point))
        return [(length, corner, side_of(here.point, corner.point, corner)) for length, corner in steps]

    def _last_legs(self, source: XY | None, here: Waypoint, wanted: frozenset[Target]) -> list[tuple[Target, XY]]:
        if here.walls:
            found = [each for each in self._in_sight.get(here, ()) if each[0] in wanted]
        else:
            near = sorted((each for each in self._ends if each in wanted), key=lambda each: each.gap(here.point))
            ends = ((each, end.point) for each in near[: 2 * _NEAREST_TARGETS] for end in self._ends[each])
            found = [(target, end) for target, end in ends if self.mesh.sees(here, end)]
        for target in dict.fromkeys(target for target, _ in found):
            found += [(target, end) for end in [target.nearest(here.point)] if self.mesh.sees(here, end)]
        return [each for each in found if source is None or is_taut(source, here, each[1])]

    def ways(self, heading: Heading, start: Waypoint, targets: frozenset[Target], posts: frozenset[int]) -> list[Way]:
        """Return ways to the nearest targets, and to both sides of the nearest posts and of a few other solids."""
        if (known := self._ways.get((heading, targets, posts))) is None:
            known = self._ways[heading, targets, posts] = self._search(heading, start, targets, posts)
        return known

    def further_round(self, heading: Heading, start: Waypoint) -> Way | None:
        """Return the way on round the solid that is being rounded, by an eighth of a turn or so, if there is room."""
        source, here, owner = heading.source, start, self._owner(start)
        if not (source and start.walls and owner):
            return None
        side, points, length, turned = side_of(source, here.point, here), list[XY](), 0.0, 0.0
        while turned < pi / 4 and len(points) < _MOST_CORNERS:
            steps = [
                (_bend(source, here.point, corner.point), -step, corner)
                for step, corner, its_side in self._onward(source, here)
                if its_side == side and (self._owner(corner) or [None])[0] == owner[0]
            ]
            if not steps:
                break
            bend, shortness, corner = max(steps, key=lambda step: step[:2])
            source, here, length, turned = here.point, corner, length - shortness, turned + bend
            points.append(corner.point)
        return Way(tuple(points), length, None, owner[0], side) if points else None

    def _search(
        self, heading: Heading, start: Waypoint, targets: frozenset[Target], posts: frozenset[int]
    ) -> list[Way]:
        source = heading.source if start.walls else None
        start = start if source else Waypoint(start.point, start.home)
        arrivals: dict[Target, tuple[float, Path, XY]] = {}
        wraps: dict[tuple[tuple[int, int, int] | None, int], Way | None] = {}
        if source:
            wraps[self._owner(start), side_of(source, start.point, start)] = None
        needed, unmet = min(_NEAREST_TARGETS, sum(bool(self._ends[each]) for each in targets)), 2 * len(posts)
        furthest = inf if needed else 0
        for way, before, side in self._spread(start, source):
            if (
                way.length > furthest
                and len(wraps) >= _NEAREST_WRAPS
                and (unmet <= 0 or len(wraps) > 4 * _NEAREST_WRAPS)
            ):
                break
            report()
            for target, end in self._ends_from(before, way.waypoint, targets):
                if (length := way.length + dist(way.waypoint.point, end)) < arrivals.get(target, (inf,))[0]:
                    arrivals[target] = length, way, end
                    furthest = (
                        sorted(each[0] for each in arrivals.values())[needed - 1] if len(arrivals) >= needed else inf
                    )
            if before and way.before and (owner := self._owner(way.waypoint)) and (owner, side) not in wraps:
                is_worth_it = owner[0] in posts or len(wraps) < _NEAREST_WRAPS
                wraps[owner, side] = Way(_points(way), way.length, None, owner[0], side) if is_worth_it else None
                unmet -= owner[0] in posts
        nearest = sorted(arrivals.items(), key=lambda item: item[1][0])[:_NEAREST_TARGETS]
        ways = [Way((*_points(way), end), length, target) for target, (length, way, end) in nearest]
        return ways + list(filter(None, wraps.values()))


def _bend(a: XY, b: XY, c: XY) -> float:
    """Return the size of the turn at b, in radians."""
    return abs(remainder(atan2(c[1] - b[1], c[0] - b[0]) - atan2(b[1] - a[1], b[0] - a[0]), tau))


def _points(way: Path) -> tuple[XY, ...]:
    return tuple(waypoint.point for waypoint in way.waypoints()[1:])


class RoadmapChooser:
    """Builds and caches a roadmap for each set of shut doors and of avoided switches and entrances."""

    def __init__(self, rehearsal: Rehearsal, style: Style) -> None:
        self._rehearsal, self._style, static = rehearsal, style, rehearsal.static
        things = {thing.id: thing for thing in LevelRevision.of(rehearsal.level).dynamic_objects}
        self.things = things
        terms = [term for thing in things.values() for term in terms_of(thing)]
        unwanted = {term.signal for term in terms if term.need == "not"}
        self.avoided = [
            each
            for each in narrowed(static.extras)
            if signal_of(thing := things[each.id]) in unwanted or (isinstance(thing, Switch) and thing.mode == "toggle")
        ] + narrowed(static.entrances)
        self.avoided += [each for each in narrowed(static.suppliers) if kind_of(things[each.id]).plug]
        spoilers = (
            each for each in narrowed([*static.pickups, *static.extras]) if static.deliveries.may_spoil(each.id)
        )
        self.avoided += [each for each in spoilers if each not in self.avoided]
        self._by_rope = {signal_of(thing) for thing in things.values() if isinstance(thing, Solid) and static.rope}
        self._by_rope |= {all_of(signal) for signal in self._by_rope}
        self._targets = narrowed([*static.goals, *static.pickups, *static.extras])
        self._known: dict[tuple[frozenset[int], tuple[Target, ...]], list[Roadmap]] = {}

    def current(self) -> Iterator[Roadmap]:
        """Yield the roadmaps for the present state, first the one with most doors open and most discs avoided."""
        state, doors = self._rehearsal.state, self._rehearsal.world.wiring.doors
        shut = [(key, when) for key, when in doors if not holds(when, state.signals)]
        stays = (
            key for key, when in shut if not holds(tuple(t for t in when if t[0] not in self._by_rope), state.signals)
        )
        avoided = tuple(each for each in self.avoided if each.gap(state.player) > 2 * KEEP_AWAY and self._acts(each))
        for walls in dict.fromkeys([frozenset(stays), frozenset(key for key, _ in shut)]):
            for discs in dict.fromkeys([avoided, ()]):
                yield self._roadmap(walls.difference(state.open), discs)

    def _acts(self, target: Target) -> bool:
        """Return False for cargo and receivers that a touch would leave as they are."""
        rehearsal, deliveries = self._rehearsal, self._rehearsal.static.deliveries
        if target.id not in deliveries.by_id:
            return True
        return deliveries.suits(target.id, rehearsal.state.load) and target.id not in rehearsal.used()

    def _roadmap(self, walls: frozenset[int], discs: tuple[Target, ...]) -> Roadmap:
        rehearsal, known = self._rehearsal, self._known.setdefault((walls, discs), [])
        world, player = rehearsal.world, rehearsal.state.player
        found = next((each for each in known if rehearsal.static.entry(each.mesh, player)), None)
        if found is None:
            mesh = Mesh(rooms_near(world, player, self._style, walls, [(t.centre, t.reach + KEEP_AWAY) for t in discs]))
            targets = [
                each._replace(reach=each.reach + 2 * KEEP_AWAY) if each in discs else each for each in self._targets
            ]
            known.append(found := Roadmap(world, mesh, targets, {key for key, _ in world.wiring.doors} - walls))
        return found
