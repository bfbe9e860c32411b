"""Exports, chosen by name or by a file's ending."""

import os
from collections.abc import Callable
from typing import Any, NamedTuple

from ropewright._formats.files import FilePath, naming, write_safely
from ropewright._formats.level_file import encode_head, encode_level, encode_object
from ropewright._formats.records import layout_json, plain
from ropewright._geometry.lattice import to_pixels
from ropewright._geometry.polygons import convex_pieces
from ropewright._model.fields import LevelError
from ropewright._model.level import Level
from ropewright._model.objects import LevelObject, Solid, label
from ropewright._model.shapes import outline_of, shape_fault


def _game_object(thing: LevelObject) -> dict[str, Any]:
    entries = encode_object(thing, with_defaults=True)
    if isinstance(thing, Solid):
        if fault := shape_fault(thing):
            raise LevelError(f"cannot be written: {label(thing)} {fault}")
        outline = outline_of(thing)
        entries["outline"] = plain(tuple(map(to_pixels, outline)))
        entries["convex"] = [plain(tuple(map(to_pixels, piece))) for piece in convex_pieces(outline)]
    return entries


def _encode_game(level: Level) -> bytes:
    return layout_json(encode_head(level, with_defaults=True), "objects", [*map(_game_object, level.objects)])


class Exporter(NamedTuple):
    ending: str
    encode: Callable[[Level], bytes]


EXPORTERS = {"game": Exporter(".game.json", _encode_game), "rope": Exporter(".rope.json", encode_level)}


def _exporter_for(path: FilePath, name: str | None) -> Exporter:
    if name is not None:
        if name not in EXPORTERS:
            raise LevelError(f"unknown format {name!r}; the formats are {', '.join(EXPORTERS)}")
        return EXPORTERS[name]
    for exporter in EXPORTERS.values():
        if os.fspath(path).lower().endswith(exporter.ending):
            return exporter
    endings = " or ".join(exporter.ending for exporter in EXPORTERS.values())
    raise LevelError(f"cannot tell the format; end the name in {endings}")


def export_level(level: Level, path: FilePath, *, format: str | None = None) -> None:
    """Write the level in the named format, or the one that the path's ending stands for.

    Raises LevelError, and then leaves an existing file as it was.
    """
    with naming(path):
        write_safely(path, _exporter_for(path, format).encode(level))


def require_other_file(source: FilePath, target: FilePath) -> None:
    if os.path.exists(source) and os.path.exists(target) and os.path.samefile(source, target):  # noqa: PTH110, PTH121
        raise LevelError(f"{target}: is the level's own file; export under another name")
