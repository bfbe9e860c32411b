import pytest
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import ropewright as rw
from ropewright_editor.look.theme import DARK
from ropewright_editor.playtest.captions import banner_for
from ropewright_editor.playtest.session import Phase
from support.designer import LEFT
from support.levels import rect


def test_the_clock_runs_the_game_until_it_is_paused_or_stopped(edit, qtbot, monkeypatch):
    monkeypatch.setattr("ropewright_editor.playtest.session._FRAME_MS", 8)
    designer = edit()
    pane = designer.window.play_pane
    designer.keys("F5")
    session = pane.session
    qtbot.wait(100)
    assert (session.phase, session.state.tick) == (Phase.WAITING, 0)
    designer.keys("Right")
    qtbot.waitUntil(lambda: session.state.tick > 2)
    designer.keys("F7")
    paused_at = session.state.tick
    qtbot.wait(60)
    assert (session.phase, session.state.tick) == (Phase.PAUSED, paused_at)
    designer.keys("F7", "Space")
    qtbot.waitUntil(lambda: session.state.tick > paused_at)
    designer.keys("F8")
    assert (pane.session, session.phase, designer.tab.canvas.hasFocus()) == (None, Phase.PAUSED, True)


@pytest.mark.parametrize(
    ("keys", "place"), [("A Left", (96, 100)), ("D Right", (104, 100)), ("W Up", (100, 96)), ("S Down", (100, 104))]
)
def test_arrows_and_wasd_steer_and_choose_no_tool(edit, keys, place):
    designer = edit()
    designer.keys("T")
    for key in keys.split():
        designer.keys("F5", key)
        assert (designer.tick(3).player, designer.tab.toolbox.name) == (place, "turret")


def test_a_held_button_steers_towards_the_pointer(edit):
    designer = edit()
    designer.keys("F5")
    designer.point_in_pane((300, 100))
    assert designer.tick(10).player == (100, 100)
    designer.point_in_pane((300, 100), LEFT)
    assert designer.tick(10).player == (140, 100)


def test_losing_the_focus_releases_held_keys(edit):
    designer = edit()
    designer.keys("F5")
    QTest.keyPress(designer.window.play_pane.view, Qt.Key.Key_D)
    designer.tick(1)
    designer.tab.setFocus()
    assert designer.tick(10).player == (104, 100)


def test_a_loss_names_its_cause_and_r_tries_again(edit):
    designer = edit(rw.Chaser(id="c1", name="Rex", x=200, y=100, zone=300))
    designer.keys("F5")
    designer.tick(100)
    pane = designer.window.play_pane
    assert banner_for(pane.session).headline == "Caught by chaser c1 (Rex)"
    designer.keys("R")
    assert (pane.phase, pane.session.state.tick, designer.document.is_modified) == (Phase.WAITING, 0, False)


def test_a_level_with_an_error_says_why_it_will_not_start(edit):
    designer = edit(rect(90, 90, 40, 40, "box"))
    designer.keys("F5")
    pane = designer.window.play_pane
    assert (pane.session, pane.view.notice.advice) == (None, "The player at start overlaps rect box.")


@pytest.mark.parametrize("interruption", ["leave", "drag out", "pause"])
def test_a_cursor_maze_begins_at_the_start_and_has_no_shortcut(edit, interruption):
    designer = edit(rect(300, 0, 20, 600, deadly=True), rw.Goal(id="g", x=500, y=100), speed=None)
    pane = designer.window.play_pane
    designer.keys("F5")
    designer.point_in_pane((500, 100))
    assert (designer.tick(5).tick, pane.phase) == (0, Phase.WAITING)
    designer.point_in_pane((100, 100))
    designer.tick(5)
    designer.point_in_pane((200, 150))
    assert designer.tick(1).player == (200, 150)
    if interruption == "leave":
        QApplication.sendEvent(pane.view, QEvent(QEvent.Type.Leave))
    elif interruption == "drag out":
        designer.point_in_pane((-500, 150), LEFT)
    else:
        designer.keys("F7", "F7")
    designer.point_in_pane((500, 100))
    assert (designer.tick(5).player, pane.phase) == ((200, 150), Phase.WAITING)
    designer.point_in_pane((200, 150), LEFT)
    designer.point_in_pane((500, 100))
    assert designer.tick(1).cause == "wall"


def test_the_camera_keeps_the_player_in_view_in_a_large_level(edit):
    designer = edit(size=(9000, 9000), speed=1200)
    designer.keys("F5")
    view = designer.window.play_pane.view
    QTest.keyPress(view, Qt.Key.Key_Right)
    for _ in range(20):
        player = QPointF(*designer.tick(15).player)
        assert QRectF(view.rect()).contains(view.transform.map(player))
    assert player.x() == 6100


def test_the_plot_the_scoreboard_and_the_ropes_colour_follow_its_length(edit):
    designer = edit(anchor=(60, 100), length=300)
    pane = designer.window.play_pane
    designer.keys("F5")
    QTest.keyPress(pane.view, Qt.Key.Key_Right)
    designer.tick(36)
    plotted = list(pane.plots.curves["rope"].getData()[1])  # which is brought up to date every 8 ticks
    assert plotted == [40 + 4 * tick for tick in range(max(len(plotted), 37 - 8))]
    pane.toggle_pause()
    assert list(pane.plots.curves["rope"].getData()[1]) == [40 + 4 * tick for tick in range(37)]
    pane.toggle_pause()
    assert pane.plots.limit_line.value() == 300
    assert pane.score.text().endswith("0 bends · Rope left 116 px")
    designer.tick(40)
    image, middle = pane.view.grab().toImage(), pane.view.transform.map(QPointF(200, 100)).toPoint()
    column = [image.pixelColor(middle.x(), middle.y() + dy) for dy in (-1, 0, 1)]
    assert QColor(DARK.danger) in column


def test_a_must_touch_solid_lights_up(edit):
    designer = edit(rect(140, 140, 200, 100, must_touch=True), anchor=(60, 100), start=(400, 100))
    view = designer.window.play_pane.view
    designer.keys("F5")
    QApplication.processEvents()

    def brightness():
        return view.grab().toImage().pixelColor(view.transform.map(QPointF(170, 200)).toPoint()).lightness()

    unlit = brightness()
    QTest.keyPress(view, Qt.Key.Key_Down)
    assert designer.tick(20).touched
    assert brightness() > unlit + 30


@pytest.mark.parametrize(("hint", "shown"), [("<b>Go</b> " * 200, "<b>Go</b> " * 200), ([1, True], "[1, true]")])
def test_any_hint_is_shown_as_text(edit, hint, shown):
    designer = edit(properties={"hint": hint})
    designer.keys("F5")
    box = designer.window.play_pane.hint
    assert (box.isVisible(), box.toPlainText()) == (True, shown.strip())


def test_a_notice_wraps_and_leaves_the_canvas_where_it_is(edit):
    tab = edit().tab
    before = tab.canvas.geometry()
    tab.solver_bar.say("Many words. " * 30, {})
    for _ in range(3):
        QApplication.processEvents()
    assert (tab.canvas.geometry(), tab.solver_bar.label.shown_text()) == (before, "Many words. " * 30)


def test_the_reason_why_a_level_cannot_be_played_is_painted(edit, qtbot, monkeypatch):
    designer, painted = edit(rect(90, 90, 20, 20)), []
    view = designer.window.play_pane.view
    monkeypatch.setattr(view, "_draw_notice", lambda _: painted.append(view.notice.headline))
    designer.keys("F5")
    qtbot.waitUntil(lambda: "This level cannot be played yet" in painted)
