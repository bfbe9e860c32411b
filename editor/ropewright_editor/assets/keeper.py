"""Keeps what each open level takes from other files up to date: its prefabs, its images, its look and its kinds."""

import dataclasses
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from PySide6.QtCore import QObject, Signal

from ropewright import LevelError, LevelObject
from ropewright._api.fields import is_same
from ropewright._api.files import GameView, Home, Homes, Moves, Side, naming, projects_above, real, stamp_of
from ropewright._api.levels import Assets, files_named, prefabs_named, with_checked_objects
from ropewright._api.objects import Placed
from ropewright._api.projects import Project
from ropewright_editor.background import Analysis, poll_files
from ropewright_editor.document.change import Change
from ropewright_editor.document.document import Document
from ropewright_editor.document.drafts import drafts_folder, is_draft, side_of, transient_folders
from ropewright_editor.document.paths import files_of, leads_to


class ProjectSource(Protocol):
    """The open project as levels read it. Only the project's own commands can change it."""

    path: Path | None
    project: Project

    def view(self, documents: Iterable[Document], *, is_previewed: bool = False) -> GameView: ...


def are_alike(one: Assets, other: Assets) -> bool:
    def plain_parts(assets: Assets) -> object:
        places = assets.folder, assets.homes, assets.outside, assets.project_file, assets.is_outside_project
        return places, assets.images, assets.style, assets.kinds, assets.project_fault, assets.prefabs.keys()

    return plain_parts(one) == plain_parts(other) and all(
        is_same(prefab, other.prefabs[path]) for path, prefab in one.prefabs.items()
    )


def holds(document: Document, prefab: Path) -> bool:
    """Return whether the level has an instance of this file, however deep."""
    return leads_to(document.assets, prefabs_named(document.revision.dynamic_objects), prefab)


def _by_file(things: Iterable[LevelObject]) -> dict[object, LevelObject]:
    """Return one object for each file that these objects name."""
    return {named: thing for thing in things if isinstance(thing, Placed) for named in files_named(thing)}


def _home_inputs(document: Document) -> object:
    source = document.source
    return source, [(file, stamp_of(file)) for file in projects_above(source)] if source else []


@dataclass
class _Tracked:
    home: Home
    naming: list[LevelObject] = field(default_factory=list)  # they name all the files that the level does
    source: Path | None = None
    former_homes: tuple[Path, ...] = ()  # Those that it had before a Save As, whose files an undo may bring back.
    home_inputs: object = None  # Its file and the projects above that, as they were when its home was found.
    files: list[Path] = field(default_factory=list)  # The real paths of its prefabs and images.
    seen: dict[Path, object] = field(default_factory=dict)  # How all that its assets rest on stood before it was read.


class AssetKeeper(QObject):
    """Keeps the assets of the open levels up to date. Unsaved levels and the open project stand in for their files."""

    failed = Signal(str)

    def __init__(self, parent: QObject, project: ProjectSource, usual_folder: Callable[[], Path], drafts: Path) -> None:
        """Start the paths of a level with no file at `usual_folder`, and keep its new files in `drafts`."""
        super().__init__(parent)
        self._project, self._usual_folder, self.drafts = project, usual_folder, drafts
        self._kept: dict[Document, _Tracked] = {}
        self._originals: dict[Path, tuple[Path, object]] = {}  # For each draft that is a copy, with the stamps of both.
        self._moves: dict[Path, Path] = {}  # Where the files went that were renamed or located.
        self._reading = Analysis("Reading changed files", self)
        self._reading.finished.connect(self.look)
        poll_files(self, self._read_ahead)

    def view(self) -> GameView:
        """Return the game's files as the open levels show them, with any look that is being tried out."""
        return self._project.view(self._kept, is_previewed=True)

    def keep(self, document: Document) -> None:
        self._kept[document] = _Tracked(
            self.home_at(document, document.source), source=document.source, home_inputs=_home_inputs(document)
        )
        self._find_names(document)
        self._refresh_users(document)

    def follow(self, document: Document) -> None:
        """Follow the level's edits. Call it last, so that views hear of an edit before the files that it brings in."""
        document.changed.connect(lambda change: self._follow_edit(document, change))
        document.stamp_changed.connect(lambda: self._find_names(document))
        document.file_state_changed.connect(self.look)

    def forget(self, document: Document) -> None:
        del self._kept[document]
        self._refresh_users(document)

    def _outdated(self) -> list[Document]:
        view, kept = self.view(), self._kept.items()
        return [
            each
            for each, known in kept
            if _home_inputs(each) != known.home_inputs or view.has_changed_since(known.seen)
        ]

    def look(self) -> None:
        """Follow what has happened on the disk."""
        for document in self._outdated():
            self._find_home(document)

    def _read_ahead(self) -> None:
        """Decode changed files on another thread before `look` needs them, since a photo can take a second."""
        if self._reading.task is None and (documents := self._outdated()):
            readers = [self._reader(each, self._kept[each].naming, self.view()) for each in documents]

            def read() -> None:
                for reader in readers:
                    with suppress(LevelError):  # `look` tells of it.
                        reader()

            self._reading.start(read)

    def note_copies(self, moves: Moves) -> None:
        """Remember the originals of these drafts, since the level may yet be saved into the game that holds them."""
        drafts = {place: file for file, place in moves.items() if is_draft(place)}
        self._originals |= {draft: (file, (stamp_of(draft), stamp_of(file))) for draft, file in drafts.items()}

    def note_moves(self, moves: Moves) -> None:
        """Follow files that were renamed or located, and remember that, since the clipboard may still name them."""
        self._moves = {old: moves.get(real(new), new) for old, new in self._moves.items()} | dict(moves)
        for document in self._kept:
            self._find_names(document)

    @property
    def moves(self) -> Moves:
        """The new place of each file that was renamed or located, unless another has its old name by now."""
        return {old: new for old, new in self._moves.items() if stamp_of(old) is None}

    def originals_in(self, target: Side) -> Moves:
        """Return, for each draft that is still a true copy of one of the target's files, the place of that file."""
        return {
            draft: place
            for draft, (file, stamps) in self._originals.items()
            if stamps == (stamp_of(draft), stamp_of(file)) and (place := target.homes.place_of(file))
        }

    def home_of(self, document: Document) -> Home:
        return self._kept[document].home

    def home_at(self, document: Document, file: Path | None) -> Home:
        """Return the home that the level has as this file. An untitled one takes the open project's look and kinds."""
        path, project = self._project.path, self._project.project
        if file is None or is_draft(file):
            return Home((*document.assets.homes, self.drafts)[0], path, project if path else Project())
        home = self.view().home_of(file)
        if home.project_file is None and path and not file.is_relative_to(path.parent):
            home = self.view().home_of(Homes([path.parent]).place_of(file) or file)  # It may lie behind a link.
        if home.project_file is None:
            if path and document.settings.prefab and file.is_relative_to(path.parent):  # It is yet to be placed.
                return Home(path.parent, path, project)
            placers = (kept.home for kept in self._kept.values() if file in kept.files)
            return next((each for each in placers if file.is_relative_to(each.folder)), home)
        return home

    def homes_of_drafts(self) -> list[Path]:
        """Return the folders in which a draft may name files: those of the untitled levels, where drafts are made."""
        untitled = (document for document in self._kept if document.path is None)
        return [drafts_folder(), *(folder for document in untitled for folder in document.assets.homes)]

    def _more_homes(self, document: Document) -> list[Path]:
        """Return the folders beside its home where a level may name files: the drafts, former homes and the like."""
        folders = [drafts_folder(), *self._kept[document].former_homes]
        if not document.has_own_file:
            folders += [*document.assets.homes, *(self.homes_of_drafts() if document.path else ())]
            folders += [self._project.path.parent] if self._project.path else []
        return [folder for folder in dict.fromkeys(folders) if folder != self._kept[document].home.folder]

    def destination_for(self, document: Document) -> Side:
        """Return where files go that are brought into the level: its home, or the drafts until it has one."""
        if document.has_own_file:
            return side_of(self.home_of(document))
        with naming(self.drafts):
            self.drafts.mkdir(parents=True, exist_ok=True)
        others = (folder for folder in document.assets.homes if not is_draft(folder))
        # The drafts of another running editor are not among these, since they are deleted when that one quits.
        return Side(Homes([self.drafts, *others], [drafts_folder()]), document.assets.kinds)

    def side_for_saving(self, document: Document, file: Path) -> Side:
        """Return the game that the level belongs to once it is saved as this file."""
        if file == document.path:
            return self.destination_for(document)
        is_beside = document.path and file.parent == document.path.parent  # A prefab then keeps its placer's home.
        return side_of(self.home_of(document) if is_beside else self.home_at(document, file))

    def _reader(self, document: Document, things: Iterable[LevelObject], view: GameView) -> Callable[[], Assets]:
        level, home = with_checked_objects(document.settings, things), self.home_of(document)
        neighbour = document.source or home.project_file
        folder = document.assets.folder or (neighbour.parent if neighbour else self._usual_folder().resolve())
        more_homes, barred = self._more_homes(document), transient_folders()
        return lambda: dataclasses.replace(view.assets_for(level, folder, home, more_homes), barred=barred)

    def assets_for(self, document: Document, things: Iterable[LevelObject], view: GameView | None = None) -> Assets:
        """Return what these objects would need in this level. Raises LevelError."""
        return self._reader(document, things, view or self.view())()

    def _find_home(self, document: Document) -> None:
        kept = self._kept[document]
        if document.source != kept.source:
            kept.source, kept.former_homes = document.source, document.assets.homes
        kept.home, kept.home_inputs = self.home_at(document, document.source), _home_inputs(document)
        self._refresh(document)

    def _find_names(self, document: Document) -> None:
        named = _by_file([*filter(None, [document.stamp]), *document.revision.dynamic_objects])
        self._kept[document].naming = list(named.values())
        self._refresh(document)

    def _refresh(self, document: Document) -> None:
        kept, view = self._kept[document], self.view()
        kept.seen = view.seen
        try:
            assets = self.assets_for(document, kept.naming, view)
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

    def follow_project(self) -> None:
        for document in self._kept:
            self._find_home(document)
