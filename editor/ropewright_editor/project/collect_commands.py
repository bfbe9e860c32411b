"""Collecting the files that a game names outside its folder: all of them from the menu, or one from Problems."""

from collections.abc import Container
from pathlib import Path

from PySide6.QtWidgets import QMessageBox

from ropewright import Level, LevelError, Problem
from ropewright._api.fields import Record
from ropewright._api.files import Collector, Moves, all_or_nothing, plan_collection, write_rewritten
from ropewright._api.levels import files_named, files_used
from ropewright._api.projects import Project
from ropewright_editor.document.document import Document
from ropewright_editor.document.paths import file_of
from ropewright_editor.files.commands import FileCommands
from ropewright_editor.look.widgets import counted, message_box, report
from ropewright_editor.progress import run_with_progress
from ropewright_editor.project.open_project import OpenProject
from ropewright_editor.workspace.feature import Feature, Services


class CollectCommands(Feature):
    """The commands that collect files: of the whole project if it lists the open level, and else of that level."""

    def __init__(self, services: Services, files: FileCommands, project: OpenProject) -> None:
        super().__init__(services)
        self._project, self._files = project, files
        self._actions.on("file.collect", lambda: self._collect(None))

    def collect_for(self, problem: Problem) -> None:
        """Collect one problem's files. One that names no object is about the project's look or the level's file."""
        document, assets = self._workspace.document, self._workspace.document.assets
        records: list[Record] = [*document.things(problem.objects)] or [assets.style, *assets.kinds]
        outside = {file_of(assets, path) for path in assets.outside.intersection(files_used(records, assets))}
        self._collect(outside | ({document.source} if document.source and not problem.objects else set()))

    def _collect(self, only: Container[Path] | None) -> None:
        tab = self._workspace.tab
        tab.toolbox.cancel_gesture()
        try:
            plans = self._carry_out(tab.document, only)
        except LevelError as error:
            report(self._workspace, "The files could not be collected.", error)
            return
        moves = {file: place for plan in plans for file, place in plan.moves.items()}
        faults = {file: fault for plan in plans for file, fault in plan.faults.items()}
        if moves:
            self._list(moves)
        elif not faults:
            self._say("the game names no file outside its folder")
        if faults:
            lines = [f"{file}: {fault}" for file, fault in faults.items()]
            report(self._workspace, f"{counted(len(faults), 'file')} could not be collected.", "\n".join(lines))

    def _list(self, moves: Moves) -> None:
        """List every collected file, however many there are, since exports will now publish them."""
        headline = f"Collected {counted(len(moves), 'file')}."
        details = "Exports can now publish these. Remove from the game any that is not meant for players."
        lines = [f"{file} → {place}" for file, place in moves.items()]
        box = message_box(self._workspace, QMessageBox.Icon.Information, headline, details)
        box.setDetailedText("\n".join(lines))
        box.setStandardButtons(QMessageBox.StandardButton.Ok)
        for button in box.buttons():
            if box.buttonRole(button) == QMessageBox.ButtonRole.ActionRole:
                button.click()  # It is Show Details.
        box.exec()

    def _carry_out(self, document: Document, only: Container[Path] | None) -> list[Collector]:
        """Collect the files, and return the plans that were carried out. Raises LevelError."""
        plans = []
        if document.source in self._project.levels and not self._project.is_read_only:
            plans.append(self._collect_file(self._project.require_editable(), only))
        if document.path and document.has_own_file:
            return [*plans, self._collect_file(document.path, only)]
        plan = Collector(self._workspace.view(), self._workspace.keeper.destination_for(document), only)
        revision, folder = document.revision, document.assets.folder
        assert folder is not None
        level = run_with_progress("Collecting files", lambda: plan.collected(revision.level, folder))
        self._apply(plan)
        self._edit(document, level)
        return [*plans, plan]

    def _collect_file(self, file: Path, only: Container[Path] | None) -> Collector:
        view = self._workspace.view()
        plan = run_with_progress("Collecting files", lambda: plan_collection(file, view, only))
        self._apply(plan)
        return plan

    def _apply(self, plan: Collector) -> None:
        """Open levels and the open project change through their own writers. All other files are written here."""
        tabs = {file: tab for file in plan.rewritten if (tab := self._workspace.tab_of(file))}

        def write() -> None:
            plan.write(undo)
            for file, record in plan.rewritten.items():
                if file not in tabs and file != self._project.path:
                    write_rewritten(file, record, undo)

        with all_or_nothing() as undo:
            run_with_progress("Collecting files", write, writes=True)
            listed = self._project.levels
            if self._project.path and isinstance(project := plan.rewritten.get(self._project.path), Project):
                self._project.edit(levels=project.levels, style=project.style, kinds=project.kinds)
        for document in self._workspace.documents:
            if document.source in listed and document.source not in self._project.levels:
                self._files.switch_to_copy(document, plan.moves, holds_edits=True)
        for file, tab in tabs.items():
            if isinstance(level := plan.rewritten[file], Level):
                self._edit(tab.document, level)

    def _edit(self, document: Document, collected: Level) -> None:
        naming_files = [thing for thing in collected.objects if any(files_named(thing))]
        self._files.edit_and_save(document, lambda: document.commit("Collect Files", naming_files))
