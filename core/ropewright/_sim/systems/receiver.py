"""A receiver takes one piece of the cargo that it wants, and no goal counts until all the required ones are filled."""

from typing import Any, NamedTuple

from ropewright._sim.data import Disc
from ropewright._sim.geometry.lattice import Point
from ropewright._sim.leg import Leg
from ropewright._sim.markers.places import Places
from ropewright._sim.state import GameState
from ropewright._sim.system import MarkerState, System
from ropewright._sim.systems.hands import Offer, offers_of
from ropewright._sim.world import World


class ReceiverData(NamedTuple):
    id: str
    centre: Point
    radius: int
    wants: str
    is_optional: bool = False


class ReceiverSystem(System[ReceiverData, frozenset[object]]):
    """The value holds the ids of the filled receivers. Deleted ones stay in it, so that an undo empties none."""

    def __init__(self, rows: list[ReceiverData], slot: int) -> None:
        super().__init__(rows, slot)
        self.places = Places([Disc(row.id, row.centre, row.radius) for row in rows])
        self._by_id = {row.id: row for row in rows}

    def start(self, tick: int) -> frozenset[object]:
        return frozenset()

    def carry_over(self, world: World, state: GameState, earlier_rows: list[ReceiverData]) -> None:
        """Keep the value, so that a filled one stays filled whatever it wants now."""

    def offers(self, state: GameState, leg: Leg) -> list[Offer]:
        filled, offers = self.value(state), []
        for row in self.places.near(leg.box):
            receiver = self.rows[row]
            if receiver.id not in filled:
                offers += offers_of(self.places, row, receiver.id, receiver.wants, False, state, leg)
        return offers

    def ready_time(self, state: GameState, leg: Leg) -> int | None:
        times = [
            each.time for each in leg.handovers() if each.id in self._by_id and not self._by_id[each.id].is_optional
        ]
        return max(times, default=0) if len(times) == self.left(state) else None

    def visit(self, state: GameState, leg: Leg) -> None:
        if filled := [each.id for each in leg.handovers() if each.time <= leg.time and each.id in self._by_id]:
            self.store(state, self.value(state).union(filled))

    def sending(self, state: GameState) -> frozenset[object]:
        return self.value(state)

    def left(self, state: GameState) -> int:
        filled = self.value(state)
        return len([row for row in self.rows if not (row.is_optional or row.id in filled)])

    def describe(self, world: World, state: GameState, is_brief: bool) -> dict[str, Any]:
        filled = self.value(state)
        return {"delivered": tuple(sorted([row.id for row in self.rows if row.id in filled]))}

    def markers(self, world: World, state: GameState) -> list[MarkerState]:
        filled = self.value(state)
        return [
            self.placed(state, row, MarkerState(each.id, each.centre, each.centre, each.id in filled, False))
            for row, each in enumerate(self.rows)
        ]

    def refusal(self, world: World, state: GameState, name: str) -> str:
        is_waiting = name in self._by_id and name not in self.value(state)
        return "It wants: " + self._by_id[name].wants if is_waiting else ""

    def tally(self, world: World, state: GameState) -> frozenset[object]:
        return self.value(state)
