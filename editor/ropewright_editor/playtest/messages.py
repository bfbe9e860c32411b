"""The words round the game. They have room of their own, so that they never cover the level."""

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QTextEdit, QWidget

from ropewright_editor.look.appearance import theme
from ropewright_editor.look.theme import mixed
from ropewright_editor.look.widgets import fitted, plain_tip
from ropewright_editor.playtest.captions import Banner

_MOST_HINT_LINES = 3  # a longer hint scrolls


class BannerBar(QWidget):
    """A bar that is always two lines high, since a change of height would move the game under the pointer."""

    def __init__(self) -> None:
        super().__init__()
        self.banner: Banner | None = None
        self.setFixedHeight(2 * self.fontMetrics().height() + 6)

    def show_banner(self, banner: Banner | None) -> None:
        if banner != self.banner:
            self.banner = banner
            self.setToolTip(plain_tip(f"{banner.headline}. {banner.advice}") if banner else "")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.banner is None:
            return
        colours, bold = theme(), self.font()
        colour = getattr(colours, self.banner.colour)
        bold.setBold(True)
        line = QRectF(12, 3, self.width() - 18, self.fontMetrics().height())
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), mixed(colours.panel, colour, 0.14))
            for font, ink, text in (
                (bold, colour, self.banner.headline),
                (self.font(), colours.text, self.banner.advice),
            ):
                painter.setFont(font)
                painter.setPen(QColor(ink))
                painter.drawText(line, fitted(text, painter.fontMetrics(), line.size().toSize()))
                line.translate(0, line.height())


class HintBox(QTextEdit):
    def __init__(self) -> None:
        super().__init__(readOnly=True)
        self._hint = ""
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName("The level's hint")
        self.setViewportMargins(8, 0, 0, 0)
        self.setStyleSheet("QTextEdit { background: transparent }")
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.hide()

    def show_hint(self, hint: str) -> None:
        if hint != self._hint:
            self._hint = hint
            self.setPlainText(hint)
            self.setVisible(bool(hint))

    def _fit(self, size: QSizeF) -> None:
        most = _MOST_HINT_LINES * (self.fontMetrics().lineSpacing() + 1) + 2 * self.document().documentMargin()
        self.setFixedHeight(round(min(size.height(), most)))
