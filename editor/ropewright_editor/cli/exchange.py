"""The verbs `export` and `import`."""

import argparse
import json
from pathlib import Path
from typing import Any

from ropewright import Level, LevelError, Problem, check_level, import_level, load_run
from ropewright._api.exchange import FORMATS, ROLES, as_exported, format_for, import_page, is_page, read_import
from ropewright._api.files import LEVEL_ENDING, GameView, naming, require_replaceable, write_level
from ropewright._api.projects import is_project_file
from ropewright_editor.cli.common import (
    BUDGET,
    UNUSABLE,
    Verbs,
    complain,
    levels_in,
    seconds,
    view_of_folder,
    with_progress,
)
from ropewright_editor.cli.shipping import export_game
from ropewright_editor.exchange.exporting import export


def _export_one(
    source: str | Path, target: str | Path, options: argparse.Namespace, read: tuple[Level, list[Problem]] | None = None
) -> None:
    with naming(target):
        name = format_for(target, options.format)
    require_replaceable(target, name, source, options.run)
    level, notes = read or GameView().read(source)
    for warning in export(level, target, name, load_run(options.run) if options.run else None):
        complain(f"{target}: warning: {warning}")
    for problem in check_level(as_exported(level, name)) + notes:
        complain(f"{source}: {problem.severity}: {problem.message}")


def _export(options: argparse.Namespace) -> int:
    folder, status = Path(options.level), 0
    if is_page(options.out) and not options.format and not folder.is_dir():
        if options.run:
            raise LevelError("--run goes with a picture; a web game takes the run that is kept beside each level")
        return export_game(options)
    if options.require_win or options.budget or options.with_sources:
        flags = "--require-win, --budget and --with-sources"
        raise LevelError(f"{flags} go with a project or a level that becomes an .html or a .zip")
    if is_project_file(options.level):
        raise LevelError(f"{options.level}: a project becomes an .html or a .zip; for other formats name its folder")
    if not folder.is_dir():
        _export_one(options.level, options.out, options)
        return status
    if options.run:
        raise LevelError("--run goes with one level, not with a folder")
    if is_page(options.out):
        complain(f"warning: {options.out} will be a folder; for a web game name a project's file, not its folder")
    options.format, view = options.format or "game", view_of_folder(folder)
    for source in with_progress(levels_in(folder)):
        name = source.name[: -len(LEVEL_ENDING)] + FORMATS[options.format].ending
        target = Path(options.out, source.relative_to(folder)).with_name(name)
        try:
            if (read := view.read_as_used(source))[0].prefab:
                complain(f"{source}: left out, since it is only a prefab")
                continue
            with naming(target.parent):
                target.parent.mkdir(parents=True, exist_ok=True)
            _export_one(source, target, options, read)
        except LevelError as error:
            complain(error)
            status = UNUSABLE
    return status


def _list_sources(file: str) -> None:
    for source in read_import(file, {}).sources:
        name = json.dumps(source.name, ensure_ascii=False)
        shapes = f"{source.shapes:,} shape{'s' * (source.shapes != 1)}"
        print(f"{source.sort} {name}: {shapes}{', hidden' * source.is_hidden}; by default {source.role}")


def _import(options: argparse.Namespace) -> int:
    chosen = {role: getattr(options, role) for role in ROLES if getattr(options, role)}
    if is_page(options.file) and (options.list or chosen):
        raise LevelError(f"--{next(iter(chosen), 'list')} goes with a Tiled map or an SVG drawing, not with a web game")
    if options.list:
        if options.out or chosen:
            raise LevelError("--list only says what can be chosen; give it FILE alone")
        _list_sources(options.file)
        return 0
    if is_page(options.file):
        if options.out.lower().endswith(".json"):
            raise LevelError(f"{options.out}: a web game becomes a project and its levels; name a folder for them")
        print(import_page(options.file, options.out))
        return 0
    require_replaceable(options.out, "rope", options.file)
    level, report = import_level(options.file, **chosen)
    notices, backup = write_level(level, options.out, keeps_backup=True)
    for notice in notices:
        complain(f"{options.out}: warning: {notice}")
    if backup:
        complain(f"{options.out}: the level that it held is kept as {backup}")
    for line in (f"{len(level.objects):,} objects imported", *report):
        complain(f"{options.file}: {line}")
    return 0


def add_verbs(verbs: Verbs) -> None:
    exporter = verbs.add_parser("export", help="write a project as a web game, or levels in another format")
    exporter.add_argument("level", metavar="LEVEL", help="a project, a level or a folder of levels")
    endings = dict.fromkeys(kind.ending for kind in FORMATS.values())
    exporter.add_argument("out", metavar="OUT", help=f"a web game: .html .zip; a level: {' '.join(endings)}")
    exporter.add_argument("--format", choices=FORMATS, help="whatever OUT's ending; for a folder the default is game")
    exporter.add_argument("--run", help="show this run's rope and trail in a picture")
    exporter.add_argument(
        "--require-win", action="store_true", help="exit 1, and write no game, if a level is unproved"
    )
    exporter.add_argument(
        "--budget", type=seconds, metavar="S", help=f"seconds to solve each unproved level (default {BUDGET})"
    )
    exporter.add_argument(
        "--with-sources",
        action="store_true",
        help="put the levels, their properties and their winning runs into a web game, so that anyone can import it",
    )
    exporter.set_defaults(verb=_export)

    importer = verbs.add_parser("import", help="make a level of a Tiled map or an SVG, or a project of a web game")
    importer.add_argument("file", metavar="FILE")
    out = importer.add_argument("out", metavar="OUT", help="a level's file, or for a web game a folder")
    outcomes = "make walls of", "make deadly walls of", "show without making an obstacle of it", "leave out"
    for role, outcome in zip(ROLES, outcomes, strict=True):
        words = f"a layer, a colour, a tile (TILESET:ID) or tiles' property (NAME=VALUE) to {outcome}; may be repeated"
        importer.add_argument(f"--{role}", action="append", metavar="NAME", help=words)

    class ListInPlaceOfOut(argparse.Action):
        """An option that lets OUT be left out. In Python 3.11, an optional OUT could not follow an option."""

        def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
            namespace.list, out.required = True, False

    importer.add_argument(
        "--list", action=ListInPlaceOfOut, nargs=0, help="in place of OUT: list the layers and colours"
    )
    importer.set_defaults(verb=_import)
