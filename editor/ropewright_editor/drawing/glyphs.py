"""The look of each kind of marker. A glyph is drawn about (0, 0) with radius 1."""

from collections.abc import Callable

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from ropewright_editor.drawing.strokes import Paint, pen, polar, use
from ropewright_editor.look.theme import Theme, faded, mixed

_CENTRE = QPointF(0, 0)


def _line(colour: Paint, width: float) -> QPen:
    return QPen(QColor(colour), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def _robot(painter: QPainter, theme: Theme, facing: float) -> None:
    use(painter, pen(mixed(theme.player, theme.text, 0.55), 1.2), theme.player)
    painter.drawEllipse(_CENTRE, 1, 1)
    painter.translate(polar(0.14, facing))
    use(painter, None, theme.ink)
    painter.drawRoundedRect(QRectF(-0.62, -0.36, 1.24, 0.66), 0.33, 0.33)
    use(painter, None, "#ffffff")
    for x in (-0.27, 0.27):
        painter.drawEllipse(QPointF(x, -0.03), 0.15, 0.17)


def _start(painter: QPainter, theme: Theme, facing: float) -> None:
    use(painter, pen(theme.player, 1.3, (3, 2)), faded(theme.player, 0.16))
    painter.drawEllipse(_CENTRE, 1.25, 1.25)
    painter.scale(0.75, 0.75)
    _robot(painter, theme, facing)


def _anchor(painter: QPainter, theme: Theme, _: float) -> None:
    use(painter, pen(theme.rope, 1.5), mixed(theme.floor, theme.rope, 0.2))
    painter.drawEllipse(_CENTRE, 1, 1)
    use(painter, _line(theme.rope, 0.16))
    painter.drawEllipse(QPointF(0, -0.48), 0.16, 0.16)
    painter.drawLines([QLineF(0, -0.3, 0, 0.62), QLineF(-0.28, -0.1, 0.28, -0.1)])
    painter.drawArc(QRectF(-0.55, -0.42, 1.1, 1.04), 195 * 16, 150 * 16)


def _goal(painter: QPainter, theme: Theme, _: float) -> None:
    use(painter, pen(theme.goal, 2), faded(theme.goal, 0.2))
    painter.drawEllipse(_CENTRE, 1, 1)
    use(painter, _line(theme.goal, 0.1), theme.goal)
    painter.drawLine(QLineF(-0.3, -0.5, -0.3, 0.55))
    painter.drawPolygon([QPointF(-0.3, -0.5), QPointF(0.5, -0.22), QPointF(-0.3, 0.08)])


def _pickup(painter: QPainter, theme: Theme, _: float) -> None:
    use(painter, pen(faded(theme.pickup, 0.55)), faded(theme.pickup, 0.18))
    painter.drawEllipse(_CENTRE, 1, 1)
    painter.rotate(-35)
    use(painter, _line(theme.pickup, 0.2))
    painter.drawEllipse(QPointF(-0.42, 0), 0.28, 0.28)
    painter.drawLines([QLineF(-0.12, 0, 0.7, 0), QLineF(0.68, 0, 0.68, 0.3), QLineF(0.34, 0, 0.34, 0.24)])


def _orb(painter: QPainter, theme: Theme, _: float) -> None:
    use(painter, None, theme.danger)
    painter.drawPolygon([polar(1.12 if k % 2 else 0.8, 18 * k) for k in range(20)])
    use(painter, None, theme.deadly)
    painter.drawEllipse(_CENTRE, 0.42, 0.42)


def _chaser(painter: QPainter, theme: Theme, facing: float) -> None:
    use(painter, pen(mixed(theme.chaser, theme.ink, 0.45), 1.2), theme.chaser)
    painter.drawEllipse(_CENTRE, 1, 1)
    painter.translate(polar(0.12, facing))
    use(painter, None, theme.ink)
    for side in (-1, 1):
        eye = QPainterPath(QPointF(0.62 * side, -0.42))
        eye.lineTo(0.1 * side, -0.12)
        eye.quadTo(0.62 * side, 0.28, 0.62 * side, -0.42)
        painter.drawPath(eye)
    use(painter, _line(theme.ink, 0.13))
    painter.drawLine(QLineF(-0.26, 0.44, 0.26, 0.44))


def _turret(painter: QPainter, theme: Theme, facing: float) -> None:
    use(painter, pen(theme.turret, 1.4), mixed(theme.floor, theme.turret, 0.25))
    painter.drawPolygon([polar(1.1, 22.5 + 45 * k) for k in range(8)])
    painter.rotate(facing)
    use(painter, pen(mixed(theme.turret, theme.ink, 0.6)), theme.turret)
    painter.drawRect(QRectF(0, -0.24, 1.7, 0.48))
    painter.drawRect(QRectF(1.5, -0.34, 0.35, 0.68))
    painter.drawEllipse(_CENTRE, 0.6, 0.6)


_GLYPHS: dict[str, Callable[[QPainter, Theme, float], None]] = {
    "player": _robot,
    "start": _start,
    "anchor": _anchor,
    "goal": _goal,
    "pickup": _pickup,
    "orb": _orb,
    "chaser": _chaser,
    "turret": _turret,
}


def kind_colour(theme: Theme, kind: str) -> str:
    colour: str = getattr(theme, {"start": "player", "anchor": "rope", "orb": "danger"}.get(kind, kind))
    return colour


def draw_glyph(painter: QPainter, theme: Theme, kind: str, centre: QPointF, radius: float, facing: float = 0) -> None:
    painter.save()
    painter.translate(centre)
    painter.scale(radius, radius)
    _GLYPHS[kind](painter, theme, facing)
    painter.restore()
