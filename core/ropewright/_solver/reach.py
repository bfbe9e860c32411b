"""The area that the player can get to with the rope that there is."""

from itertools import accumulate
from math import inf

import shapely

from ropewright._game.validation import find_errors, require_playable
from ropewright._kinds import kind_of
from ropewright._model.fields import LevelError
from ropewright._model.level import Level
from ropewright._model.objects import Solid, label
from ropewright._model.progress import report
from ropewright._model.shapes import outline_of
from ropewright._resolve.resolution import resolved
from ropewright._sim.geometry.lattice import Point
from ropewright._solver.mesh import Mesh, on_line, turn
from ropewright._solver.paths import Path, Target, spread
from ropewright._solver.proofs import Prover
from ropewright._solver.static_level import StaticLevel

_MOST_CORNERS = 20_000  # the time grows faster than their number


def _seen_beyond(mesh: Mesh, way: Path) -> shapely.Geometry:
    """Return the area in sight from the way's end. At a corner, that is only the side that the rope would bend to."""
    waypoint, points = way.waypoint, mesh.points
    source = (way.before or way).waypoint.point
    bend = sum(turn(source, waypoint.point, wall) for wall in waypoint.walls or ())

    def is_in_shadow(*vertices: int) -> bool:
        ends = [points[vertex] for vertex in vertices]
        return any(bend * turn(source, waypoint.point, end) >= 0 for end in ends) and all(
            any(bend * turn(waypoint.point, wall, end) <= 0 for end in ends) for wall in waypoint.walls or ()
        )

    walls = mesh.look(waypoint.point, [edge for edge in mesh.exits(waypoint) if is_in_shadow(*edge)])[1]
    slices = [
        shapely.Polygon([waypoint.point, *(on_line(waypoint.point, points[end], points[a], points[b]) for end in ends)])
        for a, b, *ends in walls
        if is_in_shadow(*ends)
    ]
    # Half a unit closes the cracks that rounding leaves between neighbouring slices.
    return shapely.union_all(shapely.buffer(slices, 0.5, join_style="bevel"))


def _prover_for(level: Level) -> Prover:
    require_playable(find_errors(level))
    level = resolved(level)
    if unknown := next((thing for thing in level.objects if kind_of(thing).freedom(thing) is None), None):
        raise LevelError(f"has {label(unknown)}, which may take the player anywhere")
    corners = accumulate(len(outline_of(thing)) for thing in level.objects if isinstance(thing, Solid))
    if any(count > _MOST_CORNERS for count in corners):
        raise LevelError(f"has more than {_MOST_CORNERS:,} corners")
    return Prover(StaticLevel(level))


def reachable_area(level: Level) -> shapely.Geometry:
    """Return where the player can get to. Raises LevelError if the level has errors, or if that cannot be known."""
    return _reachable(_prover_for(level))


def nearest_reachable(level: Level, place: Point, clearance: int) -> Point:
    """Return the place if the player can get to it, or else the nearest one, with this clearance if there is room.

    Raises LevelError as `reachable_area` does.
    """
    prover = _prover_for(level)
    target = Target("", place, 0)
    if any(room.covers(shapely.Point(place)) for room in prover.rooms) and (
        prover.limit == inf or prover.rope_distance(target) + clearance < prover.limit
    ):
        return place
    area = _reachable(prover)
    for part in (shapely.buffer(area, -margin) for margin in (clearance, clearance / 4, 0)):
        if not part.is_empty:
            x, y = shapely.shortest_line(shapely.Point(place), part).coords[1]
            return round(x), round(y)
    return place


def _reachable(prover: Prover) -> shapely.Geometry:
    """Return the area, in units, outside which the player cannot get. It ignores movers, hazards and cutters."""
    rooms = shapely.union_all(prover.rooms)
    if prover.limit == inf:
        return rooms
    mesh, anchors = prover.rope_space
    lit = []
    for way in spread(mesh, anchors):
        if way.length >= prover.limit:
            break
        report(way.length / prover.limit)
        circle = shapely.Point(way.waypoint.point).buffer(prover.limit - way.length, quad_segs=32)
        lit.append(circle.intersection(_seen_beyond(mesh, way)))
    return rooms.intersection(shapely.union_all(lit))
