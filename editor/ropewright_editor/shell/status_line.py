"""The status line: what the tool expects, where the pointer is, brief messages, and slow work in the background."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QProgressBar, QStatusBar, QWidget

from ropewright_editor.background import Analysis
from ropewright_editor.keys import application, key_name
from ropewright_editor.look.icons import icon
from ropewright_editor.look.layouts import NO_MARGINS, hbox
from ropewright_editor.look.widgets import FittedLabel, Readout, icon_button, restyle, sentence, text_label
from ropewright_editor.playtest.captions import steering
from ropewright_editor.playtest.pane import PlayPane
from ropewright_editor.problems.panel import summary
from ropewright_editor.problems.watch import ProblemWatch
from ropewright_editor.progress import show_share
from ropewright_editor.tools.catalogue import TOOLS
from ropewright_editor.workspace.level_tab import LevelTab
from ropewright_editor.workspace.workspace import Workspace

_EVERY_MS = 200
_MESSAGE_MS = 5000


class Activity(QWidget):
    """The sign of slow work in the background, with a button that cancels it."""

    def __init__(self, owner: QWidget) -> None:
        """Watch every analysis that belongs to `owner` or to one of its parts."""
        super().__init__()
        self._owner = owner
        self.label, self.bar = text_label(role="muted"), QProgressBar(textVisible=False)
        self.bar.setFixedWidth(90)
        self.button = icon_button("close", "Cancel", self._cancel)
        self.button.setStyleSheet("padding: 0")
        hbox(self.label, self.bar, self.button, on=self, margins=(8, 0, 8, 0))
        self.hide()
        timer = QTimer(self, interval=_EVERY_MS)
        timer.timeout.connect(self._refresh)
        timer.start()

    def _slow_analysis(self) -> Analysis | None:
        return next((each for each in self._owner.findChildren(Analysis) if each.task and each.task.is_slow), None)

    def _refresh(self) -> None:
        if (analysis := self._slow_analysis()) and analysis.task:
            self.label.setText(f"{analysis.title}…")
            show_share(self.bar, analysis.task.share)
        self.setVisible(analysis is not None)

    def _cancel(self) -> None:
        if analysis := self._slow_analysis():
            analysis.cancel()
        self._refresh()


class StatusLine(QStatusBar):
    def __init__(self, workspace: Workspace, pane: PlayPane, show_problems: Callable[[], None]) -> None:
        super().__init__()
        self._workspace, self._pane = workspace, pane
        self.hint = FittedLabel()
        self.hint.setContentsMargins(8, 0, 8, 0)
        self.hint.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self._position, self._zoom = text_label(role="muted"), text_label(role="muted")
        self._zoom.setContentsMargins(14, 0, 10, 0)
        self.setSizeGripEnabled(False)
        self.addWidget(self.hint, 1)
        self.activity = Activity(workspace)
        self.addPermanentWidget(self.activity)
        self._timelines = hbox(on=(holder := QWidget()), margins=NO_MARGINS)
        self.addPermanentWidget(holder)
        workspace.tab_changed.connect(self._show_timeline)
        self._position.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.addPermanentWidget(Readout(self._position, "x -000000   y -000000"))
        self.addPermanentWidget(self._zoom)
        self.problems = icon_button("warning", "Show or hide the problems", show_problems)
        self.problems.clicked.connect(self._check_if_cancelled)
        self.problems.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.problems.setStyleSheet("padding: 0 6px")
        self.problems.setFixedHeight(self.problems.sizeHint().height())  # or the canvas would jump as its icon comes
        self.addPermanentWidget(self.problems)
        workspace.tab_changed.connect(self._count_problems)
        self._message_timer = QTimer(self, singleShot=True, interval=_MESSAGE_MS)
        self._message_timer.timeout.connect(self._show_hint)
        self._subject: object = None  # the tool and the game; a message lasts only while they do
        workspace.tab_added.connect(self._watch)
        workspace.tab_changed.connect(self._show_hint)
        pane.phase_changed.connect(self._show_hint)
        application().focusChanged.connect(self._show_hint)

    def _watch(self, tab: LevelTab) -> None:
        self._timelines.addWidget(tab.timeline)
        tab.toolbox.updated.connect(self._show_hint)
        tab.toolbox.said.connect(self.warn)
        tab.canvas.zoom_changed.connect(self._show_hint)
        tab.canvas.pointer_moved.connect(self._show_position)
        tab.part(ProblemWatch).changed.connect(self._count_problems)
        tab.part(ProblemWatch).analysis.cancelled.connect(self._count_problems)

    def _show_timeline(self) -> None:
        for tab in self._workspace.tabs:
            tab.timeline.setVisible(tab is self._workspace.tab)

    def _check_if_cancelled(self) -> None:
        watch = self._workspace.tab.part(ProblemWatch)
        if not (watch.is_current or watch.analysis.task):
            watch.check()
            self._count_problems()

    def _count_problems(self) -> None:
        watch = self._workspace.tab.part(ProblemWatch)
        problems = watch.problems
        waiting = "Checking…" if watch.analysis.task else "Not checked"
        self.problems.setText(summary(problems) if watch.is_current else waiting)
        self.problems.setIcon(icon(problems[0].severity) if problems else QIcon())

    def say(self, message: str, role: str = "") -> None:
        self.hint.setText(sentence(message))
        restyle(self.hint, "role", role)
        self._message_timer.start()

    def warn(self, message: str) -> None:
        self.say(message, "error")

    def _show_position(self, at: QPointF) -> None:
        self._position.setText(f"x {at.x():.0f}   y {at.y():.0f}")

    def _show_hint(self) -> None:
        if not self._workspace.count():
            return
        tab, session = self._workspace.tab, self._pane.session
        self._zoom.setText(f"{tab.canvas.zoom:.{0 if tab.canvas.zoom >= 0.1 else 1}%}")
        subject = tab.toolbox.name, id(session)
        if self._message_timer.isActive() and subject == self._subject:
            return
        self._message_timer.stop()
        self._subject = subject
        restyle(self.hint, "role", "")
        focused, escape = QApplication.focusWidget(), key_name("Esc")
        if session and focused is self._pane.view:
            keys = f"R tries again, {key_name('F7')} pauses, {key_name('F8')} stops."
            self.hint.setText(f"Play-test: {steering(session)} {keys}")
        elif self._pane.is_running and focused and focused is not tab.canvas:
            self.hint.setText(f"A panel has the keyboard. {escape} gives it back to the game.")
        else:
            self.hint.setText(f"{TOOLS[tab.toolbox.name].title}: {tab.toolbox.tool.hint}")
