"""The places of one system's markers, and the player's touches of them."""

from typing import TYPE_CHECKING, Any, NamedTuple

from ropewright._sim.data import Disc, FigureData
from ropewright._sim.geometry.grid import Grid
from ropewright._sim.geometry.lattice import Box, Point, segment_box, squared_distance, to_pixels
from ropewright._sim.geometry.spans import TimeSpan, disc_spans
from ropewright._sim.geometry.sweep import END, disc_touch
from ropewright._sim.markers.figure import MarkerFigure
from ropewright._sim.mover import Mover
from ropewright._sim.state import GameState

if TYPE_CHECKING:
    from ropewright._sim.leg import Leg

_INDEX_FROM = 16  # markers; fewer are quicker to scan than to search


class Touch(NamedTuple):
    row: int  # the marker's place among its system's rows
    id: str
    time: int  # the first on the leg


class Places:
    """The places of a system's markers. Each is a disc or an area, which stands still or moves as an orb does.

    A system gives the discs as they are drawn, one for each row, and the world adds the areas and the movements.
    The markers make a tick's move on a leg of their own, so a system treats that touch like any other.
    """

    def __init__(self, discs: list[Disc]) -> None:
        self._discs = discs
        self.figures: dict[int, MarkerFigure] = {}  # by row, of those that are more than a still disc
        self._bounds: list[Box] = []
        self._grid: Grid[int] | None = None

    def set_up(self, figures: dict[str, FigureData]) -> None:
        """Take the level's areas and movements, which are listed by id."""
        for row, disc in enumerate(self._discs):
            if disc.id in figures:
                self.figures[row] = MarkerFigure(disc, figures[disc.id])
                self._bounds.append(self.figures[row].bounds)
            else:
                self._bounds.append(segment_box(disc.centre, disc.centre, disc.radius))
        if len(self._discs) >= _INDEX_FROM:
            self._grid = Grid()
            for row, box in enumerate(self._bounds):
                self._grid.insert(row, box)

    def movers(self) -> list[Mover]:
        return [figure.mover for figure in self.figures.values() if figure.mover]

    def near(self, box: Box) -> list[int]:
        """Return the rows of the markers that may ever meet the box, in order."""
        if self._grid:
            return sorted(self._grid.query(box))
        left, top, right, bottom = box
        rows = []
        for row, other in enumerate(self._bounds):
            if other[0] <= right and left <= other[2] and other[1] <= bottom and top <= other[3]:
                rows.append(row)
        return rows

    def centre(self, state: GameState, row: int) -> Point:
        """Return where a marker's centre is now."""
        return self.centre_at(state, row, state.marker_time)

    def centre_at(self, state: GameState, row: int, time: int) -> Point:
        """Return where a marker's centre is at this time within the tick."""
        figure = self.figures.get(row)
        return figure.centre(figure.pose(state, time)) if figure else self._discs[row].centre

    def describe(self, state: GameState, description: dict[str, Any]) -> None:
        """Add the centres and the areas of the markers that move to the public state."""
        for row, figure in self.figures.items():
            if figure.mover:
                name, pose = self._discs[row].id, figure.pose(state, state.marker_time)
                description["markers"][name] = to_pixels(figure.centre(pose))
                if outline := figure.outline(pose):
                    description["areas"][name] = tuple(to_pixels(point) for point in outline.points)

    def covers(self, state: GameState, row: int, point: Point, radius: int) -> bool:
        """Return whether a marker touches this disc now."""
        return self._covers_at(state, row, point, radius, state.marker_time)

    def covering(self, state: GameState, point: Point, radius: int) -> list[str]:
        """Return the ids of the markers that touch this disc now."""
        rows = self.near(segment_box(point, point, radius))
        return [self._discs[row].id for row in rows if self.covers(state, row, point, radius)]

    def _covers_at(self, state: GameState, row: int, point: Point, radius: int, time: int) -> bool:
        if figure := self.figures.get(row):
            return figure.is_touched(figure.pose(state, time), point, radius)
        disc = self._discs[row]
        return squared_distance(point, disc.centre) <= (disc.radius + radius) ** 2

    def touches(self, state: GameState, leg: "Leg") -> list[Touch]:
        """Return the touches that the leg would have if nothing stopped it, in the order of the rows."""
        touches = []
        for row in self.near(leg.box):
            name, centre, radius = self._discs[row]
            if row in self.figures:
                time = min([span[0] for span in self.spans(state, row, leg)], default=None)
            else:
                time = disc_touch(leg.start, leg.target, centre, radius + leg.radius)
            if time is not None:
                touches.append(Touch(row, name, time))
        return touches

    def is_passing_over(self, state: GameState, leg: "Leg") -> bool:
        """Return whether any marker touches the player on this leg, if any of them has a figure."""
        return len(self.figures) > 0 and len(self.touches(state, leg)) > 0

    def spans(self, state: GameState, row: int, leg: "Leg") -> list[TimeSpan]:
        """Return the times for which the player would be on a marker if nothing stopped the leg."""
        figure, disc = self.figures.get(row), self._discs[row]
        if figure and leg.is_passing:
            return figure.spans_of_passing(state, leg.radius)
        if figure:
            return figure.spans_of_walk(figure.pose(state, state.marker_time), leg.start, leg.target, leg.radius)
        return disc_spans(disc.centre, leg.start, leg.target, disc.radius + leg.radius)

    def ends_on(self, state: GameState, row: int, leg: "Leg") -> bool:
        """Return whether the player is on a marker as the leg ends."""
        if leg.is_paused:  # The rounding of its place must neither make a touch nor end one.
            lasts = [last for first, last in self.spans(state, row, leg) if first <= leg.time]
            return any(last >= leg.time or self.covers(state, row, leg.end, leg.radius) for last in lasts)
        return self._covers_at(state, row, leg.end, leg.radius, leg.time if leg.is_passing else state.marker_time)

    def held(self, state: GameState, leg: "Leg") -> frozenset[str]:
        """Return the ids of the markers whose touch on the next leg is not new. The leg's end must be settled.

        The player and a marker take turns to move, so one that follows the other closely loses touch after each turn.
        A marker that moves is therefore also held if the leg began on it.
        """
        box = leg.box if leg.end == leg.target or leg.is_paused else segment_box(leg.start, leg.end, leg.radius)
        rows = [row for row in self.near(box) if self.ends_on(state, row, leg) or self._follows(state, row, leg)]
        return frozenset([self._discs[row].id for row in rows])

    def _follows(self, state: GameState, row: int, leg: "Leg") -> bool:
        figure = self.figures.get(row)
        if figure is None or figure.pose(state, 0) == figure.pose(state, END):
            return False
        return self.covers(state, row, leg.start, leg.radius)
