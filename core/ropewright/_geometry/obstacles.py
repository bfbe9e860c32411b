"""An index over all the solids of a level."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ropewright._geometry.arrays import Boxes, Ints, Rings, boxes_from
from ropewright._geometry.grid import Grid
from ropewright._geometry.lattice import Box, Point, boxes_meet
from ropewright._geometry.outline import Outline
from ropewright._geometry.packed import PackedGrid


class Bedrock(NamedTuple):
    """Solids that stand still, in bulk. The row of each in the arrays is its key."""

    grid: PackedGrid  # may hold other rows too
    rings: Rings
    is_present: bytearray  # by row
    outline_at: Callable[[int], Sequence[Point]]


class _Outlines(dict[int, Outline]):
    def __init__(self, bedrock: Bedrock) -> None:
        super().__init__()
        self._bedrock = bedrock

    def __missing__(self, key: int) -> Outline:
        outline = self[key] = Outline(self._bedrock.outline_at(key), key)
        return outline


class Obstacles:
    """The solids where they stand now. `outlines[key]` is the solid with that key, made when first asked for."""

    def __init__(self, bedrock: Bedrock) -> None:
        self.bedrock = bedrock
        self.outlines = _Outlines(self.bedrock)
        self._reaches: dict[int, Box] = {}  # of the loose solids: those that move, or were put in later
        self._grid: Grid[int] = Grid()
        self._loose: tuple[Ints, Boxes] | None = None
        self.layout = object()  # stays the same until a solid is put in or taken out

    def __len__(self) -> int:
        return self.bedrock.is_present.count(1) + len(self._reaches)

    def get(self, key: int) -> Outline | None:
        is_present = self.bedrock.is_present
        return self.outlines[key] if key in self._reaches or (key < len(is_present) and is_present[key]) else None

    def put(self, outline: Outline, reach: Box) -> None:
        """`reach` bounds every place that the solid will take, so that moving it never touches the index."""
        self.take(outline.key)
        self.outlines[outline.key], self._reaches[outline.key] = outline, reach
        self._grid.insert(outline.key, reach)

    def take(self, key: int) -> tuple[Outline, Box] | None:
        """Remove a solid if it is there, and return what would put it back."""
        self.layout, self._loose = object(), None
        if (outline := self.get(key)) is None:
            return None
        del self.outlines[key]
        if key not in self._reaches:
            self.bedrock.is_present[key] = False
            return outline, outline.box
        self._grid.remove(key, self._reaches[key])
        return outline, self._reaches.pop(key)

    def shift(self, key: int, step: Point) -> None:
        self.outlines[key] = self.outlines[key].shifted(step)

    def near(self, box: Box) -> list[Outline]:
        """The outlines whose boxes meet this one, in the order of their keys."""
        is_present, outlines = self.bedrock.is_present, self.outlines
        keys = [key for key in self.bedrock.grid.query(box) if is_present[key]]
        if self._reaches:
            keys += [key for key in self._grid.query(box) if boxes_meet(outlines[key].box, box)]
        return [outlines[key] for key in sorted(keys)] if keys else []

    def bedrock_pairs(self, boxes: Boxes) -> Iterator[tuple[Ints, Ints]]:
        """In batches: a place in `boxes`, and the key of a solid of the bedrock that it meets."""
        is_present = np.frombuffer(self.bedrock.is_present, bool)
        for places, keys in self.bedrock.grid.pairs(boxes):
            yield places[is_present[keys]], keys[is_present[keys]]

    def reaches_of(self, keys: Ints) -> Boxes:
        """The keys must be in order. One that is not there gets an arbitrary box."""
        boxes, laid = np.zeros((4, len(keys)), np.int32), self.bedrock.grid.boxes
        boxes[:, keys < laid.shape[1]] = laid[:, keys[keys < laid.shape[1]]]
        _, places, among = np.intersect1d(keys, self.loose[0], return_indices=True)
        boxes[:, places] = self.loose[1][:, among]
        return boxes

    @property
    def loose(self) -> tuple[Ints, Boxes]:
        """The keys and the reaches of the solids that are not bedrock."""
        if self._loose is None:
            self._loose = np.array([*self._reaches], dtype=np.int64), boxes_from([*self._reaches.values()])
        return self._loose
