"""Judging a file's format by its content, so that an export never replaces a file of another format."""

import os
import re
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

import msgspec

from ropewright._formats.disk.files import FilePath, decode_text, naming
from ropewright._kinds import RECORDS
from ropewright._model.fields import LevelError, Record, fields_of
from ropewright._model.level import Level
from ropewright._model.objects import Solid
from ropewright._model.progress import reported

SOURCES_ID = "ropewright-project"  # of the element in which a page carries its project
PAGE_IN_ZIP = "index.html"
RUNTIME_HEADER = "// The Ropewright runtime. `ropewright runtime` writes this file, and replaces any edit."
_SAMPLE = 1 << 18  # bytes from each end of a file, where the keys that tell its format are
_DESCRIPTIONS = {
    "rope": "a Ropewright level",
    "game": "a level exported for a game",
    "run": "a Ropewright run",
    "tmx": "a Tiled map in XML",
    "tmj": "a Tiled map in JSON",
    "godot": "a Godot scene",
    "svg": "an SVG picture",
    "png": "a PNG picture",
    "project": "a Ropewright project",
    "attempts": "a player's attempts",
    "page": "a Ropewright web game",
    "zip": "a zipped web game",
    "runtime": "the Ropewright runtime",
    "other": "something that Ropewright does not recognise",
}
_HEADER = re.compile(r"""\bformat\s*["']?\s*:\s*["']\s*ropewright-(level|run|project|attempts)\s*["']""", re.IGNORECASE)


def _root_tag(data: bytes) -> str:
    parser: XMLPullParser[Element] = XMLPullParser(["start"])
    with suppress(ParseError, LookupError, ValueError):
        parser.feed(data)
        for *_, root in parser.read_events():
            return root.tag.rpartition("}")[2] if isinstance(root, Element) else ""
    return ""


def _is_game_export(path: Path) -> bool:
    """Return whether a file with a level's header is a game export, which has every default and convex pieces."""
    has_extras = False

    def is_complete(record: type[Record], entries: dict[str, Any]) -> bool:
        nonlocal has_extras
        is_solid = issubclass(record, Solid)
        fields = [field for field in fields_of(record) if field.spec.since == 1]  # not every export has the later ones
        has_extras = has_extras or is_solid or any(entries.get(key, ...) == default for key, _, default in fields)
        return all(key in entries for key, _, _ in fields) and (not is_solid or "convex" in entries)

    try:
        head = msgspec.json.decode(decode_text(path.read_bytes()), type=dict[str, msgspec.Raw])
        listed = head.pop("objects")
        if not is_complete(Level, {key: msgspec.json.decode(value) for key, value in head.items()}):
            return False
        objects = map(msgspec.json.decode, reported(msgspec.json.decode(listed, type=list[msgspec.Raw])))
        if not all(is_complete(RECORDS[entries["type"]], entries) for entries in objects):
            return False
    except (msgspec.DecodeError, KeyError, LevelError, RecursionError, TypeError):
        return False
    return has_extras or path.name.lower().endswith(".game.json")  # without them, both formats are the same bytes


def _detect_format(path: Path) -> str | None:
    """Return the file's format as a key of _DESCRIPTIONS, or None if there is nothing to lose."""
    if not path.is_file():
        return None
    with path.open("rb") as file:
        head, size = file.read(_SAMPLE), file.seek(0, os.SEEK_END)
        file.seek(max(_SAMPLE, (size - _SAMPLE) // 4 * 4))  # between two characters of UTF-16 or UTF-32
        text = decode_text(head + file.read(), "replace").lstrip()
    if not text and size <= _SAMPLE:
        return None
    if head.startswith(b"\x89PNG"):
        return "png"
    if head.startswith(b"PK"):
        with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
            return "zip" if archive.namelist() == [PAGE_IN_ZIP] and archive.comment == SOURCES_ID.encode() else "other"
    if text.startswith(RUNTIME_HEADER):
        return "runtime"
    if text[:14].lower() == "<!doctype html":
        return "page" if f'id="{SOURCES_ID}"' in decode_text(path.read_bytes(), "replace") else "other"
    if re.match(r"(;.*\s+)*+\[gd_scene\b", text):
        return "godot"
    if tag := _root_tag(head):
        return {"map": "tmx", "svg": "svg"}.get(tag, "other")
    if not text.startswith(("{", "/")):
        return "other"
    if headers := {name.lower() for name in _HEADER.findall(text)}:
        return min(headers) if "level" not in headers else "game" if _is_game_export(path) else "rope"
    return "tmj" if all(f'"{key}"' in text for key in ("layers", "orientation", "tilewidth")) else "other"


def require_other_file(target: FilePath, *sources: FilePath | None) -> None:
    path = Path(target)
    with naming(target):
        if path.exists() and any(source and Path(source).exists() and path.samefile(source) for source in sources):
            raise LevelError("is the level's own file; export under another name")


def require_replaceable(target: FilePath, format_name: str, *sources: FilePath | None) -> None:
    """Raise LevelError if the target is one of the sources, or holds another format than the named one."""
    require_other_file(target, *sources)
    with naming(target):
        found, wanted = _detect_format(Path(target)), format_name.removesuffix("3")
        if found not in (None, wanted):
            raise LevelError(
                f"holds {_DESCRIPTIONS[found]}, and is not replaced by {_DESCRIPTIONS[wanted]}; "
                "choose another name, or delete the file first"
            )
