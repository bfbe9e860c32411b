"""Solve and Fit Rope."""

from collections.abc import Callable, Mapping
from functools import partial
from math import floor
from typing import Annotated, Any

from ropewright import Level, Solution, solve
from ropewright._api.fields import Number, Record, format_number
from ropewright._api.solving import Fit, fit_rope
from ropewright_editor.background import Job
from ropewright_editor.document.transforms import altered
from ropewright_editor.fields.paragraph_editor import is_typing
from ropewright_editor.inspector.record_dialog import RecordDialog
from ropewright_editor.jobs.child import Work
from ropewright_editor.look.widgets import sentence
from ropewright_editor.playtest.level_runs import LevelRuns
from ropewright_editor.playtest.pane import PlayPane
from ropewright_editor.solving.reach_overlay import ReachOverlay
from ropewright_editor.workspace.docks import PLAY
from ropewright_editor.workspace.feature import Feature, Services
from ropewright_editor.workspace.level_tab import LevelTab

_VERDICTS = {"solved": "Solved", "impossible": "Impossible", "unknown": "Undecided"}
_PLAY = "Play It"


class Fitting(Record, frozen=True, kw_only=True):
    """The solver looks for the shortest rope that wins. The rope is then set to that, plus slack."""

    slack: Annotated[float, Number("How much rope is left to spare.", minimum=0)] = 40.0


def _proof(solution: Solution) -> str:
    if solution.rope_needed_is_least:
        return "no less can win"
    if solution.rope_at_least:
        return f"less may do, but under {floor(solution.rope_at_least)} px cannot"
    return "less may do"


def _describe(solution: Solution) -> str:
    text = f"{_VERDICTS[solution.verdict]}: {solution.reason}."
    if solution.verdict != "solved" or solution.rope_needed is None:
        return text
    return f"{text} It needs {format_number(solution.rope_needed)} px of rope; {_proof(solution)}."


def _describe_fit(fit: Fit) -> str:
    least = fit.solution.rope_needed or 0
    text = f"The rope is now {fit.length} px. The least found to win is {format_number(least)} px; "
    text += f"{_proof(fit.solution)}."
    if fit.simpler and fit.safe_length:
        text += f"\nThis slack lets a simpler route win: {fit.simpler.message}. "
        text += f"None was found with {floor(fit.safe_length - least)} px of slack."
    return text + " The time ran out before the slack was tried for simpler routes." * fit.unfinished


class SolveCommands(Feature):
    def __init__(self, services: Services, pane: PlayPane) -> None:
        super().__init__(services)
        self._pane = pane
        self._fitting = Fitting()
        self._tab: LevelTab | None = None  # whose bar and canvas show the search or its result
        self.job = Job("Solving", self)
        self.job.progressed.connect(lambda text: self._workspace.tab.solver_bar.label.setText(f"Solving, {text}…"))
        self.job.failed.connect(
            lambda reason: self._workspace.tab.solver_bar.say(sentence(f"not solved: {reason}"), {})
        )
        self.job.answered.connect(self._conclude)
        self.job.cancelled.connect(self.cancel)
        self._actions.on("solve.start", lambda: self._start(lambda level: partial(solve, level)))
        self._actions.on("solve.fit", self._fit)
        ReachOverlay(services)
        self._workspace.tab_changed.connect(self.cancel)

    def _watch_tab(self, tab: LevelTab) -> None:
        tab.document.changed.connect(self.cancel)  # the answer would be about another level
        tab.document.assets_changed.connect(lambda: self.cancel() if tab is self._tab else None)
        tab.solver_bar.dismissed.connect(self.cancel)
        tab.canvas.escaped.connect(lambda: self.cancel() if self.job.task else None)

    def cancel(self) -> None:
        """Stop the search, and take away its result."""
        self.job.stop()
        if self._tab in self._workspace.tabs and self._tab:
            self._tab.solver_bar.hide()
            self._tab.canvas.overlay.route = ()
            self._tab.canvas.refresh()
        self._tab = None

    def _start(self, work_on: Callable[[Level], Work[Any]]) -> None:
        self.cancel()
        self._tab, revision = self._workspace.tab, self._workspace.document.revision
        self._tab.solver_bar.say("Solving…", {"Cancel": self.cancel})
        self.job.run(lambda: work_on(revision.level))

    def _conclude(self, answer: Solution | Fit) -> None:
        self._set_length(answer) if isinstance(answer, Fit) else self._show(answer, _describe(answer))

    def _show(self, solution: Solution, text: str, choices: Mapping[str, Callable[[], object]] = {}) -> None:
        tab = self._tab = self._workspace.tab
        tab.solver_bar.say(text, choices, lasting=choices)
        tab.canvas.overlay.route, tab.canvas.overlay.route_jumps = solution.route, solution.route_jumps
        tab.canvas.refresh()
        if solution.run:
            tab.part(LevelRuns).add_win(list(solution.run))
            if not (tab.toolbox.tool.is_busy or is_typing()):  # The replay would take the keyboard, and end a drag.
                self._docks.bring_up(PLAY)
                self._pane.play_run(list(solution.run))

    def _fit(self) -> None:
        if not self._workspace.document.of_type("anchor"):
            self._toolbox.said.emit("there is no rope to fit: place an anchor first")
        elif fitting := RecordDialog(self._workspace, "Fit Rope", self._fitting, lambda _: None).run():
            self._fitting = fitting
            self._start(lambda level: partial(fit_rope, level, fitting.slack))

    def _set_length(self, fit: Fit) -> None:
        if fit.length is None:
            self._show(fit.solution, f"The rope was left as it is. {_describe(fit.solution)}")
            return
        document, choices = self._workspace.document, dict[str, Callable[[], object]]()
        rope = altered(document.settings.rope, length=fit.length)
        document.commit("Fit rope", settings=altered(document.settings, rope=rope))
        if fit.simpler:
            choices[_PLAY] = partial(self._pane.play_run, list(fit.simpler.run), is_exhibit=True)
            choices[f"Use {fit.safe_length} px"] = partial(self._set_length, Fit(fit.solution, fit.safe_length))
        self._show(fit.solution, _describe_fit(fit), choices)
