"""The canvas's grid."""

from math import ceil, floor

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter

from ropewright_editor.drawing.strokes import pen, use
from ropewright_editor.look.theme import Theme, faded

_CLOSEST_LINES = 7  # screen px
_MAJOR_EVERY = 5


def draw_grid(
    painter: QPainter, theme: Theme, area: QRectF, cell: float, zoom: float, *, is_on_image: bool = False
) -> None:
    """Draw the grid. Zooming out drops the finer lines before they crowd."""
    while cell * zoom < _CLOSEST_LINES:
        cell *= _MAJOR_EVERY
    minor: list[QLineF] = []
    major: list[QLineF] = []
    for k in range(ceil(area.left() / cell), floor(area.right() / cell) + 1):
        (minor if k % _MAJOR_EVERY else major).append(QLineF(k * cell, area.top(), k * cell, area.bottom()))
    for k in range(ceil(area.top() / cell), floor(area.bottom() / cell) + 1):
        (minor if k % _MAJOR_EVERY else major).append(QLineF(area.left(), k * cell, area.right(), k * cell))
    for lines, opacity in ((minor, 0.055), (major, 0.12)):
        if is_on_image:  # a dark line beside a light one, so that one of them shows
            use(painter, pen(faded("#000000", 1.6 * opacity)))
            painter.drawLines([line.translated(1 / zoom, 1 / zoom) for line in lines])
        use(painter, pen(faded("#ffffff", 1.6 * opacity) if is_on_image else faded(theme.grid, opacity)))
        painter.drawLines(lines)
