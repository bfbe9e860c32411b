"""The dialog that names a level and its file, or an image's file."""

from pathlib import Path

from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from ropewright import LevelError
from ropewright._api.files import LEVEL_ENDING
from ropewright_editor.files.names import free_path, stem_for, stem_of
from ropewright_editor.look.layouts import Button, Dialog, hbox
from ropewright_editor.look.widgets import sentence, text_label


class NamingDialog(Dialog):
    def __init__(
        self, parent: QWidget, title: str, name: str | None, path: Path, *, exists: bool, is_image: bool = False
    ) -> None:
        """Propose a name and a file. `name` is None where only the file can be renamed."""
        super().__init__(parent, title)
        self.setMinimumWidth(420)
        self._first, self._exists, self.path = path, exists, path
        self._ending = path.suffix if is_image else LEVEL_ENDING
        self.name, self.file = QLineEdit(name or ""), QLineEdit(self._stem_of(path.name))
        self.name.setEnabled(name is not None)
        self.name.selectAll()
        self.file.setAccessibleName("File")
        # A file that is named after its level follows it, and keeps a prefix such as "03-".
        stem, tail = self.file.text(), stem_for(name or "")
        self._prefix = stem.removesuffix(tail) if exists and tail and stem.endswith(tail) else None if exists else ""
        self.complaint = text_label(role="error", wrap=True)
        form = QFormLayout(self)
        form.addRow("Name", self.name)
        form.addRow("File", hbox(self.file, text_label(self._ending, "muted")))
        form.addRow(self.complaint)
        form.addRow(self.button_box)
        if is_image:
            form.setRowVisible(self.name, False)
            self.file.selectAll()
        self.name.textEdited.connect(self._follow_name)
        self.file.textChanged.connect(self._check)

    def _stem_of(self, name: str) -> str:
        return stem_of(name) if self._ending == LEVEL_ENDING else name.removesuffix(self._ending)

    def _follow_name(self, name: str) -> None:
        if self._prefix is not None and not self.file.isModified():
            self.file.setText(self._prefix + (stem_for(name) or "level"))

    def _check(self, typed: str) -> None:
        stem, first = self._stem_of(typed.strip()), self._first
        try:
            is_same = self._exists and stem == self._stem_of(first.name)
            self.path = (
                first if is_same else free_path(first.parent, stem, first if self._exists else None, self._ending)
            )
        except LevelError as error:
            self.complaint.setText(sentence(f"choose another name: {error}"))
        else:
            self.complaint.clear()
        self.button_box.button(Button.Ok).setEnabled(not self.complaint.text())

    def run(self) -> tuple[str, Path] | None:
        return (self.name.text(), self.path) if self.is_accepted() else None
