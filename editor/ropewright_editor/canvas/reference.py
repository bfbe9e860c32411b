"""The picture that a designer traces over."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColorSpace, QImage, QImageReader, QPainter

from ropewright import Level, LevelError
from ropewright_editor.document.view_state import Reference
from ropewright_editor.look.images import decoded


@lru_cache(maxsize=4)
def _read(file: str) -> tuple[QImage, str]:
    """Return the picture upright and in sRGB, or a null one and the reason.

    It is decoded as a level's images are. Qt reads what those may not be, such as an SVG or a very large scan.
    """
    reader = QImageReader(file)
    reader.setAutoTransform(True)
    reader.setDecideFormatFromContent(True)
    if reader.canRead():
        with suppress(LevelError, OSError):
            return decoded(Path(file).read_bytes()), ""
    if (image := reader.read()).colorSpace().isValid():
        image.convertToColorSpace(QColorSpace(QColorSpace.NamedColorSpace.SRgb))
    return image, reader.errorString()


def read_picture(file: str) -> QImage:
    """Reads the file afresh. Raises LevelError."""
    _read.cache_clear()
    image, reason = _read(file)
    if image.isNull():
        raise LevelError(f"{file}: {reason.lower()}")
    return image


def is_picture(path: Path) -> bool:
    return path.suffix[1:].lower() in {bytes(name.data()).decode() for name in QImageReader.supportedImageFormats()}


def fitted_reference(path: Path, level: Level) -> Reference:
    """Return the picture as a reference that is as large as fits in the level. Raises LevelError."""
    image = read_picture(str(path))
    width = min(level.size[0], level.size[1] * image.width() / image.height())
    return Reference(x=level.origin[0], y=level.origin[1], width=max(1, width), file=str(path))


def draw_reference(painter: QPainter, reference: Reference) -> None:
    image = _read(reference.file)[0]
    if not image.isNull():
        painter.save()
        painter.setOpacity(reference.opacity)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        height = reference.width * image.height() / image.width()
        painter.drawImage(QRectF(reference.x, reference.y, reference.width, height), image)
        painter.restore()
