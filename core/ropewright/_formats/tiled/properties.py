"""The names and values that fields and custom properties take as Tiled's properties, in each version of the format."""

import json
import re
from functools import cache
from math import isclose
from typing import Any, NamedTuple

from ropewright._formats.disk.xml_text import xml_safe
from ropewright._formats.stored.versions import version_for
from ropewright._kinds.decorations import Image, Patch
from ropewright._kinds.decorations import Text as PlacedText
from ropewright._kinds.entity import Entity
from ropewright._model.fields import (
    Choice,
    Color,
    Field,
    Flag,
    Many,
    Number,
    Pair,
    Part,
    Record,
    Spec,
    Text,
    fields_of,
    format_number,
)
from ropewright._model.level import Level, PlayerSettings, RopeSettings
from ropewright._model.objects import LevelObject, Motion, Placed, Solid, Spin, Wrap
from ropewright._model.paths import FileName
from ropewright._model.signals import Terms

EXACT, CUSTOM, PATH = "ropewright", "properties.", "path"
RESOLVED = "Resolved"  # the group of layers that holds what games play, and the value of their property EXACT
EDITOR_LAYER = "Editor layer"  # the value of the property EXACT on a group that is no part of the game
INK = "ink"  # the key of the exact values that has the colour in which a text was shown
FLIPPED_ACROSS, FLIPPED_DOWN, FLIPPED_DIAGONALLY, TURNED_120 = 1 << 31, 1 << 30, 1 << 29, 1 << 28  # bits of a gid
GID_MASK = TURNED_120 - 1
_GEOMETRY = {  # the fields that Tiled holds in the object itself
    Solid: ("x", "y", "width", "height", "angle", "radius", "sides"),
    PlacedText: ("x", "y", "angle", "text", "size"),
    Image: ("x", "y", "angle", "width", "height", "image", "flip"),
    Patch: ("x", "y", "angle", "width", "height", "flip"),
    Entity: ("x", "y", "radius", "kind"),
    Placed: ("x", "y", "radius"),
}
_COMMON = {field.name for field in fields_of(LevelObject) if field.spec.since == 1}
_LEFT_OUT_IF_EMPTY = ("group", "color", "sprite", "widths")  # some readers refuse an empty colour
_TYPES = {bool: "bool", int: "int", float: "float", str: "string"}
_PREFIXES = {Motion: "motion_", Spin: "spin_", Wrap: "wrap_", PlayerSettings: "player_", RopeSettings: "rope_"}
Json = dict[str, Any]


class Slot(NamedTuple):
    """The field, or the half of a pair, that one property stands for."""

    field: Field
    axis: int | None = None  # of a pair, which takes a property for each number

    def value_in(self, record: Record) -> Any:
        value = getattr(record, self.field.name)
        return value if self.axis is None else value[self.axis]

    def clean(self, raw: Any) -> Any:
        """Return a property's value as the field stores it. Raises LevelError."""
        spec = self.field.spec
        if isinstance(spec, Terms) and isinstance(raw, str):
            raw = _split_terms(raw)
        elif isinstance(spec, Many):
            raw = str(raw).replace(",", " ").split()
        elif isinstance(spec, Color):
            raw = read_colour(raw)
        return (spec.part if isinstance(spec, Pair) else spec).clean(raw)


def read_colour(raw: Any) -> Any:
    """Return a colour without the opacity that Tiled writes first."""
    return f"#{raw[3:].lower()}" if isinstance(raw, str) and re.fullmatch("#[0-9a-fA-F]{8}", raw) else raw


@cache
def slots_of(record: type[Record], version: int) -> dict[str, Slot]:
    """Return the slots of a record's fields, by the names of their properties."""
    geometry = next((names for base, names in _GEOMETRY.items() if issubclass(record, base)), ())
    slots, prefix = {}, next((prefix for part, prefix in _PREFIXES.items() if part is record), "")
    for field in fields_of(record):
        name, spec, _ = field
        if spec.since > version or name in (*geometry, *_COMMON):
            continue
        if isinstance(spec, Number | Flag | Choice | Text | Terms) or (
            isinstance(spec, Many) and isinstance(spec.each, Number)
        ):
            slots[prefix + name] = Slot(field)
        elif isinstance(spec, Pair) and record is not Level:
            slots |= {f"{prefix}{name}_{label}": Slot(field, axis) for axis, label in enumerate(spec.labels)}
    return slots


@cache
def _parts(record: type[Record], version: int) -> dict[str, type[Record]]:
    return {
        name: spec.record for name, spec, _ in fields_of(record) if isinstance(spec, Part) and spec.since <= version
    }


def _split_terms(text: str) -> Any:
    try:
        terms = json.loads(text) if text.lstrip().startswith("[") else None
    except ValueError:
        terms = None
    return terms if isinstance(terms, list) else [term for term in text.split(",") if term.strip()]


def field_value(value: Any) -> Any:
    """Return a field's value for Tiled. A list is written with commas, or as JSON if that would be ambiguous."""
    if isinstance(value, tuple):
        value = [format_number(entry) if isinstance(entry, float) else entry for entry in value]
        text = ", ".join(value)
        value = json.dumps(value) if "," in "".join(value) or "[" in text or xml_safe(text) != text else text
    return xml_safe(value) if type(value) is str else value


def typed(value: Any, spec: Spec | None = None) -> tuple[str, Any]:
    """Return the type of the property that holds a value, and the value as it stands there."""
    if isinstance(spec, Color):
        return "color", f"#ff{value[1:]}"
    return "file" if isinstance(spec, FileName) else _TYPES[type(value)], value


def field_values(record: Record, version: int) -> dict[str, tuple[str, Any]]:
    """Return the typed properties for the fields of a record and of its parts. A null field is left out."""
    values = {
        name: typed(field_value(value), slot.field.spec)
        for name, slot in slots_of(type(record), version).items()
        if (value := slot.value_in(record)) is not None
        and (value or not (name in _LEFT_OUT_IF_EMPTY or slot.field.spec.is_rare))
    }
    for name in _parts(type(record), version):
        if part := getattr(record, name):
            values |= field_values(part, version)
    return values


@cache
def reserved_names(record: type[Record], version: int) -> set[str]:
    own = {name for name, spec, _ in fields_of(record) if spec.since <= version} - _COMMON
    of_any_record = (name for part in (Motion, PlayerSettings, RopeSettings) for name in slots_of(part, 1))
    of_parts = (name for part in _parts(record, version).values() for name in slots_of(part, version))
    return {EXACT, PATH, *own, *slots_of(record, version), *of_any_record, *of_parts}


def custom_name(key: str, owner: Record, version: int) -> str:
    needs_prefix = key.lower() in reserved_names(type(owner), version) or key.startswith(CUSTOM) or not key
    return xml_safe(CUSTOM * needs_prefix + key)


def custom_value(value: Any) -> Any:
    """Return a custom value as Tiled can hold it. Tiled has no lists, no null, and integers of only 32 bits."""
    if isinstance(value, float | bool) or (isinstance(value, int) and abs(value) < 2**31):
        return value
    return xml_safe(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))


def version_shown(owner: Level | LevelObject, map_version: int) -> int:
    """Return the oldest version that has the object's rules, and keeps its own properties apart from them."""
    if map_version == 1 or any(
        custom_name(key, owner, 1) != custom_name(key, owner, map_version) for key in owner.properties
    ):
        return map_version
    return version_for(owner)


def shown_size(text: PlacedText) -> int:
    """Return a text's size as Tiled shows it, whose fonts have whole sizes."""
    return round(text.size)


def is_close(ours: Any, theirs: Any) -> bool:
    """Return whether Tiled's value is ours, to the six digits that it may have kept."""
    if isinstance(ours, list):
        return len(ours) == len(theirs) and all(map(is_close, ours, theirs))
    if isinstance(ours, bool) or isinstance(theirs, bool):
        return ours is theirs
    if isinstance(ours, int | float) and isinstance(theirs, int | float):
        return isclose(ours, theirs, rel_tol=6e-6, abs_tol=1e-4)
    return bool(ours == theirs)
