"""The project, levels and runs that a page carries, so that it can be imported again."""

import base64
import binascii
import os
import re
import zipfile
import zlib
from contextlib import ExitStack
from html.parser import HTMLParser
from pathlib import Path, PurePosixPath, PureWindowsPath

import msgspec

from ropewright._formats.files import MAX_BYTES, FilePath, decode_text, naming, read_bytes, require_small
from ropewright._formats.overwriting import PAGE_IN_ZIP, SOURCES_ID
from ropewright._formats.project_file import MAX_LEVELS, PROJECT_ENDING, decode_project
from ropewright._model.fields import LevelError, show

PAGE_ENDINGS = (".html", ".htm", ".zip")
_VERSION = 1


class _Version(msgspec.Struct):
    version: int


class _Sources(_Version):
    project: str  # a key of `files`
    files: dict[str, str]  # the text of each, by its path


def pack_sources(project_name: str, files: dict[str, bytes]) -> str:
    sources = _Sources(_VERSION, project_name, {name: data.decode() for name, data in files.items()})
    if len(data := msgspec.json.encode(sources)) > MAX_BYTES:
        raise LevelError(f"the levels and their runs come to more than the limit of {MAX_BYTES >> 20} MB")
    return base64.b64encode(zlib.compress(data, 9)).decode()


def portable_path(entry: str) -> str:
    """A relative path that stays within its folder, and that any system can write."""
    parts = PurePosixPath(entry).parts
    parts = parts[-1:] if ".." in parts or entry.startswith("/") else parts
    names = (re.sub(r'[\x00-\x1f<>:"|?*\\/\ud800-\udfff]|[. ]$', "_", part) for part in parts)
    return "/".join("_" * PureWindowsPath(name).is_reserved() + name for name in names) or "_"


def is_page(path: FilePath) -> bool:
    return os.fspath(path).lower().endswith(PAGE_ENDINGS)


class _SourcesFinder(HTMLParser):
    text, _is_inside = "", False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._is_inside = tag == "script" and ("id", SOURCES_ID) in attrs

    def handle_endtag(self, tag: str) -> None:
        self._is_inside = False

    def handle_data(self, data: str) -> None:
        if self._is_inside:
            self.text += data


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


def _read_sources(page: FilePath) -> _Sources:
    finder = _SourcesFinder()
    finder.feed(decode_text(_read_page(page), "replace"))  # the part that is wanted is ASCII
    if not finder.text.strip():
        raise LevelError("holds no project: Ropewright did not export it, or it has been cut short")
    try:
        data = zlib.decompressobj().decompress(base64.b64decode(finder.text.encode()), MAX_BYTES + 1)
        require_small(len(data))
        if (version := msgspec.json.decode(data, type=_Version).version) > _VERSION:
            raise LevelError(f"version {version} is newer than this Ropewright reads ({_VERSION}); upgrade to open it")
        return msgspec.json.decode(data, type=_Sources)
    except (binascii.Error, zlib.error, msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise LevelError(f"the project in it is damaged: {error}") from None


def _require_only_a_project(sources: _Sources) -> None:
    """A page comes from anywhere, so its names are not trusted."""
    if len(sources.files) > 2 * MAX_LEVELS + 1:
        raise LevelError(f"holds {len(sources.files):,} files, which is more than any project has")
    for name in sources.files:
        if name != portable_path(name) or not name.lower().endswith(".json"):
            raise LevelError(f"holds a file called {show(name)}, which no export writes")
    if not sources.project.endswith(PROJECT_ENDING) or sources.project not in sources.files:
        raise LevelError("the project in it is damaged: it has no project file")
    with naming(sources.project):
        entries = decode_project(sources.files[sources.project].encode()).levels
    if missing := [entry for entry in entries if entry not in sources.files]:
        raise LevelError(f"the project in it is damaged: it lacks {show(missing[0])}")


def import_page(page: FilePath, folder: FilePath) -> Path:
    """Write the page's project into the folder, all of it or none, and return its file. Raises LevelError."""
    with naming(page):
        sources = _read_sources(page)
        _require_only_a_project(sources)
    root = Path(os.path.realpath(folder))
    for name in sources.files:
        with naming(Path(folder, name)):
            if os.path.lexists(root / name):
                raise LevelError("is there already, and an import replaces nothing; choose another folder")
            if not Path(os.path.realpath(root / name)).is_relative_to(root):
                raise LevelError("lies behind a link that leads out of the folder; choose another folder")
    with ExitStack() as undo:
        for name, text in sources.files.items():
            with naming(Path(folder, name)):
                for parent in reversed((root / name).parents):
                    if not parent.is_dir():
                        parent.mkdir()
                        undo.callback(parent.rmdir)
                with (root / name).open("xb") as file:
                    undo.callback((root / name).unlink)
                    file.write(text.encode())
        undo.pop_all()
    return Path(folder, sources.project)
