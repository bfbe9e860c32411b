"""An index of a still rope, against which moving blades are tested."""

from itertools import pairwise
from typing import NamedTuple

from ropewright._sim.geometry.lattice import Box, Point, box_union, near_segment, segment_box
from ropewright._sim.geometry.sweep import segment_touch
from ropewright._sim.rope.crossing import Stretch
from ropewright._sim.rope.rope import Rope


class _Node(NamedTuple):
    """A box round all the stretches below it. Its sides are fields of their own, since that is quicker to search."""

    left: int
    top: int
    right: int
    bottom: int
    stretch: Stretch | None  # Only a leaf has one.
    after: int  # the index of the next node that is not below it


def _node(box: Box, stretch: Stretch | None, after: int) -> _Node:
    return _Node(box[0], box[1], box[2], box[3], stretch, after)


def _add_nodes(nodes: list[_Node], stretches: list[Stretch]) -> Box:
    """Add the tree of these stretches to the list, each node before those below it, and return its box."""
    place, half = len(nodes), len(stretches) // 2
    box = segment_box(stretches[0][0], stretches[0][1])
    nodes.append(_node(box, stretches[0], place + 1))
    if half:
        box = box_union(_add_nodes(nodes, stretches[:half]), _add_nodes(nodes, stretches[half:]))
        nodes[place] = _node(box, None, len(nodes))
    return box


class StretchTree:
    """A tree of boxes round the stretches of the rope that it was last asked about.

    The last stretch changes whenever the player moves, so it is kept apart. The tree is built again only when a
    bend has changed.
    """

    def __init__(self) -> None:
        self._rope: Rope | None = None
        self._nodes: list[_Node] = []

    def _follow(self, rope: Rope) -> None:
        if self._rope is not None and self._rope.pivot is rope.pivot:
            self._nodes.pop()
        else:
            self._nodes = []
            if stretches := list(dict.fromkeys(pairwise(rope.pivot.points()))):
                _add_nodes(self._nodes, stretches)
        a, b = rope.pivot.point, rope.point
        self._nodes.append(_node(segment_box(a, b), (a, b), len(self._nodes) + 1))
        self._rope = rope

    def near(self, rope: Rope, box: Box) -> list[Stretch]:
        """Return the rope's stretches whose boxes meet this one."""
        if rope is not self._rope:
            self._follow(rope)
        left, top, right, bottom = box
        nodes, count, index, found = self._nodes, len(self._nodes), 0, []
        while index < count:
            west, north, east, south, stretch, after = nodes[index]
            if west <= right and left <= east and north <= bottom and top <= south:
                index += 1
                if stretch:
                    found.append(stretch)
            else:
                index = after
        return found

    def is_within(self, rope: Rope, point: Point, reach: int) -> bool:
        """Return whether the rope comes this near to the point."""
        x, y = point
        for a, b in self.near(rope, (x - reach, y - reach, x + reach, y + reach)):
            dx, dy = b[0] - a[0], b[1] - a[1]  # Every cutting bullet asks in every tick, so the line is tried first.
            if (
                abs(dx * (y - a[1]) - dy * (x - a[0])) <= reach * (abs(dx) + abs(dy))
                and near_segment(a, b, point, reach) <= 0
            ):
                return True
        return False

    def touch_time(self, rope: Rope, start: Point, end: Point, radius: int) -> int | None:
        """Return when a disc that makes this move first touches the rope."""
        times = [segment_touch(a, b, start, end, radius) for a, b in self.near(rope, segment_box(start, end, radius))]
        return min([time for time in times if time is not None], default=None)
