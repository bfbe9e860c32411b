"""Objects' areas as Qt's shapes. Long ones are kept, since every tile that they cross asks again."""

import shapely
from PySide6.QtGui import QPainterPath, QPolygonF

from ropewright import Corridor, Solid, Wall
from ropewright._api.objects import Decoration, area_along, centre_line, outline_of, rings_of, shape_fault
from ropewright_editor.drawing.kept import kept, points_in
from ropewright_editor.drawing.strokes import polygon_of

_STRETCH = 24  # points


def _polygons(solid: Solid) -> list[QPolygonF]:
    return [polygon_of(ring) for ring in rings_of(solid)]


def polygons_of(solid: Solid) -> list[QPolygonF]:
    """Simple ones, which make up its area."""
    if points_in(solid) > 16:
        return kept(_polygons, solid)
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
    return kept(_rim, *pieces)


def _stretches(thing: Solid | Corridor | Decoration) -> list[QPolygonF]:
    rings = rim_round(thing).toSubpathPolygons()
    return [QPolygonF(ring.mid(start, _STRETCH + 2)) for ring in rings for start in range(0, ring.size(), _STRETCH)]


def stretches_round(thing: Solid | Corridor | Decoration) -> list[QPolygonF]:
    """Its rim in short lines, which overlap. Qt takes far longer over one long line that is wider than 1 px."""
    return kept(_stretches, thing)


def _centre(corridor: Corridor) -> QPolygonF:
    return polygon_of(centre_line(corridor))


def line_along(corridor: Corridor) -> QPolygonF:
    return kept(_centre, corridor)
