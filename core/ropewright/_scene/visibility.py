"""The area that can be seen from a point, found by casting rays.

No rule depends on it, so it works in floats, in pixels from the eye. It needs only arithmetic and square roots, which
give the same bits in Python and in JavaScript. In place of an angle it uses a bearing: the distance from 0 to 4 round
a diamond, clockwise from the right.
"""

from bisect import bisect_right
from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from ropewright._sim.geometry.lattice import UNITS_PER_PIXEL, XY, Point, box_contains, segment_box, subtract, to_pixels
from ropewright._sim.geometry.outline import Outline, wedges_at
from ropewright._sim.geometry.rings import corners_of

_EVEN_BEARINGS = [ray / 24 for ray in range(96)]  # These trace the round rim of a view.
_GRAZE = 1e-6  # A ray passes each corner by this bearing on either side.
_SHORT = 8  # An edge that is no longer than this, in px, is taken for part of a curve.
_RIM, _BLIND = -1, -2


class Edge(NamedTuple):
    start: XY
    end: XY
    start_bearing: float
    end_bearing: float


def _bearing(direction: XY) -> float:
    x, y = direction
    share = y / (abs(x) + abs(y)) if y != 0 else 0.0
    return 2 - share if x < 0 else share if y >= 0 else 4 + share


def _direction(bearing: float) -> XY:
    """Return the point of the diamond at this bearing."""
    if bearing < 2:
        return 1 - bearing, 1 - abs(1 - bearing)
    return bearing - 3, abs(3 - bearing) - 1


def facing_edges(eye: Point, reach: int, outlines: Sequence[Outline]) -> list[Edge]:
    """Return the edges that face the eye, each running clockwise about it. They hide all the others."""
    edges, box, (x, y) = [], segment_box(eye, eye, reach), eye
    for outline in outlines:
        for _, at, after in corners_of(outline.points) if box_contains(box, outline.box) else outline.corners_near(box):
            if (after[0] - x) * (at[1] - y) > (after[1] - y) * (at[0] - x):
                start = (after[0] - x) / UNITS_PER_PIXEL, (after[1] - y) / UNITS_PER_PIXEL
                end = (at[0] - x) / UNITS_PER_PIXEL, (at[1] - y) / UNITS_PER_PIXEL
                edges.append(Edge(start, end, _bearing(start), _bearing(end)))
    return edges


def _blind_arcs(eye: Point, outlines: Sequence[Outline]) -> list[XY]:
    """Return the pairs of bearings between which a ray starts inside a solid, as the rules of sight have it."""
    if any(outline.encloses(eye) for outline in outlines):
        return [(-1.0, 5.0)]
    return [(_bearing(to_pixels(first)), _bearing(to_pixels(last))) for first, last in wedges_at(outlines, eye)]


def _cast(
    eye: Point, centre: Point, radius: int, edges: list[Edge], blind: list[XY], bearings: list[float]
) -> list[tuple[XY, int]]:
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
    count = len(bearings)
    for number, (a, b, start, end) in enumerate(edges):
        last = bisect_right(bearings, end) + (count if start - end > 1 else 0)
        area, across, down = a[0] * b[1] - a[1] * b[0], b[0] - a[0], b[1] - a[1]
        for place in range(bisect_right(bearings, start), last):
            ray = place % count
            slant = directions[ray][0] * down - directions[ray][1] * across
            if slant > 0 and area < lengths[ray] * slant:
                lengths[ray], stops[ray] = area / slant, number
    return [((x * lengths[ray], y * lengths[ray]), stops[ray]) for ray, (x, y) in enumerate(directions)]


def _from_eye(eye: Point, offset: XY) -> Point:
    return eye[0] + round(offset[0] * UNITS_PER_PIXEL), eye[1] + round(offset[1] * UNITS_PER_PIXEL)


def _meeting(edges: list[Edge], first: int, second: int, centre: XY, radius: float) -> XY:
    """Return where the line of one edge meets that of the next, or the rim if that is one of the two."""
    (x, y), end, _, _ = edges[second if first == _RIM else first]
    across, down = end[0] - x, end[1] - y
    if first == _RIM or second == _RIM:
        off_x, off_y, square = centre[0] - x, centre[1] - y, across * across + down * down
        along = off_x * across + off_y * down
        root = sqrt(max(0.0, along * along + square * (radius * radius - off_x * off_x - off_y * off_y)))
        share = (along - root if first == _RIM else along + root) / square
    else:
        a, b, _, _ = edges[second]
        slant = across * (b[1] - a[1]) - down * (b[0] - a[0])
        share = ((a[0] - x) * (b[1] - a[1]) - (a[1] - y) * (b[0] - a[0])) / slant if slant != 0 else 0.0
    return x + share * across, y + share * down


def _rays_round(edges: list[Edge], blind: list[XY]) -> list[float]:
    """Return rising bearings, with one on either side of each corner.

    Along a curve, one after each corner is enough, since `_meeting` finds the corner itself.
    """
    starts, ends = {edge.start for edge in edges}, {edge.end for edge in edges}
    bearings = [each + side for arc in blind for each in arc for side in (-_GRAZE, _GRAZE)]
    for start, end, first, last in edges:
        bearings += [first + _GRAZE] if start in ends else [first - _GRAZE, first + _GRAZE]
        if end not in starts:
            bearings += [last - _GRAZE, last + _GRAZE]
        elif abs(end[0] - start[0]) + abs(end[1] - start[1]) > _SHORT:
            bearings.append(last - _GRAZE)
    return sorted([*_EVEN_BEARINGS, 4 - _GRAZE, _GRAZE, *[each for each in bearings if 0 < each < 4]])


def exposed_edges(eye: Point, centre: Point, radius: int, edges: list[Edge]) -> list[Edge]:
    """Return those of the facing edges that the others do not hide."""
    stops = {stop for _, stop in _cast(eye, centre, radius, edges, [], _rays_round(edges, []))}
    return [edge for number, edge in enumerate(edges) if number in stops]


def visible_area(
    eye: Point, centre: Point, radius: int, outlines: Sequence[Outline], edges: list[Edge] | None = None
) -> list[Point]:
    """Return the outline of the part of a disc that can be seen from the eye, which must lie in the disc.

    `edges` are the outlines' facing edges, or at least the exposed ones, if the caller has them already.
    """
    edges, blind = facing_edges(eye, 2 * radius, outlines) if edges is None else edges, _blind_arcs(eye, outlines)
    bearings = _rays_round(edges, blind)
    ends, points = _cast(eye, centre, radius, edges, blind, bearings), []
    for ray, (point, stop) in enumerate(ends):
        before = ends[ray - 1][1]
        if before != stop and bearings[ray] - bearings[ray - 1] > 3 * _GRAZE:
            # No outline ends between these two rays, so the things that stop them must meet there.
            x, y = _meeting(edges, before, stop, to_pixels(subtract(centre, eye)), radius / UNITS_PER_PIXEL)
            if bearings[ray - 1] < _bearing((x, y)) < bearings[ray]:
                points.append(_from_eye(eye, (x, y)))
        # A point between two others on the same edge adds nothing.
        if stop == _RIM or before != stop or ends[(ray + 1) % len(ends)][1] != stop:
            points.append(_from_eye(eye, point))
    return points


def ray_ends(eye: Point, length: int, directions: Sequence[Point], outlines: Sequence[Outline]) -> list[Point]:
    """Return where a ray in each direction ends, in clockwise order from the right."""
    bearings = sorted([_bearing(to_pixels(direction)) for direction in directions])
    edges, blind = facing_edges(eye, length, outlines), _blind_arcs(eye, outlines)
    return [_from_eye(eye, point) for point, _ in _cast(eye, eye, length, edges, blind, bearings)]
