"""Text, images, patches, sprites and the background."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen, QPolygonF, QTransform

from ropewright import Image, Patch, Text
from ropewright._editor_api import LINE_HEIGHT, Assets, Decoration, chosen_colour, role_colour
from ropewright_editor.look.glyphs import in_theme, kind_colour
from ropewright_editor.look.images import Picture, picture_in
from ropewright_editor.look.theme import Theme

_FONT_SIZE = 100  # px, at which letters are traced


def _scale_of(painter: QPainter) -> float:
    """Device px in one of the painter's."""
    return float(abs(painter.worldTransform().determinant()) ** 0.5 * painter.device().devicePixelRatioF())


def _about_origin(size: QSizeF) -> QRectF:
    return QRectF(QPointF(-size.width() / 2, -size.height() / 2), size)


def _draw_picture(painter: QPainter, picture: Picture, rect: QRectF) -> None:
    """Smooth when it is shrunk, and crisp when enlarged. It changes the painter's hints."""
    width, height = rect.width() * _scale_of(painter), rect.height() * _scale_of(painter)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, width < picture.size.width())
    painter.drawImage(rect, picture.near(width, height))


def draw_sprite(painter: QPainter, picture: Picture, centre: QPointF, radius: float, angle: float = 0) -> None:
    size = QSizeF(picture.size).scaled(2 * radius, 2 * radius, Qt.AspectRatioMode.KeepAspectRatio)
    painter.save()
    painter.translate(centre)
    painter.rotate(angle)
    _draw_picture(painter, picture, _about_origin(size))
    painter.restore()


def draw_background(painter: QPainter, assets: Assets, floor: QRectF, visible: QRectF) -> None:
    if (picture := picture_in(assets, assets.style.background)) is None:
        return
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    size, scale = QSizeF(picture.size), _scale_of(painter)
    if assets.style.tiled:
        image = picture.near(size.width() * scale, size.height() * scale)
        brush, placing = QBrush(image), QTransform.fromTranslate(floor.x(), floor.y())
        brush.setTransform(placing.scale(size.width() / image.width(), size.height() / image.height()))
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, scale < 1)
        painter.fillRect(floor.intersected(visible), brush)
    else:
        cover = _about_origin(size.scaled(floor.size(), Qt.AspectRatioMode.KeepAspectRatioByExpanding))
        painter.setClipRect(floor.intersected(visible), Qt.ClipOperation.IntersectClip)
        _draw_picture(painter, picture, cover.translated(floor.center()))
    painter.restore()


@lru_cache(maxsize=1000)
def _letters(text: str, room: float) -> QPainterPath:
    """About (0, 0), at _FONT_SIZE. A line that is wider than `room` is squeezed."""
    font = QFont("sans-serif")
    font.setStyleHint(QFont.StyleHint.SansSerif)
    font.setBold(True)
    font.setPixelSize(_FONT_SIZE)
    metrics, lines, letters = QFontMetricsF(font), text.splitlines(), QPainterPath()
    letters.setFillRule(Qt.FillRule.WindingFill)
    for number, line in enumerate(lines):
        middle = (number - (len(lines) - 1) / 2) * LINE_HEIGHT * _FONT_SIZE
        path, width = QPainterPath(), metrics.horizontalAdvance(line)
        path.addText(-width / 2, middle + (metrics.ascent() - metrics.descent()) / 2, font, line)
        letters.addPath(QTransform.fromScale(min(1, room / max(width, 1)), 1).map(path))
    return letters


def draw_decoration(painter: QPainter, theme: Theme, assets: Assets, thing: Decoration) -> None:
    painter.save()
    painter.setOpacity(painter.opacity() * thing.opacity)
    painter.translate(thing.x, thing.y)
    painter.rotate(thing.angle)
    if isinstance(thing, Text):
        scale, style = thing.size / _FONT_SIZE, assets.style
        painter.scale(scale, scale)
        colour = chosen_colour(style, thing) or in_theme(theme, role_colour(style, "text"))
        painter.fillPath(_letters(thing.text, thing.extent[0] / scale), QColor(colour))
    elif isinstance(thing, Patch):
        fill = QColor(thing.color or kind_colour(theme, thing.type))
        painter.setPen(QPen(fill, 0) if thing.has_hairline else QPen(Qt.PenStyle.NoPen))
        painter.setBrush(fill)
        painter.drawPolygon(QPolygonF([QPointF(x, y) for x, y in thing.corners]))
    elif isinstance(thing, Image) and (picture := picture_in(assets, thing.image)):
        painter.scale(-1 if thing.flip else 1, 1)
        _draw_picture(painter, picture, _about_origin(QSizeF(thing.width, thing.height)))
    painter.restore()
