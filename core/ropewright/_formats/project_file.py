"""Project files, `*.project.json`: a game's title, its author and its levels in order."""

import os
import posixpath
import re
from collections import Counter
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any

import msgspec

from ropewright._formats.files import FilePath, decode_text, naming, read_bytes, write_safely
from ropewright._formats.json_text import parse_json
from ropewright._formats.records import decode, encode, layout_json, normalise_keys, take_header, to_json
from ropewright._formats.sniffing import is_of_format
from ropewright._model.fields import LevelError, Record, Text, show
from ropewright._model.problems import Problem, warning

FORMAT = "ropewright-project"
VERSION = 1
PROJECT_ENDING = ".project.json"
MAX_LEVELS = 1000


def _clean_entry(raw: Any) -> str:
    if not isinstance(raw, str):
        raise LevelError(f"must be a file's path in quotes, not {show(raw)}")
    entry = Text("", required=True).clean(raw).replace("\\", "/")
    if re.search(r"[\x00-\x1f]", entry):  # JSON reads the \t of "levels\two.rope.json" as a tab
        raise LevelError(f"{show(raw)} holds a control character; write / between folders, not \\")
    if entry.startswith("/") or PureWindowsPath(entry).is_absolute():
        raise LevelError(f"must be relative to the project's file, not {show(raw)}")
    if posixpath.basename(entry) in ("", ".", ".."):
        raise LevelError(f"must be a level's file, not the folder {show(raw)}")
    try:
        os.fsencode(entry)
    except UnicodeEncodeError:
        raise LevelError(f"{show(raw)} cannot be a file's name in this locale; use one with UTF-8") from None
    return posixpath.normpath(entry)


class Project(Record, frozen=True, kw_only=True):
    """A game. `levels` are POSIX paths relative to the project's file. One that is listed twice is played twice."""

    title: Annotated[str, Text("The game's title.")] = ""
    author: Annotated[str, Text("Who made it.")] = ""
    levels: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.levels, list | tuple):
            raise LevelError(f"levels: must be a list of files, not {show(self.levels)}")
        if len(self.levels) > MAX_LEVELS:
            raise LevelError(f"levels: {len(self.levels):,} are too many; the limit is {MAX_LEVELS:,}")
        entries = []
        for number, raw in enumerate(self.levels, 1):
            with naming(f"level {number}"):
                entries.append(_clean_entry(raw))
        msgspec.structs.force_setattr(self, "levels", tuple(entries))


def decode_project(data: bytes) -> Project:
    raw = normalise_keys(take_header(parse_json(decode_text(data)), FORMAT, VERSION)[0], ("levels",))
    if "levels" not in raw:
        raise LevelError('"levels" is missing' + (f" (it has {show(list(raw))})" if raw else ""))
    levels = raw.pop("levels")
    return decode(Project, raw, lambda _: None, levels=levels)


def encode_project(project: Project) -> bytes:
    head = {"format": FORMAT, "version": VERSION} | encode(project, defaults_of=VERSION)
    return layout_json(head, "levels", [to_json(entry) for entry in project.levels])


def load_project(path: FilePath) -> Project:
    """Raises LevelError, naming the file and the cause. The levels' own files are not read."""
    with naming(path):
        return decode_project(read_bytes(path))


def save_project(project: Project, path: FilePath) -> None:
    """Raises LevelError, and then leaves an existing file as it was."""
    with naming(path):
        write_safely(path, encode_project(project))


def project_warnings(project: Project) -> list[Problem]:
    """About the project's own file."""
    found = [] if project.levels else [warning("no-levels", "the project has no levels")]
    for entry, times in Counter(project.levels).items():
        if times > 1:
            found.append(warning("repeated-level", f"{entry} is listed {times} times"))
    for key in project.unknown or ():
        found.append(warning("unknown-key", f"the project has the unknown key {show(key)}"))
    return found


def is_project_file(path: FilePath) -> bool:
    return is_of_format(path, FORMAT, is_named_so=Path(path).name.lower().endswith(PROJECT_ENDING))


def past_link(path: FilePath) -> Path:
    """The file that a link stands for, since its neighbours are there. Any other path stays as it was typed."""
    return Path(os.path.realpath(path) if os.path.islink(path) else path)  # noqa: PTH114


def level_paths(project: Project, project_path: FilePath) -> list[Path]:
    folder = past_link(project_path).parent
    return [folder / entry for entry in project.levels]


def entry_for(level_path: FilePath, project_path: FilePath) -> str:
    """How the project lists this level. Raises LevelError if it cannot."""
    with naming(level_path):
        try:
            relative = os.path.relpath(os.path.realpath(level_path), Path(os.path.realpath(project_path)).parent)
        except ValueError:
            raise LevelError("is on another drive than the project; copy it to the project's folder") from None
        if "\\" in (entry := Path(relative).as_posix()):
            raise LevelError("has a \\ in its name, which a project reads as a folder's end; rename it")
        return _clean_entry(entry)
