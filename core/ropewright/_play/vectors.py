"""Vectors of floats, in pixels. The rules have their own, of whole units."""

from math import isqrt

from ropewright._sim.geometry.lattice import XY

STILL: XY = (0.0, 0.0)
_PRECISION = 10_000


def clamp(value: float, least: float, most: float) -> float:
    return min(max(value, least), most)


def plus(a: XY, b: XY) -> XY:
    return a[0] + b[0], a[1] + b[1]


def minus(a: XY, b: XY) -> XY:
    return a[0] - b[0], a[1] - b[1]


def times(a: XY, factor: float) -> XY:
    return a[0] * factor, a[1] * factor


def magnitude(a: XY) -> float:
    """Return a vector's length. Integers make it the same in every language, which `hypot` is not."""
    x, y = round(a[0] * _PRECISION), round(a[1] * _PRECISION)
    return isqrt(x * x + y * y) / _PRECISION


def limited(a: XY, most: float) -> XY:
    """Return the vector, shortened if it is longer than `most`."""
    size = magnitude(a)
    return times(a, most / size) if size > most else a
