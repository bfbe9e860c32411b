"""A document's problems, kept up to date in the background."""

from PySide6.QtCore import QObject, Signal

from ropewright import Problem
from ropewright._api.checks import Validator
from ropewright_editor.background import Analysis
from ropewright_editor.document.document import Document


class ProblemWatch(QObject):
    changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.problems: list[Problem] = []
        self.is_current = False
        self._document, self._validator = document, Validator()
        self.analysis = Analysis("Checking the level", self)
        self.analysis.finished.connect(self._publish)
        document.changed.connect(self.check)
        document.assets_changed.connect(self.check)
        self.check()

    def check(self) -> None:
        self.is_current, validator, revision = False, self._validator, self._document.revision
        self.analysis.start(lambda: validator.problems(revision))

    def _publish(self, problems: list[Problem]) -> None:
        self.problems, self.is_current = problems, True
        self.changed.emit()
