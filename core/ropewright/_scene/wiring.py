"""Wires, and the tags that show an object's signals and its order."""

from math import isqrt
from typing import Any

from ropewright._scene.dial import draw_dial
from ropewright._scene.moment import Moment, place_of
from ropewright._scene.primitives import EAST, Figure, Lines, Paint, chevron, circle
from ropewright._scene.stage import Label, Tag, Wire
from ropewright._sim.conditions import holds
from ropewright._sim.geometry.lattice import (
    UNITS_PER_PIXEL,
    Box,
    Point,
    boxes_meet,
    divide_rounded,
    segment_box,
    squared_distance,
    step_towards,
    subtract,
)

TAG_RADIUS = 11 * UNITS_PER_PIXEL
_LARGEST_TAG = 14.0  # This is a radius in screen px.
_LEAST_TAG_ZOOM = 0.2  # Further out, tags would hide the level.
_MOST_SAG = 35 * UNITS_PER_PIXEL  # A long wire would leave the level if it sagged in proportion.
_CHORDS = 16


def wire_curve(start: Point, end: Point) -> list[Point]:
    """Return a line that sags downwards, so that it is not taken for a rope or a path."""
    (x, y), (across, down), length = start, subtract(end, start), max(1, isqrt(squared_distance(start, end)))
    sag, whole = min(length * 12 // 100, _MOST_SAG) * (4 if across >= 0 else -4), _CHORDS * _CHORDS * length
    points = []
    for step in range(_CHORDS + 1):
        along, aside = step * _CHORDS * length / whole, sag * step * (_CHORDS - step) / whole
        points.append((x + round(across * along - down * aside), y + round(down * along + across * aside)))
    return points


def wire_may_meet(start: Point, end: Point, box: Box) -> bool:
    return boxes_meet(segment_box(start, end, _MOST_SAG), box)


def _from_rim(line: list[Point], radius: int) -> list[Point]:
    """Return the line without the part that lies within this radius of its first point."""
    rest = [point for point in line if squared_distance(point, line[0]) > radius * radius]
    return [step_towards(line[0], rest[0], radius), *rest] if rest else []


def draw_wire(wire: Wire, start: Point, end: Point, is_lit: bool) -> list[Any]:
    """A lit wire is dashed, since a whole yellow line would pass for the rope."""
    line = _from_rim(list(reversed(wire_curve(start, end))), wire.end.radius or TAG_RADIUS // 2)
    line = _from_rim([start, *reversed(line)], wire.start.radius)
    if len(line) < 4:
        return []
    colour, middle = wire.colour + ("ee" if is_lit else "88"), len(line) // 2
    primitives = [
        Lines([line], Paint("", colour, 1.8, (7, 4)) if is_lit else Paint("", colour)),
        chevron(colour, line[middle], subtract(line[middle + 1], line[middle - 1]), 450, 5.0),
    ]
    return primitives if wire.start.id else [*primitives, circle(start, 250, Paint(wire.colour), 2.0)]


def _state_of(tag: Tag, name: str, moment: Moment) -> int:
    """Return the place of the glyph that the tag shows now."""
    if tag.shows == "sending":
        return 1 if name in moment.sending else 0
    if tag.shows == "touch":
        return 2 if name in moment.out_of_order else 1 if name in moment.touched else 0
    if tag.shows == "forbidden":
        return 1 if name in moment.forbidden else 0
    if tag.shows == "barred":
        return 1 if moment.forbidden else 0
    last, count = len(tag.glyphs) - 1, len([sender for sender in tag.senders if sender in moment.sending])
    if holds(tag.condition, moment.signals):
        return last
    return min(last - 1, max(1, divide_rounded(count * last, len(tag.senders)))) if count else 0


def _least_radius(zoom: float) -> float:
    """Return the least radius of a tag, in screen px."""
    return min(7.5, 19 * zoom)


def draw_label(label: Label, moment: Moment, view: Box, zoom: float) -> list[Any]:
    """Return the row of tags, which lies on a solid and above a marker, with any dial under it."""
    (x, y), name = place_of(label.spot, moment), label.spot.id
    centre = x, y - label.spot.radius * 11 // 10
    if zoom < _LEAST_TAG_ZOOM or not boxes_meet(segment_box(centre, centre, 8 * TAG_RADIUS * len(label.tags)), view):
        return []
    primitives: list[Any] = []
    if label.dial:
        wound = moment.wound.get(name, 0) if moment.wound else 0
        primitives += draw_dial(label.dial, centre, wound, name in moment.touched or name in moment.sending)
    for tag, shift in zip(label.tags, label.shifts, strict=True):
        if glyph := tag.glyphs[_state_of(tag, name, moment)]:
            primitives.append(Figure(glyph, centre, TAG_RADIUS, EAST, 1.0, _least_radius(zoom), _LARGEST_TAG, shift))
    return primitives


def draw_caption(label: Label, moment: Moment, view: Box, zoom: float) -> list[Figure]:
    """Return the number that hangs under a marker, if it has one."""
    (x, y), size = place_of(label.spot, moment), label.caption_size
    top = x, y + label.spot.radius * 11 // 10
    if not label.caption or zoom < _LEAST_TAG_ZOOM or not boxes_meet(segment_box(top, top, 16 * TAG_RADIUS), view):
        return []
    least, shift = _least_radius(zoom) * size, (0.0, 0.9 / size)
    return [Figure(label.caption, top, round(TAG_RADIUS * size), EAST, 1.0, least, _LARGEST_TAG * size, shift)]
