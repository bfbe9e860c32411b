"""The gallery of bundled levels."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QListView,
    QListWidget,
    QListWidgetItem,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

from ropewright import Level, load_level
from ropewright._editor_api import hint_of, load_project
from ropewright_editor.bundled import example_projects
from ropewright_editor.drawing.pictures import level_picture
from ropewright_editor.look.appearance import theme
from ropewright_editor.look.widgets import text_label

_THUMBNAIL = QSize(256, 144)


class Gallery(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Level Gallery")
        self.resize(QSize(1150, 720).boundedTo(parent.screen().availableSize() * 0.9))
        self._files: list[Path] = []
        self._levels: list[Level] = []
        self.tabs, self.list, hint = QTabBar(), QListWidget(), text_label(wrap=True)
        self.tabs.setExpanding(False)
        for project in example_projects():
            self.tabs.addTab(load_project(project).title)
        self.list.setViewMode(QListView.ViewMode.IconMode)
        self.list.setMovement(QListView.Movement.Static)
        self.list.setResizeMode(QListView.ResizeMode.Adjust)
        self.list.setIconSize(_THUMBNAIL)
        self.list.setSpacing(6)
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
        """All those in the project's folder, since it leaves out the welcome level."""
        self.list.clear()
        self._files = sorted(self._project.parent.glob("*.rope.json"))
        self._levels = [load_level(file) for file in self._files]
        for file, level in zip(self._files, self._levels, strict=True):
            picture = QPixmap.fromImage(level_picture(level, theme(), _THUMBNAIL, self.devicePixelRatioF()))
            thumbnail = QIcon(picture)
            thumbnail.addPixmap(picture, QIcon.Mode.Selected)  # or Qt tints it
            number = f"{int(file.name[:2])}. " if file.name[:2].isdigit() else ""
            QListWidgetItem(thumbnail, number + level.name, self.list).setTextAlignment(Qt.AlignmentFlag.AlignCenter)
        self.list.setCurrentRow(0)

    def _choose_project(self) -> None:
        self._wants_project = True
        self.accept()

    @property
    def chosen(self) -> Path:
        return self._project if self._wants_project else self._files[self.list.currentRow()]
