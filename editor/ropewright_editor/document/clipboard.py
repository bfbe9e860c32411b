"""Objects as text for the clipboard: a level file that holds only them."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ropewright import Level, LevelError, LevelObject
from ropewright._editor_api import (
    FORMAT,
    LevelRevision,
    decode_level,
    decode_object_lines,
    encode_level,
    files_named,
    kind_of,
    rebased,
    version_of,
)
from ropewright_editor.document.transforms import altered

_FOLDER = "ropewright-folder"  # where the objects' paths start


def to_text(things: Sequence[LevelObject], folder: Path | None = None, editor_layers: Sequence[str] = ()) -> str:
    used = {thing.layer for thing in things}
    level = Level(size=(1, 1), objects=tuple(things), editor_layers=tuple(filter(used.__contains__, editor_layers)))
    if folder and any(files_named(level)):
        level = altered(level, unknown={_FOLDER: str(folder)})
    return encode_level(level).decode()


def _from_file(text: str, target: LevelRevision | None) -> tuple[LevelObject, ...]:
    level = decode_level(text.encode(errors="replace"))[0]
    old, new = (level.unknown or {}).get(_FOLDER), target.assets.folder if target else None
    return (rebased(level, Path(old), new) if new and isinstance(old, str) and "\0" not in old else level).objects


def _from_lines(text: str, target: LevelRevision | None) -> tuple[LevelObject, ...]:
    """Lines name no version. Unless they or the level need a newer one, their keys stay as inert as in version 1."""
    if target is None or version_of(target.level) == 1:
        with suppress(LevelError):
            things = decode_object_lines(text, 1)
            if all(kind_of(thing).version == 1 for thing in things):
                return things
    return decode_object_lines(text)


def from_text(text: str, target: LevelRevision | None = None) -> tuple[LevelObject, ...]:
    """Also takes objects' lines copied out of a level file. `target` is the level that they are pasted into."""
    if not text.lstrip().startswith("{"):
        raise LevelError("the clipboard holds no objects")
    try:
        things = _from_file(text, target) if FORMAT in text else _from_lines(text, target)
    except LevelError as error:
        raise LevelError(f"the clipboard cannot be pasted: {error}") from None
    if not things:
        raise LevelError("the clipboard holds no objects")
    return things


def editor_layers_in(text: str) -> tuple[str, ...]:
    """Return the editor layers of a text that `from_text` has accepted."""
    may_have_some = FORMAT in text and "editor_layers" in text
    return decode_level(text.encode(errors="replace"))[0].editor_layers if may_have_some else ()
