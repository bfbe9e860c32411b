"""Objects as text for the clipboard: a level file that holds only them."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from ropewright._formats.disk.files import naming
from ropewright._formats.stored import project_file
from ropewright._formats.stored.level_file import FORMAT, decode_level, decode_object_lines, encode_level
from ropewright._formats.stored.records import decode, encode
from ropewright._formats.stored.versions import version_of
from ropewright._kinds import kind_of
from ropewright._kinds.entity import Entity
from ropewright._kinds.instance import Instance
from ropewright._model.assets import NO_ASSETS, Assets
from ropewright._model.declared import DeclaredKind
from ropewright._model.fields import LevelError
from ropewright._model.level import Level, with_assets, with_checked_objects
from ropewright._model.objects import LevelObject
from ropewright._model.references import files_named
from ropewright._model.revision import LevelRevision
from ropewright._resolve.overriding import with_present_names

_ORIGIN = "ropewright-origin"
_BLANK = Level(size=(1, 1))


class _Origin(msgspec.Struct):
    """The facts that a paste into another game needs about the game that the objects were copied from."""

    folder: str = ""  # Where their paths start.
    homes: list[str] = []  # Files within these go along with them.
    kinds: list[dict[str, Any]] = []


def encode_clipboard(
    things: Sequence[LevelObject], assets: Assets = NO_ASSETS, editor_layers: Sequence[str] = ()
) -> str:
    things = [with_present_names(thing, assets) for thing in things]
    marks = tuple(filter({thing.layer for thing in things}.__contains__, editor_layers))
    level, origin = Level(size=(1, 1), objects=tuple(things), editor_layers=marks), _Origin()
    if assets.folder and any(files_named(level)):
        origin.folder, origin.homes = str(assets.folder), list(map(str, assets.homes))
    if any(isinstance(thing, Entity | Instance) for thing in things):  # A prefab may hold entities.
        origin.kinds = list(map(encode, assets.kinds))
        origin.homes = list(map(str, assets.homes)) if assets.kinds else origin.homes
    if origin != _Origin():
        level = msgspec.structs.replace(level, unknown={_ORIGIN: msgspec.to_builtins(origin)})
    return encode_level(level).decode()


def _from_file(text: str) -> Level:
    level = decode_level(text.encode(errors="replace"))[0]
    with suppress(msgspec.ValidationError):
        origin = msgspec.convert((level.unknown or {}).get(_ORIGIN, {}), _Origin)
        kinds = tuple(decode(DeclaredKind, kind, lambda _: None, project_file.VERSION) for kind in origin.kinds)
        folder = Path(origin.folder) if Path(origin.folder).is_absolute() and "\0" not in origin.folder else None
        return with_assets(level, Assets(folder, kinds=kinds, homes=tuple(map(Path, origin.homes))))
    return level


def _from_lines(text: str, target: LevelRevision | None) -> tuple[LevelObject, ...]:
    """Decode objects' lines, which name no version. They are read as version 1 unless they or the level need more."""
    if target is None or version_of(target.level) == 1:
        with suppress(LevelError):
            things = decode_object_lines(text, 1)
            if all(kind_of(thing).version == 1 for thing in things):
                return things
    return decode_object_lines(text)


def decode_clipboard(text: str, target: LevelRevision | None = None) -> Level:
    """Return a level that holds the objects, with assets that say where they came from. Raises LevelError.

    It also takes objects' lines copied out of a level file. `target` is the level that they are pasted into.
    """
    if not text.lstrip().startswith("{"):
        raise LevelError("the clipboard holds no objects")
    with naming("the clipboard cannot be pasted"):
        clip = _from_file(text) if FORMAT in text else with_checked_objects(_BLANK, _from_lines(text, target))
    if not clip.objects:
        raise LevelError("the clipboard holds no objects")
    return clip
