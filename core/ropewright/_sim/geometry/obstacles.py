"""The solids where they stand now. The rules ask about space only through `near` and `ever_near`."""

from ropewright._sim.geometry.grid import Grid
from ropewright._sim.geometry.lattice import Box, Point
from ropewright._sim.geometry.outline import Outline

_FEW = 48  # solids, which are quicker to scan than to look up in the grid


class Obstacles:
    def __init__(self) -> None:
        self.outlines: dict[int, Outline] = {}  # by key
        self.bounds: dict[int, Box] = {}  # the box round every place that each will take, so a move spares the grid
        self.version = 0  # counts the solids put in and taken out
        self.absent: frozenset[int] = frozenset()  # the keys of open doors, which keep their outlines
        self._grid: Grid[int] = Grid()
        self._few_keys: list[int] | None = None  # all the keys, sorted, once a small level has needed them

    def put(self, outline: Outline, bounds: Box) -> None:
        self.take(outline.key)
        self.outlines[outline.key], self.bounds[outline.key] = outline, bounds
        self._grid.insert(outline.key, bounds)

    def take(self, key: int) -> tuple[Outline, Box] | None:
        """Remove a solid if it is there, and return what would put it back."""
        self.version, self._few_keys = self.version + 1, None
        if key not in self.outlines:
            return None
        self._grid.remove(key, self.bounds[key])
        return self.outlines.pop(key), self.bounds.pop(key)

    def shift(self, key: int, step: Point) -> None:
        self.outlines[key] = self.outlines[key].shifted(step)

    def ever_near(self, box: Box) -> list[Outline]:
        """Return the outlines whose bounds meet the box, in no particular order. Open doors are among them."""
        return [self.outlines[key] for key in self._grid.query(box)]

    def near(self, box: Box) -> list[Outline]:
        """Return the outlines whose boxes meet this one, in the order of their keys."""
        outlines, (left, top, right, bottom), found = self.outlines, box, []
        if self._few_keys is None and len(outlines) <= _FEW:
            self._few_keys = sorted(outlines)
        for key in self._few_keys or sorted(self._grid.query(box)):
            west, north, east, south = outlines[key].box
            if west <= right and left <= east and north <= bottom and top <= south and key not in self.absent:
                found.append(outlines[key])
        return found
