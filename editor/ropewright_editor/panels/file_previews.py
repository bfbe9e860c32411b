"""Small pictures of the files that a level names."""

from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QImage, QPixmap

from ropewright._editor_api import Assets, DeclaredKind, FileName, ImageFile, ImageName, size_of
from ropewright_editor.look.icons import icon
from ropewright_editor.panels.colour_editor import swatch


@lru_cache(maxsize=64)
def _shrunk(file: ImageFile, side: int) -> QImage:
    image = QImage.fromData(file.data)
    is_larger = max(image.width(), image.height()) > side
    how = Qt.TransformationMode.SmoothTransformation if is_larger else Qt.TransformationMode.FastTransformation
    return image if image.isNull() else image.scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio, how)


def preview_of(assets: Assets, path: str, spec: FileName, side: int) -> QPixmap | str:
    """Or why the file cannot be used, which is empty while it is yet to be read."""
    if isinstance(spec, ImageName):
        if isinstance(file := assets.images.get(path, ""), str):
            return file and f"the image cannot be used: {file}"
        return "the image is damaged" if (image := _shrunk(file, side)).isNull() else QPixmap.fromImage(image)
    if path not in assets.prefabs:
        return ""
    return f"the prefab {size}" if isinstance(size := size_of(assets, path), str) else icon("prefab").pixmap(side)


def icon_of_kind(assets: Assets, kind: DeclaredKind) -> QIcon:
    if isinstance(picture := preview_of(assets, kind.icon, ImageName(""), 48), QPixmap):
        return QIcon(picture)
    return swatch(kind.color) if kind.color else icon("entity")
