"""A pickup is collected by a touch, and no goal counts until all the required ones are."""

from typing import Any, NamedTuple

from ropewright._sim.data import Disc
from ropewright._sim.geometry.lattice import Point
from ropewright._sim.leg import Leg
from ropewright._sim.markers.places import Places
from ropewright._sim.state import GameState
from ropewright._sim.system import MarkerState, System, still_marker
from ropewright._sim.world import World


class PickupData(NamedTuple):
    id: str
    centre: Point
    radius: int
    is_optional: bool = False
    rope: int = 0  # that it adds to the limit


class Progress(NamedTuple):
    collected: frozenset[object]  # ids, also of those since deleted, so that undoing the deletion revives none
    left: int  # of the required ones


def _disc_of(pickup: PickupData) -> Disc:
    return Disc(pickup.id, pickup.centre, pickup.radius)


def _count_required(pickups: list[PickupData]) -> int:
    return len([pickup for pickup in pickups if not pickup.is_optional])


class PickupSystem(System[PickupData, Progress]):
    def __init__(self, rows: list[PickupData], slot: int) -> None:
        super().__init__(rows, slot)
        self.places = Places([_disc_of(pickup) for pickup in rows])
        self._has_rope = any(pickup.rope for pickup in rows)

    def start(self, tick: int) -> Progress:
        return Progress(frozenset(), _count_required(self.rows))

    def carry_over(self, world: World, state: GameState, earlier_rows: list[PickupData]) -> None:
        self.store(state, Progress(self.value(state).collected, _count_required(self._waiting(state))))

    def _waiting(self, state: GameState) -> list[PickupData]:
        collected = self.value(state).collected
        return [pickup for pickup in self.rows if pickup.id not in collected]

    def _touch_times(self, state: GameState, leg: Leg) -> list[tuple[PickupData, int]]:
        times = []
        for row, name, time in self.places.touches(state, leg):
            if name not in self.value(state).collected:
                times.append((self.rows[row], time))
        return times

    def ready_time(self, state: GameState, leg: Leg) -> int | None:
        times = [time for pickup, time in self._touch_times(state, leg) if not pickup.is_optional]
        return max(times, default=0) if len(times) == self.value(state).left else None

    def cut_short(self, world: World, state: GameState, leg: Leg) -> None:
        if self._has_rope and world.rope_limit is not None and not leg.is_passing:
            for pickup, time in self._touch_times(state, leg):
                if pickup.rope:
                    leg.pause(time, leg.resting_place(time))

    def visit(self, state: GameState, leg: Leg) -> None:
        if taken := [pickup for pickup, time in self._touch_times(state, leg) if time <= leg.time]:
            for pickup, time in self._touch_times(state, leg) if self._has_rope else []:
                # A walk goes past one only while the rope is unlimited, and then it adds nothing.
                if time == leg.time or (leg.is_passing and time < leg.time):
                    leg.added_rope += pickup.rope
            collected, left = self.value(state)
            self.store(state, Progress(collected.union([pickup.id for pickup in taken]), left - _count_required(taken)))

    def sending(self, state: GameState) -> frozenset[object]:
        return self.value(state).collected

    def describe(self, world: World, state: GameState, is_brief: bool) -> dict[str, Any]:
        return {"pickups": tuple(pickup.id for pickup in self._waiting(state))}

    def markers(self, world: World, state: GameState) -> list[MarkerState]:
        collected = self.value(state).collected
        return [
            self.placed(state, row, still_marker(_disc_of(pickup), False))
            for row, pickup in enumerate(self.rows)
            if pickup.id not in collected
        ]

    def tally(self, world: World, state: GameState) -> frozenset[object]:
        return self.value(state).collected
