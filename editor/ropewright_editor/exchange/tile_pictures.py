"""Small pictures of a map's tiles, by which a designer tells walls from floor."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage

from ropewright._api.exchange import Cutout, Source
from ropewright._api.files import read_bytes
from ropewright._api.progress import reported
from ropewright_editor.look.images import decoded

TILE_SIDE = 26  # screen px
_FIT, _SMOOTH = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation


def tile_pictures(sources: Iterable[Source]) -> dict[Cutout, QImage]:
    """Return the picture of each tile whose image can be read. It is meant for another thread."""
    by_file, pictures = defaultdict[Path, list[Cutout]](list), {}
    for source in sources:
        if source.picture:
            by_file[source.picture.file].append(source.picture)
    for file, cutouts in reported(list(by_file.items())):
        with suppress(OSError, OverflowError, ValueError):  # The tile is then known by its name and the preview.
            image = decoded(read_bytes(file))
            for cutout in reported(cutouts):
                if not (box := QRect(*cutout[1:]) & image.rect()).isEmpty():
                    pictures[cutout] = image.copy(box).scaled(2 * TILE_SIDE, 2 * TILE_SIDE, _FIT, _SMOOTH)
    return pictures
