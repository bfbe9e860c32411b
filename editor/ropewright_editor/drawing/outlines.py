"""Objects' areas as Qt's shapes. Long ones are kept, since every tile that they cross asks again."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import shapely
from PySide6.QtGui import QPainterPath, QPolygonF

from ropewright import Corridor, Solid, Wall
from ropewright._editor_api import Decoration, area_along, centre_line, outline_of, rings_of, shape_fault
from ropewright_editor.drawing.strokes import polygon_of

T = TypeVar("T")
_STRETCH = 24  # points
_MOST_POINTS = 300_000  # of all that are kept


class _Kept:
    """By the objects' identity, since a long outline is as slow to compare as to trace."""

    def __init__(self) -> None:
        self._shapes: dict[tuple[object, ...], tuple[Sequence[object], Any]] = {}
        self._points = 0

    def shape(self, make: Callable[..., T], *things: object) -> T:
        if (key := (make, *map(id, things))) not in self._shapes:
            if self._points > _MOST_POINTS:
                self._shapes, self._points = {}, 0
            self._shapes[key] = things, make(*things)  # holding them keeps their ids from being used again
            self._points += sum(50 + len(getattr(thing, "points", ())) * _growth(thing) for thing in things)
        shape: T = self._shapes[key][1]
        return shape


def _growth(thing: object) -> int:
    """About how many points its outline has for each of its own."""
    return 30 if isinstance(thing, Wall | Corridor) or getattr(thing, "smooth", False) else 1


_kept = _Kept()


def _polygons(solid: Solid) -> list[QPolygonF]:
    return [polygon_of(ring) for ring in rings_of(solid)]


def polygons_of(solid: Solid) -> list[QPolygonF]:
    """Simple ones, which make up its area."""
    if len(getattr(solid, "points", ())) * _growth(solid) > 16:
        return _kept.shape(_polygons, solid)
    return [polygon_of(outline_of(solid))]


def _rim(*pieces: Solid | Corridor | Decoration) -> QPainterPath:
    first, path = pieces[0], QPainterPath()
    solids = [piece for piece in pieces if isinstance(piece, Solid) and len(pieces) > 1 and not shape_fault(piece)]
    if isinstance(first, Wall | Corridor) or solids:
        shapes = [shapely.Polygon(outline_of(solid)) for solid in solids]
        area = area_along(first) if isinstance(first, Wall | Corridor) else shapely.union_all(shapes, grid_size=1)
        rings = [shapely.get_coordinates(ring).tolist() for ring in shapely.get_rings(shapely.get_parts(area))]
    else:
        rings = [outline_of(first)]
    for ring in rings:
        path.addPolygon(polygon_of(ring))
        path.closeSubpath()
    return path


def rim_round(*pieces: Solid | Corridor | Decoration) -> QPainterPath:
    """The edge of one object, or of the pieces of one solid, with its holes. It must not be changed."""
    return _kept.shape(_rim, *pieces)


def _stretches(thing: Solid | Corridor | Decoration) -> list[QPolygonF]:
    rings = rim_round(thing).toSubpathPolygons()
    return [QPolygonF(ring.mid(start, _STRETCH + 2)) for ring in rings for start in range(0, ring.size(), _STRETCH)]


def stretches_round(thing: Solid | Corridor | Decoration) -> list[QPolygonF]:
    """Its rim in short lines, which overlap. Qt takes far longer over one long line that is wider than 1 px."""
    return _kept.shape(_stretches, thing)


def _centre(corridor: Corridor) -> QPolygonF:
    return polygon_of(centre_line(corridor))


def line_along(corridor: Corridor) -> QPolygonF:
    return _kept.shape(_centre, corridor)
