"""A dialog that edits one record, and shows the effect while it is open."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Generic

from PySide6.QtCore import QMargins, QPoint, QRect, QSize
from PySide6.QtWidgets import QDialog, QWidget

from ropewright import LevelError
from ropewright_editor.document.transforms import R, altered
from ropewright_editor.fields.editors import Line
from ropewright_editor.inspector.form import FieldPath, Form
from ropewright_editor.inspector.rows import rows_for
from ropewright_editor.look.layouts import Dialog, vbox
from ropewright_editor.look.widgets import text_label

_FRAME = QMargins(8, 36, 8, 8)  # room for the title bar and the border, whose size is unknown until they are shown


def place_beside(canvas: QRect, size: QSize, screen: QRect) -> QPoint:
    """Return the place on the screen where a window of this size covers the least of the canvas."""
    width, height = size.width(), size.height()

    def on_screen(x: int, y: int) -> QPoint:
        x, y = min(x, screen.right() + 1 - width), min(y, screen.bottom() + 1 - height)
        return QPoint(max(x, screen.left()), max(y, screen.top()))

    def covered(corner: QPoint) -> int:
        overlap = QRect(corner, size).intersected(canvas)
        return overlap.width() * overlap.height()

    right, left = canvas.right() + 1, canvas.left() - width
    top, below, above = canvas.top(), canvas.bottom() + 1, canvas.top() - height
    places = (right, top), (left, top), (right - width, below), (right, below), (right - width, above)
    return min((on_screen(*place) for place in places), key=covered)


def move_clear_of(canvas: QWidget, dialog: QDialog) -> None:
    dialog.adjustSize()
    area = QRect(canvas.mapToGlobal(QPoint()), canvas.size())
    dialog.move(place_beside(area, dialog.size().grownBy(_FRAME), canvas.screen().availableGeometry()))


class RecordDialog(Dialog, Generic[R]):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        record: R,
        preview: Callable[[R], None],
        reconcile: Callable[[R, str], R] | None = None,
    ) -> None:
        """Lay the dialog out clear of `parent`. `preview` shows each value, and may refuse it with a LevelError.

        `reconcile` gets the record and the name of the field that was edited, and makes the other fields agree.
        """
        super().__init__(parent, title)
        self.setMinimumWidth(320)
        self.record, self._preview, self._reconcile = record, preview, reconcile
        self.form = Form(list(rows_for([record])), self._submit)
        self.form.display([record])
        introduction = text_label(type(record).__doc__ or "", "muted", wrap=True)
        introduction.setContentsMargins(12, 4, 12, 0)
        vbox(introduction, self.form, self.button_box, on=self)
        next(iter(self.form.editors.values())).setFocus()
        for path, editor in self.form.editors.items():
            for line in editor.findChildren(Line):
                line.textEdited.connect(partial(self._preview_typing, path))
        move_clear_of(parent, self)

    def _record_with(self, path: FieldPath, value: Any) -> R:
        record = altered(self.record, **{path[0]: value})
        return self._reconcile(record, path[0]) if self._reconcile and record != self.record else record

    def _preview_typing(self, path: FieldPath, _: str) -> None:
        with suppress(LevelError):  # half typed
            self._preview(self._record_with(path, self.form.editors[path].typed()))

    def _submit(self, path: FieldPath, value: Any) -> None:
        record = self._record_with(path, value)
        self._preview(record)
        self.record = record
        self.form.display([record])

    def _confirm(self) -> None:
        for line in self.findChildren(Line):
            line.flush()
        if not any(editor.complaint.text() for editor in self.form.editors.values()):
            self.accept()

    def run(self) -> R | None:
        return self.record if self.is_accepted() else None
