"""The shortest walk among the still solids, whatever the rope and the hazards do."""

from math import dist

from ropewright._sim.geometry.lattice import Point
from ropewright._solver.mesh import Mesh
from ropewright._solver.space import rooms_near
from ropewright._solver.static_level import StaticLevel, narrowed
from ropewright._solver.tour import shortest_tour


def shortest_walk(static: StaticLevel) -> tuple[list[Point], float] | None:
    """Return the shortest walk by every required pickup to a goal, and its length."""
    mesh = Mesh(rooms_near(static.world, static.start))
    if not static.goals or (entry := static.entry(mesh, static.start)) is None:
        return None
    # A pickup that can only just be touched leaves no room to aim inside its rim.
    for pickups in dict.fromkeys([tuple(narrowed(static.pickups)), tuple(static.pickups)]):
        way = shortest_tour(mesh, entry, pickups, static.goals)
        if way and (walk := static.walk_along([waypoint.point for waypoint in way.waypoints()])):
            return walk, way.length + dist(static.start, entry.point)
    return None
