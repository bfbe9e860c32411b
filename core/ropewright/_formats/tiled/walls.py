"""A tile layer as merged walls."""

import base64
import zlib

import numpy as np
from numpy.typing import NDArray

from ropewright._formats.tiled.source import GID_MASK, number
from ropewright._formats.tiled.writer import Json
from ropewright._geometry.lattice import Box
from ropewright._model.fields import LevelError

_MOST_TILES = 16_000_000  # in a layer; also bounds what is decompressed


def _filled(piece: Json, layer: Json) -> NDArray[np.bool_]:
    across, down, data = int(number(piece, "width")), int(number(piece, "height")), piece.get("data", "")
    if isinstance(data, str) and layer.get("encoding") == "base64":
        raw, compression = base64.b64decode(data), layer.get("compression")
        if compression in ("zlib", "gzip"):
            raw = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(raw, 4 * across * down + 4)
        elif compression:
            raise LevelError(f"{compression} compression is not read; save the map with CSV or zlib layers")
        gids = np.frombuffer(raw, "<u4").astype(np.int64)
    else:
        gids = np.array(
            [int(gid) for gid in (data.replace(",", " ").split() if isinstance(data, str) else data)], np.int64
        )
    if len(gids) != across * down:
        raise LevelError(f"its data does not hold the {across} × {down} tiles that it should")
    filled: NDArray[np.bool_] = gids.reshape(down, across) & GID_MASK != 0
    return filled


def wall_boxes(layer: Json) -> list[Box]:
    """In tiles. Runs of filled tiles are joined, across chunks too, and then equal runs in rows that follow."""
    is_empty = not str(layer.get("data", "")).strip()  # as a layer of an infinite map may be
    pieces = layer.get("chunks") or ([] if is_empty else [layer | {"x": 0, "y": 0}])
    if sum(abs(number(piece, "width") * number(piece, "height")) for piece in pieces) > _MOST_TILES:
        raise LevelError(f"it has more than {_MOST_TILES:,} tiles")
    runs = []
    for piece in pieces:
        edges = np.argwhere(np.diff(np.pad(_filled(piece, layer), ((0, 0), (1, 1))), axis=1)).reshape(-1, 4)
        x, y = int(number(piece, "x")), int(number(piece, "y"))
        runs += [(y + row, x + left, x + right) for row, left, _, right in edges.tolist()]
    joined: list[tuple[int, int, int]] = []
    for row, left, right in sorted(runs):
        is_continued = joined and joined[-1][::2] == (row, left)
        joined.append((row, joined.pop()[1] if is_continued else left, right))
    tops: dict[tuple[int, int, int], int] = {}  # by the row under a box, and its left and right
    for row, left, right in joined:
        tops[row + 1, left, right] = tops.pop((row, left, right), row)
    return sorted(
        ((left, top, right, bottom) for (bottom, left, right), top in tops.items()), key=lambda box: (box[1], box[0])
    )
