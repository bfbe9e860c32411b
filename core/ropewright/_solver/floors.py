"""The search's handling of floors. It plans as if there were none, and steers across them as it times a walk."""

from math import hypot, sqrt

from msgspec.structs import replace

from ropewright._kinds.floor import Floor
from ropewright._model.level import Level, with_checked_objects
from ropewright._model.objects import LevelObject, Polygon
from ropewright._model.signals import Term, read_term
from ropewright._model.table import table_of
from ropewright._sim.footing import drift_at
from ropewright._sim.geometry.lattice import ORIGIN, Point, cross, dot, subtract
from ropewright._sim.simulation import Simulation
from ropewright._sim.track import stride_at


def acting_floors(level: Level) -> list[Floor]:
    """Return the floors that can change the player's walk."""
    table = table_of(level.objects)
    return [] if level.player.speed is None else [each for each in table.where(table.are(Floor)) if not each.is_paint]


def without_paint(level: Level) -> Level:
    table = table_of(level.objects)
    paint = {each.id for each in table.where(table.are(Floor)) if each.is_paint}
    return with_checked_objects(level, (each for each in table if each.id not in paint)) if paint else level


def _wall_for(floor: Floor) -> Polygon:
    """Return a solid in the floor's place. If one term switches the floor off, the solid is a door that then opens."""
    need, signal = read_term(floor.when[0]) if len(floor.when) == 1 else ("all", "")
    opposite = () if need == "all" else (str(Term("some" if need == "not" else "not", signal)),)
    return Polygon(id=floor.id, points=floor.points, open_when=opposite)


def with_strong_floors_walled(level: Level) -> Level | None:
    """Return the level with a solid for each floor that the player cannot walk against, or None if it has none."""
    speed = level.player.speed or 0
    walls: dict[str, LevelObject] = {
        each.id: _wall_for(each) for each in acting_floors(level) if hypot(*each.flow) >= 0.9 * speed * each.speed
    }
    things = (walls.get(each.id, each) for each in level.objects)
    return with_checked_objects(replace(level, objects=()), things) if walls else None


def aim_for(simulation: Simulation, point: Point) -> Point:
    """Return the point to head for in the next tick, so that the step and the flow lead straight to this one."""
    footing, state = simulation.footing(), simulation.state
    if footing is None or footing.flow == ORIGIN:
        return point
    stride, drift = stride_at(footing.pace, state.tick + 1), drift_at(footing.flow, state.tick + 1)
    way = subtract(point, state.player)
    length = hypot(*way)
    is_beyond_a_step = length > 0 and hypot(*subtract(way, drift)) > stride
    if is_beyond_a_step and (spare := stride**2 - (cross(way, drift) / length) ** 2) >= 0:
        share = (dot(way, drift) / length + sqrt(spare)) / length  # of the way, which this tick can cover
        if 0 < share < 1:
            point = state.player[0] + round(way[0] * share), state.player[1] + round(way[1] * share)
    return subtract(point, drift)
