"""Exports for the menu and the command line alike, so that both give the same bytes. Only a PNG imports Qt."""

from collections.abc import Sequence
from functools import cache
from math import ceil, sqrt
from pathlib import Path

from ropewright import Input, Level, LevelError, export_level
from ropewright._api.exchange import format_for, reason_not_to_import, write_export
from ropewright._api.files import FilePath, naming
from ropewright._api.levels import assets_of
from ropewright._api.progress import reported
from ropewright._api.scene import draw_picture

_MOST_PIXELS, _LONGEST_SIDE = 32_000_000, 16_000  # a larger level is scaled down


@cache
def _application() -> object:
    """Return a Qt application, which fonts need. The command line has none, and may have no display."""
    from PySide6.QtGui import QGuiApplication

    return QGuiApplication.instance() or QGuiApplication(["ropewright", "-platform", "offscreen"])


def _encode_png(level: Level, run: Sequence[Input] | None) -> bytes:
    try:
        from PySide6.QtCore import QBuffer
        from PySide6.QtGui import QImage, QImageWriter, QPainter

        from ropewright_editor.drawing.painter import Painter
    except ImportError as error:
        raise LevelError(f"a PNG needs Qt, which could not be loaded: {error}") from None
    _application()
    (x, y), (width, height), primitives = level.origin, level.size, draw_picture(level, run)
    scale = min(1, sqrt(_MOST_PIXELS / (width * height)), _LONGEST_SIDE / max(width, height))
    image, buffer = QImage(ceil(width * scale), ceil(height * scale), QImage.Format.Format_RGB32), QBuffer()
    image.fill(primitives[0].paint.fill)  # The first is the floor, which may not reach the last row of pixels.
    image.setDotsPerMeterX(3780)  # 96 an inch, whatever the screen
    image.setDotsPerMeterY(3780)
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        painter.translate(-x, -y)
        Painter(painter, assets_of(level)).paint(reported(primitives))
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def export(
    level: Level, path: FilePath, format_name: str | None = None, run: Sequence[Input] | None = None
) -> list[str]:
    """Export the level, and return warnings. Raises LevelError, and then leaves an existing file as it was."""
    with naming(path):
        name = format_for(path, format_name)
    if name == "png":
        return write_export(level, path, name, run, _encode_png)
    notices = export_level(level, path, format=name, run=run)
    with naming(path):
        reason = reason_not_to_import(Path(path), name)
    return [*notices, f"Ropewright could not read this export back: {reason}"] if reason else notices
