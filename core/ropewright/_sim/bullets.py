"""How bullets fly, and what stops them."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from ropewright._sim.data import Disc
from ropewright._sim.geometry.lattice import Box, Point, add, boxes_meet, cross, dot, segment_box, subtract, with_length
from ropewright._sim.geometry.sweep import END, first_touch
from ropewright._sim.mover import Passage
from ropewright._sim.state import GameState
from ropewright._sim.strikes import Strike, strike_along
from ropewright._sim.track import stride_at
from ropewright._sim.world import World


class Bullet(NamedTuple):
    disc: Disc  # carries the id of what fired it
    muzzle: Point
    aim: Point  # a direction
    pace: int
    flown: int  # units


def _leaving_time(area: Box, start: Point, end: Point) -> int | None:
    """When a move crosses the level's edge outwards. A bullet fired outside the level may fly in."""
    times = []
    for axis in (0, 1):
        step = end[axis] - start[axis]
        edge = area[axis + 2] if step > 0 else area[axis]
        if (end[axis] - edge) * step > 0:
            times.append(max(0, (edge - start[axis]) * END // step))
    return min(times, default=None)


def fly(world: World, state: GameState, bullet: Bullet) -> tuple[Bullet | None, Strike | None]:
    """The bullet a tick later, or None if it is spent."""
    disc, muzzle, aim, pace, flown = bullet
    flown += stride_at(pace, state.tick)
    start, end = disc.centre, add(muzzle, with_length(aim, flown))
    if disc.radius + world.radius == 0 and not world.is_harmless and cross(aim, subtract(state.player, muzzle)) == 0:
        # Two points: rounding must not take the bullet past a player who is on its true line.
        is_passed = dot(aim, subtract(state.player, start)) >= 0 >= dot(aim, subtract(state.player, end))
        end = state.player if is_passed else end
    spent = _leaving_time(world.area, start, end)
    if wall := first_touch(world.obstacles.near(segment_box(start, end, disc.radius)), start, end, disc.radius):
        spent = wall[0] if spent is None else min(spent, wall[0])
    disc, strike = strike_along(world, state, disc, end, END if spent is None else spent)
    return Bullet(disc, muzzle, aim, pace, flown) if strike or spent is None else None, strike


def is_swept(world: World, disc: Disc, passage: Passage) -> bool:
    """Whether the solid has passed over the disc."""
    if not boxes_meet(passage.box, segment_box(disc.centre, disc.centre, disc.radius)):
        return False
    outlines, line = [world.drawn[passage.key]], passage.course.seen_from_body(disc.centre)
    return any(first_touch(outlines, a, b, disc.radius) is not None for a, b in pairwise(line))


class Ballistics:
    """Handles the bullets in the air, which it keeps as a tuple in the order of firing.

    A host may hand the world a subclass that keeps them in another form, if every answer stays the same.
    """

    def listed(self, bullets: Any) -> Sequence[Bullet]:
        listed: Sequence[Bullet] = bullets
        return listed

    def joined(self, bullets: Any, fired: Sequence[Bullet]) -> Any:
        return (*bullets, *fired)

    def near(self, bullets: Any, box: Box) -> Sequence[Disc]:
        """At least those that meet the box."""
        return [bullet.disc for bullet in bullets]

    def moved(self, world: World, state: GameState, bullets: Any) -> tuple[Any, list[Strike | None]]:
        """A tick later."""
        flights = [fly(world, state, bullet) for bullet in bullets]
        return tuple(bullet for bullet, _ in flights if bullet), [strike for _, strike in flights]

    def unswept(self, world: World, bullets: Any, passages: Sequence[Passage]) -> Any:
        """Those that none of these solids has passed over."""
        return tuple(bullet for bullet in bullets if not any(is_swept(world, bullet.disc, each) for each in passages))
