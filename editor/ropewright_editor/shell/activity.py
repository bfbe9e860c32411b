"""The status line's sign of slow work in the background, with a button that cancels it."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from ropewright_editor.background import Analysis
from ropewright_editor.look.layouts import hbox
from ropewright_editor.look.widgets import icon_button, text_label
from ropewright_editor.progress import show_share

_EVERY_MS = 200


class Activity(QWidget):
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
