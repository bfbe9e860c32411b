"""A pickup is collected by a touch, and no goal counts until all the required ones are.

One that is cargo is collected only when the hands take it.
"""

from typing import Any, NamedTuple

from ropewright._sim.data import Disc
from ropewright._sim.geometry.lattice import Point
from ropewright._sim.leg import Leg
from ropewright._sim.markers.places import Places
from ropewright._sim.state import GameState, Load
from ropewright._sim.system import MarkerState, System, still_marker
from ropewright._sim.systems.hands import Offer, offers_of
from ropewright._sim.world import World


class PickupData(NamedTuple):
    id: str
    centre: Point
    radius: int
    is_optional: bool = False
    rope: int = 0  # that it adds to the limit
    cargo: str = ""


class Progress(NamedTuple):
    collected: frozenset[object]  # ids, also of those since deleted, so that undoing the deletion revives none
    left: int  # of the required ones
    mislaid: tuple[str, ...] = ()  # the ids of the cargo that an edit took out of the player's hands


def _disc_of(pickup: PickupData) -> Disc:
    return Disc(pickup.id, pickup.centre, pickup.radius)


def _count_required(pickups: list[PickupData]) -> int:
    return len([pickup for pickup in pickups if not pickup.is_optional])


class PickupSystem(System[PickupData, Progress]):
    def __init__(self, rows: list[PickupData], slot: int) -> None:
        super().__init__(rows, slot)
        self.places = Places([_disc_of(pickup) for pickup in rows])
        self._has_rope = any(pickup.rope for pickup in rows)
        self._pieces = {pickup.id: pickup for pickup in rows if pickup.cargo}

    def start(self, tick: int) -> Progress:
        return Progress(frozenset(), _count_required(self.rows))

    def carry_over(self, world: World, state: GameState, earlier_rows: list[PickupData]) -> None:
        """Free the hands if their cargo is gone. An undo puts it back in them, or at its place if they are full."""
        progress, pieces = self.value(state), self._pieces
        held = [state.load.id, *progress.mislaid] if state.load else list(progress.mislaid)
        present = [name for name in held if name in pieces]
        state.load = Load(present[0], pieces[present[0]].cargo) if present else None
        collected = progress.collected - frozenset(present[1:])
        left = _count_required([pickup for pickup in self.rows if pickup.id not in collected])
        self.store(state, Progress(collected, left, tuple(name for name in held if name not in pieces)))

    def _waiting(self, state: GameState) -> list[PickupData]:
        collected = self.value(state).collected
        return [pickup for pickup in self.rows if pickup.id not in collected]

    def _touch_times(self, state: GameState, leg: Leg) -> list[tuple[PickupData, int]]:
        """Return the pickups that the leg would collect if nothing stopped it, each with its time."""
        times = []
        for row, name, time in self.places.touches(state, leg):
            if name not in self.value(state).collected and name not in self._pieces:
                times.append((self.rows[row], time))
        if self._pieces:
            times += [(self._pieces[each.id], each.time) for each in leg.handovers() if each.id in self._pieces]
        return times

    def offers(self, state: GameState, leg: Leg) -> list[Offer]:
        collected, offers = self.value(state).collected, []
        for row in self.places.near(leg.box):
            pickup = self.rows[row]
            if pickup.cargo and pickup.id not in collected:
                offers += offers_of(self.places, row, pickup.id, pickup.cargo, True, state, leg)
        return offers

    def ready_time(self, state: GameState, leg: Leg) -> int | None:
        times = [time for pickup, time in self._touch_times(state, leg) if not pickup.is_optional]
        return max(times, default=0) if len(times) == self.value(state).left else None

    def cut_short(self, world: World, state: GameState, leg: Leg) -> None:
        if self._has_rope and world.rope_limit is not None and not leg.is_passing:
            for pickup, time in self._touch_times(state, leg):
                if pickup.rope:
                    leg.pause(time, leg.resting_place(time))

    def visit(self, state: GameState, leg: Leg) -> None:
        times = self._touch_times(state, leg)
        if taken := [pickup for pickup, time in times if time <= leg.time]:
            for pickup, time in times:
                # A walk goes past one only while the rope is unlimited, and then it adds nothing.
                if time == leg.time or (leg.is_passing and time < leg.time):
                    leg.added_rope += pickup.rope
            collected, left, mislaid = self.value(state)
            collected = collected.union([pickup.id for pickup in taken])
            self.store(state, Progress(collected, left - _count_required(taken), mislaid))

    def sending(self, state: GameState) -> frozenset[object]:
        return self.value(state).collected

    def left(self, state: GameState) -> int:
        return self.value(state).left

    def refusal(self, world: World, state: GameState, name: str) -> str:
        return "Your hands are full" if state.load and name in self._pieces else ""

    def describe(self, world: World, state: GameState, is_brief: bool) -> dict[str, Any]:
        waiting = tuple(pickup.id for pickup in self._waiting(state))
        return {"pickups": waiting, "carrying": state.load.id if state.load else None}

    def markers(self, world: World, state: GameState) -> list[MarkerState]:
        collected = self.value(state).collected
        return [
            self.placed(
                state, row, still_marker(_disc_of(pickup), state.load is not None and pickup.id in self._pieces)
            )
            for row, pickup in enumerate(self.rows)
            if pickup.id not in collected
        ]

    def tally(self, world: World, state: GameState) -> frozenset[object]:
        return self.value(state).collected
