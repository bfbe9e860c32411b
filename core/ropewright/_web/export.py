"""A project, or one level, as a web game."""

import dataclasses
import io
import os
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from ropewright._checks.sources import source_problems
from ropewright._formats.disk.file_names import portable_path, stem_of
from ropewright._formats.disk.files import MAX_BYTES, FilePath, naming, write_safely
from ropewright._formats.disk.overwriting import PAGE_IN_ZIP, SOURCES_ID, require_replaceable
from ropewright._formats.disk.places import past_link, real
from ropewright._formats.exports.export_files import files_outside, refuse_outside
from ropewright._formats.game_files.game_view import GameView
from ropewright._formats.game_files.packing import Packing, portable_entries
from ropewright._formats.game_files.project_levels import LevelReport, examine_level, wins
from ropewright._formats.stored.project_file import (
    PROJECT_ENDING,
    Project,
    is_project_file,
    level_paths,
    load_project,
)
from ropewright._formats.stored.run_file import encode_run
from ropewright._game.compiler import Compiler
from ropewright._game.validation import find_errors, require_playable
from ropewright._kinds.appearance import sprite_of
from ropewright._kinds.entity import Entity
from ropewright._model.assets import Assets, ImageFile
from ropewright._model.editor_layers import without_editor_layers
from ropewright._model.fields import LevelError
from ropewright._model.inputs import Input
from ropewright._model.level import Level, assets_of
from ropewright._model.objects import Marker
from ropewright._model.progress import report
from ropewright._model.references import with_files_renamed
from ropewright._model.revision import LevelRevision
from ropewright._resolve.resolution import resolved
from ropewright._sim.simulation import Simulation, compile_input
from ropewright._sim.track import TICKS_PER_SECOND
from ropewright._solver.solve import solve
from ropewright._web.sources import NO_SOURCES, pack_sources

UnsavedWins = Mapping[Path | None, Sequence[list[Input]]]
_MANY_BULLETS = 1500  # With more, a phone needs most of a frame to move them.
_ONLY_A_PREFAB = "it is only a prefab; export a level that places it"
_WATCHED_TICKS = 20 * TICKS_PER_SECOND


class WebGame(NamedTuple):
    page: bytes
    unproved: list[str]  # a sentence for each level without a winning run
    warnings: list[str]
    solved: dict[Path, list[Input]]  # the runs that the solver found, by the level's file


# A function that gives the result of each piece of work, in order. It may have them done in other processes.
ResultsOf = Callable[[Sequence[Callable[[], LevelReport]]], Iterable[LevelReport]]


def _in_turn(works: Sequence[Callable[[], LevelReport]]) -> Iterable[LevelReport]:
    return (work() for work in works)


def _report_without_level(path: Path, level: Level) -> LevelReport:
    """Examine a level. The report leaves it out, since each one from another process would bring its own images."""
    return examine_level(path, level)._replace(level=None)


def _examine_files(paths: Mapping[str, Path], view: GameView, results_of: ResultsOf) -> dict[str, LevelReport]:
    reports, levels = {}, {}
    for entry, path in paths.items():
        try:
            levels[entry] = view.read_as_used(path)[0]
        except LevelError:
            reports[entry] = examine_level(path, view=view)
    found = results_of([partial(_report_without_level, paths[entry], level) for entry, level in levels.items()])
    reports |= {entry: each._replace(level=levels[entry]) for entry, each in zip(levels, found, strict=True)}
    return {entry: reports[entry] for entry in paths}


def _examine(
    source: Path | Level, view: GameView, results_of: ResultsOf
) -> tuple[Project, Path, dict[str, LevelReport]]:
    """Return the project, its file or that of its only level, and a report on each level that is not just a prefab."""
    if isinstance(source, Level):
        if source.prefab:
            raise LevelError(_ONLY_A_PREFAB)
        require_playable(find_errors(source))
        only = LevelReport(Path("level.rope.json"), source, None, "unproved", "it has no saved run")
        return Project(title=source.name, levels=(only.path.name,)), only.path, {only.path.name: only}
    is_project = is_project_file(source)
    project = load_project(source) if is_project else Project(levels=(portable_path(source.name),))
    paths = dict(zip(project.levels, level_paths(project, source) if is_project else [source], strict=True))
    view = view.anew({real(source): project}) if is_project else view
    reports = _examine_files(paths, view, results_of)
    reports = {entry: each for entry, each in reports.items() if not (each.level and each.level.prefab)}
    if broken := [f"{each.path}: {each.reason}" for each in reports.values() if each.status == "broken"]:
        raise LevelError("\n".join(broken))
    if not reports:
        raise LevelError(f"{source}: {'the project has no levels' if is_project else _ONLY_A_PREFAB}")
    if not is_project and (alone := reports[project.levels[0]].level):
        project = replace(project, title=alone.name)
    return project, source, reports


def _files_outside(reports: Iterable[LevelReport], *, is_project: bool, with_sources: bool) -> Iterator[Path]:
    for each in reports:
        assert each.level is not None
        if is_project and assets_of(each.level).is_outside_project:
            yield real(each.path)
        yield from files_outside(each.level if with_sources else without_editor_layers(each.level))


def _with_own_look_only(level: Level) -> Assets:
    """Return the level's assets without the sprites and the kinds that only other levels of its project use."""
    assets, things = assets_of(level), resolved(level).objects
    drawn = {sprite_of(assets.style, thing) for thing in things if isinstance(thing, Marker)}
    sprites = with_files_renamed(assets.style.sprites, lambda path: path if path in drawn else "")
    used = {thing.kind for thing in things if isinstance(thing, Entity)}
    kinds = tuple(replace(kind, icon=kind.icon * (kind.icon in drawn)) for kind in assets.kinds if kind.name in used)
    return dataclasses.replace(assets, style=replace(assets.style, sprites=sprites), kinds=kinds)


def _sources(
    project: Project, file: Path, reports: Mapping[str, LevelReport], *, is_project: bool
) -> tuple[str, list[ImageFile]]:
    """Return the text of the game's sources, and the images that it names. The reports' runs go in."""
    entries, levels = portable_entries(project.levels), [each.level for each in reports.values() if each.level]
    assets = assets_of(levels[0]) if is_project else _with_own_look_only(levels[0])
    root = past_link(file).parent if is_project or not assets.homes else assets.homes[0]
    packing = Packing(root, {entries[entry]: each.path for entry, each in reports.items()})
    for (entry, each), level in zip(reports.items(), levels, strict=True):
        packing.add_level(entries[entry], level, assets_of(level))
        if each.run:
            with naming(entry):
                packing.files[f"{stem_of(entries[entry])}.run.json"] = encode_run(each.run)
    name = portable_path(stem_of(file.name) + PROJECT_ENDING)
    listed = tuple(entries[entry] for entry in project.levels if entry in reports)
    packing.add_project(name, replace(project, levels=listed), assets)
    return pack_sources(name, packing.files, [*packing.images.values()]), [*packing.images]


def _looks_warnings(entry: str, level: Level) -> list[str]:
    """Return the warnings about images and the style. The project's name no level, so that each is told once."""
    found = (each for each in source_problems(LevelRevision.of(level)) if each.code in ("bad-image", "bad-project"))
    return [f"{entry}: {each.message}" if each.objects else each.message for each in found]


def _has_many_bullets(level: Level, run: Sequence[Input]) -> bool:
    """Say whether too many are in the air along the run or for a while after it, if no loss or win ends the game."""
    world = Compiler().world(level)
    simulation, world.is_harmless = Simulation(world), True
    shooters = [system for system in world.active if system.cause == "bullet"]
    for held in [*run, Input(ticks=_WATCHED_TICKS)] if shooters else ():
        for _ in range(min(held.ticks, _WATCHED_TICKS)):
            simulation.step(*compile_input(held.to, held.move))
            simulation.state.ending = None
            if simulation.state.tick % 30 == 0:
                report()
                if sum(each.bullet_count(simulation.state) for each in shooters) > _MANY_BULLETS:
                    return True
    return False


def _winning_run(found: LevelReport, source: Path | Level, unsaved_wins: UnsavedWins | None) -> list[Input] | None:
    """Return the level's stored run if that wins, or else the first of its unsaved ones that does."""
    if found.run is not None or found.level is None or not unsaved_wins:
        return found.run
    runs = unsaved_wins.get(real(found.path) if isinstance(source, Path) else None, ())
    return next((run for run in runs if wins(found.level, run)), None)


def prepare_game(
    source: Path | Level,
    *,
    view: GameView | None = None,
    budget: float,
    with_sources: bool = False,
    is_preview: bool = False,
    unsaved_wins: UnsavedWins | None = None,
    progress: Callable[[str], None] = lambda _: None,
    results_of: ResultsOf = _in_turn,
) -> WebGame:
    """Make the page of a project's file, of a level's file, or of a level that has none.

    An unproved level is tried with its `unsaved_wins`, which are listed by its real path, or by None if it has no file.
    The solver then gets `budget` seconds for it; 0 leaves that out. Raises LevelError, naming each broken level, or
    else each file that lies outside the game's home. A preview is not for publishing, so it allows those.
    """
    from ropewright._web.page_builder import build_page  # the translator would add 20 ms to every start
    from ropewright._web.page_data import PageLevel

    project, file, reports = _examine(source, view or GameView(), results_of)
    is_project = isinstance(source, Path) and is_project_file(source)
    if not is_preview:
        with naming(file):
            refuse_outside(_files_outside(reports.values(), is_project=is_project, with_sources=with_sources))
    entries, pages = portable_entries(project.levels), {}
    unproved, solved = [], dict[Path, list[Input]]()
    warnings = [f"{entry} is only a prefab, so it is no level of the game" for entry in entries if entry not in reports]
    for entry, (path, level, _, _, reason) in reports.items():
        assert level is not None
        run = _winning_run(reports[entry], source, unsaved_wins)
        if run is None and budget:
            progress(f"{entry}: {reason}, so the solver has up to {budget:g} s")
            report(0)  # the share of the last replay says nothing of the search
            solution = solve(level, budget=budget)
            run, reason = list(solution.run) or None, solution.reason
            reason = f"it cannot be won: {reason}" if solution.verdict == "impossible" else reason
            solved |= {path: run} if run else {}
        if run is None:
            unproved.append(f"{entry} is not proved: {reason}")
        if _has_many_bullets(level, run or ()):
            warnings.append(f"{entry} can have over {_MANY_BULLETS} bullets in the air, which may slow a phone down")
        warnings += [each for each in _looks_warnings(entry, without_editor_layers(level)) if each not in warnings]
        reports[entry] = reports[entry]._replace(run=run)
        pages[entry] = PageLevel(entries[entry], level, run is not None)
    levels = [pages[entry] for entry in project.levels if entry in pages]
    sources, carried = _sources(project, file, reports, is_project=is_project) if with_sources else (NO_SOURCES, [])
    page = build_page(project.title or stem_of(file.name), project.author, levels, sources, carried, project.id)
    if with_sources and len(page) > MAX_BYTES:
        warnings.append(f"the page is larger than {MAX_BYTES >> 20} MB, so Ropewright could not import it again")
    return WebGame(page, unproved, warnings, solved)


def _is_zip(path: FilePath) -> bool:
    return os.fspath(path).lower().endswith(".zip")


def require_room_for_game(path: FilePath) -> None:
    """Raise LevelError if the file holds anything but an earlier export of the same sort."""
    require_replaceable(path, "zip" if _is_zip(path) else "page")


def _zipped(page: bytes) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        entry = zipfile.ZipInfo(PAGE_IN_ZIP)  # its date is fixed, so that the same game gives the same bytes
        entry.external_attr = 0o100644 << 16  # an ordinary file that a web server may read
        archive.writestr(entry, page, zipfile.ZIP_DEFLATED)
        archive.comment = SOURCES_ID.encode()  # By this a later export knows that it may replace the file.
    return buffer.getvalue()


def write_game(game: WebGame, path: FilePath) -> None:
    """Write the page, as a zip if the name ends so. Raises LevelError, and then leaves an existing file as it was."""
    with naming(path):
        write_safely(path, _zipped(game.page) if _is_zip(path) else game.page)


def write_preview(game: WebGame) -> Path:
    """Write the page to a temporary file. It is never deleted, since nothing tells when the browser has read it."""
    with naming(tempfile.gettempdir()):
        path = Path(tempfile.mkdtemp(prefix="ropewright-play-"), PAGE_IN_ZIP)
    write_game(game, path)
    return path
