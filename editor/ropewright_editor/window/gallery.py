"""The gallery of bundled levels."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QListView, QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from ropewright import load_level
from ropewright._editor_api import hint_of
from ropewright_editor.bundled import bundled_folder, example_project
from ropewright_editor.drawing.pictures import level_picture
from ropewright_editor.look.appearance import theme
from ropewright_editor.look.widgets import text_label

_THUMBNAIL = QSize(256, 144)


class Gallery(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Level Gallery")
        self.resize(QSize(1150, 720).boundedTo(parent.screen().availableSize() * 0.9))
        self._files = sorted(bundled_folder("levels").glob("*.rope.json"))
        levels = [load_level(file) for file in self._files]
        self.list, hint = QListWidget(), text_label(wrap=True)
        self.list.setViewMode(QListView.ViewMode.IconMode)
        self.list.setMovement(QListView.Movement.Static)
        self.list.setResizeMode(QListView.ResizeMode.Adjust)
        self.list.setIconSize(_THUMBNAIL)
        self.list.setSpacing(6)
        for file, level in zip(self._files, levels, strict=True):
            picture = QPixmap.fromImage(level_picture(level, theme(), _THUMBNAIL, self.devicePixelRatioF()))
            thumbnail = QIcon(picture)
            thumbnail.addPixmap(picture, QIcon.Mode.Selected)  # or Qt tints it
            number = f"{int(file.name[:2])}. " if file.name[:2].isdigit() else ""
            QListWidgetItem(thumbnail, number + level.name, self.list).setTextAlignment(Qt.AlignmentFlag.AlignCenter)
        self.list.currentRowChanged.connect(lambda row: hint.setText(hint_of(levels[row])))
        self.list.setCurrentRow(0)
        self.list.itemActivated.connect(self.accept)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Open | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self._wants_project = False
        as_project = buttons.addButton("Open as a Project", QDialogButtonBox.ButtonRole.ResetRole)
        as_project.setAutoDefault(False)
        as_project.clicked.connect(self._choose_project)
        layout = QVBoxLayout(self)
        for widget in (self.list, hint, buttons):
            layout.addWidget(widget)

    def _choose_project(self) -> None:
        self._wants_project = True
        self.accept()

    @property
    def chosen(self) -> Path:
        return example_project() if self._wants_project else self._files[self.list.currentRow()]
