"""Paints the badge of a signal, for the canvas and the panels."""

from functools import lru_cache

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPen, QPixmap

from ropewright._api.scene import Badge
from ropewright_editor.look.glyphs import in_theme, path_of
from ropewright_editor.look.theme import Theme

_PLATE = 1.55  # times the badge's radius


@lru_cache(maxsize=1024)
def badge_picture(theme: Theme, badge: Badge, side: int, need: str = "some", *, is_lit: bool = True) -> QPixmap:
    """On a round plate `side` device px wide. It is ringed for the need "all", and struck through for "not"."""
    picture, colour = QPixmap(side, side), QColor(in_theme(theme, badge.colour))
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(side / 2, side / 2)
        painter.scale(side / 2 / (_PLATE + 0.15), side / 2 / (_PLATE + 0.15))
        painter.setPen(QPen(colour, 0.24) if need == "all" else QPen(Qt.PenStyle.NoPen))
        painter.setBrush(QColor(theme.floor))
        painter.drawEllipse(QPointF(), _PLATE, _PLATE)
        painter.setPen(QPen(colour, 0.26, j=Qt.PenJoinStyle.RoundJoin))
        painter.setBrush(colour if is_lit else Qt.BrushStyle.NoBrush)
        painter.scale(0.85, 0.85)
        painter.drawPath(path_of(badge.path))
        if need == "not":
            painter.setPen(QPen(QColor(theme.text), 0.28, c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(QLineF(-1.2, 1.2, 1.2, -1.2))
    return picture


def badge_icon(theme: Theme, badge: Badge, need: str = "some") -> QIcon:
    return QIcon(badge_picture(theme, badge, 40, need))
