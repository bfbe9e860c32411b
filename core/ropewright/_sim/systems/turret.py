"""A turret points at the player or one fixed way, and fires while they are in range. Its body is no obstacle."""

from collections.abc import Sequence
from math import atan2, degrees
from typing import Any, NamedTuple

from ropewright._sim.bullets import Bullet, advance, after_edit, discs_near, fire, spared_by_crate, unswept
from ropewright._sim.data import Disc
from ropewright._sim.geometry.angles import rotated, rotation
from ropewright._sim.geometry.lattice import (
    EVERYWHERE,
    ORIGIN,
    UNITS_PER_PIXEL,
    Box,
    Point,
    add,
    scaled,
    segment_box,
    squared_distance,
    subtract,
    to_pixels,
    with_length,
)
from ropewright._sim.geometry.outline import Outline
from ropewright._sim.geometry.sweep import END, first_touch
from ropewright._sim.markers.places import Places
from ropewright._sim.mover import Passage
from ropewright._sim.overlays import Overlay, field_of_view, limit, rays
from ropewright._sim.state import GameState
from ropewright._sim.strikes import lose_to_first
from ropewright._sim.system import MarkerState, SightLine, System
from ropewright._sim.world import World

AIM_LENGTH = 1 << 26  # of a direction that comes from an angle
_EAST: Point = (1, 0)


class TurretData(NamedTuple):
    shot: Disc  # a bullet as it leaves: the turret's id and centre, and the bullet's radius
    range: int | None
    period: int  # ticks
    bullet_pace: int
    needs_sight: bool = False
    aim: Point | None = None  # a fixed direction
    fan: list[int] | None = None  # the angle of each bullet from the aim


class Firing(NamedTuple):
    last_shots: Sequence[int]  # a tick for each turret
    bullets: Sequence[Bullet]  # in the order of firing
    tick: int  # the last in which they moved
    aims: dict[str, Point]  # where each turret that can lose sight or power last pointed


def _aim(turret: TurretData, player: Point) -> Point:
    return turret.aim or (subtract(player, turret.shot.centre) if player != turret.shot.centre else _EAST)


def _is_in_range(turret: TurretData, player: Point) -> bool:
    return turret.range is None or squared_distance(turret.shot.centre, player) <= turret.range * turret.range


def _is_alert(world: World, state: GameState, turret: TurretData) -> bool:
    """Whether it fires when its time comes."""
    if not (_is_in_range(turret, state.player) and world.acts(state, turret.shot.id)):
        return False
    return not turret.needs_sight or world.can_see(turret.shot.centre, state.player)


def _can_lose_track(world: World, turret: TurretData) -> bool:
    return turret.aim is None and (turret.needs_sight or turret.shot.id in world.wiring.conditions)


def _angle(aim: Point) -> float:
    """Rounded, since atan2 may differ between machines in its last bit."""
    return round(degrees(atan2(aim[1], aim[0])) % 360, 4) % 360


class TurretSystem(System[TurretData, Firing]):
    cause = "bullet"

    def __init__(self, rows: list[TurretData], slot: int) -> None:
        super().__init__(rows, slot)
        self.places = Places([row.shot for row in rows])
        self._has_sighted = any(row.needs_sight for row in rows)
        angles = dict.fromkeys([angle for row in rows for angle in row.fan or ()])
        self._rotations = {angle: rotation(angle) for angle in angles}

    def start(self, tick: int) -> Firing:
        return Firing([tick for _ in self.rows], (), tick, {})

    def carry_over(self, world: World, state: GameState, earlier_rows: list[TurretData]) -> None:
        """A deleted turret takes its bullets with it."""
        last_shots, bullets, tick, aims = self.value(state)
        earlier = {row.shot.id: last_shots[place] for place, row in enumerate(earlier_rows)}
        names = {row.shot.id for row in self.rows}
        kept = [after_edit(world, bullet, tick) for bullet in bullets if bullet.trajectory.shot.id in names]
        self.store(state, Firing([earlier.get(row.shot.id, state.tick) for row in self.rows], kept, tick, aims))

    def _turrets(self, state: GameState) -> list[TurretData]:
        """Return the rows, with each turret that moves where it is now."""
        if not self.places.figures:
            return self.rows
        turrets = list(self.rows)
        for row in self.places.figures:
            name, _, radius = turrets[row].shot
            turrets[row] = turrets[row]._replace(shot=Disc(name, self.places.centre(state, row), radius))
        return turrets

    def after_solids(self, world: World, state: GameState, passages: Sequence[Passage]) -> None:
        last_shots, bullets, tick, aims = self.value(state)
        self.store(state, Firing(last_shots, unswept(world, bullets, state.tick, passages), tick, aims))

    def after_push(self, world: World, state: GameState, pieces: Sequence[Outline], step: Point) -> None:
        last_shots, bullets, tick, aims = self.value(state)
        self.store(state, Firing(last_shots, spared_by_crate(bullets, tick, pieces, step), tick, aims))

    def _facing(self, world: World, state: GameState, turret: TurretData) -> Point:
        """Return the turret's aim. One that is switched off, or has lost sight of the player, keeps its last."""
        if _can_lose_track(world, turret):
            name = turret.shot.id
            if not (_is_alert(world, state, turret) if turret.needs_sight else world.acts(state, name)):
                return self.value(state).aims.get(name, _EAST)
        return _aim(turret, state.player)

    def _volley(self, world: World, state: GameState, turret: TurretData) -> list[Bullet]:
        aim = _aim(turret, state.player)
        long_aim = with_length(aim, AIM_LENGTH) if turret.fan else aim
        aims = [rotated(long_aim, ORIGIN, self._rotations[angle]) if angle else aim for angle in turret.fan or [0]]
        return fire(world, turret.shot, aims, turret.bullet_pace, state.tick)

    def _fire(self, world: World, state: GameState) -> tuple[list[int], list[Bullet]]:
        """Fire the turrets whose time has come. Return the tick of each turret's last shot, and the new bullets."""
        last_shots, fired = list(self.value(state).last_shots), []
        for place, turret in enumerate(self._turrets(state)):
            if state.tick - last_shots[place] >= turret.period and _is_alert(world, state, turret):
                last_shots[place] = state.tick
                fired += self._volley(world, state, turret)
        return last_shots, fired

    def _aims(self, world: World, state: GameState) -> dict[str, Point]:
        watchers = self._turrets(state) if world.wiring.conditions or self._has_sighted else []
        return {row.shot.id: self._facing(world, state, row) for row in watchers if _can_lose_track(world, row)}

    def after_player(self, world: World, state: GameState) -> None:
        last_shots, fired = self._fire(world, state)
        bullets, strikes = advance(world, state, [*self.value(state).bullets, *fired])
        self.store(state, Firing(last_shots, bullets, state.tick, self._aims(world, state)))
        lose_to_first(state, self.cause, strikes)

    def hazards(self, world: World, state: GameState, box: Box) -> Sequence[Disc]:
        firing = self.value(state)
        return discs_near(firing.bullets, firing.tick, box)

    def describe(self, world: World, state: GameState, is_brief: bool) -> dict[str, Any]:
        discs = [] if is_brief else self.hazards(world, state, EVERYWHERE)
        return {
            "turrets": {
                row.shot.id: _angle(self._facing(world, state, row))
                for row in ([] if is_brief else self._turrets(state))
            },
            "bullets": tuple(to_pixels(disc.centre) for disc in discs),
            "bullet_radii": tuple(disc.radius / UNITS_PER_PIXEL for disc in discs),
        }

    def markers(self, world: World, state: GameState) -> list[MarkerState]:
        markers = []
        for place, row in enumerate(self._turrets(state)):
            (name, centre, _), is_alert = row.shot, _is_alert(world, state, row)
            facing = self._facing(world, state, row)
            marker = MarkerState(name, centre, centre, is_alert, not world.acts(state, name), facing)
            markers.append(self.placed(state, place, marker))
        return markers

    def bullet_count(self, state: GameState) -> int:
        return len(self.value(state).bullets)

    def overlays(self, row: TurretData, marker: MarkerState) -> list[Overlay]:
        """A fan that follows the player shows only its beginning, or it would sweep the whole level."""
        centre, overlays = marker.centre, []
        if row.needs_sight:
            overlays.append(field_of_view(centre, row.range))
        elif row.range is not None:
            overlays.append(limit(centre, row.range))
        if row.aim or row.fan:
            length = None if row.aim else 80 * UNITS_PER_PIXEL
            overlays.append(rays(centre, length, marker.facing or row.aim or _EAST, row.fan or [0]))
        return overlays

    def sight_lines(self, world: World, state: GameState) -> list[SightLine]:
        """Return a line from each turret that is on, in range and tracks the player, as far as a bullet gets."""
        lines, player = [], state.player
        for turret in self._turrets(state):
            _, start, radius = turret.shot
            if turret.aim is None and _is_in_range(turret, player) and world.acts(state, turret.shot.id):
                wall = first_touch(world.obstacles.near(segment_box(start, player, radius)), start, player, radius)
                end = add(start, scaled(_aim(turret, player), wall[0], END)) if wall else player
                lines.append(SightLine(start, end, wall is None))
        return lines

    def tally(self, world: World, state: GameState) -> frozenset[object]:
        return frozenset([max(self.value(state).last_shots)])
