"""Shipping a web game, playing it in the browser, and importing one as a project."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog

from ropewright import LevelError
from ropewright._api.exchange import (
    WebGame,
    import_page,
    prepare_game,
    require_room_for_game,
    write_game,
    write_preview,
)
from ropewright._api.files import real
from ropewright_editor.document.disk import is_missing
from ropewright_editor.document.document import Document
from ropewright_editor.exchange.export_dialogs import ShipDialog, Shipment, Target
from ropewright_editor.exchange.hidden_layers import HiddenLayers
from ropewright_editor.files.commands import FileCommands
from ropewright_editor.files.names import stem_of
from ropewright_editor.jobs.child import in_child
from ropewright_editor.jobs.pool import results_of
from ropewright_editor.look.widgets import counted, listing, report, reporting
from ropewright_editor.playtest.level_runs import Run
from ropewright_editor.progress import run_with_progress
from ropewright_editor.project.level_files import folder_for_project, require_own
from ropewright_editor.project.open_project import OpenProject
from ropewright_editor.solving.run_keeper import RunKeeper
from ropewright_editor.workspace.feature import Feature, Services

_BUDGET = 30  # seconds of solving for each level that has no winning run
_BROWSE = "Open in Browser"


def _project_stem_in(page: Path) -> str:
    """Return a name for the page's project. A trial import spares asking for a folder in vain. Raises LevelError."""
    with TemporaryDirectory(prefix="ropewright-") as folder:
        return stem_of(import_page(page, folder).name).strip(". ") or "game"


class WebCommands(Feature):
    """The commands for web games. While a project is open they take that, whichever tab is shown."""

    shipped = Signal(object)  # This gives the project's file, or the document of a level that went alone.

    def __init__(
        self,
        services: Services,
        files: FileCommands,
        project: OpenProject,
        keeper: RunKeeper,
        hidden_layers: HiddenLayers,
    ) -> None:
        super().__init__(services)
        self._files, self._project = files, project
        self._keeper, self._hidden_layers = keeper, hidden_layers
        # Sources are published only on request, so that choice is never stored, nor passed on to another game.
        self._with_sources: set[Path | Document] = set()
        self._pages: dict[Document, Path] = {}  # The page of each untitled level that has been shipped.
        files.saved_anew.connect(self._keep_page)
        self._actions.on("file.ship", self._ship)
        self._actions.on("play.browser", self._play)
        files.page_chosen.connect(self._import)
        self._workspace.closed.connect(self._forget)

    def _forget(self, document: Document) -> None:
        self._with_sources.discard(document)
        self._pages.pop(document, None)

    def _keep_page(self, document: Document) -> None:
        """Let an untitled level keep its page when it gets a file, unless another game has gone there since."""
        if (page := self._pages.pop(document, None)) and self._preferences.source_of(page) == page:
            self._preferences.note_page(document.path, page)

    @property
    def _game(self) -> Path | None:
        """The open project's file, unless that lists no level."""
        return self._project.path if self._project.levels else None

    def _is_in_game(self, document: Document) -> bool:
        """Return whether the project lists this level or places it as a prefab. Raises Cancelled."""
        source, levels, view = document.source, self._project.levels, self._workspace.view()
        if source is None or source in levels:
            return source is not None
        return run_with_progress("Reading the prefabs", lambda: any(source in view.prefabs_of(each) for each in levels))

    def _prepare(
        self, project: Path | None, budget: float, *, with_sources: bool = False, is_preview: bool = False
    ) -> WebGame:
        """Build the web game of the project, or with None of the open level. Raises LevelError."""
        document, view, news = self._workspace.document, self._workspace.view(), ["Building the web game"]
        file = project or document.source
        if project is None and (file is None or is_missing(file)):  # The level is only in its tab.
            file, read = None, self._workspace.reader_of(document)
        wins: dict[Path | None, list[Run]] = {file: self._keeper.unsaved_wins(document)}
        if project:
            wins = {level: self._keeper.unsaved_wins(level) for level in self._project.levels}

        def work() -> WebGame:
            prepare = partial(
                prepare_game,
                file or read(),
                view=view,
                budget=budget,
                with_sources=with_sources,
                is_preview=is_preview,
                results_of=results_of,
                unsaved_wins=wins,
            )
            return in_child(prepare, news.append) if budget else prepare()

        return run_with_progress(lambda: news[-1], work)

    def _target(self, source: Path | None, earlier: Path | None, usual: Target) -> Target:
        """Propose the earlier page, or else the usual one. Neither is this game's own once another has gone there."""
        page, is_own = Target(earlier, True) if earlier and not is_missing(earlier.parent) else usual
        return Target(page, is_own and self._preferences.source_of(real(page)) in (None, source or page))

    def _project_shipment(self, project: Path) -> Shipment:
        is_own = not self._project.is_read_only
        usual = (project.parent if is_own else self._files.folder()) / f"{stem_of(project.name)}.html"
        target = self._target(project, self._preferences.page_of(project), Target(usual, is_own))
        detail = f", with its {counted(len(self._project.levels), 'level')}"
        return Shipment(self._project.title, detail, target, project in self._with_sources)

    def _level_shipment(self, document: Document) -> Shipment:
        usual = Target(Path(f"{self._files.proposed_stem(document)}.html"), False)
        earlier = self._preferences.page_of(document.path) if document.path else self._pages.get(document)
        name, target = document.settings.name or document.title, self._target(document.path, earlier, usual)
        return Shipment(name, ", this level alone", target, document in self._with_sources)

    def _ship(self) -> None:
        document, project = self._workspace.document, self._game
        is_level_shown = not self._workspace.isHidden()  # The start screen may be in its place.
        with reporting(self._workspace, "The game could not be shipped."):
            shipments = [self._project_shipment(project)] if project else []
            if is_level_shown and not document.settings.prefab:
                shipments.append(self._level_shipment(document))
            elif not project:
                raise LevelError(f"{document.title} is only a prefab; open its project, or a level that places it")
            dialog = ShipDialog(self._workspace, shipments, self._note_on(document) if is_level_shown else "")
            if dialog.is_accepted():
                project = project if dialog.chosen == 0 else None
                self._write(project, real(dialog.path), with_sources=dialog.with_sources.isChecked())

    def _note_on(self, document: Document) -> str:
        """Return the sentence that says that the level is no part of the open project, or "" if it is."""
        if not self._project.path or self._is_in_game(document):
            return ""
        if not self._game:
            return f"{self._project.title} has no levels yet."
        return f"{document.settings.name or document.title} is not in {self._project.title}."

    def _write(self, project: Path | None, path: Path, *, with_sources: bool) -> None:
        """Ship the project, or with None the open level. Raises LevelError."""
        document = self._workspace.document

        def write() -> None:
            require_room_for_game(path)  # again, since the solver may have taken minutes
            write_game(game, path)

        run_with_progress(f"Reading {path.name}", lambda: require_room_for_game(path))
        if not self._hidden_layers.may_export(self._project.levels if project else [document]):
            return
        game = self._prepare(project, _BUDGET, with_sources=with_sources)
        run_with_progress(f"Saving {path.name}", write, writes=True)
        self._preferences.note_page(source := project or document.path, path)
        if source is None:
            self._pages = {other: page for other, page in self._pages.items() if page != path} | {document: path}
        (self._with_sources.add if with_sources else self._with_sources.discard)(project or document)
        self.shipped.emit(project or document)
        self._tell_of_export(path, game, is_project=project is not None, with_sources=with_sources)

    def _tell_of_export(self, path: Path, game: WebGame, *, is_project: bool, with_sources: bool) -> None:
        """Report the export, and keep the solver's runs, so that the next export need not search again."""
        count, choices = len(self._project.levels) if is_project else 1, dict[str, Callable[[], object]]()
        headline = f"Shipped {counted(count, 'level')} as {path.name}."
        if not game.unproved:
            headline += " Each can be won." if count > 1 else " It can be won."
        if with_sources:
            headline += " Anyone can import its sources and winning runs."
        if game.solved:
            headline += f" The solver won {len(game.solved):,}." if count > 1 else " The solver won it."
        for level, run in game.solved.items():
            self._keeper.add_win(real(level) if is_project else self._workspace.document, run)
        if path.suffix.lower() != ".zip":
            choices[_BROWSE] = lambda: self._browse(path)
        notes = [f"{note}." for note in (*game.unproved, *game.warnings)]
        self._workspace.tab.remark.say(listing([headline, *notes]), choices, lasting=[_BROWSE])
        self._say(f"shipped {path}")

    def _play(self) -> None:
        """Open the game in a browser. A level of the designer's that is no part of it is played alone."""
        document = self._workspace.document
        with reporting(self._workspace, "The web game could not be built."):
            is_designers = document.path is not None or document.is_modified
            is_alone = is_designers and not (document.settings.prefab or self._is_in_game(document))
            game = self._prepare(None if is_alone else self._game, 0, is_preview=True)
            path = run_with_progress("Saving the page", lambda: write_preview(game), writes=True)
            self._browse(path)

    def _browse(self, page: Path) -> None:
        """Open the page in a browser. Its path is always shown, since some systems claim success whatever happened."""
        self._say(f"the page is {page}")
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(page)):
            report(self._workspace, "No browser could be started.", f"Open this file in one:\n{page}")

    def _import(self, page: Path) -> None:
        title = f"Importing {page.name}"
        with reporting(self._workspace, f"{page.name} could not be imported."):
            stem = run_with_progress(title, lambda: _project_stem_in(page))
            chosen = QFileDialog.getExistingDirectory(self._workspace, "Choose Where to Put the Game", str(page.parent))
            if not chosen:
                return
            require_own(folder := folder_for_project(Path(chosen), stem))
            project = run_with_progress(title, lambda: import_page(page, folder), writes=True)
            self._files.open(project)
            self._say(f"imported {project}")
