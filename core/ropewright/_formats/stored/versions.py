"""The versions of the level format. A level is written in the oldest one that has all that it uses."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

from msgspec.structs import replace

from ropewright._formats.disk.files import naming
from ropewright._kinds import KINDS
from ropewright._model.fields import Choice, LevelError, Part, R, Record, fields_of, show
from ropewright._model.level import Level, PlayerSettings, RopeSettings, with_checked_objects
from ropewright._model.objects import LevelObject, Motion, Pillar, Polygon, Rect, Spin, label
from ropewright._model.problems import Problem, warning
from ropewright._model.progress import reported
from ropewright._model.table import table_of


def _newer_keys(*records: type[Record]) -> dict[str, int]:
    """Return the fields that came after version 1, each with the first version that has it on any of the records."""
    fields = ((spec.since, name) for record in records for name, spec, _ in fields_of(record) if spec.since > 1)
    return {name: since for since, name in sorted(fields, reverse=True)}


# A key is a designer's own in a file that is older than its version, and reserved from then on. An object's keys are
# reserved on every kind, so that no rule is silently ignored. To add a key, declare its field with `since`.
_RESERVED_KEYS: dict[type[Record], dict[str, int]] = {
    LevelObject: _newer_keys(*(kind.record for kind in KINDS.values())),
    **{record: _newer_keys(record) for record in (Level, PlayerSettings, RopeSettings, Motion, Spin)},
}
_WALL_KEYS = _newer_keys(Rect, Polygon, Pillar)  # all that a plain wall can have

VERSION = max(
    *(kind.version for kind in KINDS.values()), *(since for keys in _RESERVED_KEYS.values() for since in keys.values())
)


def version_for(record: Record) -> int:
    """Return the oldest version that can hold each value that is not a default."""
    versions = [1]
    for name, spec, default in fields_of(type(record)):
        if (value := getattr(record, name)) != default:
            versions += [spec.since, version_for(value) if isinstance(value, Record) else 1]
            versions += [2] if isinstance(spec, Choice) and value in spec.newer_options else []
    return max(versions)


def version_of(level: Level) -> int:
    objects = table_of(level.objects)
    kinds = (KINDS[name].version for name in {thing.type for thing in objects})
    of_walls = (since for name, since in _WALL_KEYS.items() if objects.having(name).any())
    return max(version_for(level), *kinds, *of_walls, *map(version_for, objects.at(objects.dynamic_rows)), 1)


@cache
def _part_names(record: type[Record]) -> list[str]:
    return [name for name, spec, _ in fields_of(record) if isinstance(spec, Part)]


def _take_reserved(record: R, version: int) -> tuple[R, dict[str, Any]]:
    """Return the record without the unknown keys that this version reserves, and the values of those keys.

    The values have names such as "order" or "motion.when".
    """
    taken, changes = {}, dict[str, Any]()
    if record.unknown:
        newer = next((keys for base, keys in _RESERVED_KEYS.items() if isinstance(record, base)), {})
        reserved = {key for key, since in newer.items() if since <= version}
        taken = {key: value for key, value in record.unknown.items() if key.strip().lower() in reserved}
        changes["unknown"] = {key: value for key, value in record.unknown.items() if key not in taken} or None
    for name in _part_names(type(record)):
        if part := getattr(record, name):
            changes[name], inner = _take_reserved(part, version)
            taken |= {f"{name}.{key}": value for key, value in inner.items()}
    return replace(record, **changes) if taken else record, taken


def _owners(level: Level) -> Iterator[Level | LevelObject]:
    """Yield everything that has properties: the level without its objects, then each of them."""
    yield with_checked_objects(level, ())
    yield from reported(level.objects)


def _possible_holders(level: Level) -> Iterator[Level | LevelObject]:
    """Return the owners that may hold an unknown key. A plain wall has no part, such as a motion, to hold one in."""
    objects = table_of(level.objects)
    return _owners(with_checked_objects(level, objects.where(objects.having("unknown") | ~objects.is_plain_wall)))


def _called(owner: Level | LevelObject) -> str:
    return "the level" if isinstance(owner, Level) else label(owner)


def require_no_reserved_keys(level: Level, version: int) -> None:
    """Raise LevelError if a level that was read from a file of this version has a reserved key where it is no rule."""
    for owner in _possible_holders(level) if version > 1 else ():
        for key in _take_reserved(owner, version)[1]:
            if (since := _newer_keys(type(owner)).get(key, 0)) > version:
                raise LevelError(f'{_called(owner)} has {show(key)}, which needs a file that says "version": {since}')
            raise LevelError(
                f"{_called(owner)} has {show(key)}, a rule that does not apply to its type; "
                'move the key into "properties" if it is your own'
            )


def inert_key_warnings(level: Level, version: int) -> Iterator[Problem]:
    """Warn of the keys that have no effect in a file whose kinds show that it was meant to state a later version."""
    meant = max((KINDS[name].version for name in {thing.type for thing in level.objects}), default=1)
    for owner in _possible_holders(level) if meant > version else ():
        for key in _take_reserved(owner, meant)[1]:
            message = f'{show(key)} of {_called(owner)} has no effect until the file says "version": {meant}'
            yield warning("inert-key", message, *[owner] if isinstance(owner, LevelObject) else [])


def move_reserved_keys(level: Level, version: int | None = None) -> tuple[Level, list[str]]:
    """Return the level as it can be written, and a notice for each key that had to move into `properties`."""
    if (version := version or version_of(level)) == 1:
        return level, []
    owners: list[Any] = []
    moves: dict[tuple[str, str], list[str]] = defaultdict(list)
    for owner in _owners(level):
        owner, taken = _take_reserved(owner, version)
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
