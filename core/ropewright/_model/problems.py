"""Something wrong with a level."""

from typing import Literal

import msgspec

from ropewright._model.objects import LevelObject


class Problem(msgspec.Struct, frozen=True):
    """A fault in a level. An error stops play; a warning does not."""

    severity: Literal["error", "warning"]
    code: str
    message: str
    objects: tuple[str, ...] = ()  # ids, the one to mend first


def error(code: str, message: str, *things: LevelObject) -> Problem:
    return Problem("error", code, message, tuple(thing.id for thing in things))


def warning(code: str, message: str, *things: LevelObject) -> Problem:
    return Problem("warning", code, message, tuple(thing.id for thing in things))
