"""Finding the objects of a table that may have a problem of their own. The others need no closer look."""

from collections.abc import Iterator

import numpy as np
import shapely
from numpy.typing import NDArray

from ropewright._checks.warnings import HAIRLINE
from ropewright._geometry.arrays import Ints, Mask, meeting, widened
from ropewright._geometry.clearance import least_corner_gaps
from ropewright._model.fields import Properties, Text, fields_of
from ropewright._model.objects import Solid
from ropewright._model.table import ObjectTable
from ropewright._sim.geometry.lattice import Box

_BATCH = 2000  # objects; about 5 ms
_PAIRS = 1500  # at a time
_MOST_PRODUCT = 64  # of two rings' corners; arrays that hold each with each would be too large beyond it


def _shapes(objects: ObjectTable, rows: Ints) -> NDArray[np.object_]:
    distinct, places = np.unique(rows, return_inverse=True)
    return np.asarray(shapely.polygons(objects.rings.chosen(distinct).to_shapely()))[places]


def _may_leave_hairline(objects: ObjectTable, first: Ints, second: Ints) -> Mask:
    rings = objects.rings
    products = rings.counts_of(first) * rings.counts_of(second)
    possible = np.ones(len(first), bool)
    if len(small := np.flatnonzero((products > 0) & (products <= _MOST_PRODUCT))):
        possible[small] = least_corner_gaps(rings.chosen(first[small]), rings.chosen(second[small])) < HAIRLINE + 1
    if len(listed := np.flatnonzero(possible & (products > 0))):
        ours, theirs = _shapes(objects, first[listed]), _shapes(objects, second[listed])
        are_apart = ~shapely.intersects(ours, theirs)
        are_apart[are_apart] = shapely.dwithin(ours[are_apart], theirs[are_apart], HAIRLINE + 1)
        possible[listed] = are_apart
    return possible


def suspects(objects: ObjectTable, area: Box) -> Iterator[list[str]]:
    """Yield the suspects' ids, in portions that are quick to find. Only a solid with no flag or part is passed over."""
    boxes, is_static = objects.swept_boxes, objects.is_static & ~objects.is_faulty
    is_upright = objects.is_upright
    is_odd = objects.is_faulty | ~objects.is_plain_wall | ~meeting(boxes, area)
    yield []
    for name in ("unknown", *(name for name, spec, _ in fields_of(Solid) if not isinstance(spec, Text | Properties))):
        is_odd |= objects.having(name)
    yield [thing.id for thing in objects.where(is_odd)]
    for offset in range(0, len(objects), _BATCH):
        for askers, others in objects.grid.pairs(widened(boxes[:, offset : offset + _BATCH], HAIRLINE)):
            is_later = askers + offset > others
            later, earlier = askers[is_later] + offset, others[is_later]
            are_twins = (boxes[:, later] == boxes[:, earlier]).all(axis=0)
            yield [thing.id for thing in objects.at(np.unique(later[are_twins]))]
            touch = is_upright[later] & is_upright[earlier] & meeting(boxes[:, later], boxes[:, earlier])
            walls = np.flatnonzero(is_static[later] & is_static[earlier] & ~are_twins & ~touch)
            for some in (walls[at : at + _PAIRS] for at in range(0, len(walls), _PAIRS)):
                suspected = later[some][_may_leave_hairline(objects, later[some], earlier[some])]
                yield [thing.id for thing in objects.at(suspected)]
