"""The guided level, followed by the keys that its strip names."""

import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import ropewright as rw
from ropewright_editor.document.document import Document
from support.levels import level
from support.projects import make_project
from support.starting import click


@pytest.fixture
def designer(launch):
    designer = launch(has_start_screen=True)
    click(designer.window.start.screen.guide)
    designer.strip = designer.window.guides.guides[designer.document].strip
    return designer


def place(designer):
    return designer.strip.label.text().partition(" of 5")[0]


def press_named_key(designer):
    designer.keys(re.search(r"[Pp]ress ([\w+]+)", designer.strip.label.text())[1])


def draw(designer):
    for start, end in (((60, 160), (900, 400)), ((400, 180), (400, 220)), ((600, 280), (600, 280))):
        press_named_key(designer)
        designer.drag(start, end)


def win(designer):
    designer.keys("F5")
    QTest.keyPress(view := designer.window.play_pane.view, Qt.Key.Key_Right)
    assert designer.tick(300).status == "won"
    QTest.keyRelease(view, Qt.Key.Key_Right)
    designer.keys("F8")


def test_following_the_instructions_gives_a_shipped_game(designer, dialogs, tmp_path):
    assert (place(designer), designer.strip.isVisible()) == ("1", True)
    draw(designer)
    assert (place(designer), rw.check_level(designer.document.level)) == ("4", [])
    win(designer)
    designer.keys("Ctrl+Z")  # The coin goes, and its step stays done.
    dialogs.answers = [tmp_path / "no such folder" / "first.html"]
    press_named_key(designer)
    assert place(designer) == "5"
    dialogs.answers = [page := tmp_path / "first.html"]
    press_named_key(designer)
    assert (page.is_file(), designer.strip.label.text().startswith("That is all")) == (True, True)


def test_a_step_counts_only_once_it_is_really_done(designer):
    win(designer)
    press_named_key(designer)
    designer.drag((60, 160), (400, 400))  # This leaves the goal in the rock.
    assert place(designer) == "1"
    designer.drag((380, 200), (900, 360))
    assert place(designer) == "2"
    designer.keys("Ctrl+Z")
    assert place(designer) == "1"
    designer.keys("Ctrl+Shift+Z")
    assert place(designer) == "2"


def test_it_keeps_its_place_while_another_level_is_won(designer):
    draw(designer)
    designer.window.workspace.add(Document(level(rw.Goal(id="goal", x=200, y=100), speed=240)))
    win(designer)
    assert not designer.strip.isVisible()
    designer.keys("Ctrl+W")
    assert (place(designer), designer.strip.isVisible()) == ("4", True)


def test_a_step_can_be_skipped_and_the_strip_closed_for_good(designer):
    designer.strip.buttons["Skip"].click()
    assert place(designer) == "2"
    designer.strip.dismissed.emit()
    press_named_key(designer)
    designer.drag((400, 180), (400, 220))
    assert not designer.strip.isVisible()


def test_shipping_another_game_does_not_count(launch, dialogs, tmp_path):
    designer = launch(make_project(tmp_path / "game", "a", proved="a"))
    designer.window.commands["help.guide"].trigger()
    designer.strip = designer.window.guides.guides[designer.document].strip
    for _ in range(4):
        designer.strip.buttons["Skip"].click()
    dialogs.answers = ["Enter"]
    press_named_key(designer)
    assert (place(designer), "this level alone" in designer.strip.label.text()) == ("5", True)
