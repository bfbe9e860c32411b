"""Results that are remembered between openings, in the user's cache folder.

A key is a hash of everything that its result rests on, this program included, so an entry is never out of date.
An entry that is damaged, or that cannot be read or written, is simply worked out again.
"""

import hashlib
import os
import secrets
from contextlib import suppress
from functools import lru_cache
from itertools import count
from pathlib import Path

from PySide6.QtCore import QStandardPaths

from ropewright import Level, LevelError
from ropewright._api.files import encode_level
from ropewright._api.levels import assets_of
from ropewright_editor.jobs.proving import program_version

_MOST_BYTES = 64 << 20
_LEAST_COST = 4096  # bytes, which a small file takes on the disk
_TRIM_EVERY = 200  # entries that are written
_CHECKSUM_SIZE = hashlib.sha256().digest_size
_CHUNK = 1 << 18  # bytes that are hashed at once, since in a bundle no other thread runs meanwhile
_ENDING = ".entry"


def cache_folder() -> Path | None:
    root = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericCacheLocation)
    return Path(root, "Ropewright", "levels") if root else None


def _digest(*parts: bytes | str) -> bytes:
    digest = hashlib.sha256()
    for part in parts:
        data = part.encode("utf-8", "surrogatepass") if isinstance(part, str) else part
        digest.update(len(data).to_bytes(8))
        for start in range(0, len(data), _CHUNK):
            digest.update(data[start : start + _CHUNK])
    return digest.digest()


_image_digest = lru_cache(maxsize=32)(_digest)  # Many levels show the same images.


def content_of(level: Level) -> bytes | None:
    """Return a hash of the level with all that it takes from other files, or None if it is too large to encode."""
    assets = assets_of(level)
    try:
        parts: list[bytes | str] = [encode_level(level), repr((assets.style, assets.kinds, len(assets.prefabs)))]
        for path, prefab in assets.prefabs.items():
            parts += [path, prefab if isinstance(prefab, str) else encode_level(prefab)]
    except LevelError:
        return None
    for path, image in assets.images.items():
        parts += [path, image if isinstance(image, str) else _image_digest(image.data)]
    return _digest(*parts)


class Cache:
    """A folder with a file for each entry. Any thread may use it, and so may several editors at once."""

    def __init__(self, folder: Path | None) -> None:
        self._folder, self._written = folder, count()

    def entry(self, *key: bytes | str | None) -> Path | None:
        """Return the file of the entry with this key, or None if a part of the key is not known."""
        parts = [part for part in (program_version(), *key) if part is not None]
        return self._folder / (_digest(*parts).hex() + _ENDING) if self._folder and len(parts) > len(key) else None

    def recall(self, entry: Path | None) -> bytes | None:
        if entry is None:
            return None
        try:
            if not entry.is_file() or entry.stat().st_size > _MOST_BYTES:
                return None
            data = entry.read_bytes()
        except OSError:
            return None
        if data[:_CHECKSUM_SIZE] != _digest(entry.name, value := data[_CHECKSUM_SIZE:]):
            return None
        with suppress(OSError):
            os.utime(entry)  # The entries that were used longest ago are dropped first.
        return value

    def remember(self, entry: Path | None, value: bytes) -> None:
        if entry is None:
            return
        temporary = entry.with_name(secrets.token_hex(8) + _ENDING)  # If it is left behind, it is dropped in its turn.
        with suppress(OSError):
            entry.parent.mkdir(0o700, parents=True, exist_ok=True)
            if next(self._written) % _TRIM_EVERY == 0:
                _trim(entry.parent)
            try:
                temporary.write_bytes(_digest(entry.name, value) + value)
                temporary.replace(entry)
            finally:
                temporary.unlink(missing_ok=True)


def _trim(folder: Path) -> None:
    """Delete the entries that were used longest ago, until the rest fit the limit."""
    found, room = [], _MOST_BYTES
    with os.scandir(folder) as files:
        for file in files:
            with suppress(OSError):  # Another editor may have deleted it.
                if file.name.endswith(_ENDING):
                    found.append(((status := file.stat()).st_mtime_ns, status.st_size, file.name))
    for _, size, name in sorted(found, reverse=True):
        room -= max(size, _LEAST_COST)
        if room < 0:
            with suppress(OSError):
                (folder / name).unlink()
