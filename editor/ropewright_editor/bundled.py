"""The levels and icons that ship with the program."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def bundled_folder(name: str) -> Path:
    """Return the folder `levels` or `resources`, from the installed package or else from the checkout."""
    packaged = _PACKAGE / "data" / name
    return packaged if packaged.is_dir() else _PACKAGE.parents[1] / name


def is_bundled(path: Path) -> bool:
    return path.resolve().is_relative_to(bundled_folder("levels"))
