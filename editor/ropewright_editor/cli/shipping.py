"""The verbs `play`, `runtime` and `collect`, and the export of a web game."""

import argparse
from pathlib import Path

from ropewright._api.exchange import (
    WebGame,
    prepare_game,
    require_room_for_game,
    write_game,
    write_preview,
    write_runtime,
)
from ropewright._api.files import GameView, all_or_nothing, plan_collection, write_rewritten
from ropewright_editor.cli.common import BUDGET, FAILED, Verbs, complain
from ropewright_editor.jobs.pool import results_of


def _told(game: WebGame) -> WebGame:
    for line in game.unproved + game.warnings:
        complain(f"warning: {line}")
    return game


def export_game(options: argparse.Namespace) -> int:
    require_room_for_game(options.out)
    source, budget = Path(options.level), options.budget or BUDGET
    game = _told(
        prepare_game(source, budget=budget, with_sources=options.with_sources, progress=complain, results_of=results_of)
    )
    if game.unproved and options.require_win:
        complain(f"{options.out} was not written, since not every level has a winning run")
        return FAILED
    write_game(game, options.out)
    return 0


def _play(options: argparse.Namespace) -> int:
    import webbrowser  # only this verb needs it, and every start would pay

    page = write_preview(_told(prepare_game(Path(options.level), budget=0, is_preview=True, results_of=results_of)))
    print(page, flush=True)
    if webbrowser.open(page.as_uri()):
        return 0
    complain(f"no browser could be started; open {page} in one")
    return FAILED


def _runtime(options: argparse.Namespace) -> int:
    complain(f"{options.out}: its types are declared in {write_runtime(options.out)}")
    return 0


def _collect(options: argparse.Namespace) -> int:
    collector = plan_collection(options.source, GameView())
    with all_or_nothing() as undo:
        collector.write(undo)
        backups = {file: write_rewritten(file, record, undo) for file, record in collector.rewritten.items()}
    for file, place in collector.moves.items():
        print(f"{file} -> {place}")
    for file, backup in backups.items():
        complain(f"{file}: its paths are rewritten" + (f", and its comments are kept in {backup}" if backup else ""))
    for file, fault in collector.faults.items():
        complain(f"{file} was not collected: {fault}")
    if not (collector.moves or collector.faults):
        complain(f"{options.source} names no file outside its folder")
    return FAILED if collector.faults else 0


def add_verbs(verbs: Verbs) -> None:
    player = verbs.add_parser("play", help="open a project or a level as a web game in the browser")
    player.add_argument("level", metavar="PROJECT_OR_LEVEL")
    player.set_defaults(verb=_play)

    runtime = verbs.add_parser("runtime", help="write the rules as an ES module, with type declarations")
    runtime.add_argument("out", metavar="OUT", help=".mjs .js")
    runtime.set_defaults(verb=_runtime)

    collector = verbs.add_parser("collect", help="copy into a game's folder the files that it names outside it")
    collector.add_argument("source", metavar="PROJECT_OR_LEVEL")
    collector.set_defaults(verb=_collect)
