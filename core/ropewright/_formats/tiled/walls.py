"""A tile layer as objects. Each tile is read once and copied to its cells, and walls that are alike are merged."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from ropewright._formats.tiled.grid import Grid
from ropewright._formats.tiled.layers import Layer
from ropewright._formats.tiled.properties import GID_MASK
from ropewright._formats.tiled.tile_data import bands_of
from ropewright._geometry.regions import Ring, in_order, union
from ropewright._model.fields import MAX_OBJECTS, LevelError
from ropewright._model.objects import Corridor, LevelObject, Pillar, Placed, Polygon, Rect, Region, Solid, Wall
from ropewright._model.progress import report, reported
from ropewright._model.shapes import outline_of
from ropewright._sim.geometry.lattice import XY, add, to_pixels, to_point

Boxes = NDArray[np.int32]  # rows of lefts, tops, rights and bottoms, in cells
_BLOCK = 16  # cells along the side of a block whose diamonds or hexagons are merged


class Stamp(NamedTuple):
    """The objects that a tile makes in a cell whose corner is the origin."""

    objects: list[LevelObject]
    notes: list[str]
    is_whole: bool  # it has no collision shapes, and is a wall all over


def _require_room(walls: int, room: int) -> None:
    if walls > room:
        raise LevelError(f"its tiles make too many walls; the limit is {MAX_OBJECTS:,} objects")


def _least_walls(filled: NDArray[np.bool_]) -> int:
    """Return the fewest walls that the tiles can make: one for each tile with none above it and none to its left."""
    return int(np.count_nonzero(filled[1:, 1:] & ~filled[:-1, 1:] & ~filled[1:, :-1]))


def _joined(boxes: Boxes, axis: int) -> Boxes:
    """Join the boxes that continue each other along the axis."""
    report()
    boxes = boxes[:, np.lexsort(boxes[[axis, 3 - axis, 1 - axis]])]
    sides = boxes[1 - axis :: 2]
    goes_on = (sides[:, 1:] == sides[:, :-1]).all(axis=0) & (boxes[axis, 1:] == boxes[axis + 2, :-1])
    joined = boxes[:, np.append(True, ~goes_on)]
    joined[axis + 2] = boxes[axis + 2, np.append(~goes_on, True)]
    return joined


def _cells(runs: Boxes, room: int) -> Boxes:
    lengths = runs[2] - runs[0]
    _require_room(int(lengths.sum()), room)
    cells = np.repeat(runs, lengths, axis=1)
    cells[0] += np.arange(cells.shape[1]) - np.repeat(np.cumsum(lengths) - lengths, lengths)
    cells[2] = cells[0] + 1
    return cells


def _moved(thing: LevelObject, x: float, y: float) -> LevelObject:
    if isinstance(thing, Polygon | Wall | Corridor | Region):
        return replace(thing, points=tuple((x + u, y + v) for u, v in thing.points))
    assert isinstance(thing, Rect | Pillar | Placed)
    return replace(thing, x=thing.x + x, y=thing.y + y)


class TileLayer:
    """The objects that a tile layer makes. Reading it raises ValueError, also if there is no room for them all."""

    def __init__(self, layer: Layer, grid: Grid, stamp_of: Callable[[int], Stamp], room: int) -> None:
        self._layer, self._grid, self._stamp_of, self._room = layer, grid, stamp_of, room
        self._stamps = [Stamp([], [], False)]  # by label; tiles that make the same objects share one
        self._label_of_stamp, self._label_of_gid = {repr(self._stamps[0]): 0}, dict[int, int]()
        self._places: list[tuple[int, int, Callable[[], LevelObject]]] = []  # each object's row and column
        self.notes = Counter[str]()
        alike: dict[str, tuple[LevelObject, bool, list[Boxes]]] = {}
        by_label = self._runs()
        has_shapes = any(
            isinstance(thing, Solid) for stamp in self._stamps if not stamp.is_whole for thing in stamp.objects
        )
        for label, runs in by_label.items():
            stamp, count = self._stamps[label], int((runs[2] - runs[0]).sum())
            self.notes.update({note: count * times for note, times in Counter(stamp.notes).items()})
            if has_shapes and stamp.is_whole:  # it may have been meant as floor
                self.notes["changed: a tile without collision shapes, unlike others, is all wall"] += count
            for thing in stamp.objects:
                alike.setdefault(repr(thing), (thing, stamp.is_whole, []))[2].append(runs)
        for thing, is_whole, all_runs in alike.values():
            self._place(thing, is_whole, np.hstack(all_runs))
            _require_room(len(self._places), room)

    def __len__(self) -> int:
        return len(self._places)

    def __iter__(self) -> Iterator[LevelObject]:
        return (make() for _, _, make in reported(sorted(self._places, key=lambda place: place[:2])))

    def _label(self, gid: int) -> int:
        if gid not in self._label_of_gid and gid & GID_MASK:
            report()
            if len(self._label_of_gid) >= MAX_OBJECTS:
                raise LevelError(f"it has more than {MAX_OBJECTS:,} different tiles")
            stamp = self._stamp_of(gid)
            label = self._label_of_gid[gid] = self._label_of_stamp.setdefault(repr(stamp), len(self._stamps))
            self._stamps += [stamp] * (label == len(self._stamps))
        return self._label_of_gid.get(gid, 0)

    def _runs(self) -> dict[int, Boxes]:
        """Return the runs of like tiles along each row, by label."""
        found, least = [], 0
        for x, y, gids in bands_of(self._layer.entries):
            distinct = np.unique(gids)
            labels = np.array([*map(self._label, distinct.tolist())], np.int32)[np.searchsorted(distinct, gids)]
            _require_room(least := least + _least_walls(labels != 0), self._room)
            rows, edges = np.nonzero(np.diff(labels, axis=1, prepend=0, append=0))
            (firsts,) = np.nonzero(edges < labels.shape[1])
            firsts = firsts[labels[rows[firsts], edges[firsts]] != 0]
            tops, lefts = rows[firsts], edges[firsts]
            found.append(
                np.array([lefts + x, tops + y, edges[firsts + 1] + x, tops + y + 1, labels[tops, lefts]], np.int32)
            )
        runs = np.hstack(found) if found else np.zeros((5, 0), np.int32)
        runs = runs[:, np.argsort(runs[4], kind="stable")]
        present, starts = np.unique(runs[4], return_index=True)
        return dict(zip(present.tolist(), np.split(runs[:4], starts[1:], axis=1), strict=False))

    def _corner(self, column: int, row: int) -> XY:
        x, y = self._grid.corner(column, row)
        return x + self._layer.offset[0], y + self._layer.offset[1]

    def _copy(self, thing: LevelObject, left: int, top: int, right: int, bottom: int) -> LevelObject:
        """Return a copy of a tile's object in these cells. Only a rect may span several."""
        x, y = self._corner(left, top)
        if not isinstance(thing, Rect):
            return _moved(thing, x, y)
        width, height = (right - left - 1) * self._grid.cell[0], (bottom - top - 1) * self._grid.cell[1]
        return replace(thing, x=thing.x + x, y=thing.y + y, width=thing.width + width, height=thing.height + height)

    def _place(self, thing: LevelObject, is_whole: bool, runs: Boxes) -> None:
        room, grid = self._room - len(self._places), self._grid
        if is_whole and isinstance(thing, Polygon) and not thing.spin:
            self._place_merged(thing, _cells(runs, self._room))
            return
        across = down = False
        if grid.is_orthogonal and isinstance(thing, Rect) and not (thing.angle or thing.spin):
            across, down = thing.width >= grid.cell[0], thing.height >= grid.cell[1]
        boxes = _joined(runs, 0) if across else _cells(runs, runs.shape[1] + room if down else room)
        boxes = _joined(boxes, 1) if down else boxes
        _require_room(boxes.shape[1], room)
        self._places += [(box[1], box[0], partial(self._copy, thing, *box)) for box in boxes.T.tolist()]

    def _place_merged(self, thing: Polygon, cells: Boxes) -> None:
        """Merge the polygon's copies in these cells block by block, which keeps each union quick and small."""
        blocks, outline = defaultdict[tuple[int, int], list[Ring]](list), outline_of(thing)
        for column, row in reported(cells[:2].T.tolist()):
            corner = to_point(self._corner(column, row))
            blocks[row - row % _BLOCK, column - column % _BLOCK].append(tuple(add(corner, at) for at in outline))
        for (row, column), rings in blocks.items():
            report()
            for ring in in_order(union(rings)):
                self._places.append((row, column, partial(replace, thing, points=tuple(map(to_pixels, ring)))))
