"""A Tiled map as JSON, one object a line."""

import msgspec

from ropewright._formats.exports.export_files import ExportFiles
from ropewright._formats.tiled.properties import Json
from ropewright._formats.tiled.writer import to_map
from ropewright._model.level import Level


def _on_its_own_line(entry: Json) -> msgspec.Raw:
    return msgspec.Raw(b"\n " + msgspec.json.encode(entry))


def encode_tmj(level: Level, files: ExportFiles) -> bytes:
    return msgspec.json.encode(to_map(level, files, _on_its_own_line)) + b"\n"
