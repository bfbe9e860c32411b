"""The verbs `solve` and `generate`."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path
from time import monotonic
from typing import Any

import msgspec

from ropewright import (
    Game,
    Input,
    Level,
    LevelError,
    generate_level,
    load_level,
    load_run,
    save_level,
    save_run,
    solve,
)
from ropewright._api.files import LEVEL_ENDING, encode_run, keep_backup, naming, require_replaceable, write_with_backup
from ropewright._api.projects import run_path_for
from ropewright._api.solving import STYLES, Budget, rate_within
from ropewright_editor.cli.common import BUDGET, FAILED, UNDECIDED, Verbs, complain, seconds


def _intended_run(options: argparse.Namespace) -> list[Input] | None:
    if options.intended:
        return load_run(options.intended)
    beside = run_path_for(options.level)
    return load_run(beside) if options.rate and beside.is_file() else None


def _rating(
    level: Level, intended: list[Input] | None, solved: Sequence[Input] | None, seconds_left: float
) -> dict[str, Any]:
    budget = Budget(max(0, round(seconds_left, 1)), complain)
    rating: dict[str, Any] = msgspec.to_builtins(rate_within(level, budget, intended, solved, has_findings=True))
    for finding in rating["findings"]:
        del finding["run"]
    return rating


def _solve(options: argparse.Namespace) -> int:
    options.rate = options.rate or bool(options.intended)
    if options.route_only and (options.rate or options.least_rope):
        raise LevelError("--route-only looks for no win, so it cannot go with --rate or --least-rope")
    if options.run:
        require_replaceable(options.run, "run", options.level)
    level, intended, began = load_level(options.level), _intended_run(options), monotonic()
    share = options.budget / 2 if options.rate else options.budget
    with naming(options.level):
        if options.rate and options.least_rope:
            Game(level)  # the review needs the level's own rope, so its errors count
        solution = solve(
            level, route_only=options.route_only, least_rope=options.least_rope, budget=share, progress=complain
        )
        answer = msgspec.structs.asdict(solution)
        for key in ("run",) if options.least_rope else ("run", "rope_at_least"):
            del answer[key]
        if not solution.route_jumps:
            del answer["route_jumps"]
        if options.rate:
            solved = None if options.least_rope else solution.run  # a run with another rope may lose with this one
            answer |= _rating(level, intended, solved, options.budget - (monotonic() - began))
    print(json.dumps(answer))
    if options.run and solution.run:
        with naming(options.run):
            backup = write_with_backup(options.run, encode_run(solution.run))
        if backup:
            complain(f"{options.run}: the run that it held is kept as {backup}")
    elif options.run:
        complain(f"{options.run} was not written, since there is no winning run")
    return {"impossible": FAILED, "unknown": UNDECIDED}.get(solution.verdict, 0)


def _generate(options: argparse.Namespace) -> int:
    if not options.out.lower().endswith(LEVEL_ENDING):
        raise LevelError(f"{options.out}: end the name in {LEVEL_ENDING}")
    files = Path(options.out), run_path_for(options.out)
    for file, format_name in zip(files, ("rope", "run"), strict=True):
        require_replaceable(file, format_name)
    level, run = generate_level(options.style, options.difficulty, options.seed)
    for file in (file for file in files if file.is_file() and file.stat().st_size):
        complain(f"the earlier {file.name} is kept as {keep_backup(file).name}")
    save_level(level, files[0])
    save_run(run, files[1])
    return 0


def add_verbs(verbs: Verbs) -> None:
    solver = verbs.add_parser("solve", help="find out whether a level can be won; exit 1 if not, 3 if unknown")
    solver.add_argument("level", metavar="LEVEL")
    solver.add_argument("--run", metavar="OUT", help="write the winning run here")
    solver.add_argument("--route-only", action="store_true", help="find the shortest route, ignoring rope and hazards")
    solver.add_argument(
        "--least-rope", action="store_true", help="find the shortest rope that wins, whatever the limit"
    )
    solver.add_argument("--rate", action="store_true", help="add a model's estimate of the difficulty, and findings")
    solver.add_argument(
        "--intended", metavar="RUN", help="for --rate, the win that is meant (default: the run beside LEVEL)"
    )
    solver.add_argument(
        "--budget", type=seconds, default=BUDGET, metavar="S", help=f"give up after S seconds (default {BUDGET})"
    )
    solver.set_defaults(verb=_solve)

    maker = verbs.add_parser("generate", help="make a level, and a winning run beside it")
    maker.add_argument("out", metavar="OUT")
    maker.add_argument("--style", choices=STYLES, required=True)
    maker.add_argument("--difficulty", type=int, choices=range(1, 6), default=3, metavar="1..5", help="default 3")
    maker.add_argument(
        "--seed", type=int, default=0, metavar="N", help="the same seed gives the same level (default 0)"
    )
    maker.set_defaults(verb=_generate)
