"""The dialogs of Ship and Export. Each opens ready, so that Enter is all it takes."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QCheckBox, QComboBox, QFileDialog, QFormLayout, QLayout, QLineEdit, QRadioButton, QWidget

from ropewright._api.exchange import FORMATS, PICTURES
from ropewright_editor.document.disk import is_missing
from ropewright_editor.files.names import stem_of
from ropewright_editor.look.layouts import Button, Dialog, Stretch, hbox, vbox
from ropewright_editor.look.widgets import FittedLabel, ask, text_button, text_label

Formats = Mapping[str, tuple[str, str]]  # The ending and the title of each format, by its name.
_LEVEL_FORMATS: Formats = {name: kind for name, kind in FORMATS.items() if name != "rope"}
_PAGE_FORMATS: Formats = {"page": (".html", "Web page"), "zip": (".zip", "Zip for itch.io")}
_WIDTH = 540  # screen px
_LONGEST_NAME = 40  # characters of a game's or a level's name in a button


class Target(NamedTuple):
    """The file that a dialog proposes."""

    path: Path
    is_own: bool  # The same export has gone there before, so the file is replaced without a question.


class TargetDialog(Dialog):
    """A dialog that chooses a format and a file. The file's ending and the format follow each other."""

    def __init__(self, parent: QWidget, title: str, formats: Formats) -> None:
        super().__init__(parent, title)
        self._formats, self._proposal = formats, Target(Path(), False)
        self.format, self.file, self.complaint = QComboBox(), QLineEdit(), FittedLabel()
        for name, (ending, description) in formats.items():
            self.format.addItem(f"{description} ({ending})", name)
        self.file.setAccessibleName("File")
        self.file.setMinimumWidth(_WIDTH - 190)
        self.complaint.setProperty("role", "error")
        self.complaint.hide()
        self._form = QFormLayout()
        self._form.addRow("Format", self.format)
        self._form.addRow("File", hbox(Stretch(self.file), text_button("Choose…", self._browse)))
        self.button_box.button(Button.Ok).setText(title)
        layout = vbox(self._form, self.complaint, self.button_box, on=self, spacing=10)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.format.activated.connect(lambda: self.file.setText(str(self.path)))
        self.file.textChanged.connect(self._follow_ending)
        self.file.setFocus()

    @property
    def format_name(self) -> str:
        return str(self.format.currentData())

    @property
    def path(self) -> Path:
        """The chosen file, with the format's ending. A bare name stays in the proposed folder."""
        typed = self._proposal.path.parent / os.path.expanduser(self.file.text().strip())  # noqa: PTH111
        name, ending = typed.name, self._formats[self.format_name][0]
        if name.lower().endswith(ending):
            return typed
        other = next((each for each, _ in self._formats.values() if name.lower().endswith(each)), "")
        return typed.parent / ((name[: -len(other)] if other else stem_of(name)) + ending)

    @property
    def is_repeated(self) -> bool:
        """Whether the file is the one to which this export went before."""
        return self._proposal.is_own and self.path == self._proposal.path

    def _propose(self, target: Target) -> None:
        self._proposal = target
        self.file.setText(text := str(target.path))
        name, ending = target.path.name, self._formats[self.format_name][0]
        self.file.setSelection(_qt_length(text) - _qt_length(name), _qt_length(name) - len(ending))

    def _follow_ending(self, text: str) -> None:
        self.complaint.hide()
        for name in (self.format_name, *self._formats):
            if text.strip().lower().endswith(self._formats[name][0]):
                self.format.setCurrentIndex(self.format.findData(name))
                return

    def _browse(self) -> None:
        ending, description = self._formats[self.format_name]
        option = QFileDialog.Option.DontConfirmOverwrite  # This dialog asks, once the name has its ending.
        filters = f"{description} (*{ending})"
        if name := QFileDialog.getSaveFileName(self, self.windowTitle(), str(self.path), filters, "", option)[0]:
            self.file.setText(name)
        self.file.setFocus()

    def _fault(self) -> str:
        typed, path = self.file.text().strip(), self.path
        if not typed or typed.endswith(("/", os.sep)):
            return "The file needs a name."
        return "" if os.path.isdir(path.parent) else f"There is no folder {path.parent}."  # noqa: PTH112

    def _confirm(self) -> None:
        if fault := self._fault():
            self.complaint.setText(fault)
            self.complaint.show()
        elif (
            self.is_repeated
            or is_missing(self.path)
            or ask(self, f"{self.path.name} exists.", "Replace it?", "Replace")
        ):
            self.accept()


def _qt_length(text: str) -> int:
    """Return the length of the text as Qt counts it, in which an emoji is two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


class ExportDialog(TargetDialog):
    """The dialog that exports one level in another format."""

    def __init__(self, parent: QWidget, target: Target, format_name: str, *, has_run: bool) -> None:
        super().__init__(parent, "Export", _LEVEL_FORMATS)
        self.with_run, self.on_save = QCheckBox("Show the run that is on the canvas"), QCheckBox("Export on every save")
        self.with_run.setToolTip("The picture shows the run's trail, and the rope as the run leaves it.")
        self.on_save.setToolTip("Saving one of the level's prefabs, or changing the project's look, exports it too.")
        self._has_run = has_run
        self._form.addRow("", self.with_run)
        self._form.addRow("", self.on_save)
        self.format.setCurrentIndex(self.format.findData(format_name))
        self.format.currentIndexChanged.connect(self._offer_run)
        self._offer_run()
        self._propose(target)

    def _offer_run(self) -> None:
        self._form.setRowVisible(self.with_run, self._has_run and self.format_name in PICTURES)


class Shipment(NamedTuple):
    """Something that can be shipped: a project, or one level."""

    name: str
    detail: str  # The words that follow the name, such as a number of levels.
    target: Target
    with_sources: bool


def _label_of(shipment: Shipment) -> str:
    name = " ".join(shipment.name.split())
    name = name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
    return f"{name}{shipment.detail}"


class ShipDialog(TargetDialog):
    """The dialog that writes a web game. The first of the shipments is chosen."""

    def __init__(self, parent: QWidget, shipments: list[Shipment], note: str) -> None:
        super().__init__(parent, "Ship", _PAGE_FORMATS)
        self._shipments = shipments
        self.choices = [QRadioButton(_label_of(each).replace("&", "&&")) for each in shipments]
        self.note, self.with_sources = FittedLabel(), QCheckBox("Include the sources, so that anyone can edit the game")
        self.with_sources.setToolTip("The page then carries the levels, prefabs, images, properties and winning runs.")
        self.note.setText(note)
        self.note.setProperty("role", "warning")
        shown = self.choices if shipments[1:] else [text_label(_label_of(shipments[0]))]
        self._form.insertRow(0, "Game", vbox(*shown, *[self.note] * bool(note), spacing=4))
        self._form.addRow("", self.with_sources)
        for choice in self.choices:
            choice.toggled.connect(self._follow_choice)
        self.choices[0].setChecked(True)

    @property
    def chosen(self) -> int:
        """The place of the chosen shipment."""
        return next(place for place, choice in enumerate(self.choices) if choice.isChecked())

    def _follow_choice(self, is_checked: bool) -> None:
        if is_checked:
            shipment = self._shipments[self.chosen]
            self._propose(shipment.target)
            self.with_sources.setChecked(shipment.with_sources)
