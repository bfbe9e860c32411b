"""The bar under the game: which run, where in it, and how fast."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction, QMouseEvent
from PySide6.QtWidgets import QComboBox, QSlider, QStyle, QStyleOptionSlider, QWidget

from ropewright_editor.look.layouts import Stretch, hbox, vbox
from ropewright_editor.look.widgets import action_button, plain_tip
from ropewright_editor.playtest.captions import summary
from ropewright_editor.playtest.level_runs import LevelRuns
from ropewright_editor.playtest.recording import Recording

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0)


class _Scrubber(QSlider):
    """A slider that goes straight to where it is clicked."""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        option = QStyleOptionSlider()
        self.initStyleOption(option)
        grip = self.style().pixelMetric(QStyle.PixelMetric.PM_SliderLength, option, self)
        along = round(event.position().x()) - grip // 2
        self.setValue(QStyle.sliderValueFromPosition(0, self.maximum(), along, self.width() - grip))
        super().mousePressEvent(event)


class Transport(QWidget):
    seek_requested = Signal(int)
    recording_chosen = Signal(Recording)
    winning_run_chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.runs, self.slider, self.speed = QComboBox(), _Scrubber(Qt.Orientation.Horizontal), QComboBox()
        self.runs.setPlaceholderText("Runs")
        self.runs.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.runs.setMinimumContentsLength(9)
        self.speed.addItems([f"{speed:g}×" for speed in SPEEDS])
        self.speed.setCurrentIndex(SPEEDS.index(1))
        self._recordings: list[Recording | None] = []  # None stands for the winning run.
        self._time_row, self._choice_row = hbox(Stretch(self.slider), self.speed), hbox(Stretch(self.runs))
        vbox(self._time_row, self._choice_row, on=self, margins=(8, 2, 6, 2), spacing=1)
        for widget, name in ((self.runs, "Earlier runs"), (self.slider, "Rewind"), (self.speed, "Speed")):
            widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the keys stay with the game
            widget.setAccessibleName(name)
            widget.setToolTip(name)
        self.runs.currentTextChanged.connect(lambda text: self.runs.setToolTip(plain_tip(text or "Runs")))
        self.slider.valueChanged.connect(self.seek_requested)
        self.runs.activated.connect(self._choose)

    def add_buttons(self, before: list[QAction], after: list[QAction]) -> None:
        """Add a button for each action: `before` ahead of the slider, and `after` behind the list of runs."""
        for place, action in enumerate(before):
            self._time_row.insertWidget(place, action_button(action))
        for action in after:
            self._choice_row.addWidget(action_button(action))

    def show_runs(self, runs: LevelRuns, shown: Recording | None) -> None:
        """List the winning run and the recordings, the latest first, and choose the one that is shown."""
        self._recordings = [None] * (runs.winning is not None)
        self.runs.clear()
        self.runs.addItems(["Winning run"] * len(self._recordings))
        for number, recording in reversed(runs.recordings.items()):
            self._recordings.append(recording)
            self.runs.addItem(f"Run {number}: {summary(recording.outcome)}" + " (pinned)" * (recording is runs.pinned))
        self.runs.view().setMinimumWidth(self.runs.view().sizeHintForColumn(0) + 24)
        self.runs.setEnabled(bool(self._recordings))
        if shown in runs.recordings.values():
            self.runs.setCurrentIndex(self._recordings.index(shown))
        else:
            self.runs.setCurrentIndex(0 if shown and runs.is_replay(shown) else -1)

    def _choose(self, place: int) -> None:
        if recording := self._recordings[place]:
            self.recording_chosen.emit(recording)
        else:
            self.winning_run_chosen.emit()

    def show_position(self, recording: Recording | None, tick: int) -> None:
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(recording.last_tick if recording else 0)
            self.slider.setValue(tick)
        self.slider.setEnabled(recording is not None)
