"""Commands on the selection as a whole. All the arithmetic is on the lattice, so they can be taken back exactly."""

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from functools import reduce
from typing import Any

from ropewright import Instance, LevelError, LevelObject, Pillar, Rect, Solid
from ropewright._api.fields import reoriented
from ropewright._api.geometry import Box, Point, add, box_around, box_union, subtract, to_pixels, to_point
from ropewright._api.levels import NO_ASSETS, Assets, require_room
from ropewright._api.objects import Decoration, body_box, centre_of, is_curved, kind_of, spin_of
from ropewright._api.progress import reported
from ropewright_editor.document.document import Document
from ropewright_editor.document.editor_layers import in_game_of_type
from ropewright_editor.document.groups import CopiedGroups, GroupPath, units_in
from ropewright_editor.document.index import MUST_TOUCH
from ropewright_editor.document.transforms import (
    Traced,
    altered,
    bounds_among,
    bounds_of,
    moved,
    placed_at,
    position_of,
    turned_vector,
)

Placing = Callable[..., LevelObject]  # from an object, and other values for some of its fields, to its copy


def _along(axis: int, distance: int) -> Point:
    return (distance, 0) if axis == 0 else (0, distance)


def _mapped(
    thing: LevelObject, linear: Callable[[Point], Point], heading: Callable[[float], float], shift: Point, **fields: Any
) -> LevelObject:
    """Return the object under a map that takes the lattice onto itself. `heading` is what it does to a direction."""
    fields |= reoriented(thing, lambda offset: to_pixels(linear(to_point(offset))), heading)
    if spin := spin_of(thing):
        (a, b), (c, d) = linear((1, 0)), linear((0, 1))
        way = a * d - b * c  # -1 for a mirror
        fields["spin"] = altered(spin, speed=spin.speed * way, pivot=to_pixels(linear(to_point(spin.pivot))))
    if isinstance(thing, Traced):
        return altered(thing, points=[to_pixels(add(linear(to_point(xy)), shift)) for xy in thing.points], **fields)
    corner = add(linear(position_of(thing)), shift)
    if isinstance(thing, Rect):
        box = box_around([corner, add(corner, linear(to_point((thing.width, thing.height))))])
        corner = box[:2]
        fields["width"], fields["height"] = to_pixels(subtract(box[2:], corner))
    return placed_at(thing, corner, **fields)


def all_moved(document: Document, step: Point) -> Iterator[LevelObject]:
    """Yield the selected objects, moved by this step. The selection is read only when the first is asked for."""
    for thing in reported(document.selected):
        yield moved(thing, step)


def _exact_bounds(things: Sequence[LevelObject], assets: Assets) -> Box:
    """Return bounds that flip and turn exactly with the objects, as those of a flattened curve do not."""

    def frame(thing: LevelObject) -> Box:
        if isinstance(thing, Traced):
            return box_around(map(to_point, thing.points)) if thing.points else body_box(thing)
        assert isinstance(thing, Decoration)
        (width, height), (x, y) = to_point(thing.extent), centre_of(thing)
        sides = turned_vector((width, 0), thing.angle), turned_vector((0, height), thing.angle)
        across, down = (round(abs(a) + abs(b)) // 2 for a, b in zip(*sides, strict=True))
        return x - across, y - down, x + across, y + down

    plain, boxes = [], []
    for thing in things:
        if is_curved(thing) or isinstance(thing, Decoration):
            boxes.append(frame(thing))
        else:
            plain.append(thing)
    return reduce(box_union, [*boxes, bounds_of(plain, assets)] if plain else boxes)


def flipped(things: Sequence[LevelObject], axis: int, assets: Assets = NO_ASSETS) -> list[LevelObject]:
    """Mirror the objects within their bounds: across for axis 0, down for axis 1. Text stays legible."""
    box = _exact_bounds(things, assets)

    def mirror(vector: Point) -> Point:
        return (-vector[0], vector[1]) if axis == 0 else (vector[0], -vector[1])

    def heading(angle: float) -> float:
        return float((180 if axis == 0 else 0) - Decimal(repr(angle)))

    def turning(thing: LevelObject) -> dict[str, float]:
        if not isinstance(thing, Rect | Pillar | Instance | Decoration):
            return {}
        if hasattr(thing, "flip"):
            return {"flip": not thing.flip, "angle": float(180 * axis - Decimal(repr(thing.angle)))}
        is_lopsided = isinstance(thing, Pillar) and thing.sides % 2 and axis == 0
        return {"angle": float((180 if is_lopsided else 0) - Decimal(repr(thing.angle)))}

    shift = _along(axis, box[axis] + box[axis + 2])
    return [_mapped(thing, mirror, heading, shift, **turning(thing)) for thing in reported(things)]


def quarter_turned(things: Sequence[LevelObject], way: int, assets: Assets = NO_ASSETS) -> list[LevelObject]:
    """Turn the objects by 90° about the middle of their bounds: clockwise for way 1, anticlockwise for -1."""
    left, top, right, bottom = _exact_bounds(things, assets)

    def turn(vector: Point) -> Point:
        return -vector[1] * way, vector[0] * way

    # Where the middle lies between lattice points, rounding towards zero is undone by the next turn.
    excess = int((right - left - (bottom - top)) / 2)
    shift = subtract((left + excess, top - excess), box_around([turn((left, top)), turn((right, bottom))])[:2])

    def heading(angle: float) -> float:
        return float((Decimal(repr(angle)) + 36_000 + 360 + 90 * way) % 360)

    def turning(thing: LevelObject) -> dict[str, float]:
        if isinstance(thing, Instance | Decoration) or (isinstance(thing, Pillar) and thing.sides % 4):
            return {"angle": heading(thing.angle)}
        return {}

    return [_mapped(thing, turn, heading, shift, **turning(thing)) for thing in reported(things)]


def aligned(things: Sequence[LevelObject], axis: int, halves: int, assets: Assets = NO_ASSETS) -> list[LevelObject]:
    """Line the objects up on their bounds' near edge (0 halves), middle (1) or far edge (2). A group moves as one."""
    if len(things) < 2:
        raise LevelError("select at least two objects to align")
    bounds = bounds_among(things, assets)

    def line_of(unit: Sequence[LevelObject]) -> int:
        box = bounds(unit)
        return box[axis] + (box[axis + 2] - box[axis]) * halves // 2

    line = line_of(things)
    steps = ((unit, _along(axis, line - line_of(unit))) for unit in reported(units_in(things)))
    return [moved(thing, step) for unit, step in steps for thing in unit]


def distributed(things: Sequence[LevelObject], axis: int, assets: Assets = NO_ASSETS) -> list[LevelObject]:
    """Space the objects with equal gaps. The outermost two stay, and a group moves as one."""
    if len(units := units_in(things)) < 3:
        raise LevelError("select at least three objects to distribute")
    bounds = bounds_among(things, assets)
    spans = [(box[axis], box[axis + 2], unit) for unit in units for box in [bounds(unit)]]
    spans.sort(key=lambda span: span[0] + span[1])
    room = spans[-1][1] - spans[0][0] - sum(far - near for near, far, _ in spans)
    edge, result = spans[0][0], list[LevelObject]()
    for place, (near, far, unit) in enumerate(spans):
        result += (moved(thing, _along(axis, edge + room * place // (len(spans) - 1) - near)) for thing in unit)
        edge += far - near
    return result


def numbered(document: Document) -> list[LevelObject]:
    """Number the selected solids in the order in which they were selected, after any others that have an order."""
    solids = [thing for thing in map(document.thing, document.selection) if isinstance(thing, Solid)]
    if not solids:
        raise LevelError("select the solids to number, one after another with Shift")
    chosen = set(document.selection)
    others = (thing.order for thing in document.having(MUST_TOUCH).things if thing.id not in chosen)
    first = max((order for order in others if order is not None), default=0) + 1
    return [altered(solid, order=order) for order, solid in enumerate(reported(solids), first)]


def copies_by(
    document: Document, things: Sequence[LevelObject], placings: Sequence[Placing], scope: GroupPath
) -> list[LevelObject]:
    """Copy each object for each placing, with free ids and groups. A second start or anchor is left out."""
    allowed = [thing for thing in things if not (kind_of(thing).is_single and in_game_of_type(document, thing.type))]
    if not allowed:
        raise LevelError("a level has only one start and one anchor")
    require_room(document.revision, allowed, len(placings))
    fresh, kept = document.id_source(*(thing.id for thing in allowed)), set()
    groups, result = CopiedGroups(document, allowed, scope), []
    for place in placings:
        own = groups.next_copy()
        for thing in reported(allowed):
            is_free = thing.id not in document.index and thing.id not in kept
            kept.add(thing.id)
            result.append(place(thing, id=thing.id if is_free else fresh.new(thing.type), group=own[thing.group]))
    return result


def restacked(document: Document, way: int, *, fully: bool) -> dict[str, float]:
    """Return ranks that take the selection up (way 1) or down (-1): past all, or past the next object it overlaps."""
    entries = document.index
    chosen = document.selected_stack.ids[::way]
    if fully:
        stacked = entries.everything().slots[::way]
        if entries.ids[stacked[-len(chosen) :]].tolist() == chosen:
            return {}
        return {key: entries.ranks.item(stacked[-1]) + place * way for place, key in enumerate(chosen, 1)}
    new_ranks: dict[str, float] = {}

    def height(key: str) -> float:
        return new_ranks.get(key, entries[key].rank) * way

    selected = set(chosen)
    for key in reported(chosen[::-1]):
        others = entries.touching(entries[key].body).ids
        above = min((other for other in others if height(other) > height(key)), key=height, default=None)
        if above is not None and above not in selected:
            new_ranks[key], new_ranks[above] = height(above) * way, height(key) * way
    return new_ranks
