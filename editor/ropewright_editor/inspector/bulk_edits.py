"""The inspector's edits of many objects: one row's value for a selection, and the tempo of the level."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from ropewright import LevelError, LevelObject
from ropewright._api.objects import label
from ropewright._api.progress import reported
from ropewright._api.resolving import level_at_tempo
from ropewright_editor.document.document import Document
from ropewright_editor.document.entities import Kinds
from ropewright_editor.inspector.field_edits import DECLARED, RECTANGLE, edited
from ropewright_editor.inspector.mixture import Mixture
from ropewright_editor.inspector.rows import Row
from ropewright_editor.look.widgets import counted


def change_tempo(document: Document, wanted: float) -> str:
    """Scale all that keeps time, on hidden and locked layers too, and return a sentence about the result."""
    if wanted == 1:
        return "The tempo is as it was."
    tempo, settings, things = document.wait("Change tempo", partial(level_at_tempo, document.revision, wanted))
    has_new_limit = settings.time_limit != document.settings.time_limit
    if not (things or has_new_limit):
        raise LevelError("this level has no speed or time that would change")
    document.commit("Change tempo", things, settings=settings if has_new_limit else None)
    reason = "" if tempo == wanted else f", the nearest to {wanted:.4g} that keeps them in step"
    changed = [counted(len(things), "object")] * bool(things) + ["the time limit"] * has_new_limit
    return f"The tempo of {' and '.join(changed)} was multiplied by {tempo:.4g}{reason}."


def each_edited(things: list[LevelObject], row: Row, value: Any, kinds: Kinds) -> Iterator[LevelObject]:
    """Yield the objects that have the row's field, with the value. Among several, an error names the one at fault."""
    mixture = Mixture(things)
    for path in row.fields:
        for thing in reported(mixture if path[:1] in ((DECLARED,), (RECTANGLE,)) else mixture.taking_part(path)):
            try:
                yield edited(thing, path, value, kinds)
            except LevelError as error:
                if len(things) == 1:
                    raise
                raise LevelError(f"not possible for {label(thing)}: {error}") from None
