"""A level's attempts, and the best or the pinned one played again after each edit."""

from PySide6.QtCore import QObject, Signal

from ropewright import Input, LevelError, Problem
from ropewright._api.geometry import XY, to_pixels
from ropewright._api.levels import LevelRevision
from ropewright._api.play import EditableGame, extend_trail
from ropewright._api.progress import report
from ropewright_editor.background import Analysis
from ropewright_editor.canvas.trails import Trail
from ropewright_editor.document.document import Document
from ropewright_editor.playtest.captions import verdict
from ropewright_editor.playtest.recording import Outcome, Recording, outcome_of
from ropewright_editor.problems.watch import ProblemWatch

_MOST_ATTEMPTS = 50  # kept for rewinding; the places of losses are all kept


class Ghost(QObject):
    changed = Signal()

    def __init__(self, document: Document, watch: ProblemWatch) -> None:
        super().__init__(document)
        self._document, self._watch = document, watch
        self.attempts: dict[int, Recording] = {}  # by number, from 1
        self.pinned: Recording | None = None
        self._best: Recording | None = None
        self._challengers: list[Recording] = []  # attempts that are yet to be compared with the best
        self._winners: dict[Recording, int] = {}  # those known to win in the level as it is, and at which tick
        self.losses: list[XY] = []
        self.trail: Trail | None = None
        self.is_current = True
        self._run: tuple[list[Input], XY | None, Outcome] | None = None
        self._game: EditableGame | None = None  # only the analysis's thread uses it
        self._analysis = Analysis("Playing the ghost's run again", self)
        self._analysis.finished.connect(self._show)
        self._analysis.cancelled.connect(lambda: self._show((Trail([], "was not played again", "muted", None), None)))
        document.changed.connect(self._follow_edit)
        document.assets_changed.connect(self._follow_edit)
        watch.changed.connect(self._start_over)  # which follows every edit, and says whether the level can be played

    @property
    def recording(self) -> Recording | None:
        """The attempt that is played again."""
        return self.pinned or self._best

    @property
    def number(self) -> int | None:
        return next((number for number, attempt in self.attempts.items() if attempt is self.recording), None)

    def note_attempt(self, recording: Recording) -> None:
        """Take in a new attempt, or one that has grown."""
        if not recording.last_tick:
            return
        if recording not in self.attempts.values():
            self.attempts[max(self.attempts, default=0) + 1] = recording
            spare = [number for number, attempt in self.attempts.items() if attempt not in (self.pinned, self._best)]
            if len(self.attempts) > _MOST_ATTEMPTS:
                self._winners.pop(self.attempts.pop(spare[0]), None)
        if recording.real_outcome.status == "won" and not recording.is_edited:
            self._winners[recording] = recording.last_tick
        self._challengers.append(recording)
        if recording is self.recording:
            self._load()
        elif self.is_current or self.pinned or not self._has_won(self._best):
            self._choose_best()  # otherwise it waits to hear whether the best still wins

    def pin(self, recording: Recording | None) -> None:
        """Make this attempt the ghost, or with None go back to the best one."""
        self.pinned = recording
        self._load()

    def _has_won(self, recording: Recording | None) -> bool:
        return recording is not None and (recording in self._winners or recording.real_outcome.status == "won")

    def _score(self, recording: Recording) -> tuple[object, ...]:
        """Return a rank, highest for the best. A win that an edit spoilt stays best, as a warning, until a new win."""
        has_won, tick = self._has_won(recording), self._winners.get(recording)
        return has_won, recording.start is None, tick is not None, -(tick or 0) if has_won else recording.progress

    def _choose_best(self) -> None:
        """Choose the best attempt, which among equals is the newest."""
        earlier, kept = self.recording, self.attempts.values()
        rivals = [rival for rival in (*reversed(self._challengers), self._best) if rival and rival in kept]
        self._best, self._challengers = max(rivals, key=self._score, default=None), []
        if self.recording is not earlier:
            self._load()

    def _load(self) -> None:
        if recording := self.recording:
            self._run = list(recording.script or recording.inputs), recording.start, recording.real_outcome
        self._drop_result()
        if self._watch.is_current:
            self._start_over()

    def _follow_edit(self) -> None:
        self._winners.clear()
        self._drop_result()

    def _drop_result(self) -> None:
        self._analysis.stop()
        self.is_current = self._run is None
        self.changed.emit()

    def _start_over(self) -> None:
        if run := self._run:
            revision, problems = self._document.revision, self._watch.problems
            self._analysis.start(lambda: self._play(revision, problems, *run))

    def _show(self, result: tuple[Trail, int | None]) -> None:
        (self.trail, winning_tick), self.is_current = result, True
        if winning_tick is not None and self.recording:
            self._winners[self.recording] = winning_tick
        self._choose_best()
        self.changed.emit()

    def _play(
        self, revision: LevelRevision, problems: list[Problem], inputs: list[Input], start: XY | None, earlier: Outcome
    ) -> tuple[Trail, int | None]:
        """Play the run again, and return its trail and the tick at which it wins, if it does."""
        try:
            if errors := [problem for problem in problems if problem.severity == "error"]:
                raise LevelError(errors[0].message)
            if self._game is None or self._game.revision.base is not revision.base:
                self._game = EditableGame(revision)
            game = self._game
            game.begin(revision, start)
        except LevelError as error:
            return Trail([], f"cannot be played: {error}", "warning", None), None
        samples, ticks = [game.sample()], sum(held.ticks for held in inputs)
        strokes = [[game.position]]
        for tick in game.play(inputs):
            extend_trail(strokes, game.simulation.state)
            samples.append(game.sample())
            report(tick / ticks)
        now = outcome_of(game)
        text = verdict(revision, game.brief_state, earlier, max(sample.rope_length for sample in samples))
        is_bad = now.status == "lost" or earlier.status == "won"
        colour = "goal" if now.status == "won" else "danger" if is_bad else "muted"
        trail = Trail([[*map(to_pixels, stroke)] for stroke in strokes], text, colour, samples[-1].player)
        return trail, now.tick if now.status == "won" else None
