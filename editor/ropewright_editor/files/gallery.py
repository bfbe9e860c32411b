"""The gallery of bundled levels."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialogButtonBox, QListWidgetItem, QTabBar, QWidget

from ropewright import Level, load_level
from ropewright._api.levels import hint_of
from ropewright._api.projects import load_project
from ropewright_editor.bundled import example_projects
from ropewright_editor.files.thumbnails import ThumbnailSheet
from ropewright_editor.look.layouts import Button, Dialog, vbox
from ropewright_editor.look.widgets import text_button, text_label


class Gallery(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Level Gallery", Button.Open | Button.Cancel)
        self._resize_within_screen(QSize(1150, 720))
        self._files: list[Path] = []
        self._levels: list[Level] = []
        self.tabs, self.list, hint = QTabBar(), ThumbnailSheet(), text_label(wrap=True)
        self.tabs.setExpanding(False)
        for project in example_projects():
            self.tabs.addTab(load_project(project).title)
        self.list.currentRowChanged.connect(lambda row: hint.setText(hint_of(self._levels[row])))
        self.tabs.currentChanged.connect(self._show_levels)
        self._show_levels()
        self.list.itemActivated.connect(self.accept)
        self._wants_project = False
        as_project = text_button("Open as a Project", self._choose_project)
        self.button_box.addButton(as_project, QDialogButtonBox.ButtonRole.ResetRole)
        vbox(self.tabs, self.list, hint, self.button_box, on=self)
        self.list.setFocus()

    @property
    def _project(self) -> Path:
        return example_projects()[self.tabs.currentIndex()]

    def _show_levels(self) -> None:
        """List every level in the project's folder, since the project itself leaves out the welcome level."""
        self.list.clear()
        self._files = sorted(self._project.parent.glob("*.rope.json"))
        self._levels = [load_level(file) for file in self._files]
        for file, level in zip(self._files, self._levels, strict=True):
            thumbnail = self.list.thumbnail(level)
            number = f"{int(file.name[:2])}. " if file.name[:2].isdigit() else ""
            QListWidgetItem(thumbnail, number + level.name, self.list).setTextAlignment(Qt.AlignmentFlag.AlignCenter)
        self.list.setCurrentRow(0)

    def _choose_project(self) -> None:
        self._wants_project = True
        self.accept()

    @property
    def chosen(self) -> Path:
        return self._project if self._wants_project else self._files[self.list.currentRow()]
