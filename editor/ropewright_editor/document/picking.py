"""Which objects lie under the pointer or in a box."""

from collections.abc import Sequence

import shapely

from ropewright import LevelObject, Solid
from ropewright._editor_api import (
    ORIGIN,
    Box,
    Marker,
    Outline,
    Point,
    box_around,
    box_corners,
    centre_of,
    corners_of,
    first_touch,
    glyph_radius,
    lying_within,
    meeting,
    outline_of,
    squared_distance,
    to_units,
)
from ropewright_editor.document.circuit import Wire
from ropewright_editor.document.document import Document
from ropewright_editor.document.index import MOVES, UPRIGHT
from ropewright_editor.document.places import away_at


def is_near(thing: LevelObject, point: Point, reach: int, placed: Sequence[Point] = ()) -> bool:
    """`placed` is its outline or its centre, if it is away from its drawn place."""
    if isinstance(thing, Solid):
        return Outline(placed or outline_of(thing) or [ORIGIN]).compare_distance(point, reach) <= 0
    assert isinstance(thing, Marker)
    return (
        squared_distance(placed[0] if placed else centre_of(thing), point)
        <= (to_units(glyph_radius(thing)) + reach) ** 2
    )


def things_at(document: Document, point: Point, reach: int, tick: int = 0) -> list[LevelObject]:
    """From the top down: movers as shown at this tick, markers, then solids. A direct hit beats a near one."""
    box = box_around([point], reach)
    stack = document.index.within(box)
    near = reversed(stack.where(meeting(stack.bodies, box)).things)
    found = [thing for thing in near if document.is_editable(thing) and is_near(thing, point, reach)]
    found.sort(key=lambda thing: (isinstance(thing, Solid), not is_near(thing, point, 0)))
    away = (thing for thing in stack.having(MOVES).things if thing not in found and document.is_editable(thing))
    return [
        thing for thing in away if (points := away_at(thing, tick)) and is_near(thing, point, reach, points)
    ] + found


def wire_at(document: Document, point: Point, reach: int, tick: int = 0) -> Wire | None:
    """The nearest, of those whose ends can be edited."""

    def gap(wire: Wire) -> float:
        return float(shapely.LineString(wire.curve).distance(shapely.Point(point)))

    box = box_around([point], reach)
    wires = (wire for wire in document.circuit.wires_at(tick) if wire.may_meet(box))
    editable = (wire for wire in wires if all(map(document.is_editable, wire.ends)))
    nearest = min(editable, key=gap, default=None)
    return nearest if nearest and gap(nearest) <= reach else None


def _meets_edge(thing: LevelObject, box: Box) -> bool:
    if isinstance(thing, Solid):
        outline = [Outline(outline_of(thing))]
        return any(first_touch(outline, a, b, 0) for _, a, b in corners_of(box_corners(box)))
    assert isinstance(thing, Marker)
    x, y = centre_of(thing)
    return is_near(thing, (min(max(x, box[0]), box[2]), min(max(y, box[1]), box[3])), 0)


def ids_in(document: Document, box: Box) -> list[str]:
    """Of the objects that the box touches."""
    stack = document.index.touching(box)
    is_met = (stack.traits & UPRIGHT != 0) | lying_within(stack.bodies, box)
    is_met[~is_met] = [_meets_edge(thing, box) for thing in stack.where(~is_met).things]
    return stack.where(is_met).ids
