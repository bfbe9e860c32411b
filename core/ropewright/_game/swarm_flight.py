"""A tick for thousands of bullets, in floats. It settles each fate that is beyond doubt, and names the other bullets.

Bullets fly straight and solids keep within their reaches. So each bullet notes how far its way is clear, and is not
looked at again until it gets there.
"""

from typing import NamedTuple

import numpy as np

from ropewright._game.arena import Arena
from ropewright._game.bullets import AIM, CENTRE, CLEAR, FLOWN, MUZZLE, RADIUS, SPARE_PACE, WHOLE_PACE, Swarm
from ropewright._geometry.arrays import Boxes, Floats, Ints, Mask, boxes_from, meeting, meetings, rounded_away
from ropewright._geometry.clearance import entry_distances, sweep_gaps
from ropewright._geometry.lattice import Point, segment_box
from ropewright._geometry.obstacles import Obstacles
from ropewright._model.motion import FINE

_FORESIGHT = 6000  # units looked ahead, beyond this tick's stride
_STRAY = 3  # units; more than rounding takes a bullet off its line
_DOUBT = 0.01  # units; a gap this near to a bullet's radius has to be measured exactly
_LONGEST_STRIDE = 1 << 24  # units; beyond it, floats would round the tests of crossing


class Forecast(NamedTuple):
    table: Ints  # with every bullet a tick further on
    is_spent: Mask
    is_doubtful: Mask  # for these, the above may be wrong


def _around(starts: Ints, ends: Ints, margins: Ints) -> Boxes:
    return np.concatenate([np.minimum(starts, ends) - margins, np.maximum(starts, ends) + margins])


def _advanced(table: Ints, tick: int) -> tuple[Ints, Mask]:
    """Also says which may be rounded wrongly."""
    spare, aim, after = table[SPARE_PACE].astype(np.int64), table[AIM].astype(np.float64), table.copy()
    earlier = spare * ((tick - 1) % FINE) + FINE // 2
    strides = table[WHOLE_PACE] + (earlier + spare) // FINE - earlier // FINE
    after[FLOWN] += strides
    share = after[FLOWN] / np.sqrt(aim[0] * aim[0] + aim[1] * aim[1])
    # `with_length` takes the aim's length to 32 binary places, which tells when the aim is short.
    offsets, near_tie = rounded_away(aim * share, 1e-6 + share * 2.0**-31)
    after[CENTRE] = table[MUZZLE] + offsets
    return after, near_tie[0] | near_tie[1] | (strides > _LONGEST_STRIDE)


class _Lookout:
    """For the bullets that have come to the end of their clear way."""

    def __init__(self, obstacles: Obstacles, before: Ints, after: Ints) -> None:
        self._obstacles, self._starts, self._ends = obstacles, before[CENTRE], after[CENTRE]
        self._radii, self._strides, aim = before[RADIUS], after[FLOWN] - before[FLOWN], before[AIM]
        self._ways: Floats = aim / np.hypot(aim[0], aim[1])
        self.clear: Floats = self._strides.astype(np.float64) + _FORESIGHT
        self.is_spent, self.is_doubtful = np.zeros((2, before.shape[1]), bool)
        ahead = _around(self._starts, (self._starts + self._ways * self.clear).astype(np.int32), self._radii + _STRAY)
        for places, keys in obstacles.bedrock_pairs(ahead):
            is_reached = self._reached(places, obstacles.bedrock.grid.boxes.take(keys, axis=1))
            self._meet_bedrock(places[is_reached], keys[is_reached])
        if len((loose := obstacles.loose)[0]):
            which, places = meetings(loose[1], ahead)
            is_reached = self._reached(places, loose[1].take(which, axis=1))
            self._meet_loose(places[is_reached], loose[0][which[is_reached]])

    def _reached(self, places: Ints, boxes: Boxes) -> Mask:
        """End each bullet's clear way at its box, and say which get that far in this tick."""
        starts, ways = self._starts.take(places, axis=1), self._ways.take(places, axis=1)
        distances = entry_distances(boxes, starts, ways, self._radii[places] + _STRAY)
        np.minimum.at(self.clear, places, distances)
        reached: Mask = distances <= self._strides[places] + 1
        return reached

    def _meet_bedrock(self, places: Ints, keys: Ints) -> None:
        rings = self._obstacles.bedrock.rings
        is_listed = rings.counts_of(keys) > 0
        self.is_doubtful[places[~is_listed]] = True
        if len(places := places[is_listed]):
            starts, ends = self._starts.take(places, axis=1), self._ends.take(places, axis=1)
            spare = sweep_gaps(rings.chosen(keys[is_listed]), starts, ends) - self._radii[places]
            self.is_spent[places[spare < -_DOUBT]] = True
            self.is_doubtful[places[spare < _DOUBT]] = True

    def _meet_loose(self, places: Ints, keys: Ints) -> None:
        boxes = boxes_from([self._obstacles.outlines[key].box for key in keys.tolist()])
        swept = _around(self._starts, self._ends, self._radii).take(places, axis=1)
        self.is_doubtful[places[meeting(boxes, swept)]] = True


def forecast(arena: Arena, swarm: Swarm, tick: int, player: Point) -> Forecast:
    before = swarm.table
    after, is_doubtful = _advanced(before, tick)
    due = swarm.exposed(arena.obstacles.layout, after[FLOWN])
    lookout = _Lookout(arena.obstacles, before.take(due, axis=1), after.take(due, axis=1))
    after[CLEAR, due] = before[FLOWN, due] + np.maximum(lookout.clear, 0)
    swept = _around(before[CENTRE], after[CENTRE], before[RADIUS])
    is_doubtful |= meeting(swept, segment_box(player, player, arena.radius + _STRAY))
    is_spent, may_be_spent = np.zeros(len(swarm), bool), ~meeting(after[[0, 1, 0, 1]], arena.area)
    is_spent[due] = lookout.is_spent
    may_be_spent[due] |= lookout.is_doubtful
    return Forecast(after, is_spent, is_doubtful | (may_be_spent & ~is_spent))
