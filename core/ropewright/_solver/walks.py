"""Walks among the still solids that are worth playing: the shortest, then others that the rope allows."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import dist

import shapely

from ropewright._sim.geometry.lattice import Point
from ropewright._sim.world import World
from ropewright._solver.budget import Budget
from ropewright._solver.mesh import Mesh
from ropewright._solver.paths import Target
from ropewright._solver.plans import RopeSearch
from ropewright._solver.space import COARSE, FINE, rooms_at, walkable
from ropewright._solver.static_level import StaticLevel, narrowed
from ropewright._solver.tour import shortest_tour

# The polygon for the disc, and the units kept from danger: roomy walks first, then ever tighter ones.
_STYLES = ((COARSE, 150), (FINE, 3), (FINE, 0))
_STATES_A_STYLE = 20_000


def rooms_near(world: World, start: Point, sides: int = FINE, berth: int = 0) -> list[shapely.Polygon]:
    """A start that touches a wall may lie just outside its room."""
    space, nearby = walkable(world, sides, berth), shapely.Point(start).buffer(world.radius // 4 + 400)
    return rooms_at(space, start) or [part for part in shapely.get_parts(space) if part.intersects(nearby)]


def mesh_at(world: World, start: Point, sides: int = FINE, berth: int = 0) -> Mesh:
    return Mesh(rooms_near(world, start, sides, berth))


def shortest_walk(
    static: StaticLevel, mesh: Mesh, goals: Sequence[Target], budget: Budget
) -> tuple[list[Point], float] | None:
    """With its length."""
    budget.activity = "looking for the shortest route"
    if not goals or (entry := static.entry(mesh)) is None:
        return None
    # A pickup that can only just be touched leaves no room to aim inside its rim.
    for pickups in dict.fromkeys([tuple(narrowed(static.pickups)), tuple(static.pickups)]):
        way = shortest_tour(mesh, entry, pickups, goals, budget)
        if way and (walk := static.walk_along([waypoint.point for waypoint in way.waypoints()])):
            return walk, way.length + dist(static.start, entry.point)
    return None


def walks_on(static: StaticLevel, floor: World, budget: Budget) -> Iterator[list[Point] | None]:
    """None while it is still looking. The player keeps clear of the solids of `floor`, which may have more."""
    has_dangers = bool(floor.deadly or floor.cutters)
    needs_search = static.rope and (static.posts or static.shunned or static.world.cutters)
    for sides, berth in _STYLES[: 3 if has_dangers else 2 if floor.radius else 1]:
        mesh = mesh_at(floor, static.start, sides, berth)
        for goals in (static.goals, *([goal] for goal in static.goals if len(static.goals) > 1)):
            if found := shortest_walk(static, mesh, goals, budget):
                yield found[0] if static.allows(found[0]) and not needs_search else None
        search = RopeSearch(static, mesh)
        for walk in islice(search.walks(), _STATES_A_STYLE):
            budget.activity = f"looking for a walk that the rope allows, at state {search.states:,}"
            yield walk
