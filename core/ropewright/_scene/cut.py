"""The mark on the place where a blade has cut the rope."""

from collections.abc import Sequence
from itertools import pairwise
from math import isqrt

from ropewright._scene.primitives import EAST, Figure, GlyphPart
from ropewright._scene.stage import Colours
from ropewright._sim.data import Disc
from ropewright._sim.geometry.lattice import Point, add, dot, scaled, squared_distance, subtract

_ROUNDING = 50  # The game stops within this many units of the touch.
_MARK = 9.0  # This is the radius of the mark on a cut, in screen px.
_CROSS = "M-1 -1L1 1M-1 1L1 -1"


def _nearest_on(a: Point, b: Point, point: Point) -> Point:
    edge = subtract(b, a)
    along, span = dot(edge, subtract(point, a)), dot(edge, edge)
    return a if along <= 0 else b if along >= span else add(a, scaled(edge, along, span))


def place_of_cut(line: Sequence[Point], blades: Sequence[Disc]) -> Point:
    """Return where the rope touches the nearest of these blades, or that blade's centre if it has passed right over."""
    places = [
        (isqrt(squared_distance(near, centre)) - radius, near, centre)
        for _, centre, radius in blades
        for near in [_nearest_on(a, b, centre) for a, b in pairwise([*line, line[-1]])]
    ]
    gap, on_rope, middle = min(places)
    return on_rope if gap <= _ROUNDING else middle


def draw_cut(place: Point, colours: Colours) -> Figure:
    """Return a cross, which has a rim so that it stands out from the blade as well as from the floor."""
    glyph = (GlyphPart(_CROSS, "", colours.floor, 0.75), GlyphPart(_CROSS, "", colours.ink, 0.36))
    return Figure(glyph, place, 0, EAST, 1.0, _MARK, _MARK)
