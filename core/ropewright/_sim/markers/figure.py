"""A marker that is more than a still disc: it follows a path or an orbit, or it has an area."""

from ropewright._sim.data import Disc, FigureData
from ropewright._sim.geometry.lattice import (
    Box,
    Point,
    add,
    box_around,
    box_sum,
    boxes_meet,
    grown_box,
    segment_box,
    squared_distance,
)
from ropewright._sim.geometry.outline import Outline
from ropewright._sim.geometry.spans import TimeSpan, disc_spans, outline_spans
from ropewright._sim.geometry.sweep import END
from ropewright._sim.mover import DRAWN_POSE, Mover
from ropewright._sim.state import GameState, Pose


class MarkerFigure:
    """The shape and the movement of one marker. Its place follows from the state, so it keeps nothing of a game."""

    def __init__(self, disc: Disc, data: FigureData) -> None:
        track, spin, area = data
        self.id, self._disc = disc.id, disc
        self.mover = Mover(track, spin) if track or spin else None
        self._drawn = Outline(area) if area else None
        self._last_outline: tuple[Pose, Outline] | None = None
        rim = 0 if area else disc.radius
        box = box_around([spin.pivot], spin.reach + rim + 2) if spin else box_around(area or [disc.centre], rim)
        self.bounds: Box = box_sum(box, box_around(track.stops)) if track else box  # of all that it ever covers

    def pose(self, state: GameState, time: int) -> Pose:
        """Return its pose at this time within the tick."""
        return self.mover.pose_at(state, time) if self.mover else DRAWN_POSE

    def centre(self, pose: Pose) -> Point:
        return self.mover.placed([self._disc.centre], pose)[0] if self.mover else self._disc.centre

    def travelling_pivot(self, pose: Pose) -> Point | None:
        """Return the centre of its orbit, if that travels along a path."""
        mover = self.mover
        return add(mover.spin.pivot, pose[0]) if mover and mover.spin and mover.track.cycle_ticks else None

    def outline(self, pose: Pose) -> Outline | None:
        """Return its area in this pose, or None if it is a disc."""
        if self._drawn is None or self.mover is None:
            return self._drawn
        if self._last_outline is None or self._last_outline[0] != pose:
            self._last_outline = pose, Outline(self.mover.placed(self._drawn.points, pose), 0, None, False)
        return self._last_outline[1]

    def is_touched(self, pose: Pose, player: Point, radius: int) -> bool:
        if outline := self.outline(pose):
            return outline.compare_distance(player, radius) <= 0
        return squared_distance(self.centre(pose), player) <= (self._disc.radius + radius) ** 2

    def spans_of_walk(self, pose: Pose, start: Point, end: Point, radius: int) -> list[TimeSpan]:
        """Return when a player who goes straight touches it, while it stands in this pose."""
        if outline := self.outline(pose):
            return outline_spans(outline, start, end, radius)
        return disc_spans(self.centre(pose), start, end, self._disc.radius + radius)

    def spans_of_passing(self, state: GameState, radius: int) -> list[TimeSpan]:
        """Return when it touches a player who stands still, while it makes this tick's move."""
        player, first = state.player, self.pose(state, 0)
        if self.mover is None:
            return self.spans_of_walk(first, player, player, radius)
        course, outline = self.mover.course(state), self.outline(first)
        box = outline.box if outline else box_around([self.centre(first)])
        reach = radius + (0 if outline else self._disc.radius)
        if not boxes_meet(grown_box(course.sweep(box, first[0]) or box, reach), segment_box(player, player)):
            return []
        times = [0, *course.times()]
        line = course.seen_from_body(player) if outline else [self.centre(course.pose(time)) for time in times]
        # The two ends are tested as a walk tests them, since a turned area is rounded in another way on the line.
        spans = [(0, 0)] if self.is_touched(first, player, radius) else []
        for step in range(len(times) - 1):
            begin, length = times[step], times[step + 1] - times[step]
            for since, until in self._spans_of_step(line[step], line[step + 1], player, reach):
                spans.append((begin + length * since // END, begin + length * until // END))
        return [*spans, (END, END)] if self.is_touched(course.last, player, radius) else spans

    def _spans_of_step(self, start: Point, end: Point, player: Point, reach: int) -> list[TimeSpan]:
        """Return the touches on one straight step: of a disc's centre, or of the player as an area sees them."""
        if self._drawn:
            return outline_spans(self._drawn, start, end, reach)
        return disc_spans(player, start, end, reach)
