"""What can be seen from a point, found by casting rays.

No rule depends on it, so it works in floats, in pixels from the eye. It needs only arithmetic and square roots, which
give the same bits in Python and in JavaScript. In place of an angle it uses a bearing: the distance from 0 to 4 round
a diamond, clockwise from the right.
"""

from bisect import bisect_right
from collections.abc import Sequence
from math import sqrt

from ropewright._sim.geometry.lattice import UNITS_PER_PIXEL, XY, Point, segment_box, subtract, to_pixels
from ropewright._sim.geometry.outline import Outline, wedges_at

Edge = tuple[XY, XY]

_EVEN_BEARINGS = [ray / 24 for ray in range(96)]  # These trace the round rim of a view.
_GRAZE = 1e-6  # A ray passes each corner by this bearing on either side.
_RIM, _BLIND = -1, -2


def _bearing(direction: XY) -> float:
    x, y = direction
    share = y / (abs(x) + abs(y)) if y != 0 else 0.0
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


def _blind_arcs(eye: Point, outlines: Sequence[Outline]) -> list[XY]:
    """Return the pairs of bearings between which a ray starts inside a solid, as the rules of sight have it."""
    if any(outline.encloses(eye) for outline in outlines):
        return [(-1.0, 5.0)]
    return [(_bearing(to_pixels(first)), _bearing(to_pixels(last))) for first, last in wedges_at(outlines, eye)]


def _cast(
    eye: Point, centre: Point, radius: int, edges: list[Edge], blind: list[XY], bearings: list[float]
) -> list[tuple[Point, int]]:
    """Return where each ray ends within the disc, and the number of the edge that stops it, or _RIM or _BLIND.

    The bearings must rise, so that each edge is tried only against the rays that it spans.
    """
    directions, lengths, stops = [_direction(bearing) for bearing in bearings], [], [_RIM for _ in bearings]
    (away_x, away_y), reach = to_pixels(subtract(centre, eye)), radius / UNITS_PER_PIXEL
    room = max(0.0, reach * reach - away_x * away_x - away_y * away_y)
    for x, y in directions:
        along, square = x * away_x + y * away_y, x * x + y * y
        lengths.append((along + sqrt(along * along + square * room)) / square)
    for start, end in blind:
        for ray, bearing in enumerate(bearings):
            if (start < bearing <= end) if start < end else (bearing > start or bearing <= end):
                lengths[ray], stops[ray] = 0.0, _BLIND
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


def _meeting(edges: list[Edge], first: int, second: int, centre: XY, radius: float) -> XY:
    """Return where the line of one edge meets that of the next, or the rim if that is one of the two."""
    (x, y), end = edges[second if first == _RIM else first]
    across, down = end[0] - x, end[1] - y
    if first == _RIM or second == _RIM:
        off_x, off_y, square = centre[0] - x, centre[1] - y, across * across + down * down
        along = off_x * across + off_y * down
        root = sqrt(max(0.0, along * along + square * (radius * radius - off_x * off_x - off_y * off_y)))
        share = (along - root if first == _RIM else along + root) / square
    else:
        a, b = edges[second]
        slant = across * (b[1] - a[1]) - down * (b[0] - a[0])
        share = ((a[0] - x) * (b[1] - a[1]) - (a[1] - y) * (b[0] - a[0])) / slant if slant != 0 else 0.0
    return x + share * across, y + share * down


def visible_area(eye: Point, centre: Point, radius: int, outlines: Sequence[Outline]) -> list[Point]:
    """Return the outline of the part of a disc that can be seen from the eye, which must lie in the disc."""
    edges, blind = _facing_edges(eye, 2 * radius if eye != centre else radius, outlines), _blind_arcs(eye, outlines)
    corners = [_bearing(corner) for edge in edges for corner in edge] + [bearing for arc in blind for bearing in arc]
    grazing = [at + side for at in dict.fromkeys(corners) for side in (-_GRAZE, _GRAZE) if 0 < at + side < 4]
    bearings = sorted([*_EVEN_BEARINGS, 4 - _GRAZE, _GRAZE, *grazing])
    ends, points = _cast(eye, centre, radius, edges, blind, bearings), []
    for ray, (point, stop) in enumerate(ends):
        before = ends[ray - 1][1]
        if before != stop and bearings[ray] - bearings[ray - 1] > 3 * _GRAZE:
            # No corner lies between these two rays, so the things that stop them must cross there.
            x, y = _meeting(edges, before, stop, to_pixels(subtract(centre, eye)), radius / UNITS_PER_PIXEL)
            if bearings[ray - 1] < _bearing((x, y)) < bearings[ray]:
                points.append((eye[0] + round(x * UNITS_PER_PIXEL), eye[1] + round(y * UNITS_PER_PIXEL)))
        # A point between two others on the same edge adds nothing.
        if stop == _RIM or before != stop or ends[(ray + 1) % len(ends)][1] != stop:
            points.append(point)
    return points


def ray_ends(eye: Point, length: int, directions: Sequence[Point], outlines: Sequence[Outline]) -> list[Point]:
    """Return where a ray in each direction ends, in clockwise order from the right."""
    bearings = sorted([_bearing(to_pixels(direction)) for direction in directions])
    edges, blind = _facing_edges(eye, length, outlines), _blind_arcs(eye, outlines)
    return [point for point, _ in _cast(eye, eye, length, edges, blind, bearings)]
