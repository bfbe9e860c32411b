"""The verbs `check` and `replay`, which test levels and runs."""

import argparse
import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from ropewright import Game, LevelError, Problem, check_level, load_level, load_run
from ropewright._api.files import GameView, naming, real
from ropewright._api.projects import examine_level, is_project_file, level_paths, load_project, project_warnings
from ropewright_editor.cli.common import FAILED, UNUSABLE, Verbs, complain, levels_in, view_of_folder, with_progress
from ropewright_editor.jobs.pool import results_of

Findings = tuple[str, list[Problem]]  # of one file
_UNREADABLE = "unreadable"


def _check_level(path: str, view: GameView, *, needs_proof: bool = False) -> Findings:
    try:
        level, notes = view.read_as_used(path)
    except LevelError as error:
        return path, [Problem("error", _UNREADABLE, str(error))]
    problems = check_level(level) + notes
    if needs_proof and not level.prefab and (report := examine_level(path, level)).status == "unproved":
        problems.append(Problem("warning", "unproved", f"the level is unproved: {report.reason}"))
    return path, problems


def _check_project(path: str) -> Iterator[Findings]:
    try:
        project = load_project(path)
    except LevelError as error:
        yield path, [Problem("error", _UNREADABLE, str(error))]
        return
    yield path, project_warnings(project)
    files = list(dict.fromkeys(level_paths(project, path)))
    view = GameView({real(path): project}, neighbours=files)
    findings = results_of([partial(_check_level, str(file), view, needs_proof=True) for file in files])
    for _, found in zip(with_progress(files), findings, strict=True):
        yield found


def _check_all(names: list[str]) -> Iterator[Findings]:
    named = GameView(neighbours=names)
    for name in names:
        if Path(name).is_dir():
            view = view_of_folder(Path(name))
            yield from (_check_level(str(file), view) for file in with_progress(levels_in(Path(name))))
        elif is_project_file(name):
            yield from _check_project(name)
        else:
            yield _check_level(name, named)


def _check(options: argparse.Namespace) -> int:
    status, reports = 0, list[dict[str, Any]]()
    for path, problems in _check_all(options.levels):
        if problems and problems[0].code == _UNREADABLE:
            complain(problems[0].message)
            status = UNUSABLE
        else:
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
    reason = f" ({state.cause}{f', by {state.by}' if state.by else ''})" if state.cause else ""
    complain(f"expected {options.expect}, but at tick {state.tick} the status is {state.status}{reason}")
    return FAILED


def add_verbs(verbs: Verbs) -> None:
    check = verbs.add_parser("check", help="list errors and warnings; exit 1 if there is an error")
    check.add_argument("levels", nargs="+", metavar="LEVEL", help="a level, a project or a folder")
    check.add_argument("--json", action="store_true", help="print the problems as JSON")
    check.set_defaults(verb=_check)

    replay = verbs.add_parser("replay", help="play a run and print the last state as JSON")
    replay.add_argument("level", metavar="LEVEL")
    replay.add_argument("run", metavar="RUN")
    replay.add_argument("--trace", action="store_true", help="print every state from tick 0, one a line")
    replay.add_argument("--expect", choices=("won", "lost", "playing"), help="exit 1 unless the run ends so")
    replay.set_defaults(verb=_replay)
