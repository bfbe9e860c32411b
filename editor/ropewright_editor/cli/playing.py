"""The verbs `replay` and `solve`."""

import argparse
import json

import msgspec

from ropewright import Game, load_level, load_run, save_run, solve
from ropewright._editor_api import naming, require_replaceable
from ropewright_editor.cli.common import BUDGET, FAILED, UNDECIDED, Verbs, complain, seconds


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
    complain(f"expected {options.expect}, but at tick {state.tick} the status is {state.status}{reason}")
    return FAILED


def _solve(options: argparse.Namespace) -> int:
    if options.run:
        require_replaceable(options.run, "run", options.level)
    level = load_level(options.level)
    with naming(options.level):
        solution = solve(level, route_only=options.route_only, budget=options.budget, progress=complain)
    print(json.dumps({key: value for key, value in msgspec.structs.asdict(solution).items() if key != "run"}))
    if options.run and solution.run:
        save_run(solution.run, options.run)
    elif options.run:
        complain(f"{options.run} was not written, since there is no winning run")
    return {"impossible": FAILED, "unknown": UNDECIDED}.get(solution.verdict, 0)


def add_verbs(verbs: Verbs) -> None:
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
    solver.add_argument(
        "--budget", type=seconds, default=BUDGET, metavar="S", help=f"give up after S seconds (default {BUDGET})"
    )
    solver.set_defaults(verb=_solve)
