"""A project, or one level, as a web game."""

import io
import os
import re
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from ropewright._formats.files import MAX_BYTES, FilePath, naming, write_safely
from ropewright._formats.level_file import encode_level
from ropewright._formats.overwriting import PAGE_IN_ZIP, SOURCES_ID, require_replaceable
from ropewright._formats.project_file import (
    PROJECT_ENDING,
    Project,
    encode_project,
    is_project_file,
    level_paths,
    load_project,
)
from ropewright._formats.project_levels import LevelReport, examine_level
from ropewright._formats.run_file import encode_run
from ropewright._game.compiler import Compiler
from ropewright._game.validation import find_errors, require_playable
from ropewright._model.fields import LevelError
from ropewright._model.inputs import Input
from ropewright._model.level import Level
from ropewright._model.progress import report
from ropewright._sim.simulation import Simulation, compile_input
from ropewright._sim.track import TICKS_PER_SECOND
from ropewright._solver.solve import solve
from ropewright._web.sources import pack_sources, portable_path

_MANY_BULLETS = 400  # a page moves them one by one, and a phone then needs most of a frame for a tick
_WATCHED_TICKS = 20 * TICKS_PER_SECOND


class WebGame(NamedTuple):
    page: bytes
    unproved: list[str]  # a sentence for each level without a winning run
    warnings: list[str]
    solved: dict[Path, list[Input]]  # the runs that the solver found, by the level's file


def _stem(name: str) -> str:
    return re.sub(r"(\.rope|\.project)?\.json$", "", name, flags=re.IGNORECASE)


def _examine(source: Path | Level, open_levels: Mapping[Path, Level]) -> tuple[Project, str, dict[str, LevelReport]]:
    """The project, the stem of its file's name, and a report on each of its levels."""
    if isinstance(source, Level):
        require_playable(find_errors(source))
        only = LevelReport(Path("level.rope.json"), source, None, "unproved", "it has no saved run")
        return Project(title=source.name, levels=(only.path.name,)), "level", {only.path.name: only}
    edited = {os.path.realpath(path): level for path, level in open_levels.items()}
    is_project = is_project_file(source)
    project = load_project(source) if is_project else Project(levels=(portable_path(source.name),))
    paths = dict(zip(project.levels, level_paths(project, source) if is_project else [source], strict=True))
    reports = {entry: examine_level(path, edited.get(os.path.realpath(path))) for entry, path in paths.items()}
    if broken := [f"{each.path}: {each.reason}" for each in reports.values() if each.status == "broken"]:
        raise LevelError("\n".join(broken))
    if not reports:
        raise LevelError(f"{source}: the project has no levels")
    if not is_project and (level := reports[project.levels[0]].level):
        project = replace(project, title=level.name)
    return project, _stem(source.name), reports


def portable_entries(entries: Iterable[str]) -> dict[str, str]:
    """New names for those that lead out of the project's folder, so that the page tells nothing of other folders."""
    renamed, taken = {}, set[str]()
    for entry in entries:
        stem = _stem(portable_path(entry))
        stems = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        free = next(each for each in stems if each.casefold() not in taken)
        taken.add(free.casefold())
        renamed[entry] = f"{free}.rope.json"
    return renamed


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

    `open_levels` stand in for their files. The solver gets `budget` seconds for each unproved level; 0 leaves it out.
    """
    from ropewright._web.page_builder import PageLevel, build_page  # the translator would add 20 ms to every start

    project, stem, reports = _examine(source, open_levels)
    entries, files, pages = portable_entries(reports), {}, {}
    unproved, warnings, solved = [], [], dict[Path, list[Input]]()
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
        with naming(entry):
            files[entries[entry]] = encode_level(level)
            if run:
                files[f"{_stem(entries[entry])}.run.json"] = encode_run(run)
        pages[entry] = PageLevel(entries[entry], level, run is not None)
    name = portable_path(stem + PROJECT_ENDING)
    files[name] = encode_project(replace(project, levels=tuple(entries[entry] for entry in project.levels)))
    levels = [pages[entry] for entry in project.levels]
    page = build_page(project.title or stem, project.author, levels, pack_sources(name, files))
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
