"""The Players' Attempts panel: the levels that were played, and the attempts at the one that is open."""

from collections.abc import Container, Mapping, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt, Signal
from PySide6.QtGui import QAction, QColor
from PySide6.QtWidgets import QCheckBox, QHeaderView, QToolButton, QTreeView, QTreeWidget, QTreeWidgetItem, QWidget

from ropewright_editor.attempts.player_attempts import PlayedLevel, SentAttempt, tally
from ropewright_editor.look.appearance import theme
from ropewright_editor.look.layouts import NO_MARGINS, Stretch, hbox, vbox
from ropewright_editor.look.widgets import ROOT, FittedLabel, Index, lay_out_as_table, plain_tip, sentence
from ropewright_editor.playtest.captions import ending_words, seconds

_ROLE = Qt.ItemDataRole
_HEADINGS = "Outcome", "Time", "Version", "File"
_SWITCHES = {
    "Deaths": "Where players died: red, and lighter where more did",
    "Trails": "Where players went: blue, and lighter where more did",
    "Older versions": "Attempts from before the level was changed: grey, with a ring for each death",
}


class _AttemptModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[SentAttempt] = []
        self._given: Sequence[SentAttempt] = ()
        self._hashes = frozenset[str]()
        self._order = -1, Qt.SortOrder.AscendingOrder

    def show_attempts(self, sent: Sequence[SentAttempt], hashes: frozenset[str]) -> None:
        self._given, self._hashes = sent, hashes
        self.sort(*self._order)

    def is_older(self, row: SentAttempt) -> bool:
        return row.is_older_than(self._hashes)

    def _texts(self, row: SentAttempt) -> tuple[str, ...]:
        attempt = row.attempt
        words = ending_words(attempt.outcome, attempt.cause, attempt.by)
        since = f"{seconds(attempt.first_tick)} to " if attempt.first_tick else ""
        version = "older" if self.is_older(row) else "current"
        file = row.file.stem.replace(".attempts", "")
        return sentence(words).removesuffix("."), since + seconds(attempt.ticks), version, file

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self.beginResetModel()
        self.rows, self._order = list(self._given), (column, order)
        if column >= 0:
            self.rows.sort(
                key=lambda row: row.attempt.ticks if _HEADINGS[column] == "Time" else self._texts(row)[column],
                reverse=order == Qt.SortOrder.DescendingOrder,
            )
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(_HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> Any:
        return _HEADINGS[section] if role == _ROLE.DisplayRole else None

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        row = self.rows[index.row()]
        if role == _ROLE.DisplayRole:
            return self._texts(row)[index.column()]
        if role == _ROLE.ToolTipRole:
            return plain_tip(f"{self._texts(row)[0]}\n{row.file}\nDouble-click to replay it.")
        return QColor(theme().muted) if role == _ROLE.ForegroundRole and self.is_older(row) else None


class AttemptsPanel(QWidget):
    level_chosen = Signal(object)  # a PlayedLevel
    choice_changed = Signal()  # of an attempt, or of what is shown
    replay_requested = Signal()

    def __init__(self, actions: Sequence[QAction]) -> None:
        super().__init__()
        self._levels: list[PlayedLevel] = []
        self.summary, self.model = FittedLabel(), _AttemptModel()
        self.summary.setFixedHeight(self.fontMetrics().height())
        self.switches = {title: QCheckBox(title) for title in _SWITCHES}
        self.levels, self.list = QTreeWidget(), QTreeView()
        self.levels.setHeaderLabels(["Level", "Attempts"])
        self.levels.setAccessibleName("The levels that were played")
        self.list.setAccessibleName("The attempts at this level")
        self.list.setModel(self.model)
        self.list.header().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.list.setSortingEnabled(True)
        self.list.setTextElideMode(Qt.TextElideMode.ElideMiddle)  # the names of downloads differ at their ends
        top = hbox(Stretch(self.summary), *self.switches.values(), margins=(12, 2, 6, 2), spacing=8)
        for title, switch in self.switches.items():
            switch.setChecked(True)
            switch.setToolTip(_SWITCHES[title])
            switch.toggled.connect(self.choice_changed)
        for action in actions:
            button = QToolButton()
            button.setDefaultAction(action)
            top.addWidget(button)
        for view in (self.levels, self.list):
            lay_out_as_table(view, 0)
            view.setUniformRowHeights(True)
            view.header().setResizeContentsPrecision(100)
        self.list.header().setSectionResizeMode(_HEADINGS.index("File"), QHeaderView.ResizeMode.Interactive)
        lists = hbox(Stretch(self.levels, 2), Stretch(self.list, 3))
        vbox(top, Stretch(lists), on=self, margins=NO_MARGINS, spacing=0)
        self.setFocusProxy(self.list)
        self.levels.itemClicked.connect(self._choose_level)
        self.levels.itemActivated.connect(self._choose_level)
        self.list.selectionModel().selectionChanged.connect(self.choice_changed)
        self.model.modelReset.connect(self.choice_changed)
        self.list.activated.connect(self.replay_requested)

    @property
    def chosen(self) -> SentAttempt | None:
        return next((self.model.rows[index.row()] for index in self.list.selectionModel().selectedRows()), None)

    def _choose_level(self, item: QTreeWidgetItem) -> None:
        self.level_chosen.emit(self._levels[self.levels.indexOfTopLevelItem(item)])

    def show_levels(self, groups: Mapping[PlayedLevel, Sequence[SentAttempt]]) -> None:
        self._levels = list(groups)
        self.levels.clear()
        for level, group in groups.items():
            item = QTreeWidgetItem(self.levels, [level.name or level.entry, tally(group)])
            item.setToolTip(0, plain_tip(f"{level.name}\n{level.entry}".strip()))

    def show_attempts(
        self, levels: Container[PlayedLevel], sent: Sequence[SentAttempt], hashes: frozenset[str]
    ) -> None:
        """List the attempts at the open level, which was played as these levels and now has these hashes."""
        chosen = self.chosen
        self.model.show_attempts(sent, hashes)
        for row in (row for row, each in enumerate(self.model.rows) if each is chosen):
            self.list.setCurrentIndex(self.model.index(row, 0))
        place = next((place for place, level in enumerate(self._levels) if level in levels), -1)
        self.levels.setCurrentIndex(self.levels.model().index(place, 0))
        older = sum(map(self.model.is_older, sent))
        if not self._levels:
            self.summary.setText("Drop the files here that players save in your web game.")
        elif not sent:
            self.summary.setText("No attempts at this level.")
        else:
            at_older = f", {'all' if older == len(sent) else f'{older:,}'} at an older version" if older else ""
            self.summary.setText(f"{len(sent):,} attempt{'s' * (len(sent) > 1)}{at_older}")
