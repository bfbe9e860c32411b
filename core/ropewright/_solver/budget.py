"""The time that a search may take."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from math import inf
from threading import Thread
from time import monotonic
from typing import TypeVar

from ropewright._model.progress import LISTENER, report

T = TypeVar("T")
_REPORT_EVERY = 0.5  # seconds
_LOOK_EVERY = 0.05  # seconds


class OutOfTime(Exception):
    pass


class Budget:
    """A time limit for a search, which also tells of its progress."""

    def __init__(self, seconds: float = inf, tell: Callable[[str], None] | None = None) -> None:
        self.activity = "laying out the free space"
        self._began, self.seconds, self._tell = monotonic(), seconds, tell
        self._next_report = _REPORT_EVERY

    @property
    def excuse(self) -> str:
        return f"the budget of {self.seconds:g} s ran out while {self.activity}"

    @contextmanager
    def running(self) -> Iterator[None]:
        """Make each `report` on this thread raise OutOfTime once the time is spent."""
        outer = LISTENER.get()

        def check(_: float | None) -> None:
            if outer:
                outer(None)
            if (spent := monotonic() - self._began) > self.seconds:
                raise OutOfTime
            if self._tell and spent > self._next_report:
                self._next_report = spent + _REPORT_EVERY
                self._tell(f"{spent:.0f} s of {self.seconds:g}: {self.activity}")

        token = LISTENER.set(check)
        try:
            yield
        finally:
            LISTENER.reset(token)


def call_cancellably(call: Callable[[], T]) -> T:
    """Run one long library call on another thread. It cannot be stopped, so a cancel only ends the wait."""
    future: Future[T] = Future()

    def work() -> None:
        try:
            future.set_result(call())
        except BaseException as error:
            future.set_exception(error)

    Thread(target=work, daemon=True).start()
    while not wait([future], _LOOK_EVERY).done:
        report()
    return future.result()
