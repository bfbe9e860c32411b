"""Placeholders for objects that have nothing to show."""

from pathlib import PurePosixPath

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPolygonF

from ropewright import LevelObject
from ropewright._api.objects import is_generated, loose_body_box
from ropewright_editor.document.index import Stack
from ropewright_editor.drawing.artist import Artist
from ropewright_editor.drawing.strokes import draw_plate, pen, rect_of, use
from ropewright_editor.look.theme import faded

_LEAST_ZOOM = 0.3  # below it, names would hide the level
_WIDEST_NAME = 220  # screen px


def draw_placeholder(artist: Artist, corners: QPolygonF, file: str, *, is_fault: bool = True) -> None:
    """Draw a box with the file's name under it, which is crossed out for a fault."""
    painter, theme = artist.painter, artist.theme
    colour = theme.danger if is_fault else theme.muted
    use(painter, pen(colour, 1.5, (4, 2)), faded(theme.floor, 0.8))
    painter.drawPolygon(corners)
    if is_fault and corners.size() >= 4:
        use(painter, pen(faded(colour, 0.7)))
        painter.drawLines([QLineF(corners.at(place), corners.at(place + 2)) for place in (0, 1)])
    if artist.zoom < _LEAST_ZOOM:
        return
    box, metrics = painter.worldTransform().mapRect(corners.boundingRect()), painter.fontMetrics()
    name = metrics.elidedText(PurePosixPath(file).name, Qt.TextElideMode.ElideMiddle, _WIDEST_NAME)
    plate = QRectF(0, 0, metrics.horizontalAdvance(name) + 10, metrics.height() + 2)
    plate.moveCenter(QPointF(box.center().x(), box.bottom() + plate.height() / 2 + 4))
    draw_plate(painter, plate, name, colour, theme.panel)


def rough_line(thing: LevelObject) -> QPolygonF:
    """Return a line through an object's own points, or round it if it has none."""
    points = getattr(thing, "points", ())
    return QPolygonF([QPointF(*point) for point in points]) if points else QPolygonF(rect_of(loose_body_box(thing)))


def draw_curves_roughly(artist: Artist, stack: Stack) -> Stack:
    """Draw the generated shapes of a level that has too many of them as thin lines, and return the other objects."""
    is_rough = np.fromiter(map(is_generated, stack.things), bool, len(stack))
    use(artist.painter, pen(artist.look.role("wall")))
    for thing in stack.where(is_rough).things:
        artist.painter.drawPolyline(rough_line(thing))
    return stack.where(~is_rough)
