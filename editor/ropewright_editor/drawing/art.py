"""Text, images, patches, sprites and the background."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen, QPolygonF, QTransform

from ropewright import Image, Patch, Text
from ropewright._api.levels import Assets
from ropewright._api.objects import Decoration
from ropewright._api.scene import chosen_colour, role_colour
from ropewright_editor.drawing.lettering import draw_text
from ropewright_editor.look.glyphs import in_theme, kind_colour
from ropewright_editor.look.images import Picture, picture_in, scale_of
from ropewright_editor.look.theme import Theme


def _about_origin(size: QSizeF) -> QRectF:
    return QRectF(QPointF(-size.width() / 2, -size.height() / 2), size)


def _draw_picture(painter: QPainter, picture: Picture, rect: QRectF) -> None:
    """Smooth when it is shrunk, and crisp when enlarged. It changes the painter's hints."""
    width, height = rect.width() * scale_of(painter), rect.height() * scale_of(painter)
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
    size, scale = QSizeF(picture.size), scale_of(painter)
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


def draw_decoration(painter: QPainter, theme: Theme, assets: Assets, thing: Decoration) -> None:
    painter.save()
    painter.setOpacity(painter.opacity() * thing.opacity)
    painter.translate(thing.x, thing.y)
    painter.rotate(thing.angle)
    if isinstance(thing, Text):
        colour = chosen_colour(assets.style, thing) or in_theme(theme, role_colour(assets.style, "text"))
        draw_text(painter, thing, QColor(colour))
    elif isinstance(thing, Patch):
        fill = QColor(thing.color or kind_colour(theme, thing.type))
        painter.setPen(QPen(fill, 0) if thing.has_hairline else QPen(Qt.PenStyle.NoPen))
        painter.setBrush(fill)
        painter.drawPolygon(QPolygonF([QPointF(x, y) for x, y in thing.corners]))
    elif isinstance(thing, Image) and (picture := picture_in(assets, thing.image)):
        painter.scale(-1 if thing.flip else 1, 1)
        _draw_picture(painter, picture, _about_origin(QSizeF(thing.width, thing.height)))
    painter.restore()
