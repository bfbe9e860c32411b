"""Paints glyphs: the symbols of markers, badges and arrowheads."""

from collections.abc import Sequence
from functools import lru_cache
from threading import get_ident

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QBrush, QPainter, QPainterPath, QPen

from ropewright._api.levels import NO_ASSETS, Assets
from ropewright._api.scene import GAZE, THIN_LINE, GlyphPart, path_commands, polar
from ropewright_editor.look.images import draw_image, picture_in
from ropewright_editor.look.theme import qt_colour


def _path_of(commands: str) -> QPainterPath:
    path = QPainterPath()
    for command, numbers in path_commands(commands):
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


@lru_cache(maxsize=4096)
def _prepared(part: GlyphPart, ratio: float, thread: int) -> tuple[QPainterPath, QPen, QBrush]:
    """Return the part as Qt's objects. Each thread gets its own, since Qt changes a path when it first paints it."""
    stroke, fill = (QBrush(qt_colour(colour)) if colour else QBrush() for colour in (part.stroke, part.fill))
    style = Qt.PenStyle.SolidLine if part.stroke else Qt.PenStyle.NoPen
    pen = QPen(stroke, part.width or THIN_LINE * ratio, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
    pen.setCosmetic(not part.width)
    return _path_of(part.path), pen, fill


def glyph_bounds(glyph: Sequence[GlyphPart]) -> QRectF:
    """Return its bounds at radius 1, facing right."""
    bounds = QRectF()
    for part in glyph:
        bounds = bounds.united(_path_of(part.path).boundingRect())
    return bounds


def draw_glyph(
    painter: QPainter,
    glyph: Sequence[GlyphPart],
    centre: QPointF,
    radius: float,
    facing: float = 0,
    assets: Assets = NO_ASSETS,
) -> None:
    """Draw a glyph. `facing` is in degrees, clockwise from the right."""
    ratio = painter.device().devicePixelRatioF()
    for part in glyph:
        painter.save()
        painter.translate(centre)
        painter.scale(radius, radius)
        if part.follows == "turning":
            painter.rotate(facing)
        elif part.follows == "looking":
            painter.translate(*polar(GAZE, facing))
        if picture := picture_in(assets, part.image):
            size = QSizeF(picture.size).scaled(2, 2, Qt.AspectRatioMode.KeepAspectRatio)
            draw_image(painter, picture, QRectF(QPointF(-size.width() / 2, -size.height() / 2), size))
        else:
            path, pen, fill = _prepared(part, ratio, get_ident())
            painter.setPen(pen)
            painter.setBrush(fill)
            painter.drawPath(path)
        painter.restore()
