"""How bullets fly, and what stops them. `_fly` is the rule; a forecast only spares it most of a swarm."""

from collections.abc import Sequence
from dataclasses import replace

from ropewright._game.actors import Strike, settle, strike_along
from ropewright._game.arena import Arena
from ropewright._game.bullets import CENTRE, Bullet, Swarm, as_swarm, gathered
from ropewright._game.moment import Moment
from ropewright._game.swarm_flight import forecast
from ropewright._geometry.arrays import boxes_from, meetings
from ropewright._geometry.lattice import (
    Box,
    Point,
    add,
    cross,
    dot,
    segment_box,
    subtract,
    swept_box,
    with_length,
)
from ropewright._geometry.outline import Outline
from ropewright._geometry.sweep import END, first_touch
from ropewright._model.motion import stride_at


def _leaving_time(area: Box, start: Point, end: Point) -> int | None:
    """When a move crosses the level's edge outwards. A bullet from a turret outside the level may fly in."""
    times = []
    for axis in (0, 1):
        step = end[axis] - start[axis]
        edge = area[axis + 2] if step > 0 else area[axis]
        if (end[axis] - edge) * step > 0:
            times.append(max(0, (edge - start[axis]) * END // step))
    return min(times, default=None)


def _fly(arena: Arena, moment: Moment, bullet: Bullet) -> tuple[Bullet | None, Strike | None]:
    """The bullet a tick later, or None if it is spent."""
    disc, muzzle, aim, pace, flown = bullet
    flown += stride_at(pace, moment.tick)
    start, end = disc.centre, add(muzzle, with_length(aim, flown))
    if disc.radius + arena.radius == 0 and not arena.is_harmless and cross(aim, subtract(moment.player, muzzle)) == 0:
        # Two points: rounding must not take the bullet past a player who is on its true line.
        is_passed = dot(aim, subtract(moment.player, start)) >= 0 >= dot(aim, subtract(moment.player, end))
        end = moment.player if is_passed else end
    spent = _leaving_time(arena.area, start, end)
    if wall := first_touch(arena.obstacles.near(segment_box(start, end, disc.radius)), start, end, disc.radius):
        spent = wall[0] if spent is None else min(spent, wall[0])
    disc, strike = strike_along(arena, moment, disc, end, END if spent is None else spent)
    return Bullet(disc, muzzle, aim, pace, flown) if strike or spent is None else None, strike


def _move_swarm(arena: Arena, moment: Moment, swarm: Swarm) -> tuple[Swarm, list[Strike | None]]:
    after, doubtful = forecast(arena, swarm, moment.tick, moment.player)
    strikes = []
    for place, bullet in zip(doubtful.tolist(), swarm.bullets_at(doubtful), strict=True):
        flying, strike = _fly(arena, moment, bullet)
        after.is_flying[place] = flying is not None
        strikes.append(strike)
        if flying:
            after.progress[CENTRE, place] = flying.disc.centre
    return after, strikes


def move_bullets(arena: Arena, moment: Moment) -> None:
    if isinstance(moment.bullets, Swarm):
        swarm, strikes = _move_swarm(arena, moment, moment.bullets)
        moment.bullets = gathered(swarm)
        settle(moment, "bullet", strikes)
    elif moment.bullets:
        flights = [_fly(arena, moment, bullet) for bullet in moment.bullets]
        moment.bullets = tuple(bullet for bullet, _ in flights if bullet)
        settle(moment, "bullet", (strike for _, strike in flights))


def sweep_bullets(arena: Arena, moment: Moment, moves: Sequence[tuple[Outline, Point]]) -> None:
    """Remove the bullets that these solids pass over as each makes its step."""
    swarm = as_swarm(moment.bullets)
    if not len(exposed := swarm.exposed(arena.obstacles.layout)):
        return
    swept, is_left = boxes_from([swept_box(outline.box, step) for outline, step in moves]), swarm.is_flying.copy()
    movers, among = meetings(swept, swarm.boxes_at(exposed))
    for mover, place, bullet in zip(movers.tolist(), exposed[among], swarm.bullets_at(exposed[among]), strict=True):
        (outline, step), (_, centre, radius) = moves[mover], bullet.disc
        if first_touch([outline], centre, subtract(centre, step), radius):
            is_left[place] = False
    if len(movers):
        moment.bullets = gathered(replace(swarm, is_flying=is_left))
