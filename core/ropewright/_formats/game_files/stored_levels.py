"""A level on disk, with the files that it names."""

from contextlib import suppress
from pathlib import Path

from ropewright._formats.disk.files import FilePath, all_or_nothing, naming, read_bytes, write_safely, write_with_backup
from ropewright._formats.disk.json_text import has_comments
from ropewright._formats.disk.places import real
from ropewright._formats.game_files.copier import Copier, Side, carried_level
from ropewright._formats.game_files.game_view import GameView
from ropewright._formats.stored.level_file import encode_level
from ropewright._formats.stored.versions import move_reserved_keys
from ropewright._model.fields import LevelError
from ropewright._model.level import Level, assets_of


def load_level(path: FilePath) -> Level:
    """Read a level with its prefabs, images and look. Raises LevelError, naming the file, the object and the cause."""
    return GameView().level(path)


def save_level(level: Level, path: FilePath) -> list[str]:
    """Write the level, and copy into its new home any file that it would leave behind.

    Returns notices of keys that moved. Raises LevelError, and then leaves every file as it was.
    """
    return write_level(level, path)[0]


def write_level(level: Level, path: FilePath, *, keeps_backup: bool = False) -> tuple[list[str], Path | None]:
    """Save a level as `save_level` does, and return the notices, and with `keeps_backup` any replaced file's backup."""
    view, folder = GameView(), assets_of(level).folder
    with naming(path), all_or_nothing() as undo:
        if folder and folder != real(path).parent:
            copier = Copier(view, Side.of_home(view.home_of(path)), keeps_layout=True)
            level = carried_level(level, Path(path), copier, undo)
        level, notices = move_reserved_keys(level)
        if keeps_backup:
            return notices, write_with_backup(path, encode_level(level))
        write_safely(path, encode_level(level))
    return notices, None


def write_over_comments(path: FilePath, data: bytes) -> Path | None:
    """Write a level or a project. We keep no comments, so a file that has some is first copied. Returns that backup."""

    def holds_comments(earlier: Path) -> bool:
        with suppress(LevelError):
            return has_comments(read_bytes(earlier))
        return False

    with naming(path):
        return write_with_backup(path, data, holds_comments)
