"""Reads the ordinary objects of a level file in bulk, by types made from the declared fields.

`parse_level_json` is its one entry. Anything unusual is left to the general reader, which names any fault.
"""

from collections.abc import Sequence
from functools import cache, reduce
from operator import attrgetter, or_
from types import GenericAlias
from typing import Annotated, Any

import msgspec
import numpy as np

from ropewright._formats.disk.files import decode_text
from ropewright._formats.disk.json_text import LEVEL_LIMITS, parse_json, require_few_entries
from ropewright._geometry.arrays import Floats, Mask, Rings, coordinates_of
from ropewright._kinds import KINDS, RECORDS
from ropewright._model.bulk_shapes import in_units
from ropewright._model.fields import (
    MAX_POINTS,
    Flag,
    LevelError,
    Number,
    Points,
    Properties,
    Spec,
    Text,
    Whole,
    fields_of,
    unchecked,
)
from ropewright._model.level import require_object_count
from ropewright._model.objects import LevelObject
from ropewright._model.progress import reported
from ropewright._model.signals import SignalName
from ropewright._sim.geometry.lattice import UNITS_PER_PIXEL

_CHUNK = 2000  # objects; another thread gets its turn between chunks
_PLACEHOLDER = '"\\u0000 the objects"'


def _strict_type(spec: Spec) -> Any:
    """Return a type that only lets through what the field would take unchanged, or None if there is none."""
    if spec.since > 1 or isinstance(spec, SignalName):  # what the first kind means depends on the file's version
        return None
    if isinstance(spec, Whole):
        return Annotated[int, msgspec.Meta(ge=int(spec.minimum), le=int(spec.maximum))]
    if isinstance(spec, Number):
        number = Annotated[float, msgspec.Meta(ge=spec.minimum, le=spec.maximum)]
        return number | None if spec.none_means else number
    if isinstance(spec, Points):
        part = _strict_type(spec.each.part)
        points = GenericAlias(tuple, (GenericAlias(tuple, (part, part)), ...))
        return Annotated[points, msgspec.Meta(min_length=3, max_length=MAX_POINTS)]
    return {Flag: bool, Text: str, Properties: dict[str, Any]}.get(type(spec))


@cache
def _strict_structs() -> dict[type, type[LevelObject]]:
    """Make a plain struct with the same fields for each kind, which msgspec picks by the key "type"."""
    options: dict[str, Any] = {"kw_only": True, "gc": False, "omit_defaults": True, "forbid_unknown_fields": True}
    structs = {}
    for name, kind in RECORDS.items():
        fields = [(key, strict, default) for key, spec, default in fields_of(kind) if (strict := _strict_type(spec))]
        # An object that gives a field without a strict type does not fit its struct, so the default stands for it.
        others = {key: default for key, spec, default in fields_of(kind) if not _strict_type(spec)} | {"unknown": None}
        if msgspec.NODEFAULT not in others.values() and KINDS[name].version == 1:
            structs[msgspec.defstruct(name, fields, namespace=others, tag_field="type", tag=name, **options)] = kind
    return structs


@cache
def _decoder() -> msgspec.json.Decoder[list[Any]]:
    return msgspec.json.Decoder(GenericAlias(list, reduce(or_, _strict_structs())))


def _is_clean(values: Floats, unit: str) -> Mask:
    """Return a mask of the values that would be stored as they are: on the lattice, and not a negative zero."""
    stored = (in_units(values) / UNITS_PER_PIXEL if unit == "px" else values) + 0.0
    clean: Mask = (stored == values) & (np.signbit(stored) == np.signbit(values))
    return clean


def _are_clean_rings(outlines: list[Any]) -> Mask:
    """Return a mask of the outlines that are on the lattice, clockwise, and without repeated points."""
    pixels, starts = coordinates_of(outlines)
    xs, ys = in_units(pixels)
    rings = Rings(xs, ys, starts)
    after = rings.following()
    is_unclean = ~_is_clean(pixels, "px").all(axis=0) | ((xs == xs[after]) & (ys == ys[after]))
    clean: Mask = (rings.total(is_unclean) == 0) & (rings.total(xs * ys[after] - ys * xs[after]) > 0)
    return clean


def _need_no_cleaning(structs: list[Any], kind: type[LevelObject]) -> Mask:
    clean = np.ones(len(structs), bool)
    for name, spec, _ in fields_of(kind):
        values = map(attrgetter(name), structs)
        if spec.since > 1:
            continue
        if isinstance(spec, Number):
            numbers = np.fromiter(values, np.float64, len(structs))
            clean &= _is_clean(np.nan_to_num(numbers) if spec.none_means else numbers, spec.unit)
        elif isinstance(spec, Points):
            clean &= _are_clean_rings(list(values))
        elif isinstance(spec, Text) and spec.required:
            clean &= list(map(bool, map(str.strip, values)))
        elif isinstance(spec, Properties):
            for properties in filter(None, values):
                spec.clean(properties)
    return clean


def _decode_strictly(entries: Sequence[msgspec.Raw]) -> list[Any]:
    """Decode the entries into strict structs, with None for each that fits none."""
    data = _joined(entries)
    try:
        structs = _decoder().decode(data)
    except msgspec.DecodeError:
        return [_decode_strictly([entry])[0] for entry in entries] if len(entries) > 1 else [None]
    # msgspec lets the last of two equal keys win. If as many colons come out as went in, no key was dropped.
    if b"\\u003" in data or data.count(b":") != msgspec.json.encode(structs).count(b":"):
        parse_json(decode_text(data), None)
    return structs


def _joined(entries: Sequence[Any]) -> bytes:
    return b"[" + b",".join(entries) + b"]"


def _read_chunk(entries: Sequence[msgspec.Raw]) -> list[Any]:
    structs, made = np.fromiter(_decode_strictly(entries), object, len(entries)), np.full(len(entries), None)
    classes, is_made = np.fromiter(map(type, structs), object, len(structs)), np.zeros(len(entries), bool)
    for struct_class in _strict_structs().keys() & set(classes):
        kind, places = _strict_structs()[struct_class], np.flatnonzero(np.equal(classes, np.array([struct_class])))
        places = places[_need_no_cleaning(structs[places].tolist(), kind)]
        with unchecked():
            things = msgspec.convert(structs[places].tolist(), GenericAlias(list, kind), from_attributes=True)
        made[places], is_made[places] = np.fromiter(things, object, len(things)), True
    if len(rest := np.flatnonzero(~is_made)):
        text = decode_text(_joined([entries[place] for place in rest.tolist()]))
        made[rest] = np.fromiter(parse_json(text, None), np.object_, len(rest))
    return list(made)


def parse_level_json(text: str) -> Any:
    """Parse JSON, and turn the ordinary entries of "objects" straight into level objects."""
    require_few_entries(text, LEVEL_LIMITS)
    entries = []
    try:
        data = text.encode()
        listed = msgspec.json.decode(data, type=dict[str, msgspec.Raw])["objects"]
        entries = msgspec.json.decode(listed, type=list[msgspec.Raw])
        require_object_count(len(entries))
        start = data.find(memoryview(listed)[:200])
        raw = parse_json(decode_text(data[:start] + _PLACEHOLDER.encode() + data[start + len(listed) :]), None)
        if data.startswith(memoryview(listed), start) and raw["objects"] == parse_json(_PLACEHOLDER):
            chunks = (_read_chunk(entries[at : at + _CHUNK]) for at in reported(range(0, len(entries), _CHUNK)))
            return raw | {"objects": [entry for chunk in chunks for entry in chunk]}
    except (msgspec.DecodeError, KeyError, LevelError, RecursionError):
        require_object_count(len(entries))  # the general reader copes with more, and says where any other fault lies
    return parse_json(text, None)
