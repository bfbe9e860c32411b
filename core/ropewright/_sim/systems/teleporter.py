"""A new touch of a teleporter puts the player at its exit. It is shut while the player would not fit there."""

from typing import NamedTuple

from ropewright._sim.data import Disc
from ropewright._sim.geometry.lattice import Point, add, subtract
from ropewright._sim.geometry.sweep import END
from ropewright._sim.leg import Leg
from ropewright._sim.markers.places import Places
from ropewright._sim.overlays import Overlay, link
from ropewright._sim.state import GameState
from ropewright._sim.system import MarkerState, System, still_marker
from ropewright._sim.world import World


class TeleporterData(NamedTuple):
    disc: Disc
    exit: Point  # at the drawn place


class TeleporterSystem(System[TeleporterData, frozenset[str]]):
    """The value holds the ids of the teleporters that the player is on, whose touch is therefore not new."""

    def __init__(self, rows: list[TeleporterData], slot: int) -> None:
        super().__init__(rows, slot)
        self.places = Places([row.disc for row in rows])

    def start(self, tick: int) -> frozenset[str]:
        return frozenset()

    def carry_over(self, world: World, state: GameState, earlier_rows: list[TeleporterData]) -> None:
        """Keep the value, so that an edit does not send away a player who has just arrived."""

    def _exit(self, state: GameState, row: int) -> Point:
        """Return a teleporter's exit in this tick. It keeps its offset from the centre."""
        disc, place = self.rows[row]
        return add(self.places.centre_at(state, row, END), subtract(place, disc.centre))

    def cut_short(self, world: World, state: GameState, leg: Leg) -> None:
        touches = []
        for row, name, time in self.places.touches(state, leg):
            if name not in self.value(state) and world.has_room(state, place := self._exit(state, row)):
                touches.append((time, place, name))
        if touches:
            time, place, name = min(touches)  # The exit settles a tie, so the order of the file plays no part.
            leg.jump(time, name, place)

    def visit(self, state: GameState, leg: Leg) -> None:
        self.store(state, self.places.held(state, leg))

    def markers(self, world: World, state: GameState) -> list[MarkerState]:
        return [
            self.placed(state, row, still_marker(disc, not world.has_room(state, self._exit(state, row))))
            for row, (disc, _) in enumerate(self.rows)
        ]

    def overlays(self, row: TeleporterData, marker: MarkerState) -> list[Overlay]:
        place = add(marker.centre, subtract(row.exit, row.disc.centre))
        return [link(place, max(1, row.disc.radius))]  # An overlay with no radius is not drawn.

    def tally(self, world: World, state: GameState) -> frozenset[object]:
        return frozenset([state.tick] if any(state.jump) else [])
