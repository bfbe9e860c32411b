"""Sines that are fine enough for any angle of a drawn shape."""

from fractions import Fraction
from functools import lru_cache

from ropewright._sim.geometry.angles import PI_SCALE, sine
from ropewright._sim.geometry.lattice import divide_rounded

ONE = 1 << 64


def _sine(degrees: Fraction) -> int:
    """Return the sine times ONE. It is worked out more finely, so that rounding makes sin 30° exactly a half."""
    return divide_rounded(sine(degrees.numerator, 360 * degrees.denominator, PI_SCALE) * ONE, PI_SCALE)


@lru_cache(maxsize=8192)
def cos_sin(degrees: Fraction) -> tuple[int, int]:
    """Return the cosine and the sine, both times ONE."""
    return _sine(degrees + 90), _sine(degrees)
