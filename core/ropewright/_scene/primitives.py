"""The primitives: all that a painter needs to understand.

Places and radii are in units of 0.01 px of the level. The widths of lines, their dashes and the limits on a size are
in pixels of the screen, at any zoom. A colour is "#rrggbb", or "#rrggbbaa" with an opacity, or empty for none.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ropewright._sim.data import Disc
from ropewright._sim.geometry.lattice import Box, Point

EAST: Point = (1, 0)
GAZE = 0.13  # A part that looks is shifted by this share of its figure's radius.
THIN_LINE = 1.4  # This is the width, in screen px, of a part's stroke that has no width of its own.
STRIPE = 10  # Stripes repeat after this many screen px. They cover 3 px of each row, and turn with their shape.


class Paint(NamedTuple):
    """A fill, and the stroke that is drawn over it. Joins are round, and the ends of lines are flat."""

    fill: str = ""
    stroke: str = ""
    width: float = 1.0
    dashes: Sequence[float] = ()
    stripes: str = ""


class Lines(NamedTuple):
    """A set of polylines. Closed ones are filled together, by the even-odd rule."""

    lines: Sequence[Sequence[Point]]
    paint: Paint
    is_closed: bool = False


class Mass(NamedTuple):
    """Boxes and clockwise polygons that are painted as one opaque shape, with a stroke only round the whole."""

    boxes: Sequence[Box]
    polygons: Sequence[Sequence[Point]]
    paint: Paint


class Discs(NamedTuple):
    """Discs that are filled as one shape, so that a tint is no deeper where they overlap. Each is stroked."""

    discs: Sequence[Disc]
    paint: Paint
    least: float = 0.0  # No radius is smaller than this on the screen.


class GlyphPart(NamedTuple):
    """A part of a symbol, about (0, 0) with radius 1. Its stroke has round ends, and scales with the symbol."""

    path: str  # SVG path data with absolute M, L, C and Z only, which is filled by the even-odd rule.
    fill: str = ""
    stroke: str = ""
    width: float = 0.0
    follows: str = ""  # It is "turning" to the way that its figure faces, or "looking" that way, or neither.
    image: str = ""  # The name of an image, which takes the place of the path and is fitted to the diameter.


class Figure(NamedTuple):
    """A symbol at a place. Many figures share one glyph, so a painter may keep pictures of it."""

    glyph: tuple[GlyphPart, ...]
    centre: Point
    radius: int
    facing: Point = (1, 0)
    opacity: float = 1.0
    least: float = 3.0  # These two bound its radius on the screen.
    most: float = 1e9
    shift: tuple[float, float] = (0.0, 0.0)  # Its centre is moved by these multiples of that radius.


class TextLine(NamedTuple):
    """A line of bold sans-serif text, centred on x = 0. It is squeezed if it would be wider than `room`."""

    words: str
    baseline: int
    size: int
    room: int
    colour: str
    is_right_to_left: bool


class Bitmap(NamedTuple):
    """An image that is stretched over a box, or repeats in it at its own size. It is crisp when enlarged."""

    image: str
    box: Box
    is_tiled: bool = False
    is_flipped: bool = False


class Group(NamedTuple):
    """Primitives that are turned about a pivot, then moved by an offset, and each faded."""

    primitives: Sequence[Any]
    clip: Box | None = None  # Nothing is painted outside this box, which does not move with them.
    opacity: float = 1.0
    offset: Point = (0, 0)
    angle: int = 0  # Clockwise, in the steps of `_sim.geometry.angles`.
    pivot: Point = (0, 0)


def circle(centre: Point, radius: int, paint: Paint, least: float = 0.0) -> Discs:
    return Discs([Disc("", centre, radius)], paint, least)


def chevron(colour: str, tip: Point, direction: Point, size: int, most: float) -> Figure:
    """Return an open arrowhead, which is at most `most` screen px long."""
    glyph = (GlyphPart("M-0.5 0.75L0.5 0L-0.5 -0.75", "", colour, 0.28, "turning"),)
    return Figure(glyph, tip, size, direction, 1.0, 0.0, most)
