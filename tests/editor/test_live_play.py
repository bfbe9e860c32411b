"""Editing while it plays, rewinding, the runs, and runs as files."""

import json
import threading
import time

import msgspec
import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import ropewright as rw
from ropewright_editor.cli import main
from ropewright_editor.playtest.captions import banner_for
from ropewright_editor.playtest.level_runs import LevelRuns
from ropewright_editor.playtest.plots import decimated
from ropewright_editor.playtest.run_line import RunLine
from ropewright_editor.playtest.session import Phase
from support.designer import LEFT, NONE, SHIFT
from support.levels import path, rect
from support.looks import wall_colour

ROPE = {"anchor": (60, 300), "start": (600, 300)}
BOX = rect(300, 160, 60, 60, "box")
GOAL = rw.Goal(id="exit", x=500, y=100)


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    monkeypatch.setattr("ropewright_editor.playtest.session._BUSY_MS", 10**9)


def session_of(designer):
    QApplication.processEvents()
    return designer.window.play_pane.session


def bends(designer):
    return session_of(designer).state.rope[1:-1]


def steer(designer, key, ticks):
    QTest.keyPress(designer.window.play_pane.view, key)
    states = [designer.tick(1) for _ in range(ticks)]
    QTest.keyRelease(designer.window.play_pane.view, key)
    return states


def verdict(designer, qtbot):
    qtbot.waitUntil(lambda: designer.tab.part(LevelRuns).is_current)
    return designer.tab.part(RunLine).text().partition(": ")[2]


def pane_colour(designer, point):
    view = designer.window.play_pane.view
    return view.grab().toImage().pixelColor(view.transform.map(QPointF(*point)).toPoint())


@pytest.mark.parametrize("keys", [["F5"], ["F5", "F7"]], ids=["running", "paused"])
def test_a_drag_shows_in_the_pane_before_it_ends_and_undo_takes_it_back(edit, keys):
    designer = edit(BOX, **ROPE)
    designer.keys(*keys)
    session, phase = session_of(designer), session_of(designer).phase
    designer.press((330, 190))
    designer.move((330, 390))
    assert (bends(designer), designer.document.is_modified) == (((300, 420), (360, 420)), False)
    assert pane_colour(designer, (330, 390)) == QColor(wall_colour()) != pane_colour(designer, (330, 190))
    designer.release((330, 390))
    assert len(bends(designer)) == 2
    designer.keys("Ctrl+Z")
    assert bends(designer) == ()
    designer.keys("Ctrl+Y")
    assert len(bends(designer)) == 2
    designer.click((330, 390))
    designer.keys("Del")
    assert (bends(designer), session_of(designer), session.phase, session.state.player) == (
        (),
        session,
        phase,
        (600, 300),
    )


def test_a_solid_drawn_across_the_rope_and_a_typed_number_take_effect(edit):
    designer = edit(**ROPE)
    designer.keys("F5")
    designer.type_into("player.speed", "600")
    designer.tab.toolbox.choose("rect")
    designer.drag((200, 280), (260, 400))
    assert bends(designer) == ((200, 280), (260, 280))
    assert steer(designer, Qt.Key.Key_Down, 3)[-1].player == (600, 330)


def test_a_wall_over_the_player_pauses_and_says_so(edit):
    designer = edit(BOX, **ROPE)
    designer.keys("F5")
    designer.tick(1)
    designer.press((330, 190))
    designer.move((600, 300))
    session = session_of(designer)
    assert (session.phase, banner_for(session).headline) == (Phase.PAUSED, "Paused: rect box covers the player")
    designer.move((600, 100))
    assert session_of(designer).phase is Phase.PLAYING  # the drag only passed over
    designer.move((600, 300))
    designer.release((600, 300))
    designer.keys("F7")
    assert session_of(designer).conflict
    designer.tab.setFocus()
    designer.keys("Ctrl+Z")
    designer.keys("F7")
    assert (session_of(designer).phase, session.conflict) == (Phase.WAITING, None)


def test_play_from_here_lays_the_rope_the_shortest_way_and_r_starts_there_again(edit):
    designer = edit(rect(300, 0, 20, 400), anchor=(60, 100))
    designer.move((500, 100))
    designer.keys("Shift+F5")
    steer(designer, Qt.Key.Key_Right, 5)
    designer.keys("R")
    assert session_of(designer).state.rope == ((60, 100), (300, 400), (320, 400), (500, 100))
    designer.move((310, 100))
    designer.keys("Shift+F5")
    assert "covers the player" in designer.window.play_pane.view.notice.advice
    assert not designer.document.is_modified


def test_an_invulnerable_player_leaves_marks_and_goes_on(edit):
    designer = edit(rw.Orb(id="o", x=200, y=100), GOAL)
    designer.keys("F4", "F5")
    states = steer(designer, Qt.Key.Key_Right, 100)
    session = session_of(designer)
    assert [(mark.kind, mark.place) for mark in session.recording.marks] == [("hit", (182, 100)), ("won", (472, 100))]
    designer.window.play_pane.seek(30)
    assert session.state == states[29]


@pytest.mark.parametrize(("keys", "ticks"), [((), 60), (("Ctrl+,",) * 3, 15), (("Ctrl+.",) * 3, 240)])
@pytest.mark.parametrize("frames", [20, 144])
def test_the_rate_is_fixed_by_the_speed_and_not_by_the_frames(edit, keys, ticks, frames):
    designer = edit()
    designer.keys("F5", *keys)
    designer.tick(1)
    session = session_of(designer)
    for _ in range(frames):
        session.pass_time(1.001 / frames)
    assert session.state.tick == 1 + ticks


def test_after_the_window_was_held_up_the_game_lets_one_frame_pass_and_loses_no_time(edit):
    designer = edit()
    designer.keys("F5", "Space")
    session = session_of(designer)
    time.sleep(0.07)
    session._timer.timeout.emit()
    assert session.state.tick == 0
    session._timer.timeout.emit()
    assert session.state.tick >= 4


def test_a_late_game_drops_time_and_a_still_one_has_no_timer_running(edit):
    designer = edit()
    designer.keys("F5", "Space")
    session = session_of(designer)
    session.pass_time(30)
    session.pass_time(0.001)
    assert session.state.tick == 6
    designer.keys("F7")
    assert not session._timer.isActive()


def test_single_steps_go_both_ways(edit):
    designer = edit(rw.Orb(id="o", x=300, y=300, motion=path((100, 0))))
    designer.keys("F5", "F6", "F6", "F6", "Shift+F6")
    session = session_of(designer)
    assert (session.phase, session.state.orbs["o"], session.recording.last_tick) == (Phase.PAUSED, (302, 300), 3)


def test_the_pane_fills_the_screen_and_gives_it_back(edit, qtbot, monkeypatch):
    monkeypatch.setattr("ropewright_editor.workspace.docks._RESIZE_MS", 0)
    designer = edit()
    window = designer.window
    designer.keys("F5", "F11")
    QApplication.processEvents()
    assert (window.isFullScreen(), window.workspace.isVisible(), window.play_pane.width()) == (
        True,
        False,
        window.width(),
    )
    designer.keys("Esc")
    assert (window.isFullScreen(), window.workspace.isVisible(), window.inspector.isVisible()) == (False, True, True)
    qtbot.wait(20)
    assert (session_of(designer).phase, window.play_pane.view.hasFocus()) == (Phase.WAITING, True)


def test_rewinding_after_a_loss_shows_every_tick_as_it_was_and_one_can_take_over(edit):
    designer = edit(rw.Orb(id="o", x=300, y=100), rw.Turret(id="t", x=600, y=550, period=0.2), anchor=(60, 100))
    designer.keys("F5")
    session, slider = session_of(designer), designer.window.play_pane.transport.slider
    states = [session.state, *steer(designer, Qt.Key.Key_Right, 46)]
    assert session.phase is Phase.OVER
    for tick in (0, 45, 12, 46, 13, 30):
        slider.setValue(tick)
        assert session.state == states[tick]
    designer.keys("F9")
    assert [designer.tick(1) for _ in range(3)] == states[31:34]
    designer.keys("F9", "F7")
    assert steer(designer, Qt.Key.Key_Down, 5)[-1].player == (232, 120)
    assert (session.recording.last_tick, slider.maximum()) == (38, 38)


def test_the_past_keeps_its_own_level_and_taking_over_brings_in_the_present_one(edit):
    designer = edit(BOX, **ROPE)
    designer.keys("F5")
    designer.tick(20)
    designer.drag((330, 190), (330, 390))
    session, pane = session_of(designer), designer.window.play_pane
    designer.tick(20)
    for tick, count in ((20, 0), (21, 2), (5, 0)):
        pane.seek(tick)
        assert len(bends(designer)) == count
    assert pane_colour(designer, (330, 190)) == QColor(wall_colour())
    designer.keys("F7")
    assert (len(bends(designer)), session.state.tick) == (2, 5)


def test_earlier_runs_can_be_rewound(edit):
    designer = edit(rw.Orb(id="o", x=300, y=100))
    designer.keys("F5")
    lost = steer(designer, Qt.Key.Key_Right, 60)[-1]
    designer.keys("R")
    steer(designer, Qt.Key.Key_Down, 30)
    designer.keys("F8")
    runs = designer.window.play_pane.transport.runs
    assert [runs.itemText(row) for row in range(runs.count())] == [
        "Run 2: stopped at 0.5 s",
        "Run 1: hit by o at 0.8 s",
    ]
    runs.activated.emit(1)
    assert session_of(designer).state == lost


def test_the_plots_show_three_series_with_marks_and_a_click_seeks(edit):
    hazards = rw.Turret(id="t", x=600, y=550, period=1), rw.Chaser(id="c", x=400, y=250, zone=170, speed=1)
    designer = edit(rw.Pickup(id="key", x=200, y=100), rect(200, 130, 20, 20), GOAL, *hazards, anchor=(60, 200))
    designer.keys("F5")
    final = steer(designer, Qt.Key.Key_Right, 100)[-1]
    plots = designer.window.play_pane.plots
    ends = {name: curve.getData()[1][-1] for name, curve in plots.curves.items()}
    assert ends == pytest.approx({"rope": final.rope_length, "bends": 1, "danger": 145}, abs=1)
    assert {spot.data() for spot in plots.marks.points()} == {"pickup", "shot", "chase", "won"}
    QApplication.processEvents()
    at = plots.mapFromScene(plots.panels["rope"].getViewBox().mapViewToScene(QPointF(1, 0)))
    QTest.mouseClick(plots.viewport(), LEFT, pos=at)
    assert session_of(designer).state.tick == pytest.approx(60, abs=2)


@pytest.mark.parametrize(
    ("things", "settings", "shown"),
    [
        ((), {}, ()),
        ((), ROPE, ("rope", "bends")),
        ((rect(300, 300, 20, 20, deadly=True),), {}, ("danger",)),
        ((rw.Turret(id="t", x=600, y=500),), ROPE, ("rope", "bends", "danger")),
    ],
)
def test_only_the_plots_that_have_something_to_say_take_room(edit, things, settings, shown):
    designer = edit(*things, **settings)
    pane = designer.window.play_pane
    designer.keys("F5")
    designer.tick(10)
    assert (pane.plots.shown if pane.plots and pane.plots.isVisible() else ()) == shown
    designer.document.add("Add", [rw.Orb(id="orb", x=500, y=400)])
    pane.catch_up()
    assert (pane.plots.isVisible(), pane.plots.shown[-1]) == (True, "danger")
    designer.document.history.undo()
    pane.catch_up()
    assert (pane.plots.shown, pane.plots.isVisible()) == (shown, bool(shown))


def test_a_long_series_keeps_its_spikes():
    seconds, values = decimated([0.0] * 20_001 + [9.0] + [0.0] * 16_000)
    assert (len(values) <= 800, values.max(), seconds[values.argmax()]) == (True, 9, pytest.approx(333, abs=2))


def test_the_drawn_run_says_what_each_edit_does_to_the_last_run(edit, qtbot):
    designer = edit(GOAL, anchor=(60, 100), length=446)
    designer.keys("F5")
    steer(designer, Qt.Key.Key_Right, 100)
    designer.keys("F8")
    assert verdict(designer, qtbot) == "still wins, 34 px of rope to spare"
    designer.keys("O")
    designer.click((300, 100))
    assert "playing it again" in designer.tab.part(RunLine).text()
    assert (verdict(designer, qtbot), designer.tab.canvas.overlay.trail.end) == (
        "now hit by orb1 at 0.8 s",
        (282, 100),
    )
    designer.keys("Ctrl+Z", "K")
    designer.click((300, 400))
    assert verdict(designer, qtbot) == "no longer wins, missing pickup1"
    assert designer.tab.part(RunLine).property("role") == "error"
    designer.keys("R")
    designer.drag((80, 80), (140, 140))
    assert verdict(designer, qtbot).startswith("cannot be played")


def test_a_stale_drawn_run_is_dropped(edit, qtbot, monkeypatch):
    designer = edit(GOAL)
    designer.keys("F5")
    steer(designer, Qt.Key.Key_Right, 100)
    designer.keys("F8", "O")
    runs, shown = designer.tab.part(LevelRuns), []
    assert verdict(designer, qtbot) == "still wins in 1.6 s"
    with monkeypatch.context() as patch:
        is_replaying, may_go_on = threading.Event(), threading.Event()
        patch.setattr(
            "ropewright_editor.playtest.level_runs.report", lambda _: (is_replaying.set(), may_go_on.wait(30))
        )
        designer.click((440, 100))
        qtbot.waitUntil(is_replaying.is_set)
    runs.changed.connect(lambda: runs.is_current and shown.append(runs.trail.verdict))
    designer.keys("Ctrl+Z")
    may_go_on.set()
    assert (verdict(designer, qtbot), shown) == ("still wins in 1.6 s", ["still wins in 1.6 s"])


def test_the_first_win_is_drawn_until_an_edit_spoils_it_and_there_is_a_new_win(edit, qtbot):
    designer = edit(GOAL)

    def ticks_after(*legs, start="F5"):
        designer.keys(start)
        for key, ticks in legs:
            steer(designer, getattr(Qt.Key, f"Key_{key}"), ticks)
        designer.keys("F8")
        verdict(designer, qtbot)
        return sum(held.ticks for held in designer.tab.part(LevelRuns).drawn)

    detour = ("Down", 20), ("Right", 100), ("Up", 20)
    designer.move((450, 100))
    assert (ticks_after(("Down", 60)), ticks_after(("Down", 30))) == (60, 60)
    first = ticks_after(("Right", 100))
    assert (
        first == ticks_after(("Down", 60)) == ticks_after(*detour) == ticks_after(("Right", 20), start="Shift+F5") > 60
    )
    designer.keys("O")
    designer.click((300, 100))
    assert first == ticks_after(("Down", 60)) < ticks_after(*detour)


def test_a_pinned_run_is_the_drawn_run_and_neither_it_nor_the_best_is_dropped(edit, qtbot, monkeypatch):
    monkeypatch.setattr("ropewright_editor.playtest.level_runs._MOST_RECORDINGS", 3)
    designer = edit()
    runs, pin = designer.tab.part(LevelRuns), designer.window.commands["run.pin"]
    for ticks in (30, 10, 5, 5, 5):
        designer.keys("F5")
        steer(designer, Qt.Key.Key_Down, ticks)
        if ticks == 10:
            pin.trigger()
        designer.keys("F8")
    verdict(designer, qtbot)
    assert (list(runs.recordings), runs.recording.last_tick, pin.isChecked()) == ([1, 2, 5], 10, True)
    assert designer.tab.part(RunLine).text().startswith("Run 2 (pinned)")
    pin.trigger()
    assert (runs.number, pin.isChecked()) == (1, False)


def test_the_game_gets_the_keyboard_back_after_an_edit_but_not_amid_editing_by_keys(edit):
    designer = edit(BOX)
    pane = designer.window.play_pane

    def game_has_keys():
        QApplication.processEvents()
        assert (pane.banner_bar.banner.headline == "Playing") == pane.view.hasFocus()
        return pane.view.hasFocus()

    designer.keys("F5")
    designer.tick(1)
    designer.drag((330, 190), (330, 390))
    assert game_has_keys()
    designer.click((330, 390))
    designer.keys("Right")
    assert not game_has_keys()
    designer.keys("Ctrl+Z")
    assert game_has_keys()
    designer.click((330, 390))
    designer.keys("Del")
    assert game_has_keys()
    designer.type_into("player.speed", "300", then="Tab")
    assert not game_has_keys()
    designer.type_into("player.speed", "400")
    assert game_has_keys()
    designer.tab.toolbox.choose("polygon")
    designer.click((400, 400), (500, 400), (500, 500))
    assert not game_has_keys()
    designer.keys("Return")
    assert game_has_keys()


def test_a_drag_with_shift_gives_the_keyboard_back(edit):
    designer = edit(BOX)
    designer.keys("F5")
    designer.press((330, 190))
    QTest.keyPress(designer.tab.canvas, Qt.Key.Key_Shift)
    designer.move((330, 390), SHIFT)
    designer.release((330, 390), SHIFT)
    QApplication.processEvents()
    assert designer.window.play_pane.view.hasFocus()


@pytest.mark.parametrize(("key", "place"), [(Qt.Key.Key_Right, (140, 100)), (Qt.Key.Key_W, (100, 60))])
@pytest.mark.parametrize("is_held_before", [True, False])
def test_steering_goes_on_during_a_drag_and_leaves_the_level_alone(edit, key, place, is_held_before):
    designer = edit(BOX)
    keyboard, viewport = designer.window.windowHandle(), designer.tab.canvas.viewport()
    designer.keys("F5")
    if is_held_before:
        QTest.keyPress(keyboard, key)
    else:
        QTest.mousePress(viewport, LEFT, pos=designer.screen_point((330, 190)).toPoint())
    designer.press((330, 190))
    designer.move((330, 290))
    QApplication.sendEvent(designer.tab.canvas, QKeyEvent(QEvent.Type.KeyPress, key, NONE, "", is_held_before))
    assert designer.tick(10).player == place
    QTest.keyRelease(keyboard, key)
    designer.move((330, 390))
    QTest.mouseRelease(viewport, LEFT, pos=designer.screen_point((330, 390)).toPoint())
    QApplication.processEvents()
    assert (designer.tick(10).player, designer.window.play_pane.view.hasFocus()) == (place, True)
    assert designer.document.thing("box") == msgspec.structs.replace(BOX, y=360)


def test_losses_of_all_runs_make_a_map(edit):
    designer = edit(rw.Orb(id="o", x=300, y=100), rw.Orb(id="p", x=100, y=300))
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Down):
        designer.keys("F5")
        steer(designer, key, 60)

    def reds():
        image = designer.tab.canvas.viewport().grab().toImage()
        return [image.pixelColor(designer.screen_point(p).toPoint()).red() > 60 for p in ((272, 106), (108, 270))]

    assert reds() == [False, False]
    designer.window.commands["view.losses"].trigger()
    assert reds() == [True, True]


def test_a_saved_run_replays_to_the_identical_state_and_opens_again(edit, dialogs, tmp_path, capsys):
    designer = edit(
        GOAL, rect(200, 90, 40, 60, angle=20), rect(60, 200, 20, 20, motion=path((200, -30))), anchor=(60, 100)
    )
    designer.keys("F5")
    steer(designer, Qt.Key.Key_Down, 40)
    designer.window.play_pane.seek(21)
    designer.keys("F7")
    for point, ticks in (((333.33, 177.77), 80), ((500, 100), 80)):
        designer.point_in_pane(point, LEFT)
        final = designer.tick(ticks)
    level, run = tmp_path / "l.rope.json", tmp_path / "r.run.json"
    dialogs.answers = [run, level, run]
    designer.window.commands["run.save"].trigger()
    designer.keys("F8", "Ctrl+S")
    assert main(["replay", str(level), str(run), "--expect", "won"]) == 0
    assert json.loads(capsys.readouterr().out) == json.loads(msgspec.json.encode(final))
    designer.window.commands["run.open"].trigger()
    assert designer.tick(2 * final.tick) == final


def test_saving_a_run_with_live_edits_warns_first(edit, dialogs):
    designer = edit(BOX, **ROPE)
    designer.keys("F5")
    designer.drag((330, 190), (330, 390))
    session_of(designer)
    designer.tick(5)
    dialogs.answers = ["Cancel"]
    designer.window.commands["run.save"].trigger()
    assert "the level was edited during it" in dialogs.shown[0]


@pytest.mark.parametrize("overlay", ["zones", "pieces", "bends", "fire"])
def test_each_overlay_comes_and_goes(edit, overlay):
    designer = edit(rect(300, 310, 60, 60), rw.Turret(id="t", x=500, y=100, range=400, period=9), **ROPE)
    designer.keys("F5")
    steer(designer, Qt.Key.Key_Down, 20)
    view, pictures = designer.window.play_pane.view, []
    QApplication.processEvents()
    for _ in range(3):
        pictures.append(view.grab().toImage())
        designer.window.commands[f"overlay.{overlay}"].trigger()
    assert pictures[0] == pictures[2] != pictures[1]


def test_taking_over_is_a_new_run_and_the_drawn_run_follows_it(edit, qtbot):
    designer = edit()
    designer.keys("F5")
    steer(designer, Qt.Key.Key_Right, 30)
    designer.window.play_pane.seek(20)
    designer.keys("F7")
    steer(designer, Qt.Key.Key_Down, 10)
    designer.keys("F8")
    verdict(designer, qtbot)
    runs = designer.tab.part(LevelRuns)
    assert ([run.series["x"][-1] for run in runs.recordings.values()], runs.trail.end) == ([220, 180], (180, 140))


def test_a_step_after_an_edit_in_the_past_plays_the_edited_level(edit):
    designer = edit(rw.Orb(id="o", x=300, y=100))
    designer.keys("F5")
    steer(designer, Qt.Key.Key_Right, 60)
    designer.keys("Shift+F6")
    designer.drag((300, 100), (300, 300))
    session_of(designer)
    designer.keys("F6")
    assert (session_of(designer).state.status, session_of(designer).state.orbs["o"]) == ("playing", (300, 300))


def test_an_opened_run_is_drawn_with_all_its_inputs_and_a_spared_one_blames_no_edit(edit, qtbot):
    designer = edit(rw.Orb(id="o", x=300, y=100), GOAL)
    designer.keys("F4", "F5")
    steer(designer, Qt.Key.Key_Right, 100)
    assert verdict(designer, qtbot) == "hit by orb o at 0.8 s"
    designer.window.play_pane.play_run([rw.Input(move=(1, 0), ticks=200)])
    designer.tick(100)
    designer.window.commands["run.pin"].trigger()
    designer.drag((300, 100), (300, 300))
    assert verdict(designer, qtbot) == "now wins in 1.6 s"
    assert designer.tab.part(LevelRuns).winning == [rw.Input(move=(1, 0), ticks=200)]
