"""Whether ten times the corridors cost about ten times as much, and a nudge among them about the same."""

import time
from itertools import pairwise
from statistics import median

from PySide6.QtCore import Qt, QTimer

import ropewright as rw
from benchmarks.carved_levels import SHAPES
from benchmarks.driving import Editor, spin
from benchmarks.measuring import Row
from benchmarks.stalls import longest_stall
from ropewright_editor.playtest.level_runs import LevelRuns

_NUDGES = 5
_RUN = (rw.Input(to=(250, 100)), rw.Input(ticks=30), rw.Input(to=(400, 100)))


def _timed(editor, action):
    """Return the processor time of an action and of all that follows it, and its longest stall by two clocks, in ms."""
    beats, heart = [time.process_time()], QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    heart.timeout.connect(lambda: beats.append(time.process_time()))
    heart.start()
    stall = longest_stall(editor, action, linger=0.05)
    editor.settle()
    heart.stop()
    busiest = max(later - earlier for earlier, later in pairwise(beats))
    return 1000 * (time.process_time() - beats[0]), stall, 1000 * busiest


def costs(folder, level):
    """Return what it costs to open the level, to start playing, and to nudge a corridor while a game runs."""
    rw.save_level(level, file := folder / "carved.rope.json")
    rw.save_run(_RUN, folder / "carved.run.json")
    cutters = [thing.id for thing in level.objects if thing.id.startswith("c")]
    rw.save_level(rw.Level(size=(800, 600)), empty := folder / "empty.rope.json")
    with Editor(empty) as editor:
        found = {"open": _timed(editor, lambda: editor.window.files.open(file))}
        found["play"] = _timed(editor, lambda: editor.command("play.start"))
        session, runs, nudges = editor.window.play_pane.session, editor.tab.part(LevelRuns), []
        session.steering.is_waiting = False

        def nudge():
            editor.tab.toolbox.nudge((100, 100), continues=False)
            deadline = time.monotonic() + 60
            while session.revision is not editor.document.revision:
                assert not session.conflict, session.conflict
                assert time.monotonic() < deadline, "the game did not follow the edit"
                spin(0.002)

        for number in range(_NUDGES):
            editor.document.select([cutters[(2 * number + 1) * len(cutters) // (2 * _NUDGES)]])
            editor.settle()
            spin(0.1)
            nudges.append(_timed(editor, nudge))
            assert runs.is_current
            assert runs.trail.colour == "goal", "the stored run did not win"
        times, *stalls = zip(*nudges, strict=True)
        return found | {"nudge": (median(times), *map(max, stalls))}


def _check_cost(level):
    began = time.process_time()
    rw.check_level(level)
    return 1000 * (time.process_time() - began)


def measure(folder, scale):
    many, few = 200 // scale, max(2, 20 // scale)
    costs(folder, SHAPES["maze"](2))  # The first window loads fonts and modules.
    checks = [[_check_cost(SHAPES["maze"](count, seed)) for count in (many, few)] for seed in (1001, 1002, 1003)]
    big, small = map(median, zip(*checks, strict=True))
    yield Row(f"Check without a window: maze of {many}", big, "ms", f"of {few}", small, 12)
    stalls = []
    for name, shape in SHAPES.items() if scale == 1 else [("maze", SHAPES["maze"])]:
        big, small = (costs(folder, shape(count, seed=count)) for count in (many, few))
        for work, title, target in (
            ("open", "Open and check", 12),
            ("play", "Start playing", 12),
            ("nudge", "Nudge", 2),
        ):
            yield Row(f"{title}: {name} of {many}", big[work][0], "ms", f"of {few}", small[work][0], target)
        stalls += big.values()
    yield Row("Longest stall in all of those", max(stall for _, stall, _ in stalls), "ms", target=100)
    yield Row("The same, in processor time", max(stall for _, _, stall in stalls), "ms", target=100)
