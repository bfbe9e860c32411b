"""An orb is a deadly disc that follows its track round every corner, and its orbit, even within one tick."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ropewright._sim.data import Disc
from ropewright._sim.drive import progress_at
from ropewright._sim.geometry.angles import rotated, rotation
from ropewright._sim.geometry.lattice import Box, Point, add, boxes_meet, grown_box, segment_box, to_pixels
from ropewright._sim.geometry.sweep import END
from ropewright._sim.mover import Course, Mover
from ropewright._sim.spin import Spin, SpinData
from ropewright._sim.state import GameState, Pose
from ropewright._sim.strikes import Strike, lose_to_first, strike_along, strike_along_line, true_strike
from ropewright._sim.system import MarkerState, System, still_marker
from ropewright._sim.track import TrackData
from ropewright._sim.world import World


class OrbData(NamedTuple):
    home: Disc
    track: TrackData | None
    spin: SpinData | None = None


def _poses(world: World, state: GameState, orb: Disc, course: Course) -> list[Pose]:
    """Return the poses that the orb goes straight between. An orbit's many chords matter only near the player."""
    sweep = course.sweep(segment_box(orb.centre, orb.centre, world.radius + orb.radius), course.pose(0)[0])
    is_near = sweep is not None and boxes_meet(sweep, segment_box(state.player, state.player))
    return [course.pose(time) for time in course.times()] if is_near else [course.last]


def _is_far(world: World, state: GameState, orb: Disc, spin: Spin) -> bool:
    """Whether a tick of its orbit cannot take it to the player."""
    reach = world.radius + orb.radius + spin.travel(spin.pace) + 4
    return abs(orb.centre[0] - state.player[0]) > reach or abs(orb.centre[1] - state.player[1]) > reach


class OrbSystem(System[OrbData, Sequence[Disc]]):
    cause = "orb"

    def __init__(self, rows: list[OrbData], slot: int) -> None:
        super().__init__(rows, slot)
        self._movers = {place: Mover(row.track, row.spin) for place, row in enumerate(rows) if row.track or row.spin}

    def movers(self) -> list[Mover]:
        return list(self._movers.values())

    def _at(self, place: int, pose: Pose) -> Disc:
        name, centre, radius = self.rows[place].home
        return Disc(name, self._movers[place].placed([centre], pose)[0], radius)

    def start(self, tick: int) -> Sequence[Disc]:
        return [
            self._at(place, self._movers[place].free_pose(tick)) if place in self._movers else row.home
            for place, row in enumerate(self.rows)
        ]

    def carry_over(self, world: World, state: GameState, earlier_rows: list[OrbData]) -> None:
        orbs = [row.home for row in self.rows]
        for place, mover in self._movers.items():
            orbs[place] = self._at(place, mover.course(state).last)
        self.store(state, orbs)

    def _follow_course(self, world: World, state: GameState, place: int, course: Course) -> tuple[Disc, Strike | None]:
        """Move an orb in a level with blades or moving markers, whose contacts count in their true order in a tick."""
        orb = self.value(state)[place]
        spot = segment_box(orb.centre, orb.centre)
        box = grown_box(course.sweep(spot, course.pose(0)[0]) or spot, orb.radius)
        is_near = boxes_meet(box, segment_box(state.player, state.player, world.radius))
        if not (is_near or (orb.id in world.cutting and state.rope and world.stretches.near(state.rope, box))):
            return self._at(place, course.last), None
        times = course.times()
        orb, strike = strike_along_line(
            world, state, orb, [self._at(place, course.pose(time)).centre for time in times]
        )
        return orb, strike and true_strike(strike, times)

    def before_player(self, world: World, state: GameState) -> None:
        orbs, strikes = self._moved(world, state)
        self.store(state, orbs)
        lose_to_first(state, self.cause, strikes)

    def strike_time(self, world: World, state: GameState) -> int | None:
        return min([strike.time for strike in self._moved(world, state)[1] if strike], default=None)

    def _moved(self, world: World, state: GameState) -> tuple[list[Disc], list[Strike | None]]:
        """Return the orbs after this tick's move, and their strikes."""
        is_ordered = world.has_moving_markers or bool(world.cutting)
        orbs, strikes = list(self.value(state)), []
        rotations: dict[int, Point] = {}  # by angle; the orbs of a ring share one
        for place, mover in self._movers.items():
            orb, home = orbs[place], self.rows[place].home.centre
            if not world.acts(state, orb.id):
                continue
            span = mover.track.span(state)
            if is_ordered and (mover.spin or mover.track.corner_times(span)):
                orbs[place], strike = self._follow_course(world, state, place, mover.course(state))
            elif mover.spin and not self.rows[place].track and _is_far(world, state, orb, mover.spin):
                angle = progress_at(mover.spin.span(state), END)
                if angle not in rotations:
                    rotations[angle] = rotation(angle)
                orbs[place], strike = Disc(orb.id, rotated(home, mover.spin.pivot, rotations[angle]), orb.radius), None
            elif mover.spin or mover.track.corner_times(span):
                line = [mover.placed([home], pose)[0] for pose in _poses(world, state, orb, mover.course(state))]
                orbs[place], strike = strike_along_line(world, state, orb, line)
            else:  # one straight step, as most are
                orbs[place], strike = strike_along(
                    world, state, orb, add(home, mover.track.offset(span[0] + span[1])), END
                )
            strikes.append(strike)
        return orbs, strikes

    def hazards(self, world: World, state: GameState, box: Box) -> Sequence[Disc]:
        return world.acting(state, self.value(state))

    def describe(self, world: World, state: GameState, is_brief: bool) -> dict[str, Any]:
        return {"orbs": {orb.id: to_pixels(orb.centre) for orb in self.value(state)}}

    def markers(self, world: World, state: GameState) -> list[MarkerState]:
        markers = [still_marker(orb, not world.acts(state, orb.id)) for orb in self.value(state)]
        for place, mover in self._movers.items():
            if mover.spin and self.rows[place].track:
                orb, pivot = markers[place], add(mover.spin.pivot, mover.course(state).last[0])
                markers[place] = MarkerState(orb.id, orb.centre, orb.centre, False, orb.is_dim, None, None, pivot)
        return markers
