"""The bar under the game: which attempt, where in it, and how fast."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QMouseEvent
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QSlider,
    QStyle,
    QStyleOptionSlider,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from ropewright_editor.look.widgets import plain_tip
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
        self._choice_row, self._time_row, rows = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        rows.setContentsMargins(8, 2, 6, 2)
        rows.setSpacing(1)
        rows.addLayout(self._time_row)
        rows.addLayout(self._choice_row)
        for widget, name in ((self.attempts, "Earlier attempts"), (self.slider, "Rewind"), (self.speed, "Speed")):
            widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the keys stay with the game
            widget.setAccessibleName(name)
            widget.setToolTip(name)
            (self._choice_row if widget is self.attempts else self._time_row).addWidget(
                widget, widget is not self.speed
            )
        self.attempts.currentTextChanged.connect(lambda text: self.attempts.setToolTip(plain_tip(text or "Attempts")))
        self.slider.valueChanged.connect(self.seek_requested)
        self.attempts.activated.connect(lambda place: self.attempt_chosen.emit(self._recordings[place]))

    def add_buttons(self, before: list[QAction], after: list[QAction]) -> None:
        """Add a button for each action: `before` ahead of the slider, and `after` behind the list of attempts."""
        for action in (*before, *after):
            button = QToolButton()
            button.setDefaultAction(action)
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            if action in before:
                self._time_row.insertWidget(self._time_row.indexOf(self.slider), button)
            else:
                self._choice_row.addWidget(button)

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
        self.slider.blockSignals(True)
        self.slider.setMaximum(recording.last_tick if recording else 0)
        self.slider.setValue(tick)
        self.slider.blockSignals(False)
        self.slider.setEnabled(recording is not None)

    def show_choice(self, recording: Recording | None) -> None:
        self.attempts.setCurrentIndex(self._recordings.index(recording) if recording in self._recordings else -1)
