"""The longest time for which long work keeps the window from its events."""

import time
from itertools import pairwise
from math import inf
from statistics import median

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from benchmarks.driving import Editor, spin
from benchmarks.measuring import Row
from benchmarks.workloads import field_file
from ropewright_editor.outliner.panel import Outliner
from ropewright_editor.scenery.picking import ids_in


def longest_stall(editor, action, linger=0.2, patience=inf):
    beats, heart = [time.perf_counter()], QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    heart.timeout.connect(lambda: beats.append(time.perf_counter()))
    heart.start()
    action()
    editor.follow()
    editor.settle(patience)
    spin(linger)
    heart.stop()
    return 1000 * max(later - earlier for earlier, later in pairwise(beats))


def _stalls(folder, file):
    with Editor(field_file(folder, 1000)) as editor:
        window = editor.window

        def command(name):
            return lambda: editor.command(name)

        def nudge():
            editor.tab.toolbox.nudge((100, 0), continues=False)

        def search():
            editor.tab.part(Outliner).search.setText("pillar7")
            editor.tab.part(Outliner).search.clear()

        def export_again():
            QTimer.singleShot(0, lambda: QApplication.activeModalWidget().button_box.accepted.emit())
            editor.command("file.export")

        yield "open and check", longest_stall(editor, lambda: window.files.open(file))
        editor.document.set_view_state(last_export=(str(folder / "again.tmj"), "tmj"))
        editor.document.select(["post"])
        yield "autosave", longest_stall(editor, nudge, 5 if len(editor.document.index) > 10_000 else 0.2)
        editor.command("edit.undo")
        half = 0, 0, 50 * round(editor.document.settings.size[0]), 10**8
        actions = {
            "save": command("file.save"),
            "export": export_again,
            "search the outliner": search,
            "zoom to 14%, where the most outlines are drawn": lambda: editor.canvas.zoom_by(0.14 / editor.canvas.zoom),
            "zoom out to all": editor.canvas.fit_level,
            "start playing": command("play.start"),
            "select half": lambda: (editor.command("play.stop"), editor.document.select(ids_in(editor.document, half))),
            "select all": command("select.all"),
            "move all": nudge,
            "undo that": command("edit.undo"),
            "delete all": command("edit.delete"),
        }
        for name, action in actions.items():
            yield name, longest_stall(editor, action)


def measure(folder, scale):
    objects = 100_000 // scale
    runs = [dict(_stalls(folder, field_file(folder, objects))) for _ in range(max(1, 3 // scale))]
    for name in runs[0]:
        yield Row(f"Longest stall at {objects:,}: {name}", median(run[name] for run in runs), "ms", target=100)
