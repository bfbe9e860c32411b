"""The system's Chromium, offline, driven by Playwright. tests/web/conftest.py makes fixtures of it."""

import json
import re
import shutil
from contextlib import contextmanager
from functools import cached_property

# No name resolves, and a page that is a file may load the modules beside it.
_FLAGS = ["--host-resolver-rules=MAP * ~NOTFOUND", "--allow-file-access-from-files"]
_PATIENCE = 120_000  # ms; only a failure waits this long

DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 390, "height": 780}, "device_scale_factor": 3, "has_touch": True, "is_mobile": True}
PHONE_ON_ITS_SIDE = PHONE | {"viewport": {"width": 780, "height": 360}}

# Frames come only when a test asks for them.
CLOCK = """{
  let waiting = [], now = 0;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.passFrames = (count, hertz) => {
    for (let frame = 0; frame < count; frame++) {
      now += 1000 / hertz;
      for (const callback of waiting.splice(0)) callback(now);
    }
  };
}"""
GAMEPAD = """
  window.pad = { axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false })) };
  navigator.getGamepads = () => [null, window.pad];
"""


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


class Player:
    """Someone at an exported game that has CLOCK and GAMEPAD. Keys, mouse and touches are the browser's real events."""

    def __init__(self, page, frame=None):
        self.page, self.frame = page, frame or page.main_frame
        self.keys, self.mouse = page.keyboard, page.mouse
        self.wait(1)  # the first frame only starts the game's clock

    @property
    def state(self):
        return self.frame.evaluate("ropewright.state")

    @property
    def screen(self):
        return self.frame.evaluate("document.querySelector('section:not([hidden])')?.id ?? 'play'")

    @property
    def focused(self):
        return self.frame.evaluate("document.activeElement.innerText")

    def text(self, selector):
        return self.frame.text_content(selector)

    def place_of(self, point=None):
        """Where that point of the level, or else the player, is on the screen."""
        return self.frame.evaluate("(point) => ropewright._toScreen(point ?? ropewright.state.player)", point)

    def centre_of(self, selector):
        box = self.frame.locator(selector).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def open(self, index):
        self.frame.evaluate("(index) => ropewright.open(index)", index)
        return self

    def wait(self, frames, hertz=60):
        self.frame.evaluate("([frames, hertz]) => passFrames(frames, hertz)", [frames, hertz])

    def choose(self, label):
        self.frame.get_by_role("button", name=re.compile(f"^{re.escape(label)}")).filter(visible=True).last.click()

    def hold(self, keys, frames):
        for key in keys.split():
            self.keys.down(key)
        self.wait(frames)
        for key in keys.split():
            self.keys.up(key)

    @cached_property
    def devtools(self):
        return self.page.context.new_cdp_session(self.page)

    def touch(self, change, *fingers):
        """The change is "Start", "Move", "End" or "Cancel". Then a frame passes."""
        points = [{"id": number, "x": x, "y": y} for number, (x, y) in enumerate(fingers)]
        self.devtools.send("Input.dispatchTouchEvent", {"type": f"touch{change}", "touchPoints": points})
        self.wait(1)

    def tilt(self, x, y, frames=1):
        self.frame.evaluate("(axes) => { pad.axes = axes; }", [x, y])
        self.wait(frames)

    def press_on_pad(self, button, frames=1):
        for is_pressed, wait in ((True, frames), (False, 1)):
            self.frame.evaluate("([at, pressed]) => { pad.buttons[at] = { pressed }; }", [button, is_pressed])
            self.wait(wait)

    def save_attempts(self):
        """From a menu that offers it: the file's name, and what it holds."""
        with self.page.expect_download() as saving:
            self.choose("Save attempts")
        return saving.value.suggested_filename, json.loads(saving.value.path().read_text("utf-8"))
