"""Shading for where the player can get to."""

import shapely
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainterPath, QPolygonF

from ropewright import Level, LevelError
from ropewright._api.checks import reachable_area
from ropewright._api.geometry import UNITS_PER_PIXEL

_TOLERANCE = 5  # units by which the drawn edge may leave the true one


def reach_shape(level: Level) -> QPainterPath | LevelError:
    """In level pixels; or why there is none. Any thread may call this."""
    try:
        area, shape = reachable_area(level), QPainterPath()
    except LevelError as error:
        return error
    for ring in shapely.get_rings(shapely.get_parts(shapely.simplify(area, _TOLERANCE))):
        corners = (shapely.get_coordinates(ring) / UNITS_PER_PIXEL).tolist()
        shape.addPolygon(QPolygonF([QPointF(x, y) for x, y in corners]))
    return shape
