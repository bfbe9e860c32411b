"""Small widgets that several panels use."""

import html
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QMessageBox, QPushButton, QToolButton, QWidget

from ropewright_editor.look.icons import icon


def text_label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """A label that never takes a designer's text for markup. `role` picks a style."""
    label = QLabel()
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setText(text)
    label.setWordWrap(wrap)
    label.setIndent(0)
    label.setProperty("role", role)
    return label


def plain_tip(text: str) -> str:
    return f"<qt>{html.escape(text)}</qt>"


def icon_button(name: str, tip: str, on_click: Callable[[], object]) -> QToolButton:
    button = QToolButton()
    button.setIcon(icon(name))
    button.setToolTip(tip)
    button.setAccessibleName(tip)
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    button.clicked.connect(lambda: on_click())
    return button


class Readout(QWidget):
    """Holds a label whose text changes often. In a layout of its own, each change would lay the window out again."""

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
    """An engine message, as the window shows it."""
    words = str(text)
    return words[:1].upper() + words[1:] + ("" if words.endswith((".", "?")) else ".")


def message_box(parent: QWidget | None, kind: QMessageBox.Icon, headline: str, details: str) -> QMessageBox:
    box = QMessageBox(kind, "Ropewright", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.RichText)
    body = html.escape(details).replace("\n", "<br>")
    box.setText(f"<p><b>{html.escape(headline)}</b></p><p>{body}</p>")
    return box


def report(parent: QWidget | None, headline: str, details: object) -> None:
    message_box(parent, QMessageBox.Icon.Warning, headline, str(details)).exec()


def text_button(text: str, on_click: Callable[[], object]) -> QPushButton:
    button = QPushButton(text)
    button.setAutoDefault(False)
    button.clicked.connect(lambda: on_click())
    return button


def ask(parent: QWidget | None, headline: str, details: str, *answers: str) -> str | None:
    """One of the answers, of which the first is the default; or None for Cancel."""
    box = message_box(parent, QMessageBox.Icon.Question, headline, details)
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.AcceptRole) for answer in answers]
    box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(buttons[0])
    box.exec()
    return next(
        (answer for answer, button in zip(answers, buttons, strict=True) if button is box.clickedButton()), None
    )
