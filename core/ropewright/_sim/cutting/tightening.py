"""The blades that a rope passes over when it tightens at once, as it does when a door opens.

The rope takes no particular way. A blade is passed over if the rope could not have tightened round it.
"""

from collections.abc import Sequence
from itertools import pairwise

from ropewright._sim.data import Disc
from ropewright._sim.geometry.lattice import Point, turn
from ropewright._sim.geometry.obstacles import Obstacles
from ropewright._sim.rope.tighten import Pull, tightened


def _winding(ring: list[Point], point: Point) -> int:
    """Return how often the ring goes round the point. On an edge that two rings share, it counts for one of them."""
    count = 0
    for a, b in pairwise([*ring, ring[0]]):
        if a[1] <= point[1] < b[1] and turn(a, b, point) > 0:
            count += 1
        elif b[1] <= point[1] < a[1] and turn(a, b, point) < 0:
            count -= 1
    return count


def is_passed_over(blade: Disc, pulls: Sequence[Pull], obstacles: Obstacles) -> bool:
    """Return whether these steps of a tightening take some strand of the rope over the blade's centre for good.

    A strand that goes over it and comes back does not count, but two strands that go opposite ways do. So passes
    cancel only if the taut way from the anchor to the blade is the same for both.
    """
    passes: dict[tuple[Point, ...], int] = {}
    for laid, ring in pulls:
        if winding := _winding(ring, blade.centre):
            strand = tuple(tightened([*laid, blade.centre], obstacles))
            passes[strand] = passes.get(strand, 0) + winding
    return any(passes.values())
