"""The plain rule for bullets, which moves each one and tests it against everything in every tick."""

from itertools import pairwise
from typing import NamedTuple

from ropewright._sim.data import Disc
from ropewright._sim.geometry.lattice import Point, add, boxes_meet, cross, dot, segment_box, subtract, with_length
from ropewright._sim.geometry.sweep import END, first_touch
from ropewright._sim.strikes import lose_to_first, strike_along
from ropewright._sim.systems import turret
from ropewright._sim.track import stride_at


class PlainBullet(NamedTuple):
    disc: Disc
    muzzle: Point
    aim: Point
    pace: int
    flown: int = 0


def leaving_times(area, start, end):
    for axis in (0, 1):
        step = end[axis] - start[axis]
        edge = area[axis + 2] if step > 0 else area[axis]
        if (end[axis] - edge) * step > 0:
            yield max(0, (edge - start[axis]) * END // step)


def fly(world, state, bullet):
    disc, muzzle, aim, pace, flown = bullet
    flown += stride_at(pace, state.tick)
    start, end = disc.centre, add(muzzle, with_length(aim, flown))
    if disc.radius + world.radius == 0 and not world.is_harmless and cross(aim, subtract(state.player, muzzle)) == 0:
        is_passed = dot(aim, subtract(state.player, start)) >= 0 >= dot(aim, subtract(state.player, end))
        end = state.player if is_passed else end
    times = list(leaving_times(world.area, start, end))
    if wall := first_touch(world.obstacles.near(segment_box(start, end, disc.radius)), start, end, disc.radius):
        times.append(wall[0])
    disc, strike = strike_along(world, state, disc, end, min(times, default=END))
    return PlainBullet(disc, muzzle, aim, pace, flown) if strike or not times else None, strike


def is_swept(world, disc, passage):
    if not boxes_meet(passage.box, segment_box(disc.centre, disc.centre, disc.radius)):
        return False
    outlines, line = [world.drawn[passage.key]], passage.course.seen_from_body(disc.centre)
    return any(first_touch(outlines, a, b, disc.radius) is not None for a, b in pairwise(line))


class PlainTurretSystem(turret.TurretSystem):
    """Turrets that aim and fire as the real ones do, but whose bullets never look ahead."""

    def _keep(self, state, bullets):
        self.store(state, self.value(state)._replace(bullets=bullets))

    def carry_over(self, world, state, earlier_rows):
        names = {row.shot.id for row in self.rows}
        kept = [bullet for bullet in self.value(state).bullets if bullet.disc.id in names]
        self._keep(state, [])
        super().carry_over(world, state, earlier_rows)
        self._keep(state, kept)

    def after_solids(self, world, state, passages):
        bullets = self.value(state).bullets
        self._keep(state, [each for each in bullets if not any(is_swept(world, each.disc, way) for way in passages)])

    def after_player(self, world, state):
        last_shots, fired = self._fire(world, state)
        lines = [bullet.trajectory for bullet in fired]
        fresh = [PlainBullet(line.shot, line.shot.centre, line.aim, line.pace) for line in lines]
        flights = [fly(world, state, bullet) for bullet in [*self.value(state).bullets, *fresh]]
        flying = [bullet for bullet, _ in flights if bullet]
        self.store(state, turret.Firing(last_shots, flying, state.tick, self._aims(world, state)))
        lose_to_first(state, self.cause, [strike for _, strike in flights])

    def hazards(self, world, state, box):
        return [bullet.disc for bullet in self.value(state).bullets]
