"""Other programs that some tests need."""

import os
import shutil
import subprocess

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
