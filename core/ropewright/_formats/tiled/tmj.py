"""A Tiled map as JSON, one object a line. Plain solids, the bulk of a large level, are written a field at a time."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import compress
from json.encoder import encode_basestring
from operator import attrgetter
from typing import Any

import msgspec
import numpy as np

from ropewright._formats.quick_writer import Texts, in_chunks, lengths, lines_for, required_texts
from ropewright._formats.tiled.writer import EXACT, Json, field_properties, tiled_properties, to_map
from ropewright._formats.xml_text import xml_safe
from ropewright._geometry.arrays import Rings
from ropewright._geometry.lattice import UNITS_PER_PIXEL
from ropewright._model.bulk_shapes import column, in_units
from ropewright._model.catalogue import Catalogue, catalogue_of
from ropewright._model.level import Level
from ropewright._model.objects import Polygon, Rect, Solid

_flags_of = attrgetter("deadly", "cuts_rope", "must_touch")


def _geometries(solids: list[Any], texts: Texts, outlines: Callable[[], Rings]) -> list[str]:
    """As `geometry_of` has them, for solids of one class that are not turned."""
    if isinstance(solids[0], Rect):
        sides = (texts[name] for name in ("x", "y", "width", "height"))
        return [f'"x":{x},"y":{y},"width":{w},"height":{h}' for x, y, w, h in zip(*sides, strict=True)]
    rings = outlines()
    points = np.stack(rings[:2])
    is_polygon = isinstance(solids[0], Polygon)
    origins = points[:, rings.starts[:-1]] if is_polygon else np.stack([in_units(column(solids, a)) for a in "xy"])
    across, down = ((points - np.repeat(origins, rings.counts, axis=1)) / UNITS_PER_PIXEL).tolist()
    corners = [f'{{"x":{x},"y":{y}}}' for x, y in zip(lengths(across), lengths(down), strict=True)]
    (xs, ys), starts = map(lengths, (origins / UNITS_PER_PIXEL).tolist()), rings.starts.tolist()
    return [
        f'"x":{x},"y":{y},"width":0,"height":0,"polygon":[{",".join(corners[first:last])}]'
        for x, y, first, last in zip(xs, ys, starts, starts[1:], strict=False)
    ]


def _entries(solids: list[Any], rows: list[int], ids: list[int], objects: Catalogue) -> Iterator[tuple[int, bytes]]:
    """For solids of one class."""
    texts = required_texts(solids)
    lines, flags = lines_for(solids, texts), list(map(_flags_of, solids))
    typed = {
        each: msgspec.json.encode(tiled_properties(solid, field_properties(solid), {})[:-1]).decode()[:-1]
        for each, solid in dict(zip(flags, solids, strict=True)).items()
    }
    names = [encode_basestring(xml_safe(name)) if name else '""' for name in map(attrgetter("name"), solids)]
    quoted = "\n".join(lines).replace("\\", "\\\\").replace('"', '\\"')
    geometries = _geometries(solids, texts, partial(objects.rings.chosen, np.array(rows)))
    columns = zip(ids, names, geometries, map(typed.get, flags), rows, quoted.split("\n"), strict=True)
    kind = solids[0].type
    entries = [
        f'{{"id":{number},"type":"{kind}","name":{name},"visible":true,"rotation":0,{geometry},"properties":{fields},'
        f'{{"name":"{EXACT}","type":"string","value":"{{\\"order\\": {row}, \\"object\\": {line}}}"}}]}}'.encode()
        for number, name, geometry, fields, row, line in columns
    ]
    written = zip(rows, entries, strict=True)
    # The exact values are kept in printable ASCII, which survives any tool. The general writer sees to the rest.
    return written if _is_printable(quoted) else compress(written, map(_is_printable, lines))


def _is_printable(text: str) -> bool:
    return text.isascii() and "\x7f" not in text


def _plain_solids(objects: Catalogue) -> dict[int, bytes]:
    """Their entries, by row."""
    is_plain, written = objects.are(Solid) & (objects.rings.counts > 0), dict[int, bytes]()
    for name in ("motion", "properties", "angle"):
        is_plain &= ~objects.having(name)
    ids = np.cumsum(objects.having("motion") + 1)  # a path takes an id too
    for rows, solids in in_chunks(objects):
        chosen = is_plain[rows].tolist()
        if rows := list(compress(rows, chosen)):
            written.update(_entries(list(compress(solids, chosen)), rows, ids[rows].tolist(), objects))
    return written


def _lay_out(holder: Json, indent: bytes = b"\n ") -> list[bytes]:
    """A map, a group or a layer, in pieces."""
    key = "layers" if "layers" in holder else "objects"
    head: Json = {name: value for name, value in holder.items() if name != key} | {key: []}
    pieces, comma = [msgspec.json.encode(head).removesuffix(b"]}")], b"," + indent
    for held in holder[key]:
        if key == "layers":
            pieces += [comma, *_lay_out(held, indent + b" ")]
        else:
            pieces += comma, held if type(held) is bytes else msgspec.json.encode(held)
    pieces[1:2] = [indent] * bool(holder[key])
    return [*pieces, indent[:-1] + b"]}"]


def encode_tmj(level: Level) -> list[bytes]:
    """In pieces, since it may be tens of megabytes."""
    return [*_lay_out(to_map(level, _plain_solids(catalogue_of(level.objects)))), b"\n"]
