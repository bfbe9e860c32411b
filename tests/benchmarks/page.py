"""The exported page in Chromium with its CPU slowed, playing each bundled level along its winning run."""

import json
from pathlib import Path
from typing import NamedTuple

from benchmarks.measuring import Row, Skipped
from benchmarks.workloads import windmills
from ropewright._api.projects import level_paths, load_project, run_path_for
from ropewright._web.export import prepare_game
from support.browser import CLOCK, DESKTOP, PHONE, NoBrowser, chromium, visiting

LEVELS = Path(__file__).parents[2] / "levels"


class _Pack(NamedTuple):
    title: str
    project: Path
    most_size: float | None = None  # KB


_PACKS = (
    _Pack("the twelve bundled levels", LEVELS / "pack.project.json", 150),
    _Pack("Clockwork", LEVELS / "clockwork" / "clockwork.project.json"),
)
_SLOWING = 4
_READING = 1000  # ms for which a level waits before the player steers
_MOST_FRAME = 17.5  # ms; at 60 Hz, a mean above this means that more than one frame in twenty was missed
# It gives the mean time from frame to frame, in ms.
_PLAY = """(inputs) => new Promise((resolve, reject) => {
  const times = [], won = document.querySelector("#won"), lost = document.querySelector("#lost");
  ropewright._replay(inputs);
  requestAnimationFrame(function onFrame(now) {
    times.push(now);
    if (!lost.hidden) reject(new Error("the run lost"));
    else if (won.hidden) requestAnimationFrame(onFrame);
    else resolve((now - times[0]) / (times.length - 1));
  });
})"""
# It plays frames as quickly as it can. Reading a pixel makes the browser finish each one's painting.
_TIME_FRAMES = """([filling, timed]) => {
  ropewright.open(0);
  ropewright._replay([{ ticks: filling + timed + 1 }]);
  passFrames(filling / 5, 12);
  const action = document.querySelector("#action").getContext("2d"), began = performance.now();
  for (let frame = 0; frame < timed; frame++) passFrames(1, 60), action.getImageData(0, 0, 1, 1);
  return [(performance.now() - began) / timed, ropewright.state.bullets.length];
}"""


def _busy_milliseconds(devtools):
    metrics = devtools.send("Performance.getMetrics")["metrics"]
    return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration") * 1000


def play_all(browser, file, device, runs):
    """For each level, its mean frame and how much of that the page's thread was busy for, both in ms."""
    with visiting(browser, file, **device) as page:
        page.keyboard.press("Shift")  # so that the sounds play
        devtools = page.context.new_cdp_session(page)
        devtools.send("Performance.enable")
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": _SLOWING})
        for index, inputs in runs:
            page.evaluate("(index) => ropewright.open(index)", index)
            page.wait_for_timeout(_READING)
            began, busy = page.evaluate("performance.now()"), _busy_milliseconds(devtools)
            frame = page.evaluate(_PLAY, inputs)
            share = (_busy_milliseconds(devtools) - busy) / (page.evaluate("performance.now()") - began)
            yield frame, frame * share


def _rows(browser, file, pack, scale):
    """The runs are those beside the levels that the project lists."""
    files = [run_path_for(path) for path in level_paths(load_project(pack.project), pack.project)]
    runs = [(index, json.loads(file.read_text())["inputs"]) for index, file in enumerate(files)][::scale]
    names = [file.name.removesuffix(".run.json") for file in files][::scale]
    for where, device in (("desktop", DESKTOP), ("phone", PHONE)):
        frames, works = zip(*play_all(browser, file, device, runs), strict=True)
        frame, name = max(zip(frames, names, strict=True))
        work = f"A frame of its worst level (`{name}`) at a {where}'s size, CPU slowed {_SLOWING}×"
        yield Row(work, frame, "ms", target=_MOST_FRAME)
        busy, name = max(zip(works, names, strict=True))
        yield Row(f"The work in a frame of its busiest (`{name}`)", busy, "ms")


def _bullet_rows(browser, file, scale):
    file.write_bytes(prepare_game(windmills(), budget=0).page)
    for where, device in (("desktop", DESKTOP), ("phone", PHONE)):
        with visiting(browser, file, CLOCK, **device) as page:
            page.wait_for_function("() => window.ropewright", polling=50)
            frame, count = page.evaluate(_TIME_FRAMES, [900 // scale, 300 // scale])
        yield Row(f"A tick and its picture at a {where}'s size, {count:,} bullets", frame, "ms", target=16.7)


def measure(folder, scale):
    for pack in _PACKS:
        size = (file := folder / "pack.html").write_bytes(prepare_game(pack.project, budget=0).page)
        yield Row(f"The page of {pack.title}", size / 1000, "KB", target=pack.most_size)
        try:
            with chromium() as browser:
                yield from _rows(browser, file, pack, scale)
                if pack is _PACKS[-1]:
                    yield from _bullet_rows(browser, file, scale)
        except NoBrowser as reason:
            raise Skipped(f"it {reason}") from None
