"""Paints the glyphs that the kinds declare."""

from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QPainter, QPainterPath, QPen

from ropewright._editor_api import (
    GAZE,
    KINDS,
    PLAYER,
    PLAYER_GLYPH,
    THIN_LINE,
    Shape,
    path_commands,
    polar,
    resolve_paint,
)
from ropewright_editor.look.theme import Theme, faded


def kind_colour(theme: Theme, kind: str) -> str:
    return resolve_paint("own", KINDS[kind].colour, is_dark=theme.is_dark)[0]


def _path_of(shape: Shape) -> QPainterPath:
    path = QPainterPath()
    for command, numbers in path_commands(shape.path):
        points = [QPointF(*point) for point in numbers]
        if command == "M":
            path.moveTo(points[0])
        elif command == "C":
            path.cubicTo(points[0], points[1], points[2])
        elif command == "Z":
            path.closeSubpath()
        for point in points if command == "L" else ():
            path.lineTo(point)
    return path


@cache
def _parts(kind: str, is_dark: bool, ratio: float) -> list[tuple[Shape, QPainterPath, QPen, QBrush]]:
    glyph, colour = (PLAYER_GLYPH, PLAYER) if kind == "player" else (KINDS[kind].glyph, KINDS[kind].colour)
    parts = []
    for shape in glyph:
        stroke, fill = (
            QBrush(faded(*resolve_paint(paint, colour, is_dark=is_dark))) if paint else QBrush()
            for paint in (shape.stroke, shape.fill)
        )
        style = Qt.PenStyle.SolidLine if shape.stroke else Qt.PenStyle.NoPen
        width = shape.width or THIN_LINE * ratio
        pen = QPen(stroke, width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
        pen.setCosmetic(not shape.width)
        parts.append((shape, _path_of(shape), pen, fill))
    return parts


def glyph_bounds(kind: str) -> QRectF:
    """At radius 1, facing right."""
    bounds = QRectF()
    for shape in KINDS[kind].glyph:
        bounds = bounds.united(_path_of(shape).boundingRect())
    return bounds


def draw_glyph(painter: QPainter, theme: Theme, kind: str, centre: QPointF, radius: float, facing: float = 0) -> None:
    """`kind` may also be "player"."""
    for shape, path, pen, fill in _parts(kind, theme.is_dark, painter.device().devicePixelRatioF()):
        painter.save()
        painter.translate(centre)
        painter.scale(radius, radius)
        if shape.follows == "turning":
            painter.rotate(facing)
        elif shape.follows == "looking":
            painter.translate(*polar(GAZE, facing))
        painter.setPen(pen)
        painter.setBrush(fill)
        painter.drawPath(path)
        painter.restore()
