"""Writes many objects as JSON, a field at a time rather than an object at a time."""

from collections.abc import Iterable, Sequence
from itertools import compress, repeat
from json.encoder import encode_basestring
from operator import attrgetter, countOf
from typing import Any

import msgspec

from ropewright._formats.records import encode, encode_object, plain, to_json
from ropewright._model.fields import Flag, Number, Points, Record, Spec, Text, fields_of
from ropewright._model.objects import LevelObject
from ropewright._model.progress import reported
from ropewright._model.table import ObjectTable

Texts = dict[str, list[str]]  # for each field, every object's value as JSON
_CHUNK = 1000  # objects; another thread gets its turn between chunks


def without_zeros(values: Any) -> str:
    """Compact JSON of lengths on the lattice, the whole ones without a decimal point."""
    return msgspec.json.encode(values).replace(b".0,", b",").replace(b".0]", b"]").decode()


def lengths(values: Sequence[float | None]) -> list[str]:
    return without_zeros(values)[1:-1].split(",")


def _texts(spec: Spec, values: list[Any]) -> Iterable[str]:
    if isinstance(spec, Number) and spec.unit == "px":
        return lengths(values)
    if isinstance(spec, Points) and all(values):
        return (f"[[{line}]]" for line in without_zeros(values)[3:-3].replace(",", ", ").split("]], [["))
    if isinstance(spec, Text):
        return map(encode_basestring, values)
    if isinstance(spec, Flag):
        return ("true" if value else "false" for value in values)
    if isinstance(spec, Number):
        return map({value: to_json(plain(value)) for value in set(values)}.__getitem__, values)
    return ("" if not value and value != () else _text(value) for value in values)


def _text(value: Any) -> str:
    return to_json(encode(value) if isinstance(value, Record) else plain(value))


def required_texts(things: Sequence[LevelObject]) -> Texts:
    """Of objects of one class."""
    fields = (field for field in fields_of(type(things[0])) if field.default is msgspec.NODEFAULT)
    return {name: list(_texts(spec, list(map(attrgetter(name), things)))) for name, spec, _ in fields}


def lines_for(things: Sequence[LevelObject], required: Texts) -> list[str]:
    """What `encode_object` gives, as text, for objects of one class."""
    count, kind = len(things), type(things[0])
    columns: list[Iterable[str]] = [repeat('{"id": ', count), required["id"], repeat(f', "type": "{kind.type}"', count)]
    for name, spec, default in fields_of(kind):
        key = f', "{name}": '
        if name in required:
            columns += [repeat(key, count), required[name]] if name != "id" else []
        elif countOf(map(attrgetter(name), things), default) < count:
            values = list(map(attrgetter(name), things))
            pairs = zip(values, _texts(spec, values), strict=True)
            columns.append([key + text if value != default else "" for value, text in pairs])
    lines = list(map("".join, zip(*columns, repeat("}", count), strict=True)))
    for place in compress(range(count), map(attrgetter("unknown"), things)):
        lines[place] = to_json(encode_object(things[place]))
    return lines


def in_chunks(table: ObjectTable) -> Iterable[tuple[list[int], list[Any]]]:
    """Rows and their objects, of one class at a time."""
    return reported(
        [
            (rows[at : at + _CHUNK].tolist(), things[at : at + _CHUNK])
            for rows, things in table.by_class()
            for at in range(0, len(things), _CHUNK)
        ]
    )


def object_lines(table: ObjectTable) -> list[str]:
    lines = [""] * len(table)
    for rows, things in in_chunks(table):
        for row, line in zip(rows, lines_for(things, required_texts(things)), strict=True):
            lines[row] = line
    return lines
