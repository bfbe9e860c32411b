"""The dialog that asks for a new level's name and its kind of game."""

from PySide6.QtWidgets import QCheckBox, QDialogButtonBox, QLineEdit, QWidget

from ropewright_editor.files.generate_dialog import GenerateDialog
from ropewright_editor.files.template_picker import TemplatePicker
from ropewright_editor.files.templates import Template, named
from ropewright_editor.look.layouts import Button, Dialog, hbox, vbox
from ropewright_editor.look.widgets import text_button, text_label


class NewLevelDialog(Dialog):
    def __init__(self, parent: QWidget, template: Template, name_in_project: str | None) -> None:
        """Propose a template. `name_in_project` is the name to propose, or None if there is no project to join."""
        super().__init__(parent, "New Level")
        self._proposed = template
        self._generated: Template | None = None
        self.name, self.picker = QLineEdit(name_in_project or ""), TemplatePicker(template)
        self.name.setPlaceholderText("Untitled")
        self.name.setAccessibleName("Name")
        self.name.selectAll()
        self.joins_project = QCheckBox("Add it to the &project")
        self.joins_project.setChecked(name_in_project is not None)
        self.generate = text_button("&Generate…", self._generate)
        self.button_box.addButton(self.generate, QDialogButtonBox.ButtonRole.ResetRole)
        self.button_box.button(Button.Ok).setText("Create")
        rows = hbox(text_label("Name"), self.name), self.picker, self.joins_project, self.button_box
        vbox(*rows, on=self, margins=(20, 20, 20, 16), spacing=12)
        self.joins_project.setVisible(name_in_project is not None)
        self.picker.confirmed.connect(self.accept)
        self.name.setFocus()

    def _generate(self) -> None:
        if template := GenerateDialog(self, "Choose").run():
            self._generated = template
            self.accept()

    def run(self) -> tuple[Template, bool] | None:
        """Return the new level as a template, and whether it joins the project."""
        if not self.is_accepted():
            return None
        template = self._generated or self.picker.chosen
        if self.joins_project.isChecked() and not self._generated and template.title == self._proposed.title:
            template = self._proposed  # This has the player of the game's other levels.
        if self.name.isModified() or not self._generated:  # A generated level's own name holds its seed.
            template = template._replace(level=named(template.level, self.name.text().strip()))
        return template, self.joins_project.isChecked()
