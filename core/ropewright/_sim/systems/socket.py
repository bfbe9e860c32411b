"""A new touch of a socket plugs the rope in, so that it runs straight from the socket's centre."""

from typing import NamedTuple

from ropewright._sim.data import Disc
from ropewright._sim.geometry.lattice import Point
from ropewright._sim.leg import Leg, Plug
from ropewright._sim.markers.places import Places
from ropewright._sim.rope.rope import LENGTH_PER_UNIT, straight_rope
from ropewright._sim.state import GameState
from ropewright._sim.system import MarkerState, System
from ropewright._sim.world import World


class SocketData(NamedTuple):
    disc: Disc
    limit: int | None  # of the rope; None keeps the present one


class Sockets(NamedTuple):
    held: frozenset[str]  # those that the player is on, whose touch is therefore not new
    uses: int  # how often the rope has been plugged in


def _can_plug(world: World, socket: SocketData, time: int, place: Point) -> bool:
    """Return whether a straight rope could join the socket to a player who touches it at this time and place."""
    limit = world.rope_limit if socket.limit is None else socket.limit * LENGTH_PER_UNIT
    needed = straight_rope(socket.disc.centre, place).length
    if time > 0:  # The player is exactly on the rim, though the place is rounded.
        needed = max(needed, (socket.disc.radius + world.radius) * LENGTH_PER_UNIT)
    return (limit is None or needed <= limit) and world.can_see(socket.disc.centre, place)


class SocketSystem(System[SocketData, Sockets]):
    def __init__(self, rows: list[SocketData], slot: int) -> None:
        super().__init__(rows, slot)
        self.places = Places([row.disc for row in rows])

    def start(self, tick: int) -> Sockets:
        return Sockets(frozenset(), 0)

    def carry_over(self, world: World, state: GameState, earlier_rows: list[SocketData]) -> None:
        """Keep the value, so that an edit is no new touch."""

    def cut_short(self, world: World, state: GameState, leg: Leg) -> None:
        held, touches = self.value(state).held, []
        for index, name, time in self.places.touches(state, leg) if state.rope and not leg.is_passing else []:
            socket = self.rows[index]
            if name not in held and time <= leg.time:
                # The place settles a tie, and then the greater length, so the order of the file plays no part.
                touches.append((time, socket.disc.centre, 1 if socket.limit is None else -socket.limit, index))
        for time, centre, _, index in sorted(touches):
            socket = self.rows[index]
            place = leg.resting_place(time, socket.disc)
            if _can_plug(world, socket, time, place):
                leg.pause(time, place, Plug(socket.disc.id, centre, socket.limit))
                return

    def visit(self, state: GameState, leg: Leg) -> None:
        if leg.is_passing:
            return
        (earlier, uses), held = self.value(state), self.places.held(state, leg)
        if leg.plug:
            held, uses = held.union([leg.plug.id]), uses + 1
        # Nothing is let go at a pause, so however its place is rounded, a leg uses each socket at most once.
        self.store(state, Sockets(held.union(earlier) if leg.is_paused else held, uses))

    def markers(self, world: World, state: GameState) -> list[MarkerState]:
        return [
            MarkerState(name, centre, centre, state.rope is not None and centre == state.anchor, state.rope is None)
            for (name, centre, _), _ in self.rows
        ]

    def tally(self, world: World, state: GameState) -> frozenset[object]:
        uses = self.value(state).uses
        return frozenset([uses] if uses else [])
