"""Following stored paths, making the path that leads to a file, and telling whether a file lies in a game's home.

Paths start at the real folder of the file that holds them. From there they are followed as typed, so a link inside
a game stays part of the path.
"""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice, takewhile
from pathlib import Path, PurePath
from typing import TypeVar

from ropewright._formats.disk.files import FilePath
from ropewright._model.fields import LevelError
from ropewright._model.progress import report

P = TypeVar("P", bound=PurePath)
_DRIVE = re.compile(r"[A-Za-z]:")
_MOST_SEARCHED = 5000  # files and folders, since a home may be a folder as large as Downloads


def real(path: FilePath) -> Path:
    """Return the absolute path with every link resolved. It is the same for all ways to one file."""
    return Path(os.path.realpath(path))


def past_link(path: FilePath) -> Path:
    """Return the file that a link stands for, since its neighbours are there. Any other path stays as it was typed."""
    return real(path) if os.path.islink(path) else Path(path)  # noqa: PTH114


def file_at(folder: P, path: str) -> P:
    """Return the file that a stored path names from this folder, with its links unresolved."""
    parts = path.split("/")
    climbs = sum(1 for _ in takewhile("..".__eq__, parts))
    names = parts[climbs:]
    if folder.drive and climbs == len(folder.parts) and names and _DRIVE.fullmatch(names[0]):
        return type(folder)(f"{names[0]}/", *names[1:])
    ancestors = (folder, *folder.parents)
    return ancestors[min(climbs, len(ancestors) - 1)].joinpath(*names)


def path_to(file: P, folder: P) -> str:
    """Return the path by which a file in this folder names that file. It is the reverse of `file_at`.

    Windows has no relative path to another drive, so we write one as if all drives lay in one folder: `../../D:/x`.
    Only a level that has not been saved yet needs that. Raises LevelError for a file on another network share.
    """
    ancestors = (folder, *folder.parents)
    for climbs, ancestor in enumerate(ancestors):
        if file.is_relative_to(ancestor):
            return "/".join([".."] * climbs + list(file.parts[len(ancestor.parts) :]))
    if not _DRIVE.fullmatch(file.drive):
        raise LevelError(f"{file} is on another network share, so no path leads to it from {folder}")
    return "/".join([".."] * len(ancestors) + [file.drive, *file.parts[1:]])


def entries_in(folder: Path, most: int | None = _MOST_SEARCHED) -> Iterator[os.DirEntry[str]]:
    """Yield what a folder holds, nearest first, up to a limit. Hidden folders and linked ones are not entered."""

    def walk() -> Iterator[os.DirEntry[str]]:
        folders: list[FilePath] = [folder]
        for each in folders:
            report()
            with suppress(OSError), os.scandir(each) as entries:
                for entry in entries:
                    yield entry
                    if entry.is_dir(follow_symlinks=False) and not entry.name.startswith("."):
                        folders.append(entry.path)

    return islice(walk(), most)


class Homes:
    """The real folders within which a level may name files. A saved level has one, its home."""

    def __init__(self, folders: Sequence[Path], barred: Sequence[Path] = ()) -> None:
        """Take these folders as homes. The `barred` folders are no part of one that merely lies above them.

        They are the editor's drafts and its installation, which lie below the user's own folder but do not last.
        """
        self.folders, self._barred = tuple(folders), tuple(barred)

    def around(self, file: Path) -> Path | None:
        """Return the nearest of the folders that the file's path begins with, if there is one."""
        above = [folder for folder in (*self.folders, *self._barred) if file.is_relative_to(folder)]
        nearest = max(above, key=lambda folder: len(folder.parts), default=None)
        return nearest if nearest in self.folders else None

    @cached_property
    def _links(self) -> list[tuple[Path, Path]]:
        """The links in the folders, each with its target."""
        links = sorted(Path(entry) for folder in self.folders for entry in entries_in(folder) if entry.is_symlink())
        return [(link, real(link)) for link in links]

    def place_of(self, file: Path) -> Path | None:
        """Return the file as it is reached from within the folders, through a link if need be, or None."""
        if self.around(file):
            return file
        for ancestor in reversed(file.parents):  # The way to the folders may itself lead through a link.
            if self.around(place := real(ancestor) / file.relative_to(ancestor)):
                return place
        if self.around(target := real(file)):
            return target
        ways = (link / target.relative_to(linked) for link, linked in self._links if target.is_relative_to(linked))
        return next(ways, None)

    def reached(self, folder: Path, path: str) -> Path | None:
        """Return the file that a path names from this real folder, or None if the path leaves the folders."""
        file = file_at(folder, path)
        if self.around(file):
            return file
        # A level that is itself behind a link names its neighbours by paths that never pass through the home.
        return None if self.around(folder) else self.place_of(file)

    def path_from(self, folder: Path, place: Path) -> str:
        """Return the path to a file in the folders, for a level whose real folder is this one."""
        # A level behind a link may be shared by several games, so its paths do not pass through this one's links.
        return path_to(place if self.around(folder) else real(place.parent) / place.name, folder)
