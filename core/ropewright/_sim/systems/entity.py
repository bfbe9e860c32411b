"""An entity with a path or a spin moves as the other markers do. It has no effect on the player."""

from ropewright._sim.data import Disc
from ropewright._sim.markers.places import Places
from ropewright._sim.state import GameState
from ropewright._sim.system import MarkerState, System, still_marker
from ropewright._sim.world import World


class EntitySystem(System[Disc, None]):
    def __init__(self, rows: list[Disc], slot: int) -> None:
        super().__init__(rows, slot)
        self.places = Places(rows)

    def start(self, tick: int) -> None:
        return None

    def markers(self, world: World, state: GameState) -> list[MarkerState]:
        return [self.placed(state, row, still_marker(disc, False)) for row, disc in enumerate(self.rows)]
