"""Project files, `*.project.json`: a game's title, its author and its levels in order."""

import os
import secrets
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import msgspec

from ropewright._formats.disk.files import FilePath, decode_text, naming, read_bytes, write_safely
from ropewright._formats.disk.json_text import parse_json
from ropewright._formats.disk.places import Homes, past_link, path_to, real
from ropewright._formats.stored.records import decode, encode, layout_json, normalise_keys, take_header, to_json
from ropewright._formats.stored.sniffing import is_of_format
from ropewright._model.declared import DeclaredField, DeclaredKind, require_distinct
from ropewright._model.fields import LevelError, Many, Part, R, Record, Text, fields_of, make_each, show
from ropewright._model.paths import FileName
from ropewright._model.problems import Problem, warning
from ropewright._model.style import Style

FORMAT = "ropewright-project"
VERSION = 2
PROJECT_ENDING = ".project.json"
MAX_LEVELS = 1000


_clean_entry = FileName("", required=True).clean


class Project(Record, frozen=True, kw_only=True):
    """A game. `levels` are POSIX paths relative to the project's file. One that is listed twice is played twice."""

    id: Annotated[str, Text("Tells the game from every other. Players' progress belongs to it.", since=2)] = ""
    title: Annotated[str, Text("The game's title.")] = ""
    author: Annotated[str, Text("Who made it.")] = ""
    style: Annotated[Style, Part("How its levels look.", Style)] = Style()
    kinds: Annotated[tuple[DeclaredKind, ...], Many("Kinds of object of its own.", Part("", DeclaredKind))] = ()
    levels: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        require_distinct((kind.name for kind in self.kinds), "kind")
        if not isinstance(self.levels, list | tuple):
            raise LevelError(f"levels: must be a list of files, not {show(self.levels)}")
        if len(self.levels) > MAX_LEVELS:
            raise LevelError(f"levels: {len(self.levels):,} are too many; the limit is {MAX_LEVELS:,}")
        msgspec.structs.force_setattr(self, "levels", make_each(_clean_entry, self.levels, "level"))


def decode_project(data: bytes) -> Project:
    raw, version = take_header(parse_json(decode_text(data)), FORMAT, VERSION)
    raw = normalise_keys(raw, ("levels",))
    if "levels" not in raw:
        raise LevelError('"levels" is missing' + (f" (it has {show(list(raw))})" if raw else ""))
    levels = raw.pop("levels")
    return decode(Project, raw, lambda _: None, version, levels=levels)


def _with_key_free(record: R, reserved: str) -> R:
    """Return the record with a _ after any unknown key that is spelt like this one."""
    unknown = dict(record.unknown or {})
    for key in [key for key in unknown if key.strip().lower() == reserved]:
        name = key + "_"
        while name in unknown:
            name += "_"
        unknown[name] = unknown.pop(key)
    return msgspec.structs.replace(record, unknown=unknown or None)


def _without_reserved_keys(project: Project) -> Project:
    """Return the project as version 2 can hold it. A file of version 1 may have used that version's keys as its own."""
    kinds = [
        msgspec.structs.replace(kind, fields=[_with_key_free(field, "renamed_options") for field in kind.fields])
        for kind in project.kinds
    ]
    return msgspec.structs.replace(_with_key_free(project, "id"), kinds=kinds)


def encode_project(project: Project) -> bytes:
    """Return a project file's bytes, in the oldest version of the format that can hold it."""
    has_renames = any(field.renamed_options for kind in project.kinds for field in kind.fields)
    version = 2 if project.id or has_renames else 1
    project = _without_reserved_keys(project) if version == 2 else project
    head = {"format": FORMAT, "version": version, "title": "", "author": ""} | encode(project)
    return layout_json(head, "levels", [to_json(entry) for entry in project.levels])


def load_project(path: FilePath) -> Project:
    """Read a project, but not its levels' files. Raises LevelError, naming the file and the cause."""
    with naming(path):
        return decode_project(read_bytes(path))


def save_project(project: Project, path: FilePath) -> None:
    """Write a project. Raises LevelError, and then leaves an existing file as it was."""
    with naming(path):
        write_safely(path, encode_project(project))


def _unknown_keys(record: Record, place: str) -> Iterator[tuple[str, str]]:
    """Yield each unknown key after the way to it, such as "kinds: lamp: fields: power"."""
    yield from ((place, key) for key in record.unknown or ())
    for name, _, _ in fields_of(type(record)):
        value, inner = getattr(record, name), f"{place}: {name}" if place else name
        if isinstance(value, Record):
            yield from _unknown_keys(value, inner)
        for item in value if isinstance(value, tuple) else ():
            if isinstance(item, DeclaredKind | DeclaredField):
                yield from _unknown_keys(item, f"{inner}: {item.name}")


def project_warnings(project: Project) -> list[Problem]:
    """Return the warnings about the project's own file."""
    found = [] if project.levels else [warning("no-levels", "the project has no levels")]
    for entry, times in Counter(project.levels).items():
        if times > 1:
            found.append(warning("repeated-level", f"{entry} is listed {times} times"))
    for place, key in _unknown_keys(project, ""):
        found.append(warning("unknown-key", f"the project has the unknown key {show(key)}{place and f' in {place}'}"))
    return found


def is_project_file(path: FilePath) -> bool:
    return is_of_format(path, FORMAT, is_named_so=Path(path).name.lower().endswith(PROJECT_ENDING))


def level_paths(project: Project, project_path: FilePath) -> list[Path]:
    """Return the files that the project lists, by paths that begin as the project's own was typed."""
    folder = past_link(project_path).parent
    return [folder / entry for entry in project.levels]


def entry_for(level_path: FilePath, project_path: FilePath) -> str:
    """Return how the project lists a level in its folder. Raises LevelError if it cannot."""
    with naming(level_path):
        folder = real(project_path).parent
        if (place := Homes([folder]).place_of(Path(os.path.abspath(level_path)))) is None:  # noqa: PTH100
            raise LevelError("lies outside the project's folder")
        if "\\" in (entry := path_to(place, folder)):
            raise LevelError("has a \\ in its name, which a project reads as a folder's end; rename it")
        return _clean_entry(entry)


def with_new_id(project: Project) -> Project:
    """Return the project with a random id.

    A file of version 1 may have a key "id" of its own, which version 2 reserves. It is kept as "id_".
    """
    return msgspec.structs.replace(_without_reserved_keys(project), id=secrets.token_hex(8))
