"""The slider that previews movers without playing."""

from math import ceil

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSlider, QWidget

from ropewright import LevelObject
from ropewright._api.objects import TICKS_PER_SECOND, motion_of, mover_of, spin_of
from ropewright_editor.document.change import Change
from ropewright_editor.document.document import Document
from ropewright_editor.document.index import MOVES
from ropewright_editor.look.layouts import NO_MARGINS, hbox
from ropewright_editor.look.widgets import text_label

_SLIDER_WIDTH = 150  # screen px
_LEAST_TICKS = 10 * TICKS_PER_SECOND
_MOST_TICKS = 3600 * TICKS_PER_SECOND


def _cycle_ticks(thing: LevelObject) -> int:
    """Return the ticks that the object takes for its path or for one turn, whichever is longer."""
    spin = spin_of(thing)
    turn = min(_MOST_TICKS, 360 * TICKS_PER_SECOND / abs(spin.speed)) if spin and spin.speed else 0
    return max(mover_of(thing).track.cycle_ticks, ceil(turn))


def _rhythm_of(thing: LevelObject) -> object:
    """Return all that the length of the object's cycle depends on, which its copies share."""
    motion, spin = motion_of(thing), spin_of(thing)
    return motion and (motion.path, motion.smooth, motion.mode, motion.speed, motion.pause), spin and spin.speed


class Timeline(QWidget):
    """A slider that covers the longest cycle in the level. Its parts are hidden while nothing moves."""

    tick_changed = Signal(int)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName("Preview time")
        self.slider.setToolTip("Shows where moving objects are at this time, as if their conditions held")
        self.slider.setPageStep(TICKS_PER_SECOND)
        self._clock = text_label(role="muted")
        self._clock.setMinimumWidth(self.fontMetrics().horizontalAdvance("000.00 s"))
        self.slider.setFixedWidth(_SLIDER_WIDTH)
        self._parts = text_label("Movers at", "muted"), self.slider, self._clock
        hbox(*self._parts, on=self, margins=NO_MARGINS)
        self.slider.valueChanged.connect(self._show_tick)
        document.changed.connect(self._follow_change)
        self._cover_cycles()
        self._show_tick(0)

    def _show_tick(self, tick: int) -> None:
        self._clock.setText(f"{tick / TICKS_PER_SECOND:.2f} s")
        self.tick_changed.emit(tick)

    def _follow_change(self, change: Change) -> None:
        if change.is_sweeping or any(
            motion_of(entry.thing) or spin_of(entry.thing)
            for entry in (*change.before.values(), *change.after.values())
        ):
            self._cover_cycles()

    def _cover_cycles(self) -> None:
        movers = {_rhythm_of(thing): thing for thing in self._document.having(MOVES).things}
        cycles = list(map(_cycle_ticks, movers.values()))
        self.slider.setMaximum(min(_MOST_TICKS, max([_LEAST_TICKS, *cycles])))
        self.setEnabled(bool(cycles))
        for part in self._parts:
            part.setVisible(bool(cycles))
