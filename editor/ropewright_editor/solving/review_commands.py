"""Review Level. Each open level has its own review, and the panel shows that of the current one."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from ropewright import Finding, Input
from ropewright._api.levels import area_of
from ropewright._api.projects import run_path_for
from ropewright_editor.background import Job
from ropewright_editor.canvas.heat_map import HeatMap, death_map
from ropewright_editor.document.document import Document
from ropewright_editor.drawing.strokes import rect_of
from ropewright_editor.jobs.searches import Review, review
from ropewright_editor.look.appearance import appearance
from ropewright_editor.look.widgets import sentence
from ropewright_editor.playtest.level_runs import LevelRuns
from ropewright_editor.playtest.pane import PlayPane
from ropewright_editor.solving.review_panel import ReviewPanel
from ropewright_editor.workspace.docks import PLAY, REVIEW
from ropewright_editor.workspace.feature import Feature, Services
from ropewright_editor.workspace.level_tab import LevelTab

Runs = dict[str, Sequence[Input] | Path]


class LevelReview(QObject):
    changed = Signal()
    progressed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document, self._prefabs = document, document.assets.prefabs
        self.result: Review | None = None
        self.deaths, self.is_stale = HeatMap(), False
        self.news = ""  # how far it has got, or why it ended without a result
        self.job = Job("Reviewing the level", self)
        self.job.progressed.connect(self._note_progress)
        self.job.answered.connect(self._conclude)
        self.job.failed.connect(lambda reason: self._tell(sentence(f"not reviewed: {reason}")))
        self.job.cancelled.connect(lambda: self._tell(""))
        document.changed.connect(self._follow_edit)
        document.assets_changed.connect(self._follow_assets)

    def start(self, runs: Runs) -> None:
        revision = self._document.revision
        self.job.run(lambda: partial(review, revision.level, runs))
        self._tell("Reviewing…")

    def _tell(self, news: str) -> None:
        self.news = news
        self.changed.emit()

    def _note_progress(self, text: str) -> None:
        self.news = f"Reviewing, {text}…"
        self.progressed.emit()

    def _conclude(self, result: Review) -> None:
        self.result, self.is_stale = result, False
        self.deaths = death_map(result.rating.deaths, rect_of(area_of(self._document.settings)))
        self._tell("")

    def _follow_assets(self) -> None:
        """Treat a changed prefab as an edit. No other asset changes how a level plays."""
        earlier, self._prefabs = self._prefabs, self._document.assets.prefabs
        if earlier != self._prefabs:
            self._follow_edit()

    def _follow_edit(self) -> None:
        was_running = self.job.task is not None
        if was_running or (self.result and not self.is_stale):
            self.job.stop()
            self.is_stale, self.deaths = True, HeatMap()
            self._tell("The review was stopped, since the level changed." * was_running)


class ReviewCommands(Feature):
    def __init__(self, services: Services, pane: PlayPane) -> None:
        super().__init__(services)
        self._pane = pane
        panel = self.panel = ReviewPanel(self._start, lambda: self.current.job.cancel())
        self._docks.set_panel(REVIEW, panel)
        self._docks.watch_closing(REVIEW, self._draw)
        self._actions.on("solve.review", self._start)
        panel.finding_chosen.connect(self._visit)
        panel.deaths.toggled.connect(self._draw)
        self._workspace.tab_changed.connect(self._show)
        appearance().changed.connect(self._show)

    @property
    def current(self) -> LevelReview:
        return self._workspace.tab.part(LevelReview)

    def _watch_tab(self, tab: LevelTab) -> None:
        own = tab.add_part(LevelReview(tab.document))
        own.changed.connect(self._show)
        own.progressed.connect(self._show_news)

    def _runs_that_may_be_meant(self) -> Runs:
        """Return the runs that may be the intended one, the likeliest first. A watched one counts only if pinned."""
        self._pane.note_recording()
        tab, runs = self._workspace.tab, Runs()
        own = tab.part(LevelRuns)
        if own.pinned:
            runs["the pinned run"] = own.pinned.run()
        for number, recording in reversed(own.recordings.items()):
            if recording.script is None and recording.outcome.status == "won":
                runs[f"your run {number}"] = recording.run()
        if own.winning is not None and own.winning != own.stored:
            runs["the winning run"] = own.winning
        if source := tab.document.source:
            runs[run_path_for(source).name] = run_path_for(source)
        return runs

    def _start(self) -> None:
        self.current.start(self._runs_that_may_be_meant())
        self._docks.set_wanted(REVIEW, True)

    def _show(self) -> None:
        if self._workspace.count():
            self.panel.show_review(self.current.result, is_stale=self.current.is_stale)
            self._show_news()
            self._draw()

    def _show_news(self) -> None:
        if (own := self.current).news:
            self.panel.show_state(own.news, "muted" if own.job.task else "error", is_running=bool(own.job.task))

    def _draw(self) -> None:
        if self._workspace.count():
            canvas, is_shown = self._workspace.tab.canvas, self.panel.deaths.isChecked()
            canvas.overlay.bot_deaths = (
                self.current.deaths if is_shown and not self._docks.is_closed(REVIEW) else HeatMap()
            )
            canvas.refresh()

    def _visit(self, finding: Finding) -> None:
        """Show a finding's objects and play its run, even if out of date: it then shows whether an edit has helped."""
        self._workspace.tab.visit(finding.objects)
        if finding.run:
            self._docks.reveal(PLAY)
            self._pane.play_run(list(finding.run), is_exhibit=True)
