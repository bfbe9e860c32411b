"""Plays a run in the pane for `frames`, under this tree or an earlier one, a few ticks for each line that it reads.

It answers each line with the processor's time for each of those frames, in ms.
"""

import json
import sys
import time
from itertools import islice
from pathlib import Path

import ropewright as rw
from benchmarks.driving import Editor
from ropewright_editor.playtest.recording import tick_by_tick
from ropewright_editor.playtest.session import Phase


def main(level, run):
    with Editor(Path(level)) as editor:
        editor.command("play.start")
        pane, inputs = editor.window.play_pane, tick_by_tick(rw.load_run(run))
        pane.options.speed = 0  # The clock plays no tick, and each frame here plays exactly one.
        pane.view.setFixedSize(800, 450)
        editor.settle()
        session = pane.session

        def frame(held):
            began = time.thread_time()
            session._play(held)
            session._enter(Phase.PLAYING)
            pane.view.repaint()
            return 1000 * (time.thread_time() - began)

        for line in sys.stdin:
            print(json.dumps([frame(held) for held in islice(inputs, int(line))]), flush=True)


main(*sys.argv[1:])
