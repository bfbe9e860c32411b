"""A pickup is collected by a touch, and no goal counts until all are."""

from typing import Any, NamedTuple

from ropewright._sim.data import Disc
from ropewright._sim.geometry.grid import Grid
from ropewright._sim.geometry.lattice import segment_box
from ropewright._sim.leg import Leg
from ropewright._sim.state import GameState
from ropewright._sim.system import Sprite, System, still_sprite
from ropewright._sim.world import World


class Progress(NamedTuple):
    collected: frozenset[object]  # ids, also of those since deleted, so that undoing the deletion revives none
    left: int


class PickupSystem(System[Disc, Progress]):
    def __init__(self, rows: list[Disc], slot: int) -> None:
        super().__init__(rows, slot)
        self._grid: Grid[int] = Grid()
        for place, pickup in enumerate(rows):
            self._grid.insert(place, segment_box(pickup.centre, pickup.centre, pickup.radius))

    def start(self, tick: int) -> Progress:
        return Progress(frozenset(), len(self.rows))

    def carry_over(self, world: World, state: GameState, earlier_rows: list[Disc]) -> None:
        self.store(state, Progress(self.value(state).collected, len(self._waiting(state))))

    def _waiting(self, state: GameState) -> list[Disc]:
        collected = self.value(state).collected
        return [pickup for pickup in self.rows if pickup.id not in collected]

    def _touch_times(self, state: GameState, leg: Leg) -> dict[str, int]:
        times, collected = {}, self.value(state).collected
        for place in self._grid.query(leg.box):
            pickup = self.rows[place]
            if pickup.id not in collected and (time := leg.touch_time(pickup)) is not None:
                times[pickup.id] = time
        return times

    def ready_time(self, state: GameState, leg: Leg) -> int | None:
        times = self._touch_times(state, leg)
        return max(times.values(), default=0) if len(times) == self.value(state).left else None

    def visit(self, state: GameState, leg: Leg) -> None:
        if taken := [name for name, time in self._touch_times(state, leg).items() if time <= leg.time]:
            collected, left = self.value(state)
            self.store(state, Progress(collected.union(taken), left - len(taken)))

    def describe(self, world: World, state: GameState, is_brief: bool) -> dict[str, Any]:
        return {"pickups": tuple(pickup.id for pickup in self._waiting(state))}

    def sprites(self, world: World, state: GameState) -> list[Sprite]:
        return [still_sprite(pickup, False) for pickup in self._waiting(state)]

    def tally(self, state: GameState) -> frozenset[object]:
        return self.value(state).collected
