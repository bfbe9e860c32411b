"""One open level: its document, tools, canvas and the panels that belong to it."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QUndoView, QVBoxLayout, QWidget

from ropewright import Problem
from ropewright._api.checks import OUTSIDE_HOME
from ropewright_editor.canvas.timeline import Timeline
from ropewright_editor.canvas.view import Canvas
from ropewright_editor.document.document import Document
from ropewright_editor.look.notices import Notice, NoticeStack
from ropewright_editor.look.widgets import FittedLabel, restyle
from ropewright_editor.outliner.panel import Outliner
from ropewright_editor.playtest.ghost import Ghost
from ropewright_editor.problems.fixes import apply_fix
from ropewright_editor.problems.panel import ProblemList
from ropewright_editor.problems.watch import ProblemWatch
from ropewright_editor.tools.snapping import Snapping
from ropewright_editor.tools.toolbox import Toolbox


class LevelTab(QWidget):
    collect_requested = Signal(Problem)

    def __init__(self, document: Document, snapping: Snapping) -> None:
        super().__init__()
        self.document = document
        self.toolbox = Toolbox(document, snapping)
        self.watch = ProblemWatch(document)
        self.ghost = Ghost(document, self.watch)
        self.verdict = FittedLabel()
        self.verdict.setContentsMargins(10, 5, 10, 0)
        self.verdict.setFixedHeight(self.fontMetrics().height() + 5)
        self.shows_ghost, self.shows_losses = True, False
        self.notice, self.remark = Notice(), Notice()  # about the file now, and about how it was read
        self.solver_bar, self.proof_bar, self.project_bar = Notice(), Notice(), Notice()
        self.canvas, self.timeline = Canvas(self.toolbox), Timeline(document)
        self.outliner, self.problems, history = Outliner(document), ProblemList(self.watch), QUndoView(document.history)
        history.setEmptyLabel("As opened")
        self.panels: dict[str, QWidget] = {"Outliner": self.outliner, "Problems": self.problems, "History": history}
        self.timeline.tick_changed.connect(self.canvas.show_movers_at)
        self.ghost.changed.connect(self.show_ghost)
        self.outliner.chosen.connect(self._reveal_selection)
        self.outliner.said.connect(self.toolbox.said)
        self.problems.visit_requested.connect(self._visit)
        self.problems.fix_requested.connect(self._fix)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.canvas, 1)
        layout.addWidget(self.verdict)
        layout.addWidget(self.timeline)
        NoticeStack(self.canvas, self.notice, self.remark, self.project_bar, self.solver_bar, self.proof_bar)
        self.setFocusProxy(self.canvas)

    def show_ghost(self) -> None:
        ghost, overlay = self.ghost, self.canvas.overlay
        trail = overlay.trail = ghost.trail if self.shows_ghost else None
        overlay.is_trail_stale, overlay.losses = not ghost.is_current, ghost.losses if self.shows_losses else ()
        if not self.shows_ghost or (ghost.recording is None and self.document.settings.prefab):
            self.verdict.clear()
        elif ghost.recording is None:
            self.verdict.setText("Ghost: no run yet")
        else:
            run = f"attempt {ghost.number}, {'pinned' if ghost.pinned else 'the best'}"
            self.verdict.setText(
                f"Ghost ({run}): {trail.verdict if trail and ghost.is_current else 'playing it again…'}"
            )
        roles = {"goal": "good", "danger": "error", "warning": "error"}
        restyle(self.verdict, "role", roles.get(trail.colour, "muted") if trail and ghost.is_current else "muted")
        self.canvas.refresh()

    def _reveal_selection(self) -> None:
        if self.document.selection:
            self.toolbox.choose("select")
            self.canvas.reveal_selection()

    def visit(self, ids: Sequence[str]) -> None:
        """Select and show those of these objects that still exist."""
        ids = [each for each in ids if each in self.document.index]
        self.document.open_layers(self.document.things(ids))
        self.document.select(ids)
        self._reveal_selection()

    def _visit(self, problem: Problem) -> None:
        self.visit(problem.objects[:1])

    def _fix(self, problem: Problem) -> None:
        self._visit(problem)
        if problem.code == OUTSIDE_HOME:
            self.collect_requested.emit(problem)
        else:
            self.toolbox.command(lambda document: apply_fix(document, problem))
        self.setFocus()
        self._reveal_selection()
