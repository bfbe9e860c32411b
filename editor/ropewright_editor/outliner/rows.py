"""The order of the outliner's rows: each layer, then its objects from the top down, with a group's kept together."""

from collections.abc import Container, Iterator
from itertools import count
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from ropewright._api.geometry import Ints, Mask
from ropewright_editor.document.groups import GroupPath, common_group
from ropewright_editor.document.index import ObjectIndex, Stack

DEEPEST = 6  # groups inside more than these get no rows of their own


class LayerRow(NamedTuple):
    name: str
    size: int


class GroupRow(NamedTuple):
    path: GroupPath
    size: int


class Section(NamedTuple):
    heading: LayerRow | GroupRow
    members: Ints  # the slots of all that it holds
    listed: Ints  # of the objects between it and the next heading


def _gathered(index: ObjectIndex, slots: Ints) -> tuple[Ints, list[tuple[int, GroupRow]]]:
    """Return the slots with each group's moved up to its first, and where each group begins among them."""
    things = index.objects[slots].tolist()
    if not any(groups := list(map(attrgetter("group"), things))):
        return slots, []
    samples = dict(zip(groups, things, strict=True))
    paths, code_of = [common_group([thing])[:DEEPEST] for thing in samples.values()], dict(zip(samples, count()))
    codes, places = np.fromiter(map(code_of.__getitem__, groups), np.int64), np.arange(len(slots))
    keys, headings = [places], []
    for depth in range(max(map(len, paths)), 0, -1):
        units: dict[GroupPath, int] = {}
        unit_of = np.array([units.setdefault(path[:depth], len(units)) for path in paths])[codes]
        _, firsts, sizes = np.unique(unit_of, return_index=True, return_counts=True)
        keys.append(np.where(np.array([len(unit) == depth for unit in units])[unit_of], firsts[unit_of], places))
        found = zip(units, firsts.tolist(), sizes.tolist(), strict=True)
        headings += [(first, GroupRow(unit, size)) for unit, first, size in found if len(unit) == depth]
    order = np.lexsort(keys)
    new_places = np.argsort(order).tolist()
    return slots[order], sorted((new_places[first], row) for first, row in headings)


def sections_of(index: ObjectIndex, layer: str, slots: Ints, folded: Container[str | GroupPath]) -> Iterator[Section]:
    """Yield the sections of a layer and of its groups. `folded` has the names of layers and the paths of groups."""
    heading: LayerRow | GroupRow = LayerRow(layer, len(slots))
    begin, shown_from = 0, len(slots) if layer in folded else 0
    slots, groups = (slots, []) if layer in folded else _gathered(index, slots)
    for start, row in groups:
        if start >= shown_from:
            yield Section(heading, slots[begin : begin + heading.size], slots[shown_from:start])
            heading, begin, shown_from = row, start, start + row.size * (row.path in folded)
    yield Section(heading, slots[begin : begin + heading.size], slots[shown_from:])


class Rows:
    """The outliner's rows, where a string is an object's id. They stay as built, whatever happens to the objects."""

    def __init__(self, index: ObjectIndex, sections: list[Section]) -> None:
        self._index = index
        self._sections: dict[int, Section] = {}  # by the heading's place
        parts, gap, place = [np.zeros(0, np.int64)], np.array([-1]), 0
        for section in sections:
            self._sections[place] = section
            parts += [gap, section.listed]
            place += 1 + len(section.listed)
        self._slots = np.concatenate(parts)
        self.layers = {at: each.heading for at, each in self._sections.items() if isinstance(each.heading, LayerRow)}

    def __len__(self) -> int:
        return len(self._slots)

    def __getitem__(self, place: int) -> LayerRow | GroupRow | str:
        slot = self._slots[place]
        row: LayerRow | GroupRow | str = (
            self._sections[place % len(self)].heading if slot < 0 else self._index.ids[slot]
        )
        return row

    def is_of(self, index: ObjectIndex) -> bool:
        return index is self._index

    def members_at(self, place: int) -> Ints:
        """Return the slots under a heading."""
        return self._sections[place].members

    def ids_between(self, first: int, last: int) -> list[str]:
        slots = self._slots[first : last + 1]
        return list(self._index.ids[slots[slots >= 0]])

    def unlisted(self, stack: Stack) -> list[str]:
        """Return the ids of those of the objects that have no row."""
        return stack.where(~np.isin(stack.slots, self._slots)).ids if self.is_of(stack.index) else []

    def mask_of(self, stack: Stack) -> Mask:
        """Return a mask of the stack's slots. It is empty for a stack from a newer index, until the next rebuild."""
        is_wanted = np.zeros(len(self._index.ids) + 1, bool)
        if self.is_of(stack.index):
            is_wanted[stack.slots] = True
        return is_wanted

    def places_of(self, chosen: Mask) -> Ints:
        """Return the places of the rows whose slots are chosen, in order."""
        return np.flatnonzero(chosen[self._slots])
