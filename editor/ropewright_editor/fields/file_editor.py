"""The editor of an image's or a prefab's file. It submits the file's whole path, or an empty string for none."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QFileDialog, QLabel

from ropewright import LevelError
from ropewright._api.fields import FileName, ImageName
from ropewright._api.files import IMAGE_ENDINGS, LEVEL_ENDING, file_at
from ropewright_editor.assets.previews import PrefabPreview, image_preview
from ropewright_editor.document.drafts import is_draft
from ropewright_editor.fields.editors import MIXED, Submit, TextEditor, is_common
from ropewright_editor.look.widgets import sentence

IMAGE_FILTERS = f"Images (*{' *'.join(IMAGE_ENDINGS)});;All files (*)"
_PREFABS = f"Ropewright levels (*{LEVEL_ENDING});;All files (*)"
_SIDE = 26  # screen px, of the thumbnail


class FileEditor(TextEditor):
    def __init__(self, submit: Submit, spec: FileName) -> None:
        super().__init__(submit)
        self._spec, self._file = spec, ""
        self._path = ""  # as the level has it
        self._prefab_preview = PrefabPreview(self)
        self._prefab_preview.ready.connect(self._show_preview)
        self.thumbnail = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self.thumbnail.setFixedSize(_SIDE, _SIDE)
        self.row.insertWidget(0, self.thumbnail)
        self.browser = self.add_button("open", "Choose a file", self._browse)
        self.clearer = self.add_button("close", "Use no file", lambda: self.attempt(str))

    def typed(self) -> Path | str:
        if not (text := self.line.text().strip().strip('"')):  # Windows copies a path with quotes
            return ""
        if (whole := Path(os.path.expanduser(text))).is_absolute():  # noqa: PTH111
            return whole.parent / self._spec.clean(whole.name)
        if (folder := self.context.assets.folder) is None:
            raise LevelError("the level has no folder yet; choose the file, or type its whole path")
        return file_at(folder, self._spec.clean(text))

    def _browse(self) -> None:
        title, filters = ("an Image", IMAGE_FILTERS) if isinstance(self._spec, ImageName) else ("a Prefab", _PREFABS)
        start = self._file or str(self.context.assets.folder or "")
        if chosen := QFileDialog.getOpenFileName(self, f"Choose {title}", start, filters)[0]:
            self.attempt(lambda: Path(chosen))

    def display(self, values: Sequence[Any]) -> None:
        assets = self.context.assets
        self._path = path = shown = values[0] if is_common(values) else ""
        file = file_at(assets.folder, path) if path and assets.folder else None
        if file and is_draft(file):  # It has no path of any meaning until the level is saved.
            shown, file = file.name, None
        self._file = str(file or "")
        self.line.show_text(shown, "none" if is_common(values) else MIXED)
        self.clearer.setVisible(any(values) and not self._spec.required)
        self._show_preview()

    def _show_preview(self) -> None:
        ratio = self.devicePixelRatioF()
        make = image_preview if isinstance(self._spec, ImageName) else self._prefab_preview.of
        preview = make(self.context.assets, self._path, round(_SIDE * ratio)) if self._path else ""
        self.remark(sentence(preview) if preview and isinstance(preview, str) else "")
        self.thumbnail.setVisible(isinstance(preview, QPixmap))
        if isinstance(preview, QPixmap):
            preview.setDevicePixelRatio(ratio)
            self.thumbnail.setPixmap(preview)
