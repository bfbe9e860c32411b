"""Edits in the real window. Each is timed until it is drawn."""

from itertools import cycle
from statistics import median

import msgspec
from PySide6.QtCore import QPointF

from benchmarks.driving import Editor, Surface, spin
from benchmarks.measuring import Row, milliseconds
from benchmarks.workloads import field_file, nearest_walls

_ONE_OBJECT = ("Commit a move of one object", "Undo it", "Commit a new object", "Live-edit one object")


def _one_object(file, repeats):
    """Times for each of _ONE_OBJECT, which also cover the outliner and Problems catching up."""
    with Editor(file) as editor:
        document, toolbox, pane = editor.document, editor.tab.toolbox, editor.window.play_pane
        post, steps = document.thing("post"), cycle(((100, 0), (-100, 0)))
        editor.canvas.centre_on(QPointF(post.x, post.y), 1)
        document.select(["post"])

        def timed(action, surface=editor.surface):
            spin(0.01)
            return milliseconds(lambda: (surface.drawn(action), editor.settle()))

        def nudge():
            toolbox.nudge(next(steps), continues=False)

        def add():
            toolbox.context.add(msgspec.structs.replace(post, id=document.id_source().new("pillar"), y=post.y - 150))

        times = [[], [], [], []]
        for _ in range(repeats):
            for samples, action in zip(times, (nudge, lambda: editor.command("edit.undo"), add), strict=False):
                samples.append(timed(action))
            editor.command("edit.undo")
        editor.command("play.start")
        pane.session.pause()
        view = Surface(pane.view)
        for _ in range(repeats):
            times[3].append(timed(nudge, view))
            assert pane.session.revision is document.revision
        return times


def _a_thousand(file, repeats):
    with Editor(file) as editor:
        document, history = editor.document, editor.document.history
        total, ids = len(document.index), [wall.id for wall in nearest_walls(document.level, 1000)]
        times = {"edit.delete": [], "edit.paste": []}
        document.select(ids)
        editor.command("edit.copy")
        editor.canvas.reveal_selection()
        for _ in range(repeats):
            for (name, samples), change in zip(times.items(), (-len(ids), len(ids)), strict=True):
                document.select(ids)
                editor.settle()
                samples.append(milliseconds(lambda name=name: editor.surface.drawn(lambda: editor.command(name))))
                assert (history.index(), len(document.index)) == (1, total + change)
                editor.settle()
                history.undo()
        for verb, samples in zip(("Delete", "Paste"), times.values(), strict=True):
            yield Row(f"{verb} {len(ids):,} of {total:,}, as one undo step", median(samples), "ms", target=200)


def measure(folder, scale):
    objects, rounds = 100_000 // scale, max(1, 3 // scale)
    files = field_file(folder, objects), field_file(folder, 1000)
    results = [[_one_object(file, 20 // min(scale, 10)) for file in files] for _ in range(rounds)]
    for part, work in enumerate(_ONE_OBJECT):
        many, few = (median(time for result in results for time in result[side][part]) for side in (0, 1))
        yield Row(f"{work} of {objects:,}", many, "ms", "of 1,000", few, 3)
    yield from _a_thousand(files[0], max(1, 9 // scale))
