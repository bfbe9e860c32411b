"""The start screen's lists: the examples, and the designer's recent work."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ropewright import Level, LevelError
from ropewright._api.files import GameView
from ropewright._api.projects import PROJECT_ENDING, load_project
from ropewright_editor.bundled import bundled_folder
from ropewright_editor.document.disk import is_missing
from ropewright_editor.document.index import Stack
from ropewright_editor.document.stacks import resolved_stack
from ropewright_editor.files.names import stem_of

_MOST_RECENT = 7


class Example(NamedTuple):
    title: str
    about: str
    entry: str  # This is the path of its file among the bundled levels.
    cover: str  # This is the path of the level that is pictured.

    @property
    def file(self) -> Path:
        return bundled_folder("levels") / self.entry

    def read_cover(self) -> tuple[Level, Stack]:
        """Read the level that is pictured. It is meant for another thread. Raises LevelError."""
        level = GameView().level(bundled_folder("levels") / self.cover)
        return level, resolved_stack(level)


EXAMPLES = (
    Example("Enough Rope", "Rope puzzles, movers and cursor mazes", "pack.project.json", "06-maypole.rope.json"),
    Example(
        "Clockwork",
        "Switches, doors, spin, and a rope that cannot cross",
        "clockwork/clockwork.project.json",
        "clockwork/12-clockwork.rope.json",
    ),
    Example(
        "Pearl Diver",
        "Corridors, prefabs and a look of its own",
        "pearl-diver/pearl-diver.project.json",
        "pearl-diver/03-the-wreck.rope.json",
    ),
    Example(
        "Trickle Charge",
        "Sockets, cargo, belts, gears and crates",
        "trickle-charge/trickle-charge.project.json",
        "trickle-charge/21-last-round.rope.json",
    ),
)


def is_project(path: Path) -> bool:
    return path.name.lower().endswith(PROJECT_ENDING)


def recent_work(recent_files: Sequence[Path]) -> list[Path]:
    """Return the recent projects, and after them the recent levels that lie in none of their folders."""
    projects = list(filter(is_project, recent_files))
    loose = [path for path in recent_files if not any(path.is_relative_to(each.parent) for each in projects)]
    return (projects + loose)[:_MOST_RECENT]


def title_of(path: Path) -> str | None:
    """Return what to call a recent file, or None if it is gone. A disk may be slow, so use another thread."""
    if is_missing(path):
        return None
    try:
        return (is_project(path) and " ".join(load_project(path).title.split())) or stem_of(path.name)
    except LevelError:
        return stem_of(path.name)  # Opening it will say what is wrong.


def short_path(folder: Path) -> str:
    return str("~" / folder.relative_to(Path.home()) if folder.is_relative_to(Path.home()) else folder)
