"""A spatial index over boxes that never change. It is built, and can be asked, with whole arrays."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from math import ceil, floor

import numpy as np

from ropewright._geometry.arrays import Boxes, Ints, bounds_of_all, meeting, spread
from ropewright._sim.geometry.lattice import Box

_COLUMN = 1 << 32  # a cell's key is its column times this, plus its row
_MOST_CELLS_ACROSS = 4  # a larger box goes to a coarser layer
_MOST_COLUMNS = 48  # a wider query is quicker done by looking at every box
_BATCH = 200_000  # candidates at a time, which bounds the memory however crowded the boxes are


def _batches(counts: Ints) -> Iterator[slice]:
    if counts.sum() <= _BATCH:
        return iter([slice(0, len(counts))])
    cuts = np.flatnonzero(np.diff(np.cumsum(counts) // _BATCH)) + 1
    return (slice(first, last) for first, last in pairwise([0, *cuts.tolist(), len(counts)]))


def _joined(batches: list[tuple[Ints, Ints]]) -> tuple[Ints, Ints]:
    return np.concatenate([first for first, _ in batches]), np.concatenate([second for _, second in batches])


class _Layer:
    """A grid of one cell size, in which each box is filed under every cell that it covers."""

    def __init__(self, bits: int, numbers: Ints, boxes: Boxes) -> None:
        left, top, right, bottom = boxes.astype(np.int64) >> bits
        strips, columns = spread(left, right - left + 1)
        cells, rows = spread(top[strips], (bottom - top + 1)[strips])
        keys = columns[cells] * _COLUMN + rows
        order = np.argsort(keys)
        self.bits, self.keys, self.numbers = bits, keys[order], numbers[strips[cells[order]]].astype(np.int32)
        self.bounds = bounds_of_all(boxes)
        self.key_list, self.number_list = self.keys.data, self.numbers.data  # quicker than arrays, one at a time


class PackedGrid:
    def __init__(self, boxes: Boxes) -> None:
        """Index the boxes. Each is known by its number, which is its index in the array."""
        self.boxes = held = np.ascontiguousarray(boxes)
        self._edges = [row.data for row in self.boxes]
        numbers = np.arange(boxes.shape[1])
        sizes = np.maximum(held[2] - held[0], held[3] - held[1])
        bits = min(13, max(9, int(np.sort(sizes)[len(sizes) // 2]).bit_length() + 1)) if len(sizes) else 0
        self._layers = []
        while len(numbers):
            fits = sizes < _MOST_CELLS_ACROSS << bits
            if fits.any():
                self._layers.append(_Layer(bits, numbers[fits], held[:, fits]))
            numbers, held, sizes, bits = numbers[~fits], held[:, ~fits], sizes[~fits], bits + 2

    def __reduce__(self) -> tuple[type["PackedGrid"], tuple[Boxes]]:
        """Pickle or copy the grid as its boxes alone, since its memory views allow neither."""
        return PackedGrid, (self.boxes,)

    def query(self, box: Box) -> set[int]:
        """Return the numbers of the boxes that meet this one, whose edges may be fractions."""
        left, top, right, bottom = box
        lefts, tops, rights, bottoms = self._edges
        found = set()
        west, north, east, south = floor(left), floor(top), floor(right), floor(bottom)
        for layer in self._layers:
            bits, keys = layer.bits, layer.key_list
            first, rows = (west >> bits) * _COLUMN + (north >> bits), (south >> bits) - (north >> bits) + 1
            if (columns := (east >> bits) - (west >> bits) + 1) > _MOST_COLUMNS:
                return set(np.flatnonzero(meeting(self.boxes, (ceil(left), ceil(top), east, south))).tolist())
            for key in range(first, first + columns * _COLUMN, _COLUMN):
                start = bisect_left(keys, key)
                for n in layer.number_list[start : bisect_left(keys, key + rows, start)]:
                    if lefts[n] <= right and left <= rights[n] and tops[n] <= bottom and top <= bottoms[n]:
                        found.add(n)
        return found

    def pairs(self, asked: Boxes) -> Iterator[tuple[Ints, Ints]]:
        """Yield in batches each pair that meets, once, as an index into `asked` and the number of a box."""
        found, size = [], 0
        for batch in (batch for layer in self._layers for batch in self._pairs_in(layer, asked)):
            found.append(batch)
            size += len(batch[0])
            if size > _BATCH // 10:
                yield _joined(found)
                found, size = [], 0
        if size:
            yield _joined(found)

    def _pairs_in(self, layer: _Layer, asked: Boxes) -> Iterator[tuple[Ints, Ints]]:
        left, top, right, bottom = asked.astype(np.int64) >> layer.bits
        left, right = np.maximum(left, layer.bounds[0] >> layer.bits), np.minimum(right, layer.bounds[2] >> layer.bits)
        widths = (right - left + 1) * meeting(asked, layer.bounds)
        for some in _batches(widths) if widths.any() else ():
            askers, columns = spread(left[some], widths[some])
            askers += some.start
            firsts = layer.keys.searchsorted(columns * _COLUMN + top[askers])
            counts = layer.keys.searchsorted(columns * _COLUMN + bottom[askers], "right") - firsts
            for part in _batches(counts):
                strips, places = spread(firsts[part], counts[part])
                yield self._confirmed(layer, asked, askers[part][strips], places)

    def _confirmed(self, layer: _Layer, asked: Boxes, askers: Ints, places: Ints) -> tuple[Ints, Ints]:
        numbers = layer.numbers[places]
        ours, theirs = self.boxes.take(numbers, axis=1), asked.take(askers, axis=1)
        corner = np.maximum(ours[:2], theirs[:2])  # where the overlap begins; a pair counts in that cell alone
        column, row = corner.astype(np.int64) >> layer.bits
        overlaps = corner <= np.minimum(ours[2:], theirs[2:])
        met = overlaps[0] & overlaps[1] & (layer.keys[places] == column * _COLUMN + row)
        return askers[met], numbers[met]
