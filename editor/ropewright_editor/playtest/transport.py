"""The bar under the game: which attempt, where in it, and how fast."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction, QMouseEvent
from PySide6.QtWidgets import QComboBox, QSlider, QStyle, QStyleOptionSlider, QWidget

from ropewright_editor.look.layouts import Stretch, hbox, vbox
from ropewright_editor.look.widgets import action_button, plain_tip
from ropewright_editor.playtest.captions import summary
from ropewright_editor.playtest.ghost import Ghost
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
    attempt_chosen = Signal(Recording)

    def __init__(self) -> None:
        super().__init__()
        self.attempts, self.slider, self.speed = QComboBox(), _Scrubber(Qt.Orientation.Horizontal), QComboBox()
        self.attempts.setPlaceholderText("Attempts")
        self.attempts.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.attempts.setMinimumContentsLength(9)
        self.speed.addItems([f"{speed:g}×" for speed in SPEEDS])
        self.speed.setCurrentIndex(SPEEDS.index(1))
        self._recordings: list[Recording] = []
        self._time_row, self._choice_row = hbox(Stretch(self.slider), self.speed), hbox(Stretch(self.attempts))
        vbox(self._time_row, self._choice_row, on=self, margins=(8, 2, 6, 2), spacing=1)
        for widget, name in ((self.attempts, "Earlier attempts"), (self.slider, "Rewind"), (self.speed, "Speed")):
            widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the keys stay with the game
            widget.setAccessibleName(name)
            widget.setToolTip(name)
        self.attempts.currentTextChanged.connect(lambda text: self.attempts.setToolTip(plain_tip(text or "Attempts")))
        self.slider.valueChanged.connect(self.seek_requested)
        self.attempts.activated.connect(lambda place: self.attempt_chosen.emit(self._recordings[place]))

    def add_buttons(self, before: list[QAction], after: list[QAction]) -> None:
        """Add a button for each action: `before` ahead of the slider, and `after` behind the list of attempts."""
        for place, action in enumerate(before):
            self._time_row.insertWidget(place, action_button(action))
        for action in after:
            self._choice_row.addWidget(action_button(action))

    def show_attempts(self, ghost: Ghost) -> None:
        attempts = ghost.attempts
        self._recordings = list(attempts.values())[::-1]
        self.attempts.clear()
        for number, attempt in reversed(attempts.items()):
            role = " (pinned)" if attempt is ghost.pinned else " (ghost)" if attempt is ghost.recording else ""
            self.attempts.addItem(f"{number}: {summary(attempt.outcome)}{role}")
        self.attempts.view().setMinimumWidth(self.attempts.view().sizeHintForColumn(0) + 24)
        self.attempts.setEnabled(bool(attempts))

    def show_position(self, recording: Recording | None, tick: int) -> None:
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(recording.last_tick if recording else 0)
            self.slider.setValue(tick)
        self.slider.setEnabled(recording is not None)

    def show_choice(self, recording: Recording | None) -> None:
        self.attempts.setCurrentIndex(self._recordings.index(recording) if recording in self._recordings else -1)
