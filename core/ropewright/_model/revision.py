"""A level in the middle of being edited, in a form whose edits cost the same however large it is."""

from collections.abc import Mapping
from functools import cached_property
from itertools import repeat
from operator import is_
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import astuple

from ropewright._geometry.arrays import Ints
from ropewright._model.assets import NO_ASSETS, Assets
from ropewright._model.estimates import is_generated
from ropewright._model.fields import is_same
from ropewright._model.level import Level, assets_of, with_assets, with_checked_objects
from ropewright._model.objects import LevelObject
from ropewright._model.shapes import needs_resolving
from ropewright._model.table import ObjectTable, is_plain_wall, table_of


class Ranked(NamedTuple):
    rank: float  # the place in the stacking order; ranks may have gaps, and are whole but for resolved parts
    thing: LevelObject


Changes = Mapping[str, Ranked | None]  # by id; None for a removal


def _is_same_entry(first: Ranked | None, second: Ranked | None) -> bool:
    """Return whether two entries hold the same object at the same rank. Points that they share are not looked at."""
    if first is None or second is None or first != second:
        return first is second
    return first.thing is second.thing or all(map(is_same, astuple(first.thing), astuple(second.thing)))


class LevelRevision:
    """A table and the changes made to it since. It is immutable, so another thread may read it."""

    def __init__(
        self, settings: Level, base: ObjectTable, ranks: Ints, changes: Changes, assets: Assets = NO_ASSETS
    ) -> None:
        """Keep the assets apart from the settings, so that undoing an edit does not bring old ones back."""
        self.settings, self.base, self.base_ranks, self.changes = settings, base, ranks, changes
        self.assets = assets
        self.resolution: Any = None  # `resolve` keeps its answer here
        self.drawn_resolution: Any = None  # and `resolve_as_drawn` here
        self.memo: dict[str, Any] = {}  # and both keep here what later revisions may use again

    def _successor(self, settings: Level, base: ObjectTable, ranks: Ints, changes: Changes) -> "LevelRevision":
        revision = LevelRevision(settings, base, ranks, changes, self.assets)
        revision.memo = self.memo
        return revision

    def __len__(self) -> int:
        rows = self.base.rows
        return len(rows) + sum((put is not None) - (key in rows) for key, put in self.changes.items())

    def __bool__(self) -> bool:
        return True

    @staticmethod
    def of(level: "Level | LevelRevision") -> "LevelRevision":
        if isinstance(level, LevelRevision):
            return level
        base, settings = table_of(level.objects), with_assets(with_checked_objects(level, ()), NO_ASSETS)
        revision = LevelRevision(settings, base, np.arange(len(base)), {}, assets_of(level))
        revision.level = level
        return revision

    def edited(self, changes: Changes, settings: Level | None = None) -> "LevelRevision":
        """Return the revision after these changes. The caller must have held the objects to every limit."""
        return self._successor(settings or self.settings, self.base, self.base_ranks, {**self.changes, **changes})

    def with_assets(self, assets: Assets) -> "LevelRevision":
        revision = self.edited({})
        revision.assets = assets
        return revision

    def find(self, object_id: str) -> Ranked | None:
        if object_id in self.changes:
            return self.changes[object_id]
        row = self.base.rows.get(object_id)
        return None if row is None else Ranked(self.base_ranks.item(row), self.base[row])

    def thing(self, object_id: str) -> LevelObject | None:
        return found.thing if (found := self.find(object_id)) else None

    @cached_property
    def _flattened(self) -> "LevelRevision":
        kept, rows = np.ones(len(self.base), bool), self.base.rows
        kept[[rows[key] for key in self.changes if key in rows]] = False
        put = list(filter(None, self.changes.values()))
        things = self.base.where(kept) + [thing for _, thing in put]
        ranks = np.concatenate([self.base_ranks[kept], np.array([rank for rank, _ in put] or np.zeros(0, np.int64))])
        order = np.argsort(ranks, kind="stable")
        return self._successor(self.settings, ObjectTable(map(things.__getitem__, order.tolist())), ranks[order], {})

    def flattened(self) -> "LevelRevision":
        """Return the same level, with its changes worked into a new table."""
        return self._flattened if self.changes else self

    @cached_property
    def level(self) -> Level:
        return with_assets(with_checked_objects(self.settings, self.flattened().base), self.assets)

    @cached_property
    def _dynamic(self) -> list[tuple[float, LevelObject]]:
        rows = self.base.dynamic_rows
        unchanged = zip(self.base_ranks[rows].tolist(), self.base.at(rows), strict=True)
        found = [(rank, thing) for rank, thing in unchanged if thing.id not in self.changes]
        found += [put for put in self.changes.values() if put and not is_plain_wall(put.thing)]
        return sorted(found, key=lambda ranked: ranked[0])

    @cached_property
    def dynamic_objects(self) -> list[LevelObject]:
        """The objects that are not plain walls, in order."""
        return [thing for _, thing in self._dynamic]

    @cached_property
    def unresolved(self) -> list[Ranked]:
        return [Ranked(rank, thing) for rank, thing in self._dynamic if needs_resolving(thing)]

    @cached_property
    def generated(self) -> list[Ranked]:
        """The objects whose outlines or paths have many more points than their file lists, in order."""
        rows = np.flatnonzero(self.base.is_generated)
        unchanged = map(Ranked, self.base_ranks[rows].tolist(), self.base.at(rows))
        found = [each for each in unchanged if each.thing.id not in self.changes]
        found += [put for put in self.changes.values() if put and is_generated(put.thing)]
        return sorted(found, key=lambda ranked: ranked.rank)

    def _unshared(self, other: "LevelRevision") -> list[str]:
        """Return the ids in this table whose very object the other's table does not hold at the same rank."""
        if not other.base:
            return list(self.base.rows)
        rows = np.fromiter(map(other.base.rows.get, self.base.rows, repeat(0)), np.int64, len(self.base))
        is_shared = np.fromiter(map(is_, self.base, other.base.at(rows)), bool, len(rows))
        return [thing.id for thing in self.base.where(~is_shared | (self.base_ranks != other.base_ranks[rows]))]

    def changes_since(self, earlier: "LevelRevision") -> dict[str, Ranked | None]:
        """Return the changes that turn the earlier revision into this one."""
        if self.base is earlier.base and self.base_ranks is earlier.base_ranks:
            ours, theirs = self.changes, earlier.changes
            suspects = [key for key in {**theirs, **ours} if ours.get(key, ()) is not theirs.get(key, ())]
        else:
            suspects = [*self._unshared(earlier), *earlier._unshared(self), *self.changes, *earlier.changes]
        return {key: now for key in suspects if not _is_same_entry(now := self.find(key), earlier.find(key))}
