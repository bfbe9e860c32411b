"""Painting a level in the Project panel: as a compact row, or where there is room, as a card."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QAbstractItemModel, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QImage, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from ropewright_editor.look.appearance import theme
from ropewright_editor.look.icons import icon
from ropewright_editor.look.theme import mixed
from ropewright_editor.look.widgets import Index
from ropewright_editor.project.marks import Mark
from ropewright_editor.project.thumbnails import THUMBNAIL

_SMALL_THUMBNAIL = QSize(48, 27)
_PAD, _ICON = 5, 14  # screen px
_LOOKS = {"proved": ("proved", "goal"), "unproved": ("unproved", "warning"), "broken": ("error", "danger")}


class Card(NamedTuple):
    entry: str  # as the project lists it
    name: str
    picture: QImage | None
    mark: Mark
    is_unsaved: bool

    @property
    def blank_text(self) -> str:
        """The text that a card shows in place of a picture. A row shows it in place of the mark."""
        if self.mark.status != "broken" or self.picture:
            return ""
        return "No such file" if self.mark.is_missing else "Cannot be read"


def card_size(metrics: QFontMetrics) -> QSize:
    return THUMBNAIL + QSize(2 * _PAD, 2 * _PAD + 2 + 2 * metrics.height())


def row_height(metrics: QFontMetrics) -> int:
    return max(_SMALL_THUMBNAIL.height(), metrics.height()) + 4


def _draw_picture(painter: QPainter, frame: QRect, picture: QImage | None, blank_text: str) -> None:
    painter.fillRect(frame, QColor(theme().void))
    if picture:
        # A painter skips pixels when it shrinks an image by over a half.
        size = frame.size() * painter.device().devicePixelRatioF()
        painter.drawImage(frame, picture.scaled(size, mode=Qt.TransformationMode.SmoothTransformation))
    else:
        painter.setPen(QColor(theme().muted))
        painter.drawText(frame, Qt.AlignmentFlag.AlignCenter, blank_text)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setPen(QColor(theme().border))  # a level's floor may have the colour of the list
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(frame.adjusted(0, 0, -1, -1))


def _draw_text(painter: QPainter, line: QRect, text: str, colour: str) -> None:
    painter.setPen(QColor(getattr(theme(), colour)))
    shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, line.width())
    painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, shown)


def _draw_icon(painter: QPainter, line: QRect, name: str) -> None:
    icon(name).paint(painter, QRect(line.left(), line.center().y() - _ICON // 2 + 1, _ICON, _ICON))


def _draw_card(painter: QPainter, rect: QRect, card: Card, title: str) -> None:
    frame = QRect(rect.topLeft(), THUMBNAIL).translated(_PAD, _PAD)
    _draw_picture(painter, frame, card.picture, card.blank_text)
    line = QRect(frame.left(), frame.bottom() + 3, frame.width(), painter.fontMetrics().height())
    _draw_text(painter, line, title, "text")
    line.translate(0, line.height())
    icon_name, colour = _LOOKS.get(card.mark.status, ("", "muted"))
    if icon_name:
        _draw_icon(painter, line, icon_name)
        line.setLeft(line.left() + _ICON + 3)
    _draw_text(painter, line, card.mark.status.capitalize() + " •" * card.is_unsaved, colour)


def _take_end(line: QRect, width: int) -> QRect:
    """Return the right end of the line, and shorten the line to leave room for it."""
    end = line.adjusted(line.width() - width, 0, 0, 0)
    line.setRight(end.left() - _PAD)
    return end


def _draw_row(painter: QPainter, rect: QRect, card: Card, title: str) -> None:
    """Draw a small picture, the name, and the mark. A proved level needs no word beside its icon."""
    frame = QRect(rect.topLeft(), _SMALL_THUMBNAIL).translated(_PAD, (rect.height() - _SMALL_THUMBNAIL.height()) // 2)
    _draw_picture(painter, frame, card.picture, "")
    line = rect.adjusted(frame.width() + 2 * _PAD + 2, 0, -_PAD, 0)
    icon_name, colour = _LOOKS.get(card.mark.status, ("", "muted"))
    words = "" if card.mark.status == "proved" else card.blank_text or card.mark.status.capitalize()
    if icon_name:
        _draw_icon(painter, _take_end(line, _ICON), icon_name)
    for text, ink in ((words, colour), ("•" * card.is_unsaved, "text")):
        if text:
            _draw_text(painter, _take_end(line, painter.fontMetrics().horizontalAdvance(text) + 1), text, ink)
    _draw_text(painter, line, title, "text")


class CardPainter(QStyledItemDelegate):
    def __init__(self, model: QAbstractItemModel, card_at: Callable[[int], Card]) -> None:
        super().__init__(model)
        self._card_at = card_at
        self.shows_rows = True

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return (
            QSize(THUMBNAIL.width(), row_height(option.fontMetrics))
            if self.shows_rows
            else card_size(option.fontMetrics)
        )

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours = theme()
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            has_keys = option.state & QStyle.StateFlag.State_HasFocus
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colours.accent if has_keys else colours.border))
            painter.setBrush(mixed(colours.field, colours.accent, 0.2))
            painter.drawRoundedRect(option.rect.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
        draw = _draw_row if self.shows_rows else _draw_card
        draw(painter, option.rect, self._card_at(index.row()), index.data())
        painter.restore()
