"""The project, levels, runs, prefabs and images that a page carries on request, so that it can be imported again."""

import base64
import binascii
import os
import posixpath
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from html.parser import HTMLParser
from pathlib import Path, PurePosixPath

import msgspec

from ropewright._formats.disk.file_names import IMAGE_ENDINGS, portable_path
from ropewright._formats.disk.files import (
    MAX_BYTES,
    FilePath,
    all_or_nothing,
    create,
    decode_text,
    naming,
    read_bytes,
    require_small,
)
from ropewright._formats.disk.overwriting import PAGE_IN_ZIP, SOURCES_ID
from ropewright._formats.disk.places import real
from ropewright._formats.stored.level_file import decode_level
from ropewright._formats.stored.project_file import PROJECT_ENDING, decode_project
from ropewright._model.fields import LevelError, show
from ropewright._model.references import files_named

PAGE_ENDINGS = (".html", ".htm", ".zip")
IMAGE_SEPARATOR = "|"  # It stands between the data URLs of a page's images.
_IMAGES_ID = "ropewright-images"
_VERSION = 2
_MOST_FILES = 10_000
NO_SOURCES = "none"  # A page that was exported without its sources holds this in their place.


class _Version(msgspec.Struct):
    version: int


class _Sources(_Version):
    project: str  # This is a key of `files`.
    files: dict[str, str]  # These are the texts of the files, by their paths.
    images: list[str] = []  # These are the paths of the page's first images, since version 2.


def _require_few(sources: _Sources) -> None:
    if (count := len(sources.files) + len(sources.images)) > _MOST_FILES:
        raise LevelError(f"the project has {count:,} files, and a page holds at most {_MOST_FILES:,}")


def pack_sources(project_name: str, files: dict[str, bytes], images: Sequence[str] = ()) -> str:
    texts = {name: data.decode() for name, data in files.items()}
    _require_few(sources := _Sources(_VERSION if images else 1, project_name, texts, list(images)))
    if len(data := msgspec.json.encode(sources)) > MAX_BYTES:
        raise LevelError(f"the levels and their runs come to more than the limit of {MAX_BYTES >> 20} MB")
    return base64.b64encode(zlib.compress(data, 9)).decode()


def is_page(path: FilePath) -> bool:
    return os.fspath(path).lower().endswith(PAGE_ENDINGS)


class _ScriptFinder(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.texts = defaultdict[str | None, str](str)  # by id
        self._inside: str | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._inside = dict(attrs).get("id") if tag == "script" else None

    def handle_endtag(self, tag: str) -> None:
        self._inside = None

    def handle_data(self, data: str) -> None:
        if self._inside in (SOURCES_ID, _IMAGES_ID):
            self.texts[self._inside] += data


def _read_page(path: FilePath) -> bytes:
    if not zipfile.is_zipfile(path):
        return read_bytes(path)
    try:
        with zipfile.ZipFile(path) as archive:
            # A folder that was zipped again has the page one level down.
            pages = [each for each in archive.infolist() if PurePosixPath(each.filename).name == PAGE_IN_ZIP]
            if len(pages) != 1:
                raise LevelError(f"the zip must hold one {PAGE_IN_ZIP}, not {len(pages)}")
            require_small(pages[0].file_size)
            with archive.open(pages[0]) as file:
                return file.read(MAX_BYTES)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise LevelError(f"the zip cannot be read: {error}") from None


def _read_sources(text: str) -> _Sources:
    if not text.strip():
        raise LevelError("holds no project: Ropewright did not export it, or it has been cut short")
    if text.strip() == NO_SOURCES:
        raise LevelError("was exported without its sources, so it cannot be imported; --with-sources puts them in")
    try:
        data = zlib.decompressobj().decompress(base64.b64decode(text.encode()), MAX_BYTES + 1)
        require_small(len(data))
        if (version := msgspec.json.decode(data, type=_Version).version) > _VERSION:
            raise LevelError(f"version {version} is newer than this Ropewright reads ({_VERSION}); upgrade to open it")
        return msgspec.json.decode(data, type=_Sources)
    except (binascii.Error, zlib.error, msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise LevelError(f"the project in it is damaged: {error}") from None


def _read_images(names: Sequence[str], text: str) -> dict[str, bytes]:
    addresses, images = text.split(IMAGE_SEPARATOR), {}
    for place, name in enumerate(names):
        with suppress(IndexError, ValueError):
            images[name] = base64.b64decode(addresses[place].partition(",")[2])
        if not images.get(name):
            raise LevelError(f"the project in it is damaged: it lacks the image {show(name)}")
    return images


def _paths_in(name: str, text: str) -> list[str]:
    """Return the paths that a file names, from the project's folder. A prefab may have any name, so both are tried."""
    paths = []
    with suppress(LevelError):
        paths += [path for path, _ in files_named(decode_level(text.encode())[0])]
    with suppress(LevelError):
        project = decode_project(text.encode())
        paths += [*(path for path, _ in files_named(project)), *project.levels]
    return [posixpath.normpath(posixpath.join(posixpath.dirname(name), path)) for path in paths]


def _require_only_a_project(sources: _Sources) -> None:
    """Refuse sources that no export would write. A page comes from anywhere, so its names are not trusted."""
    _require_few(sources)
    for names, endings in ((sources.files, (".json",)), (sources.images, IMAGE_ENDINGS)):
        for name in names:
            if name != portable_path(name) or not name.lower().endswith(endings):
                raise LevelError(f"holds a file called {show(name)}, which no export writes")
    # Such a path would bring the importer's own files into their next export.
    for name, text in sources.files.items():
        if outside := [path for path in _paths_in(name, text) if path != portable_path(path)]:
            raise LevelError(f"{name} in it names the file {show(outside[0])}, which no export writes")
    if not sources.project.endswith(PROJECT_ENDING) or sources.project not in sources.files:
        raise LevelError("the project in it is damaged: it has no project file")
    with naming(sources.project):
        entries = decode_project(sources.files[sources.project].encode()).levels
    if missing := [entry for entry in entries if entry not in sources.files]:
        raise LevelError(f"the project in it is damaged: it lacks {show(missing[0])}")


def import_page(page: FilePath, folder: FilePath) -> Path:
    """Write the page's project into the folder, all of it or none, and return its file. Raises LevelError."""
    with naming(page):
        finder = _ScriptFinder()
        finder.feed(decode_text(_read_page(page), "replace"))  # the parts that are wanted are ASCII
        sources = _read_sources(finder.texts[SOURCES_ID])
        _require_only_a_project(sources)
        files = {name: text.encode() for name, text in sources.files.items()}
        files |= _read_images(sources.images, finder.texts[_IMAGES_ID])
    root = real(folder)
    for name in files:
        with naming(Path(folder, name)):
            if os.path.lexists(root / name):
                raise LevelError("is there already, and an import replaces nothing; choose another folder")
            if not real(root / name).is_relative_to(root):
                raise LevelError("lies behind a link that leads out of the folder; choose another folder")
    # A file that the page names without carrying it must stay missing, or the next export would publish it.
    for name, text in sources.files.items():
        for path in _paths_in(name, text):
            if path not in files and os.path.lexists(root / path):
                raise LevelError(f"{Path(folder, path)}: is not the game's, but {name} names it; choose another folder")
    with all_or_nothing() as undo:
        create({Path(folder, name): data for name, data in files.items()}, undo)
    return Path(folder, sources.project)
