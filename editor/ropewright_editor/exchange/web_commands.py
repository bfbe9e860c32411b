"""Exporting a web game, playing it in the browser, and importing one as a project."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog

from ropewright._api.exchange import (
    WebGame,
    import_page,
    is_page,
    prepare_game,
    require_room_for_game,
    write_game,
    write_preview,
)
from ropewright_editor.document.disk import is_missing
from ropewright_editor.exchange.hidden_layers import HiddenLayers
from ropewright_editor.files.commands import FileCommands
from ropewright_editor.files.names import stem_of
from ropewright_editor.jobs.child import in_child
from ropewright_editor.look.widgets import counted, listing, report, reporting
from ropewright_editor.progress import run_with_progress
from ropewright_editor.project.level_files import folder_for_project, require_own
from ropewright_editor.project.projects import Projects
from ropewright_editor.solving.proof_offer import ProofOffers
from ropewright_editor.workspace.feature import Feature, Services

_BUDGET = 30  # seconds of solving for each level that has no winning run
_NOT_EXPORTED = "The web game could not be exported."
_BROWSE = "Open in Browser"
_FILTERS = {"Web page (*.html)": ".html", "Zip for itch.io (*.zip)": ".zip"}


def _project_stem_in(page: Path) -> str:
    """Return a name for the page's project. A trial import spares asking for a folder in vain. Raises LevelError."""
    with TemporaryDirectory(prefix="ropewright-") as folder:
        return stem_of(import_page(page, folder).name).strip(". ") or "game"


class WebCommands(Feature):
    """The commands for web games. Those of the File menu take the project if it lists the open level."""

    def __init__(
        self,
        services: Services,
        files: FileCommands,
        projects: Projects,
        offers: ProofOffers,
        hidden_layers: HiddenLayers,
    ) -> None:
        super().__init__(services)
        self._files, self._project = files, projects.current
        self._watch, self._offers, self._hidden_layers = projects.watch, offers, hidden_layers
        self._earlier_project: Path | None = None
        self._targets: dict[Path, Path] = {}  # the last export of each project or level, by its proposed stem
        self._actions.on("file.export_web", lambda: self._export(self._project_of_level()))
        self._actions.on("project.export", lambda: self._export(self._project.path))
        self._actions["file.with_sources"].setCheckable(True)
        self._actions.on("file.play_web", self._play)
        files.page_chosen.connect(self._import)
        self._project.changed.connect(self._update_actions)
        self._update_actions()

    def _update_actions(self) -> None:
        self._actions["project.export"].setEnabled(bool(self._project.levels))
        if self._project.path != self._earlier_project:  # The choice to publish one game's sources is not for the next.
            self._earlier_project = self._project.path
            self._actions["file.with_sources"].setChecked(False)

    def _project_of_level(self) -> Path | None:
        return self._project.path if self._workspace.document.source in self._project.levels else None

    def _prepare(
        self, project: Path | None, budget: float, *, with_sources: bool = False, is_preview: bool = False
    ) -> WebGame:
        """Build the web game of the project, or with None of the open level. Raises LevelError."""
        document, view, news = self._workspace.document, self._workspace.view(), ["Building the web game"]
        file = project or document.source
        if project is None and (file is None or is_missing(file)):  # The level is only in its tab.
            file, read = None, self._workspace.reader_of(document)

        def work() -> WebGame:
            prepare = partial(
                prepare_game, file or read(), view=view, budget=budget, with_sources=with_sources, is_preview=is_preview
            )
            return in_child(prepare, news.append) if budget else prepare()

        return run_with_progress(lambda: news[-1], work)

    def _choose_target(self, title: str, proposal: Path) -> Path | None:
        filters = sorted(_FILTERS, key=lambda each: _FILTERS[each] != proposal.suffix)
        name, chosen = QFileDialog.getSaveFileName(self._workspace, title, str(proposal), ";;".join(filters))
        ending = _FILTERS.get(chosen, proposal.suffix)
        if is_page(name) and ending == proposal.suffix:
            ending = Path(name).suffix.lower()
        elif Path(name).suffix == proposal.suffix != ending:  # some dialogs leave the name when the type is changed
            name = name.removesuffix(proposal.suffix)
        return self._files.with_ending(name, ending)

    def _refuse_broken(self, project: Path) -> bool:
        """Report a broken level before a file's name is asked for in vain, and return whether there is one."""
        with reporting(self._workspace, _NOT_EXPORTED):
            if any(self._watch.mark_of(level).status == "broken" for level in self._project.levels):
                self._prepare(project, 0)
            return False
        return True

    def _export(self, project: Path | None) -> None:
        if project:
            stem = (self._files.folder() if self._project.is_read_only else project.parent) / stem_of(project.name)
        else:
            stem = self._files.proposed_stem(self._workspace.document)
        title = f"Export {'the Project' if project else 'This Level'} as a Web Game"
        if with_sources := self._actions["file.with_sources"].isChecked():
            title += ", with Its Sources"
        if project and self._refuse_broken(project):
            return
        if (path := self._choose_target(title, self._targets.get(stem, Path(f"{stem}.html")))) is None:
            return

        def write() -> None:
            require_room_for_game(path)  # again, since the solver may have taken minutes
            write_game(game, path)

        with reporting(self._workspace, _NOT_EXPORTED):
            run_with_progress(f"Reading {path.name}", lambda: require_room_for_game(path))
            if not self._hidden_layers.may_export(self._project.levels if project else [self._workspace.document]):
                return
            game = self._prepare(project, _BUDGET, with_sources=with_sources)
            run_with_progress(f"Saving {path.name}", write, writes=True)
            self._targets[stem] = path
            self._tell_of_export(path, game, is_project=project is not None)

    def _tell_of_export(self, path: Path, game: WebGame, *, is_project: bool) -> None:
        """Report the export, and offer to keep the solver's runs, so that the next export need not search again."""
        count, choices = len(self._project.levels) if is_project else 1, dict[str, Callable[[], object]]()
        headline = f"Exported {counted(count, 'level')} as {path.name}."
        if not game.unproved:
            headline += " Each can be won." if count > 1 else " It can be won."
        if self._actions["file.with_sources"].isChecked():
            headline += " Anyone can import its sources and winning runs."
        if is_project and game.solved:
            offer, choices = self._offers.offer_all({level.resolve(): run for level, run in game.solved.items()})
            headline = f"{headline} The solver won {len(game.solved):,}. {offer}".rstrip()
        else:
            for run in game.solved.values():
                self._offers.of(self._workspace.document).consider(run)
        if path.suffix.lower() != ".zip":
            choices[_BROWSE] = lambda: self._browse(path)
        notes = [f"{note}." for note in (*game.unproved, *game.warnings)]
        self._workspace.tab.remark.say(listing([headline, *notes]), choices, lasting=[_BROWSE])
        self._say(f"exported {path}")

    def _play(self) -> None:
        with reporting(self._workspace, "The web game could not be built."):
            game = self._prepare(self._project_of_level(), 0, is_preview=True)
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
