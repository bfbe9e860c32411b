"""Floors: the paint or the tint of each, and the pattern of marks that says what it does."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from math import atan2, cos, degrees, dist, hypot, radians
from typing import Any

from ropewright._drawing.kept import kept
from ropewright._drawing.look import Look, faded
from ropewright._kinds import kind_of
from ropewright._kinds.floor import Floor
from ropewright._kinds.glyph import Colour, line, mixed_colour, polar
from ropewright._model.motion import pace_of
from ropewright._model.objects import LevelObject
from ropewright._model.shapes import outline_of, shape_fault
from ropewright._scene.floors import STEPS, cells_in, has_room_in, multiples, spot_at
from ropewright._scene.primitives import Figure, GlyphPart, Lines, Paint
from ropewright._scene.stage import Glyph, Pattern
from ropewright._sim.geometry.lattice import UNITS_PER_PIXEL, Box, Point, boxes_meet, cross, dot, to_point, turn
from ropewright._sim.geometry.outline import Outline
from ropewright._sim.geometry.rings import corners_of
from ropewright._sim.track import FINE

_PAINT, _SLOW, _FAST = Colour("#56d97f", "#1c9c4d"), Colour("#c9a36b", "#8a6428"), Colour("#f2dc62", "#a08400")
# These are distances from one mark to the next. A broad floor has fewer marks, since each is painted in every frame.
_LEAST_PITCH, _USUAL_PITCH, _MOST_PITCH = (pixels * UNITS_PER_PIXEL for pixels in (4, 52, 76))
_LEAST_ON_SCREEN = 16  # On the canvas, marks are left out until they are this many screen px apart.
_MOST_MARKS = 4000  # of one floor, in a picture
_BRISK = 240  # A chevron is sharper the faster its flow, up to about this many px/s.
_WAVES = "".join(f"M-0.7 {y}C-0.35 {y - 0.5:g} 0.35 {y + 0.5:g} 0.7 {y}" for y in (-0.24, 0.24))
_BARS = line((-0.25, -0.45), (-0.25, 0.45)) + line((0.25, -0.45), (0.25, 0.45))
_STREAKS = "".join(line((x - 0.45, y), (x + 0.45, y)) for x, y in ((0.3, -0.56), (0, 0), (-0.3, 0.56)))
_SLASH = line((-0.65, 0.65), (0.65, -0.65))


def colour_of_floor(floor: Floor, look: Look) -> str:
    """Return the floor's own colour, or else that of its sort."""
    sort = _PAINT if floor.is_paint else _SLOW if floor.speed < 1 else _FAST
    return floor.color or look.shade(kind_of(floor).colour if any(floor.flow) else sort)


def _chevron(flow: tuple[float, float]) -> str:
    heading, spread = degrees(atan2(flow[1], flow[0])), 58 - 30 * min(1, hypot(*flow) / _BRISK)
    tip = polar(0.45 * cos(radians(spread)) + 0.05, heading)
    ends = [polar(0.9, heading + 180 + side * spread) for side in (-1, 1)]
    return line((tip[0] + ends[0][0], tip[1] + ends[0][1]), tip, (tip[0] + ends[1][0], tip[1] + ends[1][1]))


@lru_cache(maxsize=256)
def _glyphs(speed: float, flow: tuple[float, float], ink: str) -> tuple[list[Glyph], list[Glyph]]:
    """Return the marks of a floor that is on, and those of one that is off, which are thin and struck through."""
    paths = [_chevron(flow)] if any(flow) else []
    paths += [] if speed == 1 else [_STREAKS if speed > 1 else _WAVES if speed else _BARS]
    marks = [GlyphPart(path, "", ink, 0.2) for path in paths]
    return [(mark,) for mark in marks], [(GlyphPart(path + _SLASH, "", faded(ink, 0.75), 0.1),) for path in paths]


def glyphs_of_floor(floor: Floor, look: Look) -> tuple[list[Glyph], list[Glyph]]:
    """Return the marks that take turns on the floor while it is on, and those for while it is off."""
    colour = colour_of_floor(floor, look)
    ink = mixed_colour(colour, look.colours.ink, 0.5) if floor.color else colour
    return _glyphs(floor.speed, floor.flow, mixed_colour(look.colours.floor, ink, 0.7))


def _middle_of_marks(places: list[float], pitch: float) -> float:
    """Return the place of one mark, for a row of them that is centred between the least place and the greatest."""
    low, high = min(places), max(places)
    return (low + high) / 2 + (0 if int((high - low) / pitch + 0.01) % 2 else pitch / 2)


def _layout(floor: Floor) -> tuple[Outline, Point, Point, int] | None:
    """Return the floor's outline with the origin, the step and the radius of its marks. A narrow one has small ones."""
    if floor.is_paint or shape_fault(floor):
        return None
    ring = outline_of(floor)
    edges = list(pairwise([*ring, ring[0]]))
    thickness = sum(cross(a, b) for a, b in edges) / sum(dist(a, b) for a, b in edges)
    is_convex = all(turn(*corner) >= 0 for corner in corners_of(ring))
    pitch = min(
        max(thickness if is_convex else thickness * 2 / 3, _LEAST_PITCH), max(_USUAL_PITCH, thickness / 4), _MOST_PITCH
    )
    radius = round(pitch / STEPS)
    step = to_point(polar(radius / UNITS_PER_PIXEL, degrees(atan2(floor.flow[1], floor.flow[0]))))
    along, across = (
        _middle_of_marks([measure(step, point) / dot(step, step) for point in ring], STEPS) for measure in (dot, cross)
    )
    origin = round(step[0] * along - step[1] * across), round(step[1] * along + step[0] * across)
    return Outline(ring), origin, step, radius


def pattern_of(floor: Floor, look: Look) -> Pattern | None:
    """Return the floor's marks, or None if it is only paint or has no valid shape."""
    if (layout := kept(_layout, floor)) is None:
        return None
    outline, origin, step, radius = layout
    pace = min(pace_of(hypot(*floor.flow)), radius * FINE)  # Faster marks would seem to stand still or go backwards.
    return Pattern(floor.id, outline.points, outline.box, origin, step, radius, pace, *glyphs_of_floor(floor, look))


def patterns_of(things: Iterable[LevelObject], look: Look) -> list[Pattern]:
    return [pattern for thing in things if isinstance(thing, Floor) and (pattern := pattern_of(thing, look))]


def draw_floor(floor: Floor, look: Look) -> Lines:
    """Return a floor without its marks. One that is more than paint has an edge, which is dashed if it can be off."""
    colour, ground = colour_of_floor(floor, look), look.colours.floor
    if floor.is_paint:
        fill = floor.color or mixed_colour(ground, colour, 0.22)
        paint = Paint(fill, fill)  # A thin edge in its own colour hides the seam between two.
    else:
        fill = faded(mixed_colour(ground, colour, 0.35 if floor.color else 0.16), 0.8)
        paint = Paint(fill, mixed_colour(ground, colour, 0.6), 1, (5, 4) if floor.when else ())
    return Lines([outline_of(floor)] if floor.points else [], paint, True)


def draw_marks_at_rest(floor: Floor, look: Look, view: Box, zoom: float) -> list[Any]:
    """Return the floor's marks within the view, as they are when play begins if it is on. Walls are to cover them."""
    if (pattern := pattern_of(floor, look)) is None or not boxes_meet(pattern.box, view):
        return []
    outline, cells, stride = Outline(pattern.outline), cells_in(pattern, view), 1
    pitch = STEPS * pattern.radius * zoom / UNITS_PER_PIXEL
    while pitch * stride < _LEAST_ON_SCREEN or cells.count_at(stride) > _MOST_MARKS:
        stride *= 2
    spots = (
        (pattern.glyphs[(column + row) // stride % len(pattern.glyphs)], spot_at(pattern, STEPS * column, row))
        for row in multiples(cells.first_row, cells.last_row, stride)
        for column in multiples(cells.first_column, cells.last_column, stride)
    )
    return [Figure(glyph, spot, pattern.radius) for glyph, spot in spots if has_room_in(outline, spot, pattern.radius)]
