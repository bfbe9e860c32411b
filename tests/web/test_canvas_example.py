"""The program of docs/own-game.md, with the files that its commands write."""

import shutil
from pathlib import Path

import pytest

import ropewright as rw
from ropewright_editor import cli
from support.browser import CLOCK
from support.levels import level, rect

DOCS = Path(__file__).parents[2] / "docs"
PIXEL = "([x, y]) => [...document.querySelector('canvas').getContext('2d').getImageData(x, y, 1, 1).data]"
BLUE, GREY = [0, 0, 255, 255], [112, 128, 144, 255]
OBJECTS = rw.Goal(id="goal", x=300, y=100), rect(150, 200, 50, 50, deadly=True)


@pytest.fixture
def example(browser, tmp_path):
    def example(played):
        rw.save_level(played, tmp_path / "a.rope.json")
        assert cli.main(["runtime", str(tmp_path / "ropewright.mjs")]) == 0
        assert cli.main(["export", str(tmp_path / "a.rope.json"), str(tmp_path / "level.game.json")]) == 0
        for file in DOCS.glob("play_on_canvas.*"):
            shutil.copy(file, tmp_path)
        page.goto("http://example.test/play_on_canvas.html")
        page.wait_for_function("passFrames(1, 60) ?? document.title === 'playing'", polling=20)
        return page

    with browser.new_context(offline=True) as context:
        context.add_init_script(CLOCK)
        context.route("**", lambda route: route.fulfill(path=tmp_path / route.request.url.rpartition("/")[2]))
        page = context.new_page()
        yield example


def test_the_arrows_win_a_rope_level(example):
    page = example(level(*OBJECTS, anchor=(50, 100), speed=240, size=(400, 300)))
    assert [page.evaluate(PIXEL, point) for point in ((100, 104), (170, 220))] == [BLUE, GREY]
    page.keyboard.down("ArrowRight")
    page.evaluate("passFrames(60, 120)")
    assert (page.title(), page.evaluate(PIXEL, (220, 104))) == ("playing", BLUE)
    page.evaluate("passFrames(60, 120)")
    assert page.title() == "won"


def test_the_pointer_loses_a_maze_and_r_tries_again(example):
    page = example(level(*OBJECTS, size=(400, 300), origin=(20, 20)))
    corner = page.locator("canvas").bounding_box()
    for (x, y), status in (((175, 225), "lost"), ((300, 100), "won")):
        page.mouse.move(corner["x"] + x - 20, corner["y"] + y - 20)
        page.keyboard.press("r")
        page.evaluate("passFrames(2, 60)")
        assert page.title() == status
