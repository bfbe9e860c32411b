"""A level as checks see it: objects by id, kind and place, which can be changed one at a time."""

from collections.abc import Iterator
from typing import NamedTuple, TypeVar

import numpy as np

from ropewright._geometry.grid import Grid
from ropewright._geometry.lattice import Box
from ropewright._model.edition import Edition
from ropewright._model.objects import LevelObject, Marker, Solid
from ropewright._model.shapes import outline_of
from ropewright._model.validation import Problem, reach_box, shape_error

T = TypeVar("T", bound=Marker)


class Plot(NamedTuple):
    rank: int  # orders objects as the file does
    thing: LevelObject
    box: Box  # all that it covers as it moves
    fault: Problem | None


class Site:
    """The objects that it begins with stay in their catalogue, and become plots only when they are looked at."""

    def __init__(self, edition: Edition) -> None:
        edition = edition.flattened()
        self.settings, self.base, self._ranks = edition.settings, edition.base, edition.base_ranks
        self._gone: set[int] = set()  # rows
        self._added: dict[str, Plot] = {}
        self._grid: Grid[str] = Grid()
        self._markers: dict[type, dict[str, Plot]] = {}

    def __len__(self) -> int:
        return len(self.base) - len(self._gone) + len(self._added)

    def __iter__(self) -> Iterator[Plot]:
        yield from (self._plot_at(row) for row in range(len(self.base)) if row not in self._gone)
        yield from self._added.values()

    def _plot_at(self, row: int) -> Plot:
        thing = self.base[row]
        fault = shape_error(thing) if self.base.is_faulty[row] else None
        return Plot(self._ranks.item(row), thing, tuple(self.base.reaches[:, row].tolist()), fault)

    def count_corners(self) -> int:
        is_kept = np.ones(len(self.base), bool)
        is_kept[list(self._gone)] = False
        counts = self.base.rings.counts
        unlisted = *self.base.where(is_kept & (counts == 0)), *(plot.thing for plot in self._added.values())
        return int(counts[is_kept].sum()) + sum(
            len(outline_of(thing)) for thing in unlisted if isinstance(thing, Solid)
        )

    def find(self, object_id: str) -> Plot | None:
        row = self.base.rows.get(object_id)
        return self._added.get(object_id) if row is None or row in self._gone else self._plot_at(row)

    def add(self, rank: int, thing: LevelObject) -> Plot:
        """Its id must be free."""
        plot = self._added[thing.id] = Plot(rank, thing, reach_box(thing), shape_error(thing))
        self._grid.insert(thing.id, plot.box)
        for kind, plots in self._markers.items():
            if isinstance(thing, kind):
                plots[thing.id] = plot
        return plot

    def remove(self, object_id: str) -> Plot | None:
        plot = self.find(object_id)
        if plot and self._added.pop(object_id, None):
            self._grid.remove(object_id, plot.box)
        elif plot:
            self._gone.add(self.base.rows[object_id])
        for plots in self._markers.values():
            plots.pop(object_id, None)
        return plot

    def _plots_of(self, kind: type[Marker]) -> dict[str, Plot]:
        if kind not in self._markers:
            rows = (row for row in self.base.are(kind).nonzero()[0].tolist() if row not in self._gone)
            plots = (*map(self._plot_at, rows), *self._added.values())
            self._markers[kind] = {plot.thing.id: plot for plot in plots if isinstance(plot.thing, kind)}
        return self._markers[kind]

    def has(self, kind: type[Marker]) -> bool:
        return bool(self._plots_of(kind))

    def of_kind(self, kind: type[T]) -> list[T]:
        plots = sorted(self._plots_of(kind).values(), key=lambda plot: plot.rank)
        return [plot.thing for plot in plots if isinstance(plot.thing, kind)]

    def near(self, box: Box) -> list[Plot]:
        plots = [*map(self._plot_at, self.base.grid.query(box) - self._gone)]
        return sorted(plots + [self._added[key] for key in self._grid.query(box)], key=lambda plot: plot.rank)

    def solids_near(self, box: Box) -> list[Solid]:
        return [plot.thing for plot in self.near(box) if isinstance(plot.thing, Solid) and not plot.fault]

    def still_solids_near(self, box: Box) -> list[Solid]:
        return [solid for solid in self.solids_near(box) if not solid.motion]
