"""The gids of a tile layer, in each of Tiled's encodings."""

import base64
import re
import sys
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ropewright._formats.tiled.properties import GID_MASK, Json
from ropewright._formats.tiled.source import number
from ropewright._model.fields import LevelError, read_number, show
from ropewright._model.progress import report, reported

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

Gids = NDArray[np.uint32]
MOST_TILES = 16_000_000  # in a layer; also bounds what is decompressed
MOST_TILES_IN_ALL = 4 * MOST_TILES
_FURTHEST = 2_000_000_000  # tiles, so that places fit in 32 bits
_BAND = 500_000  # tiles that are worked on at once
_MOST_KINDS = 5000  # of different tiles in a layer that are listed for choosing
_SOME_NUMBERS = re.compile(r"\S.{0,200000}+\S*+", re.DOTALL)


def _inflated(data: bytes, compression: str, most: int) -> bytes:
    try:
        if compression in ("zlib", "gzip"):
            return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(data, most)
        if compression == "zstd":
            return zstd.ZstdDecompressor().decompress(data, most)
    except (zlib.error, zstd.ZstdError) as error:
        raise LevelError(f"its {compression} data is damaged ({error})") from None
    raise LevelError(f"{compression} compression is not read; save the map with CSV, zlib or zstd layers")


def _gids(piece: Json, layer: Json, count: int) -> Iterator[Gids]:
    """Yield the gids a few at a time, so that a layer of too many walls is refused before all of it is read."""
    data = piece.get("data", "")
    if not isinstance(data, str):
        yield np.array([int(gid) for gid in data], np.int64).astype(np.uint32)
    elif layer.get("encoding") == "base64":
        raw = base64.b64decode(data)
        raw = _inflated(raw, layer["compression"], 4 * count + 4) if layer.get("compression") else raw
        gids = np.frombuffer(raw, "<u4")
        for first in range(0, len(gids), _BAND):
            report(first / len(gids))
            yield gids[first : first + _BAND]
    else:
        for numbers in _SOME_NUMBERS.finditer(data.replace(",", " ").replace("\n", " ").replace("\r", " ")):
            report(numbers.start() / len(data))
            yield np.loadtxt([numbers[0]], np.int64, comments=None, ndmin=1).astype(np.uint32)


def _pieces(layer: Json) -> list[Json]:
    data = layer.get("data", "")
    is_empty = isinstance(data, str) and not data.strip()  # as a layer of an infinite map may be
    return layer.get("chunks") or ([] if is_empty else [layer | {"x": 0, "y": 0}])


def bands_of(layer: Json) -> Iterator[tuple[int, int, Gids]]:
    """Yield whole rows of each chunk, with the column and the row where they begin. Raises ValueError."""
    for piece in reported(_pieces(layer)):
        across, down = int(number(piece, "width")), int(number(piece, "height"))
        x, y = (int(number(piece, axis) + number(layer, axis)) for axis in "xy")
        if max(abs(x), abs(y)) > _FURTHEST:
            raise LevelError(f"a chunk lies more than {_FURTHEST:,} tiles from the origin")
        waiting, done = np.zeros(0, np.uint32), 0
        for gids in _gids(piece, layer, across * down) if min(across, down) >= 0 else ():
            waiting = np.concatenate([waiting, gids])
            if rows := min(len(waiting) // across if across else 0, down - done):
                yield x, y + done, waiting[: rows * across].reshape(rows, across)
                waiting, done = waiting[rows * across :], done + rows
        if len(waiting) or done * across != across * down:
            raise LevelError(f"its data does not hold the {across} × {down} tiles that it should")


def count_cells(layer: Json) -> int:
    sizes = Counter((piece.get("width", 0), piece.get("height", 0)) for piece in _pieces(layer))
    return int(sum(abs(read_number(across) * read_number(down)) * count for (across, down), count in sizes.items()))


class Census(NamedTuple):
    """The tiles that a layer holds."""

    total: int
    counts: dict[int, int] = {}  # noqa: RUF012  This is by gid without flags, and empty if they could not be told.
    is_full: bool = False  # The tiles fill a box that has room for a floor within walls.


def _counted(gids: Gids) -> dict[int, int]:
    gids = gids.ravel() & np.uint32(GID_MASK)
    if gids.max() < _BAND:  # Counting in place is far quicker than sorting.
        counts = np.bincount(gids)
        present = np.flatnonzero(counts)
        return dict(zip(present.tolist(), counts[present].tolist(), strict=True))
    return dict(zip(*(each.tolist() for each in np.unique(gids, return_counts=True)), strict=True))


def census_of(layer: Json) -> Census:
    """Count a layer's tiles. A damaged one counts as its cells, since it must not stop the import if it is left out."""
    counts, total, corners = Counter[int](), 0, list[tuple[int, int]]()
    try:
        for x, y, gids in bands_of(layer):
            if len(rows := np.flatnonzero(gids.any(axis=1))):
                columns = np.flatnonzero(gids.any(axis=0))
                corners += [(x + int(columns[end]), y + int(rows[end])) for end in (0, -1)]
                total += int(np.count_nonzero(gids))
                counts.update(_counted(gids) if len(counts) <= _MOST_KINDS else {})
    except (OverflowError, TypeError, ValueError):
        return Census(count_cells(layer))
    del counts[0]
    if not 0 < len(counts) < _MOST_KINDS:
        return Census(total)
    across, down = (max(places) - min(places) + 1 for places in zip(*corners, strict=True))
    return Census(total, dict(counts), min(across, down) >= 3 and counts.total() >= across * down)


def require_few_tiles(layers: Sequence[Json]) -> None:
    counts = list(map(count_cells, layers))
    for layer, count in zip(layers, counts, strict=True):
        if count > MOST_TILES:
            raise LevelError(f"tile layer {show(layer.get('name', ''))}: it has more than {MOST_TILES:,} tiles")
    if sum(counts) > MOST_TILES_IN_ALL:
        raise LevelError(f"the layers chosen as walls have more than {MOST_TILES_IN_ALL:,} tiles")
