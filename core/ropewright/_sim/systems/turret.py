"""A turret points at the player, and fires while they are in range. Its body is no obstacle."""

from collections.abc import Sequence
from math import atan2, degrees
from typing import Any, NamedTuple

from ropewright._sim.bullets import Bullet
from ropewright._sim.data import Disc
from ropewright._sim.geometry.lattice import (
    UNITS_PER_PIXEL,
    Box,
    Point,
    add,
    scaled,
    segment_box,
    squared_distance,
    subtract,
    to_pixels,
)
from ropewright._sim.geometry.outline import Outline
from ropewright._sim.geometry.sweep import END, first_touch
from ropewright._sim.state import GameState
from ropewright._sim.strikes import lose_to_first
from ropewright._sim.system import SightLine, Sprite, System
from ropewright._sim.world import World


class TurretData(NamedTuple):
    shot: Disc  # a bullet as it leaves: the turret's id and centre, and the bullet's radius
    range: int | None
    period: int  # ticks
    bullet_pace: int


class Firing(NamedTuple):
    last_shots: Sequence[int]  # a tick for each turret
    bullets: Any  # in the form that the world's ballistics keep them


def _aim(turret: TurretData, player: Point) -> Point:
    return subtract(player, turret.shot.centre) if player != turret.shot.centre else (1, 0)


def _is_in_range(turret: TurretData, player: Point) -> bool:
    return turret.range is None or squared_distance(turret.shot.centre, player) <= turret.range * turret.range


def _angle(aim: Point) -> float:
    """Rounded, since atan2 may differ between machines in its last bit."""
    return round(degrees(atan2(aim[1], aim[0])) % 360, 4) % 360


class TurretSystem(System[TurretData, Firing]):
    cause = "bullet"

    def start(self, tick: int) -> Firing:
        return Firing([tick for _ in self.rows], ())

    def carry_over(self, world: World, state: GameState, earlier_rows: list[TurretData]) -> None:
        """A deleted turret takes its bullets with it."""
        last_shots, bullets = self.value(state)
        earlier = {row.shot.id: last_shots[place] for place, row in enumerate(earlier_rows)}
        names = {row.shot.id for row in self.rows}
        if any(name not in names for name in earlier):
            kept = [bullet for bullet in world.ballistics.listed(bullets) if bullet.disc.id in names]
            bullets = world.ballistics.joined((), kept)
        self.store(state, Firing([earlier.get(row.shot.id, state.tick) for row in self.rows], bullets))

    def after_solids(self, world: World, state: GameState, moves: Sequence[tuple[Outline, Point]]) -> None:
        last_shots, bullets = self.value(state)
        self.store(state, Firing(last_shots, world.ballistics.unswept(world, bullets, moves)))

    def after_player(self, world: World, state: GameState) -> None:
        last_shots, bullets, fired = list(self.value(state).last_shots), self.bullets(state), []
        for place, turret in enumerate(self.rows):
            if state.tick - last_shots[place] >= turret.period and _is_in_range(turret, state.player):
                last_shots[place] = state.tick
                fired.append(Bullet(turret.shot, turret.shot.centre, _aim(turret, state.player), turret.bullet_pace, 0))
        bullets, strikes = world.ballistics.moved(world, state, world.ballistics.joined(bullets, fired))
        self.store(state, Firing(last_shots, bullets))
        lose_to_first(state, self.cause, strikes)

    def hazards(self, world: World, state: GameState, box: Box) -> Sequence[Disc]:
        return world.ballistics.near(self.bullets(state), box)

    def describe(self, world: World, state: GameState, is_brief: bool) -> dict[str, Any]:
        discs = [] if is_brief else [bullet.disc for bullet in world.ballistics.listed(self.bullets(state))]
        return {
            "turrets": {row.shot.id: _angle(_aim(row, state.player)) for row in ([] if is_brief else self.rows)},
            "bullets": tuple(to_pixels(disc.centre) for disc in discs),
            "bullet_radii": tuple(disc.radius / UNITS_PER_PIXEL for disc in discs),
        }

    def sprites(self, world: World, state: GameState) -> list[Sprite]:
        return [
            Sprite(row.shot.id, row.shot.centre, row.shot.centre, _is_in_range(row, state.player), False)
            for row in self.rows
        ]

    def bullets(self, state: GameState) -> Any:
        return self.value(state).bullets

    def sight_lines(self, world: World, state: GameState) -> list[SightLine]:
        """From each turret in range towards the player, as far as a bullet gets."""
        lines, player = [], state.player
        for turret in self.rows:
            _, start, radius = turret.shot
            if _is_in_range(turret, player):
                wall = first_touch(world.obstacles.near(segment_box(start, player, radius)), start, player, radius)
                end = add(start, scaled(_aim(turret, player), wall[0], END)) if wall else player
                lines.append(SightLine(start, end, wall is None))
        return lines

    def tally(self, state: GameState) -> frozenset[object]:
        return frozenset([max(self.value(state).last_shots)])
