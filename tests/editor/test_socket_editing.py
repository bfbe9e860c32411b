"""Placing and play-testing sockets, pickups that add rope, and a time limit."""

import math

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import ropewright as rw
from ropewright_editor.playtest.captions import banner_for
from support.sockets import reel, socket

GOAL = rw.Goal(id="goal", x=548, y=100)


def walking_right(designer):
    designer.keys("F5")
    QTest.keyPress(designer.window.play_pane.view, Qt.Key.Key_Right)
    return designer.window.play_pane


def test_its_tool_places_a_socket_and_the_inspector_and_a_handle_set_its_length(edit):
    designer = edit(anchor=(60, 100))
    designer.keys("Shift+A")
    designer.click((200, 200))
    assert (placed := designer.chosen) == rw.Socket(id="socket1", x=200, y=200)
    designer.type_into("length", "-3")
    assert "from 0" in designer.editor("length").complaint.text()
    designer.type_into("length", "100")
    designer.window.commands["tool.select"].trigger()
    designer.drag((300, 200), (360, 200))
    assert designer.chosen == replace(placed, length=160)
    for length in (20_000, 250_000, 1e9):
        designer.type_into("length", str(length))
        designer.tab.canvas.viewport().grab()
        assert designer.chosen.length == length


def test_the_canvas_shows_the_number_under_a_reel_and_follows_an_edit(edit):
    designer, pictures = edit(reel(300, 300, 50), anchor=(60, 100), length=99), []
    for rope in (50, 80, 0, 50):
        designer.document.commit("Edit", [reel(300, 300, rope)])
        corner = designer.screen_point((270, 314)).toPoint()
        pictures.append(designer.tab.canvas.viewport().grab().toImage().copy(corner.x(), corner.y(), 60, 20))
    assert [picture == pictures[0] for picture in pictures[1:]] == [False, False, True]


def test_the_scoreboard_the_plot_and_the_verdict_follow_the_limit(edit, qtbot):
    designer = edit(socket(200, 100, 250), reel(400, 100, 100), GOAL, anchor=(60, 100))
    pane = walking_right(designer)
    designer.tick(50)
    assert pane.score.text().endswith("Rope left 150 px")
    assert designer.tick(70).status == "won"
    limits = pane.plots.limit_curve.getData()[1]
    assert ([each for each in limits if not math.isnan(each)], pane.plots.limit_line.isVisible()) == (
        [250, 250, 350, 350],
        False,
    )
    assert "socket" in [mark.kind for mark in pane.session.recording.marks]
    overlay = designer.tab.canvas.overlay
    qtbot.waitUntil(lambda: bool(overlay.trail and overlay.trail.verdict == "still wins, 30 px of rope to spare"))


def test_the_pane_counts_down_and_says_that_time_ran_out(edit, qtbot):
    designer = edit()
    designer.type_into("time_limit", "6")
    pane = walking_right(designer)
    designer.tick(59)
    assert (pane.score.text(), pane.score.font().bold()) == ("Time left 5.1 s", False)
    designer.tick(1)
    assert (pane.score.text(), pane.score.font().bold()) == ("Time left 5.0 s", True)
    assert designer.tick(300).cause == "time"
    assert banner_for(pane.session).headline == "Out of time"
    overlay = designer.tab.canvas.overlay
    qtbot.waitUntil(lambda: bool(overlay.trail and overlay.trail.verdict == "out of time at 6.0 s"))


def test_the_time_limit_follows_the_tempo_in_one_undo_step(edit):
    designer = edit(rw.Chaser(id="chaser", x=400, y=400, zone=9, speed=100), time_limit=30)
    before = designer.document.level
    designer.type_into("tempo", "2")
    assert (designer.document.settings.time_limit, designer.document.thing("chaser").speed) == (15, 200)
    assert "1 object and the time limit" in designer.hint
    designer.document.history.undo()
    assert designer.document.level == before
