"""Checks that a command makes before it outlines or copies objects, so that it keeps to the limits as a level does."""

from collections.abc import Iterable, Sequence

from ropewright._kinds.instance import Instance
from ropewright._model.estimates import count_points, is_generated
from ropewright._model.fields import LevelError
from ropewright._model.objects import LevelObject
from ropewright._model.progress import reported
from ropewright._model.revision import LevelRevision
from ropewright._resolve.limits import Allowance, TooMany
from ropewright._resolve.prefabs import Size, size_of


def _take(allowance: Allowance, revision: LevelRevision, things: Sequence[LevelObject], times: int = 1) -> None:
    """Count this many copies of the objects against the allowance. Raises TooMany."""
    for thing in reported(things):
        if not isinstance(thing, Instance):
            allowance.take(thing, times * revision.base.count_points(thing))
        elif isinstance(size := size_of(revision.assets, thing.prefab), Size):
            allowance.take(thing, times * size.points, times * size.objects)


def require_few_points(things: Iterable[LevelObject]) -> None:
    """Raise LevelError if the curves among these objects pass the limit, so that it is too costly to outline them."""
    allowance = Allowance(0)
    try:
        for thing in reported(list(filter(is_generated, things))):
            allowance.take(thing, count_points(thing))
    except TooMany as excess:
        raise LevelError(f"the objects here pass the limit of {excess.limit}; delete some first") from None


def require_room(revision: LevelRevision, things: Iterable[LevelObject], times: int) -> None:
    """Raise LevelError if this many more copies of the objects would take the level past a limit.

    The editor layers count only against copies on editor layers, since they take nothing from the game's allowance.
    """
    if not (added := [thing for thing in things if isinstance(thing, Instance) or is_generated(thing)]):
        return
    editor_layers = revision.settings.editor_layers
    present = [thing for _, thing in revision.generated]
    present += [thing for _, thing in revision.unresolved if isinstance(thing, Instance)]
    if not any(thing.layer in editor_layers for thing in added):
        present = [thing for thing in present if thing.layer not in editor_layers]
    allowance = Allowance(len(revision))
    try:
        _take(allowance, revision, present)
        _take(allowance, revision, added, times)
    except TooMany as excess:
        raise LevelError(f"with these copies the level would pass the limit of {excess.limit}") from None
