"""Records to and from plain JSON values, following their declared fields."""

import json
from collections.abc import Callable, Container, Sequence
from functools import cache
from typing import Any

from msgspec import NODEFAULT

from ropewright._formats.disk.files import naming
from ropewright._model.fields import (
    LevelError,
    Many,
    Number,
    Pair,
    Part,
    Points,
    Properties,
    R,
    Record,
    Spec,
    Whole,
    fields_of,
    read_number,
    show,
)
from ropewright._model.objects import LevelObject

_UNKNOWN = Properties("", depth=2)
to_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


def expect_object(raw: Any) -> dict[str, Any]:
    if not isinstance(raw, dict):
        raise LevelError(f"must be an object in braces, not {show(raw)}")
    return raw


def expect_list(raw: Any, key: str) -> list[Any]:
    if not isinstance(raw, list):
        raise LevelError(f'"{key}" is missing' if raw is None else f"{key}: must be a list, not {show(raw)}")
    return raw


def normalise_keys(raw: dict[str, Any], known: Container[str]) -> dict[str, Any]:
    """Return a copy in which known keys are spelt as the format spells them, whatever their letter case."""
    entries = {}
    for key, value in raw.items():
        name = key if key in known else key.strip().lower()
        entries[name if name in known and name not in raw and name not in entries else key] = value
    return entries


def take_header(raw: Any, format_name: str, newest: int) -> tuple[dict[str, Any], int]:
    """Return the file's other keys, and its version. Raises LevelError for another format or a newer version."""
    if not isinstance(raw, dict):
        raise LevelError(f"not a {format_name} file: it must be one JSON object, not {show(raw)}")
    rest = normalise_keys(raw, ("format", "version", "objects", "inputs"))
    found = rest.pop("format", None)
    if not isinstance(found, str) or found.strip().lower() != format_name:
        have = 'it has no "format"' if found is None else f'its "format" is {show(found)}'
        raise LevelError(f"not a {format_name} file: {have}")
    if "version" not in rest:
        raise LevelError('"version" is missing')
    with naming("version"):
        written = Whole("", minimum=1, maximum=1e15).clean(rest.pop("version"))
    if written > newest:
        raise LevelError(f"version {written} is newer than this Ropewright reads ({newest}); upgrade to open it")
    return rest, written


@cache
def _field_tables(record: type[Record], version: int) -> tuple[dict[str, Spec], tuple[str, ...], dict[str, Spec]]:
    fields = [field for field in fields_of(record) if field.spec.since <= version]
    return (
        {field.name: field.spec for field in fields},
        tuple(field.name for field in fields if field.default is NODEFAULT),
        {field.name: field.spec for field in fields if isinstance(getattr(field.spec, "each", field.spec), Part)},
    )


def decode(
    record: type[R], raw: dict[str, Any], on_rounding: Callable[[str], None], version: int = 1, **extra: Any
) -> R:
    """Make a record of JSON values. `on_rounding` hears of each field off the lattice; later versions' are unknown."""
    specs, required, parts = _field_tables(record, version)
    values: dict[str, Any] = {}
    unknown: dict[str, Any] = {}
    for key, value in (raw if raw.keys() <= specs.keys() else normalise_keys(raw, specs)).items():
        (values if key in specs else unknown)[key] = value
    for name in required:
        if name not in values:
            raise LevelError(f'"{name}" is missing' + (f" (it has {show(list(unknown))})" if unknown else ""))
    for name, part in parts.items():
        if (value := values.pop(name, None)) is not None:
            try:
                values[name] = _decode_part(part, value, on_rounding, version)
            except LevelError as error:
                raise LevelError(f"{name}: {error}") from None
    made = record(**values, **extra, unknown=_UNKNOWN.clean(unknown) if unknown else None)
    for name, value in values.items():
        if version == 1 and getattr(made, name) in getattr(specs[name], "newer_options", ()):
            raise LevelError(f'{name}: {show(value)} needs "version": 2')
        if type(value) is not int and value != getattr(made, name) and _is_off_lattice(specs[name], value):
            on_rounding(name)
    return made


def _decode_part(spec: Spec, raw: Any, on_rounding: Callable[[str], None], version: int) -> Any:
    if isinstance(spec, Many):
        return spec.made_by(lambda item: _decode_part(spec.each, item, on_rounding, version), raw)
    assert isinstance(spec, Part)
    return decode(spec.record, expect_object(raw), on_rounding, version)


def _is_off_lattice(spec: Spec, raw: Any) -> bool:
    if raw is None or type(raw) is int:
        return False
    if isinstance(spec, Number):
        # Noise such as 0.30000000000000004 comes from a generator's floats, and is not worth a warning.
        return spec.unit == "px" and abs(read_number(raw) - (spec.clean(raw) or 0)) > 1e-9
    if isinstance(spec, Many):
        return any(_is_off_lattice(spec.each, entry) for entry in raw)
    if isinstance(spec, Pair):
        return any(_is_off_lattice(spec.part, part) for part in (raw.values() if isinstance(raw, dict) else raw))
    return isinstance(spec, Points) and any(_is_off_lattice(spec.each, point) for point in raw)


def plain(value: Any) -> Any:
    """Return a field's value as JSON holds it, with whole numbers as integers."""
    if type(value) is float:
        return int(value) if value.is_integer() else value
    if isinstance(value, tuple):
        return [plain(item) for item in value]
    return encode(value) if isinstance(value, Record) else value


def encode(record: Record, *, defaults_of: int = 0) -> dict[str, Any]:
    """Return a record as JSON values, without defaults, except in the usual fields of version `defaults_of`."""
    entries = {}
    for name, spec, default in fields_of(type(record)):
        value = getattr(record, name)
        if value != default or (spec.since <= defaults_of and not spec.is_rare):
            entries[name] = encode(value, defaults_of=defaults_of) if isinstance(value, Record) else plain(value)
    return entries | record.unknown if record.unknown else entries


def encode_object(thing: LevelObject, *, defaults_of: int = 0) -> dict[str, Any]:
    return {"id": thing.id, "type": thing.type} | encode(thing, defaults_of=defaults_of)


def layout_json(head: dict[str, Any], list_key: str, items: Sequence[str]) -> bytes:
    """Lay JSON out with one key of the head or one item a line, so that version control shows what changed."""
    lines = [f"  {to_json(key)}: {to_json(value)}," for key, value in head.items()]
    body = ",\n    ".join(items)
    lines.append(f'  "{list_key}": [\n    {body}\n  ]' if items else f'  "{list_key}": []')
    return "\n".join(["{", *lines, "}", ""]).encode()
