"""The flight of bullets, and what stops them.

A bullet flies straight, so its place is a function of the tick, and is worked out only when it is needed. Now and then
a bullet looks ahead, and notes until which tick no solid can stop it. Until then a tick costs it only a test of its box
against the player's, and a look at the rope if it cuts. Looking ahead changes no outcome, since `_fly` decides every
doubtful tick.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ropewright._sim.data import Disc
from ropewright._sim.geometry.lattice import (
    Box,
    Point,
    add,
    box_contains,
    box_union,
    boxes_meet,
    cross,
    dot,
    grown_box,
    segment_box,
    size_of,
    subtract,
    swept_box,
    with_length,
)
from ropewright._sim.geometry.outline import Outline
from ropewright._sim.geometry.sweep import END, first_touch
from ropewright._sim.mover import Passage
from ropewright._sim.state import GameState
from ropewright._sim.strikes import Strike, strike_along
from ropewright._sim.track import FINE, distance_at
from ropewright._sim.world import World

_LOOK_AHEAD = 14_000  # units that a bullet looks ahead, at most
_MOST_TICKS = 120  # ticks that a slow bullet looks ahead, at most
_MARGIN = 6  # units; rounding the places of a bullet and of a solid takes less than this from the gap between them
_HEADING_LENGTH = 1 << 26


class Trajectory(NamedTuple):
    """The line that a bullet follows, and its timing."""

    shot: Disc  # the bullet as it leaves the muzzle, with the id of what fired it
    aim: Point  # a direction
    heading: Point  # the same direction, with a length of _HEADING_LENGTH
    pace: int
    zero: int  # what `distance_at` gives for the tick at whose end the bullet is at the muzzle


class Bullet(NamedTuple):
    """A bullet in flight, with what it saw when it last looked ahead."""

    trajectory: Trajectory
    clear_until: int  # the last tick in which it is sure to meet neither a solid nor the level's edge
    box: Box  # holds the bullet now, and until that tick
    struck_at: Point | None = None  # where the player or the rope stopped it
    is_blocked: bool = False  # whether it will probably be spent just after that tick, so that another look is wasted


def _place_at(trajectory: Trajectory, tick: int) -> Point:
    """Return the point of the trajectory that is reached at the end of this tick.

    Scaling the heading gives what the slower `with_length` gives, unless the result lies near a tie in rounding.
    """
    shot, aim, heading, pace, zero = trajectory
    flown = distance_at(pace, tick) - zero
    x, y = heading[0] * flown + _HEADING_LENGTH // 2, heading[1] * flown + _HEADING_LENGTH // 2
    if flown < x % _HEADING_LENGTH < _HEADING_LENGTH - flown and flown < y % _HEADING_LENGTH < _HEADING_LENGTH - flown:
        return shot.centre[0] + x // _HEADING_LENGTH, shot.centre[1] + y // _HEADING_LENGTH
    return add(shot.centre, with_length(aim, flown))


def disc_at(bullet: Bullet, tick: int) -> Disc:
    """Return the bullet's disc. The tick must be the last one in which the bullets moved."""
    shot = bullet.trajectory.shot
    return Disc(shot.id, bullet.struck_at or _place_at(bullet.trajectory, tick), shot.radius)


def discs_near(bullets: Sequence[Bullet], tick: int, box: Box) -> list[Disc]:
    """Return the discs of at least those bullets that meet the box."""
    left, top, right, bottom = box  # The test is written out, since a call for each bullet would double the cost.
    return [
        disc_at(bullet, tick)
        for bullet in bullets
        if (own := bullet.box)[0] <= right and left <= own[2] and own[1] <= bottom and top <= own[3]
    ]


def _leaving_time(area: Box, start: Point, end: Point) -> int | None:
    """Return when a move crosses the level's edge outwards. A bullet fired outside the level may fly in."""
    times = []
    for axis in (0, 1):
        step = end[axis] - start[axis]
        edge = area[axis + 2] if step > 0 else area[axis]
        if (end[axis] - edge) * step > 0:
            times.append(max(0, (edge - start[axis]) * END // step))
    return min(times, default=None)


def _fly(world: World, state: GameState, bullet: Bullet) -> tuple[Bullet | None, Strike | None]:
    """Move a bullet through this tick, testing it against everything. A bullet that is spent becomes None."""
    trajectory, disc = bullet.trajectory, disc_at(bullet, state.tick - 1)
    muzzle, aim = trajectory.shot.centre, trajectory.aim
    start, end = disc.centre, _place_at(trajectory, state.tick)
    if disc.radius + world.radius == 0 and not world.is_harmless and cross(aim, subtract(state.player, muzzle)) == 0:
        # Both are points, and rounding must not take the bullet past a player who is on its true line.
        is_passed = dot(aim, subtract(state.player, start)) >= 0 >= dot(aim, subtract(state.player, end))
        end = state.player if is_passed else end
    spent = _leaving_time(world.area, start, end)
    if wall := first_touch(world.obstacles.near(segment_box(start, end, disc.radius)), start, end, disc.radius):
        spent = wall[0] if spent is None else min(spent, wall[0])
    disc, strike = strike_along(world, state, disc, end, END if spent is None else spent)
    if spent is not None and strike is None:
        return None, None
    box = segment_box(disc.centre, disc.centre, disc.radius)
    return Bullet(trajectory, state.tick, box, disc.centre if strike else None), strike


def _reach(shot: Disc) -> int:
    """Return the radius with which a bullet looks ahead. `Mover.speed` explains the hundredth."""
    return shot.radius + shot.radius // 100 + _MARGIN


def _horizon(pace: int) -> int:
    """Return how many ticks a bullet of this pace looks ahead, at most."""
    return min(_MOST_TICKS, _LOOK_AHEAD // (pace // FINE + 1))


def _ticks_apart(world: World, outlines: Sequence[Outline], start: Point, reach: int, pace: int, ticks: int) -> int:
    """Return a number of ticks, up to `ticks`, in which a disc cannot meet these solids, whichever way each goes."""
    for outline in outlines:
        mover = world.movers.get(outline.key)
        closing_speed = pace // FINE + 1 + (mover.speed if mover else 0)
        while ticks and outline.compare_distance(start, reach + ticks * closing_speed) <= 0:
            ticks //= 3
    return ticks


def fire(world: World, shot: Disc, aims: Sequence[Point], pace: int, tick: int) -> list[Bullet]:
    """Return a bullet for each aim, which makes its first move in this tick.

    The bullets of a fan share one look round the muzzle, and then take turns to look ahead, to spread the work.
    """
    muzzle, reach, stride = shot.centre, _reach(shot), pace // FINE + 1
    ticks = _horizon(pace) // 4 if len(aims) > 1 else 0
    while ticks and not box_contains(world.area, segment_box(muzzle, muzzle, reach + ticks * stride)):
        ticks //= 3
    box = segment_box(muzzle, muzzle, reach + ticks * stride)
    ticks = ticks and _ticks_apart(world, world.obstacles.ever_near(box), muzzle, reach, pace, ticks)
    zero = distance_at(pace, tick - 1)
    lines = [Trajectory(shot, aim, with_length(aim, _HEADING_LENGTH), pace, zero) for aim in aims]
    return [Bullet(line, tick + index % ticks if ticks else tick - 1, box) for index, line in enumerate(lines)]


def _look_ahead(world: World, bullet: Bullet, tick: int, index: int) -> Bullet:
    """Return the bullet, knowing for how long its way is clear after this tick. Every door counts as shut.

    The horizon varies with the bullet's index, so that the bullets of a volley do not all look again in one tick.
    """
    trajectory, reach = bullet.trajectory, _reach(bullet.trajectory.shot)
    ticks = _horizon(trajectory.pace) * (32 - index % 16) // 32
    if ticks == 0 or bullet.struck_at or bullet.is_blocked:
        return bullet
    start, end = _place_at(trajectory, tick), _place_at(trajectory, tick + ticks)
    outlines = world.obstacles.ever_near(segment_box(start, end, reach))
    time = _leaving_time(grown_box(world.area, -_MARGIN), start, end)
    if wall := first_touch([each for each in outlines if each.key not in world.movers], start, end, reach):
        time = wall[0] if time is None else min(time, wall[0])
    moving = [each for each in outlines if each.key in world.movers]
    unblocked = ticks if time is None else ticks * time // END
    clear = _ticks_apart(world, moving, start, reach, trajectory.pace, unblocked)
    end = end if clear == ticks else _place_at(trajectory, tick + clear)
    return Bullet(trajectory, tick + clear, segment_box(start, end, reach), None, clear == unblocked < ticks)


def _may_strike(world: World, state: GameState, trajectory: Trajectory) -> bool:
    """Return whether a bullet ends this tick so near to the player, or to a rope that it cuts, that it may strike."""
    shot, place = trajectory.shot, _place_at(trajectory, state.tick)
    reach = shot.radius + trajectory.pace // FINE + _MARGIN
    if shot.id in world.cutting and state.rope and world.stretches.is_within(state.rope, place, reach):
        return True
    return size_of(subtract(place, state.player)) <= reach + world.radius


def advance(world: World, state: GameState, bullets: Sequence[Bullet]) -> tuple[list[Bullet], list[Strike | None]]:
    """Move the bullets through this tick. Return those that are left, in the same order, and their strikes."""
    tick, target_box = state.tick, segment_box(state.player, state.player, world.radius)
    if world.cutting and state.rope:
        target_box = box_union(target_box, state.rope.box)
    flying: list[Bullet] = []
    strikes = []
    for before in bullets:
        bullet = before if before.clear_until >= tick else _look_ahead(world, before, tick - 1, len(flying))
        is_clear = bullet.clear_until >= tick
        if is_clear and not (boxes_meet(bullet.box, target_box) and _may_strike(world, state, bullet.trajectory)):
            flying.append(bullet)
            continue
        moved, strike = _fly(world, state, bullet)
        strikes.append(strike)
        if moved:
            flying.append(bullet if is_clear and not strike else moved)
    return flying, strikes


def _is_swept(world: World, disc: Disc, passages: Sequence[Passage]) -> bool:
    """Return whether one of these solids has passed over the disc."""
    box = segment_box(disc.centre, disc.centre, disc.radius)
    for passage in passages:
        if boxes_meet(passage.box, box):
            outlines, line = [world.drawn[passage.key]], passage.course.seen_from_body(disc.centre)
            if any(first_touch(outlines, a, b, disc.radius) is not None for a, b in pairwise(line)):
                return True
    return False


def unswept(world: World, bullets: Sequence[Bullet], tick: int, passages: Sequence[Passage]) -> list[Bullet]:
    """Return the bullets that no solid has passed over in this tick, in which they have yet to move."""
    return [
        bullet
        for bullet in bullets
        if bullet.clear_until >= tick or not _is_swept(world, disc_at(bullet, tick - 1), passages)
    ]


def spared_by_crate(bullets: Sequence[Bullet], tick: int, pieces: Sequence[Outline], step: Point) -> list[Bullet]:
    """Return the bullets that a crate's step does not pass over. Those whose way it may have entered look ahead again.

    `tick` is the last in which the bullets moved, and `pieces` are the crate's outlines before the step.
    """
    box, spared = pieces[0].box, []
    for piece in pieces:
        box = box_union(box, swept_box(piece.box, step))
    for bullet in bullets:
        if boxes_meet(bullet.box, box):
            _, centre, radius = disc_at(bullet, tick)
            if first_touch(pieces, centre, subtract(centre, step), radius) is None:
                spared.append(Bullet(bullet.trajectory, tick, segment_box(centre, centre, radius)))
        else:
            spared.append(bullet)
    return spared


def after_edit(world: World, bullet: Bullet, tick: int) -> Bullet:
    """Return the bullet, made to look ahead again if a live edit may have put a solid or the edge in its way."""
    if box_contains(world.area, bullet.box) and not (world.edited_box and boxes_meet(world.edited_box, bullet.box)):
        return bullet
    return Bullet(bullet.trajectory, min(tick, bullet.clear_until), bullet.box, bullet.struck_at)
