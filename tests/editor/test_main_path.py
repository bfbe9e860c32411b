"""From a new level to a saved one, and the file commands on the way."""

import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import ropewright as rw
from ropewright_editor.document.document import Document
from ropewright_editor.files.templates import TEMPLATES
from ropewright_editor.playtest.captions import banner_for
from support.furnished import ROPE_LEVEL
from support.levels import level, rect
from support.modal import answering


def new_level(designer, title):
    with answering(designer, lambda dialog: (dialog.picker.cards[title].click(), dialog.accept())):
        designer.keys("Ctrl+N")


def test_draw_all_five_kinds_play_to_a_win_save_and_reopen(launch, dialogs, tmp_path):
    designer = launch(document=Document(ROPE_LEVEL))
    designer.keys("R")
    designer.drag((243, 198), (278, 402))
    designer.keys("P")
    designer.click((600, 380), (600, 480), (720, 480), (660, 440), (720, 380), (601, 381))
    designer.keys("L")
    designer.drag((700, 240), (740, 240))
    designer.keys("C")
    designer.drag((360, 460), (360, 400))
    designer.keys("T")
    designer.drag((860, 480), (760, 480))
    drawn = designer.document.level
    assert drawn.objects[5:] == (
        rw.Rect(id="rect1", x=240, y=200, width=40, height=200),
        rw.Polygon(id="polygon1", points=((600, 380), (720, 380), (660, 440), (720, 480), (600, 480))),
        rw.Pillar(id="pillar2", x=700, y=240, radius=40, sides=6),
        rw.Chaser(id="chaser1", x=360, y=460, zone=60),
        rw.Turret(id="turret1", x=860, y=480, range=100),
    )
    assert designer.document.history.count() == 5

    designer.keys("F5")
    view = designer.window.play_pane.view
    for key, ticks in ((Qt.Key.Key_W, 45), (Qt.Key.Key_Right, 190), (Qt.Key.Key_S, 60)):
        QTest.keyPress(view, key)
        designer.tick(ticks)
        QTest.keyRelease(view, key)
    session = designer.window.play_pane.session
    assert session.state.status == "won"
    assert session.state.rope[1] == (240, 200)
    assert banner_for(session).advice.startswith("Reached goal1")

    dialogs.answers = [tmp_path / "mine", tmp_path / "mine.rope.json"]
    designer.keys("F8", "Ctrl+S", "Ctrl+W")
    assert designer.document.title == "Welcome"
    designer.keys("Ctrl+O")
    assert designer.document.level == drawn == rw.load_level(tmp_path / "mine.rope.json")


def test_the_editor_opens_on_a_level_with_a_rope_a_chaser_and_a_turret(launch):
    document = launch().document
    assert {"anchor", "chaser", "turret"} <= {thing.type for thing in document.level.objects}
    assert document.path is None  # so that saving cannot write into the installation


@pytest.mark.parametrize("template", TEMPLATES, ids=lambda template: template.title)
def test_each_starting_point_plays_at_once_and_draws_its_own_kind_of_wall(launch, template):
    designer = launch()
    new_level(designer, template.title)
    assert rw.check_level(designer.document.level) == []
    designer.keys("R")
    designer.drag((20, 400), (100, 500))
    designer.keys("F5")
    session, is_maze = designer.window.play_pane.session, template.title == "Cursor maze"
    assert (designer.chosen.deadly, session.is_cursor) == (is_maze,) * 2
    assert bool(session.state.rope) == (template.title == "Rope puzzle")


def test_unsaved_work_is_asked_about(edit, dialogs, tmp_path):
    designer = edit()
    designer.keys("G")
    designer.click((300, 300))
    assert designer.window.isWindowModified()
    for answers in (["Cancel"], ["Save", ""]):
        dialogs.answers = answers
        assert not designer.window.close()
    dialogs.answers = ["Save", tmp_path / "kept.rope.json"]
    assert designer.window.close()
    assert rw.load_level(tmp_path / "kept.rope.json").objects[-1].type == "goal"


def test_a_bad_file_is_reported_and_the_open_level_stays(edit, dialogs, tmp_path):
    designer, bad = edit(rect(200, 200, 40, 40)), tmp_path / "bad.rope.json"
    rw.save_level(level(rw.Turret(id="<b>t</b>", x=1, y=1, range=5)), bad)
    bad.write_text(bad.read_text().replace('"range": 5', '"range": -5'))
    document, before = designer.document, designer.document.level
    dialogs.answers = [bad]
    designer.keys("Ctrl+O")
    assert f'{bad}: object 2 ("<b>t</b>"): range: must be from 0' in dialogs.shown[0]
    assert (designer.document, document.level) == (document, before)


def test_a_failed_save_keeps_the_old_file_and_the_work(launch, dialogs, tmp_path):
    file = tmp_path / "locked.rope.json"
    rw.save_level(level(), file)
    file.chmod(0o444)
    designer = launch(file)
    designer.keys("G")
    designer.click((300, 300))
    designer.keys("Ctrl+S")
    assert "read-only" in dialogs.shown[0]
    assert (rw.load_level(file), designer.document.is_modified) == (level(), True)


def test_export_leaves_the_level_unsaved_and_never_replaces_a_file_unasked(edit, dialogs, tmp_path):
    designer, out = edit(rect(200, 200, 40, 40)), tmp_path / "out.game.json"
    out.write_text("old")
    dialogs.answers = [tmp_path / "out", "Cancel"]
    designer.keys("Ctrl+E")
    assert out.read_text() == "old"
    dialogs.answers = [tmp_path / "out", "Replace"]
    designer.keys("Ctrl+E")
    assert json.loads(out.read_text())["objects"][1]["convex"] == [[[200, 200], [240, 200], [240, 240], [200, 240]]]
    assert designer.document.path is None


def test_recent_files_are_offered_at_the_next_start(launch, tmp_path):
    file = tmp_path / "a & b, c.rope.json"
    rw.save_level(level(), file)
    launch(file).window.close()
    designer = launch()
    menu = designer.window.commands.submenus["Recent"]
    menu.aboutToShow.emit()
    menu.actions()[0].trigger()
    assert designer.document.path == file
