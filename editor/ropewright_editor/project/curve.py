"""The game's difficulty curve, in a strip under the canvas."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ropewright_editor.drawing.strokes import pen, use
from ropewright_editor.jobs.searches import CAVEAT
from ropewright_editor.look.appearance import theme
from ropewright_editor.look.layouts import NO_MARGINS, Stretch, hbox, vbox
from ropewright_editor.look.theme import faded
from ropewright_editor.look.widgets import FittedLabel, counted, plain_tip, sentence, text_button
from ropewright_editor.project.difficulty import Difficulties, Difficulty

_HEIGHT, _DOT, _LABEL_WIDTH = 100, 3.5, 24  # screen px
_SCORES = range(1, 6)


class CurvePlot(QWidget):
    """The plot of difficulty, with a dot for each level: hollow if out of date, and a question mark if unrated."""

    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.points: Sequence[tuple[str, Difficulty]] = ()  # each with its level's name
        self.place: int | None = None
        self.setMinimumHeight(_HEIGHT)
        self.setAccessibleName("The difficulty of each level")

    @property
    def _area(self) -> QRectF:
        return QRectF(self.rect()).adjusted(_LABEL_WIDTH, 8, -12, -self.fontMetrics().height() - 6)

    def spot(self, place: int, score: float) -> QPointF:
        area = self._area
        x = area.left() + area.width() * (place + 0.5) / len(self.points)
        return QPointF(x, area.bottom() - area.height() * (score - _SCORES[0]) / (_SCORES[-1] - _SCORES[0]))

    def _place_at(self, x: float) -> int:
        return min(range(len(self.points)), key=lambda place: abs(self.spot(place, 1).x() - x))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.points:
            self.chosen.emit(self._place_at(event.position().x()))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.points:
            name, point = self.points[place := self._place_at(event.x())]
            self.setToolTip(plain_tip(f"{place + 1}. {name}\n{sentence(point.words)}"))
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.points:
            with QPainter(self) as painter:
                self._draw_axes(painter)
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self._draw_curve(painter)

    def _write(self, painter: QPainter, centre: QPointF, text: str) -> None:
        use(painter, pen(theme().muted))
        painter.drawText(QRectF(centre, centre).adjusted(-30, -20, 30, 20), Qt.AlignmentFlag.AlignCenter, text)

    def _draw_axes(self, painter: QPainter) -> None:
        area, step = self._area, self._area.width() / len(self.points)
        if self.place is not None:
            band = QRectF(area.left() + step * self.place, 0, step, self.height())
            painter.fillRect(band, faded(theme().accent, 0.14))
        for score in _SCORES:
            y = self.spot(0, score).y()
            use(painter, pen(theme().border))
            painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y))
            if score % 2:
                self._write(painter, QPointF(area.left() - 11, y), str(score))
        for place in range(0, len(self.points), ceil(_LABEL_WIDTH / max(step, 0.01))):
            self._write(
                painter, QPointF(self.spot(place, 1).x(), (area.bottom() + self.height()) / 2 + 1), f"{place + 1}"
            )

    def _draw_curve(self, painter: QPainter) -> None:
        scores = (point.rating.difficulty for _, point in self.points)
        spots = [None if score is None else self.spot(place, score) for place, score in enumerate(scores)]
        use(painter, pen(theme().accent, 2))
        for one, other in pairwise(spots):
            if one is not None and other is not None:
                painter.drawLine(one, other)
        for place, (spot, (_, point)) in enumerate(zip(spots, self.points, strict=True)):
            if spot is None:
                self._write(painter, self.spot(place, 1.5), "?")
            else:
                use(painter, pen(theme().accent, 1.5), theme().panel if point.is_stale else theme().accent)
                painter.drawEllipse(spot, _DOT, _DOT)


class CurveBox(QWidget):
    def __init__(self, difficulties: Difficulties) -> None:
        super().__init__()
        self._difficulties = difficulties
        self.plot, self.caption, self.caveat = CurvePlot(), FittedLabel(), FittedLabel()
        self.caption.setFixedHeight(self.fontMetrics().height())
        self.caveat.setText(CAVEAT)
        self.caveat.setProperty("role", "muted")
        self.caveat.setContentsMargins(12, 0, 6, 2)
        self.caveat.setFixedHeight(self.fontMetrics().height() + 3)
        self.caveat.setAlignment(Qt.AlignmentFlag.AlignBottom)
        self.rate, self.cancel = text_button("Rate", difficulties.rate), text_button("Cancel", difficulties.job.cancel)
        top = hbox(Stretch(self.caption), self.rate, self.cancel, margins=(12, 0, 6, 0), spacing=4)
        vbox(top, Stretch(self.plot), self.caveat, on=self, margins=NO_MARGINS, spacing=0)

    def show_curve(self, points: Sequence[tuple[str, Difficulty]], place: int | None) -> None:
        difficulties, is_running = self._difficulties, self._difficulties.job.task is not None
        lacking = sum(point.is_stale or point.rating.difficulty is None for _, point in points)
        if is_running:
            news = f"Rating {difficulties.under_way.name if difficulties.under_way else 'the levels'}…"
        elif difficulties.fault:
            news = sentence(f"the rating stopped: {difficulties.fault}")
        elif lacking:
            news = f"{counted(lacking, 'level')} changed or unrated"
        else:
            news = "Difficulty" if place is None else f"Difficulty {points[place][1].words}"
        self.caption.setText(news)
        self.cancel.setVisible(is_running)
        self.rate.setVisible(bool(lacking) and not is_running)
        self.plot.points, self.plot.place = points, place
        self.plot.update()
