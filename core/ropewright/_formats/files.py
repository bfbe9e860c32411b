"""Getting JSON out of files as people save them, and bytes into files without risk to the old ones."""

import codecs
import contextlib
import errno
import itertools
import json
import os
import re
import secrets
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ropewright._model.fields import MAX_NESTING, LevelError, show

FilePath = str | os.PathLike[str]
MAX_BYTES = 64 * 1024 * 1024

_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_COMMENT = re.compile(_STRING + r"|(//[^\n]*|/\*(?:.*?\*/|.*))", re.DOTALL)
_UP_TO_A_SLASH = re.compile(r"""(?:[^"'/]++|"(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+'){1,10000}+""", re.DOTALL)
_TRAILING_COMMA = re.compile(_STRING + r"|(,)(?=\s*+[\]}])")


@contextlib.contextmanager
def naming(place: object) -> Iterator[None]:
    """Put the place in front of any LevelError, and turn a system error into one."""
    try:
        yield
    except LevelError as error:
        raise LevelError(f"{place}: {error}") from None
    except OSError as error:
        reason = error.strerror or str(error)
        raise LevelError(f"{place}: {reason[:1].lower()}{reason[1:]}") from error


def read_bytes(path: FilePath) -> bytes:
    with Path(path).open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise LevelError(f"the file is larger than the limit of {MAX_BYTES >> 20} MB")
    return data


def _decode_text(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    try:
        return codecs.decode(data, encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        raise LevelError(f"line {line}: this is not {encoding.upper()} text; save the file as UTF-8") from None


def _object_without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entries = dict(pairs)
    if len(entries) < len(pairs):
        for key, value in pairs:
            if value != entries[key]:
                owner = f" in {show(entries['id'])}" if "id" in entries else ""
                raise LevelError(f"the key {show(key)} is given twice{owner}: {show(value)} and {show(entries[key])}")
    return entries


def _blank(match: re.Match[str]) -> str:
    """Spaces for what the pattern captured, so that lines and columns stay as they were."""
    return re.sub(r"[^\n]", " ", match[1]) if match[1] else match[0]


def parse_json(data: bytes) -> Any:
    """JSON in UTF-8, UTF-16 or UTF-32. Comments and trailing commas are passed over."""
    text = _decode_text(data)
    if not text.strip():
        raise LevelError("the file is empty")
    try:
        try:
            return json.loads(text, object_pairs_hook=_object_without_repeats)
        except json.JSONDecodeError:
            text = _TRAILING_COMMA.sub(_blank, _COMMENT.sub(_blank, text))
            return json.loads(text, object_pairs_hook=_object_without_repeats)
    except json.JSONDecodeError as error:
        rest = text[error.pos : error.pos + 20].partition("\n")[0]
        found = f"at {rest!r}" if text[error.pos :].strip() else "the file ends too soon"
        reason = error.msg.removesuffix(" at").removesuffix(" starting")
        reason = reason[0].lower() + reason[1:]
        raise LevelError(f"line {error.lineno}, column {error.colno}: not valid JSON: {reason} ({found})") from None
    except RecursionError:
        raise LevelError(f"the file is nested more than {MAX_NESTING} levels deep") from None
    except LevelError:
        raise
    except ValueError:
        raise LevelError("the file holds a number with thousands of digits") from None


def has_comments(data: bytes) -> bool:
    """Whether a JSON file holds comments, which saving it would drop."""
    text, place = data.decode(json.detect_encoding(data), "replace"), 0
    if "//" not in text and "/*" not in text:
        return False
    while passed := _UP_TO_A_SLASH.match(text, place):  # a stretch at a time, so that other threads get their turn
        place = passed.end()
    return text.startswith(("//", "/*"), place)


def keep_backup(path: FilePath) -> Path:
    """Copy the file to NAME.bak beside it, or NAME.2.bak and so on: an earlier backup stays. Raises LevelError."""
    source = Path(path)
    for number in itertools.count(1):
        backup = source.with_name(f"{source.name}.bak" if number == 1 else f"{source.name}.{number}.bak")
        with naming(backup), contextlib.suppress(FileExistsError):
            backup.touch(stat.S_IMODE(source.stat().st_mode) | stat.S_IWUSR, exist_ok=False)  # claims the name
            try:
                write_safely(backup, source.read_bytes())
            except BaseException:
                backup.unlink()
                raise
            break
    return backup


def write_safely(path: FilePath, data: bytes | list[bytes]) -> None:
    """Replace the file only once all the new bytes are on the disk. Keeps its permissions and any link to it."""
    target = Path(os.path.realpath(path))
    mode = None
    with contextlib.suppress(FileNotFoundError):
        mode = target.stat().st_mode
    if mode is not None and not stat.S_ISREG(mode):
        raise LevelError("is a folder" if stat.S_ISDIR(mode) else "is not an ordinary file")
    if mode is not None and not (mode & 0o222 and os.access(target, os.W_OK)):
        raise PermissionError(errno.EACCES, "The file is read-only")
    if not target.parent.is_dir():
        raise LevelError("its folder does not exist")
    draft = target.with_name(f".{target.name[:40]}.{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb", buffering=1 << 18) as file:
            file.writelines([data] if isinstance(data, bytes) else data)
            file.flush()
            os.fsync(file.fileno())
        if mode is not None:
            draft.chmod(stat.S_IMODE(mode))
        draft.replace(target)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
