"""Prefabs that were made in a level with no folder yet. Saving the level gives them a place beside it."""

from pathlib import Path

from PySide6.QtCore import QStandardPaths


def data_folder() -> Path:
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation), "Ropewright")


def drafts_folder() -> Path:
    """Each running editor has a folder in it."""
    return (data_folder() / "drafts").resolve()


def is_draft(path: Path) -> bool:
    return path.is_relative_to(drafts_folder())
