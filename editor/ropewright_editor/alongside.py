"""Checks a large level on another core, while the command line writes its export."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from ropewright import Level, Problem, check_level

_WORTH_A_PROCESS = 20_000  # objects


@contextmanager
def checking(level: Level) -> Iterator[Callable[[], list[Problem]]]:
    """Gives a function that returns the level's problems. Only Linux can safely fork, which hands the level over."""
    if sys.platform != "linux" or len(level.objects) < _WORTH_A_PROCESS:
        yield lambda: check_level(level)
        return
    import multiprocessing
    import signal

    def check() -> None:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        sending.send(check_level(level))

    def problems() -> list[Problem]:
        try:
            return list(receiving.recv())
        except (EOFError, OSError):  # the process could not start, or has died
            return check_level(level)

    receiving, sending = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.get_context("fork").Process(target=check, daemon=True)
    with sending, suppress(OSError):
        process.start()
    try:
        yield problems
    finally:
        receiving.close()
        if process.pid:
            process.kill()
            process.join()
