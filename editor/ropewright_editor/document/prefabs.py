"""Making an instance of a prefab or an image of a file, and checking that a prefab may be placed."""

from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from ropewright import Image, Instance, Level, LevelError
from ropewright._api.files import LEVEL_ENDING, path_to
from ropewright._api.geometry import Box, subtract, to_pixels
from ropewright._api.levels import Assets
from ropewright._api.resolving import size_of
from ropewright_editor.document.document import Document
from ropewright_editor.document.paths import leads_to
from ropewright_editor.document.transforms import altered

_MOST_OF_LEVEL = 0.8  # a larger image is scaled down to this


def title_of(assets: Assets, path: str) -> str:
    prefab = assets.prefabs.get(path)
    return (isinstance(prefab, Level) and prefab.name) or PurePosixPath(path).name.removesuffix(LEVEL_ENDING)


def instance_of(document: Document, file: Path) -> Instance:
    """Return an instance of this prefab at (0, 0). Raises LevelError."""
    assert document.assets.folder is not None
    return Instance(id="stamp", prefab=path_to(file, document.assets.folder), x=0, y=0)


def at_natural_size(image: Image, width: int, height: int, level: Level) -> Image:
    """Return the image at the size of its file, or smaller if the level has no room for that."""
    scale = min(1, _MOST_OF_LEVEL * level.size[0] / width, _MOST_OF_LEVEL * level.size[1] / height)
    return altered(image, width=width * scale, height=height * scale)


def require_no_circle(document: Document, assets: Assets, paths: Iterable[str]) -> None:
    for path in dict.fromkeys(paths):
        if leads_to(assets, [path], document.source):
            raise LevelError(f"{title_of(assets, path)} cannot be placed here, since a prefab cannot hold itself")


def require_placeable(document: Document, assets: Assets, path: str) -> None:
    require_no_circle(document, assets, [path])
    if isinstance(fault := size_of(assets, path), str):
        raise LevelError(f"the prefab {fault}")


def with_area(level: Level, box: Box) -> Level:
    return altered(level, origin=to_pixels(box[:2]), size=to_pixels(subtract(box[2:], box[:2])))
