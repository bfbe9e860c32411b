"""A level as checks see it: objects by id, kind and place, which can be changed one at a time."""

from typing import NamedTuple, TypeVar

from ropewright._geometry.grid import Grid
from ropewright._geometry.lattice import Box
from ropewright._model.level import Level
from ropewright._model.objects import LevelObject, Solid
from ropewright._model.validation import Problem, reach_box, shape_error

T = TypeVar("T", bound=LevelObject)


class Plot(NamedTuple):
    rank: int  # orders objects as the file does
    thing: LevelObject
    box: Box  # all that it covers as it moves
    fault: Problem | None


class Site:
    def __init__(self, settings: Level) -> None:
        self.settings = settings
        self.plots: dict[str, Plot] = {}
        self._grid: Grid[str] = Grid()
        self._ids_by_kind: dict[type, set[str]] = {}

    def add(self, rank: int, thing: LevelObject) -> Plot:
        plot = self.plots[thing.id] = Plot(rank, thing, reach_box(thing), shape_error(thing))
        self._grid.insert(thing.id, plot.box)
        self._ids_by_kind.setdefault(type(thing), set()).add(thing.id)
        return plot

    def remove(self, object_id: str) -> Plot:
        plot = self.plots.pop(object_id)
        self._grid.remove(object_id, plot.box)
        self._ids_by_kind[type(plot.thing)].remove(object_id)
        return plot

    def has(self, kind: type[LevelObject]) -> bool:
        return bool(self._ids_by_kind.get(kind))

    def of_kind(self, kind: type[T]) -> list[T]:
        plots = sorted((self.plots[key] for key in self._ids_by_kind.get(kind, ())), key=lambda plot: plot.rank)
        return [plot.thing for plot in plots if isinstance(plot.thing, kind)]

    def near(self, box: Box) -> list[Plot]:
        return sorted((self.plots[key] for key in self._grid.query(box)), key=lambda plot: plot.rank)

    def solids_near(self, box: Box) -> list[Solid]:
        return [plot.thing for plot in self.near(box) if isinstance(plot.thing, Solid) and not plot.fault]

    def still_solids_near(self, box: Box) -> list[Solid]:
        return [solid for solid in self.solids_near(box) if not solid.motion]
