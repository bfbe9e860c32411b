"""Reading a Tiled map, and the files that it links to."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ropewright._formats.files import decode_text, read_bytes
from ropewright._formats.json_text import Limits, parse_json
from ropewright._formats.records import expect_object
from ropewright._formats.tiled.properties import Json
from ropewright._formats.tiled.tmx import from_xml
from ropewright._formats.xml_text import attribute_values, parse_xml
from ropewright._model.fields import MAX_OBJECTS, LevelError, read_number
from ropewright._model.level import require_object_count

_MOST_ELEMENTS, _MOST_POINTS = 1_500_000, 4_000_000  # more than any export of 64 MB has
LIMITS = Limits(MAX_OBJECTS, MAX_OBJECTS, MAX_OBJECTS)
_TILE_LIST = re.compile(r'("data"\s*:\s*)\[([0-9, \t\r\n]{500,}+)\]')


def number(entries: Json, key: str) -> float:
    try:
        return read_number(entries.get(key, 0))
    except LevelError as error:
        raise LevelError(f"{key}: {error}") from None


def is_hidden(entries: Json) -> bool:
    """Of a layer or an object."""
    return str(entries.get("visible")).lower() in ("0", "false") or (
        "opacity" in entries and not number(entries, "opacity")
    )


def class_of(entries: Json) -> str:
    return str(entries.get("class") or entries.get("type") or "")


def _as_csv(tiles: re.Match[str]) -> str:
    """Millions of tiles cost far less as one string than as a list. Later lines keep their numbers."""
    numbers = tiles[2].translate(str.maketrans(",\t\r\n", "    "))
    return f'{tiles[1]}"{numbers}"' + "\n" * tiles[2].count("\n")


def is_xml(data: bytes) -> bool:
    return decode_text(data[:800], "replace").lstrip().startswith("<")


def read_tiled(path: Path) -> Json:
    data = read_bytes(path)
    if not is_xml(data):
        return expect_object(parse_json(_TILE_LIST.sub(_as_csv, decode_text(data)), LIMITS))
    text = decode_text(data, "replace")
    if text.count("<object") > MAX_OBJECTS:
        require_object_count(text.count("<object") - text.count("<objectgroup"))
    points = [outline.count(",") for outline in attribute_values(text, "points")]
    if sum(points) > _MOST_POINTS or max(points, default=0) > MAX_OBJECTS:
        raise LevelError(f"it has too many points; the limit is {MAX_OBJECTS:,} in a shape and {_MOST_POINTS:,} in all")
    return from_xml(parse_xml(data, _MOST_ELEMENTS))


def read_map_file(path: Path) -> Json:
    tiled = read_tiled(path)
    if "orientation" not in tiled and tiled.get("type") != "map":
        is_part = tiled.keys() & {"tilewidth", "object"}
        raise LevelError("not a Tiled map" + ("; it is a tileset or a template" if is_part else ""))
    return tiled


def linked_path(folder: Path, name: Any) -> Path:
    return folder / str(name).replace("\\", "/")


def is_local_file(path: Path) -> bool:
    """Only ordinary local files are read: never an address, a network share or a device."""
    return not path.as_posix().startswith("//") and path.is_file()


class LinkedFiles:
    def __init__(self, note: Callable[[str], None]) -> None:
        self.note = note
        self._files: dict[tuple[Path, str], Json | None] = {}

    def read(self, folder: Path, name: Any, what: str, reader: Callable[[Path], Json] = read_tiled) -> Json | None:
        """One that cannot be read is reported, once."""
        path = linked_path(folder, name)
        if (key := (path, what)) not in self._files:
            try:
                self._files[key] = reader(path) if "://" not in str(name) and is_local_file(path) else None
            except (OSError, ValueError):
                self._files[key] = None
            if self._files[key] is None:
                self.note(f"could not be read: the {what} {name}")
        return self._files[key]
