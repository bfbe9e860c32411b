"""Objects as text for the clipboard: a level file that holds only them."""

from collections.abc import Sequence
from contextlib import suppress

from ropewright import Level, LevelError, LevelObject
from ropewright._editor_api import (
    FORMAT,
    LevelRevision,
    decode_level,
    decode_object_lines,
    encode_level,
    kind_of,
    version_of,
)


def to_text(things: Sequence[LevelObject]) -> str:
    return encode_level(Level(size=(1, 1), objects=tuple(things))).decode()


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
        things = decode_level(text.encode(errors="replace"))[0].objects if FORMAT in text else _from_lines(text, target)
    except LevelError as error:
        raise LevelError(f"the clipboard cannot be pasted: {error}") from None
    if not things:
        raise LevelError("the clipboard holds no objects")
    return things
