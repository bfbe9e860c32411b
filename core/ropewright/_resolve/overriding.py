"""A prefab's objects with an instance's overrides applied. An override that does not fit is left out, and named."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec import NODEFAULT
from msgspec.structs import replace

from ropewright._kinds import kind_of
from ropewright._kinds.entity import Entity, up_to_date
from ropewright._kinds.instance import Instance
from ropewright._model.assets import Assets
from ropewright._model.declared import DeclaredKind, kind_named
from ropewright._model.fields import MAX_NESTING, LevelError, Part, Properties, R, Record, fields_of, show
from ropewright._model.level import Level
from ropewright._model.objects import LevelObject
from ropewright._model.overrides import FieldPath, Fields, from_single_values, merged, single_values
from ropewright._model.shapes import require_in_world

FIXED_FIELDS = ("id", "type", "layer", "group", "overrides")  # No instance can override these.


class Misfit(NamedTuple):
    """An override that has no effect."""

    key: str
    path: FieldPath  # empty where the whole object is missing
    reason: str


class Overridden(NamedTuple):
    changed: dict[str, LevelObject]  # the prefab's own objects that differ, by id
    misfits: list[Misfit]


def contents(assets: Assets, path: str) -> dict[str, LevelObject]:
    """Return the objects that an instance copies, by id. The start, the anchor and the editor layers are not copied."""
    known: dict[str, dict[str, LevelObject]] = assets.memo.setdefault("contents", {})
    if path not in known and isinstance(prefab := assets.prefabs.get(path), Level):
        left_out = frozenset(prefab.editor_layers)
        known[path] = {
            each.id: each for each in prefab.objects if not (kind_of(each).is_single or each.layer in left_out)
        }
    return known.get(path, {})


def _with_fields(record: type[R], old: R | None, fields: Fields, called: str) -> R:
    """Return the old record with these values, or a new one if there is none. Raises LevelError."""
    specs, values = {name: spec for name, spec, _ in fields_of(record)}, dict[str, Any]()
    for name, value in fields.items():
        if name in FIXED_FIELDS:
            raise LevelError(f"{show(name)} cannot be overridden")
        if (spec := specs.get(name)) is None:
            raise LevelError(f"the {called} has no field {show(name)}")
        if isinstance(spec, Part) and isinstance(value, dict):
            part: Record | None = getattr(old, name, None)
            value = _with_fields(spec.record, part, value, name)
        elif isinstance(spec, Part) and value is not None:
            raise LevelError(f"{name}: must be an object of fields and values, or null, not {show(value)}")
        elif isinstance(spec, Properties) and isinstance(value, dict):
            value = getattr(old, name, {}) | value
        values[name] = value
    if old is not None:
        return replace(old, **values)
    if any(default is NODEFAULT and name not in values for name, _, default in fields_of(record)):
        raise LevelError(f"the object has no {called}")
    return record(**values)


def fields_up_to_date(thing: LevelObject, fields: Fields, kinds: Sequence[DeclaredKind]) -> Fields:
    """Return an object's overrides with an entity's values under their present names."""
    if isinstance(thing, Entity) and isinstance(values := fields.get("properties"), dict):
        with suppress(LevelError):
            entity = replace(thing, kind=fields.get("kind", thing.kind), properties=values)
            fields = fields | {"properties": up_to_date(entity, kinds).properties}
    if isinstance(thing, Entity) and (kind := kind_named(kinds, fields.get("kind", ""))):
        return fields | {"kind": kind.name}
    return fields


def with_overrides(
    thing: LevelObject, fields: Fields, kinds: Sequence[DeclaredKind]
) -> tuple[LevelObject, dict[FieldPath, str]]:
    """Return the object with each of these values that fits it, and the reason why each of the others does not."""
    thing = up_to_date(thing, kinds) if isinstance(thing, Entity) else thing
    faults: dict[FieldPath, str] = {}

    def apply(values: dict[FieldPath, Any]) -> bool:
        nonlocal thing
        try:
            result = _with_fields(type(thing), thing, from_single_values(values), thing.type)
            require_in_world(result)
        except LevelError as error:
            faults.update(dict.fromkeys(values, str(error)))
            return False
        thing = result
        for path in values:
            faults.pop(path, None)
        return True

    # Some values fit only together, so all are tried at once, then each field, and last each key of a field.
    if fields and not apply(single_values(fields := fields_up_to_date(thing, fields, kinds))):
        for name, value in fields.items():
            if not apply(values := single_values({name: value})):
                for path, each in sorted(values.items(), key=lambda entry: entry[0][-1] != "path"):
                    apply({path: each})
    return thing, faults


def _splits(key: str) -> Iterator[tuple[str, str]]:
    """Yield each way in which the key could be an instance's id and an id inside it. An id may itself hold a slash."""
    return ((key[:place], key[place + 1 :]) for place, letter in enumerate(key) if letter == "/")


def _holder(things: dict[str, LevelObject], key: str) -> tuple[str, str] | None:
    return next((split for split in _splits(key) if isinstance(things.get(split[0]), Instance)), None)


def original_part(instance: Instance, key: str, assets: Assets, depth: int = 0) -> LevelObject | None:
    """Return the object that a key of the instance's overrides names, as it is without that entry, or None."""
    things = contents(assets, instance.prefab)
    if key in things or depth > MAX_NESTING or not (holder := _holder(things, key)):
        return things.get(key)
    (head, rest), own = holder, instance.overrides
    inner = with_overrides(things[head], own.get(head, {}), assets.kinds)[0]
    assert isinstance(inner, Instance)
    on_the_way = {start: own[full] for start, _ in _splits(rest) if (full := f"{head}/{start}") in own}
    inner = replace(inner, overrides=merged(inner.overrides, on_the_way))
    part = original_part(inner, rest, assets, depth + 1)
    return part and with_overrides(part, inner.overrides.get(rest, {}), assets.kinds)[0]


def variant_of(instance: Instance) -> tuple[str, str]:
    """Return a key that instances share if they show the same objects."""
    return instance.prefab, repr(instance.overrides) if instance.overrides else ""


def overridden(instance: Instance, assets: Assets) -> Overridden:
    """Return what the overrides make of the prefab. Those for an inner instance's objects join its own overrides."""
    things, changed, misfits = contents(assets, instance.prefab), dict[str, LevelObject](), list[Misfit]()
    handed_on: dict[str, dict[str, Fields]] = {}
    for key, fields in instance.overrides.items():
        if (original := original_part(instance, key, assets)) is None:
            misfits.append(Misfit(key, (), f"{instance.prefab} places no such object"))
            continue
        part, faults = with_overrides(original, fields, assets.kinds)
        misfits += [Misfit(key, path, reason) for path, reason in faults.items()]
        if key in things:
            changed[key] = part
        elif holder := _holder(things, key):
            values = single_values(fields_up_to_date(original, fields, assets.kinds))
            fitting = {path: value for path, value in values.items() if path not in faults}
            handed_on.setdefault(holder[0], {})[holder[1]] = from_single_values(fitting)
    for head, overrides in handed_on.items():
        inner = changed.get(head, things[head])
        assert isinstance(inner, Instance)
        below = overrides_up_to_date(inner, assets).overrides if assets.kinds else inner.overrides
        changed[head] = replace(inner, overrides=merged(below, overrides))
    return Overridden(changed, misfits)


def overrides_up_to_date(instance: Instance, assets: Assets) -> Instance:
    """Return the instance with the values that it gives to entities under their present names."""
    overrides = dict(instance.overrides)
    for key, fields in instance.overrides.items():
        if fields.keys() & {"kind", "properties"} and (part := original_part(instance, key, assets)):
            overrides[key] = fields_up_to_date(part, fields, assets.kinds)
    return instance if overrides == instance.overrides else replace(instance, overrides=overrides)


def with_present_names(thing: LevelObject, assets: Assets) -> LevelObject:
    """Return an entity or an instance without any former name of a kind, a field or a choice. All else stays."""
    if isinstance(thing, Instance):
        return overrides_up_to_date(thing, assets)
    return up_to_date(thing, assets.kinds) if isinstance(thing, Entity) else thing


def objects_of(instance: Instance, assets: Assets) -> list[LevelObject]:
    """Return the prefab's objects with the instance's overrides, still where they lie in the prefab."""
    return list((contents(assets, instance.prefab) | overridden(instance, assets).changed).values())
