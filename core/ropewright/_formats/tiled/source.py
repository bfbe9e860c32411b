"""Reading a Tiled map, and the files that it links to."""

import re
from collections.abc import Callable
from pathlib import Path, PurePath, PureWindowsPath
from typing import Any

from ropewright._formats.disk.files import decode_text, read_bytes
from ropewright._formats.disk.json_text import Limits, parse_json
from ropewright._formats.disk.xml_text import attribute_values, parse_xml
from ropewright._formats.stored.records import expect_object
from ropewright._formats.tiled.properties import Json
from ropewright._formats.tiled.tmx import from_xml
from ropewright._model.fields import MAX_OBJECTS, LevelError, read_number
from ropewright._model.level import require_object_count

_MOST_ELEMENTS, _MOST_POINTS = 1_500_000, 4_000_000  # more than any export of 64 MB has
LIMITS = Limits(MAX_OBJECTS, MAX_OBJECTS, MAX_OBJECTS)
_LONG_PATH = re.compile(r"^//\?/(?:(unc/)|(?=[a-z]:/))")  # the prefix by which Windows allows a longer path
_TILE_LIST = re.compile(r'("data"\s*:\s*)\[([0-9, \t\r\n]{500,}+)\]')


def number(entries: Json, key: str) -> float:
    try:
        return read_number(entries.get(key, 0))
    except LevelError as error:
        raise LevelError(f"{key}: {error}") from None


def is_hidden(entries: Json) -> bool:
    """Return whether a layer or an object is invisible."""
    return str(entries.get("visible")).lower() in ("0", "false") or (
        "opacity" in entries and not number(entries, "opacity")
    )


def class_of(entries: Json) -> str:
    return str(entries.get("class") or entries.get("type") or "")


def _as_csv(tiles: re.Match[str]) -> str:
    """Rewrite a list of tiles as one string, which costs far less. Later lines keep their numbers."""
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


def share_of(path: PurePath) -> str | None:
    """Return the network share or the device that a path names, in one spelling, or None for a local path.

    It goes by the text alone, since merely looking at a share makes Windows sign in to its server.
    """
    text = _LONG_PATH.sub(lambda prefix: "//" if prefix[1] else "", path.as_posix().lower())
    return PureWindowsPath(text).drive or text if text.startswith(("//", "/??/")) else None


class LinkedFiles:
    def __init__(self, map_folder: Path, note: Callable[[str], None]) -> None:
        self.note = note
        self._files: dict[tuple[Path, str], Json | None] = {}
        # A folder on a mapped drive resolves to the share behind it, which is where its project is looked for.
        self._shares = {None, share_of(map_folder), share_of(map_folder.resolve())}

    def can_read(self, path: Path) -> bool:
        """Return whether this is an ordinary file on this computer or on the map's own share."""
        return share_of(path) in self._shares and path.is_file()

    def read(self, folder: Path, name: Any, what: str, reader: Callable[[Path], Json] = read_tiled) -> Json | None:
        """Return a linked file's content, or None if it cannot be read, which is reported once."""
        path = linked_path(folder, name)
        if (key := (path, what)) not in self._files:
            try:
                self._files[key] = reader(path) if "://" not in str(name) and self.can_read(path) else None
            except (OSError, ValueError):
                self._files[key] = None
            if self._files[key] is None:
                self.note(f"could not be read: the {what} {name}")
        return self._files[key]
