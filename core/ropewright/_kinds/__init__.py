"""The registry of kinds. The files, the schema, checks, exports, glyphs, tools and the rules all follow from it."""

from collections.abc import Iterable

from ropewright._kinds import (
    anchor,
    chaser,
    checkpoint,
    decorations,
    entity,
    floor,
    goal,
    instance,
    orb,
    pickup,
    receiver,
    socket,
    solids,
    start,
    switch,
    teleporter,
    turret,
)
from ropewright._kinds.glyph import Glyph, glyph_radius
from ropewright._kinds.kind import Freedom, Kind, Rules, Subtype
from ropewright._model.fields import MAX_COORDINATE
from ropewright._model.objects import LevelObject, Marker
from ropewright._model.shapes import area_points
from ropewright._sim.geometry.lattice import ORIGIN, Box, Point, box_around, box_union, to_point, to_units

# Systems act in this order, and of two hazards that are met at once, the earlier counts.
KINDS: dict[str, Kind] = {
    kind.name: kind
    for kind in (
        solids.RECT,
        solids.POLYGON,
        solids.PILLAR,
        solids.THICK_LINE,
        solids.CORRIDOR,
        solids.ROOM,
        floor.KIND,
        start.KIND,
        anchor.KIND,
        goal.KIND,
        pickup.KIND,
        receiver.KIND,
        checkpoint.KIND,
        switch.KIND,
        teleporter.KIND,
        socket.KIND,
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


def rules_of(thing: LevelObject) -> Rules | None:
    """Return the rules of the object's kind, or None if it has none or they do not apply to this object."""
    rules = kind_of(thing).rules
    return rules if rules and rules.applies(thing) else None


def freedom_of(things: Iterable[LevelObject]) -> Freedom | None:
    """Return all the freedom that these resolved objects add, or None if any of them does not declare its own."""
    exits, changes_rope = list[Point](), False
    for thing in things:
        if (freedom := kind_of(thing).freedom(thing)) is None:
            return None
        exits += freedom.exits
        changes_rope = changes_rope or freedom.changes_rope
    return Freedom(tuple(dict.fromkeys(exits)), changes_rope)


def glyph_of(thing: LevelObject, *, is_sending: bool = False) -> Glyph:
    """Return the object's glyph, which may show a switch's mode, or that a pickup is optional."""
    kind = kind_of(thing)
    return kind.vary(thing, is_sending) if kind.vary else kind.glyph


def subtype_of(thing: LevelObject) -> Subtype | None:
    return kind_of(thing).subtype(thing)


def icon_name(thing: LevelObject) -> str:
    """Return the name of the object's icon in the editor."""
    subtype = subtype_of(thing)
    return (subtype and subtype.icon) or thing.type


def caption_of(thing: LevelObject) -> str:
    """Return the number that is shown under the object, or nothing."""
    caption = kind_of(thing).caption
    return caption(thing) if caption else ""


def drawing_box(marker: Marker) -> Box:
    """Return how far the marker's drawing reaches from its centre, leaving out its path, spin and lines of fire."""
    places, longest = [ORIGIN, *map(to_point, area_points(marker))], 0.0
    for field, gesture, _ in kind_of(marker).handles:
        if gesture == "offset":
            places.append(to_point(getattr(marker, field)))
        elif gesture == "length" and not area_points(marker):
            length = getattr(marker, field) or 0  # A rope may be longer than the world, and is then not drawn.
            longest = max(longest, length if length <= MAX_COORDINATE else 0)
    # Twice the radius leaves room for a barrel or spikes.
    return box_union(box_around(places, 2 * to_units(glyph_radius(marker))), box_around([ORIGIN], to_units(longest)))


def zone_of(thing: LevelObject) -> float | None:
    """Return the radius in px within which the object notices the player, or None if it has no such limit."""
    field = kind_of(thing).zone_field
    return getattr(thing, field) if field else None


def bullet_radius_of(thing: LevelObject) -> float | None:
    """Return the radius in px of the object's bullets, or None if it fires none."""
    field = kind_of(thing).bullet_field
    return getattr(thing, field) if field else None


def loss_wordings() -> dict[str, str]:
    """Return a phrase for each cause of a loss. {} stands for the object that did it."""
    return {
        "wall": "killed by deadly {}",
        "crushed": "crushed by {}",
        "cut": "rope cut by {}",
        "pinched": "rope pinched by {}",
        "crossed": "rope crossed by {}",
        "snapped": "rope snapped by {}",
        "time": "out of time",
        **{kind.rules.system.cause: kind.rules.loss for kind in KINDS.values() if kind.rules and kind.rules.loss},
    }
