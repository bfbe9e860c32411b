"""The verb `replay`."""

import argparse
import json

import msgspec

from ropewright import Game, load_level, load_run
from ropewright._api.files import naming
from ropewright_editor.cli.common import FAILED, Verbs, complain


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


def add_verbs(verbs: Verbs) -> None:
    replay = verbs.add_parser("replay", help="play a run and print the last state as JSON")
    replay.add_argument("level", metavar="LEVEL")
    replay.add_argument("run", metavar="RUN")
    replay.add_argument("--trace", action="store_true", help="print every state from tick 0, one a line")
    replay.add_argument("--expect", choices=("won", "lost", "playing"), help="exit 1 unless the run ends so")
    replay.set_defaults(verb=_replay)
