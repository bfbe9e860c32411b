"""The movement of a solid or a marker: along a track, about a pivot that rides on the track, or both."""

from collections.abc import Sequence
from typing import NamedTuple

from ropewright._sim.drive import Drive, progress_at
from ropewright._sim.geometry.angles import rotated, rotation
from ropewright._sim.geometry.lattice import (
    ORIGIN,
    Box,
    Point,
    add,
    box_around,
    box_sum,
    grown_box,
    subtract,
    swept_box,
)
from ropewright._sim.geometry.sweep import END
from ropewright._sim.spin import Spin, SpinData
from ropewright._sim.state import GameState, Pose, Span
from ropewright._sim.track import Track, TrackData

DRAWN_POSE: Pose = (ORIGIN, 0)
_IDLE: Span = (0, 0)


class Mover:
    def __init__(self, track: TrackData | None, spin: SpinData | None) -> None:
        self.track = Track(track or TrackData([ORIGIN], 0, 0))
        self.spin = Spin(spin) if spin else None
        self.drives: list[Drive] = [self.track, self.spin] if self.spin else [self.track]
        # No point of it goes more than `speed` units in a tick. A hundredth is added, since the chords by which
        # `seen_from_body` stands for arcs can make a gap seem smaller by half of that.
        speed = self.track.top_speed + (self.spin.travel(self.spin.pace) if self.spin else 0)
        self.speed = speed + speed // 100 + 1

    def course(self, state: GameState) -> "Course":
        return Course(self, self.track.span(state), self.spin.span(state) if self.spin else _IDLE)

    def pose_at(self, state: GameState, time: int) -> Pose:
        """Return the pose at one time within the tick, without working out the whole course."""
        angle = progress_at(self.spin.span(state), time) if self.spin else 0
        return self.track.offset(progress_at(self.track.span(state), time)), angle

    def free_pose(self, tick: int) -> Pose:
        """Return the pose at this tick of a mover that has run from the start, as every mover has at tick 0."""
        return Course(self, self.track.span_at(tick), self.spin.span_at(tick) if self.spin else _IDLE).last

    def placed(self, points: Sequence[Point], pose: Pose) -> Sequence[Point]:
        """Return the points, moved from the drawn place to this pose."""
        offset, angle = pose
        if self.spin and angle:
            pivot, by = self.spin.pivot, rotation(angle)
            points = [rotated(point, pivot, by) for point in points]
        return points if offset == ORIGIN else [add(point, offset) for point in points]


class Course:
    """The way that a mover goes during one tick. Times run from 0, at the tick before, to END."""

    def __init__(self, mover: Mover, travel: Span, turn: Span) -> None:
        self.mover, self._travel, self._turn = mover, travel, turn
        self._corners = mover.track.corner_times(travel)
        self.last: Pose = mover.track.offset(travel[0] + travel[1]), turn[0] + turn[1]
        self.angle, self.is_turning = turn[1], turn[1] != 0  # the angle is what it turns by
        self._frames: list[tuple[Point, Point]] = []

    def pose(self, time: int) -> Pose:
        if time == END:
            return self.last
        return self.mover.track.offset(progress_at(self._travel, time)), progress_at(self._turn, time)

    def times(self) -> list[int]:
        """Return the times at which the course's straight steps end."""
        spin = self.mover.spin
        return sorted([*self._corners, *spin.corner_times(self._turn), END]) if spin else [*self._corners, END]

    def sweep(self, box: Box, start: Point) -> Box | None:
        """Return the box that the mover covers, given its box and its offset at time 0, or None if it stays still."""
        spin, step = self.mover.spin, subtract(self.last[0], start)
        if not (self._corners or self.is_turning):
            return None if step == ORIGIN else swept_box(box, step)
        steps = box_around([ORIGIN, step, *[subtract(self.pose(time)[0], start) for time in self._corners]])
        if spin and self.is_turning:
            travel, pivot = spin.travel(self._turn[1]), add(spin.pivot, start)
            box = grown_box(box, travel + 2) if travel < spin.reach else box_around([pivot], spin.reach + 2)
        elif steps == (0, 0, 0, 0):
            return None
        return box_sum(box, steps)

    def carried(self, point: Point) -> Point:
        """Return where a point would end the tick if it were fixed to the mover."""
        spin, start = self.mover.spin, self.pose(0)[0]
        turned = rotated(point, add(spin.pivot, start), rotation(self.angle)) if spin else point
        return add(turned, subtract(self.last[0], start))

    def seen_from_body(self, point: Point) -> list[Point]:
        """Return the line that a still point seems to follow, if the mover is taken to stay at its drawn place."""
        spin = self.mover.spin
        if not self._frames:
            poses = [self.pose(time) for time in [0, *self.times()]]
            self._frames = [(offset, rotation(-angle) if spin else ORIGIN) for offset, angle in poses]
        if spin:
            return [rotated(subtract(point, offset), spin.pivot, by) for offset, by in self._frames]
        return [subtract(point, offset) for offset, _ in self._frames]


class Passage(NamedTuple):
    """A solid that has moved in this tick."""

    key: int
    box: Box  # of all that it covered
    course: Course
