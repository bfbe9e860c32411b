"""Choosing from a stack by class, and making one of others or of a whole level."""

from functools import cache
from typing import Any

import numpy as np

from ropewright import Instance, Level
from ropewright._api.fields import RECORDS
from ropewright._api.geometry import Mask
from ropewright._api.resolving import resolve
from ropewright_editor.document.index import KIND_CODES, ObjectIndex, Stack, stack_of


@cache
def codes_of(kind: Any) -> Mask:
    """Return, for each of an index's kind codes, whether it is of this class or union of classes."""
    chosen = np.zeros(len(KIND_CODES) + 1, bool)
    chosen[[KIND_CODES[name] for name, record in RECORDS.items() if issubclass(record, kind)]] = True
    return chosen


def of_class(stack: Stack, kind: Any) -> Stack:
    return stack.where(codes_of(kind).take(stack.index.kinds.take(stack.slots)))


def resolved_stack(level: Level) -> Stack:
    """Return all that is drawn for the level. An instance stays in the stack only if it cannot be expanded."""
    resolution = resolve(level)
    faulty = {key for key, outcome in resolution.outcomes.items() if outcome.problems and not outcome.parts}
    broken = [thing for thing in level.objects if thing.id in faulty and isinstance(thing, Instance)] if faulty else []
    broken = [thing for thing in broken if thing.layer not in level.editor_layers]
    things = resolution.revision.level.objects
    return stack_of([*things, *broken] if broken else things)


class _DrawingIndex(ObjectIndex):
    """An index of copied columns, which is only for drawing. It finds nothing by id or by layer."""

    def __init__(self, *stacks: Stack) -> None:
        for name in ("ids", "objects", "ranks", "kinds", "traits", "bodies", "extents"):
            setattr(self, name, np.concatenate([getattr(each.index, name)[..., each.slots] for each in stacks], -1))


def joined(first: Stack, second: Stack) -> Stack:
    """Merge two stacks by rank. They may be of different indexes."""
    if not (first and second):
        return first or second
    return _DrawingIndex(first, second).stacked(np.arange(len(first) + len(second)))
