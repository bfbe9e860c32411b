"""Entities in a map. Games see each under its kind's present name, with every value; the level stores fewer."""

from msgspec.structs import replace

from ropewright._formats.tiled.properties import Json
from ropewright._kinds.entity import Entity
from ropewright._model.declared import DeclaredKind, kind_named
from ropewright._model.fields import is_same

SHOWN = "shown"  # the key of the exact values that says how an entity was shown


def shown_entity(entity: Entity, kinds: tuple[DeclaredKind, ...]) -> tuple[Entity, Json]:
    """Return an entity as Tiled shows it, and what `stored_entity` needs to undo that. Numbers become floats."""
    values, defaults = entity.properties, []
    if kind := kind_named(kinds, entity.kind):
        defaults = [field.name for field in kind.fields if kind.key_of(field, values) is None]
        values = kind.filled(values)[0]
        numbers = (field.name for field in kind.fields if field.type == "number")
        values |= {
            name: float(values[name]) for name in numbers if type(values[name]) is int and abs(values[name]) < 2**53
        }
    shown = replace(entity, kind=kind.name if kind else entity.kind, properties=values)
    return shown, {"kind": shown.kind, "properties": values, "defaults": defaults}


def stored_entity(read: Entity, original: Entity, shown: Json) -> Entity:
    """Undo `shown_entity`. A default that was left alone stays unstored, so that it goes on following the project."""
    if read.kind != shown["kind"]:
        return read
    before = shown["properties"]
    same = {key for key, value in read.properties.items() if key in before and is_same(value, before[key])}
    if same == before.keys() == read.properties.keys():
        return replace(read, kind=original.kind, properties=original.properties)
    values = {
        key: int(value) if type(value) is float and value.is_integer() else value
        for key, value in read.properties.items()
        if not (key in same and key in shown["defaults"])
    }
    return replace(read, kind=original.kind, properties=values)
