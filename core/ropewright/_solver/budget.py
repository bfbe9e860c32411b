"""The time that a search may take."""

from collections.abc import Callable
from math import inf
from time import monotonic

from ropewright._model.progress import report

_REPORT_EVERY = 0.5  # seconds


class OutOfTime(Exception):
    pass


class Budget:
    def __init__(self, seconds: float = inf, tell: Callable[[str], None] | None = None) -> None:
        self.activity = "laying out the free space"
        self._began, self._seconds, self._tell = monotonic(), seconds, tell
        self._next_report = _REPORT_EVERY

    def check(self) -> None:
        """Raises OutOfTime."""
        report()
        spent = monotonic() - self._began
        if spent > self._seconds:
            raise OutOfTime
        if self._tell and spent > self._next_report:
            self._next_report = spent + _REPORT_EVERY
            self._tell(f"{spent:.0f} s of {self._seconds:g}: {self.activity}")
