"""An entity's values, as its declared kind reads them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ropewright import Entity
from ropewright._api.fields import DeclaredField, DeclaredKind, kind_named
from ropewright_editor.document.transforms import altered

Kinds = Sequence[DeclaredKind]


class Value(NamedTuple):
    value: Any  # as it is stored, so perhaps not allowed
    is_own: bool  # if not, it is the field's default


def _field_named(entity: Entity, kinds: Kinds, name: str) -> tuple[DeclaredKind, DeclaredField] | None:
    kind = kind_named(kinds, entity.kind)
    return next(((kind, field) for field in kind.fields if field.name == name), None) if kind else None


def shared_fields(entities: Sequence[Any], kinds: Kinds) -> list[DeclaredField]:
    """Return the declared fields that all the entities have, with the same type and limits."""
    used = [kind_named(kinds, name) for name in dict.fromkeys(entity.kind for entity in entities)]
    first, *others = (kind.fields if kind else () for kind in used)
    declared = [{(field.name, field.spec) for field in fields} for fields in others]
    return [field for field in first if all((field.name, field.spec) in each for each in declared)]


def values_of(entities: Sequence[Any], kinds: Kinds, name: str) -> list[Value]:
    """Return each distinct value of a field that the entities share. They must be up to date."""
    own = {repr(each.properties[name]): each.properties[name] for each in entities if name in each.properties}
    unset = {each.kind: each for each in entities if name not in each.properties}
    defaults = (found[1].initial for each in unset.values() if (found := _field_named(each, kinds, name)))
    return [Value(each, is_own=True) for each in own.values()] + [Value(each, is_own=False) for each in defaults]


def with_declared(entity: Entity, kinds: Kinds, name: str, value: Any) -> Entity:
    """Set a declared field of an entity that is up to date. None stands for the default.

    A callable value is applied to the present one.
    """
    found = _field_named(entity, kinds, name)
    if callable(value):
        value = value(entity.properties.get(name, found and found[1].initial))
    if value is not None:
        return altered(entity, properties=entity.properties | {name: value})
    rest = {key: each for key, each in entity.properties.items() if key != name}
    if found and found[0].key_of(found[1], rest) is not None:
        rest[name] = found[1].initial  # or the value under a former name would show instead
    return altered(entity, properties=rest)
