"""A new touch of a teleporter puts the player at its exit. It is shut while the player would not fit there."""

from typing import NamedTuple

from ropewright._sim.data import Disc
from ropewright._sim.geometry.lattice import Point
from ropewright._sim.leg import Leg
from ropewright._sim.overlays import Overlay, link
from ropewright._sim.state import GameState
from ropewright._sim.system import MarkerState, System, still_marker
from ropewright._sim.world import World


class TeleporterData(NamedTuple):
    disc: Disc
    exit: Point


class TeleporterSystem(System[TeleporterData, frozenset[str]]):
    """The value holds the ids of the teleporters that the player is on, whose touch is therefore not new."""

    def start(self, tick: int) -> frozenset[str]:
        return frozenset()

    def carry_over(self, world: World, state: GameState, earlier_rows: list[TeleporterData]) -> None:
        """Keep the value, so that an edit does not send away a player who has just arrived."""

    def cut_short(self, world: World, state: GameState, leg: Leg) -> None:
        held, touches = self.value(state), []
        for disc, place in self.rows:
            time = None if disc.id in held else leg.touch_time(disc)
            if time is not None and world.has_room(state, place):
                touches.append((time, place, disc.id))
        if touches:
            time, place, name = min(touches)  # The exit settles a tie, so the order of the file plays no part.
            leg.jump(time, name, place)

    def visit(self, state: GameState, leg: Leg) -> None:
        self.store(state, frozenset([row.disc.id for row in self.rows if leg.ends_on(row.disc)]))

    def markers(self, world: World, state: GameState) -> list[MarkerState]:
        return [still_marker(row.disc, not world.has_room(state, row.exit)) for row in self.rows]

    def overlays(self, row: TeleporterData, marker: MarkerState) -> list[Overlay]:
        return [link(row.exit, max(1, row.disc.radius))]  # An overlay with no radius is not drawn.

    def tally(self, world: World, state: GameState) -> frozenset[object]:
        return frozenset([state.tick] if any(state.jump) else [])
