"""The siege, played in the pane."""

from itertools import cycle
from statistics import fmean, median

import ropewright as rw
from benchmarks.driving import Editor, Surface
from benchmarks.measuring import Row, milliseconds, percentile
from benchmarks.workloads import BULLETS, siege

_ROUND = ((0, 1), (-1, 0), (0, -1), (1, 0))


def measure(folder, scale):
    file = folder / "siege.rope.json"
    rw.save_level(siege(), file)
    with Editor(file) as editor:
        pane = editor.window.play_pane
        editor.command("play.start")
        pane.options.speed = 0  # the clock plays no tick; each frame here plays exactly one
        session, view, keys = pane.session, Surface(pane.view), cycle(_ROUND)
        assert pane.plots.isVisible()

        def bullets():
            return len(session.game.state.bullets)

        def frame():
            if session.game.tick % 50 == 0:
                session.steering.keys.release_all()
                session.steering.keys.press("key", next(keys), False)
            view.drawn(lambda: session.advance(1))
            assert session.game.status == "playing"

        while bullets() < BULLETS // scale:
            frame()
        times, counts = zip(*((milliseconds(frame), bullets()) for _ in range(900 // scale)), strict=True)
        work = f"The siege in the pane, plots on, {fmean(counts):,.0f} bullets: tick and paint"
        yield Row(f"{work}, 95th percentile", percentile(times, 0.95), "ms", target=16.7)
        yield Row("Its median", median(times), "ms")
