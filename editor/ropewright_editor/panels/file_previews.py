"""Small pictures of the files that a level names."""

from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPixmap

from ropewright._editor_api import Assets, FileName, ImageFile, ImageName, size_of
from ropewright_editor.look.icons import icon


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
