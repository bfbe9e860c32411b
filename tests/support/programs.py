"""Other programs that some tests need."""

import os
import shutil

import pytest


def skip_for_lack(reason):
    """CI sets the variable, so that there the test fails instead."""
    if os.environ.get("ROPEWRIGHT_REQUIRE_PROGRAMS"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def require_program(name):
    """Its path."""
    return shutil.which(name) or skip_for_lack(f"needs {name}, which is not on the PATH")
