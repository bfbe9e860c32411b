"""The field on the canvas in which a text is typed. The canvas shows the result meanwhile."""

from contextlib import suppress

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent

from ropewright import LevelError, Text
from ropewright._api.objects import body_box
from ropewright_editor.canvas.view import Canvas
from ropewright_editor.document.transforms import altered
from ropewright_editor.drawing.strokes import rect_of
from ropewright_editor.fields.editors import Line
from ropewright_editor.keys import with_key_names

_BREAK = "↵"  # stands for a new line, in a field that has only one
_WIDTH, _GAP = 300, 8  # px


class TextEntry(Line):
    """The field in which a text is typed on the canvas. Every way of leaving it keeps what was typed, Esc too."""

    def __init__(self, canvas: Canvas, text: Text) -> None:
        super().__init__(self._store, lambda: None, None)
        self._canvas, self._document, self._text = canvas, canvas.document, text
        self.setParent(canvas)
        self.setAccessibleName("Text")
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.resize(_WIDTH, self.sizeHint().height())
        is_new = text.id not in self._document.index
        self.show_text("" if is_new else text.text.replace("\n", _BREAK), with_key_names("Shift+Enter breaks a line"))
        self.textEdited.connect(self._preview)
        self.show()
        self.setFocus()
        self.selectAll()
        self._show(text)

    def _typed(self, typed: str) -> Text:
        current = self._document.revision.thing(self._text.id)
        return altered(current if isinstance(current, Text) else self._text, text=typed.replace(_BREAK, "\n"))

    def _show(self, text: Text) -> None:
        self._document.show_preview([text])
        box, room = self._canvas.mapFromScene(rect_of(body_box(text))).boundingRect(), self._canvas.viewport().rect()
        below = box.bottom() + _GAP
        y = below if below + self.height() <= room.height() else box.top() - _GAP - self.height()
        self.move(QPoint(max(0, min(box.center().x() - _WIDTH // 2, room.width() - _WIDTH)), max(0, y)))

    def _preview(self, typed: str) -> None:
        with suppress(LevelError):  # nothing but spaces so far
            self._show(self._typed(typed))

    def _store(self, typed: str) -> bool:
        """Store what was typed. A text that is emptied is deleted."""
        document, is_new = self._document, self._text.id not in self._document.index
        if typed.replace(_BREAK, "").strip():
            verb = "Add text" if is_new else "Edit text"
            self._canvas.toolbox.command(lambda _: document.add(verb, [self._typed(typed)]))
        elif not is_new:
            self._canvas.toolbox.command(lambda _: document.commit("Delete", remove=[self._text.id]))
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.insert(_BREAK)
        elif is_enter or event.key() == Qt.Key.Key_Escape:
            self._canvas.setFocus()
        else:
            super().keyPressEvent(event)
        event.accept()  # or the canvas would nudge with the arrows

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.flush()
            self._document.show_preview()
            self.hide()
            self.deleteLater()
