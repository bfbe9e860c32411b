"""A sheet of generated levels to pick from."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QComboBox, QDialogButtonBox, QListWidgetItem, QWidget

from ropewright._api.levels import hint_of
from ropewright._api.solving import STYLES
from ropewright_editor.background import Job
from ropewright_editor.files.templates import Template
from ropewright_editor.files.thumbnails import ThumbnailSheet
from ropewright_editor.jobs.searches import Generated, generate_each
from ropewright_editor.look.appearance import theme
from ropewright_editor.look.layouts import Button, Dialog, Stretch, hbox, resize_within_screen, vbox
from ropewright_editor.look.widgets import FittedLabel, sentence, text_button, text_label

_STYLES = {
    "leash": "Leash: a tight rope that must be unwound",
    "weave": "Weave: touch every pillar without crossing",
    "maze": "Maze: a cursor maze with hazards",
}
_DIFFICULTIES = "1, gentle", "2, easy", "3, middling", "4, hard", "5, fierce"
_BATCH = 12


class GenerateDialog(Dialog):
    def __init__(self, parent: QWidget, *verbs: str) -> None:
        """Make a button for each verb, which takes the chosen level. The first is the default."""
        super().__init__(parent, "Generate Level", Button.Cancel)
        resize_within_screen(self, QSize(1130, 630))
        self.verb = verbs[0]
        self._made: dict[int, Template | None] = {}  # by seed, which is the row plus 1
        self.job = Job("Generating levels", self)
        self.styles, self.difficulty, self.sheet = QComboBox(), QComboBox(), ThumbnailSheet()
        self.styles.addItems([_STYLES.get(style, style) for style in STYLES])
        self.difficulty.addItems(_DIFFICULTIES)
        self.difficulty.setCurrentIndex(2)
        self.state = FittedLabel()
        self.state.setProperty("role", "muted")
        self.more, self.stop = text_button("More", self._ask_for_more), text_button("Stop", self.job.cancel)
        self.buttons = {verb: self.button_box.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole) for verb in verbs}
        for verb, button in self.buttons.items():
            button.clicked.connect(partial(self._take, verb))
        self.buttons[self.verb].setDefault(True)
        self._lay_out()
        self.styles.currentIndexChanged.connect(self._start_over)
        self.difficulty.currentIndexChanged.connect(self._start_over)
        self.sheet.currentRowChanged.connect(self._update_buttons)
        self.sheet.itemDoubleClicked.connect(lambda: self._take(verbs[0]))
        self.job.progressed.connect(self._add)
        self.job.answered.connect(lambda: self._end())
        self.job.cancelled.connect(self._end)
        self.job.failed.connect(lambda reason: self._end(sentence(f"generating stopped: {reason}")))
        self._start_over()
        self.sheet.setFocus()

    def _lay_out(self) -> None:
        top = hbox()
        for title, choice in (("Style", self.styles), ("Difficulty", self.difficulty)):
            choice.setAccessibleName(title)
            top.addWidget(text_label(title))
            top.addWidget(choice)
            top.addSpacing(12)
        top.addStretch()
        vbox(top, self.sheet, hbox(self.more, self.stop, Stretch(self.state), self.button_box), on=self)

    @property
    def chosen(self) -> Template | None:
        return self._made.get(self.sheet.currentRow() + 1)

    def _take(self, verb: str, *_: object) -> None:
        if self.chosen:
            self.verb = verb
            self.accept()

    def _start_over(self) -> None:
        self._made = {}
        self.sheet.clear()
        self._ask_for_more()

    def _ask_for_more(self) -> None:
        seeds = range(len(self._made) + 1, len(self._made) + 1 + _BATCH)
        blank = QPixmap(self.sheet.iconSize())
        blank.fill(QColor(theme().panel))
        for _ in seeds:
            item = QListWidgetItem(QIcon(blank), "…", self.sheet)
            item.setFlags(Qt.ItemFlag.NoItemFlags)
        self.sheet.scrollToBottom()
        work = partial(generate_each, STYLES[self.styles.currentIndex()], self.difficulty.currentIndex() + 1, seeds)
        self.job.run(lambda: work)
        self.state.setText("Generating…")
        self._update_buttons()

    def _add(self, made: Generated) -> None:
        item, level = self.sheet.item(made.seed - 1), made.level
        self._made[made.seed] = Template(level.name, hint_of(level), level, made.run) if level else None
        item.setText(f"Seed {made.seed}" + " gave no good level" * (level is None))
        if level:
            item.setIcon(self.sheet.thumbnail(level))
            item.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable)
            if self.chosen is None:
                self.sheet.setCurrentItem(item)
        self._update_buttons()

    def _end(self, news: str = "Each level comes with a winning run. A seed always gives the same level.") -> None:
        while self.sheet.count() > len(self._made):
            self.sheet.takeItem(self.sheet.count() - 1)
        self.state.setText(news)
        self._update_buttons()

    def _update_buttons(self) -> None:
        self.more.setVisible(self.job.task is None)
        self.stop.setVisible(self.job.task is not None)
        for button in self.buttons.values():
            button.setEnabled(self.chosen is not None)

    def run(self) -> Template | None:
        accepted = self.is_accepted()
        self.job.stop()
        return self.chosen if accepted else None
