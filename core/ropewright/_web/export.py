"""A project, or one level, as a web game."""

import dataclasses
import io
import os
import tempfile
import zipfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from ropewright._checks.sources import source_problems
from ropewright._formats.asset_files import load_assets, real
from ropewright._formats.files import MAX_BYTES, FilePath, naming, write_safely
from ropewright._formats.level_sets import LevelSet
from ropewright._formats.overwriting import PAGE_IN_ZIP, SOURCES_ID, require_replaceable
from ropewright._formats.project_file import (
    PROJECT_ENDING,
    Project,
    is_project_file,
    level_paths,
    load_project,
    past_link,
)
from ropewright._formats.project_levels import LevelReport, examine_level
from ropewright._formats.run_file import encode_run
from ropewright._game.compiler import Compiler
from ropewright._game.validation import find_errors, require_playable
from ropewright._model.fields import LevelError
from ropewright._model.inputs import Input
from ropewright._model.level import Level, assets_of, with_assets
from ropewright._model.progress import report
from ropewright._model.revision import LevelRevision
from ropewright._sim.simulation import Simulation, compile_input
from ropewright._sim.track import TICKS_PER_SECOND
from ropewright._solver.solve import solve
from ropewright._web.packing import Packing, portable_entries, stem_of
from ropewright._web.sources import pack_sources, portable_path

__all__ = ["WebGame", "portable_entries", "prepare_game", "require_room_for_game", "write_game", "write_preview"]

_MANY_BULLETS = 400  # a page moves them one by one, and a phone then needs most of a frame for a tick
_ONLY_A_PREFAB = "it is only a prefab; export a level that places it"
_WATCHED_TICKS = 20 * TICKS_PER_SECOND


class WebGame(NamedTuple):
    page: bytes
    unproved: list[str]  # a sentence for each level without a winning run
    warnings: list[str]
    solved: dict[Path, list[Input]]  # the runs that the solver found, by the level's file


def _furnished(level: Level, folder: Path, project: tuple[Path, Project] | None, edited: Mapping[Path, Level]) -> Level:
    """With the project's style and kinds, or else its own, and with the open levels in place of its prefabs' files."""
    assets = assets_of(level)
    folder = assets.folder or folder
    if project is None and not edited:
        return level
    own = folder / PROJECT_ENDING, Project(style=assets.style, kinds=assets.kinds)
    loaded = load_assets(level, folder, project or own, edited)
    return with_assets(level, loaded if project else dataclasses.replace(loaded, project_fault=assets.project_fault))


def _examine_file(
    path: Path, among: LevelSet, project: tuple[Path, Project] | None, edited: Mapping[Path, Level]
) -> LevelReport:
    try:
        level = edited.get(real(path)) or among.read(path)[0]
    except LevelError:
        return examine_level(path)
    return examine_level(path, _furnished(level, real(path).parent, project, edited))


def _examine(source: Path | Level, open_levels: Mapping[Path, Level]) -> tuple[Project, Path, dict[str, LevelReport]]:
    """The project, its file or that of its only level, and a report on each of its levels that is not just a prefab."""
    edited = {real(path): level for path, level in open_levels.items()}
    if isinstance(source, Level):
        folder = assets_of(source).folder
        level = _furnished(source, folder, None, edited) if folder else source
        if level.prefab:
            raise LevelError(_ONLY_A_PREFAB)
        require_playable(find_errors(level))
        only = LevelReport(Path("level.rope.json"), level, None, "unproved", "it has no saved run")
        return (
            Project(title=level.name, levels=(only.path.name,)),
            (folder or Path()) / only.path,
            {only.path.name: only},
        )
    is_project = is_project_file(source)
    project = load_project(source) if is_project else Project(levels=(portable_path(source.name),))
    paths = dict(zip(project.levels, level_paths(project, source) if is_project else [source], strict=True))
    among = LevelSet(paths.values(), [source] * is_project)
    reports = {
        entry: _examine_file(path, among, (source, project) if is_project else None, edited)
        for entry, path in paths.items()
    }
    reports = {entry: each for entry, each in reports.items() if not (each.level and each.level.prefab)}
    if broken := [f"{each.path}: {each.reason}" for each in reports.values() if each.status == "broken"]:
        raise LevelError("\n".join(broken))
    if not reports:
        raise LevelError(f"{source}: {'the project has no levels' if is_project else _ONLY_A_PREFAB}")
    if not is_project and (alone := reports[project.levels[0]].level):
        project = replace(project, title=alone.name)
    return project, source, reports


def _looks_warnings(entry: str, level: Level) -> list[str]:
    """Those of the project do not name the level, so that each is told once."""
    found = (each for each in source_problems(LevelRevision.of(level)) if each.code in ("bad-image", "bad-project"))
    return [f"{entry}: {each.message}" if each.objects else each.message for each in found]


def _has_many_bullets(level: Level, run: Sequence[Input]) -> bool:
    """Along the run and for a while after it, with a player whom nothing stops by killing or by a win."""
    world = Compiler().world(level)
    simulation, world.is_harmless = Simulation(world), True
    shooters = [system for system in world.active if system.bullets(simulation.state) is not None]
    for held in [*run, Input(ticks=_WATCHED_TICKS)] if shooters else ():
        for _ in range(min(held.ticks, _WATCHED_TICKS)):
            simulation.step(*compile_input(held.to, held.move))
            simulation.state.ending = None
            if simulation.state.tick % 30 == 0:
                report()
                flying = (world.ballistics.listed(each.bullets(simulation.state)) for each in shooters)
                if sum(map(len, flying)) > _MANY_BULLETS:
                    return True
    return False


def prepare_game(
    source: Path | Level,
    *,
    open_levels: Mapping[Path, Level] = {},
    budget: float,
    progress: Callable[[str], None] = lambda _: None,
) -> WebGame:
    """Of a project's file, a level's file or a level that has none. Raises LevelError, naming each broken level.

    `open_levels` stand in for their files, as levels and as prefabs. The solver gets `budget` seconds for each
    unproved level; 0 leaves it out.
    """
    from ropewright._web.page_builder import PageLevel, build_page  # the translator would add 20 ms to every start

    project, file, reports = _examine(source, open_levels)
    entries, stem, pages = portable_entries(project.levels), stem_of(file.name), {}
    packing = Packing(past_link(file).parent, {entries[entry]: each.path for entry, each in reports.items()})
    unproved, solved = [], dict[Path, list[Input]]()
    warnings = [f"{entry} is only a prefab, so it is no level of the game" for entry in entries if entry not in reports]
    for entry, (path, level, run, _, reason) in reports.items():
        assert level is not None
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
        warnings += [each for each in _looks_warnings(entry, level) if each not in warnings]
        packing.add_level(entries[entry], level, assets_of(level))
        if run:
            with naming(entry):
                packing.files[f"{stem_of(entries[entry])}.run.json"] = encode_run(run)
        pages[entry] = PageLevel(entries[entry], level, run is not None)
    levels = [pages[entry] for entry in project.levels if entry in pages]
    name = portable_path(stem + PROJECT_ENDING)
    packing.add_project(name, replace(project, levels=tuple(each.file for each in levels)), levels[0].level)
    sources = pack_sources(name, packing.files, [*packing.images.values()])
    page = build_page(project.title or stem, project.author, levels, sources, [*packing.images], project.id)
    if len(page) > MAX_BYTES:
        warnings.append(f"the page is larger than {MAX_BYTES >> 20} MB, so Ropewright could not import it again")
    return WebGame(page, unproved, warnings, solved)


def _is_zip(path: FilePath) -> bool:
    return os.fspath(path).lower().endswith(".zip")


def require_room_for_game(path: FilePath) -> None:
    """Raises LevelError if the file holds anything but an earlier export of the same sort."""
    require_replaceable(path, "zip" if _is_zip(path) else "page")


def _zipped(page: bytes) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        entry = zipfile.ZipInfo(PAGE_IN_ZIP)  # its date is fixed, so that the same game gives the same bytes
        entry.external_attr = 0o100644 << 16  # an ordinary file that a web server may read
        archive.writestr(entry, page, zipfile.ZIP_DEFLATED)
        archive.comment = SOURCES_ID.encode()  # by which a later export knows that it may replace this
    return buffer.getvalue()


def write_game(game: WebGame, path: FilePath) -> None:
    """As a zip if the name ends so. Raises LevelError, and then leaves an existing file as it was."""
    with naming(path):
        write_safely(path, _zipped(game.page) if _is_zip(path) else game.page)


def write_preview(game: WebGame) -> Path:
    """It is left for the system to clear away, since nothing tells when the browser has done with it."""
    with naming(tempfile.gettempdir()):
        path = Path(tempfile.mkdtemp(prefix="ropewright-play-"), PAGE_IN_ZIP)
    write_game(game, path)
    return path
