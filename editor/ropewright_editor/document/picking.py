"""Which objects lie under the pointer or in a box."""

from ropewright import LevelObject, Solid
from ropewright._geometry.lattice import (
    ORIGIN,
    Box,
    Point,
    box_around,
    box_contains,
    box_corners,
    boxes_meet,
    squared_distance,
    subtract,
    to_units,
)
from ropewright._geometry.outline import Outline
from ropewright._geometry.polygons import corners_of
from ropewright._geometry.sweep import first_touch
from ropewright._model.motion import offset_at
from ropewright._model.objects import Marker
from ropewright._model.shapes import centre_of, outline_of
from ropewright_editor.document.document import Document
from ropewright_editor.document.index import Entry, glyph_radius


def _is_near(thing: LevelObject, point: Point, reach: int) -> bool:
    if isinstance(thing, Solid):
        return Outline(outline_of(thing) or [ORIGIN]).compare_distance(point, reach) <= 0
    assert isinstance(thing, Marker)
    return squared_distance(centre_of(thing), point) <= (to_units(glyph_radius(thing)) + reach) ** 2


def things_at(document: Document, point: Point, reach: int, tick: int = 0) -> list[LevelObject]:
    """From the top down: movers as shown at this tick, markers, then solids. A direct hit beats a near one."""
    box = box_around([point], reach)
    near = (entry.thing for entry in reversed(document.index.within(box)) if boxes_meet(entry.body, box))
    found = [thing for thing in near if document.is_editable(thing) and _is_near(thing, point, reach)]
    found.sort(key=lambda thing: (isinstance(thing, Solid), not _is_near(thing, point, 0)))
    movers = (entry.thing for entry in document.index.within(box) if entry.thing.id in document.movers)
    away = (thing for thing in movers if thing not in found and document.is_editable(thing))
    return [thing for thing in away if _is_near(thing, subtract(point, offset_at(thing, tick)), reach)] + found


def _meets_box(entry: Entry, box: Box) -> bool:
    thing = entry.thing
    if box_contains(box, entry.body) or not boxes_meet(box, entry.body):
        return boxes_meet(box, entry.body)
    if isinstance(thing, Solid):
        outline = [Outline(outline_of(thing))]
        return any(first_touch(outline, a, b, 0) for _, a, b in corners_of(box_corners(box)))
    assert isinstance(thing, Marker)
    x, y = centre_of(thing)
    return _is_near(thing, (min(max(x, box[0]), box[2]), min(max(y, box[1]), box[3])), 0)


def things_in(document: Document, box: Box) -> list[LevelObject]:
    """The objects that the box touches."""
    return [entry.thing for entry in document.index.within(box) if _meets_box(entry, box)]
