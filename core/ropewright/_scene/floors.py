"""The marks on floors, which show by their shape what each floor does. Those of a conveyor travel with its flow."""

from collections.abc import Sequence
from typing import NamedTuple

from ropewright._scene.primitives import EAST, Figure
from ropewright._scene.stage import Pattern
from ropewright._sim.geometry.grid import Grid
from ropewright._sim.geometry.lattice import (
    Box,
    Point,
    box_corners,
    cross,
    dot,
    grown_box,
    near_segment,
    segment_box,
    squared_distance,
    subtract,
)
from ropewright._sim.geometry.outline import Outline
from ropewright._sim.state import GameState
from ropewright._sim.track import distance_at
from ropewright._sim.world import World

STEPS = 4  # A pattern has this many of its steps from one mark to the next, and each mark's radius is one step.
_MOST_MARKS = 400  # With more than this many in view, every other row and column of the largest floors is left out.
_LEAST_LIMIT = 20  # A floor with no more marks than about this keeps them all.
_MOST_FLOORS = 100  # With more floors than this in view, only those nearest the player are marked.
_MOST_REMEMBERED = 50_000  # spots
_MOST_STEPS = 1 << 21  # No row is as long as this, even on the largest floor with the smallest marks.
_SIZES = 4  # A mark shrinks through this many sizes, so that a painter can keep a picture of each.


class Cells(NamedTuple):
    """A block of a pattern's marks, counted from its origin. The last column and the last row are included."""

    first_column: int
    last_column: int
    first_row: int
    last_row: int

    def count_at(self, stride: int) -> int:
        """Return how many are left, at most, if only one column and one row in so many is taken."""
        return ((self.last_column - self.first_column) // stride + 1) * ((self.last_row - self.first_row) // stride + 1)


def cells_in(pattern: Pattern, view: Box) -> Cells:
    """Return a block that holds all the marks that show in a view, which must meet the pattern's box."""
    near, box = grown_box(view, pattern.radius), pattern.box
    shown = max(near[0], box[0]), max(near[1], box[1]), min(near[2], box[2]), min(near[3], box[3])
    offsets = [subtract(corner, pattern.origin) for corner in box_corners(shown)]
    scale = STEPS * dot(pattern.step, pattern.step)
    columns = [dot(pattern.step, offset) // scale for offset in offsets]
    rows = [cross(pattern.step, offset) // scale for offset in offsets]
    return Cells(min(columns), max(columns), min(rows), max(rows))


def multiples(first: int, last: int, stride: int) -> list[int]:
    """Return the multiples of the stride from the first number to the last."""
    return [place * stride for place in range(-(-first // stride), last // stride + 1)]


def spot_at(pattern: Pattern, steps: int, row: int) -> Point:
    """Return the point that lies so many steps along a row."""
    (x, y), (across, down) = pattern.origin, pattern.step
    return x + across * steps - down * STEPS * row, y + down * steps + across * STEPS * row


class FloorMarks:
    """The marks on a game's floors. They lie over the cached walls, so each shrinks away before it meets one."""

    def __init__(self, patterns: Sequence[Pattern], world: World) -> None:
        self._patterns, self._world = patterns, world
        self._outlines = [Outline(pattern.outline) for pattern in patterns]
        self._grid: Grid[int] = Grid()
        for place, pattern in enumerate(patterns):
            self._grid.insert(place, pattern.box)
        self._doors = {door[0] for door in world.wiring.doors}
        self._signals: frozenset[str] | None = None
        self._is_on: list[bool] = []
        self._room: dict[int, bool] = {}  # whether a mark fits, by one number for its floor, its steps and its row

    def draw(self, state: GameState, view: Box) -> list[Figure]:
        world, patterns = self._world, self._patterns
        if state.signals != self._signals:
            is_on = [world.pace is not None and world.acts(state, pattern.id) for pattern in patterns]
            self._room = self._room if is_on == self._is_on else {}
            self._signals, self._is_on = state.signals, is_on
        if len(self._room) > _MOST_REMEMBERED:
            self._room = {}
        places = sorted(self._grid.query(view))
        if len(places) > _MOST_FLOORS:
            places = sorted(places, key=lambda place: _gap(patterns[place].box, state.player))[:_MOST_FLOORS]
        blocks = [cells_in(patterns[place], view) for place in places]
        most = _MOST_MARKS  # This limits each floor, so that a large one is thinned out before a small one.
        while most > _LEAST_LIMIT and sum([min(most, cells.count_at(1)) for cells in blocks]) > _MOST_MARKS:
            most = most * 3 // 4
        figures: list[Figure] = []
        for place, cells in zip(places, blocks, strict=True):
            stride = 1
            while cells.count_at(stride) > most:
                stride *= 2
            figures += self._marks(place, cells, stride, state.tick)
        return figures

    def _marks(self, place: int, cells: Cells, stride: int, tick: int) -> list[Figure]:
        pattern, is_on = self._patterns[place], self._is_on[place]
        glyphs, radius = pattern.glyphs if is_on else pattern.idle_glyphs, pattern.radius
        steps, part = divmod(distance_at(pattern.pace, tick) if is_on else 0, radius)
        dx, dy = pattern.step[0] * part // radius, pattern.step[1] * part // radius
        passed, figures = steps // STEPS, []
        columns = multiples(cells.first_column - passed, cells.last_column - passed, stride)
        for row in multiples(cells.first_row, cells.last_row, stride):
            for column in columns:
                behind = STEPS * column + steps
                share = radius - part if self._has_room(place, behind, row) else 0
                share += part if part and self._has_room(place, behind + 1, row) else 0
                size = share * _SIZES // radius * radius // _SIZES
                if size:
                    (x, y), glyph = spot_at(pattern, behind, row), glyphs[(column + row) // stride % len(glyphs)]
                    figures.append(Figure(glyph, (x + dx, y + dy), size, EAST, 1.0, 0.0))
        return figures

    def _has_room(self, place: int, steps: int, row: int) -> bool:
        key = (row * _MOST_STEPS + steps) * len(self._patterns) + place  # A tuple is a slow key in JavaScript.
        if key not in self._room:
            self._room[key] = self._fits(place, spot_at(self._patterns[place], steps, row))
        return self._room[key]

    def _fits(self, place: int, spot: Point) -> bool:
        """Return whether a mark here lies on its floor, clear of still walls and of floors that overrule its own."""
        world, radius, outline = self._world, self._patterns[place].radius, self._outlines[place]
        if not has_room_in(outline, spot, radius):
            return False
        box, is_on = segment_box(spot, spot, radius), self._is_on
        covers = [
            self._outlines[other] for other in self._grid.query(box) if (is_on[other], other) > (is_on[place], place)
        ]
        covers += [
            wall for wall in world.obstacles.near(box) if wall.key not in world.poses and wall.key not in self._doors
        ]
        return all(cover.compare_distance(spot, radius) >= 0 for cover in covers)


def has_room_in(outline: Outline, spot: Point, radius: int) -> bool:
    """Return whether this disc lies within the outline."""
    edges = outline.corners_near(segment_box(spot, spot, radius))
    return outline.encloses(spot) and all(near_segment(at, after, spot, radius) >= 0 for _, at, after in edges)


def _gap(box: Box, point: Point) -> int:
    return squared_distance(point, (min(max(point[0], box[0]), box[2]), min(max(point[1], box[1]), box[3])))
