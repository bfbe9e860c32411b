"""The registry of kinds. The files, the schema, checks, exports, glyphs, tools and the rules all follow from it."""

from ropewright._kinds import (
    anchor,
    chaser,
    checkpoint,
    decorations,
    entity,
    goal,
    instance,
    orb,
    pickup,
    solids,
    start,
    switch,
    turret,
)
from ropewright._kinds.glyph import Glyph
from ropewright._kinds.kind import Kind
from ropewright._model.objects import LevelObject

# Systems act in this order, and of two hazards that are met at once, the earlier counts.
KINDS: dict[str, Kind] = {
    kind.name: kind
    for kind in (
        solids.RECT,
        solids.POLYGON,
        solids.PILLAR,
        solids.THICK_LINE,
        solids.CORRIDOR,
        start.KIND,
        anchor.KIND,
        goal.KIND,
        pickup.KIND,
        checkpoint.KIND,
        switch.KIND,
        orb.KIND,
        chaser.KIND,
        turret.KIND,
        decorations.TEXT,
        decorations.IMAGE,
        decorations.PATCH,
        instance.KIND,
        entity.KIND,
    )
}
RECORDS = {name: kind.record for name, kind in KINDS.items()}


def kind_of(thing: LevelObject) -> Kind:
    return KINDS[thing.type]


def glyph_of(thing: LevelObject, *, is_sending: bool = False) -> Glyph:
    """Its kind's, varied to show what sort it is: a switch's mode, or that a pickup is optional."""
    kind = kind_of(thing)
    return kind.vary(thing, is_sending) if kind.vary else kind.glyph


def zone_of(thing: LevelObject) -> float | None:
    """In px, the radius within which the object minds the player; None if it has no such limit."""
    field = kind_of(thing).zone_field
    return getattr(thing, field) if field else None
