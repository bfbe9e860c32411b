"""Small widgets that several panels use."""

import html
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QAction, QColor, QFontMetrics, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QLabel,
    QMessageBox,
    QPushButton,
    QSizePolicy,
    QToolButton,
    QTreeView,
    QWidget,
)

from ropewright import LevelError
from ropewright_editor.look.appearance import theme
from ropewright_editor.look.icons import icon
from ropewright_editor.progress import Cancelled

Index = QModelIndex | QPersistentModelIndex  # as Qt hands one to a model or a delegate
ROOT = QModelIndex()  # the parent of every row in a flat model
_MOST_SHOWN = 4000  # characters; more than any label has room for
_MOST_LINES = 14  # of a message, so that it fits a small screen


def text_label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """Return a label that never takes a designer's text for markup. `role` picks a style."""
    label = QLabel()
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setText(text)
    label.setWordWrap(wrap)
    label.setIndent(0)
    label.setProperty("role", role)
    return label


def plain_tip(text: str) -> str:
    return "<qt>" + html.escape(text).replace("\n", "<br>") + "</qt>"


def fitted(text: str, metrics: QFontMetrics, room: QSize) -> str:
    """Return the text, or as much of it as fits when wrapped, with an ellipsis."""

    def overflows(words: str) -> bool:
        needed = metrics.boundingRect(QRect(0, 0, room.width(), 0), Qt.TextFlag.TextWordWrap, words)
        return needed.width() > room.width() or needed.height() > room.height()

    if len(text) <= _MOST_SHOWN and not overflows(text):
        return text
    return text[: bisect_left(range(1, _MOST_SHOWN), True, key=lambda end: overflows(text[:end] + "…"))] + "…"


class FittedLabel(QLabel):
    """A plain label that wraps in the width that it is given. What does not fit is left to the tool tip."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True, indent=0)
        policy = self.sizePolicy()
        policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
        self.setSizePolicy(policy)

    def shown_text(self) -> str:
        return fitted(self.text(), self.fontMetrics(), self.contentsRect().size())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip:
            self.setToolTip("" if self.shown_text() == self.text() else plain_tip(self.text()))
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawText(self.contentsRect(), self.alignment() | Qt.TextFlag.TextWordWrap, self.shown_text())


def lay_out_as_table(view: QTreeView, wide_column: int) -> None:
    """Make a tree view a flat table, in which one column takes the room that the others' contents leave."""
    view.setRootIsDecorated(False)
    view.header().setStretchLastSection(False)
    view.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    view.header().setSectionResizeMode(wide_column, QHeaderView.ResizeMode.Stretch)


def draw_focus_frame(painter: QPainter, area: QRect) -> None:
    """Draw the frame that marks the view which has the keyboard."""
    painter.setPen(QPen(QColor(theme().accent), 4))  # half of it is outside
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(area)


def icon_button(name: str, tip: str, on_click: Callable[[], object]) -> QToolButton:
    button = QToolButton()
    button.setIcon(icon(name))
    button.setToolTip(tip)
    button.setAccessibleName(tip)
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    button.clicked.connect(lambda: on_click())
    return button


def action_button(action: QAction) -> QToolButton:
    """Return a button for the action. A click on it leaves the keyboard where it is."""
    button = QToolButton()
    button.setDefaultAction(action)
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return button


class Readout(QWidget):
    """A holder for a label that changes often. In a layout, each change of the label would lay the window out again."""

    def __init__(self, label: QLabel, widest: str = "") -> None:
        super().__init__()
        self._label, margins = label, label.contentsMargins()
        label.setParent(self)
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance(widest))
        self.setFixedHeight(self.fontMetrics().height() + margins.top() + margins.bottom())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._label.resize(event.size())


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Set a property that the style sheet selects on."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def sentence(text: object) -> str:
    """Return an engine message as the window shows it."""
    words = str(text)
    return words[:1].upper() + words[1:] + ("" if words.endswith((".", "?")) else ".")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def listing(lines: Sequence[str]) -> str:
    more = [f"And {len(lines) - _MOST_LINES:,} more."] if lines[_MOST_LINES:] else []
    return "\n".join([*lines[:_MOST_LINES], *more])


def message_box(parent: QWidget | None, kind: QMessageBox.Icon, headline: str, details: str) -> QMessageBox:
    box = QMessageBox(kind, "Ropewright", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.RichText)
    body = html.escape(details).replace("\n", "<br>")
    box.setText(f"<p><b>{html.escape(headline)}</b></p><p>{body}</p>")
    return box


def report(parent: QWidget | None, headline: str, details: object) -> None:
    """Show a failure in a message box, unless the designer cancelled the work."""
    if not isinstance(details, Cancelled):
        message_box(parent, QMessageBox.Icon.Warning, headline, listing(str(details).splitlines())).exec()


@contextmanager
def reporting(parent: QWidget | None, headline: str) -> Iterator[None]:
    """Report a LevelError from the block under this headline, and carry on after the block."""
    try:
        yield
    except LevelError as error:
        report(parent, headline, error)


def text_button(text: str, on_click: Callable[[], object]) -> QPushButton:
    button = QPushButton(text)
    button.setAutoDefault(False)
    button.clicked.connect(lambda: on_click())
    return button


def ask(parent: QWidget | None, headline: str, details: str, *answers: str) -> str | None:
    """Ask a question, and return the answer, or None for Cancel. The first answer is the default."""
    box = message_box(parent, QMessageBox.Icon.Question, headline, details)
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.AcceptRole) for answer in answers]
    box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(buttons[0])
    box.exec()
    return next(
        (answer for answer, button in zip(answers, buttons, strict=True) if button is box.clickedButton()), None
    )
