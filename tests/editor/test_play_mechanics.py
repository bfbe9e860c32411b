"""Signals, spin and the uncrossable rope in the play-test pane: what it shows, and edits, rewinds and retries."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import ropewright as rw
from ropewright._api.levels import LevelRevision
from ropewright._api.scene import Look, Style, badges_for
from ropewright_editor.document.document import Document
from ropewright_editor.look.appearance import theme
from ropewright_editor.playtest.captions import Scoreboard, banner_for
from ropewright_editor.playtest.level_runs import LevelRuns
from ropewright_editor.playtest.scene import GameScene
from support.levels import level, path, rect
from support.mechanics import every_mechanic

RIGHT, LEFT, UP, DOWN = Qt.Key.Key_Right, Qt.Key.Key_Left, Qt.Key.Key_Up, Qt.Key.Key_Down
SWITCH = rw.Switch(id="button", x=200, y=100, signal="red")
DOOR = rect(400, 0, 60, 300, "door", open_when=["red"])


def session_of(designer):
    return designer.window.play_pane.session


def steer(designer, key, ticks):
    QTest.keyPress(designer.window.play_pane.view, key)
    state = designer.tick(ticks)
    QTest.keyRelease(designer.window.play_pane.view, key)
    return state


def picture(designer):
    return designer.window.play_pane.view.grab().toImage()


def colours_near(designer, point, reach=0):
    """`reach` is in pixels of the screen."""
    image, at = picture(designer), designer.window.play_pane.view.transform.map(QPointF(*point)).toPoint()
    steps = range(-reach, reach + 1)
    return {image.pixelColor(at.x() + dx, at.y() + dy).name() for dx in steps for dy in steps}


def strength(designer, point, reach=0):
    """How far the most marked pixel there is from the floor's colour."""
    floor = QColor(theme().floor).getRgb()
    colours = (QColor(name).getRgb() for name in colours_near(designer, point, reach))
    return max(sum(abs(a - b) for a, b in zip(colour, floor, strict=True)) for colour in colours)


def change(designer, object_id, **fields):
    designer.document.commit("Edit", [replace(designer.document.thing(object_id), **fields)])
    QApplication.processEvents()


@pytest.fixture
def play(edit):
    def play(*things, can_cross=True, **settings):
        designer = edit(*things, **settings)
        if not can_cross:
            designer.document.commit(
                "Edit", settings=replace(designer.document.settings, rope=rw.RopeSettings(can_cross=False))
            )
        designer.keys("F5")
        session_of(designer).pause()  # so that no ring marks a waiting player
        session_of(designer).steering.is_waiting = False
        session_of(designer).resume(waits=False)
        return designer

    return play


def test_a_switch_lights_its_wire_and_opens_its_door_and_a_rewind_shuts_it(play):
    designer, wire = play(SWITCH, DOOR), (309, 153)
    first, dim = picture(designer), strength(designer, wire, 3)
    assert strength(designer, (430, 40)) > 100
    assert steer(designer, RIGHT, 40).open == ("door",)
    assert strength(designer, (430, 40)) < 40
    assert strength(designer, wire, 3) > 1.4 * dim > 0
    assert badges_for(["red"])["red"].colour.dark in colours_near(designer, (211, 100), 1)
    assert [mark.kind for mark in session_of(designer).recording.marks] == ["switch"]
    session_of(designer).seek(0)
    assert picture(designer) == first


def test_a_timed_switch_shows_the_time_that_is_left(play):
    designer = play(replace(SWITCH, mode="hold", seconds=2, radius=30), rect(0, 0, 20, 20, open_when=["red"]))
    steer(designer, RIGHT, 40)
    assert strength(designer, (200, 135), 1) > 200
    designer.tick(80)
    assert strength(designer, (200, 135), 1) < 30 < strength(designer, (187, 68), 1)


def test_countdowns_and_links_stay_when_zones_are_hidden(play):
    portal, chaser = rw.Teleporter(id="t", x=100, y=400, to=(200, 0)), rw.Chaser(id="c", x=550, y=400, zone=80)
    designer = play(replace(SWITCH, mode="hold", seconds=2, radius=30), portal, chaser)
    designer.window.play_pane.view.overlays = set()
    steer(designer, RIGHT, 40)
    assert [strength(designer, point, 2) > 60 for point in ((200, 135), (300, 416), (630, 400))] == [True, True, False]


def test_a_game_goes_on_and_is_drawn_once_every_object_is_deleted(play):
    designer = play(SWITCH, DOOR)
    designer.document.commit("Delete", remove=["start", "button", "door"])
    QApplication.processEvents()
    player = steer(designer, RIGHT, 10).player
    assert [strength(designer, point, 2) > 60 for point in (player, (200, 100), (430, 40))] == [True, False, False]


def test_a_spinner_is_drawn_where_it_has_turned_to_and_its_pivot_rides_its_path(play):
    designer = play(rect(300, 290, 200, 20, spin=rw.Spin(speed=90, pivot=(-150, 0)), motion=path((0, 100), speed=50)))
    designer.tick(60)
    assert [strength(designer, point) > 30 for point in ((480, 300), (250, 500))] == [False, True]
    assert [strength(designer, point, 1) > 200 for point in ((250, 300), (250, 350))] == [False, True]


def test_a_door_casts_a_shadow_until_it_opens(play):
    turret = rw.Turret(id="gun", x=600, y=250, range=330, needs_sight=True, bullet_speed=0)
    designer = play(SWITCH, DOOR, turret)
    assert strength(designer, (340, 230)) == 0 < strength(designer, (500, 400))
    steer(designer, RIGHT, 25)
    assert strength(designer, (340, 230)) > 0


def test_a_turret_with_an_aim_faces_that_way_and_is_dimmed_while_it_is_off(play):
    designer = play(SWITCH, rw.Turret(id="gun", x=500, y=300, aim=90, when=["red"], range=0))
    dim = strength(designer, (500, 318))
    steer(designer, RIGHT, 25)
    assert strength(designer, (500, 318)) > 1.5 * dim > 0


def test_the_stretch_that_stops_the_player_flashes(play):
    designer = play(rect(280, 200, 40, 40), anchor=(50, 200), start=(400, 200), can_cross=False)
    for key, ticks in ((DOWN, 20), (LEFT, 40), (UP, 30)):
        state = steer(designer, key, ticks)
    assert state.blocked[0] == (50, 200)
    assert (ink := Look(Style()).colours.ink) in colours_near(designer, (150, 200), 1)
    designer.tick(30)
    assert ink not in colours_near(designer, (150, 200), 1)


def test_a_forced_crossing_ends_even_an_invulnerable_game_and_is_told(play):
    ram = rect(100, 100, 30, 30, "ram", motion=path((0, 400), speed=30))
    designer = play(rect(280, 200, 40, 40), ram, anchor=(50, 200), start=(400, 200), can_cross=False)
    designer.keys("F4")
    for key, ticks in ((DOWN, 20), (LEFT, 50), (UP, 30)):
        steer(designer, key, ticks)
    assert designer.tick(600).cause == "crossed"
    assert banner_for(session_of(designer)).headline == "Rope crossed by rect ram"


def test_the_counters_leave_out_optional_pickups_and_count_ordered_solids():
    posts = rect(200, 100, 9, 9, order=2), rect(500, 500, 9, 9, order=0)
    pickups = rw.Pickup(id="a", x=900, y=900), rw.Pickup(id="b", x=300, y=100, required=False)
    game = rw.Game(level(*posts, *pickups, anchor=(100, 100)))
    game.step(to=(100, 50))
    game.step(to=(300, 50))
    game.step(to=(300, 110))
    assert "Pickups 0/1 · Touching 1/2, out of order" in Scoreboard().line(LevelRevision.of(game.level), game.state)


def test_a_retry_brings_back_the_signals_of_the_checkpoint(play):
    flag, toggle = rw.Checkpoint(id="flag", x=260, y=100), replace(SWITCH, id="second", x=330, signal="blue")
    designer = play(SWITCH, flag, toggle, replace(DOOR, open_when=["red", "not blue"], deadly=True))
    assert steer(designer, RIGHT, 100).cause == "wall"
    designer.keys("R")
    assert (session_of(designer).state.open, "second" in session_of(designer).game.simulation.state.sending) == (
        ("door",),
        False,
    )
    assert strength(designer, (430, 40)) < 40


def test_play_from_here_begins_with_the_signals_of_its_rope(edit):
    designer = edit(rect(200, 150, 60, 200, "post", signal="red"), DOOR, anchor=(100, 250))
    designer.move((340, 250))
    designer.keys("Shift+F5")
    state = designer.tick(1)
    assert (state.player, state.signals, state.open) == ((340, 250), ("red",), ("door",))


def test_the_drawn_run_says_what_an_edit_of_the_rules_does_to_its_run(play, qtbot):
    bonus = rw.Pickup(id="bonus", x=300, y=500, required=False)
    designer = play(SWITCH, DOOR, bonus, rw.Goal(id="exit", x=600, y=100))
    assert steer(designer, RIGHT, 150).status == "won"
    designer.keys("F8")
    runs = designer.tab.part(LevelRuns)
    for fields, words in (({"open_when": ["not red"]}, "no longer wins"), ({"deadly": True}, "now killed by deadly")):
        change(designer, "door", **fields)
        qtbot.waitUntil(lambda: runs.is_current)
        assert runs.trail.verdict.startswith(words)
        assert "bonus" not in runs.trail.verdict


EDITS = [
    ("wall", {"open_when": ["red"]}),
    ("wall", {"order": 5, "signal": "amber"}),
    ("door", {"open_when": []}),
    ("door", {"open_when": ["not red"]}),
    ("trap", {"spin": rw.Spin(speed=200)}),
    ("mill", {"spin": rw.Spin(speed=20, pivot=(0, 9))}),
    ("mill", {"spin": None}),
    ("gate", {"motion": path((0, 50), (30, 50), mode="gate", smooth=True, when=["red"])}),
    ("first", {"order": None, "signal": ""}),
    ("key", {"signal": "blue", "required": False}),
    ("bonus", {"required": True}),
    ("latch", {"mode": "hold", "seconds": 3}),
    ("latch", {"signal": "aqua"}),
    ("moon", {"when": ["red"], "motion": path((0, 40), pause=1, ease=True)}),
    ("fan", {"aim": None, "shots": 5, "spread": 360, "when": []}),
    ("sentry", {"needs_sight": False, "aim": 10}),
    ("hound", {"through_walls": True, "needs_sight": False, "when": ["blue"]}),
    ("exit", {"when": []}),
]


def test_each_rule_can_be_edited_in_play_and_is_then_drawn_as_in_a_new_pane(launch):
    designer = launch(document=Document(every_mechanic()))
    designer.keys("F5")
    session, view = session_of(designer), designer.window.play_pane.view
    assert steer(designer, RIGHT, 50).open == ("door",)
    history = {session.state.tick: picture(designer)}
    for object_id, fields in EDITS:
        change(designer, object_id, **fields)
        state = designer.tick(2)
        assert (session.conflict, session.revision.thing(object_id)) == (None, designer.document.thing(object_id))
        history[state.tick] = picture(designer)
        assert history[state.tick] != history[state.tick - 2]
        followed, view._scene = view._scene, GameScene(session.game)
        assert picture(designer) == history[state.tick], (object_id, fields)
        view._scene = followed
    for tick, shown in reversed(history.items()):
        session.seek(tick)
        assert picture(designer) == shown, tick
