"""The Problems panel: a click goes to the object, and the link beside it mends it."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from ropewright import Problem
from ropewright._api.checks import OUTSIDE_HOME
from ropewright_editor.keys import with_key_names
from ropewright_editor.look.appearance import appearance, theme
from ropewright_editor.look.icons import icon
from ropewright_editor.look.widgets import lay_out_as_table, plain_tip, sentence
from ropewright_editor.problems.fixes import apply_fix, fix_title, missing_path
from ropewright_editor.problems.watch import ProblemWatch
from ropewright_editor.workspace.level_tab import LevelTab

MESSAGE, FIX = range(2)
_MOST_LISTED = 500


def summary(problems: list[Problem]) -> str:
    errors = sum(problem.severity == "error" for problem in problems)
    counts = ((errors, "error"), (len(problems) - errors, "warning"))
    return ", ".join(f"{count:,} {noun}{'s' * (count > 1)}" for count, noun in counts if count) or "No problems"


class ProblemList(QTreeWidget):
    def __init__(self, tab: LevelTab, collect: Callable[[Problem], None], locate: Callable[[str], None]) -> None:
        """Give a new tab its checks. `collect` brings a file into the game's home, and `locate` finds a missing one."""
        super().__init__(columnCount=2)
        self.setHeaderHidden(True)
        self.setWordWrap(True)
        self._tab, self._collect, self._locate = tab, collect, locate
        self._watch = tab.add_part(ProblemWatch(tab.document))
        self.listed: list[Problem] | None = None
        lay_out_as_table(self, MESSAGE)
        self.setStyleSheet("QTreeView::item { padding: 3px; }")
        self.itemClicked.connect(self._act)
        self._watch.changed.connect(self._follow_watch)
        appearance().changed.connect(self._fill)

    def _follow_watch(self) -> None:
        if self._watch.problems != self.listed:
            self._fill()

    def _fill(self) -> None:
        problems = self.listed = self._watch.problems
        self.clear()
        for problem in problems[:_MOST_LISTED]:
            fix = self._fix_title(problem)
            item = QTreeWidgetItem(self, [sentence(problem.message), fix])
            item.setIcon(MESSAGE, icon(problem.severity))
            item.setToolTip(MESSAGE, plain_tip(item.text(MESSAGE)))
            item.setToolTip(FIX, with_key_names("Click, or press Enter, to apply this fix") if fix else "")
            item.setForeground(FIX, QColor(theme().accent))
        unlisted = len(problems) - _MOST_LISTED
        if unlisted > 0 or not problems:
            note = f"And {unlisted:,} more. `ropewright check` lists them all." if problems else "No problems."
            item = QTreeWidgetItem(self, [note])
            item.setFlags(Qt.ItemFlag.ItemIsEnabled)
            item.setForeground(MESSAGE, QColor(theme().muted))

    def _fix_title(self, problem: Problem) -> str:
        return "Locate it…" if missing_path(self._tab.document, problem) else fix_title(problem)

    def _act(self, item: QTreeWidgetItem, column: int) -> None:
        problems, place = self.listed or [], self.indexOfTopLevelItem(item)
        if self._watch.is_current and 0 <= place < min(len(problems), _MOST_LISTED):
            self._tab.visit(problems[place].objects[:1])
            if column == FIX and self._fix_title(problems[place]):
                self._fix(problems[place])

    def _fix(self, problem: Problem) -> None:
        if problem.code == OUTSIDE_HOME:
            self._collect(problem)
        elif path := missing_path(self._tab.document, problem):
            self._locate(path)
        else:
            self._tab.toolbox.command(lambda document: apply_fix(document, problem))
        self._tab.setFocus()
        self._tab.reveal_selection()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if not is_enter:
            super().keyPressEvent(event)
        if item := self.currentItem():
            self._act(item, FIX if is_enter else MESSAGE)
