"""Import and export."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from ropewright import Input, LevelError
from ropewright._api.exchange import FORMATS, IMPORT_ENDINGS, PAGE_ENDINGS, PICTURES, is_page
from ropewright._api.files import (
    LEVEL_ENDING,
    entries_in,
    file_at,
    path_to,
    real,
    require_other_file,
    require_replaceable,
)
from ropewright._api.projects import examine_level
from ropewright_editor.document.document import Document
from ropewright_editor.exchange.export_dialogs import ExportDialog, Target
from ropewright_editor.exchange.exporting import export
from ropewright_editor.exchange.hidden_layers import HiddenLayers
from ropewright_editor.exchange.import_dialog import ImportDialog
from ropewright_editor.files.commands import FileCommands
from ropewright_editor.files.names import stem_of
from ropewright_editor.look.widgets import ask, report, reporting, sentence
from ropewright_editor.playtest.level_runs import LevelRuns
from ropewright_editor.progress import run_with_progress
from ropewright_editor.project.level_files import files_among
from ropewright_editor.project.open_project import OpenProject
from ropewright_editor.workspace.feature import Feature, Services

_MOST_REPORTED = 8


class ExchangeCommands(Feature):
    def __init__(self, services: Services, files: FileCommands, project: OpenProject) -> None:
        super().__init__(services)
        self._files, self._project = files, project
        self.hidden_layers = HiddenLayers(self._workspace, files, self._preferences)
        self._actions.on("file.import", self._choose_and_import)
        self._actions.on("file.export", self._choose_and_export)
        files.renamed.connect(self._retarget)
        files.saved.connect(self._export_after_save)
        self._look: tuple[Path | None, object, object] = None, None, None
        project.settled.connect(lambda has_new_words: self._follow_game(has_new_words=has_new_words))
        files.rewritten.connect(self._follow_game)

    def _choose_and_import(self) -> None:
        patterns = " ".join(f"*{ending}" for ending in (*IMPORT_ENDINGS, *PAGE_ENDINGS))
        filters = f"Tiled maps, SVG drawings and web games ({patterns});;All files (*)"
        if name := QFileDialog.getOpenFileName(self._workspace, "Import", str(self._files.folder()), filters)[0]:
            self.import_file(Path(name))

    def take_dropped_drawing(self, path: Path, trace_over: Callable[[Path], None]) -> None:
        details = "An import makes a new level of its shapes. A reference is only to trace over in this level."
        if answer := ask(self._workspace, f"How should {path.name} be used?", details, "Import", "Reference"):
            (self.import_file if answer == "Import" else trace_over)(path)

    def import_file(self, path: Path) -> None:
        if is_page(path):
            self._files.open(path)
            return
        with reporting(self._workspace, f"{path.name} could not be imported."):
            dialog = ImportDialog(self._workspace, path, self._preferences.roles_in(path.resolve()))
            if (imported := dialog.run()) is None:
                return
            level, changes, sources = imported
            names = {source.name for source in sources}
            self._preferences.note_roles(path.resolve(), {k: v for k, v in dialog.rows.roles.items() if k in names})
            document = Document(level, wait=run_with_progress)
            document.history.resetClean()
            lines = [f"Imported {len(level.objects):,} objects.", *changes[:_MOST_REPORTED]]
            if len(changes) > _MOST_REPORTED:
                lines.append(f"And {len(changes) - _MOST_REPORTED} more; `ropewright import` lists them all.")
            self._workspace.add(document).remark.say("\n".join(lines), {})

    def _choose_and_export(self) -> None:
        document, state = self._workspace.document, self._workspace.document.view_state
        file, format_name = state.last_export or (
            f"{self._files.proposed_stem(document)}{FORMATS['game'].ending}",
            "game",
        )
        target = Target(Path(file), is_own=state.last_export is not None)
        dialog = ExportDialog(self._workspace, target, format_name, has_run=self._run_of(document) is not None)
        dialog.with_run.setChecked(state.exports_run)
        dialog.on_save.setChecked(state.exports_on_save)
        if not dialog.is_accepted():
            return
        path, format_name, is_repeated = real(dialog.path), dialog.format_name, dialog.is_repeated
        with_run, on_save = dialog.with_run.isChecked(), dialog.on_save.isChecked()
        if not on_save:  # This holds even if the export fails, since each save would fail in the same way.
            document.set_view_state(exports_on_save=False)
        if self._write(document, path, format_name, with_run=with_run, is_repeated=is_repeated):
            document.set_view_state(last_export=(str(path), format_name), exports_run=with_run, exports_on_save=on_save)

    def _run_of(self, document: Document) -> list[Input] | None:
        """Return the run that is drawn on the level's canvas."""
        return next(tab for tab in self._workspace.tabs if tab.document is document).part(LevelRuns).drawn

    def _write(
        self, level: Document | Path, path: Path, format_name: str, *, with_run: bool, is_repeated: bool
    ) -> bool:
        """Export an open level or a file. The target of a repeated export must still hold this format."""
        workspace, source = self._workspace, level if isinstance(level, Path) else level.path
        with_run = with_run and format_name in PICTURES
        drawn = self._run_of(level) if with_run and isinstance(level, Document) else None

        def work() -> list[str]:
            if is_repeated:
                require_replaceable(path, format_name, source)
            else:
                require_other_file(path, source)
            held = read()
            run = examine_level(level, held).run if with_run and isinstance(level, Path) else drawn
            return export(held, path, format_name, run)

        try:
            if not self.hidden_layers.may_export([level], is_repeated=is_repeated):
                return False
            read = workspace.reader_of(level)
            warnings = run_with_progress(f"Exporting {path.name}", work, writes=True)
        except LevelError as error:
            name = source.name if source and level is not workspace.document else "The level"
            report(workspace, f"{name} could not be exported.", error)
            return False
        self._say(f"exported {path}")
        if warnings:
            self._workspace.tab.remark.say(" ".join(map(sentence, warnings)), {})
        return True

    def _retarget(self, document: Document, earlier: Path) -> None:
        """Follow a rename with the last export's target, if it was named after the file and the new name is free."""
        if not (document.path and (last := document.view_state.last_export)):
            return
        target, ending = Path(last[0]), FORMATS[last[1]].ending
        if not (earlier.parent.is_dir() or target.parent.is_dir()) and earlier.name == document.path.name:
            with suppress(LevelError):  # The game's folder has been moved, and the export with it.
                moved = file_at(document.path.parent, path_to(target, earlier.parent))
                document.set_view_state(last_export=(str(moved), last[1]))
                return
        new_target = target.with_name(stem_of(document.path.name) + ending)
        if target.name == stem_of(earlier.name) + ending and not new_target.exists():
            document.set_view_state(last_export=(str(new_target), last[1]))
            return
        if document.view_state.exports_on_save:
            news = f"The export on every save is now off, since {target.name} is the export of {earlier.name}."
            self._workspace.tab.remark.say(news, {"Export…": self._choose_and_export})
        document.set_view_state(last_export=None, exports_on_save=False)

    def _export_after_save(self, document: Document) -> None:
        """Repeat the exports of the saved level, and of every level that holds it as a prefab."""
        view, saved = self._workspace.view(), document.path
        self._export_each(document, lambda level: level == saved or saved in view.prefabs_of(level))

    def _follow_game(self, rewritten: Sequence[Path] = (), *, has_new_words: bool = False) -> None:
        """Repeat the exports that a change of the project's look or kinds, or these rewritten files, have outdated."""
        project, earlier = self._project, self._look
        self._look = project.path, project.saved.style, project.saved.kinds
        is_same_project = project.path is not None and project.path == earlier[0] and not project.is_read_only
        has_new_look = is_same_project and (self._look != earlier or has_new_words)
        if not (has_new_look or rewritten):
            return
        view, files = self._workspace.view(), set(rewritten)

        def is_changed(level: Path) -> bool:
            if has_new_look and view.home_of(level).project_file == project.path:
                return True
            return not files.isdisjoint([level, *view.prefabs_of(level)])

        self._export_each(self._workspace.document, is_changed, rewritten)

    def _export_each(self, document: Document, is_changed: Callable[[Path], bool], more: Sequence[Path] = ()) -> None:
        """Repeat the exports that are made on every save, for the changed levels of this level's game, open or not."""
        workspace, home = self._workspace, self._workspace.keeper.home_of(document).folder
        files = self._project.levels + run_with_progress("Saving", lambda: files_among(entries_in(home), LEVEL_ENDING))
        opened = {each.path: each for each in workspace.documents if each.path}
        for file in dict.fromkeys([*opened, *files, *more]):
            state = opened[file].view_state if file in opened else self._preferences.view_state_of(file)
            if state.exports_on_save and state.last_export and run_with_progress("Saving", partial(is_changed, file)):
                level, (target, format_name) = opened.get(file, file), state.last_export
                self._write(level, Path(target), format_name, with_run=state.exports_run, is_repeated=True)
