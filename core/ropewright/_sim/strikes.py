"""Hazards that move while the player stands still."""

from collections.abc import Sequence
from typing import NamedTuple

from ropewright._sim.data import Disc
from ropewright._sim.geometry.lattice import Point, add, scaled, subtract
from ropewright._sim.geometry.sweep import END, disc_touch
from ropewright._sim.state import Ending, GameState
from ropewright._sim.world import World


class Strike(NamedTuple):
    time: int
    by: str


def strike_along(world: World, state: GameState, disc: Disc, end: Point, deadline: int) -> tuple[Disc, Strike | None]:
    """Return the disc moved to `end`, or only as far as the player if it strikes by the deadline, and any strike."""
    time = disc_touch(disc.centre, end, state.player, disc.radius + world.radius)
    if time is None or time > deadline or world.is_harmless:
        return Disc(disc.id, end, disc.radius), None
    place = add(disc.centre, scaled(subtract(end, disc.centre), time, END))
    return Disc(disc.id, place, disc.radius), Strike(time, disc.id)


def strike_along_line(world: World, state: GameState, disc: Disc, line: Sequence[Point]) -> tuple[Disc, Strike | None]:
    """Return the disc moved to each of these points in turn, until it strikes the player, and any strike."""
    for index, end in enumerate(line):
        disc, strike = strike_along(world, state, disc, end, END)
        if strike:
            return disc, Strike((index * END + strike.time) // len(line), strike.by)
    return disc, None


def lose_to_first(state: GameState, cause: str, strikes: Sequence[Strike | None]) -> None:
    if landed := [strike for strike in strikes if strike]:
        state.ending = Ending(cause, min(landed, key=lambda strike: strike.time).by)
