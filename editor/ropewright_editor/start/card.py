"""The buttons of the start screen."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QImage, QKeyEvent, QPainter, QPainterPath, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractButton

from ropewright import Level
from ropewright_editor.document.index import Stack
from ropewright_editor.drawing.pictures import level_picture
from ropewright_editor.look.appearance import theme
from ropewright_editor.look.icons import icon
from ropewright_editor.look.theme import Theme
from ropewright_editor.look.widgets import fitted

PADDING = 8  # screen px, like the other sizes here
PICTURE = QSize(192, 108)
_LEAST_PICTURE_WIDTH, _TWO_LINES_WIDTH = 104, 170  # Under a narrower picture, the detail gets a third line.
_ICON, _ROUNDING = 20, 6


class Card(QAbstractButton):
    """A flat button with a title and a line of detail, which are both plain text. Enter presses it too."""

    def __init__(self, title: str, detail: str, on_click: Callable[[], object]) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.clicked.connect(lambda: on_click())
        self.is_dim = False
        self.describe(title, detail)

    def describe(self, title: str, detail: str) -> None:
        self.title, self.detail = title, detail
        self.setAccessibleName(title)
        self.setAccessibleDescription(detail)
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.click()
        else:
            event.ignore()  # The screen moves the focus by the arrow keys.

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.setPen(QPen(QColor(theme().accent), 2) if self.hasFocus() else Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme().raised) if self.underMouse() else Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), _ROUNDING + 3, _ROUNDING + 3)
            self._paint_content(painter, self.rect().adjusted(PADDING, PADDING, -PADDING, -PADDING))

    def _paint_content(self, painter: QPainter, room: QRect) -> None:
        raise NotImplementedError

    def _paint_title(self, painter: QPainter, room: QRect) -> QRect:
        """Paint the title at the top of the room, and return the room that is left for the detail."""
        bold = QFont(self.font())
        bold.setWeight(QFont.Weight.Normal if self.is_dim else QFont.Weight.DemiBold)
        painter.setFont(bold)
        painter.setPen(QColor(theme().muted if self.is_dim else theme().text))
        painter.drawText(
            room, 0, painter.fontMetrics().elidedText(self.title, Qt.TextElideMode.ElideRight, room.width())
        )
        painter.setFont(self.font())
        painter.setPen(QColor(theme().muted))
        return room.adjusted(0, self.fontMetrics().lineSpacing() + 2, 0, 0)


class RowCard(Card):
    """A card of two lines beside an icon. A long detail loses its middle, which suits a path."""

    def __init__(self, icon_name: str, title: str, detail: str, on_click: Callable[[], object]) -> None:
        super().__init__(title, detail, on_click)
        self.setIcon(icon(icon_name))
        self.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 2 * PADDING + 2)

    def _paint_content(self, painter: QPainter, room: QRect) -> None:
        painter.setOpacity(0.4 if self.is_dim else 1)
        self.icon().paint(painter, QRect(room.left(), room.center().y() - _ICON // 2, _ICON, _ICON))
        painter.setOpacity(1)
        rest = self._paint_title(painter, room.adjusted(_ICON + PADDING + 2, 0, 0, 0))
        painter.drawText(
            rest, 0, self.fontMetrics().elidedText(self.detail, Qt.TextElideMode.ElideMiddle, rest.width())
        )


class PictureCard(Card):
    """A card under the picture of a level, which is blank until there is one. It shrinks in a narrow window."""

    def __init__(self, title: str, detail: str, on_click: Callable[[], object]) -> None:
        super().__init__(title, detail, on_click)
        self.shown: tuple[Level, Stack | None] | None = None
        self._picture: tuple[Theme, QImage] | None = None
        self.setMinimumWidth(_LEAST_PICTURE_WIDTH + 2 * PADDING)
        self.setMaximumWidth(PICTURE.width() + 2 * PADDING)
        self.setFixedHeight(self.sizeHint().height())

    def _size_round(self, picture: QSize) -> QSize:
        lines = 3 if picture.width() >= _TWO_LINES_WIDTH else 4
        return picture + QSize(2 * PADDING, 3 * PADDING + lines * self.fontMetrics().lineSpacing() + 4)

    def _picture_size(self) -> QSize:
        return PICTURE * ((self.width() - 2 * PADDING) / PICTURE.width())

    def sizeHint(self) -> QSize:
        return self._size_round(PICTURE)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setFixedHeight(self._size_round(self._picture_size()).height())

    def show_level(self, level: Level, stack: Stack | None = None) -> None:
        self.shown, self._picture = (level, stack), None
        self.update()

    def _paint_content(self, painter: QPainter, room: QRect) -> None:
        frame, outline = QRectF(QRect(room.topLeft(), self._picture_size())), QPainterPath()
        outline.addRoundedRect(frame, _ROUNDING, _ROUNDING)
        painter.fillPath(outline, QColor(theme().field))
        if self.shown:
            if self._picture is None or self._picture[0] is not theme():
                level, stack = self.shown
                # It is drawn at twice the size, since markers and lines have a least size that would crowd it.
                self._picture = theme(), level_picture(level, theme(), PICTURE * 2, self.devicePixelRatioF(), stack)
            painter.setClipPath(outline)
            painter.drawImage(frame, self._picture[1])
            painter.setClipping(False)
        painter.strokePath(outline, QPen(QColor(theme().border)))
        rest = self._paint_title(painter, room.adjusted(0, self._picture_size().height() + PADDING, 0, 0))
        painter.drawText(rest, Qt.TextFlag.TextWordWrap, fitted(self.detail, self.fontMetrics(), rest.size()))
