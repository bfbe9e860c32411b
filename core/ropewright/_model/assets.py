"""A level's assets: its prefabs, its images, and its project's style and kinds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ropewright._model.declared import DeclaredKind
from ropewright._model.style import Style

if TYPE_CHECKING:
    from ropewright._model.level import Level


class ImageFile(NamedTuple):
    """An image as every view and export shows it: a file that is whole, upright, in sRGB and without metadata."""

    media_type: str
    data: bytes
    width: int
    height: int


@dataclass(frozen=True, eq=False, repr=False)
class Assets:
    """The things that a level takes from other files. A file that could not be used has the reason in its place.

    Every path in it, even inside a prefab, is relative to `folder`, as the level's own are.
    """

    folder: Path | None = None
    prefabs: Mapping[str, "Level | str"] = field(default_factory=dict)
    images: Mapping[str, ImageFile | str] = field(default_factory=dict)
    style: Style = field(default_factory=Style)
    kinds: tuple[DeclaredKind, ...] = ()
    project_fault: str = ""  # why the project beside the level could not be read
    # The level's home comes first. One with unsaved changes may also use other folders, such as that of drafts.
    homes: tuple[Path, ...] = ()
    barred: tuple[Path, ...] = ()  # Folders that do not last, whose files a saved level or an export must copy.
    outside: frozenset[str] = frozenset()  # The paths that leave the home.
    project_file: Path | None = None
    is_outside_project: bool = False  # The project lists the level by a path that leaves the project's folder.
    memo: dict[str, Any] = field(default_factory=dict, init=False)  # of what is worked out from the prefabs

    def __eq__(self, other: object) -> bool:
        """Treat all assets as equal, so that levels are equal when their own files say the same."""
        return other is None or isinstance(other, Assets)

    __hash__ = object.__hash__


NO_ASSETS = Assets()
