"""Affine maps of the plane, in pixels with y down."""

from math import cos, radians, sin
from typing import NamedTuple

from ropewright._sim.geometry.lattice import XY


class Affine(NamedTuple):
    """An affine map. In `outer @ inner`, the inner one is applied first."""

    across: XY = (1, 0)  # what a step along x becomes
    down: XY = (0, 1)
    origin: XY = (0, 0)

    def __call__(self, u: float, v: float) -> XY:
        (a, b), (c, d), (x, y) = self
        return x + u * a + v * c, y + u * b + v * d

    def __matmul__(self, inner: "Affine") -> "Affine":
        linear = self.linear
        return Affine(linear(*inner.across), linear(*inner.down), self(*inner.origin))

    @property
    def linear(self) -> "Affine":
        return Affine(self.across, self.down)


def shift(x: float, y: float) -> Affine:
    return Affine(origin=(x, y))


def stretch(x: float, y: float) -> Affine:
    return Affine((x, 0), (0, y))


def turn(degrees: float, origin: XY = (0, 0)) -> Affine:
    """Return the map that turns clockwise, and then moves (0, 0) to `origin`."""
    c, s = cos(radians(degrees)), sin(radians(degrees))
    return Affine((c, s), (-s, c), origin)
