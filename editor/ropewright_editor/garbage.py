"""Collects garbage on the window's thread alone. Qt crashes if another thread happens to free one of its objects."""

import gc
import sys
from functools import cache

from PySide6.QtCore import QCoreApplication, QTimer

_EVERY_MS = 100
_QUIET_BEATS = 30  # without much being made, after which the designer is taken to have paused
_GROWTH = 3
_LEAST_BLOCKS = 2_000_000  # about 150 MB


class _Collector(QTimer):
    def __init__(self) -> None:
        super().__init__(QCoreApplication.instance(), interval=_EVERY_MS)
        self._kept = sys.getallocatedblocks()  # after the last full collection
        self._quiet = 0  # beats
        self.timeout.connect(self._collect)
        self.start()

    def _collect(self) -> None:
        """Collect garbage. A full collection halts the window, so it waits for much growth and an idle moment."""
        self._quiet += 1
        if gc.get_count()[0] > gc.get_threshold()[0]:
            gc.collect(1)
            self._quiet = 0
        elif self._quiet > _QUIET_BEATS and sys.getallocatedblocks() > max(_LEAST_BLOCKS, _GROWTH * self._kept):
            gc.collect()
            self._kept = sys.getallocatedblocks()


@cache
def collect_on_this_thread() -> QTimer:
    """Collect garbage on this thread alone from now on. Call it before starting another thread."""
    gc.disable()
    return _Collector()
