"""A chaser is a deadly disc that heads straight for a player in its zone, through walls."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ropewright._sim.data import Disc
from ropewright._sim.geometry.lattice import Box, Point, squared_distance, step_towards, to_pixels
from ropewright._sim.geometry.sweep import END
from ropewright._sim.state import GameState
from ropewright._sim.strikes import lose_to_first, strike_along
from ropewright._sim.system import Sprite, System
from ropewright._sim.track import stride_at
from ropewright._sim.world import World


class ChaserData(NamedTuple):
    home: Disc
    zone: int
    pace: int
    guard: bool


def _zone_centre(row: ChaserData, chaser: Disc) -> Point:
    return row.home.centre if row.guard else chaser.centre


def is_chasing(row: ChaserData, chaser: Disc, player: Point) -> bool:
    return squared_distance(_zone_centre(row, chaser), player) <= row.zone * row.zone


class ChaserSystem(System[ChaserData, Sequence[Disc]]):
    cause = "chaser"

    def start(self, tick: int) -> Sequence[Disc]:
        return [row.home for row in self.rows]

    def carry_over(self, world: World, state: GameState, earlier_rows: list[ChaserData]) -> None:
        """One whose home has moved goes there."""
        homes = {row.home.id: row.home.centre for row in earlier_rows}
        places = {chaser.id: chaser.centre for chaser in self.value(state)}
        chasers = [
            Disc(name, places[name] if homes.get(name) == home else home, radius)
            for name, home, radius in self.start(state.tick)
        ]
        self.store(state, chasers)

    def _with_rows(self, state: GameState) -> list[tuple[ChaserData, Disc]]:
        return list(zip(self.rows, self.value(state), strict=True))

    def after_player(self, world: World, state: GameState) -> None:
        moves = []
        for row, chaser in self._with_rows(state):
            target = state.player if is_chasing(row, chaser, state.player) else _zone_centre(row, chaser)
            end = step_towards(chaser.centre, target, stride_at(row.pace, state.tick))
            moves.append(strike_along(world, state, chaser, end, END))
        self.store(state, [chaser for chaser, _ in moves])
        lose_to_first(state, self.cause, [strike for _, strike in moves])

    def hazards(self, world: World, state: GameState, box: Box) -> Sequence[Disc]:
        return self.value(state)

    def describe(self, world: World, state: GameState, is_brief: bool) -> dict[str, Any]:
        return {"chasers": {chaser.id: to_pixels(chaser.centre) for chaser in (() if is_brief else self.value(state))}}

    def sprites(self, world: World, state: GameState) -> list[Sprite]:
        return [
            Sprite(chaser.id, chaser.centre, _zone_centre(row, chaser), is_chasing(row, chaser, state.player), False)
            for row, chaser in self._with_rows(state)
        ]

    def tally(self, state: GameState) -> frozenset[object]:
        return frozenset(chaser.id for row, chaser in self._with_rows(state) if is_chasing(row, chaser, state.player))
