"""Names for the files of new and renamed levels."""

import os
import re
from pathlib import Path

from ropewright import LevelError
from ropewright._api.files import LEVEL_ENDING, is_device_name, namesakes, numbered
from ropewright._api.projects import run_path_for

_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f]')  # by Windows, to which a project may be taken
_LONGEST_STEM = 200  # bytes; file systems allow 255


def stem_for(title: str) -> str:
    return re.sub(r"\W+", "-", title.lower()).strip("-")


def usable_stem(title: str, fallback: str) -> str:
    """Return a stem for a file or a folder with this title, which every system allows."""
    stem = stem_for(stem_for(title)[: _LONGEST_STEM // 4])  # A letter takes up to four bytes.
    return f"{stem}-{fallback}" if is_device_name(stem) else stem or fallback


def require_free(path: Path, own: Path | None = None) -> None:
    """Raise LevelError if a file other than `own` has this name, here or on a system that ignores letter case."""
    for other in namesakes(path):
        if other != own:
            raise LevelError(f"{other.name} exists already" + ", and letter case does not count" * (other != path))


def free_path(folder: Path, stem: str, renamed: Path | None = None, ending: str = LEVEL_ENDING) -> Path:
    """Return the file with this stem. Raises LevelError if the name is unfit, or taken by a file or a level's run."""
    if not stem:
        raise LevelError("the file needs a name")
    if found := _FORBIDDEN.search(stem):
        raise LevelError(f"a file's name cannot hold {found[0]!r}")
    if is_device_name(stem):
        raise LevelError(f"Windows allows no file called {stem}")
    if len(os.fsencode(stem)) > _LONGEST_STEM:
        raise LevelError("the file's name is too long")
    require_free(path := folder / (stem + ending), renamed)
    if ending == LEVEL_ENDING:
        require_free(run_path_for(path), renamed and run_path_for(renamed))
    return path


def free_stem(folder: Path, stem: str) -> str:
    """Return the stem, with a number added if a level or a run in the folder has it already."""
    return next(
        each
        for each in numbered(stem)
        if not any(map(namesakes, (path := folder / (each + LEVEL_ENDING), run_path_for(path))))
    )


def new_level_path(folder: Path, name: str) -> Path:
    """Return a file in the folder for a new level of this name."""
    return folder / (free_stem(folder, usable_stem(name, "level")) + LEVEL_ENDING)


def free_folder(place: Path, stem: str) -> Path:
    """Return a folder in `place` that does not exist yet, with a number after the stem if need be."""
    return next(place / each for each in numbered(stem) if not namesakes(place / each))


def stem_of(name: str) -> str:
    return re.sub(r"(\.(rope|game|run|project))?(\.json)?$", "", name, count=1, flags=re.IGNORECASE)
