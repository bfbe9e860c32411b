"""Touching a goal wins, once every other system is ready and the rope is on every must-touch solid, in order."""

from typing import Any

from ropewright._sim.data import Disc
from ropewright._sim.geometry.lattice import Point, points_near, subtract
from ropewright._sim.geometry.sweep import END
from ropewright._sim.leg import Leg
from ropewright._sim.markers.places import Places
from ropewright._sim.rope.contacts import catch_time, first_contact
from ropewright._sim.rope.rope import Rope
from ropewright._sim.state import Ending, GameState
from ropewright._sim.system import MarkerState, System, still_marker
from ropewright._sim.world import World


class GoalSystem(System[Disc, None]):
    def __init__(self, rows: list[Disc], slot: int) -> None:
        super().__init__(rows, slot)
        self.places = Places(rows)

    def start(self, tick: int) -> None:
        return None

    def cut_short(self, world: World, state: GameState, leg: Leg) -> None:
        met = [goal for goal in self.places.touches(state, leg) if world.acts(state, goal.id)]
        ready = _ready_time(world, state, leg) if met else None
        if ready is None:
            return
        chances, catches = [], _catch_times(world, state, leg)
        for goal in met:
            for span in self.places.spans(state, goal.row, leg):
                first, last = max(span[0], ready), min(span[1], leg.time - 1 if leg.ending else END)
                chances += [(time, goal.id) for time in (first, last, *catches) if first <= time <= last]
        for time, goal_id in sorted(chances, key=lambda chance: chance[0]):
            if place := _winning_place(world, state, leg, time):
                leg.stop(time, Ending(None, goal_id), place)
                return

    def describe(self, world: World, state: GameState, is_brief: bool) -> dict[str, Any]:
        return {"out_of_order": tuple(world.solids[key].id for key in out_of_order(world, state.rope))}

    def markers(self, world: World, state: GameState) -> list[MarkerState]:
        is_ready = _ready_time(world, state, Leg(world, state, state.player)) is not None
        is_open = is_ready and _is_on_every_solid(world, state.rope)
        return [
            self.placed(state, row, still_marker(goal, not (is_open and world.acts(state, goal.id))))
            for row, goal in enumerate(self.rows)
        ]


def _ready_time(world: World, state: GameState, leg: Leg) -> int | None:
    latest = 0
    for system in world.active:
        time = system.ready_time(state, leg)
        if time is None:
            return None
        latest = max(latest, time)
    return latest


def _catch_times(world: World, state: GameState, leg: Leg) -> list[int]:
    """Return the times on this leg at which the rope comes onto a must-touch solid."""
    if state.rope is None or leg.swept_rope is None:
        return []
    shares = [catch_time(state.rope, leg.swept_rope, world.obstacles.outlines[key]) for key in world.must_touch]
    return [share * leg.swept_time // END for share in shares if share]


def _is_on_every_solid(world: World, rope: Rope | None) -> bool:
    return all(world.is_whole_touched(key, rope) for key in world.must_touch) and not out_of_order(world, rope)


def out_of_order(world: World, rope: Rope | None) -> list[int]:
    """The solids that the rope meets before it has met all those of a lower order."""
    if not (rope and world.orders):
        return []
    line, never = rope.points(), (rope.count, 0)
    places = {
        key: (world.is_touched(key, rope) and first_contact(line, world.obstacles.outlines[key])) or never
        for key in world.orders
    }
    places = {key: min([places[piece] for piece in world.pieces(key)]) for key in world.orders}
    latest: dict[int, tuple[int, int]] = {}  # for each order, where the rope has met all its solids
    for key, order in world.orders.items():
        latest[order] = max(latest.get(order, places[key]), places[key])
    due, furthest = {}, (0, 0)
    for order in sorted(latest):
        due[order], furthest = furthest, max(furthest, latest[order])
    return [key for key, order in world.orders.items() if places[key] < due[order] and key == world.pieces(key)[0]]


def _winning_place(world: World, state: GameState, leg: Leg, time: int) -> Point | None:
    """Return where the player is at this time, if the rope then touches every must-touch solid."""
    if not world.must_touch:
        return leg.point_at(time)
    is_on_lattice = time in (0, END)
    for point in points_near(leg.start, subtract(leg.target, leg.start), time, END)[: 1 if is_on_lattice else 4]:
        rope = None if world.obstruction(leg.start, point) or world.blocker(state.rope, point) else leg.rope_to(point)
        if rope and (world.rope_limit is None or rope.length <= world.rope_limit) and _is_on_every_solid(world, rope):
            return point
    return None
