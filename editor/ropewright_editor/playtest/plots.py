"""Plots of a run on one time axis. A click or a drag on them seeks."""

from array import array
from collections import defaultdict
from itertools import cycle

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent

from ropewright._api.objects import KINDS, TICKS_PER_SECOND
from ropewright._api.play import DANGER_HORIZON
from ropewright_editor.look.appearance import appearance, theme
from ropewright_editor.look.icons import kind_colour
from ropewright_editor.look.theme import faded
from ropewright_editor.playtest.recording import Recording
from ropewright_editor.progress import let_window_paint

_SPAN_STEP = 10  # seconds by which the time axis grows
_BUCKETS = 400  # about one for each pixel across
_MOST_MARKS = 60  # of one kind
_PLOTS = {"rope": ("rope, px", "rope"), "bends": ("bends", "accent"), "danger": ("gap to danger, px", "danger")}
_HEIGHTS = {"rope": 4, "bends": 2, "danger": 4}  # in proportion
_AXIS_HEIGHT = 2  # in the same proportion
_KIND_EVENTS = {name: kind.rules.event for name, kind in KINDS.items() if kind.rules and kind.rules.event}
_OWN_EVENTS = {"edit": ("■", "muted"), "hit": ("✖", "danger"), "lost": ("✖", "danger"), "won": ("★", "goal")}
_SYMBOLS = dict(_KIND_EVENTS.values()) | {event: symbol for event, (symbol, _) in _OWN_EVENTS.items()}
_SHAPES = {"◆": "d", "▼": "t", "▲": "t1", "●": "o", "■": "s", "✖": "x", "★": "star"}  # as pyqtgraph names them


def decimated(column: "array[float]") -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Seconds and values. A long series keeps the least and the greatest of each bucket, so no spike is lost."""
    values = np.array(column, dtype=np.float64)
    if len(values) <= 2 * _BUCKETS:
        return np.arange(len(values), dtype=np.float64) / TICKS_PER_SECOND, values
    starts = np.arange(0, len(values), -(-len(values) // _BUCKETS))
    extremes = np.column_stack([np.minimum.reduceat(values, starts), np.maximum.reduceat(values, starts)])
    return np.repeat(starts, 2) / TICKS_PER_SECOND, extremes.ravel()


class Plots(pg.GraphicsLayoutWidget):  # type: ignore[misc]
    seek_requested = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        legend = "   ".join(f"{symbol} {event}" for event, symbol in _SYMBOLS.items())
        self.setToolTip(f"Click or drag to go to a moment.\n{legend}")
        self.ci.setContentsMargins(0, 4, 12, 0)
        self.ci.setSpacing(5)
        self.panels, self.curves, self._titles, self._playheads = {}, {}, {}, []
        self._peaks, self._turns = dict.fromkeys(_PLOTS, 0.0), cycle((*_PLOTS, "marks"))
        for row, (name, (title, _)) in enumerate(_PLOTS.items()):
            panel = self.panels[name] = self.addPlot(row=row, col=0, enableMenu=False)
            panel.setMouseEnabled(x=False, y=False)
            panel.hideButtons()
            panel.getAxis("left").setWidth(46)
            panel.showAxis("bottom", name == "danger")
            panel.getAxis("bottom").tickStrings = lambda values, *_: [f"{value:g} s" for value in values]
            self.ci.layout.setRowStretchFactor(row, _HEIGHTS[name])
            self.curves[name] = panel.plot()
            self._titles[name] = pg.TextItem(title, anchor=(1, 0))
            self._playheads.append(panel.addLine(x=0))
            panel.addItem(self._titles[name], ignoreBounds=True)
            let_window_paint()  # a panel takes 30 ms to build
        self.limit_line = self.panels["rope"].addLine(y=0)
        self.limit_curve = self.panels["rope"].plot(connect="finite")  # takes its place once the limit has changed
        self._top_limit: float | None = None  # the greatest on that curve, or None while it is not shown
        self.marks = pg.ScatterPlotItem(size=9, pen=None)
        self.panels["danger"].addItem(self.marks)
        self.shown: tuple[str, ...] = tuple(_PLOTS)
        self._tops: dict[str, float] = {}  # The greatest value on each plot's axis.
        self._framed: object = None
        self._marked: object = None
        self._apply_theme()
        appearance().changed.connect(self._apply_theme)

    def _apply_theme(self) -> None:
        colours = theme()
        self.setBackground(colours.panel)
        for name, panel in self.panels.items():
            panel.getViewBox().setBackgroundColor(colours.field)
            for side in ("left", "bottom"):
                panel.getAxis(side).setPen(colours.border)
                panel.getAxis(side).setTextPen(colours.muted)
            self.curves[name].setPen(getattr(colours, _PLOTS[name][1]))  # 1 px: a wider pen is thirty times slower
            self._titles[name].setColor(colours.muted)
        for playhead in self._playheads:
            playhead.setPen(faded(colours.text, 0.7))
        self.limit_line.setPen(colours.danger, style=Qt.PenStyle.DashLine)
        self.limit_curve.setPen(colours.danger, style=Qt.PenStyle.DashLine)
        # pyqtgraph draws a symbol anew for each brush that it has not seen, however alike.
        self._brushes = {event: pg.mkBrush(getattr(colours, colour)) for event, (_, colour) in _OWN_EVENTS.items()}
        self._brushes |= {event: pg.mkBrush(kind_colour(colours, kind)) for kind, (event, _) in _KIND_EVENTS.items()}
        self._marked = None

    def show_recording(self, recording: Recording, limit: float | None) -> None:
        for name in self.shown:
            self._show_series(recording, name)
        self._frame(recording, limit)
        self._mark(recording)

    def show_next_part(self, recording: Recording, limit: float | None) -> None:
        """Update one part of the plots. During play they take turns, so that no frame pays for them all."""
        name = next(self._turns)
        if name not in self.curves:
            self._mark(recording)
            return
        if name in self.shown:
            self._show_series(recording, name)
            self._frame(recording, limit)

    def _show_series(self, recording: Recording, name: str) -> None:
        seconds, values = decimated(recording.series[name])
        self.curves[name].setData(seconds, values)
        self._peaks[name] = float(values.max())
        if name == "rope":
            self._show_limits(recording)

    def _show_limits(self, recording: Recording) -> None:
        """Draw the rope's limit as steps if it changed during the run. There is a gap while the rope is unlimited."""
        limits = np.array(recording.series["limit"], dtype=np.float64)
        steps = np.flatnonzero(limits[1:] != limits[:-1])
        self._top_limit = float(limits[np.isfinite(limits)].max()) if len(steps) else None
        self.limit_curve.setVisible(bool(len(steps)))
        if len(steps):
            ticks = np.unique([0, *steps, *(steps + 1), len(limits) - 1])
            self.limit_curve.setData(ticks / TICKS_PER_SECOND, np.where(np.isfinite(limits), limits, np.nan)[ticks])

    def choose(self, *, has_rope: bool, has_dangers: bool) -> None:
        """Show only the plots that have something to say about such a level."""
        shown = ("rope", "bends") * has_rope + ("danger",) * has_dangers
        if shown == self.shown:
            return
        for name in self.shown:
            self.removeItem(self.panels[name])
        if self.shown:
            self.panels[self._marked_plot].removeItem(self.marks)
        self.shown, self._framed, self._marked = shown, None, None
        for row, name in enumerate(_PLOTS):
            self.ci.layout.setRowStretchFactor(row, _HEIGHTS[name] * (name in shown))
            if name in shown:
                self.addItem(self.panels[name], row=row, col=0)
                self.panels[name].showAxis("bottom", name == shown[-1])
        if shown:
            self.panels[self._marked_plot].addItem(self.marks)

    @property
    def share(self) -> float:
        """The share of the height of all three plots that those which are shown need."""
        return (_AXIS_HEIGHT + sum(_HEIGHTS[name] for name in self.shown)) / (_AXIS_HEIGHT + sum(_HEIGHTS.values()))

    @property
    def _marked_plot(self) -> str:
        return "danger" if "danger" in self.shown else "rope"

    def show_tick(self, tick: int | None) -> None:
        """Move the playheads to this tick. None hides them, since during play the curves end at the present."""
        for playhead in self._playheads:
            playhead.setVisible(tick is not None)
            playhead.setValue((tick or 0) / TICKS_PER_SECOND)

    def _frame(self, recording: Recording, limit: float | None) -> None:
        """Fit the axes to the recording. They change in steps, since they are slow to lay out."""
        span, peaks = (recording.last_tick // (_SPAN_STEP * TICKS_PER_SECOND) + 1) * _SPAN_STEP, self._peaks
        limit, most = (limit, limit) if self._top_limit is None else (None, self._top_limit)
        rope_top = most if most and most >= peaks["rope"] else (peaks["rope"] // 200 + 1) * 200
        tops = {"rope": rope_top, "bends": (peaks["bends"] // 4 + 1) * 4, "danger": DANGER_HORIZON}
        if self._framed == (span, limit, tops):
            return
        self._framed, self._tops = (span, limit, tops), tops
        self.limit_line.setVisible(limit is not None)
        self.limit_line.setValue(limit or 0)
        for name, top in tops.items():
            self.panels[name].setRange(xRange=(0, span), yRange=(-0.05 * top, 1.4 * top), padding=0)
            self.panels[name].getAxis("left").setTicks([[(top, f"{top:.0f}")]])
            self._titles[name].setPos(span, top * (1.55 if name == "bends" else 1))

    def _mark(self, recording: Recording) -> None:
        top = self._tops[self._marked_plot]
        key = id(recording), len(recording.marks), recording.marks[-1:], top
        if key == self._marked:
            return
        self._marked, spots, by_kind = key, [], defaultdict[str, list[int]](list)
        for mark in recording.marks:
            by_kind[mark.kind].append(mark.tick)
        for kind, symbol in _SYMBOLS.items():
            ticks, brush = by_kind[kind], self._brushes[kind]
            for tick in ticks[:: len(ticks) // _MOST_MARKS + 1]:
                place = tick / TICKS_PER_SECOND, 1.2 * top
                spots.append({"pos": place, "symbol": _SHAPES[symbol], "brush": brush, "data": kind})
        self.marks.setData(spots)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            at = self.panels[self._marked_plot].getViewBox().mapSceneToView(self.mapToScene(event.position().toPoint()))
            self.seek_requested.emit(round(at.x() * TICKS_PER_SECOND))
