"""Creating several files, so that either all of them are made or none."""

import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ropewright._formats.disk.files import naming, write_safely
from ropewright._model.fields import LevelError


@contextmanager
def all_or_nothing() -> Iterator[ExitStack]:
    """Give a stack whose callbacks take back the steps so far, if a later step fails."""
    with ExitStack() as undo:
        yield undo
        undo.pop_all()


def make_folders(path: Path, undo: ExitStack) -> None:
    """Make the folders that this file needs."""
    for folder in reversed(path.parents):
        if not folder.is_dir():
            folder.mkdir()
            undo.callback(folder.rmdir)


def create(files: Mapping[Path, bytes], undo: ExitStack) -> None:
    """Write these files, with any folders that they need, and replace none. Raises LevelError."""
    for path, data in files.items():
        with naming(path):
            if os.path.lexists(path):
                raise LevelError("exists already")
            make_folders(path, undo)
            write_safely(path, data)
        undo.callback(path.unlink)
