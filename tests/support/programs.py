"""Other programs that some tests need."""

import os
import shutil

import pytest


def require_program(name):
    """Its path. Without it the test is skipped; CI sets the variable, so that there it fails instead."""
    if path := shutil.which(name):
        return path
    reason = f"needs {name}, which is not on the PATH"
    if os.environ.get("ROPEWRIGHT_REQUIRE_PROGRAMS"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)
