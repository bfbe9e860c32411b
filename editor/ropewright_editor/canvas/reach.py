"""Shading for where the player can get to."""

import shapely
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainterPath, QPolygonF

from ropewright import Level
from ropewright._geometry.lattice import UNITS_PER_PIXEL
from ropewright._solver.budget import Budget
from ropewright._solver.course import Course
from ropewright._solver.proofs import Prover
from ropewright._solver.reach import reachable


def reach_shape(level: Level) -> QPainterPath:
    """In level pixels. The level must have no errors."""
    course, shape = Course(level), QPainterPath()
    area = reachable(Prover(course, Budget()), has_rope=course.arena.anchor is not None)
    for part in shapely.get_parts(area):
        for ring in shapely.get_rings(part):
            corners = (shapely.get_coordinates(ring) / UNITS_PER_PIXEL).tolist()
            shape.addPolygon(QPolygonF([QPointF(x, y) for x, y in corners]))
    return shape
