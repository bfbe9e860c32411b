"""The `ropewright` command. Of the verbs, only the export of a PNG imports Qt."""

import argparse
import io
import json
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from ropewright import (
    Game,
    Level,
    LevelError,
    Problem,
    check_level,
    import_level,
    load_level,
    load_run,
    save_run,
    solve,
)
from ropewright._editor_api import (
    FORMATS,
    Number,
    encode_level,
    format_for,
    keep_backup,
    move_reserved_keys,
    naming,
    read_level,
    require_replaceable,
    write_safely,
)
from ropewright_editor.exporting import export

FAILED, UNUSABLE, UNDECIDED = 1, 2, 3  # exit codes
_LEVEL_ENDING = FORMATS["rope"].ending


def _complain(message: object) -> None:
    print(f"ropewright: {message}", file=sys.stderr)


def _levels_in(folder: Path) -> list[Path]:
    if files := sorted(file for file in folder.rglob("*") if file.name.lower().endswith(_LEVEL_ENDING)):
        return files
    raise LevelError(f"{folder}: holds no *{_LEVEL_ENDING} file")


def _with_progress(files: list[Path]) -> Iterator[Path]:
    for number, file in enumerate(files, 1):
        _complain(f"[{number}/{len(files)}] {file}")
        yield file


def _check(options: argparse.Namespace) -> int:
    status, reports = 0, []
    groups = (_with_progress(_levels_in(Path(name))) if Path(name).is_dir() else [name] for name in options.levels)
    for path in (str(file) for group in groups for file in group):
        try:
            level, notes = read_level(path)
        except LevelError as error:
            _complain(error)
            status, problems = UNUSABLE, [Problem("error", "unreadable", str(error))]
        else:
            problems = check_level(level) + notes
            status = max(status, FAILED * any(problem.severity == "error" for problem in problems))
            if not options.json:
                for line in [f"{problem.severity}: {problem.message}" for problem in problems] or ["no problems"]:
                    print(f"{path}: {line}")
        reports.append({"file": path, "problems": msgspec.to_builtins(problems)})
    if options.json:
        print(json.dumps(reports, indent=2))
    return status


def _replay(options: argparse.Namespace) -> int:
    level, inputs = load_level(options.level), load_run(options.run)
    with naming(options.level):
        game = Game(level)

    def print_state() -> None:
        print(json.dumps(msgspec.to_builtins(game.state)))

    if options.trace:
        print_state()
    for _ in game.play(inputs):
        if options.trace:
            print_state()
    if not options.trace:
        print_state()
    if options.expect in (None, game.status):
        return 0
    state = game.state
    reason = f" ({state.cause}, by {state.by})" if state.cause else ""
    _complain(f"expected {options.expect}, but at tick {state.tick} the status is {state.status}{reason}")
    return FAILED


def _solve(options: argparse.Namespace) -> int:
    if options.run:
        require_replaceable(options.run, "run", options.level)
    level = load_level(options.level)
    with naming(options.level):
        solution = solve(level, route_only=options.route_only, budget=options.budget, progress=_complain)
    print(json.dumps({key: value for key, value in msgspec.structs.asdict(solution).items() if key != "run"}))
    if options.run and solution.run:
        save_run(solution.run, options.run)
    elif options.run:
        _complain(f"{options.run} was not written, since there is no winning run")
    return {"impossible": FAILED, "unknown": UNDECIDED}.get(solution.verdict, 0)


def _seconds(text: str) -> float:
    try:
        return Number("", "s", 0.001, 1e6).clean(text) or 0
    except LevelError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _save_with_backup(level: Level, target: str | Path) -> None:
    path, backup = Path(target), None
    with naming(target):
        level, notices = move_reserved_keys(level)
        data = encode_level(level)
        if path.is_file() and path.read_bytes() not in (b"", data):
            backup = keep_backup(path)
        try:
            write_safely(path, data)
        except (LevelError, OSError):
            if backup:
                backup.unlink()  # the level is still there
            raise
    for notice in notices:
        _complain(f"{target}: warning: {notice}")
    if backup:
        _complain(f"{target}: the level that it held is kept as {backup}")


def _export_one(source: str | Path, target: str | Path, options: argparse.Namespace) -> None:
    with naming(target):
        name = format_for(target, options.format)
    require_replaceable(target, name, source, options.run)
    level, notes = read_level(source)
    if name == "rope" and not options.run:
        _save_with_backup(level, target)
    else:
        for warning in export(level, target, name, load_run(options.run) if options.run else None):
            _complain(f"{target}: warning: {warning}")
    for problem in check_level(level) + notes:
        _complain(f"{source}: {problem.severity}: {problem.message}")


def _export(options: argparse.Namespace) -> int:
    folder, status = Path(options.level), 0
    if not folder.is_dir():
        _export_one(options.level, options.out, options)
        return status
    if options.run:
        raise LevelError("--run goes with one level, not with a folder")
    options.format = options.format or "game"
    for source in _with_progress(_levels_in(folder)):
        name = source.name[: -len(_LEVEL_ENDING)] + FORMATS[options.format].ending
        target = Path(options.out, source.relative_to(folder)).with_name(name)
        try:
            with naming(target.parent):
                target.parent.mkdir(parents=True, exist_ok=True)
            _export_one(source, target, options)
        except LevelError as error:
            _complain(error)
            status = UNUSABLE
    return status


def _import(options: argparse.Namespace) -> int:
    require_replaceable(options.out, "rope", options.file)
    level, report = import_level(options.file, walls=options.walls)
    _save_with_backup(level, options.out)
    for line in (f"{len(level.objects):,} objects imported", *report):
        _complain(f"{options.file}: {line}")
    return 0


class _Parser(argparse.ArgumentParser):
    def _print_message(self, message: str, file: Any = None) -> None:
        print(message, end="", file=file or sys.stderr, flush=True)  # argparse would ignore a failure


class _ShowVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version  # it would add 40 ms to every start

        print(f"{parser.prog} {version('ropewright')}", flush=True)
        parser.exit()


def _verb_parser() -> tuple[argparse.ArgumentParser, list[str]]:
    parser = _Parser(
        prog="ropewright",
        usage="%(prog)s [LEVEL ...]\n       %(prog)s VERB ...",
        description="Without a verb, opens the editor on the given levels. The verbs need no display.",
        epilog="Exit code 2 means unusable input or a failed write.",
    )
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help="show the version and exit")
    verbs = parser.add_subparsers(title="verbs", metavar="VERB", prog="ropewright", required=True)

    check = verbs.add_parser("check", help="list errors and warnings; exit 1 if there is an error")
    check.add_argument("levels", nargs="+", metavar="LEVEL")
    check.add_argument("--json", action="store_true", help="print the problems as JSON")
    check.set_defaults(verb=_check)

    replay = verbs.add_parser("replay", help="play a run and print the last state as JSON")
    replay.add_argument("level", metavar="LEVEL")
    replay.add_argument("run", metavar="RUN")
    replay.add_argument("--trace", action="store_true", help="print every state from tick 0, one a line")
    replay.add_argument("--expect", choices=("won", "lost", "playing"), help="exit 1 unless the run ends so")
    replay.set_defaults(verb=_replay)

    solver = verbs.add_parser("solve", help="find out whether a level can be won; exit 1 if not, 3 if unknown")
    solver.add_argument("level", metavar="LEVEL")
    solver.add_argument("--run", metavar="OUT", help="write the winning run here")
    solver.add_argument("--route-only", action="store_true", help="find the shortest route, ignoring rope and hazards")
    solver.add_argument("--budget", type=_seconds, default=30, metavar="S", help="give up after S seconds (default 30)")
    solver.set_defaults(verb=_solve)

    exporter = verbs.add_parser("export", help="write a level, or a folder of them, in another format")
    exporter.add_argument("level", metavar="LEVEL", help="a level or a folder")
    exporter.add_argument("out", metavar="OUT", help=" ".join(dict.fromkeys(kind.ending for kind in FORMATS.values())))
    exporter.add_argument("--format", choices=FORMATS, help="whatever OUT's ending; for a folder the default is game")
    exporter.add_argument("--run", help="show this run's rope and trail in a picture")
    exporter.set_defaults(verb=_export)

    importer = verbs.add_parser("import", help="make a level of a Tiled map or an SVG drawing")
    importer.add_argument("file", metavar="FILE")
    importer.add_argument("out", metavar="OUT")
    importer.add_argument("--walls", action="append", default=[], metavar="LAYER", help="a tile layer to make walls of")
    importer.set_defaults(verb=_import)
    return parser, list(verbs.choices)


def _open_editor(names: Sequence[str], verbs: list[str]) -> int:
    paths = [Path(name) for name in names]
    for path in paths:
        if not path.exists():
            hint = "" if path.suffix else f"; nor is it one of the verbs {', '.join(verbs)}"
            raise LevelError(f"{path}: no such file{hint}")
    from ropewright_editor.display import display_fault

    if fault := display_fault():
        _complain(fault)
        return FAILED
    from ropewright_editor.application import run_editor

    return run_editor(paths)


def _run(arguments: Sequence[str]) -> int:
    parser, verbs = _verb_parser()
    try:
        if not arguments or not (arguments[0] in verbs or arguments[0].startswith("-")):
            return _open_editor(arguments, verbs)
        options = parser.parse_args(arguments)
        status: int = options.verb(options)
    except LevelError as error:
        _complain(error)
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
                _complain(f"{error.filename or 'the output could not be written'}: {error.strerror or error}")
        for stream in filter(None, (sys.stdout, sys.stderr)):
            try:
                stream.flush()
            except OSError:  # Python's own flush at exit must not fail again
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        return 0 if is_unwanted else UNUSABLE
