"""A level as checks see it: objects by id, kind and place, which can be changed one at a time."""

from collections.abc import Iterator
from typing import NamedTuple, TypeVar

import numpy as np
import shapely

from ropewright._checks.wiring import SignalIndex
from ropewright._game.validation import shape_error
from ropewright._geometry.arrays import coordinates_of
from ropewright._kinds.cargo import cargo_of
from ropewright._model.objects import LevelObject, Polygon, Solid
from ropewright._model.problems import Problem
from ropewright._model.revision import LevelRevision
from ropewright._model.shapes import is_static, outline_of, swept_bounds
from ropewright._sim.geometry.grid import Grid
from ropewright._sim.geometry.lattice import Box

T = TypeVar("T", bound=LevelObject)
_BATCH = 500  # objects
_FEW_POINTS = 64  # of a polygon whose gaps are quickest to measure outright
_MOST_SHAPES = 256


class Entry(NamedTuple):
    rank: float  # orders objects as the file does
    thing: LevelObject
    box: Box  # all that it covers as it moves
    fault: Problem | None


class LevelIndex:
    """An index of a level for the checks. Its first objects stay in their table until they are looked at."""

    def __init__(self, revision: LevelRevision) -> None:
        revision = revision.flattened()
        self.settings, self.base, self._ranks = revision.settings, revision.base, revision.base_ranks
        self._gone: set[int] = set()  # rows
        self._added: dict[str, Entry] = {}
        self._grid: Grid[str] = Grid()
        self._by_kind: dict[type, dict[str, Entry]] = {}
        self._shapes: dict[str, shapely.Polygon] = {}  # of long outlines, each with its edges indexed
        self.signals = SignalIndex()
        self.cargo_count = 0  # of the objects that are cargo or want it

    def prepare(self) -> Iterator[None]:
        """Index the signals, yielding now and then. This must be run to its end before anything else."""
        rows = self.base.dynamic_rows
        for first in range(0, len(rows), _BATCH):
            for thing in self.base.at(rows[first : first + _BATCH]):
                self.signals.add(thing)
                self.cargo_count += bool(cargo_of(thing))
            yield
        self.signals.take_stale()

    def __len__(self) -> int:
        return len(self.base) - len(self._gone) + len(self._added)

    def __iter__(self) -> Iterator[Entry]:
        yield from (self._entry_at(row) for row in range(len(self.base)) if row not in self._gone)
        yield from self._added.values()

    def _entry_at(self, row: int) -> Entry:
        thing = self.base[row]
        fault = shape_error(thing) if self.base.is_faulty[row] else None
        return Entry(self._ranks.item(row), thing, tuple(self.base.swept_boxes[:, row].tolist()), fault)

    def count_corners(self) -> int:
        is_kept = np.ones(len(self.base), bool)
        is_kept[list(self._gone)] = False
        counts = self.base.rings.counts
        unlisted = *self.base.where(is_kept & (counts == 0)), *(entry.thing for entry in self._added.values())
        return int(counts[is_kept].sum()) + sum(
            len(outline_of(thing)) for thing in unlisted if isinstance(thing, Solid)
        )

    def find(self, object_id: str) -> Entry | None:
        row = self.base.rows.get(object_id)
        return self._added.get(object_id) if row is None or row in self._gone else self._entry_at(row)

    def add(self, rank: float, thing: LevelObject) -> Entry:
        """Add an object, whose id must be free."""
        entry = self._added[thing.id] = Entry(rank, thing, swept_bounds(thing), shape_error(thing))
        self._grid.insert(thing.id, entry.box)
        self.signals.add(thing)
        self.cargo_count += bool(cargo_of(thing))
        for kind, entries in self._by_kind.items():
            if isinstance(thing, kind):
                entries[thing.id] = entry
        return entry

    def remove(self, object_id: str) -> Entry | None:
        entry = self.find(object_id)
        self._shapes.pop(object_id, None)
        if entry:
            self.signals.remove(entry.thing)
            self.cargo_count -= bool(cargo_of(entry.thing))
        if entry and self._added.pop(object_id, None):
            self._grid.remove(object_id, entry.box)
        elif entry:
            self._gone.add(self.base.rows[object_id])
        for entries in self._by_kind.values():
            entries.pop(object_id, None)
        return entry

    def _entries_of(self, kind: type[LevelObject]) -> dict[str, Entry]:
        if kind not in self._by_kind:
            rows = (row for row in self.base.are(kind).nonzero()[0].tolist() if row not in self._gone)
            entries = (*map(self._entry_at, rows), *self._added.values())
            self._by_kind[kind] = {entry.thing.id: entry for entry in entries if isinstance(entry.thing, kind)}
        return self._by_kind[kind]

    def has(self, kind: type[LevelObject]) -> bool:
        return bool(self._entries_of(kind))

    def of_kind(self, kind: type[T]) -> list[T]:
        entries = sorted(self._entries_of(kind).values(), key=lambda entry: entry.rank)
        return [entry.thing for entry in entries if isinstance(entry.thing, kind)]

    def near(self, box: Box) -> list[Entry]:
        entries = [*map(self._entry_at, self.base.grid.query(box) - self._gone)]
        return sorted(entries + [self._added[key] for key in self._grid.query(box)], key=lambda entry: entry.rank)

    def _shape_of(self, solid: Solid) -> shapely.Polygon:
        shape = self._shapes.pop(solid.id, None) or shapely.Polygon(
            shapely.linearrings(coordinates_of([outline_of(solid)])[0].T)
        )
        shapely.prepare(shape)
        self._shapes[solid.id] = shape
        if len(self._shapes) > _MOST_SHAPES:
            del self._shapes[next(iter(self._shapes))]
        return shape

    def may_leave_gap(self, first: Solid, second: Solid, widest: int) -> bool:
        """Return False if two valid solids surely meet or lie further apart, which is quick even for long outlines."""
        sizes = [len(each.points) if isinstance(each, Polygon) else 0 for each in (first, second)]
        if max(sizes) <= _FEW_POINTS:
            return True
        large, small = map(self._shape_of, (first, second) if sizes[0] > sizes[1] else (second, first))
        return not shapely.intersects(large, small) and bool(shapely.dwithin(large, small, widest + 1))

    def solids_near(self, box: Box) -> list[Solid]:
        return [entry.thing for entry in self.near(box) if isinstance(entry.thing, Solid) and not entry.fault]

    def static_solids_near(self, box: Box) -> list[Solid]:
        return [solid for solid in self.solids_near(box) if is_static(solid)]
