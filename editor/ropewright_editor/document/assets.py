"""Keeps what each open level takes from other files up to date: its prefabs, its images, its look and its kinds."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from ropewright import Instance, Level, LevelError, LevelObject
from ropewright._editor_api import (
    NO_ASSETS,
    Assets,
    Placed,
    Project,
    files_named,
    is_same,
    load_assets,
    project_beside,
    with_assets,
    with_checked_objects,
)
from ropewright_editor.document import disk
from ropewright_editor.document.change import Change
from ropewright_editor.document.document import Document
from ropewright_editor.document.drafts import is_draft
from ropewright_editor.document.paths import files_of, leads_to
from ropewright_editor.document.project import OpenProject
from ropewright_editor.progress import DeferredTimer

Owner = tuple[Path, Project | str] | None  # a project's file, and what it holds or why it cannot be read


def are_alike(one: Assets, other: Assets) -> bool:
    def plain_parts(assets: Assets) -> object:
        return assets.folder, assets.images, assets.style, assets.kinds, assets.project_fault, assets.prefabs.keys()

    return plain_parts(one) == plain_parts(other) and all(
        is_same(prefab, other.prefabs[path]) for path, prefab in one.prefabs.items()
    )


def holds(document: Document, prefab: Path) -> bool:
    """Whether the level has an instance of this file, however deep."""
    paths = [thing.prefab for thing in document.revision.dynamic_objects if isinstance(thing, Instance)]
    return leads_to(document.assets, paths, prefab)


def _by_file(things: Iterable[LevelObject]) -> dict[object, LevelObject]:
    """One object for each file that is named."""
    return {named: thing for thing in things if isinstance(thing, Placed) for named in files_named(thing)}


@dataclass
class _Kept:
    naming: list[LevelObject] = field(default_factory=list)  # they name all the files that the level does
    beside: Owner = None  # the project that was found on the disk
    files: list[Path] = field(default_factory=list)  # that its assets came from
    seen: object = None  # how those stood before they were read


class AssetKeeper(QObject):
    """A level with unsaved changes stands in for its file, and the open project for its own."""

    failed = Signal(str)

    def __init__(self, project: OpenProject, usual_folder: Callable[[], Path]) -> None:
        """`usual_folder` is where the paths of a level that has no file start."""
        super().__init__(project)
        self._project, self._usual_folder = project, usual_folder
        self._kept: dict[Document, _Kept] = {}
        project.changed.connect(self._follow_project)
        timer = DeferredTimer(self, interval=disk.POLL_MS)
        timer.timeout.connect(self.look)
        timer.start()

    def keep(self, document: Document) -> None:
        self._kept[document] = _Kept()
        self._find_project(document)
        self._find_names(document)
        self._refresh_users(document)

    def follow(self, document: Document) -> None:
        """Best called last, so that the views hear of an edit before they hear of the files that it brings in."""
        document.changed.connect(lambda change: self._follow_edit(document, change))
        document.stamp_changed.connect(lambda: self._find_names(document))
        document.file_state_changed.connect(self.look)

    def forget(self, document: Document) -> None:
        del self._kept[document]
        self._refresh_users(document)

    def look(self) -> None:
        """Follow what has happened on the disk."""
        for document, kept in self._kept.items():
            if self._state_of(document) != kept.seen:
                self._find_project(document)
                self._refresh(document)

    def version_of(self, files: Iterable[Path]) -> object:
        """It differs once one of these may have changed, on the disk or in its tab."""
        unsaved = self._unsaved()
        return [
            (unsaved[file], unsaved[file].change_count) if file in unsaved else disk.stamp_of(file) for file in files
        ]

    def owner_of(self, document: Document) -> Owner:
        """The project whose look and kinds it has."""
        project, beside, source = self._project, self._kept[document].beside, document.source
        if project.path is None:
            return beside
        if source is None or is_draft(source) or source in project.levels:
            return project.path, project.project
        is_deep_prefab = document.settings.prefab and source.is_relative_to(project.path.parent)
        return (project.path, project.project) if (beside[0] == project.path if beside else is_deep_prefab) else beside

    def assets_for(self, document: Document, things: Iterable[LevelObject]) -> Assets:
        """What these objects would need in this level. Raises LevelError."""
        level, owner = with_checked_objects(document.settings, things), self.owner_of(document)
        neighbour = document.source or (owner[0] if owner else None)
        folder = document.assets.folder or (neighbour.parent if neighbour else self._usual_folder())
        unsaved, open_levels = self._unsaved(), dict[Path, Level]()
        while True:  # only those in use are asked for their levels, which takes long for a large one
            assets = load_assets(level, folder, owner, open_levels)
            if not (more := unsaved.keys() & files_of(assets) - open_levels.keys()):
                return assets
            open_levels |= {file: with_assets(unsaved[file].level, NO_ASSETS) for file in more}

    def _unsaved(self) -> dict[Path, Document]:
        return {each.source: each for each in self._kept if each.source and each.is_modified}

    def _state_of(self, document: Document) -> object:
        """A folder's stamp changes when a project appears in it."""
        kept, source = self._kept[document], document.source
        places = [*(source.parents[:2] if source else ()), *(kept.beside[:1] if kept.beside else ())]
        return source, self.version_of([*places, *kept.files])

    def _find_project(self, document: Document) -> None:
        self._kept[document].beside = project_beside(document.source) if document.source else None

    def _find_names(self, document: Document) -> None:
        named = _by_file([*filter(None, [document.stamp]), *document.revision.dynamic_objects])
        self._kept[document].naming = list(named.values())
        self._refresh(document)

    def _refresh(self, document: Document) -> None:
        kept = self._kept[document]
        kept.seen = self._state_of(document)
        try:
            assets = self.assets_for(document, kept.naming)
        except LevelError as error:
            self.failed.emit(f"the files of {document.title} cannot be followed: {error}")
            return
        kept.files = files_of(assets)
        if not are_alike(assets, document.assets):
            document.set_assets(assets)

    def _refresh_users(self, prefab: Document) -> None:
        for document, kept in self._kept.items():
            if prefab.source in kept.files:
                self._refresh(document)

    def _follow_edit(self, document: Document, change: Change) -> None:
        before, after = (_by_file(entry.thing for entry in side.values()) for side in (change.before, change.after))
        if before.keys() != after.keys():
            self._find_names(document)
        self._refresh_users(document)

    def _follow_project(self) -> None:
        for document in self._kept:
            self._find_project(document)
            self._refresh(document)
