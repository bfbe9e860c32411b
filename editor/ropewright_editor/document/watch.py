"""A document's problems, kept up to date between the designer's actions."""

from time import monotonic

from PySide6.QtCore import QObject, Signal

from ropewright import Problem
from ropewright._checks.check import Survey
from ropewright_editor.document.document import Document
from ropewright_editor.waiting import PatientTimer

_PORTION = 0.01  # seconds of checking before the window gets a turn


class ProblemWatch(QObject):
    changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.problems: list[Problem] = []
        self._document, self._survey = document, Survey(document.edition)
        self._timer = PatientTimer(self)
        self._timer.timeout.connect(self._work)
        document.changed.connect(self._note)
        self._timer.start()

    @property
    def is_current(self) -> bool:
        return not self._timer.isActive()

    @property
    def knows_reach(self) -> bool:
        """Whether the level is playable, and small enough for its reach to follow every edit."""
        return self._survey.knows_reach

    def _note(self) -> None:
        self._survey.follow(self._document.edition)
        self._timer.start()

    def _work(self) -> None:
        self._timer.stop()  # so that a fault in a check does not repeat for ever
        deadline = monotonic() + _PORTION
        while not self._survey.work(1):
            if monotonic() > deadline:
                self._timer.start()
                return
        self.problems = self._survey.problems()
        self.changed.emit()
