"""Reads the ordinary objects of a level file in bulk, by types made from the declared fields.

`parse_level_json` is its one entry. Anything unusual is left to the general reader, which names any fault.
"""

from collections.abc import Sequence
from functools import cache, reduce
from itertools import repeat
from operator import attrgetter, is_, or_
from types import GenericAlias
from typing import Annotated, Any, NamedTuple

import msgspec
import numpy as np

from ropewright._formats.disk.files import decode_text
from ropewright._formats.disk.json_text import LEVEL_LIMITS, parse_json, require_few_entries
from ropewright._formats.stored.versions import VERSION
from ropewright._geometry.arrays import Floats, Mask, Rings, coordinates_of
from ropewright._kinds import RECORDS
from ropewright._model.bulk_shapes import in_units
from ropewright._model.fields import (
    MAX_POINTS,
    Choice,
    Field,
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
from ropewright._model.signals import Terms
from ropewright._sim.geometry.lattice import UNITS_PER_PIXEL

_CHUNK = 2000  # objects; another thread gets its turn between chunks
_PLACEHOLDER = '"\\u0000 the objects"'


def _strict_type(spec: Spec, default: Any) -> Any:
    """Return a type that lets through only values of the form that the field stores, or Any if there is none."""
    if isinstance(spec, Number):
        limits = (int(spec.minimum), int(spec.maximum)) if isinstance(spec, Whole) else (spec.minimum, spec.maximum)
        number: Any = Annotated[int if isinstance(spec, Whole) else float, msgspec.Meta(ge=limits[0], le=limits[1])]
        return number | None if spec.none_means else number
    if type(spec) is Points and default is msgspec.NODEFAULT:
        part = _strict_type(spec.each.part, default)
        points = GenericAlias(tuple, (GenericAlias(tuple, (part, part)), ...))
        return Annotated[points, msgspec.Meta(min_length=3, max_length=MAX_POINTS)]
    if isinstance(spec, Text) or (isinstance(spec, Choice) and not spec.newer_options):
        return str
    return {Flag: bool, Terms: tuple[str, ...], Properties: dict[str, Any]}.get(type(spec), Any)


class _Form(NamedTuple):
    """The form that the objects of one kind have in one version of the format."""

    kind: type[LevelObject]
    fields: list[tuple[Field, Any]]  # each with its strict type


@cache
def _forms(version: int) -> dict[type, _Form]:
    """Make a plain struct for each kind, which msgspec picks by the key "type". Return the form of each."""
    options: dict[str, Any] = {"kw_only": True, "gc": False, "omit_defaults": True, "forbid_unknown_fields": True}
    forms = {}
    for name, kind in RECORDS.items():
        known = [
            (each, _strict_type(each.spec, each.default)) for each in fields_of(kind) if each.spec.since <= version
        ]
        fields = [(each.name, strict, each.default) for each, strict in known]
        # An object that gives a field of a later version does not fit its struct, so the default stands for it.
        later = {key: default for key, spec, default in fields_of(kind) if spec.since > version} | {"unknown": None}
        struct = msgspec.defstruct(name, fields, namespace=later, tag_field="type", tag=name, **options)
        forms[struct] = _Form(kind, known)
    return forms


@cache
def _decoder(version: int) -> msgspec.json.Decoder[list[Any]]:
    return msgspec.json.Decoder(GenericAlias(list, reduce(or_, _forms(version))))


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


def _need_no_cleaning(structs: list[Any], form: _Form) -> Mask:
    """Return a mask of the structs whose values would all be stored as they are."""
    clean = np.ones(len(structs), bool)
    for (name, spec, default), strict in form.fields:
        values = map(attrgetter(name), structs)
        if strict is Any:
            clean &= np.fromiter(map(is_, values, repeat(default)), bool, len(structs))
        elif isinstance(spec, Whole | Flag):
            continue  # Their strict types leave nothing to clean.
        elif isinstance(spec, Number):
            numbers = np.fromiter(values, np.float64, len(structs))
            clean &= _is_clean(np.nan_to_num(numbers) if spec.none_means else numbers, spec.unit)
        elif isinstance(spec, Points):
            clean &= _are_clean_rings(list(values))
        elif isinstance(spec, Properties):
            for properties in filter(None, values):
                spec.clean(properties)
        elif type(spec) is Text:
            clean &= list(map(bool, map(str.strip, values))) if spec.required else True
        elif altered := {each for each in set(values) if spec.clean(each) != each}:
            clean &= [getattr(struct, name) not in altered for struct in structs]
    return clean


def _decode_strictly(entries: Sequence[msgspec.Raw], version: int) -> list[Any]:
    """Decode the entries into strict structs, with None for each that fits none."""
    data = _joined(entries)
    try:
        structs = _decoder(version).decode(data)
    except msgspec.DecodeError:
        return [_decode_strictly([entry], version)[0] for entry in entries] if len(entries) > 1 else [None]
    # msgspec lets the last of two equal keys win. If as many colons come out as went in, no key was dropped.
    if b"\\u003" in data or data.count(b":") != msgspec.json.encode(structs).count(b":"):
        parse_json(decode_text(data), None)
    return structs


def _joined(entries: Sequence[Any]) -> bytes:
    return b"[" + b",".join(entries) + b"]"


def _read_chunk(entries: Sequence[msgspec.Raw], version: int) -> list[Any]:
    """Return a level object for each ordinary entry, and plain JSON values for the others."""
    structs, made = np.fromiter(_decode_strictly(entries, version), object, len(entries)), np.full(len(entries), None)
    classes, is_made = np.fromiter(map(type, structs), object, len(structs)), np.zeros(len(entries), bool)
    for struct_class in _forms(version).keys() & set(classes):
        form, places = _forms(version)[struct_class], np.flatnonzero(np.equal(classes, np.array([struct_class])))
        places = places[_need_no_cleaning(structs[places].tolist(), form)]
        with unchecked():
            things = msgspec.convert(structs[places].tolist(), GenericAlias(list, form.kind), from_attributes=True)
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
            # What is read as version 1 means the same in every version, so that will do for an oddly written one.
            version = int(raw["version"]) if raw.get("version") in range(1, VERSION + 1) else 1
            starts = reported(range(0, len(entries), _CHUNK))
            chunks = (_read_chunk(entries[at : at + _CHUNK], version) for at in starts)
            return raw | {"objects": [entry for chunk in chunks for entry in chunk]}
    except (msgspec.DecodeError, KeyError, LevelError, RecursionError):
        require_object_count(len(entries))  # the general reader copes with more, and says where any other fault lies
    return parse_json(text, None)
