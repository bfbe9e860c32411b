"""Whether ten times the objects cost about ten times as much."""

from functools import partial

import ropewright as rw
from benchmarks.measuring import Row, medians
from benchmarks.workloads import field_file

ENDINGS = (".tmj", ".tmx", ".game.json", ".tscn", ".svg")


def _afresh(level):
    """A copy that has worked nothing out yet."""
    return rw.Level(size=level.size, objects=tuple(level.objects))


def measure(folder, scale):
    many, few = 100_000 // scale, 10_000 // scale
    files = [field_file(folder, count) for count in (many, few)]
    levels = [rw.load_level(file) for file in files]

    def compare(work, action, subjects, rounds):
        """The small case is timed ten times in a row, so that both are as exposed to the machine's noise."""
        big, small = medians(
            partial(action, subjects[0]), lambda: [action(subjects[1]) and None for _ in range(10)], rounds=rounds
        )
        return Row(f"{work} {many:,}", big, "ms", f"{few:,}", small / 10, 12)

    rounds = 5 if scale == 1 else 1
    yield compare("Load", rw.load_level, files, rounds)
    yield compare("Save", lambda level: rw.save_level(level, folder / "saved.rope.json"), levels, rounds)
    yield compare("Check", lambda level: rw.check_level(_afresh(level)), levels, rounds)
    for ending in ENDINGS:
        export = partial(rw.export_level, path=folder / f"exported{ending}")
        yield compare(f"Export to `{ending}`", export, levels, min(rounds, 3))
