"""The pane's mouse, rewind and retry. tests/core/test_play.py has the finer points of each."""

import math
from itertools import pairwise

import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import ropewright as rw
from ropewright_editor.document.document import Document
from support.designer import LEFT, send_mouse
from support.feel import BEHIND_WALL, HOPELESS, LARGE_MAZE, replayed, strokes_through_maze
from support.levels import level, rect
from support.programs import run_on_x_server


@pytest.fixture
def play(launch):
    def play(played):
        designer = launch(document=Document(played))
        designer.keys("F5")
        QApplication.processEvents()
        return designer

    return play


def hold(designer, key, ticks):
    QTest.keyPress(designer.window.play_pane.view, key)
    state = designer.wait(ticks)
    QTest.keyRelease(designer.window.play_pane.view, key)
    return state


def test_a_sweep_grabs_nothing_and_a_cursor_keeps_to_the_hands_pace(play):
    designer, places = play(BEHIND_WALL), []
    for x in range(40, 200, 10):
        designer.point_in_pane((x, 270))
        assert designer.wait(1).tick == 0
    designer.point_in_pane((100, 270), LEFT)
    for point in [(x, 270) for x in range(100, 700, 10)] + [(690, y) for y in range(270, 30, -10)]:
        designer.point_in_pane(point)
        places.append(designer.wait(1).player)
    assert places[-1][1] < 96
    assert max(math.dist(*pair) for pair in pairwise(places)) < 10.1


def test_a_pointer_that_cannot_be_locked_crosses_a_large_maze(play):
    designer = play(LARGE_MAZE)
    view, session = designer.window.play_pane.view, designer.window.play_pane.session
    designer.point_in_pane((130, 130), LEFT)
    pointer, phases = view.transform.map(QPointF(130, 130)), set()
    for stroke in strokes_through_maze(lambda: session.state.player, 4):
        pointer += QPointF(*stroke)
        send_mouse(view, QEvent.Type.MouseMove, pointer)
        designer.wait(1)
        phases.add(session.phase.name)
    assert (session.state.status, phases) == ("won", {"PLAYING", "OVER"})


def test_a_real_pointer_is_locked_in_a_large_maze_until_escape_or_the_end(tmp_path):
    rw.save_level(LARGE_MAZE, file := tmp_path / "maze.rope.json")
    assert run_on_x_server("hand.py", tmp_path, file) == "moved True\nfreed True\nwon PLAYING True\n"


def test_holding_backspace_rewinds_past_idle_time_and_then_waits(play):
    designer = play(level(speed=60))
    hold(designer, Qt.Key.Key_Right, 100)
    designer.wait(300)
    hold(designer, Qt.Key.Key_Backspace, 10)
    assert (designer.wait(10).player, designer.window.play_pane.phase.name) == ((188, 100), "WAITING")
    assert hold(designer, Qt.Key.Key_Down, 2).tick == 90


def test_a_hopeless_checkpoint_gives_way_to_the_start_unless_the_level_is_edited(play):
    designer, offered = play(HOPELESS), []
    for is_edited in False, False, False, True:
        assert hold(designer, Qt.Key.Key_Right, 200).status == "lost"
        if is_edited:
            designer.document.add("Add", [rect(800, 10, 20, 20)])
        is_hopeless = "seems hopeless" in designer.window.play_pane.banner_bar.banner.advice
        designer.keys("R")
        offered.append((designer.wait(1).tick, is_hopeless))
    assert offered == [(69, False), (0, True), (69, False), (69, False)]


def test_a_run_from_an_earlier_checkpoint_replays(play):
    flags = rw.Checkpoint(id="early", x=150, y=100), rw.Checkpoint(id="late", x=350, y=100)
    played = level(*flags, rect(400, 0, 40, 300, deadly=True), rw.Goal(id="g", x=130, y=300), speed=240)
    designer = play(played)
    for _ in range(2):
        hold(designer, Qt.Key.Key_Right, 100)
        designer.keys("R")
    state = hold(designer, Qt.Key.Key_Down, 100)
    again = replayed(played, designer.window.play_pane.session.recording.run())
    assert (again.status, again.checkpoint, again.tick) == ("won", "early", state.tick)
