"""The dialog that asks for a new game's title, its kind and its folder."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QFormLayout, QLineEdit, QWidget

from ropewright import LevelError
from ropewright_editor.files.names import free_folder, usable_stem
from ropewright_editor.files.template_picker import TemplatePicker
from ropewright_editor.files.templates import Template
from ropewright_editor.look.layouts import Button, Dialog, hbox
from ropewright_editor.look.widgets import sentence, text_button, text_label
from ropewright_editor.project.level_files import folder_for_project

_TITLE = "My game"


class NewProjectDialog(Dialog):
    def __init__(
        self, parent: QWidget, template: Template, place: Path, make: Callable[[str, Template, Path], None]
    ) -> None:
        """Propose a new folder in `place`. If `make` raises LevelError, the dialog says why and stays open."""
        super().__init__(parent, "New Project")
        self._place: Path | None = place  # While there is one, the folder follows the title.
        self._make = make
        self.title, self.picker, self.folder = QLineEdit(_TITLE), TemplatePicker(template), QLineEdit()
        self.title.setPlaceholderText(_TITLE)
        self.title.selectAll()
        self.folder.setAccessibleName("Folder")
        self.browse, self.complaint = text_button("&Browse…", self._browse), text_label(role="error", wrap=True)
        self.button_box.button(Button.Ok).setText("Create")
        form = QFormLayout(self)
        form.setContentsMargins(20, 20, 20, 16)
        form.setVerticalSpacing(12)
        form.addRow("Title", self.title)
        form.addRow(self.picker)
        form.addRow("Folder", hbox(self.folder, self.browse, spacing=6))
        form.addRow(self.complaint)
        form.addRow(self.button_box)
        self.complaint.hide()
        self.title.textChanged.connect(self._follow_title)
        self.folder.textEdited.connect(self._keep_folder)
        self.folder.textChanged.connect(self.complaint.hide)
        self.picker.confirmed.connect(self._confirm)
        self._follow_title()
        self.title.setFocus()

    @property
    def _game_title(self) -> str:
        return self.title.text().strip() or _TITLE

    def _follow_title(self) -> None:
        if self._place:
            self.folder.setText(str(free_folder(self._place, usable_stem(self._game_title, "game"))))

    def _keep_folder(self) -> None:
        self._place = None

    def _browse(self) -> None:
        """Take an empty folder for the game's own, and any other for the place of a new folder."""
        start = str(self._place or Path(self.folder.text()).parent)
        if name := QFileDialog.getExistingDirectory(self, "Choose Where to Put the Game", start):
            try:
                folder = folder_for_project(Path(name), usable_stem(self._game_title, "game"))
            except LevelError as error:
                self._complain(error)
            else:
                self._place = None if folder == Path(name) else Path(name)
                self.folder.setText(str(folder))

    def _complain(self, error: LevelError) -> None:
        self.complaint.setText(sentence(error))
        self.complaint.show()

    def _typed_folder(self) -> Path:
        """Return the folder, in which "~" stands for the designer's home. Raises LevelError."""
        typed = self.folder.text().strip()
        try:
            folder = Path(typed).expanduser()
            if folder.is_absolute():
                return folder.resolve()
        except (OSError, RuntimeError, ValueError) as error:
            raise LevelError(f"that is no usable folder: {error}") from None
        raise LevelError("give the folder's whole path, or browse for it")

    def _confirm(self) -> None:
        try:
            self._make(self._game_title, self.picker.chosen, self._typed_folder())
        except LevelError as error:
            self._complain(error)
        else:
            self.accept()
