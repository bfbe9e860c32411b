"""The editor of a colour: typed, or picked from its swatch."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor, QIcon
from PySide6.QtWidgets import QColorDialog, QLineEdit

from ropewright_editor.fields.editors import MIXED, Submit, TextEditor, is_common
from ropewright_editor.look.icons import swatch


class ColourEditor(TextEditor):
    tried = Signal(object)  # the colour that the open picker shows, and None when it closes

    def __init__(self, submit: Submit) -> None:
        super().__init__(submit)
        self._first = ""
        self.picker = self.line.addAction(QIcon(), QLineEdit.ActionPosition.LeadingPosition)
        self.picker.setToolTip("Pick a colour")
        self.picker.triggered.connect(self._pick)
        self.clearer = self.add_button("close", "Use the usual colour", lambda: self.attempt(str))

    def typed(self) -> str:
        """Return the colour that was typed. Its English name will do, and so will its digits without the #."""
        text = self.line.text().strip()
        if text.isalpha() and (named := QColor(text)).isValid() and named.alpha():
            return named.name()
        return f"#{text}" if text.isalnum() and QColor(f"#{text}").isValid() else text

    def _pick(self) -> None:
        self.line.flush()
        dialog = QColorDialog(QColor(self._first or "#808080"), self)
        dialog.setWindowTitle("Pick a Colour")
        dialog.currentColorChanged.connect(lambda colour: self.tried.emit(colour.name()))
        if dialog.exec():
            self.attempt(dialog.currentColor().name)
        self.tried.emit(None)
        dialog.deleteLater()

    def display(self, values: Sequence[Any]) -> None:
        self._first, shown = values[0], values[0] if is_common(values) else ""
        self.line.show_text(shown, "usual" if is_common(values) else MIXED)
        self.picker.setIcon(swatch(shown))
        self.clearer.setVisible(any(values))
