"""An index of an outline's edges. Neighbouring edges lie close together, so runs of them make a tree of boxes."""

from collections.abc import Sequence

from ropewright._sim.geometry.lattice import Box, Point
from ropewright._sim.geometry.rings import corners_of

_RUN = 8  # boxes under each box of the level above
_Entry = tuple[int, int, int, int, int]  # a box, and the number of its edge or of its run on the level below


def _entry_around(run: list[_Entry], number: int) -> _Entry:
    lefts, tops, rights, bottoms, _ = zip(*run, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms), number


class EdgeIndex:
    def __init__(self, points: Sequence[Point]) -> None:
        self.corners = list(corners_of(points))  # each has the number of the edge that leaves it
        entries = [
            (x if x < u else u, y if y < v else v, u if x < u else x, v if y < v else y, number)
            for number, (_, (x, y), (u, v)) in enumerate(self.corners)
        ]
        self._levels: list[list[list[_Entry]]] = []  # the coarsest first
        while len(entries) > 2 * _RUN:
            runs = [entries[first : first + _RUN] for first in range(0, len(entries), _RUN)]
            entries = [_entry_around(run, number) for number, run in enumerate(runs)]
            self._levels.insert(0, runs)
        self._levels.insert(0, [entries])

    def query(self, box: Box) -> list[int]:
        """Return the numbers of the edges whose boxes meet this one, in order. The box's edges may be fractions."""
        left, top, right, bottom = box
        found = [0]
        for runs in self._levels:
            found = [
                number
                for run in found
                for west, north, east, south, number in runs[run]
                if west <= right and left <= east and north <= bottom and top <= south
            ]
        return found
