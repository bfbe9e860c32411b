"""Collects garbage on the window's thread alone. Qt crashes if another thread happens to free one of its objects."""

import gc
from functools import cache

from PySide6.QtCore import QCoreApplication, QTimer

_EVERY_MS = 250


class _Collector(QTimer):
    def __init__(self) -> None:
        super().__init__(QCoreApplication.instance(), interval=_EVERY_MS)
        self._kept = self._old = 0  # the objects that outlived the last full collection, and the old ones now
        self.timeout.connect(self._collect)
        self.start()

    def _collect(self) -> None:
        """It goes through the old objects only once they have doubled, and at a quiet moment."""
        if gc.get_count()[0] > gc.get_threshold()[0]:
            young = len(gc.get_objects(0))
            self._old += young - gc.collect(1)
            self._kept = self._kept or self._old
        elif self._old > 2 * self._kept:
            gc.collect()
            self._kept = self._old = len(gc.get_objects(2))


@cache
def collect_on_this_thread() -> QTimer:
    """From now on. Call it before starting another thread."""
    gc.disable()
    return _Collector()
