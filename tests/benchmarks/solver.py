"""The solver against that of release 0.1.0, each in a new process."""

import json
import os
import subprocess
import sys

import ropewright as rw
from benchmarks.measuring import Row, milliseconds
from benchmarks.releases import ROOT, unpacked
from benchmarks.workloads import field
from support.puzzles import four_doors, grid_of_posts, many_pickups, stored

RELEASE = "518f845"
_SOLVE = """import sys, time, ropewright
level, began = ropewright.load_level(sys.argv[1]), time.perf_counter()
assert ropewright.solve(level, budget=120).verdict == "solved"
print(time.perf_counter() - began)"""


def _seconds(core, file):
    command = [sys.executable, "-c", _SOLVE, file]
    return json.loads(subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(core)}))


def _to_solve(level, verdict="solved", **options):
    def solve():
        assert rw.solve(level, budget=120, **options).verdict == verdict

    return milliseconds(solve) / 1000


def measure(folder, scale):
    release, files = (
        unpacked(RELEASE, folder) / "core",
        sorted((ROOT / "levels").glob("[0-9]*.rope.json"))[:: min(scale, 12)],
    )
    ours, theirs = zip(*([_seconds(core, file) for core in (ROOT / "core", release)] for file in files), strict=True)
    yield Row("Solve the first twelve levels", sum(ours), "s", "0.1.0", sum(theirs), 0.5)
    slowest, nine = ("0.1.0's slowest", max(theirs)), stored("nine-pillars")
    yield Row("Four keys and doors, on a short rope", _to_solve(four_doors()), "s", *slowest, 1)
    yield Row(
        "The least rope of fetch-and-unwind", _to_solve(stored("fetch-and-unwind"), least_rope=True), "s", *slowest, 1
    )
    if scale > 1:
        return
    yield Row("The least rope by nine pillars", _to_solve(nine, least_rope=True), "s", *slowest, 1)
    yield Row("4 × 4 pillars, with a rope that cannot cross", _to_solve(grid_of_posts()), "s", *slowest, 1)
    yield Row("300 pickups", _to_solve(many_pickups()), "s", *slowest, 2)
    clockwork = map(rw.load_level, sorted((ROOT / "levels/clockwork").glob("*.rope.json")))
    yield Row("The slowest level of Clockwork", max(map(_to_solve, clockwork)), "s", *slowest)
    jobs = [(style, 5, seed) for style in ("leash", "weave", "maze") for seed in range(5)]
    slowest_made = max(milliseconds(lambda job=job: rw.generate_level(*job)) for job in jobs) / 1000
    yield Row("Generate at difficulty 5, the slowest of 15", slowest_made, "s", *slowest, 2)
    for count in (10_000, 100_000):
        large = field(count)
        late = milliseconds(lambda large=large: rw.solve(large, budget=2)) / 1000 - 2
        yield Row(f"Time past a budget of 2 s, among {count:,} walls", max(0, late), "s", target=1)
