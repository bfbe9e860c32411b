"""Points, boxes and exact predicates. One unit is 0.01 px and y points down."""

from collections.abc import Callable, Iterable, Sequence
from math import isqrt

Point = tuple[int, int]
Box = tuple[int, int, int, int]  # left, top, right, bottom; edges included
XY = tuple[float, float]  # pixels

UNITS_PER_PIXEL = 100
FINE_UNIT = 1 << 32  # the length of a unit vector, for directions that are finer than the lattice
ORIGIN: Point = (0, 0)
EVERYWHERE: Box = (-(1 << 40), -(1 << 40), 1 << 40, 1 << 40)


def to_units(pixels: float) -> int:
    return round(pixels * UNITS_PER_PIXEL)


def to_point(xy: Sequence[float]) -> Point:
    return round(xy[0] * UNITS_PER_PIXEL), round(xy[1] * UNITS_PER_PIXEL)


def to_pixels(point: Point) -> XY:
    return point[0] / UNITS_PER_PIXEL, point[1] / UNITS_PER_PIXEL


def add(a: Point, b: Point) -> Point:
    return a[0] + b[0], a[1] + b[1]


def subtract(a: Point, b: Point) -> Point:
    return a[0] - b[0], a[1] - b[1]


def negate(vector: Point) -> Point:
    return -vector[0], -vector[1]


def dot(u: Point, v: Point) -> int:
    return u[0] * v[0] + u[1] * v[1]


def cross(u: Point, v: Point) -> int:
    """Return the cross product, which is positive when v lies clockwise of u on the screen."""
    return u[0] * v[1] - u[1] * v[0]


def turn(a: Point, b: Point, c: Point) -> int:
    """Return twice the area of a-b-c: positive clockwise, negative anticlockwise, 0 on one line."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def sign(value: int) -> int:
    return (value > 0) - (value < 0)


def size_of(step: Point) -> int:
    """Return the larger of a step's lengths along the two axes."""
    return max(abs(step[0]), abs(step[1]))


def squared_distance(a: Point, b: Point) -> int:
    dx, dy = a[0] - b[0], a[1] - b[1]
    return dx * dx + dy * dy


def on_segment(a: Point, b: Point, point: Point) -> bool:
    return (a <= point <= b or b <= point <= a) and turn(a, b, point) == 0


def straddles(a: Point, b: Point, c: Point, d: Point) -> bool:
    """Return whether c and d lie strictly on opposite sides of the line through a and b."""
    return sign(turn(a, b, c)) * sign(turn(a, b, d)) < 0


def segments_meet(a: Point, b: Point, c: Point, d: Point) -> bool:
    """Return whether segments a-b and c-d cross or touch."""
    if on_segment(a, b, c) or on_segment(a, b, d) or on_segment(c, d, a) or on_segment(c, d, b):
        return True
    return straddles(a, b, c, d) and straddles(c, d, a, b)


def near_segment(a: Point, b: Point, point: Point, reach: int) -> int:
    """Return the sign of (distance from the point to segment a-b) - reach."""
    dx, dy, x, y = b[0] - a[0], b[1] - a[1], point[0] - a[0], point[1] - a[1]
    along, span = dx * x + dy * y, dx * dx + dy * dy
    if along <= 0:
        beyond = x * x + y * y - reach * reach
    elif along >= span:
        beyond = (x - dx) * (x - dx) + (y - dy) * (y - dy) - reach * reach
    else:
        height = dx * y - dy * x
        beyond = height * height - reach * reach * span
    return 1 if beyond > 0 else -1 if beyond else 0


def ceil_sqrt(value: int) -> int:
    return isqrt(value - 1) + 1 if value else 0


def divide_rounded(numerator: int, denominator: int) -> int:
    """Return the nearest integer, ties away from zero so that mirrored inputs give mirrored results."""
    magnitude = (2 * abs(numerator) + denominator) // (2 * denominator)
    return magnitude if numerator >= 0 else -magnitude


def scaled(vector: Point, numerator: int, denominator: int) -> Point:
    return divide_rounded(vector[0] * numerator, denominator), divide_rounded(vector[1] * numerator, denominator)


def with_length(direction: Point, length: int) -> Point:
    """Return the lattice vector nearest to one of this length. The direction must not be zero."""
    (x, y), fine = direction, length << 32
    norm = isqrt((x * x + y * y) << 64)
    return divide_rounded(x * fine, norm), divide_rounded(y * fine, norm)


def step_towards(start: Point, target: Point, distance: int) -> Point:
    """Return the point that lies this far towards the target, or the target if that is nearer."""
    x, y = target[0] - start[0], target[1] - start[1]
    if x * x + y * y <= distance * distance:
        return target
    x, y = with_length((x, y), distance)
    return start[0] + x, start[1] + y


def points_near(origin: Point, vector: Point, numerator: int, denominator: int) -> list[Point]:
    """Return the lattice points less than 2 units from origin + vector × numerator / denominator, nearest first."""
    left, spare_x = divmod(vector[0] * numerator, denominator)
    top, spare_y = divmod(vector[1] * numerator, denominator)
    across, down = ([((n * denominator - spare) ** 2, n) for n in (-1, 0, 1, 2)] for spare in (spare_x, spare_y))
    ranked = sorted([(wide + high, i, j) for wide, i in across for high, j in down])
    reach = 4 * denominator * denominator
    return [(origin[0] + left + i, origin[1] + top + j) for gap, i, j in ranked if gap < reach]


def first_near(
    origin: Point, vector: Point, numerator: int, denominator: int, is_fit: Callable[[Point], bool]
) -> Point | None:
    """Return the first of `points_near` that is fit. One of the nearest three mostly is, and they need no sorting."""
    half = (denominator - 1) // 2
    x, off_x = divmod(vector[0] * numerator + half, denominator)
    y, off_y = divmod(vector[1] * numerator + half, denominator)
    x, y, off_x, off_y = origin[0] + x, origin[1] + y, off_x - half, off_y - half
    if is_fit((x, y)):
        return x, y
    wide, high, tried = abs(off_x), abs(off_y), 1
    if wide != high:  # Ties are left to the sorting.
        beside, above = (x + 1 if off_x > 0 else x - 1, y), (x, y + 1 if off_y > 0 else y - 1)
        second, third = (beside, above) if wide > high else (above, beside)
        if is_fit(second):
            return second
        tried = 3 if wide and high else 2
        if tried == 3 and is_fit(third):
            return third
    for point in points_near(origin, vector, numerator, denominator)[tried:]:
        if is_fit(point):
            return point
    return None


def box_around(points: Iterable[Point], margin: int = 0) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def segment_box(a: Point, b: Point, margin: int = 0) -> Box:
    left, right = (a[0], b[0]) if a[0] < b[0] else (b[0], a[0])
    top, bottom = (a[1], b[1]) if a[1] < b[1] else (b[1], a[1])
    return left - margin, top - margin, right + margin, bottom + margin


def boxes_meet(a: Box, b: Box) -> bool:
    return a[0] <= b[2] and b[0] <= a[2] and a[1] <= b[3] and b[1] <= a[3]


def box_contains(outer: Box, inner: Box) -> bool:
    return outer[0] <= inner[0] and outer[1] <= inner[1] and inner[2] <= outer[2] and inner[3] <= outer[3]


def box_union(a: Box, b: Box) -> Box:
    (left, top, right, bottom), (west, north, east, south) = a, b
    return (
        left if left < west else west,
        top if top < north else north,
        right if right > east else east,
        bottom if bottom > south else south,
    )


def box_sum(a: Box, b: Box) -> Box:
    """Return all that box a covers when it is shifted by any offset in box b."""
    return a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]


def grown_box(box: Box, margin: int) -> Box:
    return box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin


def swept_box(box: Box, step: Point) -> Box:
    (left, top, right, bottom), (x, y) = box, step
    left, right = (left + x, right) if x < 0 else (left, right + x)
    return (left, top + y, right, bottom) if y < 0 else (left, top, right, bottom + y)


def box_corners(box: Box) -> tuple[Point, ...]:
    left, top, right, bottom = box
    return (left, top), (right, top), (right, bottom), (left, bottom)
