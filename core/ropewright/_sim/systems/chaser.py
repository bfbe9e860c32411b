"""A chaser is a deadly disc that heads straight for a player in its zone."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ropewright._sim.data import Disc
from ropewright._sim.geometry.lattice import (
    Box,
    Point,
    add,
    segment_box,
    squared_distance,
    step_towards,
    to_pixels,
    with_length,
)
from ropewright._sim.geometry.sweep import END, is_buried, obstruction
from ropewright._sim.overlays import Overlay, field_of_view, zone
from ropewright._sim.state import GameState
from ropewright._sim.steering import DiscWalk
from ropewright._sim.strikes import lose_to_first, strike_along, strike_along_line
from ropewright._sim.system import MarkerState, System
from ropewright._sim.track import stride_at
from ropewright._sim.world import World


class ChaserData(NamedTuple):
    home: Disc
    zone: int
    pace: int
    guard: bool
    needs_sight: bool = False
    is_walled: bool = False  # solids stop it


def _zone_centre(row: ChaserData, chaser: Disc) -> Point:
    return row.home.centre if row.guard else chaser.centre


def is_in_zone(row: ChaserData, chaser: Disc, player: Point) -> bool:
    return squared_distance(_zone_centre(row, chaser), player) <= row.zone * row.zone


def _is_chasing(world: World, state: GameState, row: ChaserData, chaser: Disc) -> bool:
    return is_in_zone(row, chaser, state.player) and (not row.needs_sight or world.can_see(chaser.centre, state.player))


def _way_out(world: World, chaser: Disc) -> list[Point] | None:
    """Return the chaser's walk out of a solid that has come over it: empty if it is clear, None if it is trapped."""
    _, centre, radius = chaser
    walls = world.obstacles.near(segment_box(centre, centre, radius))
    wall = is_buried(walls, centre, radius)
    if wall is None:
        return []
    normal, distance = wall.normal_towards(centre), 1
    while wall.compare_distance(add(centre, with_length(normal, distance)), radius) < 0:
        distance += 1 + distance // 8
    end = add(centre, with_length(normal, distance))
    others = [each for each in world.obstacles.near(segment_box(centre, end, radius)) if each.key != wall.key]
    return None if obstruction(others, centre, end, radius) else [end]


def _walk(world: World, chaser: Disc, target: Point, aim: Point) -> list[Point]:
    """Return this tick's walk for a chaser that solids stop."""
    way_out = _way_out(world, chaser)
    if way_out is None or way_out:
        return way_out or [chaser.centre]
    return DiscWalk(world, chaser.centre, aim, chaser.radius).plan(target) or [chaser.centre]


class ChaserSystem(System[ChaserData, Sequence[Disc]]):
    cause = "chaser"

    def start(self, tick: int) -> Sequence[Disc]:
        return [row.home for row in self.rows]

    def carry_over(self, world: World, state: GameState, earlier_rows: list[ChaserData]) -> None:
        """Leave each chaser where it is, unless the edit has moved its home, to which it then goes."""
        homes = {row.home.id: row.home.centre for row in earlier_rows}
        places = {chaser.id: chaser.centre for chaser in self.value(state)}
        chasers = [
            Disc(name, places[name] if homes.get(name) == home else home, radius)
            for name, home, radius in self.start(state.tick)
        ]
        self.store(state, chasers)

    def _with_rows(self, state: GameState) -> list[tuple[ChaserData, Disc]]:
        return list(zip(self.rows, self.value(state), strict=True))

    def after_player(self, world: World, state: GameState) -> None:
        chasers, strikes = list(self.value(state)), []
        for place, row in enumerate(self.rows):
            chaser = chasers[place]
            if world.wiring.conditions and not world.acts(state, chaser.id):
                continue
            aim = state.player if _is_chasing(world, state, row, chaser) else _zone_centre(row, chaser)
            target = step_towards(chaser.centre, aim, stride_at(row.pace, state.tick))
            if row.is_walled:
                chasers[place], strike = strike_along_line(world, state, chaser, _walk(world, chaser, target, aim))
            else:
                chasers[place], strike = strike_along(world, state, chaser, target, END)
            strikes.append(strike)
        self.store(state, chasers)
        lose_to_first(state, self.cause, strikes)

    def hazards(self, world: World, state: GameState, box: Box) -> Sequence[Disc]:
        return world.acting(state, self.value(state))

    def describe(self, world: World, state: GameState, is_brief: bool) -> dict[str, Any]:
        return {"chasers": {chaser.id: to_pixels(chaser.centre) for chaser in (() if is_brief else self.value(state))}}

    def markers(self, world: World, state: GameState) -> list[MarkerState]:
        markers = []
        for row, chaser in self._with_rows(state):
            acts = world.acts(state, chaser.id)
            is_alert = acts and _is_chasing(world, state, row, chaser)
            markers.append(MarkerState(chaser.id, chaser.centre, _zone_centre(row, chaser), is_alert, not acts))
        return markers

    def overlays(self, row: ChaserData, marker: MarkerState) -> list[Overlay]:
        return [(field_of_view if row.needs_sight else zone)(marker.zone_centre, row.zone)]

    def tally(self, world: World, state: GameState) -> frozenset[object]:
        chasing = [chaser for row, chaser in self._with_rows(state) if _is_chasing(world, state, row, chaser)]
        return frozenset(chaser.id for chaser in world.acting(state, chasing))
