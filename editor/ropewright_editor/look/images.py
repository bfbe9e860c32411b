"""A level's image files, decoded when they are first drawn."""

from functools import cached_property
from math import floor, log2
from weakref import WeakValueDictionary

from PySide6.QtCore import QBuffer, QByteArray, QSize, Qt
from PySide6.QtGui import QImage, QImageIOHandler, QImageReader

from ropewright._editor_api import Assets, ImageFile, has_too_many_pixels

_KEPT_SIDE = 2560  # px; a larger image is kept shrunk


class Picture:
    def __init__(self, file: ImageFile) -> None:
        """Reads no more than the file's header."""
        self._buffer = QBuffer()
        self._buffer.setData(QByteArray(file.data))
        self._reader = QImageReader(self._buffer, file.media_type.removeprefix("image/").encode())
        self._reader.setAutoTransform(True)
        self._stored = self._reader.size()
        is_turned = self._reader.transformation() & QImageIOHandler.Transformation.TransformationRotate90
        self.size = self._stored.transposed() if is_turned else self._stored

    @cached_property
    def _halves(self) -> list[QImage]:
        """Each half as large as the one before. There are none of a file that cannot be decoded."""
        # Qt may find another size in a damaged header than the engine did.
        if self.size.isEmpty() or has_too_many_pixels(self.size.width(), self.size.height()):
            return []
        if max(self.size.width(), self.size.height()) > _KEPT_SIDE:
            kept = self._stored.scaled(_KEPT_SIDE, _KEPT_SIDE, Qt.AspectRatioMode.KeepAspectRatio)
            self._reader.setScaledSize(kept.expandedTo(QSize(1, 1)))
        image = self._reader.read()
        return [] if image.isNull() else [image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)]

    @property
    def is_usable(self) -> bool:
        return bool(self._halves)

    @property
    def has_failed(self) -> bool:
        return vars(self).get("_halves") == []

    def near(self, width: float, height: float) -> QImage:
        """The smallest version that has this many device px, since Qt skips pixels when it shrinks by over a half."""
        halves = self._halves
        excess = min(halves[0].width() / max(width, 1), halves[0].height() / max(height, 1))
        place = max(0, floor(log2(excess)))
        while len(halves) <= place:
            size = (halves[-1].size() / 2).expandedTo(QSize(1, 1))
            halves.append(halves[-1].scaled(size, mode=Qt.TransformationMode.SmoothTransformation))
        return halves[place]


_in_use: WeakValueDictionary[ImageFile, Picture] = WeakValueDictionary()  # so that new assets decode only new files


def _pictures_of(assets: Assets) -> dict[str, Picture | str]:
    if "pictures" not in assets.memo:
        assets.memo["pictures"] = {
            path: file if isinstance(file, str) else _in_use.get(file) or _in_use.setdefault(file, Picture(file))
            for path, file in assets.images.items()
        }
    known: dict[str, Picture | str] = assets.memo["pictures"]
    return known


def picture_or_fault(assets: Assets, path: str) -> Picture | str:
    """The fault is empty while the file is yet to be read."""
    picture = _pictures_of(assets).get(path, "")
    return picture if isinstance(picture, str) or picture.is_usable else "it is damaged"


def failed_images(assets: Assets) -> set[str]:
    """The paths of those that are known to be of no use. It decodes none."""
    return {path for path, picture in _pictures_of(assets).items() if isinstance(picture, str) or picture.has_failed}


def picture_in(assets: Assets, path: str) -> Picture | None:
    return picture if path and isinstance(picture := picture_or_fault(assets, path), Picture) else None
