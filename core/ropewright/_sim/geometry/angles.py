"""Sines in integer arithmetic, so that turned points round the same way on every machine."""

from ropewright._sim.geometry.lattice import Point, divide_rounded

PI_SCALE = 10**40
PI = 31415926535897932384626433832795028841972  # × PI_SCALE
TURN = 360 * 60 * 1_000_000  # the steps of an angle; a millionth of a degree a second is one step a tick
_ONE = 1 << 36  # the length of a rotation; its error moves no point of a level by a tenth of a unit


def sine(angle: int, turn: int, one: int) -> int:
    """Return the sine of an angle, times `one`. A circle has `turn` steps of angle, which must be an even number."""
    half = turn // 2
    lap, angle = divmod(angle, half)
    radians = min(angle, half - angle) * PI * one // (half * PI_SCALE)
    total, term, order, square = 0, radians, 1, radians * radians
    while term:
        total += term if order % 4 == 1 else -term
        term = term * square // (one * one * (order + 1) * (order + 2))
        order += 2
    return -total if lap % 2 else total


def rotation(angle: int) -> Point:
    """Return the cosine and the sine of an angle, scaled for `rotated`. Angles run clockwise on the screen."""
    return sine(angle + TURN // 4, TURN, _ONE), sine(angle, TURN, _ONE)


def rotated(point: Point, pivot: Point, by: Point) -> Point:
    x, y = point[0] - pivot[0], point[1] - pivot[1]
    x, y = x * by[0] - y * by[1], x * by[1] + y * by[0]
    return pivot[0] + divide_rounded(x, _ONE), pivot[1] + divide_rounded(y, _ONE)
