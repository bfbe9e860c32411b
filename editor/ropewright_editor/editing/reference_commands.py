"""Choosing, placing and removing the reference image."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from ropewright import LevelError
from ropewright_editor.canvas.reference import fitted_reference, read_picture
from ropewright_editor.document.view_state import Reference
from ropewright_editor.inspector.record_dialog import RecordDialog
from ropewright_editor.look.widgets import reporting
from ropewright_editor.workspace.feature import Feature, Services
from ropewright_editor.workspace.level_tab import LevelTab

_PICTURES = "Pictures (*.png *.jpg *.jpeg *.bmp *.gif *.svg);;All files (*)"


class ReferenceCommands(Feature):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._actions.on("reference.choose", self._choose)
        self._actions.on("reference.place", self._place)
        self._actions.on("reference.remove", lambda: self._workspace.document.set_view_state(reference=None))

    def _watch_tab(self, tab: LevelTab) -> None:
        tab.document.view_state_changed.connect(self._update_actions)
        if reference := tab.document.view_state.reference:
            try:
                read_picture(reference.file)
            except LevelError as error:
                tab.remark.say(f"The reference image cannot be shown. {error}.", {})

    def _update_actions(self) -> None:
        for name in ("reference.place", "reference.remove"):
            self._actions[name].setEnabled(self._workspace.document.view_state.reference is not None)

    def _choose(self) -> None:
        if name := QFileDialog.getOpenFileName(self._workspace, "Reference Image", "", _PICTURES)[0]:
            self.trace_over(Path(name))

    def trace_over(self, path: Path) -> None:
        document = self._workspace.document
        with reporting(self._workspace, f"{path.name} could not be shown."):
            document.set_view_state(reference=fitted_reference(path.resolve(), document.settings))

    def _place(self) -> None:
        document = self._workspace.document
        before = document.view_state.reference
        assert before is not None

        def show(reference: Reference) -> None:
            if reference.file != before.file:
                read_picture(reference.file)
            document.set_view_state(reference=reference)

        show(RecordDialog(self._workspace, "Reference Image", before, show).run() or before)
