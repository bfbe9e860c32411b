"""The bar under the game: which attempt, where in it, and how fast."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QMouseEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QSlider, QStyle, QStyleOptionSlider, QToolButton, QWidget

from ropewright_editor.playtest.captions import summary
from ropewright_editor.playtest.recording import Recording

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0)


class _Scrubber(QSlider):
    """Goes straight to where it is clicked."""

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
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(8, 3, 6, 3)
        self._row.setSpacing(3)
        for widget, name in ((self.attempts, "Earlier attempts"), (self.slider, "Rewind"), (self.speed, "Speed")):
            widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the keys stay with the game
            widget.setAccessibleName(name)
            widget.setToolTip(name)
            self._row.addWidget(widget, int(widget is self.slider))
        self.slider.valueChanged.connect(self.seek_requested)
        self.attempts.activated.connect(lambda place: self.attempt_chosen.emit(self._recordings[place]))

    def add_buttons(self, before: list[QAction], after: list[QAction]) -> None:
        for action in (*before, *after):
            button = QToolButton()
            button.setDefaultAction(action)
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self._row.insertWidget(self._row.indexOf(self.slider) if action in before else -1, button)

    def show_attempts(self, attempts: dict[int, Recording]) -> None:
        self._recordings = list(attempts.values())[::-1]
        self.attempts.clear()
        self.attempts.addItems([f"{number}: {summary(attempts[number].outcome)}" for number in reversed(attempts)])
        self.attempts.view().setMinimumWidth(self.attempts.view().sizeHintForColumn(0) + 24)
        self.attempts.setEnabled(bool(attempts))

    def show_position(self, recording: Recording | None, tick: int) -> None:
        self.slider.blockSignals(True)
        self.slider.setMaximum(recording.last_tick if recording else 0)
        self.slider.setValue(tick)
        self.slider.blockSignals(False)
        self.slider.setEnabled(recording is not None)
        self.attempts.setCurrentIndex(self._recordings.index(recording) if recording in self._recordings else -1)
