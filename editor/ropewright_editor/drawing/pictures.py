"""The ground and the rope, and whole levels as small pictures."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter

from ropewright import Level
from ropewright._geometry.lattice import XY
from ropewright._model.level import area_of
from ropewright._model.objects import Anchor, Start
from ropewright_editor.document.index import ObjectIndex
from ropewright_editor.drawing.artist import Artist
from ropewright_editor.drawing.strokes import Paint, lines_of, pen, rect_of, use
from ropewright_editor.look.theme import Theme


def draw_ground(painter: QPainter, theme: Theme, level: Level, visible: QRectF) -> None:
    painter.fillRect(visible, QColor(theme.void))
    use(painter, pen(theme.border), theme.floor)
    painter.drawRect(rect_of(area_of(level)))


def draw_rope(artist: Artist, points: Sequence[XY], colour: Paint) -> None:
    """With a bead on each bend."""
    painter = artist.painter
    use(painter, pen(colour, 2.4))
    painter.drawLines(lines_of(points))
    use(painter, pen(colour, 1.5), artist.theme.floor)
    for bend in set(points[1:-1]):
        painter.drawEllipse(QPointF(*bend), 2.8 / artist.zoom, 2.8 / artist.zoom)


def level_picture(level: Level, theme: Theme, size: QSize, ratio: float = 1.0) -> QImage:
    area = rect_of(area_of(level))
    zoom = min(size.width() / area.width(), size.height() / area.height())
    image = QImage(size * ratio, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(QColor(theme.void))
    with QPainter(image) as painter:
        painter.translate(size.width() / 2, size.height() / 2)
        painter.scale(zoom, zoom)
        painter.translate(-area.center())
        draw_ground(painter, theme, level, area)
        artist = Artist(painter, theme, zoom)
        draw_rope(artist, [(end.x, end.y) for end in level.objects if isinstance(end, Anchor | Start)], theme.rope)
        artist.entries(list(ObjectIndex(level.objects).entries.values()))
    return image
