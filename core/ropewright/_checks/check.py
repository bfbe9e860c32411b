"""The list of a level's problems."""

from collections.abc import Iterator
from difflib import get_close_matches

from ropewright._model.fields import Part, Record, fields_of, show
from ropewright._model.level import Level
from ropewright._model.objects import Anchor, Goal, Solid, label
from ropewright._model.validation import Problem, find_errors, warning


def check_level(level: Level) -> list[Problem]:
    """The level's errors, then its warnings."""
    return [*find_errors(level), *_unwinnable(level), *_unknown_keys(level)]


def _unwinnable(level: Level) -> Iterator[Problem]:
    if not any(isinstance(thing, Goal) for thing in level.objects):
        yield warning("no-goal", "the level has no goal, so it cannot be won")
    if not any(isinstance(thing, Anchor) for thing in level.objects):
        for thing in level.objects:
            if isinstance(thing, Solid) and thing.must_touch:
                yield warning("no-rope", f"the rope must touch {label(thing)}, but there is no anchor", thing)


def _unknown_keys(level: Level) -> Iterator[Problem]:
    for message in _describe_unknown(level):
        yield warning("unknown-key", f"the level has {message}")
    for thing in level.objects:
        for message in _describe_unknown(thing):
            yield warning("unknown-key", f"{label(thing)} has {message}", thing)


def _describe_unknown(record: Record, where: str = "") -> Iterator[str]:
    fields = fields_of(type(record))
    for key in record.unknown or ():
        guesses = get_close_matches(key, [field.name for field in fields], n=1)
        yield f"the unknown key {show(key)}{where}" + (f"; did you mean {show(guesses[0])}?" if guesses else "")
    for name, spec, _ in fields:
        if isinstance(spec, Part) and (part := getattr(record, name)):
            yield from _describe_unknown(part, f" in its {name}")
