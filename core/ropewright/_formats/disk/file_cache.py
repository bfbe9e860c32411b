"""Decoded files, kept until they change, since many levels name the same prefabs and images."""

import hashlib
from collections import OrderedDict
from collections.abc import Callable
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar, cast

from ropewright._formats.disk.files import MAX_BYTES, naming, read_bytes
from ropewright._model.fields import LevelError

T = TypeVar("T")
Stamp = tuple[int, ...] | None
_MOST_BYTES = 256 << 20  # of all the files that are kept; each counts twice, by its path and by its content
_LEAST_COST = 16 << 10  # bytes; it limits the number of small files


def stamp_of(path: Path) -> Stamp:
    """Return a value that differs once the file may have changed, or None if it is missing or out of reach."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


class _Cache:
    """A cache that drops the least recently used files first. Any thread may use it."""

    def __init__(self) -> None:
        self._entries: OrderedDict[object, tuple[Stamp, int, Any]] = OrderedDict()
        self._cost, self._lock = 0, Lock()

    def get(self, key: object, stamp: Stamp) -> Any:
        with self._lock:
            if key not in self._entries or self._entries[key][0] != stamp:
                return None
            self._entries.move_to_end(key)
            return self._entries[key][2]

    def put(self, key: object, stamp: Stamp, size: int, value: object) -> None:
        with self._lock:
            cost = max(size, _LEAST_COST)
            self._cost += cost - self._entries.pop(key, (None, 0))[1]
            self._entries[key] = stamp, cost, value
            while self._cost > _MOST_BYTES:
                self._cost -= self._entries.popitem(last=False)[1][1]


_cache = _Cache()


def read_decoded(decode: Callable[[bytes], T], path: Path, most_bytes: int = MAX_BYTES) -> T | str:
    """Return what the file holds, or the reason why it cannot be used. The same value comes back until it changes."""
    stamp = stamp_of(path)
    if stamp and (known := _cache.get((decode, path), stamp)) is not None:
        return cast(T, known)
    try:
        with naming(path):
            size = path.stat().st_size
            if not path.is_file():
                raise LevelError("it is no ordinary file")
            if size > most_bytes:
                raise LevelError(f"it is larger than the limit of {most_bytes >> 20} MB")
            data = read_bytes(path)
    except LevelError as error:
        return str(error).removeprefix(f"{path}: ")
    # A copy of a file, as a paste or Save As makes, need not be decoded again.
    if (value := _cache.get(key := (decode, hashlib.sha256(data).digest()), None)) is None:
        try:
            value = decode(data)
        except LevelError as error:
            value = str(error)
        _cache.put(key, None, size, value)
    _cache.put((decode, path), stamp, size, value)
    return cast("T | str", value)
