"""The Review panel: a level's difficulty with its parts, and what may be amiss with it."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QCheckBox, QListWidget, QListWidgetItem, QSizePolicy, QWidget

from ropewright import Finding, Rating
from ropewright_editor.jobs.searches import CAVEAT, Review
from ropewright_editor.look.appearance import theme
from ropewright_editor.look.icons import icon
from ropewright_editor.look.layouts import Stretch, hbox, vbox
from ropewright_editor.look.widgets import FittedLabel, counted, plain_tip, restyle, sentence, text_button, text_label

_TITLES = {"shortcut": "Shortcut", "dead-weight": "Dead weight", "dead-checkpoint": "Trap", "stale-run": "Stale run"}
_SCORES_WIDTH = 320  # screen px


def _parts(rating: Rating) -> str:
    if rating.difficulty is None:
        return ""
    routes, bot = "there is no rope or signal to puzzle over", "there is nothing to dodge or to time"
    if rating.routes_tried:
        routes = f"{rating.routes_failed} of {counted(rating.routes_tried, 'plausible route')} fail"
    if rating.win_rate is not None:
        bot = f"the bot wins {rating.win_rate:.0%} of its plays"
    return f"Puzzle {rating.puzzle:.1f}: {routes}.\nDexterity {rating.dexterity:.1f}: {bot}."


def _grounds(review: Review) -> str:
    if review.rating.unfinished:
        return sentence(f"not complete: {review.rating.unfinished}")
    if review.intended:
        return f"The intended win is {review.intended}."
    return "Win the level yourself first, and shortcuts are looked for too."


class ReviewPanel(QWidget):
    finding_chosen = Signal(Finding)

    def __init__(self, on_start: Callable[[], None], on_cancel: Callable[[], None]) -> None:
        super().__init__()
        self._findings: tuple[Finding, ...] = ()
        self.difficulty, self.parts = text_label(role="title"), text_label(wrap=True)
        self.caveat, self.state = text_label(CAVEAT, "muted", wrap=True), FittedLabel()
        self.state.setFixedHeight(self.fontMetrics().height())
        self.deaths = QCheckBox("Deaths")
        self.deaths.setToolTip("Where the bot died: red, and lighter where it did more often")
        self.deaths.setChecked(True)
        self.start, self.cancel = text_button("Review", on_start), text_button("Cancel", on_cancel)
        self.list = QListWidget()
        self.list.setAccessibleName("The findings")
        self.list.setWordWrap(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setStyleSheet("QListView::item { padding: 3px; }")
        self.list.setMinimumHeight(6 * self.fontMetrics().height() + 24)
        self.list.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.list.itemClicked.connect(self._choose)
        self.list.itemActivated.connect(self._choose)
        self.setFocusProxy(self.list)
        for label in (self.difficulty, self.parts, self.caveat):
            label.setFixedWidth(_SCORES_WIDTH)
        top = hbox(Stretch(self.state), self.deaths, self.start, self.cancel)
        scores = vbox(self.difficulty, self.parts, self.caveat, Stretch())
        vbox(top, Stretch(hbox(scores, Stretch(self.list))), on=self, margins=(12, 3, 6, 3), spacing=4)

    def _choose(self, item: QListWidgetItem) -> None:
        if self._findings:
            self.finding_chosen.emit(self._findings[self.list.row(item)])

    def show_state(self, text: str, role: str = "muted", *, is_running: bool = False) -> None:
        self.state.setText(text)
        restyle(self.state, "role", role)
        self.start.setVisible(not is_running)
        self.cancel.setVisible(is_running)

    def show_review(self, review: Review | None, *, is_stale: bool) -> None:
        rating = review.rating if review else Rating()
        self._findings = rating.findings
        self.difficulty.setText(
            "Not rated" if rating.difficulty is None else f"Difficulty {rating.difficulty:.1f} of 5"
        )
        self.parts.setText(_parts(rating))
        self.caveat.setVisible(rating.difficulty is not None)
        self.deaths.setVisible(bool(rating.deaths) and not is_stale)
        for label in (self.difficulty, self.parts):
            label.setEnabled(not is_stale)
        self.list.clear()
        for finding in rating.findings:
            text = f"{_TITLES.get(finding.code, finding.code)}: {finding.message}."
            item = QListWidgetItem(icon("play" if finding.run else "warning"), text, self.list)
            item.setToolTip(plain_tip(f"{text}\nClick to select its objects{' and play its run' * bool(finding.run)}."))
            item.setForeground(QColor(theme().muted if is_stale else theme().text))
        if review and not (rating.findings or rating.unfinished):
            note = QListWidgetItem("Nothing was found amiss.", self.list)
            note.setFlags(Qt.ItemFlag.ItemIsEnabled)
            note.setForeground(QColor(theme().muted))
        if review and is_stale:
            self.show_state("Out of date: the level has changed since.", "error")
        else:
            self.show_state(_grounds(review) if review else "A review rates the level, and looks for shortcuts.")
