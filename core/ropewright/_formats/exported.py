"""A level as other programs get it: resolved, and with paths that start where the export is written."""

from pathlib import Path
from typing import Any

from ropewright._formats.asset_files import rebased
from ropewright._formats.level_file import PART_OF, STYLE, encode_head
from ropewright._formats.records import encode, encode_object
from ropewright._formats.versions import move_reserved_keys
from ropewright._model.level import Level
from ropewright._model.objects import LevelObject, Piece
from ropewright._model.revision import LevelRevision
from ropewright._model.style import Style
from ropewright._resolve.resolution import resolve


class Exported:
    def __init__(self, source: Level, folder: Path | None = None) -> None:
        """Without a folder, paths stay as the level has them."""
        self.revision = LevelRevision.of(source)
        self.head = encode_head(source, with_defaults=True)
        self.version: int = self.head["version"]
        self.level, assets = resolve(self.revision).revision.level, self.revision.assets
        self.style = assets.style
        if assets.prefabs:  # one of version 1 may have keys of its own that would be rules here
            self.level = move_reserved_keys(self.level, self.version)[0]
        if folder:
            self.level, self.style = (
                rebased(self.level, assets.folder, folder),
                rebased(self.style, assets.folder, folder),
            )
        if self.style != Style():
            self.head[STYLE] = encode(self.style, defaults_of=self.version)

    def entries(self, thing: LevelObject) -> dict[str, Any]:
        """Every field of one of its objects."""
        entries = encode_object(thing, defaults_of=self.version)
        return entries | {PART_OF: thing.whole} if isinstance(thing, Piece) else entries
