"""A sine in integer arithmetic, so that outlines round the same way on every machine."""

from fractions import Fraction
from functools import lru_cache

from ropewright._sim.geometry.lattice import divide_rounded

ONE = 1 << 64
_GUARD = 10**40  # working precision; rounding it down to ONE makes sin 30° exactly a half
_PI = 31415926535897932384626433832795028841972  # × _GUARD


def _sine(degrees: Fraction) -> int:
    degrees %= 360
    if degrees >= 180:
        return -_sine(degrees - 180)
    radians = int(min(degrees, 180 - degrees) * _PI / 180)
    total, term, order = 0, radians, 1
    while term:
        total += term if order % 4 == 1 else -term
        term = term * radians * radians // (_GUARD * _GUARD * (order + 1) * (order + 2))
        order += 2
    return divide_rounded(total * ONE, _GUARD)


@lru_cache(maxsize=8192)
def cos_sin(degrees: Fraction) -> tuple[int, int]:
    """Cosine and sine, both times ONE."""
    return _sine(degrees + 90), _sine(degrees)
