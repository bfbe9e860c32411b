"""Small pictures of the files that a level names."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QImage, QPixmap

from ropewright import Instance
from ropewright._editor_api import Assets, DeclaredKind, FileName, ImageName, size_of
from ropewright_editor.document.change import MANY
from ropewright_editor.document.library import sample_of
from ropewright_editor.drawing.pictures import level_picture
from ropewright_editor.look.appearance import theme
from ropewright_editor.look.icons import icon
from ropewright_editor.look.images import picture_or_fault
from ropewright_editor.panels.colour_editor import swatch


def _image_preview(assets: Assets, path: str, side: int) -> QImage | str:
    if isinstance(picture := picture_or_fault(assets, path), str):
        return picture and f"the image cannot be used: {picture}"
    image = picture.near(side, side)
    is_shrunk = max(image.width(), image.height()) > side
    how = Qt.TransformationMode.SmoothTransformation if is_shrunk else Qt.TransformationMode.FastTransformation
    return image.scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio, how)


def _prefab_preview(assets: Assets, path: str, side: int) -> QImage | str:
    if path not in assets.prefabs:
        return ""
    if isinstance(size := size_of(assets, path), str):
        return f"the prefab {size}"
    level = sample_of(Instance(id="sample", prefab=path, x=0, y=0), assets).level if size.objects <= MANY else None
    return level_picture(level, theme(), QSize(side, side)) if level else icon("prefab").pixmap(side).toImage()


def preview_of(assets: Assets, path: str, spec: FileName, side: int) -> QPixmap | str:
    """Or why the file cannot be used, which is empty while it is yet to be read."""
    make = _image_preview if isinstance(spec, ImageName) else _prefab_preview
    known = assets.memo.setdefault("previews", {})
    if (key := (make, path, side, theme())) not in known:
        known[key] = make(assets, path, side)
    return known[key] if isinstance(known[key], str) else QPixmap.fromImage(known[key])


def icon_of_kind(assets: Assets, kind: DeclaredKind) -> QIcon:
    if isinstance(picture := preview_of(assets, kind.icon, ImageName(""), 48), QPixmap):
        return QIcon(picture)
    return swatch(kind.color) if kind.color else icon("entity")
