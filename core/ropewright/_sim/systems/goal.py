"""Touching a goal wins, once every other system is ready and the rope lies as `goal_rope` asks."""

from typing import Any

from ropewright._sim.data import Disc
from ropewright._sim.geometry.sweep import END
from ropewright._sim.leg import Leg
from ropewright._sim.markers.places import Places
from ropewright._sim.state import Ending, GameState
from ropewright._sim.system import MarkerState, System, still_marker
from ropewright._sim.systems.goal_rope import (
    forbidden_ids,
    lets_goal_count,
    out_of_order,
    rope_refusal,
)
from ropewright._sim.systems.goal_times import opening_times, winning_place
from ropewright._sim.world import World


class GoalSystem(System[Disc, None]):
    def __init__(self, rows: list[Disc], slot: int) -> None:
        super().__init__(rows, slot)
        self.places = Places(rows)

    def start(self, tick: int) -> None:
        return None

    def cut_short(self, world: World, state: GameState, leg: Leg) -> None:
        touches = self.places.touches(state, leg)
        if not touches:
            return
        met = [goal for goal in touches if world.acts(state, goal.id)]
        ready = _ready_time(world, state, leg) if met else None
        if ready is None:
            return
        chances, catches = [], opening_times(world, state, leg)
        for goal in met:
            for span in self.places.spans(state, goal.row, leg):
                first, last = max(span[0], ready), min(span[1], leg.time - 1 if leg.ending else END)
                chances += [(time, goal.id) for time in (first, last, *catches) if first <= time <= last]
        for time, goal_id in sorted(chances, key=lambda chance: chance[0]):
            if place := winning_place(world, state, leg, time):
                leg.stop(time, Ending(None, goal_id), place)
                return

    def describe(self, world: World, state: GameState, is_brief: bool) -> dict[str, Any]:
        return {
            "out_of_order": tuple(world.solids[key].id for key in out_of_order(world, state.rope)),
            "forbidden": tuple(forbidden_ids(world, state.rope)),
        }

    def refusal(self, world: World, state: GameState, name: str) -> str:
        return rope_refusal(world, state.rope) if any(goal.id == name for goal in self.rows) else ""

    def markers(self, world: World, state: GameState) -> list[MarkerState]:
        is_ready = _ready_time(world, state, Leg(world, state, state.player)) is not None
        is_open = is_ready and lets_goal_count(world, state.rope)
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
