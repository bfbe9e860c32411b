"""The live plot of the rope's length against its limit."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt

from ropewright._model.motion import TICKS_PER_SECOND
from ropewright_editor.look.appearance import appearance, theme
from ropewright_editor.look.theme import faded

_WINDOW = 20  # seconds in view


class RopePlot(pg.PlotWidget):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(enableMenu=False)
        self.setMouseEnabled(x=False, y=False)
        self.hideButtons()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.getPlotItem().setContentsMargins(4, 10, 14, 2)
        self.curve = self.plot(fillLevel=0)
        self.limit_line = pg.InfiniteLine(angle=0, label="limit {value:g} px", labelOpts={"position": 0.86})
        self.addItem(self.limit_line)
        self._apply_theme()
        appearance().changed.connect(self._apply_theme)

    def _apply_theme(self) -> None:
        colours = theme()
        self.setBackground(colours.panel)
        for side, title in (("left", "rope, px"), ("bottom", "")):
            axis = self.getAxis(side)
            axis.setPen(colours.border)
            axis.setTextPen(colours.muted)
            axis.enableAutoSIPrefix(False)
            axis.setLabel(title, color=colours.muted)
        self.getAxis("bottom").tickStrings = lambda values, *_: [f"{value:g} s" for value in values]
        self.curve.setPen(colours.rope)  # 1 px wide: a wider pen is thirty times slower
        self.curve.setFillBrush(faded(colours.rope, 0.16))
        self.limit_line.setPen(colours.danger, style=Qt.PenStyle.DashLine)
        self.limit_line.label.setColor(colours.danger)

    def show_lengths(self, lengths: Sequence[float], limit: float | None) -> None:
        """`lengths` holds one for each tick since the start."""
        first = max(0, len(lengths) - _WINDOW * TICKS_PER_SECOND)
        shown = np.asarray(lengths[first:])
        self.curve.setData(np.arange(first, len(lengths)) / TICKS_PER_SECOND, shown)
        self.limit_line.setVisible(limit is not None)
        self.limit_line.setValue(limit or 0)
        left = first / TICKS_PER_SECOND
        self.setRange(xRange=(left, left + _WINDOW), yRange=(0, 1.15 * (limit or max(100, shown.max()))), padding=0)
