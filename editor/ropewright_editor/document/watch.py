"""A document's problems, kept up to date in the background."""

from PySide6.QtCore import QObject, Signal

from ropewright import Problem
from ropewright._checks.check import Survey
from ropewright_editor.background import Analysis
from ropewright_editor.document.document import Document


class ProblemWatch(QObject):
    changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.problems: list[Problem] = []
        self.is_current = False
        self._document, self._survey = document, Survey()
        self.analysis = Analysis("Checking the level", self)
        self.analysis.finished.connect(self._publish)
        document.changed.connect(self.check)
        self.check()

    def check(self) -> None:
        self.is_current, survey, edition = False, self._survey, self._document.edition
        self.analysis.start(lambda: survey.problems(edition))

    def _publish(self, problems: list[Problem]) -> None:
        self.problems, self.is_current = problems, True
        self.changed.emit()
