"""The paths by which a file names other files."""

import posixpath
import re
from dataclasses import dataclass
from os import fsencode
from pathlib import PureWindowsPath
from typing import Any

from ropewright._model.fields import LevelError, Text, show


@dataclass(frozen=True)
class FileName(Text):
    """The spec of a file's path, relative to the file that holds it, with / between folders."""

    def clean(self, raw: Any) -> str:
        if not isinstance(raw, str) and (self.required or raw is not None):
            raise LevelError(f"must be a file's path in quotes, not {show(raw)}")
        if not (path := super().clean(raw).replace("\\", "/")):
            return ""
        if re.search(r"[\x00-\x1f]", path):  # JSON reads the \t of "levels\two.rope.json" as a tab
            raise LevelError(f"{show(raw)} holds a control character; write / between folders, not \\")
        if path.startswith("/") or PureWindowsPath(path).is_absolute():
            raise LevelError(f"must be relative to the file that names it, not {show(raw)}")
        if posixpath.basename(path) in ("", ".", ".."):
            raise LevelError(f"must be a file, not the folder {show(raw)}")
        try:
            fsencode(path)
        except UnicodeEncodeError:
            raise LevelError(f"{show(raw)} cannot be a file's name in this locale; use one with UTF-8") from None
        return posixpath.normpath(path)


@dataclass(frozen=True)
class ImageName(FileName):
    """The spec of the path of a PNG, JPEG, GIF or WebP file."""
