"""A document's problems, kept up to date between the designer's actions."""

from time import monotonic

from PySide6.QtCore import QObject, QTimer, Signal

from ropewright import Problem
from ropewright._checks.check import Survey
from ropewright_editor.document.change import Change
from ropewright_editor.document.document import Document

_PORTION = 0.01  # seconds of checking before the window gets a turn


class ProblemWatch(QObject):
    changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.problems: list[Problem] = []
        self._survey = Survey(document.settings)
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._work)
        document.changed.connect(self._note)
        self._note(Change({}, document.index.entries, document.settings, document.settings))

    @property
    def is_current(self) -> bool:
        return not self._timer.isActive()

    @property
    def knows_reach(self) -> bool:
        """Whether the level is playable, and small enough for its reach to follow every edit."""
        return self._survey.knows_reach

    def _note(self, change: Change) -> None:
        self._survey.site.settings = change.settings_after
        for key in change.before:
            self._survey.remove(key)
        for entry in change.after.values():
            self._survey.put(entry.rank, entry.thing)
        self._timer.start()

    def _work(self) -> None:
        self._timer.stop()  # so that a fault in a check does not repeat for ever
        deadline = monotonic() + _PORTION
        while not self._survey.work(20):
            if monotonic() > deadline:
                self._timer.start()
                return
        self.problems = self._survey.problems()
        self.changed.emit()
