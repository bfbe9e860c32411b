"""A Tiled map as JSON, one object a line."""

from pathlib import Path

import msgspec

from ropewright._formats.tiled.properties import Json
from ropewright._formats.tiled.writer import to_map
from ropewright._model.level import Level


def _on_its_own_line(entry: Json) -> msgspec.Raw:
    return msgspec.Raw(b"\n " + msgspec.json.encode(entry))


def encode_tmj(level: Level, folder: Path) -> bytes:
    return msgspec.json.encode(to_map(level, folder, _on_its_own_line)) + b"\n"
