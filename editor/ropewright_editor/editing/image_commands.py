"""Placing an image in the level."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from ropewright import Image, LevelError
from ropewright._api.files import IMAGE_ENDINGS
from ropewright_editor.assets.intake import bring_in
from ropewright_editor.document.transforms import altered
from ropewright_editor.editing.reference_commands import ReferenceCommands
from ropewright_editor.fields.file_editor import IMAGE_FILTERS
from ropewright_editor.look.images import picture_or_fault
from ropewright_editor.look.widgets import ask, reporting
from ropewright_editor.workspace.feature import Feature, Services

_DECORATION, _REFERENCE = "Decoration", "Reference"
_MOST_OF_LEVEL = 0.8  # a larger image is scaled down to this


class ImageCommands(Feature):
    def __init__(self, services: Services, references: ReferenceCommands) -> None:
        super().__init__(services)
        self._keeper, self._references = self._workspace.keeper, references
        self._actions.on("image.place", self._choose)

    def _choose(self) -> None:
        folder = str(self._workspace.document.assets.folder)
        if name := QFileDialog.getOpenFileName(self._workspace, "Place Image", folder, IMAGE_FILTERS)[0]:
            self._place(Path(name))

    def take_dropped(self, path: Path) -> None:
        """Ask whether a dropped image is a decoration or a reference. An unsupported format can only be a reference."""
        answer: str | None = _REFERENCE
        if path.suffix.lower() in IMAGE_ENDINGS:
            details = "A decoration is part of the level. A reference is only to trace over, and is never exported."
            answer = ask(self._workspace, f"How should {path.name} be used?", details, _DECORATION, _REFERENCE)
        if answer == _DECORATION:
            self._place(path)
        elif answer == _REFERENCE:
            self._references.trace_over(path)

    def _place(self, path: Path) -> None:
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
            image=bring_in(self._keeper, document, path, is_image=True),
            x=middle.x(),
            y=middle.y(),
            width=1,
            height=1,
            layer=document.view_state.active_layer,
        )
        if isinstance(picture := picture_or_fault(self._keeper.assets_for(document, [image]), image.image), str):
            raise LevelError(picture)
        (across, down), width, height = document.settings.size, picture.size.width(), picture.size.height()
        scale = min(1, _MOST_OF_LEVEL * across / width, _MOST_OF_LEVEL * down / height)
        return altered(image, width=width * scale, height=height * scale)
