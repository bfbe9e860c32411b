"""Warnings of what is probably a mistake, though the level still plays."""

from collections.abc import Iterator
from difflib import get_close_matches

import shapely

from ropewright._checks.crates import crate_warnings
from ropewright._checks.cutters import cutter_warnings, first_rope_warnings
from ropewright._checks.floors import floor_warnings
from ropewright._checks.level_index import Entry, LevelIndex
from ropewright._checks.rope_supply import supply_warnings
from ropewright._checks.touch_rules import touch_warnings
from ropewright._game.pressed import pressed_at_first
from ropewright._game.validation import opening_outlines, shut_at_first
from ropewright._geometry.regions import gap_between, spot_in
from ropewright._kinds import KINDS, freedom_of, kind_of
from ropewright._kinds.anchor import Anchor
from ropewright._kinds.decorations import Text
from ropewright._kinds.goal import Goal
from ropewright._kinds.pickup import Pickup
from ropewright._kinds.receiver import Receiver
from ropewright._kinds.start import Start
from ropewright._kinds.switch import Switch
from ropewright._model.fields import Part, Record, fields_of, is_same, show
from ropewright._model.level import area_of
from ropewright._model.motion import cover_of
from ropewright._model.objects import LevelObject, Marker, Polygon, Rect, Solid, label
from ropewright._model.problems import Problem, warning
from ropewright._model.shapes import (
    area_outline,
    centre_of,
    is_mover,
    is_static,
    outline_of,
    swept_bounds,
)
from ropewright._sim.geometry.lattice import Box, Point, box_around, box_contains, boxes_meet, grown_box, to_units
from ropewright._sim.geometry.sweep import first_touch, is_buried
from ropewright._sim.rope.rope import straight_rope
from ropewright._solver.deliveries import Deliveries

HAIRLINE = 100  # units; a narrower gap cannot be seen, yet the rope and a point player pass through it
_MOST_BURYING = 200  # solids; a marker that ranges over more is taken to show somewhere
_LABELS = ("id", "name", "layer", "group")


def surroundings(box: Box) -> Box:
    """Return the box on which an object's warnings depend, beside its signals, the settings and the anchors."""
    return grown_box(box, 2 * HAIRLINE)


def level_warnings(index: LevelIndex) -> Iterator[Problem]:
    if not index.has(Goal):
        is_proved = freedom_of(index.of_kind(Marker)) is not None
        yield warning("no-goal", "the level has no goal" + (", so it cannot be won" if is_proved else ""))
    if not (index.settings.rope.can_cross or index.has(Anchor)):
        yield warning("no-rope", "the rope must not cross itself, but there is no anchor")
    yield from supply_warnings(index)
    for start in index.of_kind(Start)[:1]:
        player, radius = centre_of(start), to_units(index.settings.player.radius)
        for kind in KINDS.values():
            if check := kind.check_start:
                yield from filter(None, (check(thing, start) for thing in index.of_kind(kind.record)))
        deadly = _deadly_at_first(index, player, radius)
        outlines = opening_outlines(deadly)
        if (touch := first_touch(outlines, player, player, radius)) and not is_buried(outlines, player, radius):
            solid = deadly[touch[1]]
            yield warning("start-on-deadly", f"the start touches deadly {label(solid)}", start, solid)
    yield from first_rope_warnings(index)
    if index.cargo_count:
        yield from Deliveries([*index.of_kind(Pickup), *index.of_kind(Receiver)]).warnings()
    yield from floor_warnings(index)
    for message in _describe_unknown(index.settings):
        yield warning("unknown-key", f"the level has {message}")


def _deadly_at_first(index: LevelIndex, player: Point, radius: int) -> list[Solid]:
    solids = index.solids_near(box_around([player], radius))
    if any(solid.deadly and solid.open_when for solid in solids):
        rope = next((straight_rope(centre_of(anchor), player) for anchor in index.of_kind(Anchor)), None)
        near = index.solids_near(box_around(rope.points() if rope else [player], radius))
        solids = shut_at_first(near, rope, pressed_at_first(index.of_kind(Switch), index.solids_near))
    return [solid for solid in solids if solid.deadly]


def unknown_key_warnings(thing: LevelObject) -> Iterator[Problem]:
    for message in _describe_unknown(thing):
        yield warning("unknown-key", f"{label(thing)} has {message}", thing)


def object_warnings(index: LevelIndex, entry: Entry) -> Iterator[Problem]:
    thing = entry.thing
    yield from unknown_key_warnings(thing)
    if entry.fault:
        return
    yield from index.signals.warnings(thing)
    if isinstance(thing, Solid):
        yield from touch_warnings(index, thing)
        yield from crate_warnings(index, thing)
    yield from cutter_warnings(index, thing)
    if not boxes_meet(
        box_around([centre_of(thing)]) if isinstance(thing, Start) else entry.box, area_of(index.settings)
    ):
        yield warning("outside", f"{label(thing)} is outside the level", thing)
    elif isinstance(thing, Text) and _overhangs(thing, area_of(index.settings)):
        yield warning("overhang", f"{label(thing)} overhangs the edge of the level", thing)
    if kind_of(thing).needs_room and (solid := _burying(index, thing)):
        yield warning("buried", f"{label(thing)} is buried in {label(solid)}", thing, solid)
    earlier = [other for other in index.near(surroundings(entry.box)) if other.rank < entry.rank and not other.fault]
    if twin := next(
        (other.thing for other in earlier if other.box == entry.box and _are_twins(thing, other.thing)), None
    ):
        yield warning("duplicate", f"{label(thing)} is an exact duplicate of {label(twin)}", thing, twin)
    elif is_static(thing):
        for other in earlier:
            if is_static(other.thing) and (gap := _hairline(index, other, entry)):
                message = f"there is a gap of {gap / 100:.2g} px between {label(thing)} and {label(other.thing)}"
                yield warning("hairline-gap", message, thing, other.thing)


def _burying(index: LevelIndex, marker: LevelObject) -> Solid | None:
    """Return a solid that the marker lies in. One that moves or has an area must never show outside the solids."""
    outline = area_outline(marker)
    spot = spot_in(outline) if outline else centre_of(marker)
    solids = index.static_solids_near(box_around([spot]))
    if not (buried := is_buried(opening_outlines(solids), spot, 0)):
        return None
    if outline or is_mover(marker):
        walls = [shapely.Polygon(outline_of(each)) for each in index.static_solids_near(swept_bounds(marker))]
        if len(walls) > _MOST_BURYING or not shapely.union_all(walls).covers(cover_of(marker)):
            return None
    return solids[buried.key]


def _overhangs(text: Text, area: Box) -> bool:
    corners = text.letter_corners()
    return bool(corners) and not box_contains(area, box_around(corners))


def _are_twins(a: LevelObject, b: LevelObject) -> bool:
    if isinstance(a, Polygon) and isinstance(b, Polygon) and a.points[0] in b.points:
        first = b.points.index(a.points[0])
        if a.points != b.points[first:] + b.points[:first]:
            return False
        ignored: tuple[str, ...] = (*_LABELS, "points")
    else:
        ignored = _LABELS
    fields = (name for name, _, _ in fields_of(type(a)) if name not in ignored)
    return type(a) is type(b) and all(is_same(getattr(a, name), getattr(b, name)) for name in fields)


def is_upright(thing: LevelObject) -> bool:
    return isinstance(thing, Rect) and thing.angle == 0


def _hairline(index: LevelIndex, first: Entry, second: Entry) -> float | None:
    """Return the width of a hairline gap between two solids, unless a third fills it."""
    if is_upright(first.thing) and is_upright(second.thing) and boxes_meet(first.box, second.box):
        return None
    if not boxes_meet(grown_box(first.box, HAIRLINE), second.box):
        return None
    assert isinstance(first.thing, Solid)
    assert isinstance(second.thing, Solid)
    if not index.may_leave_gap(first.thing, second.thing, HAIRLINE):
        return None
    gap, middle, _ = gap_between(outline_of(first.thing), outline_of(second.thing))
    return gap if 0 < gap < HAIRLINE and not _is_filled(index, middle, first.thing, second.thing) else None


def _is_filled(index: LevelIndex, point: Point, *sides: Solid) -> bool:
    others = [solid for solid in index.static_solids_near(box_around([point])) if solid not in sides]
    return is_buried(opening_outlines(others), point, 0) is not None


def _describe_unknown(record: Record, where: str = "") -> Iterator[str]:
    fields = fields_of(type(record))
    for key in record.unknown or ():
        guess = next(iter(get_close_matches(key, [field.name for field in fields], n=1)), None)
        advice = f"; did you mean {show(guess)}?" if guess else ""
        if guess == key.strip().lower():
            since = next(spec.since for name, spec, _ in fields if name == guess)
            advice = f'; it is a rule only in a file that says "version": {max(since, 2)}'
        yield f"the unknown key {show(key)}{where}{advice}"
    for name, spec, _ in fields:
        if isinstance(spec, Part) and (part := getattr(record, name)):
            yield from _describe_unknown(part, f" in its {name}")
