"""The files that records name."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

from msgspec.structs import replace

from ropewright._model.assets import Assets
from ropewright._model.fields import Many, Part, R, Record, Spec, fields_of
from ropewright._model.level import Level, with_checked_objects
from ropewright._model.overrides import OverridesSpec, files_overridden, with_paths_renamed
from ropewright._model.paths import FileName, ImageName
from ropewright._model.table import table_of


def _names_files(spec: Spec) -> bool:
    if isinstance(spec, Many):
        return _names_files(spec.each)
    return bool(_naming_fields(spec.record)) if isinstance(spec, Part) else isinstance(spec, FileName | OverridesSpec)


@cache
def _naming_fields(record: type[Record]) -> list[tuple[str, Spec]]:
    return [(name, spec) for name, spec, _ in fields_of(record) if _names_files(spec)]


def files_named(record: Record) -> Iterator[tuple[str, Spec]]:
    """Yield each path in a record or in a level's objects, with the spec that says what sort of file it is."""
    if isinstance(record, Level):
        table = table_of(record.objects)
        yield from (found for thing in table.at(table.dynamic_rows) for found in files_named(thing))
    for name, spec in _naming_fields(type(record)):
        value = getattr(record, name)
        if isinstance(spec, OverridesSpec):
            yield from files_overridden(value)
            continue
        for item in filter(None, value if isinstance(value, tuple) else [value]):
            yield from files_named(item) if isinstance(item, Record) else [(item, spec)]


def prefabs_named(records: Iterable[Record]) -> set[str]:
    """Return the paths of the prefabs that these records place, those that overrides name included."""
    return {path for record in records for path, spec in files_named(record) if not isinstance(spec, ImageName)}


def with_files_renamed(record: R, rename: Callable[[str], str]) -> R:
    def renamed(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(renamed, value))
        if isinstance(value, dict):
            return with_paths_renamed(value, rename)
        return with_files_renamed(value, rename) if isinstance(value, Record) else value and rename(value)

    if not any(files_named(record)):
        return record
    if isinstance(record, Level):
        level: Any = with_checked_objects(record, renamed(record.objects))
        return level  # type: ignore[no-any-return]
    return replace(record, **{name: renamed(getattr(record, name)) for name, _ in _naming_fields(type(record))})


def files_used(records: Iterable[Record], assets: Assets) -> list[str]:
    """Return the paths that these records name, and those that their prefabs name at any depth, each once."""
    paths, waiting = dict[str, None](), list(records)
    for record in waiting:
        for path, spec in files_named(record):
            prefab = None if isinstance(spec, ImageName) or path in paths else assets.prefabs.get(path)
            paths[path] = None
            if isinstance(prefab, Level):
                waiting.append(prefab)
    return list(paths)
