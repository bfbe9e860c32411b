import os
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

from support.browser import NoBrowser, chromium, visiting
from support.programs import skip_for_lack

os.environ["QT_QPA_PLATFORM"] = "offscreen"

_SHARED = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("seeded", derandomize=True, max_examples=80, **_SHARED)
settings.register_profile("thorough", derandomize=False, max_examples=3000, **_SHARED)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def browser():
    with ExitStack() as stack:
        try:
            started = stack.enter_context(chromium())
        except NoBrowser as reason:
            skip_for_lack(str(reason))
        yield started


@pytest.fixture
def visit(browser):
    """`visit(file)` is a Playwright page. The test fails if that page has an error or makes a request."""
    with ExitStack() as stack:
        yield lambda file, *scripts, **options: stack.enter_context(visiting(browser, file, *scripts, **options))
