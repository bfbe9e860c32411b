"""Placing an image in the level as a decoration, or under it as a reference to trace over."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from ropewright import Image, LevelError
from ropewright._api.files import IMAGE_ENDINGS
from ropewright_editor.assets.intake import bring_in
from ropewright_editor.canvas.reference import fitted_reference, read_picture
from ropewright_editor.document.prefabs import at_natural_size
from ropewright_editor.document.view_state import Reference
from ropewright_editor.fields.file_editor import IMAGE_FILTERS
from ropewright_editor.inspector.record_dialog import RecordDialog
from ropewright_editor.look.images import picture_or_fault
from ropewright_editor.look.widgets import ask, reporting
from ropewright_editor.workspace.feature import Feature, Services
from ropewright_editor.workspace.level_tab import LevelTab

_DECORATION, _REFERENCE = "Decoration", "Reference"
_PICTURES = "Pictures (*.png *.jpg *.jpeg *.bmp *.gif *.svg);;All files (*)"


class ImageCommands(Feature):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._actions.on("image.place", self._choose_decoration)
        self._actions.on("reference.choose", self._choose_reference)
        self._actions.on("reference.place", self._place_reference)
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

    def _choose_reference(self) -> None:
        if name := QFileDialog.getOpenFileName(self._workspace, "Reference Image", "", _PICTURES)[0]:
            self.trace_over(Path(name))

    def trace_over(self, path: Path) -> None:
        document = self._workspace.document
        with reporting(self._workspace, f"{path.name} could not be shown."):
            document.set_view_state(reference=fitted_reference(path.resolve(), document.settings))

    def _place_reference(self) -> None:
        document = self._workspace.document
        before = document.view_state.reference
        assert before is not None

        def show(reference: Reference) -> None:
            if reference.file != before.file:
                read_picture(reference.file)
            document.set_view_state(reference=reference)

        show(RecordDialog(self._workspace, "Reference Image", before, show).run() or before)

    def _choose_decoration(self) -> None:
        folder = str(self._workspace.document.assets.folder)
        if name := QFileDialog.getOpenFileName(self._workspace, "Place Image", folder, IMAGE_FILTERS)[0]:
            self._add_decoration(Path(name))

    def take_dropped(self, path: Path) -> None:
        """Ask whether a dropped image is a decoration or a reference. An unsupported format can only be a reference."""
        answer: str | None = _REFERENCE
        if path.suffix.lower() in IMAGE_ENDINGS:
            details = "A decoration is part of the level. A reference is only to trace over, and is never exported."
            answer = ask(self._workspace, f"How should {path.name} be used?", details, _DECORATION, _REFERENCE)
        if answer == _DECORATION:
            self._add_decoration(path)
        elif answer == _REFERENCE:
            self.trace_over(path)

    def _add_decoration(self, path: Path) -> None:
        tab = self._workspace.tab
        tab.toolbox.choose("select")
        with reporting(self._workspace, f"{path.name} could not be placed."):
            tab.document.add("Add image", [self._image_of(path)])

    def _image_of(self, path: Path) -> Image:
        """Return an image object for this file, in the middle of the view. Raises LevelError."""
        document, canvas = self._workspace.document, self._workspace.tab.canvas
        middle = canvas.mapToScene(canvas.viewport().rect().center()).toPoint()
        image = Image(
            id=document.id_source().new(Image.type),
            image=bring_in(self._workspace.keeper, document, path, is_image=True),
            x=middle.x(),
            y=middle.y(),
            width=1,
            height=1,
            layer=document.view_state.active_layer,
        )
        if isinstance(
            picture := picture_or_fault(self._workspace.keeper.assets_for(document, [image]), image.image), str
        ):
            raise LevelError(picture)
        return at_natural_size(image, picture.size.width(), picture.size.height(), document.settings)
