"""The program of docs/own-game.md, with the files that its commands write."""

import runpy
import shutil
import sys
from pathlib import Path

import pytest

import ropewright as rw
from ropewright_editor import cli
from support.browser import CLOCK
from support.levels import level, rect, spin, switch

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


WIRED = level(
    switch(100, 100, "red", radius=30),
    rw.Wall(id="door", points=((200, 30), (260, 30), (260, 60), (200, 60)), closed=True, open_when=["red"]),
    rw.Entity(id="lamp", kind="lamp", x=50, y=250, color="#ffcc00"),
    rect(240, 190, 120, 20, spin=spin(270)),  # upright after 20 ticks
    radius=2,
    speed=240,
    size=(400, 300),
)
# The switch, the door's two pieces, the bar's two places and the entity.
WIRED_PLACES = (107, 100), (210, 30), (250, 30), (300, 250), (350, 200), (50, 250)


def test_it_draws_a_switch_a_spinner_and_an_entity_but_no_open_door(example):
    page = example(WIRED)
    page.evaluate("passFrames(18, 60)")
    gold, yellow, clear = [255, 215, 0, 255], [255, 204, 0, 255], [0] * 4
    assert [page.evaluate(PIXEL, point) for point in WIRED_PLACES] == [gold, clear, clear, GREY, clear, yellow]


def test_so_does_the_pygame_program(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pygame, frames = pytest.importorskip("pygame"), iter(range(20, -1, -1))
    rw.save_level(WIRED, file := tmp_path / "a.rope.json")
    monkeypatch.setattr(pygame.event, "get", lambda _: not next(frames))
    monkeypatch.setattr(sys, "argv", ["play", str(file)])
    screen = runpy.run_path(str(DOCS / "play_with_pygame.py"))["screen"]
    colours = [screen.get_at(point) for point in WIRED_PLACES]
    pygame.quit()
    assert colours == [
        pygame.Color(each) for each in ("#ffe14d", "#1b202b", "#1b202b", "#46526a", "#1b202b", "#ffcc00")
    ]
