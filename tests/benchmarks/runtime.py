"""A tick of the translated rules in node, against the same rules in CPython."""

import json
import shutil
from pathlib import Path
from statistics import median

import ropewright as rw
from benchmarks.measuring import Row, Skipped, milliseconds
from support.javascript import with_runtime
from support.levels import game_data

LEVELS = Path(__file__).parents[2] / "levels"
_PASSES = 24  # through all the runs in one process; the later half counts as warm
_TIMER = """
for (let pass = 0; pass < passes; pass++) {
  let spent = 0;
  for (const [level, inputs] of games) {
    const game = new Game(level), began = performance.now();
    for (const held of inputs) for (let n = 0; n < (held.ticks ?? 1); n++) game.step(held);
    spent += performance.now() - began;
    if (game.status !== "won") throw new Error("the run lost");
  }
  emit(spent);
}
"""


def _python_times(games):
    """The milliseconds and the ticks of each."""
    for level, run in games:
        game = rw.Game(level)
        yield milliseconds(lambda game=game, run=run: list(game.play(run))), game.tick


def measure(folder, scale):
    if not shutil.which("node"):
        raise Skipped("it needs node")
    files = [(file, Path(str(file).replace(".rope.", ".run."))) for file in sorted(LEVELS.glob("[01]*.rope.json"))]
    games = [(rw.load_level(level), rw.load_run(run)) for level, run in files[::scale]]
    data = [(game_data(rw.load_level(level)), json.loads(run.read_text())["inputs"]) for level, run in files[::scale]]
    cold, warm, theirs = [], [], []
    for _ in range(max(1, 7 // scale)):
        passes = with_runtime(_TIMER, games=data, passes=_PASSES)
        cold.append(passes[0])
        warm += passes[_PASSES // 2 :]
        for _ in range(3):
            times, ticks = zip(*_python_times(games), strict=True)
            theirs.append(sum(times))
    cold, warm, peer = (median(rounds) / sum(ticks) for rounds in (cold, warm, theirs))
    yield Row("The mean tick of the bundled runs in JavaScript", warm, "ms", "CPython", peer, 0.5)
    yield Row("The same in a new process, while the JIT compiler warms up", cold, "ms", "CPython", peer)
