"""Pausing Python's garbage collector."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

_pauses: list[bool] = []  # for each, whether garbage was being collected before the first
_lock = Lock()


@contextmanager
def no_collection() -> Iterator[None]:
    """For work that makes millions of objects, all of which each collection would go through.

    On another thread, a collection would also halt the window, and could free Qt objects away from their own thread.
    """
    with _lock:
        _pauses.append(gc.isenabled() or any(_pauses))
        gc.disable()
    try:
        yield
    finally:
        with _lock:
            if _pauses.pop() and not _pauses:
                gc.enable()
