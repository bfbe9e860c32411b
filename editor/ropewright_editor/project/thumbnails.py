"""The pictures of a project's levels. Each is prepared on another thread, painted on the window's, and remembered."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QSize, qVersion
from PySide6.QtGui import QImage

from ropewright import Level, LevelError
from ropewright._api.levels import assets_of
from ropewright._api.progress import reported
from ropewright_editor.document.index import Stack
from ropewright_editor.drawing.pictures import level_picture, small_picture_stack
from ropewright_editor.look.images import decoded, picture_in
from ropewright_editor.look.theme import Theme
from ropewright_editor.progress import Task
from ropewright_editor.project.cache import Cache

THUMBNAIL = QSize(112, 63)
_SIZE = THUMBNAIL * 2  # Markers and lines have a least size, which would crowd a smaller picture.


class Screen(NamedTuple):
    """The settings that a picture depends on, beside its level."""

    theme: Theme
    ratio: float  # of the device's pixels


class Sketch(NamedTuple):
    """A level, ready to be painted quickly however heavy it is."""

    level: Level
    stack: Stack
    screen: Screen
    entry: Path | None  # of the cache, for the picture


def picture_or_sketch(level: Level, content: bytes | None, screen: Screen, cache: Cache) -> QImage | Sketch:
    """Return the remembered picture, or else a sketch. Call it on another thread."""
    entry = cache.entry("picture", content, repr(screen), qVersion())
    if known := cache.recall(entry):
        # Qt must not guess the format here. Its guess takes a lock of Qt's while this thread holds Python's, and
        # the window's thread takes the two in the other order whenever it deletes a widget.
        with suppress(LevelError):
            picture = decoded(known)
            picture.setDevicePixelRatio(screen.ratio)
            return picture
    assets = assets_of(level)
    for image in filter(None, (picture_in(assets, path) for path in reported(assets.images))):
        image.near(1, 1)  # This unpacks it and shrinks it, which for a photo is too slow for the window's thread.
    return Sketch(level, small_picture_stack(level, _SIZE.width()), screen, entry)


def painted(sketch: Sketch, cache: Cache) -> QImage:
    """Paint the sketch, and have the picture remembered. Call it on the window's thread."""
    picture, buffer = (
        level_picture(sketch.level, sketch.screen.theme, _SIZE, sketch.screen.ratio, sketch.stack),
        QBuffer(),
    )
    if sketch.entry and picture.save(buffer, "PNG"):  # type: ignore[call-overload]
        Task(partial(cache.remember, sketch.entry, bytes(buffer.data().data())))
    return picture
