"""Objects by id and by place."""

from collections.abc import Iterable
from typing import NamedTuple

from ropewright import LevelObject, Solid
from ropewright._geometry.grid import Grid
from ropewright._geometry.lattice import Box, box_around, box_sum, box_union, to_units
from ropewright._model.objects import Marker
from ropewright._model.shapes import aura_radius, body_box, centre_of, travel_box

GLYPH_RADIUS = 12.0  # px; the size at which an object without a radius is drawn and picked


def glyph_radius(thing: LevelObject) -> float:
    return getattr(thing, "radius", GLYPH_RADIUS)


class Entry(NamedTuple):
    rank: int  # the place in the stacking order; ranks may have gaps
    thing: LevelObject
    body: Box  # the object itself, as drawn
    extent: Box  # with its zone, range and path


def entry_for(rank: int, thing: LevelObject) -> Entry:
    if isinstance(thing, Solid):
        body = extent = body_box(thing)
    else:
        assert isinstance(thing, Marker)
        centre, radius = [centre_of(thing)], to_units(glyph_radius(thing))
        body = box_around(centre, radius)
        # Twice the radius leaves room for a barrel or spikes.
        extent = box_union(box_around(centre, 2 * radius), box_around(centre, to_units(aura_radius(thing) or 0)))
    return Entry(rank, thing, body, box_sum(extent, travel_box(thing)))


class ObjectIndex:
    def __init__(self, things: Iterable[LevelObject] = ()) -> None:
        self.entries: dict[str, Entry] = {}
        self._grid: Grid[str] = Grid()
        for rank, thing in enumerate(things):
            self.put(entry_for(rank, thing))

    def put(self, entry: Entry) -> None:
        self.discard(entry.thing.id)
        self.entries[entry.thing.id] = entry
        self._grid.insert(entry.thing.id, entry.extent)

    def discard(self, object_id: str) -> None:
        if entry := self.entries.pop(object_id, None):
            self._grid.remove(object_id, entry.extent)

    def within(self, box: Box) -> list[Entry]:
        """The entries whose extents meet the box, from the bottom of the stack up."""
        return sorted((self.entries[key] for key in self._grid.query(box)), key=lambda entry: entry.rank)
