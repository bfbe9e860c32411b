"""The form of an instance's overrides: `{"inner id": {"field": value}}`, with values as a file holds them.

A value that is itself an object, as for a motion or for properties, changes only the keys that it has. Whether an
override fits its prefab is known only once the prefab is read, so that is left to resolving.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from ropewright._model.fields import LevelError, Properties, Spec, show
from ropewright._model.paths import FileName, ImageName

Fields = dict[str, Any]
Overrides = dict[str, Fields]  # by the id in the prefab; "outer/inner" reaches into an instance there
FieldPath = tuple[str, ...]  # a field, and then perhaps one key of it

# The prefab may be missing, so paths are known by their fields' names. A test holds this table to the kinds.
_FILE_FIELDS = {"prefab": FileName("", required=True), "image": ImageName("", required=True), "sprite": ImageName("")}


@dataclass(frozen=True)
class OverridesSpec(Spec):
    def clean(self, raw: Any) -> Overrides:
        if raw is not None and not isinstance(raw, dict):
            raise LevelError(f'must be an object such as {{"orb1": {{"radius": 20}}}}, not {show(raw)}')
        overrides = Properties("").clean(raw)
        for key, fields in overrides.items():
            if not isinstance(fields, dict):
                raise LevelError(f"{show(key)}: must be an object of fields and values, not {show(fields)}")
            for name in filter(_FILE_FIELDS.__contains__, fields):
                try:
                    fields[name] = _FILE_FIELDS[name].clean(fields[name])
                except LevelError as error:
                    raise LevelError(f"{show(key)}: {name}: {error}") from None
        return {key: fields for key, fields in overrides.items() if fields}


def files_overridden(overrides: Overrides) -> Iterator[tuple[str, Spec]]:
    """Yield each path among the overrides, with the spec that says what sort of file it is."""
    for fields in overrides.values():
        yield from ((value, _FILE_FIELDS[name]) for name, value in fields.items() if name in _FILE_FIELDS and value)


def with_paths_renamed(overrides: Overrides, rename: Callable[[str], str]) -> Overrides:
    return {
        key: {name: rename(value) if name in _FILE_FIELDS and value else value for name, value in fields.items()}
        for key, fields in overrides.items()
    }


def single_values(fields: Fields) -> dict[FieldPath, Any]:
    """Return one object's overrides value by value, such as the speed of its motion."""
    values: dict[FieldPath, Any] = {}
    for name, value in fields.items():
        if isinstance(value, dict):
            values |= {(name, inner): each for inner, each in value.items()}
        else:
            values[name,] = value
    return values


def from_single_values(values: dict[FieldPath, Any]) -> Fields:
    fields: Fields = {}
    for (name, *inner), value in values.items():
        if inner and isinstance(fields.get(name), dict):
            fields[name][inner[0]] = value
        else:
            fields[name] = {inner[0]: value} if inner else value
    return fields


def merged(below: Overrides, above: Overrides) -> Overrides:
    """Return both sets of overrides as one. Where both give a value, the one above counts."""
    result = dict(below)
    for key, fields in above.items():
        result[key] = dict(below.get(key, {}))
        for name, value in fields.items():
            old = result[key].get(name)
            result[key][name] = old | value if isinstance(old, dict) and isinstance(value, dict) else value
    return result


def without(overrides: Overrides, key: str, path: FieldPath = ()) -> Overrides:
    """Return the overrides without those of one object, or of one of its fields, or of one key of that field."""
    values = single_values(overrides.get(key, {}))
    rest = from_single_values({own: value for own, value in values.items() if own[: len(path)] != path})
    return {other: fields for other, fields in (overrides | {key: rest}).items() if fields}
