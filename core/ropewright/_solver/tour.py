"""The shortest way from the start through every pickup to a goal."""

from collections.abc import Callable, Sequence
from math import atan2, dist, inf, tau

import numpy as np
from numpy.typing import NDArray

from ropewright._model.progress import report, reported
from ropewright._sim.geometry.lattice import XY, Point
from ropewright._solver.mesh import Mesh, Waypoint
from ropewright._solver.paths import Path, Target, way_to_touch, ways_to
from ropewright._solver.space import rooms_near
from ropewright._solver.static_level import StaticLevel, narrowed

BEST_ORDER_UP_TO = 8  # pickups
_MOST_MEASURED = 40  # pickups; more are put in order as the crow flies
_MOST_IMPROVED = 1000  # pickups; the distances between more would fill the memory
_POINTS_FOR_ORDER = 12  # on each pickup's rim
_POINTS_A_ROUND, _ROUNDS = 24, 4  # each round looks at a sixth of the arc before it


def touching_waypoints(mesh: Mesh, target: Target, points: int, about: float = 0, arc: float = tau) -> list[Waypoint]:
    """Return places from which the target is touched: along an arc of its rim, and where the rim meets walls."""
    rim = [target.on_rim(about + arc * (k / points - 0.5)) for k in range(points)]
    places = [*rim, *mesh.rim_crossings(target.centre, target.reach)[: 4 * points], target.centre]
    return [waypoint for place in places if (waypoint := mesh.waypoint(place))]


def shortest_tour(mesh: Mesh, start: Waypoint, pickups: Sequence[Target], goals: Sequence[Target]) -> Path | None:
    pickups = [pickup for pickup in pickups if pickup.gap(start.point)]
    if len(pickups) > _MOST_MEASURED:
        return _quick_tour(mesh, start, pickups, goals)
    order = _best_order(mesh, start, pickups, goals) if len(pickups) > 1 else pickups
    best = _tour_in_order(mesh, start, order, goals)
    for place in range(len(order) - 1 if len(order) <= BEST_ORDER_UP_TO else 0):
        # The order was chosen from a few points of each rim, which cannot tell close neighbours apart.
        first, second = order[place : place + 2]
        if best and dist(first.centre, second.centre) < 2 * (first.reach + second.reach):
            swapped = [*order[:place], second, first, *order[place + 2 :]]
            if (other := _tour_in_order(mesh, start, swapped, goals)) and other.length < best.length:
                best, order = other, swapped
    return best


def _order_by_air(start: XY, pickups: Sequence[Target], goals: Sequence[Target]) -> list[int]:
    centres = np.array([pickup.centre for pickup in pickups]) @ [1, 1j]
    if len(pickups) > _MOST_IMPROVED:
        return _nearest_first(abs(centres - complex(*start)), lambda place: abs(centres - centres[place]))
    last = np.array([min(goal.gap(pickup.centre) for goal in goals) for pickup in reported(pickups)])
    return _good_order(abs(centres - complex(*start)), abs(centres[:, None] - centres), last)


def _quick_tour(mesh: Mesh, start: Waypoint, pickups: Sequence[Target], goals: Sequence[Target]) -> Path | None:
    way = Path(0, start)
    for place in reported(_order_by_air(start.point, pickups, goals)):
        here, pickup = way.waypoint, pickups[place]
        if (end := mesh.waypoint(pickup.nearest(here.point))) and mesh.sees(here, end.point):
            way = Path(way.length + dist(here.point, end.point), end, way)
        elif found := list(filter(None, ways_to(mesh, [way], touching_waypoints(mesh, pickup, 4)))):
            way = min(found, key=lambda each: each.length)
        else:
            return None
    return way_to_touch(mesh, [way], goals)


def _tour_in_order(mesh: Mesh, start: Waypoint, order: Sequence[Target], goals: Sequence[Target]) -> Path | None:
    best, bearings, arc = None, [0.0] * len(order), tau
    for _ in range(_ROUNDS if order else 1):
        ways, owners = [Path(0, start)], dict[Waypoint, int]()
        for place, pickup in enumerate(order):
            waypoints = touching_waypoints(mesh, pickup, _POINTS_A_ROUND, bearings[place], arc)
            waypoints += [
                Waypoint(way.waypoint.point, way.waypoint.home) for way in ways if not pickup.gap(way.waypoint.point)
            ]
            owners |= dict.fromkeys(waypoints, place)
            ways = [way for way in ways_to(mesh, ways, waypoints) if way]
        if (way := way_to_touch(mesh, ways, goals)) is None:
            break
        best = min(best or way, way, key=lambda way: way.length)
        for waypoint in way.waypoints():
            if waypoint in owners:
                x, y = order[owners[waypoint]].centre
                bearings[owners[waypoint]] = atan2(waypoint.point[1] - y, waypoint.point[0] - x)
        arc /= 6
    return best


def _best_order(mesh: Mesh, start: Waypoint, pickups: Sequence[Target], goals: Sequence[Target]) -> list[Target]:
    is_few = len(pickups) <= BEST_ORDER_UP_TO
    groups = [touching_waypoints(mesh, pickup, _POINTS_FOR_ORDER) for pickup in pickups]
    groups = groups if is_few else [group[-1:] for group in groups]
    if not all(groups):
        return list(pickups)
    waypoints, owners = (
        [waypoint for group in groups for waypoint in group],
        np.repeat(range(len(groups)), [*map(len, groups)]),
    )

    def lengths(ways: Sequence[Path | None]) -> NDArray[np.float64]:
        return np.array([way.length if way else inf for way in ways])

    first, *rows = (lengths(ways_to(mesh, [Path(0, waypoint)], waypoints)) for waypoint in (start, *waypoints))
    last = lengths([way_to_touch(mesh, [Path(0, waypoint)], goals) for waypoint in waypoints])
    order = _exact_order(first, np.array(rows), last, owners) if is_few else _good_order(first, np.array(rows), last)
    return [pickups[place] for place in order]


def _exact_order(
    first: NDArray[np.float64], between: NDArray[np.float64], last: NDArray[np.float64], owners: NDArray[np.int_]
) -> list[int]:
    """Return the best order, by Held and Karp. `best[visited, waypoint]` is the shortest way that ends there."""
    bits, everything = 1 << owners, (2 << int(owners[-1])) - 1
    best = np.full((everything + 1, len(owners)), inf)
    best[bits, range(len(owners))] = first
    for visited in range(1, everything):
        fresh = np.flatnonzero(bits & visited == 0)
        onward = (best[visited, :, None] + between[:, fresh]).min(axis=0)
        best[visited | bits[fresh], fresh] = np.minimum(best[visited | bits[fresh], fresh], onward)
    order, visited, costs = [], everything, last
    while visited:
        waypoint = int(np.argmin(np.where(bits & visited, np.minimum(best[visited] + costs, 1e300), inf)))
        order.append(int(owners[waypoint]))
        visited, costs = visited ^ int(bits[waypoint]), between[:, waypoint]
    return order[::-1]


def _nearest_first(gaps: NDArray[np.float64], gaps_from: Callable[[int], NDArray[np.float64]]) -> list[int]:
    tour, is_left = list[int](), np.ones(len(gaps), bool)
    for _ in reported(range(len(gaps))):
        tour.append(int(np.argmin(np.where(is_left, gaps, inf))))
        gaps, is_left[tour[-1]] = gaps_from(tour[-1]), False
    return tour


def _good_order(first: NDArray[np.float64], between: NDArray[np.float64], last: NDArray[np.float64]) -> list[int]:
    """Return a good order: nearest first, and then with stretches reversed for as long as that helps (2-opt)."""
    count = len(first)
    costs = np.full((count + 2, count + 2), 1e18)  # the start and the goal come after the pickups
    costs[:count, :count], costs[count, :count], costs[:count, -1] = (
        np.minimum(c, 1e18) for c in (between, first, last)
    )
    tour = _nearest_first(costs[count, :count], lambda place: costs[place, :count])
    order, is_better = np.array([count, *tour, count + 1]), True
    while is_better:
        is_better = False
        for a in range(1, count):
            report()
            before, ends, afters = order[a - 1], order[a + 1 : -1], order[a + 2 :]
            gains = costs[before, order[a]] + costs[ends, afters] - costs[before, ends] - costs[order[a], afters]
            if gains.max() > 1e-6 * costs[before, order[a]] + 1:
                b = a + 2 + int(gains.argmax())
                order[a:b], is_better = order[a:b][::-1].copy(), True
    places: list[int] = order[1:-1].tolist()
    return places


def _delivery_round(static: StaticLevel, mesh: Mesh, entry: Waypoint) -> tuple[list[Point], float] | None:
    """Return a short walk that fetches and delivers the cargo in turn, and its length."""
    deliveries = static.deliveries
    extras = (each for each in static.extras if each.id in deliveries.by_id)
    targets = {each.id: each for each in (*static.pickups, *extras)}
    if len(targets) > _MOST_MEASURED or (order := deliveries.order(static.start, targets)) is None:
        return None
    way = _tour_in_order(mesh, entry, narrowed(order), static.goals)
    if way and (walk := static.walk_along([waypoint.point for waypoint in way.waypoints()])):
        return (walk, way.length + dist(static.start, entry.point)) if deliveries.are_made_by(walk, targets) else None
    return None


def shortest_walk(static: StaticLevel) -> tuple[list[Point], float] | None:
    """Return the shortest walk by every required pickup to a goal, and its length."""
    mesh = Mesh(rooms_near(static.world, static.start))
    if not static.goals or (entry := static.entry(mesh, static.start)) is None:
        return None
    if static.deliveries.are_required:
        return _delivery_round(static, mesh, entry)
    # A pickup that can only just be touched leaves no room to aim inside its rim.
    for pickups in dict.fromkeys([tuple(narrowed(static.pickups)), tuple(static.pickups)]):
        way = shortest_tour(mesh, entry, pickups, static.goals)
        if way and (walk := static.walk_along([waypoint.point for waypoint in way.waypoints()])):
            return walk, way.length + dist(static.start, entry.point)
    return None
