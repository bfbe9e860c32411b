"""Hazards that move while the player and the rope stand still."""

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
    is_cut: bool = False  # whether it is the rope that was struck


def strike_along(world: World, state: GameState, disc: Disc, end: Point, deadline: int) -> tuple[Disc, Strike | None]:
    """Return the disc moved to `end`, or only as far as it goes if it strikes by the deadline, and any strike.

    A blade strikes the rope too, unless it reaches the player as soon.
    """
    time, is_cut = disc_touch(disc.centre, end, state.player, disc.radius + world.radius), False
    if disc.id in world.cutting and state.rope:
        cut = world.stretches.touch_time(state.rope, disc.centre, end, disc.radius)
        if cut is not None and (time is None or cut < time):
            time, is_cut = cut, True
    if time is None or time > deadline or world.is_harmless:
        return Disc(disc.id, end, disc.radius), None
    place = add(disc.centre, scaled(subtract(end, disc.centre), time, END))
    return Disc(disc.id, place, disc.radius), Strike(time, disc.id, is_cut)


def strike_along_line(world: World, state: GameState, disc: Disc, line: Sequence[Point]) -> tuple[Disc, Strike | None]:
    """Return the disc moved to each of these points in turn, until it strikes, and any strike."""
    for index, end in enumerate(line):
        disc, strike = strike_along(world, state, disc, end, END)
        if strike:
            return disc, Strike((index * END + strike.time) // len(line), strike.by, strike.is_cut)
    return disc, None


def true_strike(strike: Strike, times: Sequence[int]) -> Strike:
    """Return a strike on a line with its time in the tick, given the times at which the line's points are reached."""
    index, share = divmod(strike.time * len(times), END)
    since, until = [0, *times, END][index : index + 2]
    return Strike(since + (until - since) * share // END, strike.by, strike.is_cut)


def lose_to_first(state: GameState, cause: str, strikes: Sequence[Strike | None]) -> None:
    if landed := [strike for strike in strikes if strike]:
        first = min(landed, key=lambda strike: (strike.time, strike.by if strike.is_cut else ""))
        state.ending = Ending("cut" if first.is_cut else cause, first.by)
