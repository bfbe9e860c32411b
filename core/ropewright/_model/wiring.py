"""The signals that objects send, and the conditions that they listen with."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, TypeVar

from msgspec.structs import replace

from ropewright._model.fields import Part, fields_of
from ropewright._model.objects import LevelObject
from ropewright._model.signals import Term, Terms, read_term

T = TypeVar("T", bound=LevelObject)


def signal_of(thing: LevelObject) -> str:
    """Return the signal that the object sends, or "" if it sends none."""
    return getattr(thing, "signal", "")


@cache
def _listening_fields(kind: type[LevelObject]) -> list[tuple[str, bool]]:
    """Return the kind's fields that may hold a condition, each with whether it is a part that has its own."""
    return [(name, isinstance(spec, Part)) for name, spec, _ in fields_of(kind) if isinstance(spec, Terms | Part)]


def conditions_of(thing: LevelObject) -> dict[str, tuple[str, ...]]:
    """Return each condition that the object can have as it is, even an empty one, by its field."""
    conditions = {}
    for name, is_part in _listening_fields(type(thing)):
        if not is_part:
            if not getattr(thing, "pushable", False):  # A crate cannot be a door.
                conditions[name] = getattr(thing, name)
        elif hasattr(part := getattr(thing, name), "when"):
            conditions[f"{name}.when"] = part.when
    return conditions


def terms_of(thing: LevelObject) -> list[Term]:
    """Return the terms of all the object's conditions. One that stands in two of them is listed twice."""
    return [read_term(term) for terms in conditions_of(thing).values() for term in terms]


def with_signals_renamed(thing: T, rename: Callable[[str], str]) -> T:
    fields: dict[str, Any] = {"signal": rename(signal)} if (signal := signal_of(thing)) else {}
    for field, terms in conditions_of(thing).items():
        if terms:
            renamed = tuple(dict.fromkeys(str(Term(need, rename(name))) for need, name in map(read_term, terms)))
            name, _, inner = field.partition(".")
            fields[name] = replace(getattr(thing, name), when=renamed) if inner else renamed
    return replace(thing, **fields) if fields else thing


def senders_by_signal(things: Iterable[LevelObject]) -> dict[str, list[LevelObject]]:
    senders = defaultdict(list)
    for thing in things:
        if signal := signal_of(thing):
            senders[signal].append(thing)
    return dict(sorted(senders.items()))


def signals_of(things: Iterable[LevelObject]) -> set[str]:
    """Return every signal that the objects send or hear."""
    return {name for thing in things for name in (signal_of(thing), *(term.signal for term in terms_of(thing))) if name}
