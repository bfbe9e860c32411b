"""Subtracting many areas from one, in order, and after an edit repeating only the subtractions that it affects.

Each subtraction rounds its new corners to the lattice, which bends the edges that later ones cross. So the result
depends on the order, and differs from that of subtracting a union. Fingerprints and stored runs rest on it.
`carve_plainly` defines the result, and `carve` must agree with it to the last unit.
"""

from collections import defaultdict
from collections.abc import Generator, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np
import shapely

from ropewright._geometry.arrays import Boxes, bounds_of_all, boxes_from, lying_within, meeting
from ropewright._geometry.edges import (
    NO_EDGES,
    Edges,
    are_among,
    boxes_of,
    edges_and_owners,
    edges_of,
    encloses,
    end_keys,
    near_misses,
    reverse,
    summed,
)
from ropewright._geometry.regions import Ring, in_order, lattice_rings, polygons_in
from ropewright._geometry.slicing import Slices, parts_of, slice_parts
from ropewright._sim.geometry.lattice import Box, box_union, grown_box

_MOST_PLAIN = 10_000  # points times cuts; a smaller job is quicker to do on the whole area
_NEAR = 3  # units; rounding moves an edge by less
_FAR = 2**30  # units; this is beyond any level
_BATCH = 30  # steps whose changes are summed at a time, and the most such batches
_INTERIORS_MEET = "T********"


def _difference(area: shapely.Geometry, cut: shapely.Geometry) -> shapely.MultiPolygon:
    return shapely.MultiPolygon([*polygons_in(shapely.difference(area, cut, grid_size=1))])


def carve_plainly(area: shapely.Geometry, cuts: Sequence[shapely.Geometry]) -> list[Ring] | None:
    """Return the outlines of what the cuts leave of an area on the lattice, or None if none of them enters it."""
    entering = [cut for cut in cuts if shapely.relate_pattern(cut, area, _INTERIORS_MEET)]
    return in_order(lattice_rings(reduce(_difference, entering, area))) if entering else None


class _Step(NamedTuple):
    """One subtraction, with what it rests on and what it does.

    Any subtraction bends each edge that passes very near a corner, however far that is from the cut. Such an edge is
    called unsettled, and only a subtraction that has just bent an edge can leave it so.
    """

    cut: shapely.Geometry | None  # None only rounds the area again
    unsettled_before: Box | None
    window: Box  # No edge outside this has any bearing on the step.
    change: Edges
    boxes: Boxes  # of the edges in `change`
    unsettled: Box | None


class Carving(NamedTuple):
    """The rest of an area after its cuts, with the work that a later carving of it can use again."""

    rings: list[Ring] | None  # None if no cut enters the area
    area: shapely.Geometry | None = None
    steps: Sequence[_Step] = ()
    edges: Edges = NO_EDGES
    slices: Slices = {}  # noqa: RUF012


def _bounds(edges: Edges) -> Box | None:
    return bounds_of_all(boxes_of(edges)) if len(edges) else None


def _box_round(area: shapely.Geometry) -> Box:
    left, top, right, bottom = map(int, shapely.bounds(area))
    return left, top, right, bottom


def _lines_of(edges: Edges) -> shapely.Geometry:
    """Return the edges as lines. Those that follow one another are joined, since few long lines are quicker."""
    is_first = np.concatenate([[True], (edges[1:, :2] != edges[:-1, 2:]).any(axis=1)])
    is_kept = np.stack([is_first, np.ones_like(is_first)], axis=1).ravel()
    lines = shapely.linestrings(edges.reshape(-1, 2)[is_kept], indices=np.repeat(np.cumsum(is_first) - 1, 2)[is_kept])
    return shapely.MultiLineString(list(np.asarray(lines)))


def _is_closed(change: Edges) -> bool:
    """Return whether as many of the edges leave each point as arrive at it."""
    starts, ends = end_keys(change)
    return np.array_equal(np.sort(starts), np.sort(ends))


class _History:
    """An area as its first edges and the steps since. The present edges in a box are the sum of theirs in that box."""

    def __init__(self, area: shapely.Geometry, most_steps: int) -> None:
        edges, box = edges_of(area), _box_round(area)
        self._first = _Step(None, None, box, edges, boxes_of(edges), box)
        self.steps: list[_Step] = []
        self._windows = np.zeros((4, most_steps), np.int64)

    @property
    def unsettled(self) -> Box | None:
        return (self.steps[-1] if self.steps else self._first).unsettled

    def add(self, step: _Step) -> None:
        self._windows[:, len(self.steps)] = step.window
        self.steps.append(step)

    def _changes_meeting(self, box: Box) -> list[Edges]:
        near = np.flatnonzero(meeting(self._windows[:, : len(self.steps)], box)).tolist()
        return [step.change[meeting(step.boxes, box)] for step in (self._first, *(self.steps[n] for n in near))]

    def edges_meeting(self, box: Box) -> Edges:
        return summed(*self._changes_meeting(box))

    def _area_within(self, window: Box, edges: Edges, whole: Edges, spot: Sequence[int]) -> shapely.Geometry:
        """Return the parts of the area in a window that have a whole edge there, or that hold the spot."""
        clipped = [shapely.clip_by_rect(_lines_of(edges), *window)] if len(edges) else []
        faces = shapely.get_parts(shapely.polygonize([shapely.union_all([shapely.box(*window).exterior, *clipped])]))
        (sides, owners), is_inside, (x, y) = edges_and_owners(faces), np.zeros(len(faces), bool), spot
        is_inside[owners[are_among(sides, whole)]] = True
        holds_spot = shapely.contains_xy(faces, x, y)
        if (
            not is_inside[holds_spot].all()
            and not shapely.dwithin(shapely.GeometryCollection(clipped), shapely.Point(x, y), 1)
            and encloses(np.concatenate(self._changes_meeting((-_FAR, y, x, y))), x, y)
        ):
            is_inside |= holds_spot
        return shapely.MultiPolygon(list(faces[is_inside]))

    def _step_within(self, cut: shapely.Geometry | None, window: Box) -> _Step | None:
        """Cut the area's part in a window that holds every edge near the cut, and replace the edges that lie inside.

        The edges that the window's frame shortens stay as they were. If the new edges would not join those, as when
        rounding has moved one, None is returned.
        """
        edges, interior, (x, y) = self.edges_meeting(window), grown_box(window, -1), window[:2]
        old, tool = edges[lying_within(boxes_of(edges), interior)], cut or shapely.box(x - 20, y - 20, x - 10, y - 10)
        own = edges_of(tool)
        new = edges_of(_difference(self._area_within(window, edges, old, own[0, :2].tolist()), tool))
        corners, new = new[:, :2], new[lying_within(boxes_of(new), interior)]
        if not _is_closed(change := summed(new, reverse(old))):
            return None
        bent = new[~are_among(new, np.concatenate([old, reverse(own)]))]
        unsettled = _bounds(bent[near_misses(bent, corners)[0]])
        return _Step(cut, self.unsettled, window, change, boxes_of(change), unsettled)

    def step_for(self, cut: shapely.Geometry | None) -> _Step:
        boxes = [grown_box(box, _NEAR) for box in (cut and _box_round(cut), self.unsettled) if box]
        near = (_bounds(self.edges_meeting(box)) for box in boxes)
        box, margin = reduce(box_union, [*boxes, *filter(None, near)]), _NEAR
        while not (step := self._step_within(cut, grown_box(box, margin))):  # A window that holds all shortens no edge.
            margin *= 8
        return step


class _Replay:
    """A new history of an area, made beside an earlier one. A step is taken over if nothing differs in its window."""

    def __init__(self, area: shapely.Geometry, earlier: Sequence[_Step], most_steps: int) -> None:
        self.history, self._earlier, self._passed = _History(area, most_steps), earlier, 0
        self._places = defaultdict[int, list[int]](list)  # of the earlier steps, by the identity of their cuts
        for place, step in enumerate(earlier):
            self._places[id(step.cut)].append(place)
        self._windows, self._is_affected = boxes_from([step.window for step in earlier]), np.zeros(len(earlier), bool)
        self.differences: list[Edges] = []  # Their sum turns the earlier area into the new one.

    def knows(self, cut: shapely.Geometry) -> bool:
        return id(cut) in self._places

    def _note(self, difference: Edges, cut: shapely.Geometry | None = None) -> None:
        """Mark the earlier steps that meet a difference, or a cut that came or went: a window may lie within that."""
        self.differences.append(difference)
        if self._passed == len(self._earlier):
            return
        if cut:
            self._is_affected |= meeting(self._windows, _box_round(cut))
        if len(difference):
            boxes = boxes_of(difference)
            for place in np.flatnonzero(meeting(self._windows, bounds_of_all(boxes)) & ~self._is_affected).tolist():
                self._is_affected[place] = meeting(boxes, self._earlier[place].window).any()

    def drop_until(self, place: int) -> None:
        for step in self._earlier[self._passed : place]:
            self._note(reverse(step.change), step.cut)
        self._passed = place

    def subtract(self, cut: shapely.Geometry | None) -> Generator[None, None, None]:
        """Add the step for a cut, and yield first if it has to be worked out."""
        place = next((each for each in self._places.get(id(cut), ()) if each >= self._passed), None)
        if place is None:
            yield
            step = self.history.step_for(cut)
            self._note(step.change, cut)
        else:
            self.drop_until(place)
            step, self._passed = self._earlier[place], place + 1
            if self._is_affected[place] or step.unsettled_before != self.history.unsettled:
                yield
                undone, step = reverse(step.change), self.history.step_for(cut)
                self._note(summed(step.change, undone))
        self.history.add(step)


def _changed(edges: Edges, changes: Sequence[Edges]) -> Generator[None, None, Edges]:
    """Return the sum of an area's edges and these changes. Only the edges near a batch of changes are sorted."""
    for first in range(0, len(changes), batch := max(_BATCH, len(changes) // _BATCH)):
        yield
        if box := _bounds(change := summed(*changes[first : first + batch])):
            is_near = lying_within(boxes_of(edges), box)
            edges = np.concatenate([edges.compress(~is_near, axis=0), summed(edges[is_near], change)])
    return edges


def carve(
    area: shapely.Geometry, cuts: Sequence[shapely.Geometry], earlier: Carving | None = None
) -> Generator[None, None, Carving]:
    """Return what the cuts leave of an area on the lattice, and yield now and then so that the caller can pause.

    An earlier carving of the same area spares the work far from the cuts that differ. Cuts are known by their identity.
    """
    if len(cuts) * int(shapely.get_num_coordinates([area, *cuts]).sum()) <= _MOST_PLAIN:
        return Carving(carve_plainly(area, cuts))
    if earlier is None or earlier.area != area:
        earlier = Carving(None, area, (), edges_of(area))
    replay = _Replay(area, earlier.steps, len(cuts) + 1)
    for cut in cuts:
        if replay.knows(cut) or shapely.relate_pattern(cut, area, _INTERIORS_MEET):
            yield from replay.subtract(cut)
    if not (history := replay.history).steps:
        return Carving(None)
    if history.unsettled:
        yield from replay.subtract(None)  # as `lattice_rings` does
    replay.drop_until(len(earlier.steps))
    edges = yield from _changed(earlier.edges, replay.differences)
    parts = parts_of(edges, history.edges_meeting(history.unsettled) if history.unsettled else NO_EDGES)
    slices = yield from slice_parts(parts, earlier.slices)
    rings = sorted(ring for _, own in slices.values() for ring in own)
    return Carving(rings, area, history.steps, np.concatenate([NO_EDGES, *(part.face.edges for part in parts)]), slices)
