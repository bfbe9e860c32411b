"""The cost of a frame in the pane and in the page, against the release before they shared one scene."""

import json
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from statistics import fmean

from benchmarks.measuring import Row, Skipped
from benchmarks.page import play_all
from benchmarks.releases import ROOT, environment_for, unpacked
from support.browser import DESKTOP, NoBrowser, chromium

RELEASE, _MOST = "d3b8475", 1.1
_GAMES = ("pack.project.json", "clockwork/clockwork.project.json", "pearl-diver/pearl-diver.project.json")
_EVERY = 3  # Of each game's levels, the last is played, and every third before it.
_TURN = 10  # The two trees take turns of this many frames, so that a slow spell of the machine falls on both alike.


def pane_frames(roots, level, run, most=10**9):
    """Return the mean frame in ms under each tree."""
    with ExitStack() as stack:
        command = [sys.executable, "-P", Path(__file__).with_name("frame_player.py"), level, run]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        players = [stack.enter_context(subprocess.Popen(command, env=environment_for(root), **pipes)) for root in roots]
        times, played = [[] for _ in roots], True
        while played and len(times[0]) < most:
            for player, own in zip(players, times, strict=True):
                print(_TURN, file=player.stdin, flush=True)
                own += (played := json.loads(player.stdout.readline()))
    return [fmean(own) for own in times]


def _levels_of(project, scale):
    """Return the chosen levels, each with its place in the game and its run."""
    entries = json.loads(project.read_text())["levels"]
    files = [(place, project.parent / entry) for place, entry in enumerate(entries)][:: -_EVERY * scale]
    return [(place, file, file.with_name(file.name.replace(".rope.", ".run."))) for place, file in files]


def _rows(where, pairs):
    """`pairs` has our frame and the release's, by the level's name."""
    ours, theirs = map(fmean, zip(*pairs.values(), strict=True))
    yield Row(f"A frame of {where}, over {len(pairs)} bundled levels", ours, "ms", RELEASE, theirs, _MOST)
    name, (ours, theirs) = max(pairs.items(), key=lambda item: item[1][0] / item[1][1])
    yield Row(f"The level that compares worst (`{name}`)", ours, "ms", RELEASE, theirs, _MOST)


def _page_frames(browser, roots, project, levels, folder):
    pages = [folder / f"frames-{number}.html" for number, _ in enumerate(roots)]
    for root, page in zip(roots, pages, strict=True):
        command = [sys.executable, "-m", "ropewright_editor", "export", project, page]
        subprocess.run(command, env=environment_for(root), check=True, capture_output=True)
    for place, file, run in levels:
        runs = [(place, json.loads(run.read_text())["inputs"])]
        works = [[max(work for _, work in play_all(browser, page, DESKTOP, runs)) for page in pages] for _ in range(3)]
        yield file.name.removesuffix(".rope.json"), [min(own) for own in zip(*works, strict=True)]


def measure(folder, scale):
    roots = ROOT, unpacked(RELEASE, folder)
    games = {project: _levels_of(project, scale) for project in (roots[1] / "levels" / name for name in _GAMES)}
    levels = [level for chosen in games.values() for level in chosen]
    frames = {file.name.removesuffix(".rope.json"): pane_frames(roots, file, run) for _, file, run in levels}
    yield from _rows("the pane at 800×450", frames)
    try:
        with chromium() as browser:
            frames = dict(pair for game in games.items() for pair in _page_frames(browser, roots, *game, folder))
    except NoBrowser as reason:
        raise Skipped(f"it {reason}") from None
    yield from _rows("the page at a desktop's size, CPU slowed 4×", frames)
