"""A tick of the translated rules in node, against the same rules in CPython."""

import json
import shutil
from pathlib import Path
from statistics import median

import ropewright as rw
from benchmarks.measuring import Row, Skipped, milliseconds
from ropewright._formats.game_file import game_data
from support.javascript import with_runtime

LEVELS = Path(__file__).parents[2] / "levels"
# A new process plays each level once, as a player's browser does, so the time includes warming up.
_TIMER = """
emit(games.map(([level, inputs]) => {
  const game = new Game(level), began = performance.now();
  for (const held of inputs) for (let n = 0; n < (held.ticks ?? 1); n++) game.step(held);
  if (game.status !== "won") throw new Error("the run lost");
  return performance.now() - began;
}));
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
    ours, theirs = [], []
    for _ in range(max(1, 7 // scale)):
        ours += with_runtime(_TIMER, games=data)
        times, ticks = zip(*_python_times(games), strict=True)
        theirs.append(times)
    mean, peer = (median(map(sum, rounds)) / sum(ticks) for rounds in (ours, theirs))
    yield Row("The mean tick of the bundled runs in JavaScript", mean, "ms", "CPython", peer, 0.5)
