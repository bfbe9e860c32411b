"""What can be seen from a point, found by casting rays.

No rule depends on it, so it works in floats, in pixels from the eye. It needs only arithmetic and square roots, which
give the same bits in Python and in JavaScript. In place of an angle it uses a bearing: the distance from 0 to 4 round
a diamond, clockwise from the right.
"""

from bisect import bisect_right
from collections.abc import Sequence
from math import sqrt

from ropewright._sim.geometry.lattice import UNITS_PER_PIXEL, XY, Point, segment_box, subtract, to_pixels
from ropewright._sim.geometry.outline import Outline

Edge = tuple[XY, XY]

_EVEN_BEARINGS = [ray / 24 for ray in range(96)]  # These trace the round rim of a view.
_GRAZE = 1e-6  # A ray passes each corner by this bearing on either side.


def _bearing(direction: XY) -> float:
    x, y = direction
    share = y / (abs(x) + abs(y))
    return 2 - share if x < 0 else share if y >= 0 else 4 + share


def _direction(bearing: float) -> XY:
    """Return the point of the diamond at this bearing."""
    if bearing < 2:
        return 1 - bearing, 1 - abs(1 - bearing)
    return bearing - 3, abs(3 - bearing) - 1


def _facing_edges(eye: Point, reach: int, outlines: Sequence[Outline]) -> list[Edge]:
    """Return the edges that face the eye, each running clockwise about it. They hide all the others."""
    edges, box, (x, y) = [], segment_box(eye, eye, reach), eye
    for outline in outlines:
        for _, at, after in outline.corners_near(box):
            if (after[0] - x) * (at[1] - y) > (after[1] - y) * (at[0] - x):
                edges.append((to_pixels(subtract(after, eye)), to_pixels(subtract(at, eye))))
    return edges


def _cast(eye: Point, centre: Point, radius: int, edges: list[Edge], bearings: list[float]) -> list[tuple[Point, int]]:
    """Return where each ray ends within the disc, and the number of the edge that stops it, or -1 if none does.

    The bearings must rise, so that each edge is tried only against the rays that it spans.
    """
    directions, lengths, stops = [_direction(bearing) for bearing in bearings], [], [-1 for _ in bearings]
    (away_x, away_y), reach = to_pixels(subtract(centre, eye)), radius / UNITS_PER_PIXEL
    room = max(0.0, reach * reach - away_x * away_x - away_y * away_y)
    for x, y in directions:
        along, square = x * away_x + y * away_y, x * x + y * y
        lengths.append((along + sqrt(along * along + square * room)) / square)
    for number, (a, b) in enumerate(edges):
        start, end = _bearing(a), _bearing(b)
        last = bisect_right(bearings, end) + (len(bearings) if start - end > 1 else 0)
        area, across, down = a[0] * b[1] - a[1] * b[0], b[0] - a[0], b[1] - a[1]
        for place in range(bisect_right(bearings, start), last):
            ray = place % len(bearings)
            slant = directions[ray][0] * down - directions[ray][1] * across
            if slant > 0 and area < lengths[ray] * slant:
                lengths[ray], stops[ray] = area / slant, number
    ends = []
    for ray, (x, y) in enumerate(directions):
        length = lengths[ray] * UNITS_PER_PIXEL
        ends.append(((eye[0] + round(x * length), eye[1] + round(y * length)), stops[ray]))
    return ends


def visible_area(eye: Point, centre: Point, radius: int, outlines: Sequence[Outline]) -> list[Point]:
    """Return the outline of the part of a disc that can be seen from the eye, which must lie in the disc."""
    edges = _facing_edges(eye, 2 * radius if eye != centre else radius, outlines)
    corners = dict.fromkeys([_bearing(corner) for edge in edges for corner in edge])
    grazing = [bearing + side for bearing in corners for side in (-_GRAZE, _GRAZE) if 0 < bearing + side < 4]
    ends = _cast(eye, centre, radius, edges, sorted([*_EVEN_BEARINGS, 4 - _GRAZE, _GRAZE, *grazing]))
    # A point between two others on the same edge adds nothing.
    return [
        point
        for ray, (point, stop) in enumerate(ends)
        if stop < 0 or ends[ray - 1][1] != stop or ends[(ray + 1) % len(ends)][1] != stop
    ]


def ray_ends(eye: Point, length: int, directions: Sequence[Point], outlines: Sequence[Outline]) -> list[Point]:
    """Return where a ray in each direction ends, in clockwise order from the right."""
    bearings = sorted([_bearing(to_pixels(direction)) for direction in directions])
    return [point for point, _ in _cast(eye, eye, length, _facing_edges(eye, length, outlines), bearings)]
