"""Solve and Fit Rope."""

from collections.abc import Callable
from contextlib import ExitStack
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from PySide6.QtCore import QObject

from ropewright import Level, LevelError, RopeSettings, Solution
from ropewright._editor_api import Number, Record, format_number, with_assets, with_checked_objects
from ropewright_editor.document.copying import frozen
from ropewright_editor.document.transforms import altered
from ropewright_editor.look.widgets import sentence
from ropewright_editor.playtest.pane import PlayPane
from ropewright_editor.playtest.solver_process import SolverProcess
from ropewright_editor.progress import run_with_progress
from ropewright_editor.window.actions import Actions
from ropewright_editor.window.level_tab import LevelTab
from ropewright_editor.window.reach_overlay import ReachOverlay
from ropewright_editor.window.record_dialog import RecordDialog
from ropewright_editor.window.workspace import Workspace

_VERDICTS = {"solved": "Solved", "impossible": "Impossible", "unknown": "Undecided"}


class Fitting(Record, frozen=True, kw_only=True):
    """The level is solved with an unlimited rope. The rope is then set to what that solution needed, plus slack."""

    slack: Annotated[float, Number("How much rope is left to spare.", minimum=0)] = 40.0


def _describe(solution: Solution) -> str:
    text = f"{_VERDICTS[solution.verdict]}: {solution.reason}."
    if solution.verdict != "solved" or solution.rope_needed is None:
        return text
    proof = "no less can win" if solution.rope_needed_is_least else "less may do"
    return f"{text} It needs {format_number(solution.rope_needed)} px of rope; {proof}."


class SolveCommands(QObject):
    def __init__(self, workspace: Workspace, actions: Actions, pane: PlayPane, show_pane: Callable[[], None]) -> None:
        super().__init__(workspace)
        self._workspace, self._pane, self._show_pane = workspace, pane, show_pane
        self._fitting = Fitting()
        self._scratch = ExitStack()  # holds the folder with the prefabs of the level that is being solved
        self.process: SolverProcess | None = None
        self._tab: LevelTab | None = None  # whose bar and canvas show the search or its result
        actions.on("solve.start", lambda: self._start(workspace.document.level, self._show))
        actions.on("solve.fit", self._fit)
        ReachOverlay(workspace, actions["solve.reach"])
        workspace.tab_added.connect(self._watch)
        workspace.tab_changed.connect(self.cancel)

    def _watch(self, tab: LevelTab) -> None:
        tab.document.changed.connect(self.cancel)  # the answer would be about another level
        tab.document.assets_changed.connect(lambda: self.cancel() if tab is self._tab else None)
        tab.solver_bar.dismissed.connect(self.cancel)
        tab.canvas.escaped.connect(lambda: self.cancel() if tab.solver_bar.buttons else None)

    def cancel(self) -> None:
        """Stop the search, and take away its result."""
        if self.process:
            self.process.cancel()
        if self._tab in self._workspace.tabs and self._tab:
            self._tab.solver_bar.hide()
            self._tab.canvas.overlay.route = ()
            self._tab.canvas.refresh()
        self.process = self._tab = None
        self._scratch.close()

    def _start(self, level: Level, on_solution: Callable[[Solution], None]) -> None:
        self.cancel()
        tab = self._tab = self._workspace.tab
        bar = tab.solver_bar

        def fail(reason: object) -> None:
            bar.say(sentence(f"not solved: {reason}"), {})

        try:
            folder = Path(self._scratch.enter_context(TemporaryDirectory(prefix="ropewright-")))
            level = run_with_progress("Handing the level to the solver", lambda: frozen(level, folder), writes=True)
            self.process = SolverProcess(self, level)
        except (LevelError, OSError) as error:
            fail(error)
            return
        bar.say("Solving…", {"Cancel": self.cancel})
        self.process.progressed.connect(lambda text: bar.label.setText(f"Solving, {text}…"))
        self.process.failed.connect(fail)
        self.process.finished.connect(on_solution)

    def _show(self, solution: Solution, text: str = "") -> None:
        tab = self._tab = self._workspace.tab
        tab.solver_bar.say(text or _describe(solution), {})
        tab.canvas.overlay.route = solution.route
        tab.canvas.refresh()
        if solution.run:
            self._show_pane()
            self._pane.play_run(list(solution.run))

    def _fit(self) -> None:
        document = self._workspace.document
        if not document.of_type("anchor"):
            self._workspace.tab.toolbox.said.emit("there is no rope to fit: place an anchor first")
        elif fitting := RecordDialog(self._workspace, "Fit Rope", self._fitting, lambda _: None).run():
            self._fitting = fitting
            level = with_checked_objects(altered(document.settings, rope=RopeSettings()), document.level.objects)
            self._start(with_assets(level, document.assets), self._set_length)

    def _set_length(self, solution: Solution) -> None:
        if solution.verdict != "solved" or solution.rope_needed is None:
            self._show(solution, f"The rope was left as it is. {_describe(solution)}")
            return
        document, length = self._workspace.document, ceil(solution.rope_needed + self._fitting.slack)
        document.commit(
            "Fit rope", settings=altered(document.settings, rope=altered(document.settings.rope, length=length))
        )
        self._show(solution, f"The rope is now {length} px. {_describe(solution)}")
