"""A private X server, whose picture can be read without asking it."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import numpy as np

from benchmarks.measuring import Skipped

WIDTH, HEIGHT = 1600, 900


@contextmanager
def private_screen(folder):
    """Sets DISPLAY, unless there is no Xvfb."""
    if not shutil.which("Xvfb"):
        yield
        return
    listening, telling = os.pipe()
    command = ["Xvfb", "-displayfd", telling, "-screen", 0, f"{WIDTH}x{HEIGHT}x24", "-fbdir", folder, "-noreset"]
    with subprocess.Popen([*map(str, command), "-nolisten", "tcp"], pass_fds=[telling], stderr=subprocess.DEVNULL) as x:
        os.close(telling)
        try:
            with os.fdopen(listening) as answer:
                os.environ.update(DISPLAY=f":{int(answer.readline())}", QT_QPA_PLATFORM="xcb")
            yield
        finally:
            x.terminate()


def camera(folder):
    """A function that gives every fourth pixel of the screen as it is now."""
    file = folder / "Xvfb_screen0"
    if not file.exists():
        raise Skipped("Xvfb is not installed")
    pixels = np.memmap(file, np.uint32, "r", file.stat().st_size - 4 * WIDTH * HEIGHT, (HEIGHT, WIDTH))
    return lambda: pixels[::4, ::4] & 0xFFFFFF
