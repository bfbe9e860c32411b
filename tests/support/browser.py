"""The system's Chromium, offline, driven by Playwright. tests/web/conftest.py makes fixtures of it."""

import shutil
from contextlib import contextmanager

# No name resolves, and a page that is a file may load the modules beside it.
_FLAGS = ["--host-resolver-rules=MAP * ~NOTFOUND", "--allow-file-access-from-files"]
_PATIENCE = 120_000  # ms; only a failure waits this long

DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 390, "height": 780}, "device_scale_factor": 3, "has_touch": True, "is_mobile": True}


class NoBrowser(Exception):
    """It says what is missing."""


@contextmanager
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        raise NoBrowser("needs chromium, which is not on the PATH")
    try:
        from playwright.sync_api import Error, sync_playwright

        playwright = sync_playwright().start()
    except Exception as error:  # a driver that cannot start raises errors of many types
        raise NoBrowser(f"needs Playwright and its driver: {error}") from error
    try:
        try:
            browser = playwright.chromium.launch(executable_path=program, args=_FLAGS)
        except Error as error:
            raise NoBrowser(f"needs a chromium that starts: {error.message.splitlines()[0]}") from error
        with browser:
            yield browser
    finally:
        playwright.stop()


@contextmanager
def visiting(browser, file, *scripts, **options):
    """The file in a new profile, after these scripts. On leaving, it must have had no error and asked for no address.

    The options are those of Playwright's `new_context`.
    """
    faults = []
    with browser.new_context(offline=True, **DESKTOP | options) as context:
        context.set_default_timeout(_PATIENCE)
        context.on("request", lambda request: request.url.startswith("file:") or faults.append(request.url))
        context.on("weberror", lambda event: faults.append(event.error.stack or event.error.message))
        context.on("console", lambda message: message.type == "error" and faults.append(message.text))
        for script in scripts:
            context.add_init_script(script)
        page = context.new_page()
        page.goto(file.as_uri())
        yield page
    assert not faults, faults
