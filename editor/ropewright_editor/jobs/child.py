"""Calls a function in another process, where a search cannot slow the window and can be stopped at any moment.

Both ends are this very program, so they talk in pickles. A level thus arrives with its assets, saved or not.
"""

import dataclasses
import os
import pickle
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic
from typing import IO, Any, NoReturn, Protocol, TypeVar, cast

from ropewright import LevelError
from ropewright._api.levels import Assets, ObjectTable
from ropewright._api.progress import LISTENER, report

T_co = TypeVar("T_co", covariant=True)
WORKER_FLAG = "--worker"
_LOOK_EVERY = 0.03  # seconds
_SHARE_EVERY = 0.1  # seconds
_PART = 200  # objects
_Message = tuple[str, Any]


class Work(Protocol[T_co]):
    """A function of some module, or a `partial` of one. It passes its news to `progress`."""

    def __call__(self, *, progress: Callable[[Any], None]) -> T_co: ...


def worker_command() -> list[str]:
    """Return the command that starts a child process. In a bundle, the executable is the program itself."""
    module = [] if getattr(sys, "frozen", False) else ["-P", "-m", "ropewright_editor"]
    return [sys.executable, *module, WORKER_FLAG]


def _reduce_assets(assets: Assets) -> tuple[Any, ...]:
    """Pickle assets without their memo, which other threads may be filling."""
    return Assets, tuple(getattr(assets, field.name) for field in dataclasses.fields(assets) if field.init)


def _reduce_table(table: ObjectTable) -> tuple[Any, ...]:
    """Pickle a table in parts, since a pickler's memory of a whole large level would hold up the window."""
    return _joined, ([pickle.dumps(table[at : at + _PART]) for at in range(0, len(table), _PART)],)


def _joined(parts: list[bytes]) -> ObjectTable:
    return ObjectTable(thing for part in parts for thing in pickle.loads(part))


def _send(value: object, stream: IO[bytes]) -> None:
    pickler = pickle.Pickler(stream, pickle.HIGHEST_PROTOCOL)
    pickler.dispatch_table = {Assets: _reduce_assets, ObjectTable: _reduce_table}
    pickler.dump(value)
    stream.flush()


def _converse(child: subprocess.Popen[bytes], work: Work[object], messages: SimpleQueue[_Message]) -> None:
    assert child.stdin and child.stdout  # noqa: PT018
    try:
        _send(work, child.stdin)
        while True:
            messages.put(pickle.load(child.stdout))
    except (EOFError, OSError, pickle.UnpicklingError):
        messages.put(("error", LevelError("its process ended without an answer")))
    except Exception as error:
        messages.put(("error", error))


def in_child(work: Work[T_co], hear: Callable[[Any], object]) -> T_co:
    """Return what `work` does, or raise LevelError. Call it in a Task, whose cancelling ends the child."""
    try:
        no_console = getattr(subprocess, "CREATE_NO_WINDOW", 0)
        child = subprocess.Popen(
            worker_command(), stdin=subprocess.PIPE, stdout=subprocess.PIPE, creationflags=no_console
        )
    except OSError as error:
        raise LevelError(f"its process could not be started: {error.strerror or error}") from None
    messages = SimpleQueue[_Message]()
    talker = Thread(target=_converse, args=(child, work, messages), daemon=True)
    talker.start()
    try:
        while True:
            report()
            with suppress(Empty):
                kind, value = messages.get(timeout=_LOOK_EVERY)
                if kind == "answer":
                    return cast(T_co, value)
                if kind == "error":
                    raise value
                report(value) if kind == "share" else hear(value)
    finally:
        child.kill()
        assert child.stdin and child.stdout  # noqa: PT018
        with suppress(OSError):
            child.stdin.close()  # a bundle's launcher has a child of its own, which this ends
        talker.join()
        child.stdout.close()
        child.wait()


def _end_with(requests: IO[bytes]) -> NoReturn:
    """End this process when the pipe closes, which it does however the editor ends."""
    requests.read()
    os._exit(1)


def serve() -> NoReturn:
    """Run as the child process: read the work from the pipe, do it, and send back the answer."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C in the terminal is for the editor
    requests, answers, sys.stdout = os.fdopen(0, "rb"), os.fdopen(1, "wb"), sys.stderr
    shared_at = 0.0

    def tell(kind: str, value: object) -> None:
        try:
            _send((kind, value), answers)
        except OSError:
            os._exit(1)

    def share(done: float | None) -> None:
        """Send the share that is done. A search knows none, and must not go on showing that of the replay before it."""
        nonlocal shared_at
        if monotonic() > shared_at + _SHARE_EVERY:
            shared_at = monotonic()
            tell("share", done or 0)

    try:
        work = pickle.load(requests)
        Thread(target=_end_with, args=(requests,), daemon=True).start()
        LISTENER.set(share)
        tell("answer", work(progress=lambda news: tell("news", news)))
    except LevelError as error:
        tell("error", LevelError(str(error)))
    except (EOFError, pickle.UnpicklingError):
        os._exit(1)  # the editor ended before it had asked
    except Exception as error:
        traceback.print_exc()
        tell("error", LevelError(f"its process met an unexpected error ({type(error).__name__}: {error})"))
    os._exit(0)
