"""Opening, adding, duplicating, renaming, moving and removing a project's levels."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu

from ropewright import Level, LevelError
from ropewright._api.files import LEVEL_ENDING, real
from ropewright._api.projects import entry_for, is_project_file, run_path_for
from ropewright_editor.document import disk
from ropewright_editor.document.document import Document
from ropewright_editor.document.transforms import altered
from ropewright_editor.files.commands import FileCommands
from ropewright_editor.files.names import free_stem, stem_of
from ropewright_editor.files.naming_dialog import NamingDialog
from ropewright_editor.files.templates import named
from ropewright_editor.keys import key_name
from ropewright_editor.look.widgets import report, reporting
from ropewright_editor.progress import Cancelled, run_with_progress
from ropewright_editor.project import level_files
from ropewright_editor.project.open_project import OpenProject
from ropewright_editor.project.panel import ProjectPanel
from ropewright_editor.project.relinking import Relinker
from ropewright_editor.workspace.commands import COMMANDS
from ropewright_editor.workspace.feature import Feature, Services
from ropewright_editor.workspace.menus import LEVEL_LIST_BAR, LEVEL_LIST_KEYS, LEVEL_LIST_MENU

_ADD = "Add to Project"


class LevelListCommands(Feature):
    def __init__(self, services: Services, files: FileCommands, project: OpenProject, panel: ProjectPanel) -> None:
        super().__init__(services)
        self._files, self._project, self._panel = files, project, panel
        self._on_chosen: dict[str, Callable[[int], object]] = {
            "level.duplicate": self._duplicate,
            "level.rename": self._rename,
            "level.locate": self._locate,
            "level.earlier": lambda place: self._move(place, place - 1),
            "level.later": lambda place: self._move(place, place + 1),
            "level.remove": self._remove,
        }
        for name, handler in self._on_chosen.items():
            self._actions.on(name, partial(self._attempt_on_chosen, handler))
        self._actions.on("level.open", lambda: self._open(self._place))
        self._actions.on("level.add", lambda: self.add(files.choose_sources("Add Levels", LEVEL_ENDING)))
        self._actions.on("level.add_current", lambda: self._add_open(self._workspace.document))
        panel.add_buttons([self._actions[name] for name in LEVEL_LIST_BAR.split()])
        for name, keys in LEVEL_LIST_KEYS.items():
            panel.list.bind(keys, self._actions[name])
        self.menu = QMenu(panel)
        self._actions.fill(self.menu, LEVEL_LIST_MENU)
        panel.list.customContextMenuRequested.connect(self._show_menu)
        panel.list.doubleClicked.connect(lambda index: self._open(index.row()))
        panel.model.move_requested.connect(lambda *places: self._attempt(lambda: self._move(*places)))
        panel.model.files_dropped.connect(self.add)
        panel.place_changed.connect(self._update_actions)
        self._workspace.titles_changed.connect(self._update_actions)
        self._workspace.tab_changed.connect(self.choose_current)
        files.saved_anew.connect(self._offer_to_list)
        self._update_actions()

    @property
    def _place(self) -> int:
        assert self._panel.place is not None
        return self._panel.place

    def _show_menu(self, at: QPoint) -> None:
        self.menu.popup(self._panel.list.viewport().mapToGlobal(at))

    def _update_actions(self) -> None:
        actions, place, levels = self._actions, self._panel.place, self._project.levels
        is_editable = self._panel.model.is_editable
        is_listed = bool(self._workspace.count()) and self._workspace.document.path in levels
        enabled = dict.fromkeys(self._on_chosen, is_editable and place is not None)
        enabled["level.earlier"] &= place != 0
        enabled["level.later"] &= place != len(levels) - 1
        enabled |= {"level.open": place is not None, "level.new": is_editable, "level.add": is_editable}
        enabled["level.add_current"] = is_editable and not is_listed
        for name, is_enabled in enabled.items():
            actions[name].setEnabled(is_enabled)

    def choose_current(self) -> None:
        """Choose the card of the level that is being edited."""
        levels, place = self._project.levels, self._panel.place
        source = self._workspace.document.source if self._workspace.count() else None
        if source in levels and (place is None or levels[place] != source):
            self._panel.choose(levels.index(source))

    def _attempt(self, change: Callable[[], object]) -> None:
        with reporting(self._workspace, "The project was not changed."):
            change()

    def _attempt_on_chosen(self, change: Callable[[int], object]) -> None:
        self._attempt(lambda: change(self._place))

    def _open(self, place: int) -> None:
        self._files.show_for_editing(self._project.levels[place])

    def _entry_of_level(self, path: Path) -> str:
        """Return a level's entry, copying it in if it lies outside. Raises LevelError unless the file holds a level."""
        disk.read(path, run_with_progress)
        file, path = self._project.require_editable(), real(path)
        moves = level_files.bring_level(self._project, path, self._workspace.view())
        if real(place := moves.get(path, path)) != path:
            self._say(f"copied {path.name} into the project's folder")
            if tab := self._workspace.tab_of(path):
                self._files.switch_to_copy(tab.document, moves, holds_edits=True)
        return entry_for(place, file)

    def add(self, paths: list[Path], place: int | None = None) -> None:
        """Add the levels, and report any file that holds none. A project alone is opened instead."""
        if len(paths) == 1 and is_project_file(paths[0]):
            self._files.open(paths[0])
            return
        place, entries, refusals = len(self._project.levels) if place is None else place, list[str](), []
        companions = {self._project.path, *(run_path_for(path.resolve()) for path in paths)}  # as of a whole folder
        for path in dict.fromkeys(path.resolve() for path in paths if path.resolve() not in companions):
            try:
                if path in self._project.levels:
                    raise LevelError(f"{path}: is in the project already")
                if (entry := self._entry_of_level(path)) in (*self._project.saved.levels, *entries):
                    raise LevelError(f"{path}: is in the project already, as {entry}")
                entries.append(entry)
            except Cancelled:
                return
            except LevelError as error:
                refusals.append(str(error))
        if entries:
            self._attempt(lambda: self._insert(place, entries))
        if refusals:
            headline = f"{len(refusals):,} files were not added." if refusals[1:] else "A file was not added."
            report(self._workspace, headline, "\n".join(refusals))

    def _insert(self, place: int, entries: list[str]) -> None:
        self._project.splice(place, 0, *entries)
        self._panel.choose(place)

    def _add_open(self, document: Document) -> None:
        if (document.path or self._files.save_as(document)) and document.path:
            if document.path not in self._project.levels:
                self.add([document.path])
            self._workspace.tab.project_bar.hide()

    def _offer_to_list(self, document: Document, earlier: Path | None) -> None:
        """Offer to list a level that was saved under a new name, since the project still lists any earlier file."""
        path, project = document.path, self._project
        if not (path and (tab := self._workspace.tab_of(path))):
            return
        tab.project_bar.hide()
        if not self._panel.model.is_editable or path in project.levels or document.settings.prefab:
            return
        file = project.path

        def while_open(change: Callable[[Path], object]) -> Callable[[], object]:
            return lambda: change(document.path) if document.path and project.path == file else None

        choices = {_ADD: while_open(lambda path: self.add([path]))}
        if earlier and earlier in project.levels:
            choices["Use Instead"] = while_open(lambda path: self._attempt(lambda: self._substitute(earlier, path)))
            tab.project_bar.say(f"The project lists {earlier.name}, and not this file.", choices)
        else:
            tab.project_bar.say(f"This level is not in {project.title}.", choices)

    def _substitute(self, old: Path, new: Path) -> None:
        project, entry = self._project, self._entry_of_level(new)
        listed = zip(project.project.levels, project.levels, strict=True)
        project.edit(levels=[entry if path == old else other for other, path in listed])

    def _locate(self, place: int) -> None:
        old = self._project.levels[place]
        for path in self._files.choose_sources(f"Use Another File for {old.name}", LEVEL_ENDING)[:1]:
            self._substitute(old, path)

    def _level_at(self, path: Path) -> Level:
        tab = self._workspace.tab_of(path)
        read = self._workspace.reader_of(tab.document if tab else path)
        return run_with_progress(f"Reading {path.name}", read)

    def _duplicate(self, place: int) -> None:
        """Duplicate a level with its unsaved changes. The copy of one from outside the project's folder goes inside."""
        original, home = self._project.levels[place], self._project.require_editable().parent
        level, folder = self._level_at(original), original.parent if original.is_relative_to(home) else home
        path = folder / (free_stem(folder, f"{stem_of(original.name)}-copy") + LEVEL_ENDING)
        level_files.add_new(self._project, place + 1, named(level, level.name and f"{level.name} copy"), path, original)
        self._panel.choose(place + 1)
        self._panel.setFocus()
        self._say(f"saved {path}")

    def _rename(self, place: int) -> None:
        old, name = self._project.levels[place], None
        try:
            name = self._level_at(old).name
        except LevelError as error:
            if isinstance(error, Cancelled) or disk.is_missing(old):
                raise
        if (answer := NamingDialog(self._workspace, "Rename Level", name, old, exists=True).run()) is None:
            return
        new_name, new = answer
        if new != old:
            self._project.require_editable()
            Relinker(self._workspace, self._project, self._files).rename(old, new)
        if name is not None and new_name != name:
            self._set_name(new, new_name)
        self._update_actions()

    def _set_name(self, path: Path, name: str) -> None:
        """Set a level's name, as an undo step in its tab. Other unsaved work stays unsaved."""
        document = self._files.visit(path).document
        settings = altered(document.settings, name=name)
        self._files.edit_and_save(document, lambda: document.commit("Rename level", settings=settings))
        self._panel.setFocus()

    def _move(self, place: int, new_place: int) -> None:
        self._project.move(place, new_place)
        self._panel.choose(new_place)

    def _remove(self, place: int) -> None:
        """Take a level off the list. The status line says so, since a notice in the panel would shift its buttons."""
        name, undo = self._panel.name_of(self._project.levels[place]), key_name(COMMANDS["edit.undo"].keys[0])
        self._project.splice(place, 1)
        self._panel.setFocus()
        self._say(f"took {name} off the list, and deleted no file; {undo} puts it back")
