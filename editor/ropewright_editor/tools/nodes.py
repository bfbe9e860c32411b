"""The handles on the points of shapes and paths, and adding a point."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice, pairwise

from ropewright import Corridor, LevelError, LevelObject, Wall
from ropewright._api.fields import format_number
from ropewright._api.geometry import (
    UNITS_PER_PIXEL,
    Point,
    add,
    curve_through,
    squared_distance,
    subtract,
    to_pixels,
    to_units,
)
from ropewright._api.objects import area_points, centre_line, centre_of, is_curved, motion_of, stops_of
from ropewright_editor.document.points import FIELDS, Field, PointSet, is_polygonal, spots_of, with_spots
from ropewright_editor.document.widths import width_of
from ropewright_editor.tools.grip import Handle, HandleDrag, Node, Reshaped
from ropewright_editor.tools.snapping import along_main_axis, nearest_on

_LEAST_GAP, _CROWDED_GAP = 14, 30  # screen px from one handle to the next
MOST_HANDLES = 2000
_HINT = "Drag the point; Shift keeps to one axis. Shift-click or drag a box to choose more. Delete removes them."
_CROWDED_HINT = "The points are crowded, so a drag moves the whole shape. Click this one first, or zoom in."


def _spaced(spots: Sequence[Point], gap: float) -> list[int]:
    """Return the indices of the points that lie at least this far from the one kept before them."""
    places = [0]
    for place, spot in enumerate(spots):
        if squared_distance(spot, spots[places[-1]]) >= gap * gap:
            places.append(place)
    return places


def _thinned(spots: Sequence[Point], zoom: float) -> tuple[list[int], bool]:
    """Return the indices of the points that get handles, and whether the points are too crowded to drag singly."""
    places = _spaced(spots, _LEAST_GAP * UNITS_PER_PIXEL / zoom)
    hidden = len(spots) - len(places)
    is_crowded = 6 * hidden > len(spots) and (hidden > 2 or len(places) == 1)
    return _spaced(spots, _CROWDED_GAP * UNITS_PER_PIXEL / zoom) if is_crowded else places, is_crowded


def _drag(points: PointSet, held: Point, axis_from: Point, pull: HandleDrag) -> Reshaped:
    target = pull.snapped()
    if pull.pointer.shift:
        target = add(axis_from, along_main_axis(subtract(target, axis_from)))
    shown = subtract(target, centre_of(points.thing)) if points.field == "path" else target
    try:
        return Reshaped([points.moved(subtract(target, held))], ", ".join(map(format_number, to_pixels(shown))))
    except LevelError as error:
        if not area_points(points.thing):
            raise
        return Reshaped([points.thing], str(error))  # The drag goes on, and may come to a place that is allowed.


def _handles_on(thing: LevelObject, field: Field, zoom: float, chosen: frozenset[int]) -> Iterator[Handle]:
    if not (spots := spots_of(thing, field)):
        return
    places, is_crowded = _thinned(spots, zoom)
    verb = "Move path point" if field == "path" else "Move corner" if is_polygonal(thing) else "Move point"
    for place in islice(dict.fromkeys([*sorted(chosen), *places]), MOST_HANDLES):
        spot, is_chosen = spots[place], place in chosen
        points = PointSet(thing, field, chosen if is_chosen else frozenset([place]))
        is_leg = field == "path" and len(points.places) == 1  # Shift keeps a path's leg level or upright
        axis_from = (spots[place - 1] if place else centre_of(thing)) if is_leg else spot
        is_shy = is_crowded and not is_chosen
        yield Handle(
            spot,
            "diamond" if field == "path" else "round",
            verb if len(points.places) == 1 else "Move points",
            _CROWDED_HINT if is_shy else _HINT,
            partial(_drag, points, spot, axis_from),
            node=Node(thing.id, field, place),
            is_chosen=is_chosen,
            is_shy=is_shy,
        )


def node_handles(thing: LevelObject, zoom: float, chosen: PointSet | None) -> Iterator[Handle]:
    for field in reversed(FIELDS):
        yield from _handles_on(thing, field, zoom, chosen.places if chosen and chosen.field == field else frozenset())


def _line_through(thing: LevelObject, field: Field) -> Sequence[Point]:
    """Return the object's line or path, flattened, with every point on it. A closed one ends where it began."""
    if field == "path":
        motion, centre = motion_of(thing), centre_of(thing)
        return [add(centre, stop) for stop in stops_of(motion)] if motion else []
    if is_polygonal(thing):
        spots = spots_of(thing, field)
        return curve_through(spots, is_closed=True) if is_curved(thing) else spots + spots[:1]
    return centre_line(thing) if isinstance(thing, Wall | Corridor) else []


def with_node_at(thing: LevelObject, point: Point, reach: int) -> PointSet | None:
    """Add a point to the object's edge, centre line or path, whichever lies here. Return None if none does."""
    for field in FIELDS:
        line, spots = _line_through(thing, field), spots_of(thing, field)
        feet = [nearest_on(a, b, point) if a != b else a for a, b in pairwise(line)]
        if not feet:
            continue
        leg = min(range(len(feet)), key=lambda number: squared_distance(feet[number], point))
        half = to_units(width_of(thing)) // 2 if field == "points" and isinstance(thing, Wall | Corridor) else 0
        if squared_distance(feet[leg], point) <= (reach + half) ** 2 and feet[leg] not in (line[0], *spots):
            place = 0
            for stop in line[: leg + 1]:  # a curve has many stops between two of its points
                while place < len(spots) and stop == spots[place]:
                    place += 1
            changed = with_spots(thing, field, [*spots[:place], feet[leg], *spots[place:]])
            return PointSet(thing, field, frozenset()).following(changed)
    return None
