"""The editor of an image's or a prefab's file. It submits the file's whole path, or an empty string for none."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QFileDialog, QLabel

from ropewright import LevelError
from ropewright._editor_api import FileName, ImageName, relative_path
from ropewright_editor.document.level_files import LEVEL_ENDING
from ropewright_editor.look.widgets import sentence
from ropewright_editor.panels.editors import MIXED, Submit, TextEditor, is_common
from ropewright_editor.panels.file_previews import preview_of

_IMAGES = "Images (*.png *.jpg *.jpeg *.gif *.webp);;All files (*)"
_PREFABS = f"Ropewright levels (*{LEVEL_ENDING});;All files (*)"
_SIDE = 26  # screen px, of the thumbnail


class FileEditor(TextEditor):
    def __init__(self, submit: Submit, spec: FileName) -> None:
        super().__init__(submit)
        self._spec, self._file = spec, ""
        self.thumbnail = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self.thumbnail.setFixedSize(_SIDE, _SIDE)
        self.row.insertWidget(0, self.thumbnail)
        self.browser = self.add_button("open", "Choose a file", self._browse)
        self.clearer = self.add_button("close", "Use no file", lambda: self.attempt(str))

    @property
    def _folder(self) -> Path | None:
        return self.around.folder or self.around.assets.folder

    def typed(self) -> Path | str:
        if not (text := self.line.text().strip().strip('"')):  # Windows copies a path with quotes
            return ""
        if (whole := Path(os.path.expanduser(text))).is_absolute():  # noqa: PTH111
            return whole.parent / self._spec.clean(whole.name)
        if self._folder is None:
            raise LevelError("the level has no folder yet; choose the file, or type its whole path")
        return self._folder / self._spec.clean(text)

    def _browse(self) -> None:
        title, filters = ("an Image", _IMAGES) if isinstance(self._spec, ImageName) else ("a Prefab", _PREFABS)
        if chosen := QFileDialog.getOpenFileName(
            self, f"Choose {title}", self._file or str(self._folder or ""), filters
        )[0]:
            self.attempt(lambda: Path(chosen))

    def display(self, values: Sequence[Any]) -> None:
        assets, ratio = self.around.assets, self.devicePixelRatioF()
        path = shown = values[0] if is_common(values) else ""
        self._file = os.path.normpath(assets.folder / path) if path and assets.folder else ""
        if self._file and self._folder:
            with suppress(LevelError):  # it is on another drive
                shown = relative_path(self._file, self._folder)
        self.line.show_text(shown, "none" if is_common(values) else MIXED)
        self.clearer.setVisible(any(values) and not self._spec.required)
        preview = preview_of(assets, path, self._spec, round(_SIDE * ratio)) if path else ""
        self.remark(sentence(preview) if preview and isinstance(preview, str) else "")
        self.thumbnail.setVisible(isinstance(preview, QPixmap))
        if isinstance(preview, QPixmap):
            preview.setDevicePixelRatio(ratio)
            self.thumbnail.setPixmap(preview)
