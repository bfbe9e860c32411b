"""The versions of the level format. A level is written in the oldest one that has all of its kinds."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any, TypeVar

from msgspec.structs import replace

from ropewright._formats.files import naming
from ropewright._kinds import KINDS
from ropewright._model.fields import LevelError, Part, Record, fields_of, show
from ropewright._model.level import Level, RopeSettings, with_checked_objects
from ropewright._model.objects import LevelObject, Motion, label
from ropewright._model.progress import reported

R = TypeVar("R", bound=Record)

VERSION = max(kind.version for kind in KINDS.values())

# Version 2 keeps these for rules that later releases will play. In version 1 they are a designer's own.
_RESERVED_KEYS: dict[type[Record], tuple[str, ...]] = {
    LevelObject: (
        *("signal", "required", "open_when", "when", "spin", "order"),
        *("needs_sight", "through_walls", "aim", "shots", "spread"),
    ),
    Motion: ("when", "pause", "ease", "smooth"),
    RopeSettings: ("can_cross",),
}


def version_of(level: Level) -> int:
    return max((KINDS[name].version for name in {thing.type for thing in level.objects}), default=1)


@cache
def _part_names(record: type[Record]) -> list[str]:
    return [name for name, spec, _ in fields_of(record) if isinstance(spec, Part)]


def _take_reserved(record: R) -> tuple[R, dict[str, Any]]:
    """The record without its reserved keys, and their values under names such as "order" or "motion.when"."""
    taken, changes = {}, dict[str, Any]()
    if record.unknown:
        reserved = next((keys for base, keys in _RESERVED_KEYS.items() if isinstance(record, base)), ())
        taken = {key: value for key, value in record.unknown.items() if key.strip().lower() in reserved}
        changes["unknown"] = {key: value for key, value in record.unknown.items() if key not in taken} or None
    for name in _part_names(type(record)):
        if part := getattr(record, name):
            changes[name], inner = _take_reserved(part)
            taken |= {f"{name}.{key}": value for key, value in inner.items()}
    return replace(record, **changes) if taken else record, taken


def _owners(level: Level) -> Iterator[Level | LevelObject]:
    """All that has properties: the level without its objects, then each of them."""
    yield with_checked_objects(level, ())
    yield from reported(level.objects)


def _called(owner: Level | LevelObject) -> str:
    return "the level" if isinstance(owner, Level) else label(owner)


def require_no_reserved_keys(level: Level, version: int) -> None:
    """Of a level that was read from a file of this version."""
    for owner in _owners(level) if version > 1 else ():
        for key in _take_reserved(owner)[1]:
            raise LevelError(
                f"{_called(owner)} has {show(key)}, a rule that this Ropewright cannot play; "
                'upgrade to open it, or move the key into "properties" if it is your own'
            )


def move_reserved_keys(level: Level) -> tuple[Level, list[str]]:
    """The level as it can be written, and a notice for each key that had to move into `properties`."""
    if (version := version_of(level)) == 1:
        return level, []
    owners: list[Any] = []
    moves: dict[tuple[str, str], list[str]] = defaultdict(list)
    for owner in _owners(level):
        owner, taken = _take_reserved(owner)
        for key, value in taken.items():
            name = key
            while name in owner.properties:
                name += "_"
            moves[key, name].append(_called(owner))
            with naming(_called(owner)):
                owner = replace(owner, properties=owner.properties | {name: value})
        owners.append(owner)
    notices = [
        f"level format {version} reserves the key {show(key)}, so it is now the property {show(name)} of {first}"
        + (f" and {len(others):,} more" if others else "")
        for (key, name), (first, *others) in moves.items()
    ]
    return with_checked_objects(owners[0], owners[1:]) if moves else level, notices
