"""Reading the files that a level names, and keeping its paths true when it is written elsewhere."""

import os
from collections.abc import Callable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import TypeVar, cast

from ropewright._formats.files import FilePath, naming, read_bytes
from ropewright._formats.images import MAX_IMAGE_BYTES, ImageBudget, decode_image
from ropewright._formats.level_file import decode_level
from ropewright._formats.project_file import PROJECT_ENDING, Project, decode_project, past_link
from ropewright._model.assets import Assets, ImageFile
from ropewright._model.fields import LevelError, Record
from ropewright._model.level import Level, assets_of, with_assets
from ropewright._model.paths import ImageName
from ropewright._model.progress import report
from ropewright._model.references import files_named, with_files_renamed

T = TypeVar("T")
R = TypeVar("R", bound=Record)

MAX_PREFABS = 1000  # files, of one level


def real(path: FilePath) -> Path:
    return Path(os.path.realpath(path))


def relative_path(file: FilePath, folder: FilePath) -> str:
    """How a file in this folder names that one. Raises LevelError."""
    try:
        return Path(os.path.relpath(real(Path(file).parent) / Path(file).name, real(folder))).as_posix()
    except ValueError:
        raise LevelError(f"{file} is on another drive, so no relative path leads to it") from None


def rebased(record: R, old: Path | None, new: Path) -> R:
    """With paths from the new folder to the files that it named from the old one."""
    if old is None or real(old) == real(new):
        return record
    return with_files_renamed(record, lambda path: relative_path(old / path, new))


def level_for(level: Level, path: FilePath) -> Level:
    """As a file at this path must hold it. Only to be written: its assets are left as they were."""
    return rebased(level, assets_of(level).folder, real(path).parent)


def _decode_prefab(data: bytes) -> Level:
    return decode_level(data)[0]


@lru_cache(maxsize=64)
def _decoded(decode: Callable[[bytes], T], path: Path, _stamp: tuple[int, ...]) -> T:
    return decode(read_bytes(path))


def _read(decode: Callable[[bytes], T], path: Path) -> T | str:
    """Or the reason why not. The same value comes back until the file changes."""
    try:
        with naming(path):
            status = path.stat()
            if not path.is_file():
                raise LevelError("it is no ordinary file")
            if decode is decode_image and status.st_size > MAX_IMAGE_BYTES:
                raise LevelError(f"it is larger than the limit of {MAX_IMAGE_BYTES >> 20} MB")
            stamp = status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
            return cast(T, _decoded(decode, path, stamp))
    except LevelError as error:
        return str(error).removeprefix(f"{path}: ")


def project_beside(level_path: FilePath) -> tuple[Path, Project | str] | None:
    """In the level's folder or the one above: the project that lists it, or else the first."""
    level = real(level_path)
    folders = dict.fromkeys([level.parent, level.parent.parent])
    found = [
        (file, _read(decode_project, file)) for each in folders for file in sorted(each.glob(f"*{PROJECT_ENDING}"))
    ]
    for file, project in found:
        if isinstance(project, Project) and relative_path(level, past_link(file).parent) in project.levels:
            return file, project
    return next(iter(found), None)


def load_assets(
    level: Level, folder: Path, project: tuple[Path, Project | str] | None, open_levels: Mapping[Path, Level] = {}
) -> Assets:
    """Of a level whose paths start at this folder. `open_levels`, by real path, stand in for their files."""
    folder, owner, fault = real(folder), Project(), ""
    if project and isinstance(project[1], str):
        fault = f"{project[0].name} cannot be read, so its look and its kinds are missing: {project[1]}"
    elif project and isinstance(project[1], Project):
        owner = rebased(project[1], past_link(project[0]).parent, folder)
    prefabs: dict[str, Level | str] = {}
    images: dict[str, ImageFile | str] = {}
    waiting, room = [*files_named(owner), *files_named(level)], ImageBudget()
    for path, spec in waiting:
        report()
        if isinstance(spec, ImageName) and path not in images:
            images[path] = room.admitted(_read(decode_image, folder / path))
        elif not isinstance(spec, ImageName) and path not in prefabs:
            prefab = prefabs[path] = _prefab(path, folder, open_levels, is_too_many=len(prefabs) >= MAX_PREFABS)
            waiting += () if isinstance(prefab, str) else files_named(prefab)
    return Assets(folder, prefabs, images, owner.style, owner.kinds, fault)


def _prefab(path: str, folder: Path, open_levels: Mapping[Path, Level], *, is_too_many: bool) -> Level | str:
    if is_too_many:
        return f"with it the level passes the limit of {MAX_PREFABS:,} prefab files"
    file = real(folder / path)
    prefab = open_levels.get(file) or _read(_decode_prefab, file)
    return prefab if isinstance(prefab, str) else rebased(prefab, assets_of(prefab).folder or file.parent, folder)


def with_assets_read(level: Level, path: FilePath, project: tuple[Path, Project | str] | None = None) -> Level:
    """A level that came from this file. Without a project, it takes the one beside the file."""
    assets = load_assets(level, real(path).parent, project or project_beside(path))
    is_needed = (
        assets.prefabs or assets.images or assets.kinds or assets.project_fault or assets.style != Project().style
    )
    return with_assets(level, assets) if is_needed else level
