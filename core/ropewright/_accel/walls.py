"""A world's solids in arrays, for bullets to look ahead in."""

from itertools import compress
from operator import is_

import numpy as np

from ropewright._geometry.arrays import boxes_from, rings_from
from ropewright._geometry.packed import PackedGrid
from ropewright._sim.world import World

_MOST_POINTS = 64  # a longer outline is known by its box alone, which bounds the size of the arrays
_MOST_EDITED = 200  # solids; with more, the arrays are made again


def _changing(world: World) -> set[int]:
    return {*world.movers, *(key for key, _ in world.wiring.doors)}


class WallArrays:
    """The static solids as they were when it was made. Those that move or open, or were edited since, are `dynamic`."""

    def __init__(self, world: World) -> None:
        changing = _changing(world)
        self._outlines = [outline for key, outline in world.obstacles.outlines.items() if key not in changing]
        self._keys = [outline.key for outline in self._outlines]
        self.rings = rings_from([each.points if len(each.points) <= _MOST_POINTS else () for each in self._outlines])
        self.grid = PackedGrid(boxes_from([outline.box for outline in self._outlines]))
        self._version, self._doors, self._edited = -1, world.wiring.doors, 0
        self.catch_up(world)

    def catch_up(self, world: World) -> bool:
        """Follow any live edits. Returns False if they are too many."""
        obstacles = world.obstacles
        if self._version != obstacles.version or self._doors != world.wiring.doors:
            self._version, self._doors, changing = obstacles.version, world.wiring.doors, _changing(world)
            self.layout = object()  # stays the same for as long as what bullets have seen ahead holds
            is_same = map(is_, self._outlines, map(obstacles.outlines.get, self._keys))
            self.is_present = np.fromiter(is_same, bool, len(self._keys))
            self.is_present &= ~np.isin(self._keys, list(changing))
            dynamic = list(obstacles.outlines.keys() - compress(self._keys, self.is_present.tolist()))
            self.dynamic_keys = np.array(dynamic, np.int64)
            self.dynamic_bounds = boxes_from([obstacles.bounds[key] for key in dynamic])
            self._edited = len(dynamic) - len(changing)
        return self._edited <= _MOST_EDITED
