"""Takes the manual's pictures of the editor again. It needs a screen, such as that of xvfb-run, and Chromium."""

import os
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from PySide6.QtTest import QTest

from benchmarks.driving import spin
from benchmarks.shipping import players_files
from ropewright_editor.application import open_window, start_application
from ropewright_editor.background import Analysis
from ropewright_editor.shell.tool_bar import GroupButton
from support import browser
from support.counted_steps import DODGER, SHIP, Performer, click, key
from support.designer import Designer

ROOT = Path(__file__).parents[2]
SIZE = 1366, 768


def save(name):
    """Store the picture with 256 colours, which is a third of the size."""
    path = ROOT / f"docs/images/{name}.png"
    Image.open(path).convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE).save(
        path
    )


class Camera(Designer):
    def __init__(self, *files, theme="dark"):
        super().__init__(open_window(files))
        self.window.commands[f"theme.{theme}"].trigger()
        self.window.showNormal()
        self.window.setGeometry(0, 0, *SIZE)
        self.window.activateWindow()
        assert QTest.qWaitForWindowActive(self.window)
        self.run("view.reset_layout")

    def run(self, *commands):
        for command in commands:
            self.window.commands[command].trigger()
            self.settle()

    def settle(self):
        spin(1)
        while any(analysis.task for analysis in self.window.findChildren(Analysis)):
            spin(0.2)

    def wait_for(self, condition):
        while not condition():
            spin(0.05)

    def replay_to(self, tick):
        self.wait_for(lambda: self.window.play_pane.session and self.window.play_pane.session.state.tick >= tick)

    def take(self, name):
        self.window.status._message_timer.stop()  # A message may name a folder.
        self.tab.toolbox.updated.emit()
        self.window.grab().save(str(ROOT / f"docs/images/{name}.png"))
        save(name)

    def close(self):
        self.window.files.may_close = lambda _: True
        self.window.close()


def first_game():
    camera = Camera()
    camera.take("first-start")
    performer, drawing = Performer(camera), DODGER[: -len(SHIP)]
    rooms = drawing.index(key("Shift+P"))
    performer.perform(drawing[:rooms])
    camera.settle()
    next(each for each in camera.window.findChildren(GroupButton) if each.accessibleName() == "Hazards").open()
    camera.take("first-rooms")
    for button in camera.window.findChildren(GroupButton):
        button.flyout.hide()
    performer.perform([*drawing[rooms:], key("S"), click(270, 70)])
    camera.type_into("motion.speed", "*1.25")
    camera.settle()
    camera.take("first-hazards")
    camera.document.select([])
    camera.type_into("hint", "Take the three coins.", then="Tab")
    camera.run("file.save", "solve.start")
    camera.replay_to(200)
    camera.take("first-play")
    camera.run("play.stop")
    performer.perform(SHIP)
    page_file = camera.document.path.with_name("crossing.html")
    camera.close()
    with browser.chromium() as program:
        page = program.new_page(viewport={"width": 1024, "height": 600})
        page.goto(page_file.as_uri())
        page.keyboard.press("Enter")
        page.wait_for_timeout(1500)
        page.screenshot(path=ROOT / "docs/images/first-page.png")
    save("first-page")


def pearl_diver(folder):
    project = folder / "pearl-diver/pearl-diver.project.json"
    camera = Camera(project, project.with_name("05-old-lantern.rope.json"))
    camera.document.select([camera.document.of_type("chaser")[0].id])
    camera.run("play.replay")
    camera.replay_to(270)
    camera.take("editor-dark")
    camera.close()
    camera = Camera(project, project.with_name("02-fire-coral.rope.json"), theme="light")
    camera.document.select([max(camera.document.of_type("corridor"), key=lambda line: len(line.points)).id])
    camera.settle()
    camera.take("editor-light")
    camera.close()


def enough_rope(folder):
    camera = Camera(folder / "pack.project.json", folder / "02-short-leash.rope.json")
    camera.run("solve.reach", "solve.start")
    camera.replay_to(150)
    camera.take("solver")
    camera.run("play.stop", "solve.reach")
    camera.window.files.open(folder / "09-gauntlet.rope.json")
    camera.run("solve.review")
    camera.wait_for(lambda: camera.window.reviews.current.result)
    camera.settle()
    camera.take("review")
    camera.close()
    (folder / "03-there-and-back.run.json").unlink()
    (folder / "04-pistons.rope.json").unlink()
    camera = Camera(folder / "pack.project.json")
    camera.settle()
    camera.take("project")
    camera.close()


def attempts(folder):
    project, files = players_files(folder, 1)
    camera = Camera(project, project.with_name("09-gauntlet.rope.json"), *files)
    camera.settle()
    camera.take("attempts")
    camera.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"):
            os.environ[name] = home
        application = start_application()
        first_game()
        levels = shutil.copytree(ROOT / "levels", Path(home) / "levels")
        pearl_diver(levels)
        enough_rope(levels)
        attempts(Path(home) / "played")
