"""Child processes that share many small pieces of work, so that every core is used and each child starts only once."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from contextlib import closing, suppress
from functools import partial
from threading import Event, Lock
from typing import Any, TypeVar

from ropewright import LevelError
from ropewright._api.progress import LISTENER, report
from ropewright_editor.jobs.child import Child

T = TypeVar("T")
FEW_LEVELS = 16  # So few are proved before children would have started and caught up.
_MOST_CHILDREN = 4
_LOOK_EVERY = 0.03  # seconds


def count_cores() -> int:
    """Return how many children are worth starting."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_CHILDREN)


def _without_news(work: Callable[[], T], *, progress: Callable[[Any], None]) -> T:
    return work()


class Pool:
    """A set of children, with one for each thread that calls at the same time."""

    def __init__(self, *, is_background: bool = False) -> None:
        self._is_background = is_background
        self._idle: list[Child] = []
        self._lock, self._is_closed = Lock(), False

    def call(self, work: Callable[[], T]) -> T:
        """Return or raise what a `partial` of some module's function does. If no child can do it, this thread does."""
        with suppress(LevelError):
            with self._lock:
                child = self._idle.pop() if self._idle else None
            if child is None:
                child = Child()
                if self._is_background:
                    child.give_way()
            result = child.call(partial(_without_news, work))
            with self._lock:
                if not self._is_closed:
                    self._idle.append(child)
                    return result
            child.end()
            return result
        return work()

    def close(self) -> None:
        """End the idle children now, and each of the others when its work ends."""
        with self._lock:
            idle, self._idle, self._is_closed = self._idle, [], True
        for child in idle:
            child.end()


def results_of(works: Sequence[Callable[[], T]]) -> Iterator[T]:
    """Yield the result of each piece of work, in order. Unless they are few, they are shared among children."""
    if len(works) <= FEW_LEVELS or count_cores() == 1:
        yield from (work() for work in works)
        return
    is_over = Event()

    def stop_if_over(_: float | None) -> None:
        if is_over.is_set():
            raise CancelledError

    threads = ThreadPoolExecutor(count_cores(), initializer=LISTENER.set, initargs=(stop_if_over,))
    with threads, closing(Pool()) as pool:
        try:
            for done, future in enumerate([threads.submit(pool.call, work) for work in works]):
                report(done / len(works))
                while not wait([future], _LOOK_EVERY).done:
                    report(done / len(works))
                yield future.result()
        finally:
            is_over.set()
            threads.shutdown(wait=False, cancel_futures=True)
