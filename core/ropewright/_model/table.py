"""A level's objects, with what is known about all of them in arrays. Each fact is worked out when first needed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, compress
from operator import attrgetter
from typing import Any

import numpy as np
import shapely

from ropewright._geometry.arrays import Boxes, Ints, Mask, Rings, boxes_from, rings_from, spread, starts_for, widened
from ropewright._geometry.packed import PackedGrid
from ropewright._model.bulk_shapes import centre_boxes, in_units, pillar_rings, polygon_rings, rect_rings
from ropewright._model.estimates import (
    MAX_RESOLVED_POINTS,
    MOST_PLAIN_SIDES,
    PointCounter,
    is_generated,
    loose_body_box,
    loose_swept_bounds,
)
from ropewright._model.fields import fields_of
from ropewright._model.objects import Corridor, LevelObject, Marker, Pillar, Polygon, Rect, Region, Solid, Wall
from ropewright._model.shapes import (
    body_box,
    has_touch_rule,
    is_curved,
    is_static,
    outline_of,
    shape_fault,
    swept_bounds,
)
from ropewright._model.wiring import signal_of
from ropewright._sim.geometry.lattice import Box

_MOST_LISTED_POINTS = 64  # longer outlines are left out of the arrays, whose size this bounds
_Tracer = Callable[[Sequence[Any]], tuple[Rings, Mask]]
_TRACERS: dict[type, tuple[_Tracer, Callable[[Any], int] | None]] = {  # with the most points that one may have
    Rect: (rect_rings, None),
    Pillar: (pillar_rings, attrgetter("sides")),
    Polygon: (polygon_rings, lambda polygon: len(polygon.points)),
}


class ObjectTable(tuple[LevelObject, ...]):
    """A tuple of objects that also keeps facts about them in arrays, by row. No array may be changed."""

    def __reduce__(self) -> tuple[Any, ...]:
        return ObjectTable, (tuple(self),)

    @cached_property
    def rows(self) -> dict[str, int]:
        return dict(zip(map(attrgetter("id"), self), range(len(self)), strict=True))

    @cached_property
    def _classes(self) -> tuple[list[type], Ints]:
        """The classes that occur, and each object's place among them."""
        classes = list(map(type, self))
        places = {kind: place for place, kind in enumerate(dict.fromkeys(classes))}
        return list(places), np.fromiter(map(places.__getitem__, classes), np.int16, len(self))

    def are(self, kind: Any) -> Mask:
        """Return a mask of the objects that are instances of the class, or of a union of classes."""
        classes, places = self._classes
        return np.array([issubclass(each, kind) for each in classes], dtype=bool)[places]

    def at(self, rows: Ints) -> list[Any]:
        return list(map(self.__getitem__, rows.tolist()))

    def where(self, chosen: Mask) -> list[Any]:
        return self.at(np.flatnonzero(chosen))

    def having(self, name: str) -> Mask:
        """Return a mask of the objects that have a field of this name that is set: not false, empty or None."""
        known: dict[str, Mask] = vars(self).setdefault("_having", {})
        if name not in known:
            classes, places = self._classes
            able = np.array([hasattr(kind, name) for kind in classes], dtype=bool)[places]
            found = np.zeros(len(self), bool)
            if any(map(attrgetter(name), compress(self, able.data))):
                found[able] = list(map(bool, map(attrgetter(name), compress(self, able.data))))
            known[name] = found
        return known[name]

    def on_layers(self, names: frozenset[str]) -> Mask:
        """Return which objects lie on any of these layers. The last answer is kept, since each edit asks again."""
        known: tuple[frozenset[str], Mask] | None = vars(self).get("_on_layers")
        if known is None or known[0] != names:
            is_on = np.fromiter(map(names.__contains__, map(attrgetter("layer"), self)), bool, len(self))
            known = vars(self)["_on_layers"] = names, is_on
        return known[1]

    @cached_property
    def is_upright(self) -> Mask:
        """A mask of the rects that are not turned."""
        return self.are(Rect) & ~self.having("angle")

    @cached_property
    def is_static(self) -> Mask:
        return np.fromiter(map(is_static, self), bool, len(self))

    @cached_property
    def is_plain_wall(self) -> Mask:
        """A mask of the plain walls. A straight-edged solid whose fields as a solid are all unset is always one."""
        fields = [each for each in fields_of(Solid) if each not in fields_of(LevelObject)]
        unset, read = tuple(each.default for each in fields), attrgetter(*(each.name for each in fields))
        plain = self.are(Rect | Polygon | Pillar) & ~self.having("smooth")
        plain[plain.copy()] = list(map(unset.__eq__, map(read, compress(self, plain.data))))
        plain[~plain] = list(map(is_plain_wall, self.where(~plain)))
        return plain

    @cached_property
    def dynamic_rows(self) -> Ints:
        return np.flatnonzero(~self.is_plain_wall)

    def _traced(self) -> Iterator[tuple[Ints, Rings]]:
        for kind, (trace, size_of) in _TRACERS.items():
            rows = np.flatnonzero(self.are(kind) & ~self.having("smooth"))
            if size_of:
                sizes = np.fromiter(map(size_of, self.at(rows)), np.int64, len(rows))
                rows = rows[sizes <= _MOST_LISTED_POINTS]
            if len(rows):
                rings, doubtful = trace(self.at(rows))
                if doubtful.any():
                    yield rows[doubtful], rings_from([outline_of(solid) for solid in self.at(rows[doubtful])])
                    rows, rings = rows[~doubtful], rings.chosen(np.flatnonzero(~doubtful))
                yield rows, rings

    @cached_property
    def rings(self) -> Rings:
        """The outline of each solid at its drawn place. It is empty for all else, and for a curved or long outline."""
        groups, counts = list(self._traced()), np.zeros(len(self), np.int64)
        for rows, rings in groups:
            counts[rows] = rings.counts
        starts = starts_for(counts)
        xs, ys = np.zeros((2, starts[-1]), np.int32)
        for rows, rings in groups:
            _, places = spread(starts[rows], counts[rows])
            xs[places], ys[places] = rings.xs, rings.ys
        return Rings(xs, ys, starts)

    @cached_property
    def is_generated(self) -> Mask:
        """A mask of the objects whose outline or path has many more points than their file lists."""
        pillars, movers = self.are(Pillar), self.having("motion")
        found = self.are(Wall | Corridor) | self.having("smooth")
        found[pillars] = [pillar.sides > MOST_PLAIN_SIDES for pillar in self.where(pillars)]
        found[movers] = list(map(is_generated, self.where(movers)))
        return found

    @cached_property
    def count_points(self) -> PointCounter:
        """A function that counts the points of an object of this table, or of a revision of it."""
        return PointCounter()

    def have_too_many_points(self, things: Iterable[LevelObject]) -> bool:
        return any(total > MAX_RESOLVED_POINTS for total in accumulate(map(self.count_points, things)))

    @cached_property
    def is_overfull(self) -> bool:
        """Whether the generated shapes pass the limit. They then have loose boxes here, and are never faulty."""
        return self.have_too_many_points(self.where(self.is_generated))

    def _bodies(self, box_of: Callable[[LevelObject], Box]) -> Boxes:
        boxes, rings, is_marker = np.zeros((4, len(self)), np.int32), self.rings, self.are(Marker)
        is_listed, markers = rings.counts > 0, self.where(is_marker)
        if is_listed.any():
            boxes[:, is_listed] = rings._replace(starts=starts_for(rings.counts[is_listed])).boxes()
        radii = in_units(np.array([getattr(marker, "radius", 0) for marker in markers], dtype=np.float64))
        boxes[:, is_marker] = widened(centre_boxes(markers), radii)
        rest = ~is_listed & (~is_marker | self.having("area"))
        boxes[:, rest] = boxes_from([box_of(thing) for thing in self.where(rest)])
        return boxes

    def _swept(self, bodies: Boxes, box_of: Callable[[LevelObject], Box]) -> Boxes:
        boxes, moves = bodies.copy(), self.having("motion") | self.having("spin")
        boxes[:, moves] = boxes_from([box_of(thing) for thing in self.where(moves)])
        return boxes

    @cached_property
    def _loose_bodies(self) -> Boxes:
        return self._bodies(loose_body_box)

    @cached_property
    def loose_boxes(self) -> Boxes:
        """The boxes round the `swept_boxes` that can be found without working out any generated shape."""
        return self._swept(self._loose_bodies, loose_swept_bounds)

    @property
    def _needs_tracing(self) -> bool:
        return bool(self.is_generated.any()) and not self.is_overfull

    @cached_property
    def bodies(self) -> Boxes:
        """The `body_box` of each object."""
        return self._bodies(body_box) if self._needs_tracing else self._loose_bodies

    @cached_property
    def swept_boxes(self) -> Boxes:
        """The box round all that each object covers as it moves."""
        return self._swept(self.bodies, swept_bounds) if self._needs_tracing else self.loose_boxes

    @cached_property
    def is_faulty(self) -> Mask:
        """A mask of the solids and regions that have no valid shape."""
        counts, (left, top, right, bottom) = self.rings.counts, self.bodies
        faulty: Mask = self.are(Solid) & ((counts < 3) | (left == right) | (top == bottom))
        rows = np.flatnonzero(self.are(Polygon) & ~faulty)
        if len(rows) and len(rows := rows[~self.rings.chosen(rows).are_convex()]):
            faulty[rows] = ~shapely.is_simple(self.rings.chosen(rows).to_shapely())
        unlisted = self.are(Solid | Region) & ((counts == 0) | self.having("spin"))
        if self.is_overfull:
            faulty, unlisted = faulty & ~self.is_generated, unlisted & ~self.is_generated
        faulty[unlisted] = [shape_fault(solid) is not None for solid in self.where(unlisted)]
        return faulty

    @cached_property
    def grid(self) -> PackedGrid:
        """A spatial index of the `swept_boxes`."""
        return PackedGrid(self.swept_boxes)


def prepare(table: ObjectTable) -> Iterator[None]:
    """Work out the table's slow arrays, and yield after each so that the caller can pause."""
    for fact in ("_classes", "rows", "rings", "is_overfull", "swept_boxes", "is_faulty", "grid", "dynamic_rows"):
        getattr(table, fact)
        yield


def is_plain_wall(thing: LevelObject) -> bool:
    """Return whether the object is static, not curved, and means nothing to the rope's touch, as most walls are."""
    return is_static(thing) and not (has_touch_rule(thing) or signal_of(thing) or is_curved(thing))


def table_of(things: Iterable[LevelObject]) -> ObjectTable:
    return things if isinstance(things, ObjectTable) else ObjectTable(things)
