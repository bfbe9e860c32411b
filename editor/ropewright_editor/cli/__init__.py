"""The `ropewright` command. Of the verbs, only the export of a PNG imports Qt."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from ropewright import LevelError
from ropewright_editor.cli import checking, exchange, shipping, solving
from ropewright_editor.cli.common import FAILED, UNUSABLE, complain
from ropewright_editor.jobs.child import WORKER_FLAG, serve

_LATER_VERBS = ("play", "runtime", "generate", "collect")  # a level may have such a name, and opens by it


class _Parser(argparse.ArgumentParser):
    def _print_message(self, message: str, file: Any = None) -> None:
        print(message, end="", file=file or sys.stderr, flush=True)  # argparse would ignore a failure


class _ShowVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version  # it would add 40 ms to every start

        print(f"{parser.prog} {version('ropewright')}", flush=True)
        parser.exit()


def _verb_parser() -> tuple[argparse.ArgumentParser, list[str]]:
    parser: argparse.ArgumentParser = _Parser(
        prog="ropewright",
        usage="%(prog)s [PROJECT] [LEVEL ...]\n       %(prog)s VERB ...",
        description="Without a verb, opens the editor on the given project and levels. The verbs need no display.",
        epilog="Exit code 2 means unusable input or a failed write.",
    )
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help="show the version and exit")
    verbs = parser.add_subparsers(title="verbs", metavar="VERB", prog="ropewright", required=True)
    for group in (checking, solving, exchange, shipping):
        group.add_verbs(verbs)
    return parser, list(verbs.choices)


def _open_editor(names: Sequence[str], verbs: list[str]) -> int:
    paths = [Path(name) for name in names]
    for path in paths:
        if not path.exists():
            hint = "" if path.suffix else f"; nor is it one of the verbs {', '.join(verbs)}"
            raise LevelError(f"{path}: no such file{hint}")
    from ropewright_editor.display import display_fault

    if fault := display_fault():
        complain(fault)
        return FAILED
    gc.disable()  # imports leave no garbage, and the editor then collects it on a timer
    from ropewright_editor.application import run_editor

    return run_editor(paths)


def _names_only_files(arguments: Sequence[str], verbs: list[str]) -> bool:
    if arguments and arguments[0] in _LATER_VERBS:
        return Path(arguments[0]).is_file() and len(arguments) == 1
    return not arguments or not (arguments[0] in verbs or arguments[0].startswith("-"))


def _run(arguments: Sequence[str]) -> int:
    if list(arguments) == [WORKER_FLAG]:
        serve()
    parser, verbs = _verb_parser()
    try:
        if _names_only_files(arguments, verbs):
            return _open_editor(arguments, verbs)
        options = parser.parse_args(arguments)
        status: int = options.verb(options)
    except LevelError as error:
        complain(error)
        status = UNUSABLE
    print(end="", flush=True)
    return status


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # names may not fit the terminal's encoding
    try:
        return _run(sys.argv[1:] if arguments is None else arguments)
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        is_unwanted = isinstance(error, BrokenPipeError)  # as under `| head`
        if not is_unwanted:
            with suppress(OSError):
                complain(f"{error.filename or 'the output could not be written'}: {error.strerror or error}")
        for stream in filter(None, (sys.stdout, sys.stderr)):
            try:
                stream.flush()
            except OSError:  # Python's own flush at exit must not fail again
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        return 0 if is_unwanted else UNUSABLE
