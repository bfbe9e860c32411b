"""A dialog that edits one record, and shows the effect while it is open."""

from collections.abc import Callable
from typing import Any, Generic

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QVBoxLayout, QWidget

from ropewright_editor.document.transforms import R, altered
from ropewright_editor.look.widgets import text_label
from ropewright_editor.panels.editors import Line
from ropewright_editor.panels.form import FieldPath, Form, rows_for


class RecordDialog(QDialog, Generic[R]):
    def __init__(self, parent: QWidget, title: str, record: R, preview: Callable[[R], None]) -> None:
        """`preview` may raise LevelError to refuse a value."""
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(320)
        self.record, self._preview = record, preview
        self.form = Form(list(rows_for([record])), self._submit)
        self.form.display([record])
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self._accept_if_valid)
        buttons.rejected.connect(self.reject)
        introduction = text_label(type(record).__doc__ or "", "muted", wrap=True)
        introduction.setContentsMargins(12, 4, 12, 0)
        layout = QVBoxLayout(self)
        for widget in (introduction, self.form, buttons):
            layout.addWidget(widget)
        next(iter(self.form.editors.values())).setFocus()

    def _submit(self, path: FieldPath, value: Any) -> None:
        record = altered(self.record, **{path[0]: value})
        self._preview(record)
        self.record = record
        self.form.display([record])

    def _accept_if_valid(self) -> None:
        for line in self.findChildren(Line):
            line.flush()
        if not any(editor.complaint.text() for editor in self.form.editors.values()):
            self.accept()

    def run(self) -> R | None:
        accepted = self.exec()
        self.deleteLater()
        return self.record if accepted else None
