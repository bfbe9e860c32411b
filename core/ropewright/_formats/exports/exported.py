"""A level as other programs get it: resolved, and with paths that start where the export is written."""

from functools import cached_property
from typing import Any

from ropewright._drawing.look import Look
from ropewright._formats.exports.export_files import ExportFiles
from ropewright._formats.stored.level_file import PART_OF, STYLE, encode_head
from ropewright._formats.stored.records import encode, encode_object
from ropewright._formats.stored.versions import move_reserved_keys
from ropewright._kinds.entity import Entity
from ropewright._model.assets import Assets
from ropewright._model.editor_layers import without_editor_layers
from ropewright._model.level import Level
from ropewright._model.objects import LevelObject, Piece
from ropewright._model.revision import LevelRevision
from ropewright._model.style import Style
from ropewright._resolve.resolution import resolve


class Exported:
    def __init__(self, source: Level, files: ExportFiles, *, has_editor_layers: bool = False) -> None:
        """Resolve the level. Only an export that is edited keeps the editor layers."""
        source = source if has_editor_layers else without_editor_layers(source)
        self.revision = LevelRevision.of(source)
        self._head = encode_head(source, with_defaults=True)
        self.version: int = self._head["version"]
        self.resolution, assets = resolve(self.revision), self.revision.assets
        self._files = files
        self.level = self.resolution.revision.level
        if assets.prefabs:  # one of version 1 may have keys of its own that would be rules here
            self.level = move_reserved_keys(self.level, self.version)[0]
        self.level = files.renamed(self.level)

    @cached_property
    def style(self) -> Style:
        """The project's style. An export that does not ask for it takes no copies of its images."""
        return self._files.renamed(self.revision.assets.style)

    @cached_property
    def head(self) -> dict[str, Any]:
        return self._head | ({} if self.style == Style() else {STYLE: encode(self.style, defaults_of=self.version)})

    @cached_property
    def look(self) -> Look:
        """The level's colours and glyphs. It has no images, since each format refers to those in its own way."""
        return Look.of(self.resolution.revision, Assets(style=self.revision.assets.style))

    def entries(self, thing: LevelObject) -> dict[str, Any]:
        """Return every field of one of the level's objects, defaults included."""
        entries = encode_object(thing, defaults_of=self.version)
        return entries | {PART_OF: thing.whole} if isinstance(thing, Piece) else entries

    def flat_entries(self, thing: LevelObject) -> dict[str, Any]:
        """Return those fields, and beside them the values of an entity."""
        entries, values = self.entries(thing), thing.properties if isinstance(thing, Entity) else {}
        return entries | {key: value for key, value in values.items() if entries.get(key) is None}
