"""Names for new files that every system can hold, since a game may be taken from one system to another."""

import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path, PurePosixPath

LEVEL_ENDING = ".rope.json"
IMAGE_ENDINGS = (".png", ".jpg", ".jpeg", ".gif", ".webp")
PREFABS, IMAGES = "prefabs", "images"  # The folders that files are brought into.
COPIES_ENDING = ".files"  # The folder of an export's copies has the export's name with this added.
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[1-9¹²³]) *(\.|$)", re.IGNORECASE)


def stem_of(name: str) -> str:
    """Return the name of a level's or a project's file without its ending."""
    return re.sub(r"(\.rope|\.project)?\.json$", "", name, flags=re.IGNORECASE)


def is_device_name(name: str) -> bool:
    """Return whether Windows keeps this name for a device, as it does `nul` and `con.png`."""
    return bool(_DEVICE.match(name))


def portable_path(entry: str) -> str:
    """Return a relative path that stays within its folder, and that any system can write."""
    parts = PurePosixPath(entry).parts
    parts = parts[-1:] if ".." in parts or entry.startswith("/") else parts
    names = (re.sub(r'[\x00-\x1f<>:"|?*\\/\ud800-\udfff]|[. ]$', "_", part) for part in parts)
    return "/".join("_" * is_device_name(name) + name for name in names) or "_"


def folded(name: str) -> str:
    """Return a key that is equal for names which Windows or macOS takes to be the same."""
    return unicodedata.normalize("NFC", name).casefold()


def namesakes(path: Path) -> list[Path]:
    """Return the existing files that have this name on Windows or macOS, where letter case does not count."""
    with suppress(OSError):
        return [path.with_name(name) for name in os.listdir(path.parent) if folded(name) == folded(path.name)]  # noqa: PTH208
    return []


def numbered(stem: str) -> Iterator[str]:
    """Yield the stem, and then `stem-2`, `stem-3` and so on."""
    return (stem if number == 1 else f"{stem}-{number}" for number in count(1))


def prefab_folder(folder: Path) -> Path:
    """Return the folder for the prefabs of the levels in this one."""
    return folder if folder.name == PREFABS else folder / PREFABS
