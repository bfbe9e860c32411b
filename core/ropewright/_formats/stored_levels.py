"""A level on disk, with the files that it names."""

from pathlib import Path

from ropewright._formats.asset_files import level_for, with_assets_read
from ropewright._formats.files import FilePath, naming, read_bytes, write_safely
from ropewright._formats.level_file import decode_level, encode_level
from ropewright._formats.project_file import Project
from ropewright._formats.versions import move_reserved_keys
from ropewright._model.level import Level
from ropewright._model.problems import Problem


def load_level(path: FilePath) -> Level:
    """With its prefabs, images and project's look. Raises LevelError, naming the file, the object and the cause."""
    return read_level(path)[0]


def save_level(level: Level, path: FilePath) -> list[str]:
    """Returns notices of keys that moved. Raises LevelError, and then leaves an existing file as it was."""
    with naming(path):
        level, notices = move_reserved_keys(level_for(level, path))
        write_safely(path, encode_level(level))
    return notices


def read_level(path: FilePath, project: tuple[Path, Project] | None = None) -> tuple[Level, list[Problem]]:
    """The level, and a warning for each thing that had to be changed to read it.

    A project, with its file, gives it a style and kinds in place of the one beside it.
    """
    with naming(path):
        level, notes = decode_level(read_bytes(path))
        return with_assets_read(level, path, project), notes
