"""The rules' ballistics for thousands of bullets. `fly` is still the rule; a forecast spares it most of them."""

from collections.abc import Sequence
from dataclasses import replace

from ropewright._accel.forecast import forecast
from ropewright._accel.swarm import CENTRE, RADIUS, Bullets, Swarm, gathered, joined
from ropewright._accel.walls import WallArrays
from ropewright._geometry.arrays import boxes_from, meetings, places_meeting
from ropewright._sim.bullets import Ballistics, Bullet, fly, is_swept
from ropewright._sim.data import Disc
from ropewright._sim.geometry.lattice import Box
from ropewright._sim.mover import Passage
from ropewright._sim.state import GameState
from ropewright._sim.strikes import Strike
from ropewright._sim.world import World


class SwarmBallistics(Ballistics):
    """It serves one world."""

    def __init__(self) -> None:
        self._walls: WallArrays | None = None

    def _walls_of(self, world: World) -> WallArrays:
        if self._walls is None or not self._walls.catch_up(world):
            self._walls = WallArrays(world)
        return self._walls

    def listed(self, bullets: Bullets) -> Sequence[Bullet]:
        return tuple(bullets)

    def joined(self, bullets: Bullets, fired: Sequence[Bullet]) -> Bullets:
        return joined(bullets, fired)

    def near(self, bullets: Bullets, box: Box) -> Sequence[Disc]:
        if not isinstance(bullets, Swarm):
            return super().near(bullets, box)
        places = places_meeting(bullets.progress[CENTRE], bullets.table[RADIUS], box)
        return [bullet.disc for bullet in bullets.bullets_at(places[bullets.is_flying[places]])] if len(places) else ()

    def moved(self, world: World, state: GameState, bullets: Bullets) -> tuple[Bullets, list[Strike | None]]:
        if not isinstance(bullets, Swarm):
            return super().moved(world, state, bullets)
        after, doubtful = forecast(world, self._walls_of(world), bullets, state.tick, state.player)
        strikes = []
        for place, bullet in zip(doubtful.tolist(), bullets.bullets_at(doubtful), strict=True):
            flying, strike = fly(world, state, bullet)
            after.is_flying[place] = flying is not None
            strikes.append(strike)
            if flying:
                after.progress[CENTRE, place] = flying.disc.centre
        return gathered(after), strikes

    def unswept(self, world: World, bullets: Bullets, passages: Sequence[Passage]) -> Bullets:
        if not isinstance(bullets, Swarm):
            return tuple(super().unswept(world, bullets, passages))
        if not len(exposed := bullets.exposed(self._walls_of(world).layout)):
            return bullets
        swept = boxes_from([passage.box for passage in passages])
        movers, among = meetings(swept, bullets.boxes_at(exposed))
        is_left, places = bullets.is_flying.copy(), exposed[among]
        for mover, place, bullet in zip(movers.tolist(), places, bullets.bullets_at(places), strict=True):
            is_left[place] &= not is_swept(world, bullet.disc, passages[mover])
        return gathered(replace(bullets, is_flying=is_left))
