"""Checkpoints in the editor."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import ropewright as rw
from ropewright_editor.playtest.level_runs import LevelRuns
from support.designer import LEFT
from support.levels import rect

THINGS = rw.Checkpoint(id="half", x=200, y=100), rect(300, 0, 20, 200, "lava", deadly=True)


def steer(designer, key, ticks):
    QTest.keyPress(designer.window.play_pane.view, key)
    state = designer.tick(ticks)
    QTest.keyRelease(designer.window.play_pane.view, key)
    return state


@pytest.fixture
def lost(edit):
    designer = edit(*THINGS)
    designer.keys("F5")
    assert steer(designer, Qt.Key.Key_Right, 100).status == "lost"
    return designer


def test_its_tool_places_one_that_the_inspector_edits(edit):
    designer = edit()
    designer.keys("H")
    designer.click((300, 300))
    designer.type_into("radius", "30")
    assert designer.chosen == rw.Checkpoint(id="checkpoint1", x=300, y=300, radius=30)


def test_a_retry_waits_for_a_key_and_makes_an_ordinary_run(lost):
    session = lost.window.play_pane.session
    assert [mark.tick for mark in session.recording.marks if mark.kind == "checkpoint"] == [19]
    lost.keys("R")
    assert (lost.wait(10).tick, session.phase.name) == (19, "WAITING")
    state = steer(lost, Qt.Key.Key_Down, 5)
    replayed = rw.Game(lost.document.level)
    assert list(replayed.play(session.recording.run()))[-1] == 24
    assert state.player == replayed.state.player == (176, 120)
    lost.keys("F8")
    assert [attempt.outcome.status for attempt in lost.tab.part(LevelRuns).recordings.values()] == ["lost", "playing"]


@pytest.mark.parametrize("keys", [["R", "R"], ["F5"], ["R", "F5"]])
def test_restarting_is_always_offered(lost, keys):
    lost.keys(*keys)
    assert lost.tick(1).tick == 1


def test_a_retry_brings_in_the_level_as_it_is_now_and_goes_on_waiting(lost):
    lost.keys("R")
    lost.document.commit("Delete", remove=["lava"])
    lost.window.play_pane.catch_up()
    assert lost.wait(10).tick == 19
    assert steer(lost, Qt.Key.Key_Right, 60).player == (416, 100)


def test_a_checkpoint_that_is_deleted_after_the_loss_is_not_gone_back_to(lost):
    lost.document.commit("Delete", remove=["half"])
    lost.keys("R")
    assert lost.tick(1).tick == 1


def test_the_retry_is_still_offered_while_the_canvas_has_the_keyboard(lost):
    lost.click((500, 500))
    assert "Click the game, and R goes back to 0.3 s" in lost.window.play_pane.banner_bar.banner.advice


def test_a_cursor_is_picked_up_again_at_the_checkpoint(edit):
    designer = edit(*THINGS, speed=None)
    designer.keys("F5")
    for point in ((100, 100), (200, 100), (400, 100)):
        designer.point_in_pane(point, LEFT)
        designer.tick(1)
    designer.keys("R")
    designer.point_in_pane((390, 100))
    assert designer.tick(5).tick == 2
    designer.point_in_pane((200, 100), LEFT)
    assert (designer.tick(1).tick, designer.tick(0).status) == (3, "playing")
