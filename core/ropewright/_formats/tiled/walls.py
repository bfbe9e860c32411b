"""A tile layer as merged walls."""

import base64
import re
import zlib
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ropewright._formats.tiled.properties import Json
from ropewright._formats.tiled.source import GID_MASK, number
from ropewright._model.fields import MAX_OBJECTS, LevelError, read_number, show
from ropewright._model.progress import report, reported

_MOST_TILES = 16_000_000  # in a layer; also bounds what is decompressed
_MOST_TILES_IN_ALL = 4 * _MOST_TILES
_FURTHEST = 2_000_000_000  # tiles, so that places fit in 32 bits
_SOME_NUMBERS = re.compile(r"\S.{0,200000}+\S*+", re.DOTALL)


def _least_walls(filled: NDArray[np.bool_]) -> int:
    """A tile with none above it and none to its left begins a wall."""
    return int(np.count_nonzero(filled[1:, 1:] & ~filled[:-1, 1:] & ~filled[1:, :-1]))


def _require_room(walls: int, room: int) -> None:
    if walls > room:
        raise LevelError(f"its tiles make too many walls; the limit is {MAX_OBJECTS:,} objects")


def _filled_in_csv(text: str, across: int) -> NDArray[np.bool_]:
    parts, walls = [np.zeros(0, bool)], 0
    for numbers in _SOME_NUMBERS.finditer(text.replace(",", " ").replace("\n", " ").replace("\r", " ")):
        report(numbers.start() / len(text))
        parts.append(np.loadtxt([numbers[0]], np.int64, comments=None, ndmin=1) & GID_MASK != 0)
        if 0 < across < len(parts[-1]):  # refuse early, since the rest may take a second to read
            walls += _least_walls(parts[-1][len(parts[-1]) % across :].reshape(-1, across))
            _require_room(walls, MAX_OBJECTS)
    return np.concatenate(parts)


def _filled(piece: Json, layer: Json) -> NDArray[np.bool_]:
    across, down, data = int(number(piece, "width")), int(number(piece, "height")), piece.get("data", "")
    if isinstance(data, str) and layer.get("encoding") == "base64":
        raw, compression = base64.b64decode(data), layer.get("compression")
        if compression in ("zlib", "gzip"):
            raw = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(raw, 4 * across * down + 4)
        elif compression:
            raise LevelError(f"{compression} compression is not read; save the map with CSV or zlib layers")
        filled = np.frombuffer(raw, "<u4") & GID_MASK != 0
    elif isinstance(data, str):
        filled = _filled_in_csv(data, across)
    else:
        filled = np.array([int(gid) for gid in data], np.int64) & GID_MASK != 0
    if len(filled) != across * down:
        raise LevelError(f"its data does not hold the {across} × {down} tiles that it should")
    return np.reshape(filled, (down, across))


def _pieces(layer: Json) -> list[Json]:
    data = layer.get("data", "")
    is_empty = isinstance(data, str) and not data.strip()  # as a layer of an infinite map may be
    return layer.get("chunks") or ([] if is_empty else [layer | {"x": 0, "y": 0}])


def _count_tiles(layer: Json) -> float:
    sizes = Counter((piece.get("width", 0), piece.get("height", 0)) for piece in _pieces(layer))
    return sum(abs(read_number(across) * read_number(down)) * count for (across, down), count in sizes.items())


def require_few_tiles(layers: Sequence[Json]) -> None:
    counts = list(map(_count_tiles, layers))
    for layer, count in zip(layers, counts, strict=True):
        if count > _MOST_TILES:
            raise LevelError(f"tile layer {show(layer.get('name', ''))}: it has more than {_MOST_TILES:,} tiles")
    if sum(counts) > _MOST_TILES_IN_ALL:
        raise LevelError(f"the layers chosen as walls have more than {_MOST_TILES_IN_ALL:,} tiles")


def _joined(boxes: NDArray[np.int32], axis: int) -> NDArray[np.int32]:
    """Rows of lefts, tops, rights and bottoms. Boxes that continue each other along the axis become one."""
    report()
    boxes = boxes[:, np.lexsort(boxes[[axis, 3 - axis, 1 - axis]])]
    sides = boxes[1 - axis :: 2]
    goes_on = (sides[:, 1:] == sides[:, :-1]).all(axis=0) & (boxes[axis, 1:] == boxes[axis + 2, :-1])
    joined = boxes[:, np.append(True, ~goes_on)]
    joined[axis + 2] = boxes[axis + 2, np.append(~goes_on, True)]
    return joined


def wall_boxes(layer: Json, room: int) -> list[list[int]]:
    """In tiles. Runs of filled tiles are joined, across chunks too, and then equal runs in rows that follow.

    Raises LevelError if there would be more than `room`.
    """
    pieces, runs, walls = _pieces(layer), [], 0
    for piece in reported(pieces):
        filled = _filled(piece, layer)
        walls += _least_walls(filled)
        _require_room(walls, room)
        rows, edges = np.nonzero(np.diff(filled, axis=1, prepend=False, append=False))
        if len(rows):
            x, y = int(number(piece, "x")), int(number(piece, "y"))
            if max(abs(x), abs(y)) > _FURTHEST:
                raise LevelError(f"a chunk lies more than {_FURTHEST:,} tiles from the origin")
            runs.append(np.array([edges[::2] + x, rows[::2] + y, edges[1::2] + x, rows[::2] + y + 1], np.int32))
    if not runs:
        return []
    boxes = _joined(_joined(np.hstack(runs), 0) if len(runs) > 1 else runs.pop(), 1)
    _require_room(boxes.shape[1], room)
    return list(boxes[:, np.lexsort(boxes[:2])].T.tolist())
