"""The dialog that offers a new level's starting points."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QDialogButtonBox, QGridLayout, QPushButton, QWidget

from ropewright_editor.drawing.pictures import level_picture
from ropewright_editor.files.generate_dialog import GenerateDialog
from ropewright_editor.files.templates import TEMPLATES, Template
from ropewright_editor.look.appearance import theme
from ropewright_editor.look.layouts import Button, Dialog
from ropewright_editor.look.widgets import text_button, text_label

_PICTURE = QSize(320, 180)


class NewLevelDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "New Level", Button.Cancel)
        self.chosen: Template | None = None
        self.buttons: dict[str, QPushButton] = {}
        grid = QGridLayout(self)
        grid.setContentsMargins(20, 20, 20, 16)
        grid.setHorizontalSpacing(20)
        for column, template in enumerate(TEMPLATES):
            picture = level_picture(template.level, theme(), _PICTURE, self.devicePixelRatioF())
            button = self.buttons[template.title] = QPushButton()
            button.setIcon(QIcon(QPixmap.fromImage(picture)))
            button.setIconSize(_PICTURE)
            button.setStyleSheet("padding: 4px; border-width: 2px")
            button.setAccessibleName(template.title)
            button.clicked.connect(lambda _=False, template=template: self._choose(template))
            grid.addWidget(button, 0, column)
            grid.addWidget(text_label(template.title, "title"), 1, column)
            grid.addWidget(text_label(template.description, "muted", wrap=True), 2, column)
        self.generate = text_button("Generate…", self._generate)
        self.button_box.addButton(self.generate, QDialogButtonBox.ButtonRole.ResetRole)
        grid.addWidget(self.button_box, 3, 0, 1, len(TEMPLATES))

    def _generate(self) -> None:
        if template := GenerateDialog(self, "Choose").run():
            self._choose(template)

    def _choose(self, template: Template) -> None:
        self.chosen = template
        self.accept()

    def run(self) -> Template | None:
        return self.chosen if self.is_accepted() else None
