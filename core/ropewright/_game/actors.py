"""Orbs, chasers and turrets. Each acts while the player stands still."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from ropewright._game.arena import Arena, ChaserRules, Disc, TurretRules
from ropewright._game.bullets import Bullet, joined
from ropewright._game.moment import Cause, Ending, Moment
from ropewright._game.pack import Pack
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
    return player if squared_distance(post, player) <= rules.zone**2 else post


def _chase(arena: Arena, moment: Moment, chaser: Disc, rules: ChaserRules) -> tuple[Disc, Strike | None]:
    target = chase_target(chaser, rules, moment.player)
    return strike_along(arena, moment, chaser, step_towards(chaser.centre, target, stride_at(rules.pace, moment.tick)))


def move_chasers(arena: Arena, moment: Moment) -> None:
    chasers = moment.chasers
    if isinstance(chasers, Pack):
        centres, doubtful = chasers.forecast(moment.tick, moment.player, arena.radius)
        moves = [_chase(arena, moment, chasers[place], arena.chasers[place]) for place in doubtful]
        for place, (chaser, _) in zip(doubtful, moves, strict=True):
            centres[:, place] = chaser.centre
        moment.chasers = Pack(chasers.breed, centres)
    elif chasers:
        moves = [_chase(arena, moment, chaser, rules) for chaser, rules in zip(chasers, arena.chasers, strict=True)]
        moment.chasers = tuple(chaser for chaser, _ in moves)
    else:
        return
    settle(moment, "chaser", (strike for _, strike in moves))


def aim_from(centre: Point, player: Point) -> Point:
    return subtract(player, centre) if player != centre else (1, 0)


def is_in_range(turret: TurretRules, player: Point) -> bool:
    return turret.range is None or squared_distance(turret.centre, player) <= turret.range**2


def fire_turrets(arena: Arena, moment: Moment) -> None:
    tick, player, turrets = moment.tick, moment.player, arena.turrets
    if loaded := [place for place, last in enumerate(moment.last_shots) if tick - last >= turrets[place].period]:
        last_shots, fired = list(moment.last_shots), []
        for place in loaded:
            if is_in_range(turret := turrets[place], player):
                last_shots[place] = tick
                fired.append(Bullet(turret.shot, turret.centre, aim_from(turret.centre, player), turret.bullet_pace, 0))
        moment.last_shots, moment.bullets = tuple(last_shots), joined(moment.bullets, fired)
