"""A new touch of a socket plugs the rope in, so that it runs straight from the socket's centre."""

from typing import NamedTuple

from ropewright._sim.data import Disc
from ropewright._sim.geometry.lattice import Point
from ropewright._sim.leg import Leg, Plug
from ropewright._sim.markers.places import Places
from ropewright._sim.overlays import Overlay, limit
from ropewright._sim.rope.rope import LENGTH_PER_UNIT, straight_rope
from ropewright._sim.rope.supply import with_limit
from ropewright._sim.state import GameState
from ropewright._sim.system import MarkerState, System
from ropewright._sim.world import World

_WIDEST_CIRCLE = 2_000_000  # units; a longer rope is as good as unlimited, and its reach is not drawn


class SocketData(NamedTuple):
    disc: Disc
    limit: int | None  # of the rope; None keeps the present one


def _can_plug(world: World, socket: SocketData, time: int, place: Point) -> bool:
    """Return whether a straight rope could join the socket to a player who touches it at this time and place."""
    most = world.rope_limit if socket.limit is None else socket.limit * LENGTH_PER_UNIT
    needed = straight_rope(socket.disc.centre, place).length
    if time > 0:  # The player is exactly on the rim, though the place is rounded.
        needed = max(needed, (socket.disc.radius + world.radius) * LENGTH_PER_UNIT)
    return (most is None or needed <= most) and world.can_see(socket.disc.centre, place)


class SocketSystem(System[SocketData, frozenset[str]]):
    """The value holds the ids of the sockets that the player is on, whose touch is therefore not new."""

    def __init__(self, rows: list[SocketData], slot: int) -> None:
        super().__init__(rows, slot)
        self.places = Places([row.disc for row in rows])

    def start(self, tick: int) -> frozenset[str]:
        return frozenset()

    def follow_edit(self, state: GameState, earlier_rows: list[SocketData]) -> None:
        """Let the rope follow a socket that is moved or given another length. Deleting one changes nothing."""
        present = {socket.disc.id: socket for socket in self.rows}
        holders = [disc.id for disc, _ in earlier_rows if disc.centre == state.anchor and disc.id in present]
        if holders and state.supply.plugs:
            state.anchor = present[holders[0]].disc.centre
        source = present.get(state.supply.source)
        if source and source.limit is not None:
            state.supply = with_limit(state.supply, source.limit)

    def carry_over(self, world: World, state: GameState, earlier_rows: list[SocketData]) -> None:
        """Keep the value, so that an edit is no new touch."""

    def cut_short(self, world: World, state: GameState, leg: Leg) -> None:
        held, touches = self.value(state), []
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
        held = self.places.held(state, leg).union([leg.plug.id] if leg.plug else [])
        # Nothing is let go at a pause, so however its place is rounded, a leg uses each socket at most once.
        self.store(state, held.union(self.value(state)) if leg.is_paused else held)

    def markers(self, world: World, state: GameState) -> list[MarkerState]:
        return [
            MarkerState(name, centre, centre, state.rope is not None and centre == state.anchor, state.rope is None)
            for (name, centre, _), _ in self.rows
        ]

    def overlays(self, row: SocketData, marker: MarkerState) -> list[Overlay]:
        return [limit(marker.centre, row.limit)] if row.limit and row.limit <= _WIDEST_CIRCLE else []

    def tally(self, world: World, state: GameState) -> frozenset[object]:
        return frozenset([state.supply.plugs] if state.supply.plugs else [])
