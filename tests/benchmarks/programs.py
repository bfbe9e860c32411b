"""Ropewright and Tiled as whole programs, both timed from outside. Linux only."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import mkdtemp

from benchmarks.measuring import Row, Skipped
from benchmarks.screen import camera
from benchmarks.workloads import bare_tiled_map, field, field_file

OURS = [sys.executable, "-P", "-m", "ropewright_editor"]
_QUIET = 1.5  # seconds without work, after which a program has finished starting
_ALIKE = 0.98  # of the window's pixels; a counter in a corner may still change


def _start(command, folder):
    """With settings of its own, as on a first run, and with Python's bytecode cached as it is for users."""
    home = mkdtemp(dir=folder)
    Path(home, "mapeditor.org").mkdir()
    Path(home, "mapeditor.org", "tiled.conf").write_text("[Install]\nCheckForUpdates=false\nDisplayNews=false\n")
    places = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_RUNTIME_DIR"), home)
    environment = os.environ | places | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
    return subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def _peak_megabytes(pid):
    try:
        status = Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return 0
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024 if "VmHWM:" in status else 0


def _run(command, folder):
    """Seconds, and the peak memory. A child's rusage would count the memory of this process too."""
    began, peak = time.perf_counter(), 0
    with _start(command, folder) as process:
        while process.poll() is None:
            peak = max(peak, _peak_megabytes(process.pid))
            time.sleep(0.005)
    assert process.returncode == 0, command
    return time.perf_counter() - began, peak


def _launch(command, folder):
    """Seconds until the screen first looks as it does in the end, and the peak memory by that end."""
    look, frames = camera(folder), []
    began = last_busy = time.perf_counter()
    with _start(command, folder) as process:
        try:
            used = 0
            while (now := time.perf_counter()) - last_busy < _QUIET:
                assert process.poll() is None, command
                frame = look()
                if not frames or (frame != frames[-1][1]).any():
                    frames.append((now - began, frame))
                clock_ticks = sum(map(int, Path(f"/proc/{process.pid}/stat").read_text().split()[13:15]))
                if clock_ticks > used + 3:
                    used, last_busy = clock_ticks, now
                time.sleep(0.01)
            peak = _peak_megabytes(process.pid)
        finally:
            process.kill()
    final = frames[-1][1]
    assert final.any(), command
    return next(at for at, frame in frames if (frame == final)[final != 0].mean() >= _ALIKE), peak


def _compare(work, measure_one, commands, folder, rounds, targets):
    """The first round only warms the caches."""
    results = [[measure_one(command, folder) for command in commands] for _ in range(rounds + 1)][1:]
    for part, (name, unit) in enumerate(((work, "s"), ("Its peak memory", "MB"))):
        ours, theirs = (median(result[side][part] for result in results) for side in (0, 1))
        yield Row(name, ours, unit, "Tiled", theirs, targets[part])


def measure(folder, scale):
    if sys.platform != "linux" or not shutil.which("tiled"):
        raise Skipped("it needs Linux and Tiled")
    camera(folder)
    count, rounds = 100_000 // scale, 5 if scale == 1 else 1
    level, bare, tiled_map = field_file(folder, count), folder / "bare.tmj", folder / "bare.tmx"
    bare.write_text(bare_tiled_map(field(count)))
    _run(["tiled", "--export-map", "tmx", bare, tiled_map], folder)
    launches = [*OURS, level], ["tiled", "--new-instance", tiled_map]
    yield from _compare(f"Launch to a drawn level of {count:,}", _launch, launches, folder, 3 * rounds, (1, 0.8))
    for version in (2, 3):
        launches = [*OURS, field_file(folder, count, version)], launches[1]
        work = f"The same, grouped, layered and coloured, in format {version}"
        yield from _compare(work, _launch, launches, folder, rounds, (1, 0.8))
    tmx, tmj = folder / "full.tmx", folder / "full.tmj"  # with every property, as Ropewright writes them
    for target in (tmx, tmj):
        _run([*OURS, "export", level, target], folder)
    for ending, tiled_name, source in (("tmj", "json", tmx), ("tmx", "tmx", tmj)):
        out = folder / f"out.{ending}"
        exports = [*OURS, "export", level, out], ["tiled", "--export-map", tiled_name, source, out]
        yield from _compare(f"`export` of it to `.{ending}`", _run, exports, folder, rounds, (1, 1))
