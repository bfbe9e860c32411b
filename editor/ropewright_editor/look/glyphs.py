"""Paints the glyphs that the kinds declare."""

from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QPainter, QPainterPath, QPen

from ropewright._api.objects import KINDS
from ropewright._api.scene import (
    GAZE,
    PLAYER,
    PLAYER_GLYPH,
    THIN_LINE,
    Colour,
    Glyph,
    Shape,
    path_commands,
    polar,
    resolve_paint,
)
from ropewright_editor.look.theme import Theme, faded


class Look(NamedTuple):
    glyph: Glyph
    colour: Colour


def look_of_kind(kind: str) -> Look:
    """`kind` may also be "player"."""
    return Look(PLAYER_GLYPH, PLAYER) if kind == "player" else Look(KINDS[kind].glyph, KINDS[kind].colour)


def in_theme(theme: Theme, colour: Colour) -> str:
    return colour.dark if theme.is_dark else colour.light


def kind_colour(theme: Theme, kind: str) -> str:
    return in_theme(theme, KINDS[kind].colour)


@cache
def path_of(commands: str) -> QPainterPath:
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


@lru_cache(maxsize=1024)
def _parts(look: Look, is_dark: bool, ratio: float) -> list[tuple[Shape, QPainterPath, QPen, QBrush]]:
    parts = []
    for shape in look.glyph:
        stroke, fill = (
            QBrush(faded(*resolve_paint(paint, look.colour, is_dark=is_dark))) if paint else QBrush()
            for paint in (shape.stroke, shape.fill)
        )
        style = Qt.PenStyle.SolidLine if shape.stroke else Qt.PenStyle.NoPen
        width = shape.width or THIN_LINE * ratio
        pen = QPen(stroke, width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
        pen.setCosmetic(not shape.width)
        parts.append((shape, path_of(shape.path), pen, fill))
    return parts


def glyph_bounds(kind: str) -> QRectF:
    """At radius 1, facing right."""
    bounds = QRectF()
    for shape in KINDS[kind].glyph:
        bounds = bounds.united(path_of(shape.path).boundingRect())
    return bounds


def draw_glyph(painter: QPainter, theme: Theme, look: Look, centre: QPointF, radius: float, facing: float = 0) -> None:
    """`facing` is in degrees, clockwise from the right."""
    for shape, path, pen, fill in _parts(look, theme.is_dark, painter.device().devicePixelRatioF()):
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
