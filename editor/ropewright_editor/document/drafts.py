"""Prefabs and images that were made or picked in a level with no folder yet. Saving it gives them a place there."""

from pathlib import Path

from PySide6.QtCore import QStandardPaths

from ropewright._api.files import Home, Side
from ropewright_editor.bundled import bundled_folder


def data_folder() -> Path:
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation), "Ropewright")


def drafts_folder() -> Path:
    """Return the folder of the drafts, in which each running editor has a folder of its own."""
    return (data_folder() / "drafts").resolve()


def is_draft(path: Path) -> bool:
    return path.is_relative_to(drafts_folder())


def transient_folders() -> tuple[Path, ...]:
    """Return the folders that a saved game must not depend on: the drafts, and the levels of the installation."""
    return drafts_folder(), bundled_folder("levels")


def side_of(home: Home) -> Side:
    """Return the home as a place that files are brought into."""
    return Side.of_home(home, transient_folders())
