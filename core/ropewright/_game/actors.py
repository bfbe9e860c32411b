"""Orbs, chasers, turrets and bullets. Each moves while the player stands still."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ropewright._game.arena import Arena, ChaserRules, Disc
from ropewright._game.moment import Bullet, Cause, Ending, Moment
from ropewright._geometry.lattice import (
    ORIGIN,
    Box,
    Point,
    add,
    box_sum,
    cross,
    dot,
    scaled,
    segment_box,
    squared_distance,
    step_towards,
    subtract,
    with_length,
)
from ropewright._geometry.outline import Outline
from ropewright._geometry.sweep import END, disc_touch, first_touch
from ropewright._model.motion import stride


class _Strike(NamedTuple):
    time: int
    by: str


def _strike(arena: Arena, moment: Moment, disc: Disc, end: Point, deadline: int = END) -> tuple[Disc, _Strike | None]:
    """The disc moved to `end`, or only as far as the player if it touches them by the deadline."""
    time = disc_touch(disc.centre, end, moment.player, disc.radius + arena.radius)
    if time is None or time > deadline or arena.is_harmless:
        return disc._replace(centre=end), None
    return disc._replace(centre=add(disc.centre, scaled(subtract(end, disc.centre), time, END))), _Strike(time, disc.id)


def _settle(moment: Moment, cause: Cause, strikes: Iterable[_Strike | None]) -> None:
    if first := min(filter(None, strikes), key=lambda strike: strike.time, default=None):
        moment.ending = Ending(cause, first.by)


def move_orbs(arena: Arena, moment: Moment) -> None:
    orbs, strikes = [], []
    for orb, (home, track) in zip(moment.orbs, arena.orbs, strict=True):
        if track:
            legs = list(pairwise(track.passage(moment.tick)))
            for index, (_, offset) in enumerate(legs):
                orb, strike = _strike(arena, moment, orb, add(home.centre, offset))
                if strike:
                    strikes.append(_Strike((index * END + strike.time) // len(legs), strike.by))
                    break
        orbs.append(orb)
    moment.orbs = tuple(orbs)
    _settle(moment, "orb", strikes)


def chase_target(chaser: Disc, rules: ChaserRules, player: Point) -> Point:
    post = rules.home.centre if rules.guard else chaser.centre
    return player if squared_distance(post, player) <= rules.zone**2 else post


def move_chasers(arena: Arena, moment: Moment) -> None:
    moves = []
    for chaser, rules in zip(moment.chasers, arena.chasers, strict=True):
        target, speed = chase_target(chaser, rules, moment.player), rules.speed
        moves.append(_strike(arena, moment, chaser, step_towards(chaser.centre, target, stride(speed, moment.tick))))
    moment.chasers = tuple(chaser for chaser, _ in moves)
    _settle(moment, "chaser", (strike for _, strike in moves))


def aim_from(centre: Point, player: Point) -> Point:
    return subtract(player, centre) if player != centre else (1, 0)


def fire_turrets(arena: Arena, moment: Moment) -> None:
    last_shots, fired = [], []
    for turret, last_shot in zip(arena.turrets, moment.last_shots, strict=True):
        in_range = turret.range is None or squared_distance(turret.centre, moment.player) <= turret.range**2
        if in_range and moment.tick - last_shot >= turret.period:
            last_shot = moment.tick
            disc = Disc(turret.id, turret.centre, turret.bullet_radius)
            fired.append(Bullet(disc, turret.centre, aim_from(turret.centre, moment.player), turret.bullet_speed, 0))
        last_shots.append(last_shot)
    moment.last_shots = tuple(last_shots)
    moment.bullets += tuple(fired)


def _leaving_time(area: Box, start: Point, end: Point) -> int | None:
    """When a move crosses the level's edge outwards. A bullet from a turret outside the level may fly in."""
    times = []
    for axis in (0, 1):
        step = end[axis] - start[axis]
        edge = area[axis + 2] if step > 0 else area[axis]
        if (end[axis] - edge) * step > 0:
            times.append(max(0, (edge - start[axis]) * END // step))
    return min(times, default=None)


def move_bullets(arena: Arena, moment: Moment) -> None:
    flying, strikes = [], []
    for disc, muzzle, aim, speed, flown in moment.bullets:
        flown += stride(speed, moment.tick)
        start, end = disc.centre, add(muzzle, with_length(aim, flown))
        if disc.radius + arena.radius == 0 and cross(aim, subtract(moment.player, muzzle)) == 0:
            # Two points: rounding must not take the bullet past a player who is on its true line.
            is_passed = dot(aim, subtract(moment.player, start)) >= 0 >= dot(aim, subtract(moment.player, end))
            end = moment.player if is_passed else end
        spent = _leaving_time(arena.area, start, end)
        if wall := first_touch(arena.obstacles.near(segment_box(start, end, disc.radius)), start, end, disc.radius):
            spent = wall[0] if spent is None else min(spent, wall[0])
        disc, strike = _strike(arena, moment, disc, end, END if spent is None else spent)
        if strike or spent is None:
            flying.append(Bullet(disc, muzzle, aim, speed, flown))
        strikes.append(strike)
    moment.bullets = tuple(flying)
    _settle(moment, "bullet", strikes)


def sweep_bullets(moment: Moment, moves: Iterable[tuple[Outline, Point]]) -> None:
    """Remove the bullets that these solids pass over as each makes its step."""
    if not moment.bullets:
        return
    xs, ys = np.array([bullet.disc.centre for bullet in moment.bullets]).T
    margin, spent = max(bullet.disc.radius for bullet in moment.bullets), set()
    for outline, step in moves:
        left, top, right, bottom = box_sum(outline.box, segment_box(ORIGIN, step, margin))
        for index in np.flatnonzero((left <= xs) & (xs <= right) & (top <= ys) & (ys <= bottom)).tolist():
            _, centre, radius = moment.bullets[index].disc
            if first_touch([outline], centre, subtract(centre, step), radius):
                spent.add(index)
    if spent:
        moment.bullets = tuple(bullet for index, bullet in enumerate(moment.bullets) if index not in spent)
