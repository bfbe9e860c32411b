"""The points of a resolved piece, which keep what is worked out from them."""

from functools import cached_property
from typing import Self

from ropewright._geometry.polygons import outline_fault
from ropewright._geometry.regions import Ring
from ropewright._sim.geometry.lattice import UNITS_PER_PIXEL, XY
from ropewright._sim.geometry.outline import Outline


class LatticePoints(tuple[XY, ...]):
    """A ring's points in px. A piece may have thousands, and most pieces outlast an edit, so its facts are kept."""

    ring: Ring  # the same points in units

    @classmethod
    def of(cls, ring: Ring) -> Self:
        points = cls([(x / UNITS_PER_PIXEL, y / UNITS_PER_PIXEL) for x, y in ring])
        points.ring = ring
        return points

    @cached_property
    def outline(self) -> Outline:
        return Outline(self.ring)

    @cached_property
    def fault(self) -> str | None:
        return outline_fault(self.ring)
