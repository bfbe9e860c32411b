"""The `ropewright` command. The verbs never import Qt."""

import argparse
import io
import json
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

import msgspec

from ropewright import Game, LevelError, Problem, check_level, export_level, load_level, load_run, save_run, solve
from ropewright._formats.export import EXPORTERS, require_other_file
from ropewright._formats.files import naming
from ropewright._formats.level_file import read_level
from ropewright._model.fields import Number

FAILED, UNUSABLE, UNDECIDED = 1, 2, 3  # exit codes


def _complain(message: object) -> None:
    print(f"ropewright: {message}", file=sys.stderr)


def _check(options: argparse.Namespace) -> int:
    status, reports = 0, []
    for path in options.levels:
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
    level = load_level(options.level)
    if options.run:
        require_other_file(options.level, options.run)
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


def _export(options: argparse.Namespace) -> int:
    level, notes = read_level(options.level)
    require_other_file(options.level, options.out)
    export_level(level, options.out, format=options.format)
    for problem in check_level(level) + notes:
        _complain(f"{options.level}: {problem.severity}: {problem.message}")
    return 0


def _verb_parser() -> tuple[argparse.ArgumentParser, list[str]]:
    parser = argparse.ArgumentParser(
        prog="ropewright",
        usage="%(prog)s [LEVEL ...]\n       %(prog)s VERB ...",
        description="Without a verb, opens the editor on the given levels. The verbs need no display.",
        epilog="Exit code 2 means unusable input.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('ropewright')}")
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

    export = verbs.add_parser("export", help="write a level in the format that OUT's ending stands for")
    export.add_argument("level", metavar="LEVEL")
    export.add_argument("out", metavar="OUT", help=" or ".join(f"*{kind.ending}" for kind in EXPORTERS.values()))
    export.add_argument("--format", choices=EXPORTERS, help="the format, whatever the ending")
    export.set_defaults(verb=_export)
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


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # names may not fit the terminal's encoding
    parser, verbs = _verb_parser()
    try:
        if not arguments or not (arguments[0] in verbs or arguments[0].startswith("-")):
            return _open_editor(arguments, verbs)
        options = parser.parse_args(arguments)
        status: int = options.verb(options)
        sys.stdout.flush()
    except LevelError as error:
        _complain(error)
        return UNUSABLE
    except BrokenPipeError:  # as under `| head`; the last flush must not fail again
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
    return status
