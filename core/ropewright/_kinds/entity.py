"""An object of a kind that the project declares."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from ropewright._kinds.glyph import Colour, Shape, circle, polygon
from ropewright._kinds.kind import RADIUS_HANDLE, Kind, Rules, Tool, disc_of, only_restricts
from ropewright._model.declared import DeclaredKind, kind_named
from ropewright._model.fields import Text, is_same
from ropewright._model.objects import Marker, MarkerMotion, MarkerSpin, Radius
from ropewright._model.shapes import is_mover
from ropewright._sim.systems.entity import EntitySystem


class Entity(Marker, frozen=True, kw_only=True):
    """Something for your own game. It has no effect on the player."""

    type = "entity"
    leading = ("kind",)
    kind: Annotated[str, Text("The name of a kind that the project declares.", required=True)]
    radius: Radius = 12.0
    motion: MarkerMotion = None
    spin: MarkerSpin = None


def up_to_date(entity: Entity, kinds: Sequence[DeclaredKind]) -> Entity:
    """Return the entity with its kind, its fields and its choices under their present names."""
    if (kind := kind_named(kinds, entity.kind)) is None:
        return entity
    properties = entity.properties
    for field in kind.fields:
        if (old := kind.key_of(field, properties)) not in (None, field.name):
            properties = {field.name if key == old else key: value for key, value in properties.items()}
        if field.name in properties and (value := field.present(properties[field.name])) is not properties[field.name]:
            properties = properties | {field.name: value}
    is_unchanged = kind.name == entity.kind and properties is entity.properties
    return entity if is_unchanged else replace(entity, kind=kind.name, properties=properties)


def for_other_kinds(entity: Entity, old: Sequence[DeclaredKind], new: Sequence[DeclaredKind]) -> Entity:
    """Return the entity as it must be stored to keep its values in a project that has the new kinds.

    That project knows none of the old one's former names, and may have other defaults.
    """
    entity = up_to_date(entity, old)
    before, after = kind_named(old, entity.kind), kind_named(new, entity.kind)
    if before is None or after is None:
        return entity
    successors = {name: field for field in after.fields for name in (*field.formerly, field.name)}
    pinned = {
        field.name: field.initial
        for field in before.fields
        if field.name not in entity.properties
        and (successor := successors.get(field.name))
        and not is_same(successor.present(field.initial), successor.initial)
    }
    return replace(entity, properties=entity.properties | pinned) if pinned else entity


_GLYPH = (Shape(polygon((0, -1.1), (1.1, 0), (0, 1.1), (-1.1, 0)), "pale", "own"), Shape(circle(0.3), "own"))
KIND = Kind(
    Entity,
    Tool("", "reuse", "own"),
    Colour("#c9a6ff", "#7446c2"),
    _GLYPH,
    Rules(EntitySystem, disc_of, applies=is_mover, version=lambda _: 3),
    version=2,
    handles=(RADIUS_HANDLE,),
    freedom=only_restricts,
)
