"""A Tiled map as JSON, one object a line."""

from json.encoder import encode_basestring

import msgspec

from ropewright._formats.tiled.plain_solids import Batch, plain_solids
from ropewright._formats.tiled.writer import EXACT, Json, to_map
from ropewright._model.level import Level
from ropewright._model.table import table_of


def _entries(batch: Batch) -> list[bytes]:
    lines = "\n".join(batch.lines).replace("\\", "\\\\").replace('"', '\\"').split("\n")
    polygons = batch.polygons(',"polygon":[', '{"x":%s,"y":%s}', ",", "]")
    properties = batch.properties(lambda entries: msgspec.json.encode(entries).decode()[:-1])
    names = map(encode_basestring, batch.names)
    columns = zip(batch.ids, names, batch.boxes, polygons, properties, batch.rows, lines, strict=True)
    return [
        f'{{"id":{number},"type":"{batch.kind}","name":{name},"visible":true,"rotation":0,'
        f'"x":{x},"y":{y},"width":{width},"height":{height}{polygon},"properties":{fields},'
        f'{{"name":"{EXACT}","type":"string","value":"{{\\"order\\": {row}, \\"object\\": {line}}}"}}]}}'.encode()
        for number, name, (x, y, width, height), polygon, fields, row, line in columns
    ]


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
    return [*_lay_out(to_map(level, plain_solids(table_of(level.objects), _entries))), b"\n"]
