"""Paints the scene's primitives with Qt. It decides no style, and knows no kind of object."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from math import atan2, degrees
from typing import Any

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QPainter, QPainterPath, QPixmap, QTransform

from ropewright._api.geometry import TURN, UNITS_PER_PIXEL, Box, Point, box_around, box_corners, to_pixels
from ropewright._api.levels import Assets
from ropewright._api.scene import Bitmap, Discs, Figure, GlyphPart, Group, Lines, Mass, Paint, TextLine
from ropewright_editor.drawing.batches import picture_of, stamp
from ropewright_editor.drawing.lettering import draw_text
from ropewright_editor.drawing.merging import draw_mass
from ropewright_editor.drawing.strokes import kept_polygon, lines_of, point_of, rect_of, use_paint
from ropewright_editor.look.glyphs import draw_glyph
from ropewright_editor.look.images import draw_image, picture_in, scale_of
from ropewright_editor.look.theme import qt_colour

_LARGEST_STAMP = 32  # This is a radius in screen px. A larger figure or disc is always traced.
_STAMP_TURN = 2  # A stamp is kept for every so many degrees.
_MOST_TRACED = 20  # When there are more discs of one size than this, they are stamped.


@lru_cache(maxsize=2048)
def _stamp_of(glyph: tuple[GlyphPart, ...], radius: float, facing: int, ratio: float) -> QPixmap:
    return picture_of(lambda painter: draw_glyph(painter, glyph, QPointF(), radius, facing), 2 * radius + 1, ratio)


def _is_rimmed_tint(paint: Paint) -> bool:
    """Say whether the fill is see-through and has a stroke, which would hide a rough edge."""
    return bool(paint.stroke and paint.fill) and qt_colour(paint.fill).alpha() < 255


class Painter:
    def __init__(self, painter: QPainter, assets: Assets, *, uses_stamps: bool = False) -> None:
        """Qt's painter must only scale and shift, from px of the level.

        With `uses_stamps`, small symbols are copied from kept pictures, to the nearest pixel. That suits what is
        painted anew in each frame, and only the window's thread may do it.
        """
        self._painter, self._assets, self._uses_stamps = painter, assets, uses_stamps
        self._zoom, self._ratio = painter.worldTransform().m11(), painter.device().devicePixelRatioF()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def paint(self, primitives: Iterable[Any]) -> None:
        for primitive in primitives:
            _METHODS[type(primitive)](self, primitive)

    def _lines(self, primitive: Lines) -> None:
        painter, (lines, paint, is_closed) = self._painter, primitive
        if is_closed and not paint.stroke and (box := self._upright_box(lines)):
            self._fill_roughly(rect_of(box), paint.fill)  # Such a box is the floor, or a tint over the whole view.
            return
        if is_closed and paint.fill and (len(lines) > 1 or _is_rimmed_tint(paint)):
            path = QPainterPath()
            for line in lines:
                path.addPolygon(kept_polygon(line))
                path.closeSubpath()
            if _is_rimmed_tint(paint):
                self._fill_roughly(path, paint.fill)
                paint = paint._replace(fill="")
            use_paint(painter, paint, self._zoom)
            painter.drawPath(path)
            return
        use_paint(painter, paint, self._zoom)
        for line in lines:
            if is_closed:
                painter.drawPolygon(kept_polygon(line))
            elif len(line) == 2:
                painter.drawLine(QLineF(*to_pixels(line[0]), *to_pixels(line[1])))
            elif paint.dashes or not 1 < paint.width < 3:  # Loose segments are quicker, but crack in a wide curve.
                painter.drawPolyline(kept_polygon(line))
            else:
                painter.drawLines(lines_of(map(to_pixels, line)))

    def _upright_box(self, lines: Sequence[Sequence[Point]]) -> Box | None:
        if len(lines) != 1 or len(lines[0]) != 4 or self._painter.worldTransform().isRotating():
            return None
        return box if tuple(lines[0]) == box_corners(box := box_around(lines[0])) else None

    def _mass(self, mass: Mass) -> None:
        draw_mass(self._painter, mass)

    def _discs(self, primitive: Discs) -> None:
        painter, (discs, paint, least) = self._painter, primitive
        by_radius: dict[int, list[Point]] = {}
        for _, centre, units in discs:
            by_radius.setdefault(units, []).append(centre)
        sized = [(max(units / UNITS_PER_PIXEL, least / self._zoom), centres) for units, centres in by_radius.items()]
        if _is_rimmed_tint(paint):
            self._tint(sized, paint.fill)
            paint = paint._replace(fill="")
        for radius, centres in sized:

            def trace(painter: QPainter, centres: Sequence[Point] = ((0, 0),), radius: float = radius) -> None:
                use_paint(painter, paint, self._zoom)
                for centre in centres:
                    painter.drawEllipse(point_of(centre), radius, radius)

            if self._uses_stamps and len(centres) > _MOST_TRACED and radius * self._zoom < _LARGEST_STAMP:
                stamp(painter, np.array(centres).T, radius * self._zoom + paint.width, trace)
            else:
                trace(painter, centres)

    def _tint(self, sized: list[tuple[float, list[Point]]], colour: str) -> None:
        """Fill the discs as one shape."""
        area = QPainterPath()
        area.setFillRule(Qt.FillRule.WindingFill)
        for radius, centres in sized:
            for centre in centres:
                area.addEllipse(point_of(centre), radius, radius)
        self._fill_roughly(area, colour)

    def _fill_roughly(self, area: QRectF | QPainterPath, colour: str) -> None:
        """Fill without smoothing the edge, which makes a large area several times quicker."""
        painter = self._painter
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.fillRect(area, qt_colour(colour)) if isinstance(area, QRectF) else painter.fillPath(
            area, qt_colour(colour)
        )
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def _figure(self, figure: Figure) -> None:
        painter, zoom, (glyph, (x, y), units, (across, down), opacity, least, most, shift) = (
            self._painter,
            self._zoom,
            figure,
        )
        radius = min(max(units * zoom / UNITS_PER_PIXEL, least), most)
        centre = QPointF(x / UNITS_PER_PIXEL + shift[0] * radius / zoom, y / UNITS_PER_PIXEL + shift[1] * radius / zoom)
        facing = degrees(atan2(down, across)) if any(part.follows for part in glyph) else 0
        if opacity < 1:
            painter.setOpacity((whole := painter.opacity()) * opacity)
        if self._uses_stamps and radius <= _LARGEST_STAMP and not glyph[0].image:
            picture = _stamp_of(glyph, round(radius, 1), round(facing / _STAMP_TURN) * _STAMP_TURN, self._ratio)
            place, half = painter.worldTransform().map(centre), picture.width() / self._ratio / 2
            painter.setWorldMatrixEnabled(False)
            painter.drawPixmap(QPointF(place.x() - half, place.y() - half), picture)
            painter.setWorldMatrixEnabled(True)
        else:
            draw_glyph(painter, glyph, centre, radius / zoom, facing, self._assets)
        if opacity < 1:
            painter.setOpacity(whole)

    def _text(self, line: TextLine) -> None:
        draw_text(self._painter, line)

    def _bitmap(self, bitmap: Bitmap) -> None:
        painter, rect = self._painter, rect_of(bitmap.box)
        if (picture := picture_in(self._assets, bitmap.image)) is None:
            return
        painter.save()
        if bitmap.is_tiled:
            width, height, scale = picture.size.width(), picture.size.height(), scale_of(painter)
            brush = QBrush(image := picture.near(width * scale, height * scale))
            brush.setTransform(QTransform(width / image.width(), 0, 0, height / image.height(), rect.x(), rect.y()))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, scale < 1)
            painter.fillRect(rect, brush)
        else:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, painter.worldTransform().isRotating())
            painter.translate(rect.center())
            painter.scale(-1 if bitmap.is_flipped else 1, 1)
            draw_image(painter, picture, QRectF(rect).translated(-rect.center()))
        painter.restore()

    def _group(self, group: Group) -> None:
        painter, (primitives, clip, opacity, offset, angle, pivot) = self._painter, group
        painter.save()
        if clip:
            painter.setClipRect(rect_of(clip), Qt.ClipOperation.IntersectClip)
        if opacity < 1:
            painter.setOpacity(painter.opacity() * opacity)
        painter.translate(*to_pixels(offset))
        if angle:
            painter.translate(about := point_of(pivot))
            painter.rotate(angle * 360 / TURN)
            painter.translate(-about)
        self.paint(primitives)
        painter.restore()


_METHODS: dict[type, Callable[[Painter, Any], None]] = {
    Lines: Painter._lines,
    Mass: Painter._mass,
    Discs: Painter._discs,
    Figure: Painter._figure,
    TextLine: Painter._text,
    Bitmap: Painter._bitmap,
    Group: Painter._group,
}
