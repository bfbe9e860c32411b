"""A tick for thousands of bullets, in floats. It settles each fate that is beyond doubt, and names the other bullets.

Bullets fly straight and solids keep within their bounds. So each bullet looks ahead now and then, and notes how far
it will have flown when it meets one.
"""

import numpy as np

from ropewright._accel.rays import contact_distances, entry_distances
from ropewright._accel.swarm import AIM, CENTRE, CLEAR, FLOWN, HIT, MUZZLE, RADIUS, SEEN, SPARE_PACE, WHOLE_PACE, Swarm
from ropewright._accel.walls import WallArrays
from ropewright._geometry.arrays import Boxes, Floats, Ints, boxes_from, meeting, meetings, with_lengths
from ropewright._sim.geometry.lattice import Point, segment_box
from ropewright._sim.track import FINE
from ropewright._sim.world import World

_LOOK_AHEAD = 14_000  # units looked ahead, beyond this tick's stride
_EARLY = 2000  # units; a bullet this near to the end of what it saw looks again with others, as one look costs much
_STRAY = 0.8  # units; rounding takes a bullet under 0.75 from where it would be
_MARGIN = 3  # units round a box, for that and for cutting floats down to integers
_NEVER = np.iinfo(np.int32).max


def _strides_at(whole: Ints, spare: Ints, tick: int) -> Ints:
    """`stride_at` for many paces, each of `whole` units and `spare` fine steps."""
    if not spare.any():
        return whole
    earlier = spare.astype(np.int64) * ((tick - 1) % FINE) + FINE // 2
    strides: Ints = whole + (earlier + spare) // FINE - earlier // FINE
    return strides


def _around(starts: Ints, ends: Ints, margins: Ints) -> Boxes:
    return np.concatenate([np.minimum(starts, ends) - margins, np.maximum(starts, ends) + margins])


class _LookAhead:
    """The way ahead of some bullets, in distances from where they are."""

    def __init__(self, walls: WallArrays, table: Ints, progress: Ints, strides: Ints) -> None:
        aim, self._flown, self._radii = table[AIM], progress[FLOWN], table[RADIUS]
        self._ways: Floats = aim / np.hypot(aim[0], aim[1])
        self._starts: Floats = table[MUZZLE] + self._ways * self._flown
        self._seen: Floats = strides.astype(np.float64) + _LOOK_AHEAD
        self._clear, self._hit, self._open = np.full((3, len(strides)), np.inf)
        horizons = (self._starts + self._ways * self._seen).astype(np.int32)
        ahead = _around(progress[CENTRE], horizons, self._radii + _MARGIN)
        for places, rows in walls.grid.pairs(ahead):
            self._meet_static(walls, places[walls.is_present[rows]], rows[walls.is_present[rows]])
        if len(walls.dynamic_keys):
            which, places = meetings(walls.dynamic_bounds, ahead)
            np.minimum.at(self._open, places, self._entries(places, walls.dynamic_bounds.take(which, axis=1)))

    def _rays(self, places: Ints) -> tuple[Floats, Floats]:
        return self._starts.take(places, axis=1), self._ways.take(places, axis=1)

    def _entries(self, places: Ints, boxes: Boxes) -> Floats:
        return entry_distances(boxes, *self._rays(places), self._radii[places] + _MARGIN)

    def _meet_static(self, walls: WallArrays, places: Ints, rows: Ints) -> None:
        rings, entries = walls.rings, self._entries(places, walls.grid.boxes.take(rows, axis=1))
        is_listed = rings.counts_of(rows) > 0
        np.minimum.at(self._clear, places[~is_listed], entries[~is_listed])
        is_met = is_listed & (entries < np.inf)
        if len(places := places[is_met]):
            may, must = contact_distances(rings.chosen(rows[is_met]), *self._rays(places), self._radii[places], _STRAY)
            np.minimum.at(self._clear, places, may)
            np.minimum.at(self._hit, places, must)

    def findings(self) -> Ints:
        """The rows from CLEAR to SEEN."""
        seen = np.where(self._hit <= self._seen, np.inf, self._seen)
        distances = np.stack([self._clear, np.ceil(self._hit), self._open, seen])
        rows: Ints = np.minimum(self._flown + np.maximum(distances, 0), _NEVER).astype(np.int32)
        return rows


def _table_for(walls: WallArrays, swarm: Swarm, flown: Ints) -> Ints:
    """With every bullet knowing its way until it has flown this far."""
    table, is_outdated = swarm.table, swarm.layout is not walls.layout
    if is_outdated or (swarm.is_flying & (flown >= table[SEEN])).any():
        has_grazed = swarm.progress[FLOWN] >= table[CLEAR]
        due = np.flatnonzero(swarm.is_flying & ((flown + _EARLY >= table[SEEN]) | has_grazed | is_outdated))
        progress = swarm.progress.take(due, axis=1)
        ahead = _LookAhead(walls, table.take(due, axis=1), progress, flown[due] - progress[FLOWN])
        table = table.copy()
        table[CLEAR:, due] = ahead.findings()
    return table


def _meeting_dynamic(world: World, walls: WallArrays, swept: Boxes) -> Ints:
    keys, bounds = walls.dynamic_keys, walls.dynamic_bounds
    which, places = meetings(bounds, swept)
    solids, boxes = np.flatnonzero(np.bincount(which)), bounds.copy()
    boxes[:, solids] = boxes_from([world.obstacles.outlines[key].box for key in keys[solids].tolist()])
    return places[meeting(boxes.take(which, axis=1), swept.take(places, axis=1))]


def forecast(world: World, walls: WallArrays, swarm: Swarm, tick: int, player: Point) -> tuple[Swarm, Ints]:
    """The swarm a tick later, and the places of the bullets for which its centres and `is_flying` may be wrong."""
    table = swarm.table
    flown = swarm.progress[FLOWN] + _strides_at(table[WHOLE_PACE], table[SPARE_PACE], tick) * swarm.is_flying
    offsets, near_tie = with_lengths(table[AIM], flown)
    centres, table = table[MUZZLE] + offsets, _table_for(walls, swarm, flown)
    progress, is_flying = np.vstack([centres, flown], dtype=np.int32), swarm.is_flying & (flown < table[HIT])
    after = Swarm(swarm.ids, table, progress, is_flying, walls.layout)
    swept = _around(swarm.progress[CENTRE], centres, table[RADIUS])
    may_be_spent = (flown >= table[CLEAR]) | ~meeting(centres[[0, 1, 0, 1]], world.area)
    if len(exposed := after.exposed(walls.layout)):
        may_be_spent[exposed[_meeting_dynamic(world, walls, swept.take(exposed, axis=1))]] = True
    may_strike = meeting(swept, segment_box(player, player, world.radius + _MARGIN))
    return after, np.flatnonzero(((near_tie | may_strike) & swarm.is_flying) | (may_be_spent & is_flying))
