"""The areas of markers: a tinted patch with an edge and its kind's pattern, and a place in it for the symbol."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil, sqrt
from typing import Any

import shapely

from ropewright._drawing.look import Look, faded
from ropewright._drawing.places import spot_of
from ropewright._geometry.regions import Ring, polygons_in
from ropewright._kinds import kind_of
from ropewright._kinds.glyph import glyph_radius
from ropewright._model.objects import LevelObject
from ropewright._model.shapes import area_outline, centre_of, swept_bounds
from ropewright._scene.primitives import Lines, Paint
from ropewright._scene.stage import AreaLooks
from ropewright._sim.geometry.lattice import UNITS_PER_PIXEL, XY, Point, box_around, subtract, to_units

_CELL = 20 * UNITS_PER_PIXEL  # The pattern repeats after this length.
_MOST_CELLS = 400  # The cells of a larger area grow.
_CLEARING = 1.25  # The pattern keeps this many radii from the middle of the symbol.


def _tiles(ring: Ring, tile: tuple[tuple[XY, ...], ...]) -> Iterator[shapely.Polygon]:
    """Yield the shapes of a pattern that is centred on the ring's box, and covers it."""
    left, top, right, bottom = box_around(ring)
    width, height = right - left, bottom - top
    cell = max(_CELL, sqrt(width * height / _MOST_CELLS), max(width, height) / _MOST_CELLS)
    columns, rows = ceil(width / cell), ceil(height / cell)
    left, top = round((left + right - columns * cell) / 2), round((top + bottom - rows * cell) / 2)
    for column in range(columns):
        for row in range(rows):
            for shape in tile:
                yield shapely.Polygon([(left + (column + x) * cell, top + (row + y) * cell) for x, y in shape])


@lru_cache(maxsize=256)
def _pattern(ring: Ring, tile: tuple[tuple[XY, ...], ...], symbol: Point, radius: int) -> list[list[Point]]:
    """Return the pattern's shapes, cut to the ring and clear of the symbol."""
    room = shapely.Polygon(ring).difference(shapely.Point(symbol).buffer(_CLEARING * radius, quad_segs=6))
    cut = shapely.intersection(list(_tiles(ring, tile)), room)
    edges = (edge for each in cut for part in polygons_in(each) for edge in (part.exterior, *part.interiors))
    return [[(round(x), round(y)) for x, y in edge.coords[:-1]] for edge in edges]


def draw_area(marker: LevelObject, look: Look, state: str = "plain") -> list[Any]:
    """Return a marker's area at its drawn place, or nothing if it has none.

    One that is "lit" is filled, with a thick edge and its pattern cut out. A "dim" one is faint, with a broken edge.
    """
    if not (ring := area_outline(marker)):
        return []
    colour = look.colour_of(marker)
    shapes = _pattern(ring, kind_of(marker).pattern, spot_of(marker), to_units(glyph_radius(marker)))
    fill, marks, edge = {
        "plain": (faded(colour, 0.16), faded(colour, 0.24), Paint("", colour, 1.6)),
        "lit": (faded(colour, 0.55), faded(look.colours.floor, 0.55), Paint("", colour, 3.5)),
        "dim": (faded(colour, 0.07), faded(colour, 0.12), Paint("", faded(colour, 0.7), 1.2, (5, 4))),
    }[state]
    return [Lines([ring], Paint(fill), True), Lines(shapes, Paint(marks), True), Lines([ring], edge, True)]


def area_looks(marker: LevelObject, look: Look) -> AreaLooks | None:
    if not area_outline(marker):
        return None
    plain, lit, dim = (draw_area(marker, look, state) for state in ("plain", "lit", "dim"))
    symbol = spot_of(marker)
    return AreaLooks(swept_bounds(marker), symbol, subtract(symbol, centre_of(marker)), plain, lit, dim)
