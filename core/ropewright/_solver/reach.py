"""Where the player can get to with the rope that there is."""

from math import inf

import shapely

from ropewright._geometry.lattice import XY
from ropewright._solver.budget import Budget
from ropewright._solver.mesh import Mesh, Spot
from ropewright._solver.paths import spread
from ropewright._solver.proofs import Prover


def _seen_from(mesh: Mesh, spot: Spot) -> shapely.Geometry:
    (x, y), points = spot.point, mesh.points

    def on_wall(a: XY, b: XY, towards: XY) -> XY:
        dx, dy = towards[0] - x, towards[1] - y
        share = (dx * (a[1] - y) - dy * (a[0] - x)) / (dy * (b[0] - a[0]) - dx * (b[1] - a[1]))
        return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share

    walls = mesh.look(spot.point, mesh.exits(spot))[1]
    slices = [[spot.point, *(on_wall(points[a], points[b], points[end]) for end in ends)] for a, b, *ends in walls]
    # Half a unit closes the cracks that rounding leaves between neighbouring slices.
    return shapely.union_all([shapely.Polygon(corners).buffer(0.5, join_style="bevel") for corners in slices])


def reachable(prover: Prover, *, has_rope: bool) -> shapely.Geometry:
    """In lattice units. It ignores movers, hazards and cutters, so no place outside it can be reached."""
    rooms = shapely.union_all(prover.rooms)
    if not has_rope or prover.limit == inf:
        return rooms
    mesh, anchor = prover.rope_space
    lit = []
    for way in spread(mesh, anchor, Budget()):
        if way.length >= prover.limit:
            break
        circle = shapely.Point(way.spot.point).buffer(prover.limit - way.length, quad_segs=32)
        lit.append(circle.intersection(_seen_from(mesh, way.spot)))
    return rooms.intersection(shapely.union_all(lit))
