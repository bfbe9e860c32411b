"""A tick with 1,000 bullets in the air, in Python and in the page's engine."""

import json
from statistics import fmean, median

import ropewright as rw
from benchmarks.measuring import Row, Skipped, milliseconds
from benchmarks.workloads import siege, windmills
from ropewright._web.linker import link
from ropewright._web.rules import RUNTIME
from support.browser import NoBrowser, chromium
from support.levels import game_data

_FRAME = 16.7  # ms
_FILLING, _TIMED = 900, 300  # ticks; the bullets are counted at the end, just as the rings are fired
_PLAY = """([level, filling, timed]) => {
  const game = new Game(JSON.parse(level)), times = [];
  for (let tick = 0; tick < filling + timed; tick++) {
    const began = performance.now();
    game.step();
    times.push(performance.now() - began);
  }
  return [times, game.state.bullets.length, game.status];
}"""


def _in_python(level, filling, timed):
    game = rw.Game(level)
    times = [milliseconds(game.step) for _ in range(filling + timed)]
    return times, len(game.state.bullets), game.status


def _rows(title, plays, filling):
    """Each tick counts by its median over the plays, so that a hiccup of the machine is not taken for a slow tick."""
    rounds, counts, statuses = zip(*plays, strict=True)
    assert set(statuses) == {"playing"}
    times = [median(each) for each in zip(*rounds, strict=True)]
    yield Row(f"{title}, {counts[0]:,} bullets: the mean tick", fmean(times[filling:]), "ms", target=_FRAME / 3)
    yield Row("Its worst tick", max(times), "ms", target=_FRAME)


def measure(folder, scale):
    levels = {"The siege": siege(), "The windmills": windmills(), "Rings fired at once": windmills(5, 125, 360)}
    rounds, filling, timed = max(1, 5 // scale), _FILLING // scale, _TIMED // scale
    for name, level in levels.items():
        yield from _rows(f"{name} in Python", [_in_python(level, filling, timed) for _ in range(rounds)], filling)
    try:
        with chromium() as browser:
            page = browser.new_page()
            page.add_script_tag(content=f"const {{ Game }} = {link(RUNTIME / 'ropewright.js')};")
            for name, level in levels.items():
                given = [json.dumps(game_data(level)), filling, timed]
                yield from _rows(f"{name} in Chromium", [page.evaluate(_PLAY, given) for _ in range(rounds)], filling)
    except NoBrowser as reason:
        raise Skipped(f"it {reason}") from None
