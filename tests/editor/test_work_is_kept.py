"""Edits, outlines, comments and exports that one feature could take from another."""

import shutil
from pathlib import Path

import pytest
import shapely

import ropewright as rw
from ropewright._solver.reach import reachable_area
from ropewright_editor.document.document import Document
from ropewright_editor.document.transforms import altered
from ropewright_editor.problems.fixes import apply_fix
from support.designer import CTRL
from support.levels import level, rect
from support.projects import ticked

WALL = rect(200, 200, 100, 60, "wall")
TRIANGLE = (400, 100), (500, 100), (500, 200)


@pytest.fixture
def file(tmp_path):
    rw.save_level(level(WALL), tmp_path / "level1.rope.json")
    return tmp_path / "level1.rope.json"


@pytest.mark.parametrize(("export", "follower"), [("level1.tmx", "level2.tmx"), ("game.tmx", None)])
def test_save_as_leaves_the_earlier_level_s_export_alone(launch, dialogs, file, tmp_path, export, follower):
    designer = launch(file)
    dialogs.answers = [ticked(tmp_path / export, "on_save")]
    designer.keys("Ctrl+E")
    exported = (tmp_path / export).read_bytes()
    designer.document.commit("Delete", remove=["wall"])
    dialogs.answers = [tmp_path / "level2.rope.json"]
    designer.keys("Ctrl+Shift+S", "Ctrl+S")
    assert (tmp_path / export).read_bytes() == exported
    assert designer.document.view_state.exports_on_save == bool(follower)
    if follower:
        assert rw.import_level(tmp_path / follower)[0] == level()
    else:
        assert "now off" in designer.tab.remark.label.text()
    assert designer.window.preferences.view_state_of(file).last_export == (str(tmp_path / export), "tmx")


def test_save_as_takes_over_no_file_that_is_there(launch, dialogs, file, tmp_path):
    (tmp_path / "level2.tmx").write_text("theirs")
    designer = launch(file)
    dialogs.answers = [ticked(tmp_path / "level1.tmx", "on_save"), tmp_path / "level2.rope.json"]
    designer.keys("Ctrl+E", "Ctrl+Shift+S")
    assert (tmp_path / "level2.tmx").read_text() == "theirs"


def test_recovery_keeps_the_export_target_and_the_layer_locks(launch, dialogs, file, tmp_path):
    first = launch(file)
    first.window.workspace.add(Document(level(name="Sketch")))
    for tab in first.window.workspace.tabs:
        tab.document.add("Add", [rect(1, 1, 5, 5, layer="art")])
        tab.document.set_view_state(locked_layers=frozenset({"art"}), last_export=("a.tmx", "tmx"))
    view_state = first.document.view_state
    first.window.recovery.copy_now()
    (folder,) = tmp_path.glob("recovery/*")
    shutil.copytree(folder, folder.with_name("dead"), ignore=shutil.ignore_patterns("lock"))
    dialogs.answers = ["Recover"]
    window = launch(file).window
    assert [tab.document.view_state for tab in window.workspace.tabs] == [view_state, view_state]


def test_a_copy_without_view_state_takes_that_of_its_file(launch, dialogs, tmp_path):
    first, path = launch(), Path("levels/work.rope.json")
    first.window.preferences.note_view_state(
        path, view_state := altered(first.document.view_state, locked_layers=frozenset({"art"}))
    )
    (tmp_path / "recovery/dead").mkdir(parents=True)
    shutil.copy(Path(__file__).parent / "samples/recovery-1.rope.json", tmp_path / "recovery/dead")
    dialogs.answers = ["Recover"]
    designer = launch()
    assert (designer.document.path, designer.document.view_state) == (path, view_state)


@pytest.mark.parametrize(("old", "new"), [(1, True), (False, 0), (1, 1.0), ([{"a": 0}], [{"a": False}])])
def test_values_that_python_calls_equal_are_still_an_edit(launch, file, old, new):
    def holding(value):
        return level(altered(WALL, properties={"p": value}), properties={"p": value})

    def shown():
        return repr([designer.document.settings.properties["p"], designer.document.thing("wall").properties["p"]])

    rw.save_level(holding(old), file)
    designer = launch(file)
    rw.save_level(holding(new), file)
    designer.window.disk_watch.look()
    assert shown() == repr([new, new])
    designer.keys("Ctrl+Z")
    assert shown() == repr([old, old])


@pytest.mark.parametrize("selection", [[], ["wall"]])
def test_true_typed_over_1_is_stored(edit, selection):
    designer = edit(altered(WALL, properties={"p": 1}), properties={"p": 1})
    designer.document.select(selection)
    model = designer.editor("properties").model
    model.setData(model.index(0, 1), "true")
    assert (designer.document.selected or [designer.document.settings])[0].properties["p"] is True


def test_comments_are_announced_and_kept_in_one_backup(launch, file):
    file.write_text(typed := "// mind the gap\n" + file.read_text())
    designer = launch(file)
    assert "comments" in designer.tab.remark.label.text()
    designer.keys("Ctrl+S", "Ctrl+S")
    (backup,) = file.parent.glob("*.bak")
    assert (backup.read_text(), rw.load_level(file)) == (typed, level(WALL))
    assert backup.name in designer.tab.remark.label.text()


@pytest.mark.parametrize("key", ["R", "S", "Ctrl+A"])
@pytest.mark.parametrize(("tool", "kind"), [("P", "polygon"), ("W", "wall"), ("D", "corridor")])
def test_another_tool_adds_an_unfinished_outline_as_an_undo_step(edit, tool, kind, key):
    designer = edit()
    designer.keys(tool)
    designer.click(*TRIANGLE)
    designer.keys(key)
    assert len(designer.document.of_type(kind)) == 1
    designer.keys("Ctrl+Z")
    assert not designer.document.of_type(kind)


@pytest.mark.parametrize(
    "interruption",
    [
        lambda designer: designer.keys("P"),
        lambda designer: designer.keys("X"),
        lambda designer: designer.type_into("width", "80"),
        lambda designer: designer.document.set_view_state(hidden_layers=frozenset({"art"})),
    ],
)
def test_an_outline_outlives_other_edits(edit, interruption):
    designer = edit(WALL)
    designer.document.select(["wall"])
    designer.keys("P")
    designer.click(*TRIANGLE[:2])
    interruption(designer)
    designer.click(TRIANGLE[2])
    designer.keys("Return")
    assert designer.chosen.points == TRIANGLE


def test_closing_asks_about_an_unfinished_outline(edit, dialogs):
    designer = edit()
    designer.keys("P")
    designer.click(*TRIANGLE)
    dialogs.answers = ["Cancel"]
    designer.keys("Ctrl+W")
    assert designer.document.of_type("polygon")[0].points == TRIANGLE


def test_a_path_in_the_making_keeps_an_edit_to_its_object(edit):
    designer = edit(rect(200, 200, 80, 40, "wall"))
    designer.keys("M")
    designer.click((240, 220), (400, 220))
    designer.type_into("y", "300")
    designer.keys("Return")
    assert (designer.chosen.y, designer.chosen.motion.path) == (300, ((160, 0),))


@pytest.mark.parametrize("stops", [[(500, 220)], [(500, 220), (500, 400)]])
def test_a_click_anywhere_on_the_object_closes_its_path(edit, stops):
    designer = edit(rect(100, 200, 280, 40, "wall"))
    designer.keys("M")
    designer.click((240, 220), *stops, (110, 205))
    assert (designer.chosen.motion.mode, len(designer.chosen.motion.path)) == ("loop", len(stops))


def test_a_path_may_still_have_points_on_its_object(edit):
    designer = edit(rect(100, 200, 280, 40, "wall"))
    designer.keys("M")
    designer.click((240, 220), (300, 220), (500, 220))
    designer.click((120, 220), held=CTRL)
    designer.keys("Return")
    assert designer.chosen.motion.path == ((60, 0), (260, 0), (-120, 0))


@pytest.mark.parametrize(
    "made",
    [
        level(rect(300, 0, 20, 600), size=(700, 600)),
        level(rect(300, 0, 20, 500), size=(700, 600), anchor=(100, 100), length=600),
        level(rect(300, 0, 60, 600), rw.Goal(id="exit", x=355, y=100), size=(700, 600)),
    ],
    ids=["walled off", "beyond the rope", "buried"],
)
def test_a_fix_puts_the_goal_within_reach(qapp, made):
    document = Document(made)
    apply_fix(document, rw.check_level(made)[0])
    assert (rw.check_level(document.level), rw.solve(document.level).verdict) == ([], "solved")


@pytest.mark.parametrize("codes", [("no-start", "no-goal"), ("no-goal", "no-start")])
def test_fixes_put_the_first_marker_in_the_largest_room(qapp, codes):
    sides = (0, 0, 120, 9), (0, 111, 120, 9), (0, 0, 9, 120), (111, 0, 9, 120)
    boxes = [rect(left + x, 210 + y, width, height) for left in (36, 804) for x, y, width, height in sides]
    document = Document(rw.Level(size=(960, 540), objects=tuple(boxes)))
    for code in codes:
        apply_fix(document, next(problem for problem in rw.check_level(document.level) if problem.code == code))
    assert rw.solve(document.level).route_length > 500


def test_a_fix_puts_the_start_on_the_goal_s_side(qapp):
    document = Document(rw.Level(size=(700, 600), objects=(rect(300, 0, 20, 600), rw.Goal(id="exit", x=600, y=99))))
    apply_fix(document, rw.check_level(document.level)[0])
    assert rw.check_level(document.level) == []


def test_the_reach_round_a_wall_is_what_the_rope_allows():
    area = reachable_area(level(rect(200, 0, 20, 200), size=(700, 600), anchor=(100, 200), length=250, radius=0))
    # 120 px of rope reach the wall's far corner, which leaves 130 px behind it.
    assert [area.covers(shapely.Point(22_100, 100 * y)) for y in (72, 68)] == [True, False]


def test_repeat_zooms_out_to_show_its_preview(edit, monkeypatch):
    def type_columns(dialog):
        dialog.form.editors["columns",].attempt(lambda: 30)
        canvas = designer.tab.canvas
        seen.append(canvas.mapToScene(canvas.viewport().rect()).boundingRect().right())

    monkeypatch.setattr("ropewright_editor.inspector.record_dialog.RecordDialog.exec", type_columns)
    designer, seen = edit(WALL), []
    designer.document.select(["wall"])
    designer.keys("Ctrl+Shift+D")
    assert seen[0] >= 300 + 29 * 140


def test_export_again_replaces_no_file_that_now_holds_something_else(launch, dialogs, file, tmp_path):
    designer = launch(file)
    dialogs.answers = [target := tmp_path / "out.tmx"]
    designer.keys("Ctrl+E")
    shutil.copy(file, target)
    dialogs.answers = ["Enter"]
    designer.keys("Ctrl+E")
    assert (rw.load_level(target), "could not be exported" in dialogs.shown[-1]) == (level(WALL), True)
