"""Paints the selection's handles."""

from PySide6.QtCore import QLineF, QPointF, QRectF

from ropewright_editor.drawing.artist import Artist
from ropewright_editor.drawing.strokes import draw_chevron, pen, point_of, use
from ropewright_editor.tools.grip import Handle

_GRIP, _SHY = 4, 2.5  # screen px from a handle's centre to its edge


def draw_handle(artist: Artist, handle: Handle) -> None:
    painter, accent, grip = artist.painter, artist.theme.accent, (_SHY if handle.is_shy else _GRIP) / artist.zoom
    at = point_of(handle.drawn_at(artist.zoom))
    if handle.arc:
        spoke = QLineF(point_of(handle.arc[0]), at)
        square = QRectF(0, 0, 2 * spoke.length(), 2 * spoke.length())
        square.moveCenter(spoke.p1())
        use(painter, pen(accent, 1.5))
        painter.drawArc(square, round(16 * spoke.angle()), round(16 * handle.arc[1]))  # Qt's angles run anticlockwise
    use(painter, pen(accent, 1.5), accent if handle.is_chosen or handle.shape == "port" else "#ffffff")
    if handle.shape == "square":
        painter.drawRect(QRectF(at.x() - grip, at.y() - grip, 2 * grip, 2 * grip))
    elif handle.shape == "diamond":
        painter.drawPolygon([at + QPointF(x, y) * grip * 1.5 for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1))])
    elif handle.shape == "pivot":
        painter.drawEllipse(at, grip * 1.4, grip * 1.4)
        painter.drawLines([QLineF(at - arm, at + arm) for arm in (QPointF(2.4 * grip, 0), QPointF(0, 2.4 * grip))])
    elif handle.shape == "port":
        painter.drawEllipse(at, grip * 1.6, grip * 1.6)
        use(painter, pen(artist.theme.floor, 1.6))
        draw_chevron(painter, at + QPointF(grip * 0.65, 0), QPointF(1, 0), grip)
    else:
        if handle.shape == "turn":
            stalk = QLineF(at, point_of(handle.at))
            stalk.setLength(min(stalk.length(), 26 / artist.zoom))
            painter.drawLine(stalk)
        painter.drawEllipse(at, grip * 1.1, grip * 1.1)
