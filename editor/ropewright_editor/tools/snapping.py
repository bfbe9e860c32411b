"""Snapping to the grid, and to other objects' corners and edges."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from math import isqrt
from typing import NamedTuple

from ropewright import Instance, LevelObject, Solid
from ropewright._api.geometry import (
    UNITS_PER_PIXEL,
    Point,
    add,
    box_around,
    box_corners,
    corners_of,
    divide_rounded,
    dot,
    meeting,
    scaled,
    squared_distance,
    subtract,
)
from ropewright._api.levels import area_of
from ropewright._api.objects import Region, area_points, centre_of, is_curved, outline_of
from ropewright_editor.document.document import Document
from ropewright_editor.document.points import is_closed, spots_of
from ropewright_editor.scenery.picking import parts_of
from ropewright_editor.tools.pointer import Pointer

_REACH = 7  # screen px within which an object attracts
_GUIDE_REACH = 240  # screen px within which an upright or level edge attracts along its line
_MOST_POINTS = 4000  # with more in reach the view is too crowded to aim at one

Segment = tuple[Point, Point]


class Snap(NamedTuple):
    point: Point
    guides: tuple[Segment, ...] = ()  # what it snapped to; a corner is a segment of no length


@dataclass
class Snapping:
    """The designer's settings for snapping. Holding Ctrl suspends them."""

    grid: int = 20 * UNITS_PER_PIXEL
    to_grid: bool = True
    to_objects: bool = True

    def pitch(self, pointer: Pointer) -> int:
        """Return the step that positions are rounded to: the grid's, or else as fine a one as the zoom shows."""
        if self.to_grid and not pointer.ctrl:
            return self.grid
        return UNITS_PER_PIXEL if pointer.zoom < 4 else 10 if pointer.zoom < 30 else 1

    def length(self, centre: Point, pointer: Pointer) -> int:
        """Return the distance from the centre to the pointer, in steps of half a cell, and never zero."""
        pitch = self.pitch(pointer)
        pitch = pitch // 2 if pitch == self.grid else pitch
        return max(1, divide_rounded(isqrt(squared_distance(centre, pointer.at)), pitch)) * pitch

    def snap(self, document: Document, pointer: Pointer, ignored: Container[str] = ()) -> Snap:
        """Snap the pointer to the grid, or to an object that is in reach and nearer."""
        at, pitch = pointer.at, self.pitch(pointer)
        gridded = divide_rounded(at[0], pitch) * pitch, divide_rounded(at[1], pitch) * pitch
        if pointer.ctrl or not self.to_objects:
            return Snap(gridded)
        reach, on_grid = pointer.units(_REACH), pitch == self.grid
        limit = min(reach * reach, squared_distance(at, gridded)) if on_grid else reach * reach
        edges = list(_edges_near(document, pointer, ignored))
        gap, corner = min(((squared_distance(at, a), a) for a, _ in edges), default=(limit + 1, at))
        if gap <= limit:
            return Snap(corner, ((corner, corner),))
        if on_grid and pointer.is_near(gridded, _REACH / 2):
            return Snap(gridded)
        slanted = ((nearest_on(a, b, at), (a, b)) for a, b in edges if a[0] != b[0] and a[1] != b[1])
        foot, edge = min(slanted, key=lambda pair: squared_distance(at, pair[0]), default=(at, None))
        if edge and squared_distance(at, foot) <= limit:
            return Snap(foot, (edge,))
        if on_grid:  # the grid is only given up for an edge that is at hand
            edges = [(a, b) for a, b in edges if pointer.is_near(nearest_on(a, b, at) if a != b else a, 2 * _REACH)]
        return _aligned(edges, at, gridded, reach, on_grid)


def _edges_near(document: Document, pointer: Pointer, ignored: Container[str]) -> Iterator[Segment]:
    yield from ((a, b) for _, a, b in corners_of(box_corners(area_of(document.settings))))
    wide, close = (box_around([pointer.at], pointer.units(reach)) for reach in (_GUIDE_REACH, 2 * _REACH))
    stack = document.shown_within(wide)
    if len(stack) > _MOST_POINTS // 8:
        stack = stack.within(box_around([pointer.at], pointer.units(_REACH)))
    column, row = (close[0], wide[1], close[2], wide[3]), (wide[0], close[1], wide[2], close[3])
    budget = _MOST_POINTS
    for thing in stack.where(meeting(stack.bodies, column) | meeting(stack.bodies, row)).things:
        if thing.id not in ignored and budget > 0:
            parts = parts_of(document, thing) if isinstance(thing, Instance) else [thing]
            edges = list(islice((edge for part in parts for edge in _edges_of(part)), budget))
            budget -= len(edges)
            yield from edges


def corners_for(thing: LevelObject) -> Sequence[Point]:
    """Return the points by which an object snaps and is snapped to. A curve's are the ones that were drawn."""
    if is_curved(thing) or area_points(thing):
        return spots_of(thing, "points")
    return outline_of(thing) if isinstance(thing, Solid | Region) and outline_of(thing) else [centre_of(thing)]


def _edges_of(thing: LevelObject) -> Iterator[Segment]:
    points = corners_for(thing)
    if getattr(thing, "smooth", False):
        return zip(points, points, strict=True)
    if is_curved(thing) and not is_closed(thing, "points"):
        return pairwise([*points, points[-1]])
    return ((a, b) for _, a, b in corners_of(points))


def nearest_on(a: Point, b: Point, point: Point) -> Point:
    edge = subtract(b, a)
    span = dot(edge, edge)
    return add(a, scaled(edge, min(span, max(0, dot(edge, subtract(point, a)))), span))


def _aligned(edges: list[Segment], at: Point, gridded: Point, reach: int, on_grid: bool) -> Snap:
    """Snap each coordinate by itself to the line of an upright or a level edge."""
    point, sources = list(gridded), []
    for axis in (0, 1):
        limit = min(reach, abs(at[axis] - gridded[axis]) - 1) if on_grid else reach
        lines = [a for a, b in edges if a != b and a[axis] == b[axis] and abs(a[axis] - at[axis]) <= limit]
        if lines:
            source = min(lines, key=lambda a: (abs(a[axis] - at[axis]), squared_distance(a, at)))
            point[axis] = source[axis]
            sources.append(source)
    snapped = point[0], point[1]
    return Snap(snapped, tuple((source, snapped) for source in sources))


def along_main_axis(step: Point) -> Point:
    return (step[0], 0) if abs(step[0]) >= abs(step[1]) else (0, step[1])
