"""Sines in integer arithmetic, so that turned points round the same way on every machine."""

from ropewright._sim.geometry.lattice import Point

PI_SCALE = 10**40
PI = 31415926535897932384626433832795028841972  # × PI_SCALE
TURN = 360 * 60 * 1_000_000  # the steps of an angle; a millionth of a degree a second is one step a tick
_BITS = 36
_ONE = 1 << _BITS  # the length of a rotation; its error moves no point of a level by a tenth of a unit
_HALF = _ONE // 2


def sine(angle: int, turn: int, one: int) -> int:
    """Return the sine of an angle, times `one`. A circle has `turn` steps of angle, which must be an even number."""
    half = turn // 2
    lap, angle = divmod(angle, half)
    radians = min(angle, half - angle) * PI * one // (half * PI_SCALE)
    total, term, order, square, scale = 0, radians, 1, radians * radians, one * one
    while term:
        total += term if order % 4 == 1 else -term
        term = term * square // ((order + 1) * (order + 2) * scale)
        order += 2
    return -total if lap % 2 else total


def rotation(angle: int) -> Point:
    """Return the cosine and the sine of an angle, scaled for `rotated`. Angles run clockwise on the screen."""
    return sine(angle + TURN // 4, TURN, _ONE), sine(angle, TURN, _ONE)


def rotated(point: Point, pivot: Point, by: Point) -> Point:
    x, y = point[0] - pivot[0], point[1] - pivot[1]
    x, y = x * by[0] - y * by[1], x * by[1] + y * by[0]
    # This rounds as `divide_rounded` does, with ties away from zero.
    return pivot[0] + ((x + _HALF - (x < 0)) >> _BITS), pivot[1] + ((y + _HALF - (y < 0)) >> _BITS)
