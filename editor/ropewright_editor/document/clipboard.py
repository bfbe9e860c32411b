"""Objects as text for the clipboard: a level file that holds only them."""

from collections.abc import Sequence

from ropewright import Level, LevelError, LevelObject
from ropewright._editor_api import FORMAT, decode_level, decode_object_lines, encode_level


def to_text(things: Sequence[LevelObject]) -> str:
    return encode_level(Level(size=(1, 1), objects=tuple(things))).decode()


def from_text(text: str) -> tuple[LevelObject, ...]:
    """Also takes objects' lines copied out of a level file."""
    if not text.lstrip().startswith("{"):
        raise LevelError("the clipboard holds no objects")
    try:
        things = decode_level(text.encode(errors="replace"))[0].objects if FORMAT in text else decode_object_lines(text)
    except LevelError as error:
        raise LevelError(f"the clipboard cannot be pasted: {error}") from None
    if not things:
        raise LevelError("the clipboard holds no objects")
    return things
