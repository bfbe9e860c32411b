"""Reading files, decoding their text, and writing them so that a failure leaves all as it was."""

import errno
import itertools
import json
import os
import re
import secrets
import stat
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ropewright._model.fields import LevelError
from ropewright._model.progress import report

FilePath = str | os.PathLike[str]
MAX_BYTES = 64 * 1024 * 1024

_TEMPORARY = re.compile(r"\..*\.ropewright-[0-9a-f]{8}\.tmp", re.DOTALL)
_STALE_AGE = 60  # s; release 0.1.0 locked no temporary file, so one of its files is stale at this age
_RETRY_PAUSES = (0.01, 0.03, 0.1, 0.3, 0.6)  # s


@contextmanager
def naming(place: object) -> Iterator[None]:
    """Put the place in front of any LevelError, and turn a system error into one."""
    try:
        yield
    except LevelError as error:
        raise LevelError(f"{place}: {error}") from None
    except OSError as error:
        reason = error.strerror or str(error)
        raise LevelError(f"{place}: {reason[:1].lower()}{reason[1:]}") from error


def require_small(size: int) -> None:
    if size > MAX_BYTES:
        raise LevelError(f"the file is larger than the limit of {MAX_BYTES >> 20} MB")


def read_bytes(path: FilePath) -> bytes:
    with Path(path).open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    require_small(len(data))
    return data


def decode_text(data: bytes, errors: str = "strict") -> str:
    """Decode UTF-8, UTF-16 or UTF-32, with or without a BOM."""
    try:
        return data.decode(json.detect_encoding(data), errors)
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        raise LevelError(f"line {line}: this is not {error.encoding.upper()} text; save the file as UTF-8") from None


def keep_backup(path: FilePath, *, is_replaced: bool = False) -> Path:
    """Copy the file to NAME.bak beside it, or NAME.2.bak and so on: an earlier backup stays. Raises LevelError.

    If the file `is_replaced` straight afterwards, a second name for it serves as well, and costs nothing.
    """
    source = Path(path)
    for number in itertools.count(1):
        backup = source.with_name(f"{source.name}.bak" if number == 1 else f"{source.name}.{number}.bak")
        if is_replaced:
            with suppress(OSError):  # The name is taken, or the file system has no hard links.
                backup.hardlink_to(os.path.realpath(source))
                break
        with naming(backup), suppress(FileExistsError):
            backup.touch(stat.S_IMODE(source.stat().st_mode) | stat.S_IWUSR, exist_ok=False)  # claims the name
            try:
                write_safely(backup, source.read_bytes())
            except BaseException:
                backup.unlink()
                raise
            break
    return backup


def _lock(descriptor: int) -> None:
    """Lock a file until it is closed or the process dies. Windows needs no lock, since it deletes no open file."""
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _remove_stale_temporaries(target: Path) -> None:
    """Remove the temporary files that killed writes left beside the target. A write in progress locks its own."""
    unlocked = re.compile(rf"\.{re.escape(target.name[:40])}\.[0-9a-f]{{8}}\.tmp")
    for name in os.listdir(target.parent):  # noqa: PTH208
        if name.endswith(".tmp") and ((is_ours := _TEMPORARY.fullmatch(name)) or unlocked.fullmatch(name)):
            with suppress(OSError):
                status = (temporary := target.with_name(name)).lstat()
                if stat.S_ISREG(status.st_mode) and (is_ours or time.time() - status.st_mtime > _STALE_AGE):
                    with temporary.open("rb") as file:
                        _lock(file.fileno())
                    temporary.unlink()


def _rename(temporary: Path, target: Path) -> None:
    """Rename with retries, since on Windows a virus scanner or a sync client can hold either file for a moment."""
    for pause in _RETRY_PAUSES:
        with suppress(PermissionError):
            temporary.replace(target)
            return
        time.sleep(pause)
    temporary.replace(target)


def _write_and_rename(target: Path, data: bytes, mode: int | None) -> None:
    temporary = target.with_name(f".{target.name[:40]}.ropewright-{secrets.token_hex(4)}.tmp")
    try:
        with temporary.open("xb") as file:
            with suppress(OSError):  # some network drives have no locks
                _lock(file.fileno())
            file.write(data)
            report()  # the last chance to cancel
            file.flush()
            os.fsync(file.fileno())
            if mode is not None:
                temporary.chmod(stat.S_IMODE(mode))
            if sys.platform == "win32":
                file.close()  # an open file cannot be renamed there
            _rename(temporary, target)
    finally:
        with suppress(OSError):
            temporary.unlink()


def write_safely(path: FilePath, data: bytes) -> None:
    """Replace the file only once all the new bytes are on the disk. Keeps its permissions and any link to it."""
    target = Path(os.path.realpath(path))
    mode = None
    with suppress(FileNotFoundError):
        mode = target.stat().st_mode
    if mode is not None and not stat.S_ISREG(mode):
        raise LevelError("is a folder" if stat.S_ISDIR(mode) else "is not an ordinary file")
    if mode is not None and not (mode & 0o222 and os.access(target, os.W_OK)):
        raise PermissionError(errno.EACCES, "The file is read-only")
    if not target.parent.is_dir():
        raise LevelError("its folder does not exist")
    with suppress(OSError):
        _remove_stale_temporaries(target)
    for _ in range(3):
        with suppress(FileNotFoundError):  # another write removed the file before it was locked
            return _write_and_rename(target, data, mode)
    return _write_and_rename(target, data, mode)


def write_with_backup(
    path: FilePath, data: bytes, is_worth_keeping: Callable[[Path], bool] = lambda _: True
) -> Path | None:
    """Write safely, after keeping a file that holds anything else and is worth keeping. Return that backup."""
    file, backup = Path(path), None
    size = file.stat().st_size if file.is_file() else 0
    if size and is_worth_keeping(file) and not (size == len(data) and file.read_bytes() == data):
        backup = keep_backup(file, is_replaced=True)
    try:
        write_safely(file, data)
    except BaseException:
        if backup:
            backup.unlink()  # The file is still there.
        raise
    return backup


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
