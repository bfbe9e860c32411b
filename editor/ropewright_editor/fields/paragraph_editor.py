"""Editors of several lines: a text, and a list of words."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QSizePolicy

from ropewright_editor.fields.editors import MIXED, Editor, Submit, Typed, is_common, is_undo_key
from ropewright_editor.look.widgets import text_label


class Paragraph(QPlainTextEdit, Typed):
    """A field of several lines that hands over its text as a Line does. Shift+Enter begins a new line."""

    is_list = False  # then Enter does too

    def __init__(self, accept: Callable[[], object], on_revert: Callable[[], None], lines: int) -> None:
        super().__init__(tabChangesFocus=True)
        self._accept, self._on_revert, self._shown = accept, on_revert, ""
        self.setFixedHeight(lines * self.fontMetrics().lineSpacing() + 12)
        self.setMinimumWidth(40)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def text(self) -> str:
        """Return the text with its no-break spaces, which `toPlainText` would turn into plain ones."""
        return self.document().toRawText().replace("\u2029", "\n")

    def isModified(self) -> bool:
        return self.document().isModified()

    def show_text(self, text: str, placeholder: str = "") -> None:
        self._shown = text
        self.setPlaceholderText(placeholder)
        if text != self.text():
            self.setPlainText(text)
        self.document().setModified(False)

    def flush(self) -> None:
        if self.isModified():
            self.document().setModified(False)
            self._accept()

    def event(self, event: QEvent) -> bool:
        return not (is_undo_key(event) and not self.isModified()) and super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and (self.is_list or event.modifiers() & Qt.KeyboardModifier.ShiftModifier):
            self.insertPlainText("\n")
        elif is_enter:
            self.flush()
            event.ignore()
        elif event.key() == Qt.Key.Key_Escape:
            self.show_text(self._shown, self.placeholderText())
            self._on_revert()
            event.ignore()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.selectAll()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.flush()


class ParagraphEditor(Editor):
    def __init__(self, submit: Submit, hint: str = "Shift+Enter: new line", lines: int = 4) -> None:
        self.paragraph = Paragraph(lambda: self.attempt(self.typed), lambda: self.complain(""), lines)
        super().__init__(submit, self.paragraph)
        if hint:
            self.column.insertWidget(1, text_label(hint, "muted"))

    def typed(self) -> Any:
        return self.paragraph.text()

    def display(self, values: Sequence[Any]) -> None:
        self.paragraph.show_text(*((values[0], "") if is_common(values) else ("", MIXED)))


class ListEditor(ParagraphEditor):
    def __init__(self, submit: Submit) -> None:
        super().__init__(submit, "One on each line")
        self.paragraph.is_list = True

    def typed(self) -> Any:
        return list(filter(None, map(str.strip, self.paragraph.text().splitlines())))

    def display(self, values: Sequence[Any]) -> None:
        super().display(["\n".join(value) for value in values])


def is_typing() -> bool:
    """Return whether the field that has the keyboard holds text that is not stored yet."""
    focused = QApplication.focusWidget()
    return isinstance(focused, QLineEdit | Paragraph) and focused.isModified()
