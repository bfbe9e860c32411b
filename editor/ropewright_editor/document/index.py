"""Objects by id and by place. They are kept in columns, so that a hundred thousand are searched as one."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from operator import sub
from typing import Any

import msgspec
import numpy as np

from ropewright import Instance, Level, LevelObject
from ropewright._api.fields import RECORDS
from ropewright._api.geometry import (
    Box,
    Boxes,
    Ints,
    Mask,
    bounds_of_all,
    box_around,
    box_sum,
    boxes_from,
    meeting,
    to_units,
    widened,
)
from ropewright._api.levels import NO_ASSETS, Assets, LevelRevision, ObjectTable
from ropewright._api.objects import (
    Marker,
    area_points,
    body_box,
    cargo_of,
    centre_boxes,
    centre_of,
    drawing_box,
    has_touch_rule,
    in_units,
    is_crate,
    is_generated,
    is_mover,
    is_upright,
    loose_body_box,
    loose_swept_bounds,
    spin_of,
    travel_box,
    turning_box,
)
from ropewright._api.resolving import copies_fit, instance_box
from ropewright._api.scene import caption_of, glyph_radius, has_sight
from ropewright._api.signals import conditions_of, signal_of

# An object's traits are the sum of these.
DEADLY, CUTS_ROPE, MUST_TOUCH, MOVES, MARKER, UPRIGHT = 1, 2, 4, 8, 16, 32
WIRED, AIMS = 64, 128  # it has a signal or cargo, or is a crate; it has a field of view or a fixed line of fire
CAPTIONED = 256  # a number is shown under it
_FIELD_TRAITS = {"deadly": DEADLY, "cuts_rope": CUTS_ROPE}  # all that a plain wall can have
KIND_CODES = {name: code for code, name in enumerate(RECORDS, 1)}  # 0 is an empty slot
_PLACEHOLDER = 2000  # units, from the middle to the edge of an instance whose prefab cannot be used
_COLUMNS = ("ids", "objects", "ranks", "kinds", "traits", "layers", "bodies", "extents")


def traits_of(thing: LevelObject) -> int:
    shape = MARKER if isinstance(thing, Marker) else UPRIGHT * is_upright(thing)
    return shape + _rare_traits(thing) + sum(bit for name, bit in _FIELD_TRAITS.items() if getattr(thing, name, None))


def _rare_traits(thing: LevelObject) -> int:
    """Return the traits that no plain wall has. A solid that is not static must have MOVES or WIRED."""
    hears = any(conditions_of(thing).values())
    traits = MUST_TOUCH * has_touch_rule(thing) + MOVES * is_mover(thing)
    is_wired = bool(hears or signal_of(thing) or cargo_of(thing) or is_crate(thing))
    return traits + WIRED * is_wired + AIMS * has_sight(thing) + CAPTIONED * bool(caption_of(thing))


class Entry(msgspec.Struct, frozen=True, gc=False):
    rank: float  # the place in the stacking order; ranks may have gaps
    thing: LevelObject
    body: Box  # the object itself, as drawn
    extent: Box  # with all that is drawn for it, such as its zone, and with its path and turning


def _box_of_instance(instance: Instance, assets: Assets) -> Box:
    return instance_box(instance, assets) or box_around([centre_of(instance)], _PLACEHOLDER)


def entry_for(rank: float, thing: LevelObject, assets: Assets = NO_ASSETS) -> Entry:
    if isinstance(thing, Instance):
        body = extent = _box_of_instance(thing, assets)
    elif not isinstance(thing, Marker):
        body = extent = body_box(thing)
    else:
        body = body_box(thing) if area_points(thing) else box_around([centre_of(thing)], to_units(glyph_radius(thing)))
        extent = box_sum(box_around([centre_of(thing)]), drawing_box(thing))
    if spin_of(thing):
        left, top, right, bottom = map(sub, turning_box(thing), body_box(thing))
        extent = box_sum(extent, (left, top, right, bottom))
    return Entry(rank, thing, body, box_sum(extent, travel_box(thing)))


def _boxes_of(things: ObjectTable) -> tuple[Boxes, Boxes]:
    """Return every object's body and extent at once. `entry_for` gives the same for one."""
    bodies, extents, is_marker = things.bodies.copy(), things.swept_boxes.copy(), things.are(Marker)
    if markers := things.where(is_marker):
        centres = centre_boxes(markers)
        extents[:, is_marker] += centres + boxes_from([*map(drawing_box, markers)]) - bodies[:, is_marker]
        bodies[:, is_marker] = widened(centres, in_units(np.array([*map(glyph_radius, markers)])))
        bodies[:, things.having("area")] = things.bodies[:, things.having("area")]
    return bodies, extents


class ObjectIndex(Mapping[str, Entry]):
    """A level's objects in columns. Each has a slot in them, which stays with its id even while that is deleted."""

    def __init__(self, revision: LevelRevision) -> None:
        revision = revision.flattened()
        things, count = revision.base, len(revision.base)
        self.slots = dict(things.rows)
        self._vacated: dict[str, int] = {}
        self.ids, self.objects = np.fromiter(self.slots, object, count), np.fromiter(things, object, count)
        self.ranks, self.kinds, self.layers = revision.base_ranks.astype(np.float64), *np.zeros((2, count), np.int32)
        self.bodies, self.extents = _boxes_of(things)
        self.traits = MARKER * things.are(Marker) + UPRIGHT * things.is_upright
        for name, trait in _FIELD_TRAITS.items():
            self.traits += trait * things.having(name)
        self.traits[things.dynamic_rows] += np.fromiter(map(_rare_traits, things.at(things.dynamic_rows)), np.int64)
        self.traits = self.traits.astype(np.uint16)
        for name, kind in RECORDS.items():
            self.kinds[things.are(kind)] = KIND_CODES[name]
        self.layer_codes = {"": 0}
        self.layers[things.having("layer")] = [self._code_for(thing) for thing in things.where(things.having("layer"))]
        self._is_overfull = things.is_overfull
        self.use_assets(revision.assets)

    def measure(self, rank: float, thing: LevelObject) -> Entry:
        """Return the entry for an edited object. In a level that passes the limits it has rough boxes, as all do."""
        if self._is_overfull and is_generated(thing) and not isinstance(thing, Marker):
            return Entry(rank, thing, loose_body_box(thing), loose_swept_bounds(thing))
        return entry_for(rank, thing, self.measuring_assets)

    def use_assets(self, assets: Assets) -> None:
        """Measure the instances by these assets. Past the limits on copies, each has a placeholder's bounds."""
        instances = self.where(self.kinds == KIND_CODES[Instance.type])
        self.measuring_assets = assets = assets if copies_fit(instances.things, assets) else NO_ASSETS
        if instances:
            boxes = boxes_from([_box_of_instance(thing, assets) for thing in instances.things])
            self.bodies[:, instances.slots] = self.extents[:, instances.slots] = boxes

    def _code_for(self, thing: LevelObject) -> int:
        return self.layer_codes.setdefault(thing.layer, len(self.layer_codes))

    def __len__(self) -> int:
        return len(self.slots)

    def __iter__(self) -> Iterator[str]:
        return iter(self.slots)

    def __contains__(self, object_id: object) -> bool:
        return object_id in self.slots

    def __getitem__(self, object_id: str) -> Entry:
        slot = self.slots[object_id]
        body, extent = self.bodies[:, slot].tolist(), self.extents[:, slot].tolist()
        return Entry(self.ranks.item(slot), self.objects[slot], tuple(body), tuple(extent))

    def put(self, entry: Entry) -> None:
        thing, used = entry.thing, len(self.slots) + len(self._vacated)
        entry = self.measure(entry.rank, thing) if isinstance(thing, Instance) else entry
        slot = self.slots.setdefault(thing.id, self._vacated.pop(thing.id, used))
        if slot == len(self.ids):
            for name in _COLUMNS:
                old = getattr(self, name)
                setattr(self, name, np.concatenate([old, np.zeros((*old.shape[:-1], slot // 4 + 64), old.dtype)], -1))
        self.ids[slot], self.objects[slot], self.ranks[slot] = thing.id, thing, entry.rank
        self.kinds[slot], self.traits[slot] = KIND_CODES[thing.type], traits_of(thing)
        self.layers[slot], self.bodies[:, slot], self.extents[:, slot] = self._code_for(thing), entry.body, entry.extent

    def discard(self, object_id: str) -> None:
        if (slot := self.slots.pop(object_id, None)) is not None:
            self._vacated[object_id], self.kinds[slot] = slot, 0

    def stacked(self, slots: Ints) -> "Stack":
        return Stack(self, slots[np.argsort(self.ranks[slots], kind="stable")])

    def where(self, chosen: Mask) -> "Stack":
        slots = np.flatnonzero(chosen)
        return self.stacked(slots[self.kinds[slots] != 0])

    def everything(self) -> "Stack":
        return self.stacked(np.flatnonzero(self.kinds))

    def named(self, ids: Iterable[str]) -> "Stack":
        return self.stacked(np.fromiter(map(self.slots.__getitem__, ids), np.int64))

    def within(self, box: Box) -> "Stack":
        """Return the objects whose extents meet the box."""
        return self.where(meeting(self.extents, box))

    def touching(self, box: Box) -> "Stack":
        """Return the objects whose bodies meet the box."""
        return self.where(meeting(self.bodies, box))


class Stack:
    """A list of some of an index's objects, from the bottom up. It is valid until the index changes."""

    def __init__(self, index: ObjectIndex, slots: Ints) -> None:
        self.index, self.slots = index, slots

    def __len__(self) -> int:
        return len(self.slots)

    def __iter__(self) -> Iterator[Entry]:
        return map(self.index.__getitem__, self.ids)

    @property
    def ids(self) -> list[str]:
        ids: list[str] = self.index.ids[self.slots].tolist()
        return ids

    @property
    def things(self) -> list[Any]:
        things: list[Any] = self.index.objects[self.slots].tolist()
        return things

    @property
    def traits(self) -> Ints:
        return self.index.traits[self.slots]

    @property
    def bodies(self) -> Boxes:
        return self.index.bodies.take(self.slots, axis=1)

    @cached_property
    def extents(self) -> Boxes:
        return self.index.extents.take(self.slots, axis=1)

    @property
    def bounds(self) -> Box:
        """The box round the objects themselves. A marker without a radius counts as a point."""
        return bounds_of_all(
            np.concatenate([self.lacking(MARKER).bodies, ObjectTable(self.having(MARKER).things).bodies], 1)
        )

    def where(self, chosen: Mask) -> "Stack":
        return Stack(self.index, self.slots[chosen])

    def having(self, traits: int) -> "Stack":
        """Return the objects that have any of these traits."""
        return self.where(self.traits & traits != 0)

    def of_type(self, type_name: str) -> "Stack":
        return self.where(self.index.kinds[self.slots] == KIND_CODES[type_name])

    def lacking(self, traits: int) -> "Stack":
        return self.where(self.traits & traits == 0)

    def within(self, box: Box) -> "Stack":
        return self.where(meeting(self.extents, box))

    def off_layers(self, names: Iterable[str]) -> "Stack":
        codes = [self.index.layer_codes[name] for name in names if name in self.index.layer_codes]
        return self.where(~np.isin(self.index.layers[self.slots], codes)) if codes else self


def stack_of(things: Iterable[LevelObject]) -> Stack:
    """Return a stack of objects that are in no document, in the order given."""
    table = ObjectTable(things)
    slots = np.arange(len(table))
    return Stack(ObjectIndex(LevelRevision(_NO_SETTINGS, table, slots, {})), slots)


_NO_SETTINGS = Level(size=(1, 1))
