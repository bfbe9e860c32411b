"""Orbs, chasers and turrets. Each acts while the player stands still."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from ropewright._game.arena import Arena, ChaserRules, Disc, TurretRules
from ropewright._game.bullets import Bullet, joined
from ropewright._game.moment import Cause, Ending, Moment
from ropewright._geometry.lattice import (
    Point,
    add,
    scaled,
    squared_distance,
    step_towards,
    subtract,
)
from ropewright._geometry.sweep import END, disc_touch
from ropewright._model.motion import stride_at


class Strike(NamedTuple):
    time: int
    by: str


def strike_along(
    arena: Arena, moment: Moment, disc: Disc, end: Point, deadline: int = END
) -> tuple[Disc, Strike | None]:
    """The disc moved to `end`, or only as far as the player if it touches them by the deadline."""
    time = disc_touch(disc.centre, end, moment.player, disc.radius + arena.radius)
    if time is None or time > deadline or arena.is_harmless:
        return Disc(disc.id, end, disc.radius), None
    return disc._replace(centre=add(disc.centre, scaled(subtract(end, disc.centre), time, END))), Strike(time, disc.id)


def settle(moment: Moment, cause: Cause, strikes: Iterable[Strike | None]) -> None:
    if first := min(filter(None, strikes), key=lambda strike: strike.time, default=None):
        moment.ending = Ending(cause, first.by)


def move_orbs(arena: Arena, moment: Moment) -> None:
    orbs, strikes = [], []
    for orb, (home, track) in zip(moment.orbs, arena.orbs, strict=True):
        if track:
            legs = list(pairwise(track.passage(moment.tick)))
            for index, (_, offset) in enumerate(legs):
                orb, strike = strike_along(arena, moment, orb, add(home.centre, offset))
                if strike:
                    strikes.append(Strike((index * END + strike.time) // len(legs), strike.by))
                    break
        orbs.append(orb)
    if orbs:
        moment.orbs = tuple(orbs)
        settle(moment, "orb", strikes)


def chase_target(chaser: Disc, rules: ChaserRules, player: Point) -> Point:
    post = rules.home.centre if rules.guard else chaser.centre
    dx, dy = post[0] - player[0], post[1] - player[1]
    return player if dx * dx + dy * dy <= rules.zone * rules.zone else post


def move_chasers(arena: Arena, moment: Moment) -> None:
    chasers, strikes, player, (x, y) = [], [], moment.player, moment.player
    strides = {pace: stride_at(pace, moment.tick) for pace in arena.chaser_paces}
    for chaser, rules in zip(moment.chasers, arena.chasers, strict=True):
        (name, centre, radius), stride = chaser, strides[rules.pace]
        end, reach = (
            step_towards(centre, chase_target(chaser, rules, player), stride),
            radius + arena.radius + stride + 1,
        )
        if -reach <= centre[0] - x <= reach and -reach <= centre[1] - y <= reach:
            chaser, strike = strike_along(arena, moment, chaser, end)
            strikes.append(strike)
        elif end != centre:
            chaser = Disc(name, end, radius)
        chasers.append(chaser)
    if chasers:
        moment.chasers = tuple(chasers)
        settle(moment, "chaser", strikes)


def aim_from(centre: Point, player: Point) -> Point:
    return subtract(player, centre) if player != centre else (1, 0)


def is_in_range(turret: TurretRules, player: Point) -> bool:
    return turret.range is None or squared_distance(turret.centre, player) <= turret.range**2


def fire_turrets(arena: Arena, moment: Moment) -> None:
    last_shots, fired = [], []
    for turret, last_shot in zip(arena.turrets, moment.last_shots, strict=True):
        if moment.tick - last_shot >= turret.period and is_in_range(turret, moment.player):
            last_shot = moment.tick
            disc = Disc(turret.id, turret.centre, turret.bullet_radius)
            fired.append(Bullet(disc, turret.centre, aim_from(turret.centre, moment.player), turret.bullet_pace, 0))
        last_shots.append(last_shot)
    moment.last_shots = tuple(last_shots)
    moment.bullets = joined(moment.bullets, fired)
