"""A new touch of a checkpoint makes the end of that tick the place that a retry goes back to."""

from typing import Any, NamedTuple

from ropewright._sim.data import Disc
from ropewright._sim.leg import Leg
from ropewright._sim.markers.places import Places
from ropewright._sim.state import GameState
from ropewright._sim.system import MarkerState, System, still_marker
from ropewright._sim.world import World


class Touches(NamedTuple):
    current: str | None
    newest: str | None  # newly touched in the tick under way
    held: frozenset[str]  # those that the player is on, whose touch is therefore not new


class CheckpointSystem(System[Disc, Touches]):
    def __init__(self, rows: list[Disc], slot: int) -> None:
        super().__init__(rows, slot)
        self.places = Places(rows)

    def start(self, tick: int) -> Touches:
        return Touches(None, None, frozenset())

    def carry_over(self, world: World, state: GameState, earlier_rows: list[Disc]) -> None:
        current, _, held = self.value(state)
        if current and all(checkpoint.id != current for checkpoint in self.rows):
            self.store(state, Touches(None, None, held))
            state.saved = None

    def visit(self, state: GameState, leg: Leg) -> None:
        current, newest, earlier = self.value(state)
        touches, latest = self.places.touches(state, leg), 0
        if not (touches or earlier):
            return
        for _, name, time in touches:
            if name not in earlier and latest <= time <= leg.time:
                latest, newest = time, name
        held = self.places.held(state, leg)
        self.store(state, Touches(current, newest, frozenset([touch.id for touch in touches if touch.id in held])))

    def end_tick(self, state: GameState) -> bool:
        """A tick that ends the game sets none, since a retry would find the game over."""
        current, newest, held = self.value(state)
        is_set = newest is not None and state.ending is None
        self.store(state, Touches(newest if is_set else current, None, held))
        return is_set

    def describe(self, world: World, state: GameState, is_brief: bool) -> dict[str, Any]:
        return {"checkpoint": self.value(state).current}

    def markers(self, world: World, state: GameState) -> list[MarkerState]:
        current = self.value(state).current
        return [self.placed(state, row, still_marker(disc, disc.id != current)) for row, disc in enumerate(self.rows)]

    def tally(self, world: World, state: GameState) -> frozenset[object]:
        return frozenset([state.saved.state.tick] if state.saved else [])
