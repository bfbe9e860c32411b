"""The parts of an instance, and edits of them as overrides. A part's key is its id within the instance."""

from collections.abc import Iterator
from functools import reduce
from typing import Any

from msgspec import NODEFAULT

from ropewright import Entity, Instance, LevelError, LevelObject
from ropewright._api.fields import Part, Properties, fields_of, is_same, kind_named, show
from ropewright._api.levels import Assets
from ropewright._api.overrides import (
    FIXED_FIELDS,
    FieldPath,
    from_single_values,
    objects_of,
    original_part,
    overridden,
    overrides_up_to_date,
    placed_by,
    plain,
    single_values,
    with_overrides,
    without,
)
from ropewright._api.resolving import size_of_instance
from ropewright_editor.document.transforms import altered


def parts_in(instance: Instance, assets: Assets) -> Iterator[tuple[str, LevelObject]]:
    """Yield each part with its key, and after an inner instance its own parts. One that cannot be used has none."""
    for thing in () if isinstance(size_of_instance(instance, assets), str) else objects_of(instance, assets):
        yield thing.id, thing
        if isinstance(thing, Instance):
            yield from ((f"{thing.id}/{key}", part) for key, part in parts_in(thing, assets))


def part_of(instance: Instance, key: str, assets: Assets) -> LevelObject | None:
    """Return a part with its overrides, where it lies in its prefab, or None if there is none."""
    original = original_part(instance, key, assets)
    return original and with_overrides(original, instance.overrides.get(key, {}), assets.kinds)[0]


def part_in_level(instance: Instance, key: str, assets: Assets) -> LevelObject | None:
    """Return a part, uncut, where it lies in the level, or None if there is none or it cannot be placed."""
    inner = (part_of(instance, key[:place], assets) for place, letter in enumerate(key) if letter == "/")
    holders, part = [instance, *(each for each in inner if isinstance(each, Instance))], part_of(instance, key, assets)
    try:
        return part and reduce(placed_by, reversed(holders), part)
    except LevelError:
        return None


def values_of_part(thing: LevelObject) -> dict[FieldPath, Any]:
    """Return each single value that an override can set, as a file holds it."""
    values: dict[FieldPath, Any] = {}
    for name, spec, _ in fields_of(type(thing)):
        value = getattr(thing, name)
        if isinstance(spec, Properties):
            values |= {(name, key): each for key, each in value.items()}
        elif isinstance(spec, Part) and value is not None:
            values |= {(name, inner): plain(getattr(value, inner)) for inner, _, _ in fields_of(spec.record)}
        elif name not in FIXED_FIELDS:
            values[name,] = plain(value)
    return values


def _implied_values(thing: LevelObject, assets: Assets) -> dict[FieldPath, Any]:
    """Return what counts where an object holds no value: the defaults of a motion, a spin and an entity's kind."""
    values: dict[FieldPath, Any] = {}
    for name, spec, _ in fields_of(type(thing)):
        for inner, _, default in fields_of(spec.record) if isinstance(spec, Part) else ():
            values |= {} if default is NODEFAULT else {(name, inner): plain(default)}
    if isinstance(thing, Entity) and (kind := kind_named(assets.kinds, thing.kind)):
        values |= {("properties", field.name): field.initial for field in kind.fields}
    return values


def with_part(instance: Instance, key: str, new: LevelObject, assets: Assets) -> Instance:
    """Return the instance with the overrides that make a part so. Raises LevelError.

    A value that is set back to the prefab's is no longer overridden. Other overrides stay, even unused ones.
    """
    instance, old = overrides_up_to_date(instance, assets), part_of(instance, key, assets)
    original = part_of(altered(instance, overrides=without(instance.overrides, key)), key, assets)
    assert old is not None
    assert original is not None
    implied, before, after = _implied_values(new, assets), values_of_part(old), values_of_part(new)
    inherited = values_of_part(original)
    for path in [path for path in inherited if path[0] == "properties" and path not in after]:
        if path not in implied:
            raise LevelError(f"the prefab has the property {show(path[1])}, so one instance cannot be without it")
        after[path] = implied[path]
    stored = single_values(instance.overrides.get(key, {}))
    for path in before.keys() - after.keys():
        stored.pop(path, None)
    for path, value in after.items():
        if path not in before or not is_same(before[path], value):
            stored = {other: each for other, each in stored.items() if other[: len(path)] != path or other == path}
            stored[path] = value
            if is_same(value, (implied | inherited).get(path, NODEFAULT)):
                del stored[path]
    return altered(instance, overrides=instance.overrides | {key: from_single_values(stored)})


def reverted(instance: Instance, key: str, path: FieldPath, assets: Assets) -> Instance:
    """Return the instance without one override, and without those that rested on it, as a speed does on a path."""
    instance = overrides_up_to_date(instance, assets)
    unused = {(each.key, each.path) for each in overridden(instance, assets).misfits}
    overrides = without(instance.overrides, key, path)
    for misfit in overridden(altered(instance, overrides=overrides), assets).misfits:
        if misfit.key == key and (key, misfit.path) not in unused:
            overrides = without(overrides, key, misfit.path)
    return altered(instance, overrides=overrides)
