"""Which objects send signals, and which hear them."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from ropewright._model.fields import Part, fields_of
from ropewright._model.objects import LevelObject
from ropewright._model.signals import Term, Terms, read_term


class Ear(NamedTuple):
    """One term of one of an object's conditions."""

    field: str  # such as "open_when" or "motion.when"
    term: Term


def signal_of(thing: LevelObject) -> str:
    """Empty if it sends none."""
    return getattr(thing, "signal", "")


def conditions_of(thing: LevelObject) -> dict[str, tuple[str, ...]]:
    """Each condition that the object can have as it is, even an empty one, by its field."""
    conditions = {}
    for name, spec, _ in fields_of(type(thing)):
        if isinstance(spec, Terms):
            conditions[name] = getattr(thing, name)
        elif isinstance(spec, Part) and hasattr(part := getattr(thing, name), "when"):
            conditions[f"{name}.when"] = part.when
    return conditions


def ears_of(thing: LevelObject) -> Iterator[Ear]:
    return (Ear(field, read_term(term)) for field, terms in conditions_of(thing).items() for term in terms)


def senders_by_signal(things: Iterable[LevelObject]) -> dict[str, list[LevelObject]]:
    senders = defaultdict(list)
    for thing in things:
        if signal := signal_of(thing):
            senders[signal].append(thing)
    return dict(sorted(senders.items()))


def is_sent(term: Term, senders: dict[str, list[LevelObject]], on: Container[str]) -> bool:
    """Whether the senders with these ids are enough for the term, or for one with "not" enough to spoil it."""
    states = [sender.id in on for sender in senders.get(term.signal, ())]
    return any(states) and (term.need != "all" or all(states))


def signals_of(things: Iterable[LevelObject]) -> set[str]:
    """Every signal that is sent or heard."""
    return {
        name for thing in things for name in (signal_of(thing), *(ear.term.signal for ear in ears_of(thing))) if name
    }
