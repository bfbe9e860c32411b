"""The verb `collect`."""

import argparse

from ropewright._api.files import GameView, all_or_nothing, plan_collection, write_rewritten
from ropewright_editor.cli.common import FAILED, Verbs, complain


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
    collector = verbs.add_parser("collect", help="copy into a game's folder the files that it names outside it")
    collector.add_argument("source", metavar="PROJECT_OR_LEVEL")
    collector.set_defaults(verb=_collect)
