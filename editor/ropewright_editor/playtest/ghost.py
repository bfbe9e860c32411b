"""A level's attempts, and the last of them played again after each edit."""

from collections.abc import Iterator
from time import monotonic

from PySide6.QtCore import QObject, Signal

from ropewright import Input, LevelError
from ropewright._game.rehearsal import Rehearsal
from ropewright._geometry.lattice import XY
from ropewright._model.catalogue import prepare
from ropewright._model.edition import Edition
from ropewright_editor.canvas.trails import Trail
from ropewright_editor.document.document import Document
from ropewright_editor.document.watch import ProblemWatch
from ropewright_editor.playtest.captions import verdict
from ropewright_editor.playtest.recording import Outcome, Recording, outcome_of
from ropewright_editor.waiting import PatientTimer, patiently

_PORTION = 0.005  # seconds of replaying before the window gets a turn
_MOST_ATTEMPTS = 50  # kept for rewinding; the places of losses are all kept


class Ghost(QObject):
    changed = Signal()

    def __init__(self, document: Document, watch: ProblemWatch) -> None:
        super().__init__(document)
        self._document, self._watch = document, watch
        self.attempts: dict[int, Recording] = {}  # by number, from 1
        self.losses: list[XY] = []
        self.trail: Trail | None = None
        self.is_current = True
        self._run: tuple[list[Input], XY | None, Outcome] | None = None
        self._game: Rehearsal | None = None
        self._replay: Iterator[Trail | None] = iter(())
        self._timer = PatientTimer(self)
        self._timer.timeout.connect(self._work)
        document.changed.connect(self._drop_result)
        watch.changed.connect(self._start_over)  # which follows every edit, and says whether the level can be played

    def note_attempt(self, recording: Recording) -> None:
        """Make this the run that is played again."""
        if not recording.last_tick:
            return
        if recording not in self.attempts.values():
            self.attempts[max(self.attempts, default=0) + 1] = recording
            self.attempts = dict(list(self.attempts.items())[-_MOST_ATTEMPTS:])
        self._run = list(recording.script or recording.inputs), recording.start, recording.mortal_outcome
        self._drop_result()
        if self._watch.is_current:
            self._start_over()

    def _drop_result(self) -> None:
        self._timer.stop()
        self.is_current = self._run is None
        self.changed.emit()

    def _start_over(self) -> None:
        if self._run:
            self._replay = self._play(self._document.edition, *self._run)
            self._timer.start()

    def _work(self) -> None:
        deadline = monotonic() + _PORTION
        for trail in self._replay:
            if trail:
                self._timer.stop()
                self.trail, self.is_current = trail, True
                self.changed.emit()
            if trail or monotonic() > deadline:
                return
        self._timer.stop()

    def _play(
        self, edition: Edition, inputs: list[Input], start: XY | None, earlier: Outcome
    ) -> Iterator[Trail | None]:
        """Yields None after each tick, and at last the result."""
        try:
            if errors := [problem for problem in self._watch.problems if problem.severity == "error"]:
                raise LevelError(errors[0].message)
            if self._game is None or self._game.edition.base is not edition.base:
                yield from prepare(edition.flattened().base)
                self._game = patiently("Playing the last run again", edition.size // 5, lambda: Rehearsal(edition))
            game = self._game
            game.begin(edition, start)
        except LevelError as error:
            yield Trail([], f"cannot be played: {error}", "warning", None)
            return
        samples = [game.sample()]
        for _ in game.play(inputs):
            samples.append(game.sample())
            yield None
        now = outcome_of(game)
        text = verdict(edition, game.brief_state, earlier, max(sample.rope_length for sample in samples))
        colour = {"won": "goal", "lost": "danger"}.get(now.status, "muted")
        yield Trail([sample.player for sample in samples], text, colour, samples[-1].player)
