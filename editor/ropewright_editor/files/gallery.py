"""The gallery of bundled levels."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QListWidgetItem,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

from ropewright import Level, load_level
from ropewright._api.levels import hint_of
from ropewright._api.projects import load_project
from ropewright_editor.bundled import example_projects
from ropewright_editor.files.thumbnails import ThumbnailSheet
from ropewright_editor.look.widgets import text_label


class Gallery(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Level Gallery")
        self.resize(QSize(1150, 720).boundedTo(parent.screen().availableSize() * 0.9))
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
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Open | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self._wants_project = False
        as_project = buttons.addButton("Open as a Project", QDialogButtonBox.ButtonRole.ResetRole)
        as_project.setAutoDefault(False)
        as_project.clicked.connect(self._choose_project)
        layout = QVBoxLayout(self)
        for widget in (self.tabs, self.list, hint, buttons):
            layout.addWidget(widget)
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
