"""Level files, `*.rope.json`."""

import heapq
import math
from collections.abc import Callable, Collection, Sequence
from difflib import get_close_matches
from typing import Any

import msgspec
import numpy as np

from ropewright._formats.disk.files import MAX_BYTES, decode_text
from ropewright._formats.disk.json_text import LEVEL_LIMITS, parse_json, require_few_entries
from ropewright._formats.stored.quick_reader import parse_level_json
from ropewright._formats.stored.records import (
    decode,
    encode,
    encode_object,
    expect_object,
    layout_json,
    normalise_keys,
    take_header,
    to_json,
)
from ropewright._formats.stored.versions import (
    VERSION,
    inert_key_warnings,
    move_reserved_keys,
    require_no_reserved_keys,
    version_of,
)
from ropewright._kinds import RECORDS
from ropewright._model.fields import MAX_NESTING, MAX_POINTS, LevelError, fields_of, read_number, show
from ropewright._model.level import IdSource, Level, require_all_in_world, require_object_count
from ropewright._model.objects import LevelObject, Rect, Solid, label
from ropewright._model.problems import Problem, warning
from ropewright._model.progress import reported
from ropewright._model.shapes import must_be_touched
from ropewright._model.style import Style
from ropewright._model.table import ObjectTable

FORMAT = "ropewright-level"
COMPILED, PART_OF, STYLE = "compiled", "part_of", "style"  # keys that a game export adds, and an edit would outdate
_MANY_OBJECTS = 5000  # fewer are decoded quickly enough in their own order
_MOST_TRIED_EARLY = 500
_EARLY_KEYS = ("type", "id", "x", "y", "width", "height")  # looked at before an object is decoded


def decode_level(data: bytes) -> tuple[Level, list[Problem]]:
    raw, version = take_header(parse_level_json(decode_text(data)), FORMAT, VERSION)
    if "objects" not in raw:
        raise LevelError('"objects" is missing')
    if isinstance(compiled := raw.get(COMPILED), dict) and "rules" in compiled and compiled.keys() & {"setup", "error"}:
        del raw[COMPILED]
        if isinstance(style := raw.get(STYLE), dict) and style.keys() >= {field.name for field in fields_of(Style)}:
            del raw[STYLE]
    notes: list[Problem] = []
    objects = _decode_objects(raw.pop("objects"), notes, version)
    rounded: list[str] = []
    level = decode(Level, raw, rounded.append, version, objects=objects)
    require_no_reserved_keys(level, version)
    notes += inert_key_warnings(level, version)
    if rounded:
        notes.append(warning("rounded", f"the level's {', '.join(rounded)} rounded to 0.01 px"))
    return level, notes


def _decode_objects(entries: Any, notes: list[Problem], version: int) -> tuple[LevelObject, ...]:
    if not isinstance(entries, list):
        raise LevelError(f"objects: must be a list, not {show(entries)}")
    require_object_count(len(entries))
    table = ObjectTable(entries)
    unread = np.flatnonzero(~table.are(LevelObject)).tolist()  # the places of those that the quick reader left
    if not unread and len(table.rows) == len(table):
        return table
    if len(entries) > _MANY_OBJECTS:
        _check_largest_first(table, unread, version)
    objects = list(entries)
    for place in unread:
        objects[place] = (
            normalise_keys(entries[place], _EARLY_KEYS) if _has_capitals(entries[place]) else entries[place]
        )
    ids = {str(entry.get("id")) if isinstance(entry, dict) else getattr(entry, "id", "") for entry in objects}
    fresh_ids, seen = IdSource(ids), set()
    for place in reported(unread if len(ids) == len(objects) else range(len(objects))):
        rounded: list[str] = []
        is_ready = isinstance(entry := objects[place], LevelObject)
        thing = entry if is_ready else _decode_entry(place + 1, entry, fresh_ids, rounded.append, version)
        if thing.id in seen:
            repeated, thing = thing.id, msgspec.structs.replace(thing, id=fresh_ids.new(thing.type))
            notes.append(warning("repeated-id", f"the id {show(repeated)} is used again; now {label(thing)}", thing))
        objects[place] = thing
        seen.add(thing.id)
        if not is_ready and must_be_touched(thing) and (whole := _whole_of(entry)) not in (None, thing.id):
            message = f"{label(thing)} was exported as a piece of {show(whole)}, and must now be touched by itself"
            notes.append(warning("split-solid", message, thing))
        if rounded:
            notes.append(warning("rounded", f"{label(thing)}: {', '.join(rounded)} rounded to 0.01 px", thing))
    return tuple(objects)


def _decode_entry(
    number: int, entry: Any, fresh_ids: IdSource, on_rounding: Callable[[str], None], version: int
) -> LevelObject:
    try:
        raw = dict(expect_object(entry))
        kind = _record_named(raw.pop("type", None))
        if raw.get("id") in (None, ""):
            raw["id"] = fresh_ids.new(kind.type)
        return _decode_object(kind, raw, on_rounding, version)
    except LevelError as error:
        called = f" ({show(entry['id'])})" if isinstance(entry, dict) and "id" in entry else ""
        raise LevelError(f"object {number}{called}: {error}") from None


def _magnitude(values: Collection[Any], depth: int = 3) -> float:
    """Return the largest number anywhere in these JSON values, or infinity for NaN, or for too many or too deep."""
    if depth > MAX_NESTING or len(values) > MAX_POINTS:
        return math.inf
    largest = 0.0
    for value in values:
        kind = type(value)
        if kind is list or kind is dict:
            largest = max(largest, _magnitude(value.values() if kind is dict else value, depth + 1))
        elif (kind is int or kind is float) and not -largest <= value <= largest:
            largest = abs(value) if value == value else math.inf
    return largest


def _check_largest_first(table: ObjectTable, unread: list[int], version: int) -> None:
    """Check the entries with the largest numbers, so that a file past a limit is refused before all is decoded."""
    if len(unread) > _MANY_OBJECTS:
        require_all_in_world(ObjectTable(table.where(table.are(LevelObject))))
    entries: Sequence[Any] = table
    sizes = {at: _magnitude(entries[at].values()) for at in reported(unread) if isinstance(entries[at], dict)}
    for place in heapq.nlargest(_MOST_TRIED_EARLY, sizes, key=sizes.__getitem__):
        if sizes[place]:
            entry = normalise_keys(entries[place], _EARLY_KEYS)
            thing = _decode_entry(place + 1, entry, IdSource(()), lambda _: None, version)
            require_all_in_world(ObjectTable([thing]))


def _has_capitals(entry: Any) -> bool:
    return isinstance(entry, dict) and not "".join(entry).islower()


def _record_named(name: Any) -> type[LevelObject]:
    if name is None:
        raise LevelError('"type" is missing')
    word = name.strip().lower() if isinstance(name, str) else ""
    if word not in RECORDS:
        guesses = get_close_matches(word, RECORDS, n=1)
        advice = f"did you mean {show(guesses[0])}?" if guesses else f"the types are {', '.join(RECORDS)}"
        raise LevelError(f"unknown type {show(name)}; {advice}")
    return RECORDS[word]


def _whole_of(raw: dict[str, Any]) -> str | None:
    """Return the id of the solid that a game export says this is a piece of."""
    whole = raw.get(PART_OF)
    return whole if "convex" in raw and isinstance(whole, str) and str(raw.get("id")).startswith(whole) else None


def _decode_object(
    kind: type[LevelObject], raw: dict[str, Any], on_rounding: Callable[[str], None], version: int
) -> LevelObject:
    if "convex" in raw and issubclass(kind, Solid):  # a game export, whose outlines an edit would outdate
        added = ("outline", "convex", COMPILED, _whole_of(raw) and PART_OF)
        raw = {key: value for key, value in raw.items() if key not in added}
    if kind is Rect:
        for corner, extent in (("x", "width"), ("y", "height")):
            _fix_negative_extent(raw, corner, extent)
    return decode(kind, raw, on_rounding, version)


def _fix_negative_extent(raw: dict[str, Any], corner: str, extent: str) -> None:
    try:
        if (size := read_number(raw.get(extent))) < 0:
            raw[corner], raw[extent] = read_number(raw.get(corner)) + size, -size
    except LevelError:
        return  # decoding reports it, with the field's name


def decode_object(entry: Any, version: int = 1) -> LevelObject:
    return _decode_entry(1, entry, IdSource(()), lambda _: None, version)


def decode_object_lines(text: str, version: int = VERSION) -> tuple[LevelObject, ...]:
    """Return the objects in lines that were copied out of a level file."""
    return _decode_objects(parse_json(f"[{text}\n]"), [], version)


def decode_head(raw: Any) -> tuple[Level, int]:
    """Return a level without its objects, and its version."""
    settings, version = take_header(raw, FORMAT, VERSION)
    return decode(Level, settings, lambda _: None, version), version


def encode_head(level: Level, *, with_defaults: bool = False) -> dict[str, Any]:
    version = version_of(level)
    return {"format": FORMAT, "version": version} | encode(level, defaults_of=version * with_defaults)


def encode_level(level: Level) -> bytes:
    level, _ = move_reserved_keys(level)
    lines = [to_json(encode_object(thing)) for thing in reported(level.objects)]
    data = layout_json(encode_head(level), "objects", lines)
    if len(data) > MAX_BYTES:
        raise LevelError(f"the level would be larger than the limit of {MAX_BYTES >> 20} MB, and could not be opened")
    require_few_entries(decode_text(data), LEVEL_LIMITS)
    return data
