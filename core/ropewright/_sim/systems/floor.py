"""A floor multiplies the speed of a player whose centre is on it as a tick begins, and adds its flow to their walk."""

from collections.abc import Sequence
from typing import NamedTuple

from ropewright._sim.footing import Footing
from ropewright._sim.geometry.grid import Grid
from ropewright._sim.geometry.lattice import Point, divide_rounded
from ropewright._sim.geometry.outline import Outline
from ropewright._sim.state import GameState
from ropewright._sim.system import MarkerState, System
from ropewright._sim.world import World

NORMAL_SPEED = 10**12  # A floor's speed is compiled as a multiple of one part in this many.


class FloorData(NamedTuple):
    id: str
    outline: Sequence[Point]
    speed: int
    flow: Point  # This is a pace along each axis.


class FloorSystem(System[FloorData, None]):
    """The floors that are more than paint, in the order of the file. They have no state."""

    is_ground = True

    def __init__(self, rows: list[FloorData], slot: int) -> None:
        super().__init__(rows, slot)
        self._outlines = [Outline(row.outline) for row in rows]
        self._grid: Grid[int] = Grid()
        for place, outline in enumerate(self._outlines):
            self._grid.insert(place, outline.box)

    def start(self, tick: int) -> None:
        return None

    def footing(self, world: World, state: GameState) -> Footing | None:
        if world.pace is None:
            return None
        for place in sorted(self._grid.query((*state.player, *state.player)))[::-1]:
            row = self.rows[place]
            if world.acts(state, row.id) and self._outlines[place].compare_distance(state.player, 0) <= 0:
                return Footing(divide_rounded(world.pace * row.speed, NORMAL_SPEED), row.flow)
        return None

    def markers(self, world: World, state: GameState) -> list[MarkerState]:
        return []
