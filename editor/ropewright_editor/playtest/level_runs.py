"""The runs of an open level. One of them is drawn on the canvas, and is played again after each edit."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from ropewright import Input, LevelError, Problem
from ropewright._api.geometry import XY, to_pixels
from ropewright._api.levels import LevelRevision
from ropewright._api.play import MOST_WINNING_TICKS, EditableGame, extend_trail
from ropewright._api.progress import report
from ropewright_editor.background import Analysis
from ropewright_editor.canvas.trails import Trail
from ropewright_editor.document.document import Document
from ropewright_editor.playtest.captions import verdict
from ropewright_editor.playtest.recording import Outcome, Recording
from ropewright_editor.problems.watch import ProblemWatch

Run = list[Input]
_MOST_RECORDINGS = 50  # These are kept for rewinding. The places of losses are all kept.
_MOST_SPARE_WINS = 4  # Each may have to be played again after an edit.
_WON = Outcome("won", None, 0)


class _Replay(NamedTuple):
    """The inputs of a run, with where it began and how it ended when it was played."""

    inputs: Sequence[Input]
    start: XY | None = None
    outcome: Outcome = _WON


class _Finding(NamedTuple):
    trail: Trail | None
    winner: Run | None = None  # The first of the level's wins that wins it as it is.
    has_recording_won: bool = False  # The recording that is drawn wins the level as it is.


class LevelRuns(QObject):
    """A level's recordings and its winning run. The canvas shows the pinned run, else the winning one, else the best.

    The winning run is the stored one for as long as that wins. After that it is the first win that does.
    """

    changed = Signal()
    wins_changed = Signal()  # There may be a run to write.
    doubted = Signal(str)  # A win in the pane has not become the winning run, for this reason.

    def __init__(self, document: Document, watch: ProblemWatch) -> None:
        super().__init__(document)
        self._document, self._watch = document, watch
        self.recordings: dict[int, Recording] = {}  # by number, from 1
        self.pinned: Recording | None = None
        self._best: Recording | None = None
        self.losses: list[XY] = []
        self.stored: Run | None = None  # The run in the file beside the level.
        self.former: list[Run] = []  # Every run that has been stored, unless it has been won anew since.
        self.chosen: Run | None = None  # A run that the designer wants in place of the stored one.
        self._spare: list[Run] = []  # Wins that are not stored, the oldest first.
        self._new: list[Run] = []  # Wins that are dropped if an older one turns out to win still.
        self.winning: Run | None = None  # An edit may have spoilt it since.
        self.fault = ""  # Why the winning run could not be written.
        self.trail: Trail | None = None
        self._doubt = ""
        self.is_reading = False  # The stored run is being read.
        self._is_replayed = True
        self._game: EditableGame | None = None  # Only the analysis's thread uses it.
        self._analysis = Analysis("Playing the run again", self)
        self._analysis.finished.connect(self._show)
        self._analysis.cancelled.connect(lambda: self._show(_Finding(Trail([], "was not played again", "muted", None))))
        document.changed.connect(self._drop_result)
        document.assets_changed.connect(self._drop_result)
        watch.changed.connect(self._start)  # This follows every edit, and says whether the level can be played.

    @property
    def is_current(self) -> bool:
        """Whether the trail and the winning run are those of the level as it is."""
        return self._is_replayed and not self.is_reading

    @property
    def recording(self) -> Recording | None:
        """The recording that is drawn, or None if that is the winning run or nothing."""
        return self.pinned or (self._best if self.winning is None else None)

    @property
    def number(self) -> int | None:
        return next((number for number, each in self.recordings.items() if each is self.recording), None)

    @property
    def drawn(self) -> Run | None:
        """The inputs of the run that is drawn."""
        return recording.run() if (recording := self.recording) else self.winning

    @property
    def unsaved(self) -> list[Run]:
        """The wins that may be written if the stored run does not win, the oldest first."""
        return [*self._spare, *self._new]

    def await_stored(self) -> None:
        self.is_reading = True
        self._drop_result()

    def set_stored(self, run: Run | None) -> None:
        if self.winning is None or self.winning is self.stored or self.winning == run:
            self.winning = run
        self.stored, self.is_reading = run, False
        self.fault = self.fault if run is None else ""  # The fault may be that the file cannot be read.
        self.chosen = None if self.chosen == run else self.chosen
        self._spare, self._new = ([each for each in runs if each != run] for runs in (self._spare, self._new))
        if run is not None and run not in self.former:
            self.former.append(run)
        self._restart()
        self.wins_changed.emit()

    def unstore(self) -> None:
        """Keep the stored run as the oldest of the other wins, since its file no longer holds it for this level."""
        if self.stored is not None:
            self._spare, self.stored = [self.stored, *self._spare], None

    def note_fault(self, fault: str) -> None:
        if fault != self.fault:
            self.fault = fault
            self.changed.emit()

    def _keep_spare(self, runs: list[Run]) -> None:
        self._spare += [run for run in runs if run not in self._spare]
        others = [run for run in self._spare if run is not self.winning]
        for run in others[:-_MOST_SPARE_WINS]:
            self._spare.remove(run)

    def add_win(self, run: Run, doubt: str = "") -> None:
        """Take in a run that may win. It becomes the winning run if it does, and no older one does."""
        if run in self.former and run != self.stored:
            self.former.remove(run)
            self.wins_changed.emit()
        self._consider(run, doubt)

    def _consider(self, run: Run, doubt: str = "") -> None:
        if not self._document.settings.prefab and run not in (self.stored, *self.unsaved):
            self._new, self._doubt = [*self._new, run], doubt
            self._restart()
            self.wins_changed.emit()

    def note_win(self, recording: Recording) -> None:
        """Take in a recording that has just ended in a win."""
        if recording.start is None and recording.real_outcome.status == "won":
            self.add_win(recording.run(), recording.replay_mismatch or "")
        elif not self._document.settings.prefab:
            self._doubt = recording.replay_mismatch or ""
            self._restart()

    def choose(self, run: Run) -> None:
        """Make this the winning run, even if the stored one still wins."""
        if self.chosen is not None:
            self._keep_spare([self.chosen])
        self.chosen = None if run == self.stored else run
        self._restart()
        self.wins_changed.emit()

    def is_replay(self, recording: Recording) -> bool:
        """Return whether the recording is a replay of the winning run."""
        return recording.is_exhibit and recording.script == self.winning

    def note_recording(self, recording: Recording) -> None:
        """Take in a new recording, or one that has grown. A replay of the winning run is no new one."""
        if not recording.last_tick or self.is_replay(recording):
            return
        earlier = self.recording
        if recording not in self.recordings.values():
            self.recordings[max(self.recordings, default=0) + 1] = recording
            spare = [number for number, each in self.recordings.items() if each not in (self.pinned, self._best)]
            if len(self.recordings) > _MOST_RECORDINGS:
                del self.recordings[spare[0]]
        self._best = max(recording, self._best or recording, key=_score)  # Among equals, the newest is best.
        if self.recording is recording or self.recording is not earlier:
            self._restart()

    def pin(self, recording: Recording | None) -> None:
        """Draw this recording in place of the winning or the best run, or with None go back to that."""
        self.pinned = recording
        self._restart()

    def _wins(self) -> list[Run]:
        """Return the runs that may be the winning one, in the order in which they are tried."""
        return [run for run in (self.chosen, self.stored, *self.unsaved) if run is not None]

    def _drop_result(self) -> None:
        self._analysis.stop()
        self._is_replayed = not (self._wins() or self.recordings)
        if self._is_replayed:
            self.trail = None
        self.changed.emit()

    def _restart(self) -> None:
        self._drop_result()
        if self._watch.is_current:
            self._start()

    def _start(self) -> None:
        if self._is_replayed or self.is_reading:
            return
        revision, problems, wins = self._document.revision, self._watch.problems, self._wins()
        recording, is_pinned, spoilt = self.recording, self.pinned is not None, self.winning
        other = recording and _Replay(
            list(recording.script or recording.inputs), recording.start, recording.real_outcome
        )

        def work() -> _Finding:
            trail, winner = None, None
            for run in wins:
                played, has_won = self._play(revision, problems, _Replay(run))
                trail = played if has_won or run is spoilt else trail
                if has_won:
                    winner = run
                    break
            if other and (is_pinned or winner is None):
                trail, has_won = self._play(revision, problems, other)
                return _Finding(trail, winner, has_won)
            return _Finding(trail, winner)

        self._analysis.start(work)

    def _show(self, finding: _Finding) -> None:
        recording, new, doubt, winner = self.recording, self._new, self._doubt, finding.winner
        self.trail, self._is_replayed, self._new, self._doubt = finding.trail, True, [], ""
        self.winning = self.winning if winner is None else winner
        self._keep_spare(new if winner is None else [run for run in new if run is winner])
        if winner is None and doubt:
            self.doubted.emit(doubt)
        self.changed.emit()
        if winner is None and finding.has_recording_won and recording and recording.may_prove:
            self._consider(list(recording.script or recording.run()))  # An edit has made a win of it.

    def _play(self, revision: LevelRevision, problems: list[Problem], replay: _Replay) -> tuple[Trail, bool]:
        """Play a run again, and return its trail and whether it wins."""
        inputs, start, earlier = replay
        try:
            if errors := [problem for problem in problems if problem.severity == "error"]:
                raise LevelError(errors[0].message)
            if self._game is None or self._game.revision.base is not revision.base:
                self._game = EditableGame(revision)
            game = self._game
            game.begin(revision, start)
        except LevelError as error:
            return Trail([], f"cannot be played: {error}", "warning", None), False
        sample, ticks = game.sample(), min(sum(held.ticks for held in inputs), MOST_WINNING_TICKS)
        strokes, least_spare = [[game.position]], sample.spare_rope
        for tick in game.play(inputs):
            extend_trail(strokes, game.simulation.state)
            sample = game.sample()
            least_spare = min(least_spare, sample.spare_rope)
            report(tick / ticks)
            if tick >= ticks:
                break
        status = game.status
        text = verdict(revision, game.brief_state, earlier, least_spare)
        colour = "goal" if status == "won" else "danger" if status == "lost" or earlier.status == "won" else "muted"
        return Trail([[*map(to_pixels, stroke)] for stroke in strokes], text, colour, sample.player), status == "won"


def _score(recording: Recording) -> tuple[object, ...]:
    """Return a rank, which is highest for the best recording."""
    has_won = recording.real_outcome.status == "won"
    return has_won, recording.start is None, (0, -recording.last_tick) if has_won else recording.progress
