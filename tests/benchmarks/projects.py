"""Opening a project of 200 levels, for the first time and again, and opening fifty files of players' attempts."""

import shutil
import time
from functools import partial
from statistics import median

from benchmarks.driving import Editor, spin
from benchmarks.measuring import Row, milliseconds
from benchmarks.shipping import large_project, players_files
from benchmarks.stalls import longest_stall
from benchmarks.workloads import field_file
from ropewright._formats.disk.files import decode_text
from ropewright._formats.game_files.project_levels import examine_level
from ropewright._formats.stored.attempts_file import decode_attempts
from ropewright._formats.stored.project_file import level_paths, load_project
from ropewright_editor.project.cache import cache_folder


def _timed(editor, action, is_done):
    """Return the seconds from the action until it is done, and the longest stall in ms."""
    times = []

    def act_and_wait():
        began = time.perf_counter()
        action()
        while not is_done():
            assert not editor.faults
            spin(0.02)
        times.append(time.perf_counter() - began)

    stall = longest_stall(editor, act_and_wait)
    return times[0], stall


def open_project(first_file, project, status="proved"):
    with Editor(first_file) as editor:
        model = editor.window.projects.panel.model

        def is_done():
            return model.cards and all(card.picture and card.mark.status != "checking" for card in model.cards)

        figures = _timed(editor, partial(editor.window.files.open, project), is_done)
        assert {card.mark.status for card in model.cards} == {status}
        return figures


def open_attempts(project, files):
    with Editor(project) as editor:
        window = editor.window
        return _timed(editor, lambda: list(map(window.files.open, files)), lambda: window.attempts.panel.model.rows)


def _project_rows(folder, scale):
    count, first_file = 200 // scale, field_file(folder, 100)
    project, runs = large_project(folder / "large", count), []
    levels = level_paths(load_project(project), project)
    for _ in range(max(1, 3 // scale)):
        shutil.rmtree(cache_folder(), ignore_errors=True)
        plain = milliseconds(lambda: list(map(examine_level, levels))) / 1000
        runs.append((plain, *open_project(first_file, project), *open_project(first_file, project)))
    plain, first, first_stall, second, second_stall = map(median, zip(*runs, strict=True))
    peer = "its runs on one core, with no window"
    yield Row(f"Open a project of {count} levels, until every mark and picture shows", first, "s", peer, plain, 0.9)
    yield Row("Its longest stall", first_stall, "ms", target=100)
    yield Row("Open it again", second, "s", peer, plain, 0.1)
    yield Row("Its longest stall", second_stall, "ms", target=100)


def _attempts_rows(folder, scale):
    (project, files), runs = players_files(folder / "played", max(2, 50 // scale)), []
    for _ in range(max(1, 3 // scale)):
        plain = sum(milliseconds(partial(decode_attempts, decode_text(file.read_bytes()))) for file in files) / 1000
        runs.append((plain, *open_attempts(project, files)))
    plain, ours, stall = map(median, zip(*runs, strict=True))
    work = f"Open {len(files)} attempts files, {sum(file.stat().st_size for file in files) / 1e6:.0f} MB"
    yield Row(f"{work}, until the heat map shows", ours, "s", "parsing all their values", plain, 0.2)
    yield Row("The same, against the clock", ours, "s", target=5)
    yield Row("Its longest stall", stall, "ms", target=100)


def measure(folder, scale):
    yield from _project_rows(folder, scale)
    yield from _attempts_rows(folder, scale)
