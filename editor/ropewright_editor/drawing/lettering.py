"""Placed text, as outlines that look alike at every zoom, and as small images for the emoji that have no outlines."""

from functools import cache, lru_cache
from threading import get_ident
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QGlyphRun,
    QImage,
    QPainter,
    QPainterPath,
    QTextLayout,
    QTextOption,
)

from ropewright._api.geometry import UNITS_PER_PIXEL
from ropewright._api.scene import TextLine
from ropewright_editor.look.images import Mipmap, scale_of

_FONT_SIZE = 100  # px, at which letters are traced
_COLOUR_TABLES = ("CBDT", "COLR", "sbix", "SVG ")  # A font that has one of these draws in colours of its own.
_CELL = 2 * _FONT_SIZE  # px; the side of an emoji's image
_PEN_IN_CELL = QPointF(0.25 * _FONT_SIZE, 1.4 * _FONT_SIZE)  # where an emoji's baseline begins in its image


class _Line(NamedTuple):
    """A line of text at _FONT_SIZE, with the middle of its baseline at (0, 0)."""

    width: float
    outlines: QPainterPath
    emoji: list[tuple[QPointF, Mipmap]]  # with the corner of each


_emoji_images: dict[tuple[str, int], Mipmap] = {}  # by font and glyph


def _emoji_image(run: QGlyphRun, glyph: int) -> Mipmap:
    if (key := (run.rawFont().familyName(), glyph)) not in _emoji_images:
        image, alone = QImage(_CELL, _CELL, QImage.Format.Format_ARGB32_Premultiplied), QGlyphRun()
        image.fill(0)
        alone.setRawFont(run.rawFont())
        alone.setGlyphIndexes([glyph])
        alone.setPositions([QPointF()])
        with QPainter(image) as painter:
            painter.drawGlyphRun(_PEN_IN_CELL, alone)
        _emoji_images[key] = Mipmap(image)
    return _emoji_images[key]


_is_colour_font: dict[str, bool] = {}  # by family, since reading a table copies megabytes


def _has_own_colours(run: QGlyphRun) -> bool:
    font = run.rawFont()
    if font.familyName() not in _is_colour_font:
        _is_colour_font[font.familyName()] = any(not font.fontTable(name).isEmpty() for name in _COLOUR_TABLES)
    return _is_colour_font[font.familyName()]


@cache
def _has_fonts() -> bool:
    return bool(QFontDatabase.families())


@lru_cache(maxsize=4000)
def _traced(words: str, is_right_to_left: bool, thread: int) -> _Line:
    """Return the line's outlines. Each thread gets its own, since Qt changes a path when it first paints it."""
    font, option = QFont("sans-serif"), QTextOption(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
    font.setStyleHint(QFont.StyleHint.SansSerif)
    font.setBold(True)
    font.setPixelSize(_FONT_SIZE)
    directions = Qt.LayoutDirection
    option.setTextDirection(directions.RightToLeft if is_right_to_left else directions.LeftToRight)
    option.setFlags(QTextOption.Flag.IncludeTrailingSpaces)
    layout = QTextLayout(words, font)
    layout.setTextOption(option)
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    traced = _Line(line.naturalTextWidth(), QPainterPath(), [])
    traced.outlines.setFillRule(Qt.FillRule.WindingFill)
    middle = QPointF(traced.width / 2, line.ascent())
    # On a system without fonts Qt draws boxes in a font with no family, and crashes when asked for its name.
    for run in layout.glyphRuns() if _has_fonts() else ():
        for glyph, pen in zip(run.glyphIndexes(), run.positions(), strict=True):
            if _has_own_colours(run):
                traced.emoji.append((pen - middle - _PEN_IN_CELL, _emoji_image(run, glyph)))
            else:
                traced.outlines.addPath(run.rawFont().pathForGlyph(glyph).translated(pen - middle))
    return traced


def draw_text(painter: QPainter, text: TextLine) -> None:
    line, scale = _traced(text.words, text.is_right_to_left, get_ident()), text.size / UNITS_PER_PIXEL / _FONT_SIZE
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.translate(0, text.baseline / UNITS_PER_PIXEL)
    painter.scale(min(scale, text.room / UNITS_PER_PIXEL / max(line.width, 1)), scale)
    painter.fillPath(line.outlines, QColor(text.colour))
    for corner, halves in line.emoji:
        side = _CELL * scale_of(painter)
        painter.drawImage(QRectF(corner, QSizeF(_CELL, _CELL)), halves.near(side, side))
    painter.restore()
