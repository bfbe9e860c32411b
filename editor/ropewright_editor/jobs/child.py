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
_NICENESS = 4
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
    """Send the work, and pass on the child's messages up to its answer or its error."""
    assert child.stdin and child.stdout  # noqa: PT018
    try:
        _send(work, child.stdin)
        while True:
            messages.put(message := pickle.load(child.stdout))
            if message[0] in ("answer", "error"):
                return
    except (EOFError, OSError, pickle.UnpicklingError):
        messages.put(("error", LevelError("its process ended without an answer")))
    except Exception as error:
        messages.put(("error", error))


class Child:
    """A child process, which does one piece of work after another until it is ended."""

    def __init__(self) -> None:
        """Start the process. Raises LevelError."""
        try:
            no_console = getattr(subprocess, "CREATE_NO_WINDOW", 0)
            self._process = subprocess.Popen(
                worker_command(), stdin=subprocess.PIPE, stdout=subprocess.PIPE, creationflags=no_console
            )
        except OSError as error:
            raise LevelError(f"its process could not be started: {error.strerror or error}") from None
        self._talker: Thread | None = None

    def call(self, work: Work[T_co], hear: Callable[[Any], object] = lambda _: None) -> T_co:
        """Return what `work` does, or raise LevelError. Any failure ends the child, as does cancelling the Task."""
        messages = SimpleQueue[_Message]()
        self._talker = Thread(target=_converse, args=(self._process, work, messages), daemon=True)
        self._talker.start()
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
        except BaseException:
            self.end()
            raise

    def give_way(self) -> None:
        """Lower the child's priority where the system allows it, so that the window keeps a core when all are busy."""
        if sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self._process.pid, os.nice(0) + _NICENESS)

    def end(self) -> None:
        process = self._process
        process.kill()
        assert process.stdin and process.stdout  # noqa: PT018
        with suppress(OSError):
            process.stdin.close()  # a bundle's launcher has a child of its own, which this ends
        if self._talker:
            self._talker.join()
        process.stdout.close()
        process.wait()


def in_child(work: Work[T_co], hear: Callable[[Any], object]) -> T_co:
    """Return what `work` does, or raise LevelError. Call it in a Task, whose cancelling ends the child."""
    child = Child()
    answer = child.call(work, hear)
    child.end()
    return answer


def _receive(requests: IO[bytes], works: SimpleQueue[Work[object] | Exception]) -> None:
    """Pass on each piece of work. End this process when the pipe closes, which it does however the editor ends."""
    try:
        while True:
            works.put(pickle.load(requests))
    except (EOFError, OSError, pickle.UnpicklingError):
        os._exit(1)
    except Exception as error:
        works.put(error)


def serve() -> NoReturn:
    """Run as the child process: read each piece of work from the pipe, do it, and send back the answer."""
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

    works = SimpleQueue[Work[object] | Exception]()
    Thread(target=_receive, args=(requests, works), daemon=True).start()
    LISTENER.set(share)
    try:
        while not isinstance(work := works.get(), Exception):
            tell("answer", work(progress=lambda news: tell("news", news)))
        raise work
    except LevelError as error:
        tell("error", LevelError(str(error)))
    except Exception as error:
        traceback.print_exc()
        tell("error", LevelError(f"its process met an unexpected error ({type(error).__name__}: {error})"))
    os._exit(0)
