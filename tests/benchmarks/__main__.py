"""Runs the benchmarks and prints the table of docs/performance.md."""

import argparse
import os
import platform
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from benchmarks.measuring import HEADING, Skipped
from benchmarks.screen import private_screen

GROUPS = (
    "programs",
    "canvas",
    "editing",
    "ticks",
    "bullets",
    "pane",
    "scaling",
    "stalls",
    "handmade",
    "drawing",
    "carving",
    "projects",
    "runtime",
    "page",
    "frames",
    "solver",
    "rewind",
    "generator",
)
USUAL = GROUPS[:-2]  # the last two take ten minutes each


def _print_group(name, folder, scale):
    home = mkdtemp(dir=folder)  # so that the editor's own settings and recovery copies are left alone
    os.environ.update(dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"), home))
    try:
        for row in import_module(f"benchmarks.{name}").measure(folder, scale):
            print(row, flush=True)
    except Skipped as reason:
        print(f"| {name}: skipped, since {reason} | | | | | |")


def main():
    parser = argparse.ArgumentParser(prog="run.py bench", description=__doc__)
    parser.add_argument(
        "groups", nargs="*", metavar="GROUP", help=f"{', '.join(GROUPS)}; by default, all but the last two"
    )
    parser.add_argument("--quick", action="store_true", help="tiny workloads, only to see that everything runs")
    parser.add_argument("--within", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if unknown := [name for name in options.groups if name not in GROUPS]:
        parser.error(f"unknown group {unknown[0]!r}; the groups are {', '.join(GROUPS)}")
    if options.within:
        _print_group(options.groups[0], options.within, 40 if options.quick else 1)
        return 0
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}\n\n{HEADING}", flush=True)
    with TemporaryDirectory(prefix="ropewright-bench-") as folder, private_screen(Path(folder)):
        # Each group has a process of its own, so that none inherits another's heap.
        command = [
            sys.executable,
            "-X",
            "faulthandler",
            "-m",
            "benchmarks",
            "--within",
            folder,
            *["--quick"] * options.quick,
        ]
        return max(subprocess.call([*command, name]) != 0 for name in options.groups or USUAL)


sys.exit(main())
