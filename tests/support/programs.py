"""Other programs that some tests need."""

import os
import shutil
import subprocess
import sys
from ctypes.util import find_library
from pathlib import Path

import pytest


def skip_for_lack(reason):
    """CI sets the variable, so that there the test fails instead."""
    if os.environ.get("ROPEWRIGHT_REQUIRE_PROGRAMS"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def require_program(name):
    """Its path."""
    return shutil.which(name) or skip_for_lack(f"needs {name}, which is not on the PATH")


def run_program(folder, *words):
    home = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"), str(folder))
    return subprocess.run(
        words, cwd=folder, env=os.environ | home, check=True, capture_output=True, text=True, timeout=120
    )


def run_on_x_server(script, home, *arguments):
    """Run a script of this folder on an X server of its own, and return what it prints."""
    command = [require_program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
    if not find_library("Xtst"):
        skip_for_lack("needs the XTest library")
    folder = Path(__file__).parent
    paths = os.pathsep.join(filter(None, [str(folder.parent), os.environ.get("PYTHONPATH")]))
    settings = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"), str(home)) | {"PYTHONPATH": paths}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            settings |= {"DISPLAY": f":{server.stdout.readline().strip()}", "QT_QPA_PLATFORM": "xcb"}
            words = [sys.executable, "-P", folder / script, *arguments]
            done = subprocess.run(words, env=os.environ | settings, capture_output=True, text=True, timeout=300)
        finally:
            server.terminate()
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
