"""A level's images, ready to be painted. The engine has already made each upright and sRGB, and found it whole."""

from functools import cached_property
from math import floor, log2
from weakref import WeakValueDictionary

from PySide6.QtCore import QBuffer, QByteArray, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter

from ropewright._api.levels import Assets, ImageFile
from ropewright._api.scene import decode_rgba

_KEPT_SIDE = 2560  # px; a larger image is kept shrunk


def scale_of(painter: QPainter) -> float:
    """Return the number of device px in one of the painter's."""
    return float(abs(painter.worldTransform().determinant()) ** 0.5 * painter.device().devicePixelRatioF())


def decoded(data: bytes) -> QImage:
    """Return an image file's pixels at full size, as the engine decodes them. Raises LevelError."""
    pixels, width, height = decode_rgba(data)
    image = QImage(pixels, width, height, QImage.Format.Format_RGBA8888)
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


class Mipmap:
    """An image with copies that are each half as large, since Qt skips pixels when it shrinks by over a half."""

    def __init__(self, image: QImage) -> None:
        self._images = [image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)]

    def near(self, width: float, height: float) -> QImage:
        """Return the smallest version that has this many device px."""
        images = self._images
        excess = min(images[0].width() / max(width, 1), images[0].height() / max(height, 1))
        place = max(0, floor(log2(excess)))
        while (count := len(images)) <= place:
            size = (images[count - 1].size() / 2).expandedTo(QSize(1, 1))
            smaller = images[count - 1].scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
            images[count : count + 1] = [smaller]  # Another thread may have just added the same.
        return images[place]


class Picture:
    """An image of a level. It is unpacked when it is first drawn."""

    def __init__(self, file: ImageFile) -> None:
        self._file, self.size = file, QSize(file.width, file.height)

    @cached_property
    def _mipmap(self) -> Mipmap:
        """The unpacked image. Qt unpacks it, since it can shrink a photo meanwhile; if Qt fails, the engine does."""
        buffer, kept = QBuffer(), self.size
        buffer.setData(QByteArray(self._file.data))
        reader = QImageReader(buffer, self._file.media_type.removeprefix("image/").encode())
        if max(kept.width(), kept.height()) > _KEPT_SIDE:
            kept = kept.scaled(_KEPT_SIDE, _KEPT_SIDE, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
            reader.setScaledSize(kept)
        if (image := reader.read()).isNull():
            image = decoded(self._file.data).scaled(kept, mode=Qt.TransformationMode.SmoothTransformation)
        return Mipmap(image)

    def near(self, width: float, height: float) -> QImage:
        """Return the smallest version that has this many device px."""
        return self._mipmap.near(width, height)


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
    """Return the picture, or why the file cannot be used. The reason is empty while the file is yet to be read."""
    return _pictures_of(assets).get(path, "")


def failed_images(assets: Assets) -> set[str]:
    """Return the paths of the images that cannot be used."""
    return {path for path, file in assets.images.items() if isinstance(file, str)}


def picture_in(assets: Assets, path: str) -> Picture | None:
    return picture if path and isinstance(picture := picture_or_fault(assets, path), Picture) else None


def draw_image(painter: QPainter, picture: Picture, rect: QRectF) -> None:
    """Draw it smooth when it is shrunk, and crisp when enlarged. This changes the painter's hints."""
    width, height = rect.width() * scale_of(painter), rect.height() * scale_of(painter)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, width < picture.size.width())
    painter.drawImage(rect, picture.near(width, height))
