"""The bulk of a large Tiled map, made a field at a time: still, unturned solids with no properties of their own."""

from collections.abc import Callable, Iterable, Iterator
from itertools import compress, pairwise, repeat
from operator import attrgetter
from typing import Any

import numpy as np

from ropewright._formats.quick_writer import in_chunks, lengths, lines_for, required_texts
from ropewright._formats.tiled.writer import Json, field_properties, tiled_properties
from ropewright._formats.xml_text import xml_safe
from ropewright._model.bulk_shapes import column, in_units
from ropewright._model.objects import Polygon, Rect, Solid
from ropewright._model.table import ObjectTable
from ropewright._sim.geometry.lattice import UNITS_PER_PIXEL

_flags_of = attrgetter("deadly", "cuts_rope", "must_touch")


class Batch:
    """Solids of one class. Each attribute and method has a value for each of them, and lengths are text."""

    def __init__(self, objects: ObjectTable, rows: list[int], solids: list[Any], ids: list[int]) -> None:
        self._solids, self.rows, self.ids, self.kind = solids, rows, ids, solids[0].type
        self.names = [name and xml_safe(name) for name in map(attrgetter("name"), solids)]
        texts = required_texts(solids)
        self.lines = lines_for(solids, texts)  # as in a level file
        self.boxes: Iterable[tuple[str, str, str, str]]  # x, y, width and height, as `geometry_of` has them
        self._corners: list[list[str]] = []
        if isinstance(solids[0], Rect):
            self.boxes = zip(texts["x"], texts["y"], texts["width"], texts["height"], strict=True)
            return
        rings = objects.rings.chosen(np.array(rows))
        points, self._starts = np.stack(rings[:2]), rings.starts.tolist()
        is_polygon = isinstance(solids[0], Polygon)
        origins = points[:, rings.starts[:-1]] if is_polygon else np.stack([in_units(column(solids, a)) for a in "xy"])
        offsets = points - np.repeat(origins, rings.counts, axis=1)
        self._corners = [*map(lengths, (offsets / UNITS_PER_PIXEL).tolist())]
        xs, ys = map(lengths, (origins / UNITS_PER_PIXEL).tolist())
        self.boxes = zip(xs, ys, repeat("0"), repeat("0"))

    def polygons(self, before: str, corner: str, between: str, after: str) -> Iterable[str]:
        """`corner` is a pattern for its x and y. A rect has no polygon."""
        if not self._corners:
            return repeat("", len(self.rows))
        corners = list(map(corner.__mod__, zip(*self._corners, strict=True)))
        return (before + between.join(corners[first:last]) + after for first, last in pairwise(self._starts))

    def properties(self, write: Callable[[list[Json]], str]) -> Iterator[str]:
        """All but the one with the exact values."""
        flags = list(map(_flags_of, self._solids))
        samples = dict(zip(flags, self._solids, strict=True))
        written = {key: write(tiled_properties(each, field_properties(each), {})[:-1]) for key, each in samples.items()}
        return map(written.__getitem__, flags)


def _is_printable(text: str) -> bool:
    return text.isascii() and "\x7f" not in text


def plain_solids(objects: ObjectTable, write: Callable[[Batch], list[bytes]]) -> dict[int, bytes]:
    """Their entries, by row."""
    is_plain, written = objects.are(Solid) & (objects.rings.counts > 0), dict[int, bytes]()
    for name in ("motion", "properties", "angle"):
        is_plain &= ~objects.having(name)
    ids = np.cumsum(objects.having("motion") + 1)  # a path takes an id too
    for rows, solids in in_chunks(objects):
        chosen = is_plain[rows].tolist()
        if rows := list(compress(rows, chosen)):
            batch = Batch(objects, rows, list(compress(solids, chosen)), ids[rows].tolist())
            # The exact values are kept in printable ASCII, which survives any tool. The general writer does the rest.
            written.update(compress(zip(rows, write(batch), strict=True), map(_is_printable, batch.lines)))
    return written
