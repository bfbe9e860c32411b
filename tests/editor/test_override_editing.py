"""Making, showing and reverting an instance's overrides in the window."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import ropewright as rw
from ropewright._api.files import encode_level
from ropewright._api.resolving import resolved
from ropewright_editor.inspector.override_list import REVERT, WORDS
from ropewright_editor.look.appearance import theme
from ropewright_editor.problems.panel import FIX
from support.homes import block, instance, photo, typed_level, typed_project
from support.kinds import one_of_each
from support.prefabs import codes

ORB = {"id": "orb", "type": "orb", "x": 0, "y": -80, "motion": {"path": [[100, 0]], "speed": 50}}
LAMP = {"id": "lamp", "type": "entity", "kind": "lamp", "x": -80, "y": 0, "properties": {"watts": 60, "note": "dim"}}
SWITCH = {"id": "button", "type": "switch", "x": 80, "y": 60, "signal": ".go"}


@pytest.fixture
def game(tmp_path):
    """A level with two instances of a trap, at (400, 400) and (200, 300), and one of a room that holds a trap."""
    folder = tmp_path / "game"
    typed_level(folder / "prefabs/trap.rope.json", block(open_when=[".go"]), ORB, LAMP, SWITCH, prefab=True)
    typed_level(folder / "prefabs/room.rope.json", instance("trap.rope.json", "t", x=0, y=0), prefab=True)
    traps = instance("prefabs/trap.rope.json", "i"), instance("prefabs/trap.rope.json", "j", x=200, y=300)
    typed_level(folder / "a.rope.json", *traps, instance("prefabs/room.rope.json", "r", x=550, y=200))
    kinds = [{"name": "lamp", "fields": [{"name": "watts", "type": "number", "default": 40}]}]
    typed_project(folder / "g.project.json", "a.rope.json", kinds=kinds)
    return folder


@pytest.fixture
def designer(launch, game):
    designer = launch(game / "g.project.json")
    designer.document.select(["i"])
    return designer


@pytest.fixture
def parts(designer):
    return designer.window.inspector.parts


def choose(parts, key):
    parts.chooser.activated.emit(parts.chooser.findData(key))
    QApplication.processEvents()


def type_into(designer, path, text):
    (editor := designer.window.inspector.parts.form.editors[tuple(path.split("."))]).setFocus()
    designer.keys("Ctrl+A", "Backspace")
    QTest.keyClicks(QApplication.focusWidget(), text)
    designer.keys("Return")
    return editor.complaint.text()


def marked(parts):
    return {path for path, button in parts.form.reverters.items() if not button.isHidden()}


def summary(parts):
    return [entry.words for entry in parts.summary.entries]


def played(designer, key):
    return next(thing for thing in resolved(designer.document.level).objects if thing.id == key)


def test_one_field_of_a_motion_is_overridden_marked_listed_and_reverted(designer, parts):
    choose(parts, "orb")
    assert (designer.window.inspector.form.isVisible(), marked(parts), parts.summary.isVisible()) == (
        False,
        set(),
        False,
    )
    type_into(designer, "motion.speed", "*2")
    assert (designer.chosen.overrides, marked(parts)) == ({"orb": {"motion": {"speed": 100}}}, {("motion", "speed")})
    assert (summary(parts), played(designer, "j/orb").motion.speed) == (["orb: path speed 100"], 50)
    parts.form.reverters["motion", "speed"].click()
    assert (designer.chosen.overrides, marked(parts)) == ({}, set())
    designer.keys("Ctrl+Z")
    assert (played(designer, "i/orb").motion.speed, marked(parts)) == (100, {("motion", "speed")})


def test_the_prefabs_own_value_is_no_override_and_a_bad_one_is_refused_in_place(designer, parts):
    choose(parts, "block")
    type_into(designer, "width", "35")
    assert "Must be from 0" in type_into(designer, "height", "-1")
    assert designer.chosen.overrides == {"block": {"width": 35}}
    type_into(designer, "width", "20")
    assert designer.chosen.overrides == {}


def test_a_click_on_a_selected_instance_chooses_a_part_and_a_double_click_opens_the_prefab(designer, parts, game):
    document = designer.document
    designer.click((410, 410))
    assert (document.chosen_part, parts.chooser.currentData()) == ("block", "block")
    designer.click((410, 410))
    assert (document.chosen_part, designer.window.inspector.form.isVisible()) == ("", True)
    designer.click((550, 120))
    assert (document.selection, document.chosen_part) == (("r",), "")
    designer.click((550, 120))
    type_into(designer, "radius", "5")
    assert (designer.chosen.overrides, played(designer, "r/t/orb").radius) == ({"t/orb": {"radius": 5}}, 5)
    designer.double_click((550, 120))
    assert designer.document.path == game / "prefabs/room.rope.json"


def test_what_is_typed_goes_to_its_own_part_when_another_is_clicked(designer, parts):
    choose(parts, "orb")
    parts.form.editors["x",].setFocus()
    designer.keys("Ctrl+A", "7")
    designer.click((410, 410))
    assert (designer.chosen.overrides, designer.document.chosen_part) == ({"orb": {"x": 7}}, "block")


def test_a_path_is_added_to_one_part_and_removed_from_another(designer, parts):
    choose(parts, "block")
    parts.form.buttons["motion",].click()
    type_into(designer, "motion.speed", "9")
    assert designer.chosen.overrides == {"block": {"motion": {"path": [[100, 0]], "speed": 9}}}
    parts.form.reverters["motion", "path"].click()
    choose(parts, "orb")
    type_into(designer, "motion.pause", "1")
    parts.form.buttons["motion",].click()
    assert (designer.chosen.overrides, played(designer, "i/orb").motion) == ({"orb": {"motion": None}}, None)
    parts.form.buttons["motion",].click()
    assert designer.chosen.overrides == {}


def test_an_entitys_values_are_overridden_one_by_one(designer, parts):
    choose(parts, "lamp")
    type_into(designer, "values.watts", "75")
    assert (designer.chosen.overrides, marked(parts)) == (
        {"lamp": {"properties": {"watts": 75}}},
        {("values", "watts")},
    )
    type_into(designer, "values.watts", "")
    assert played(designer, "i/lamp").properties == {"watts": 40, "note": "dim"}
    editor = parts.form.editors["properties",]
    editor.attempt(lambda: lambda old: {"watts": old["watts"]})
    assert 'has the property "note"' in editor.complaint.text()


def test_a_picked_image_is_brought_into_the_game(designer, parts, game, tmp_path):
    choose(parts, "orb")
    parts.form.editors["sprite",].attempt(lambda: photo(tmp_path / "bat.png"))
    assert (played(designer, "i/orb").sprite, "images/bat.png" in designer.document.assets.images) == (
        "images/bat.png",
        True,
    )


def test_the_summary_shows_a_part_reverts_one_value_and_reverts_all(designer, parts):
    for key, path, text in ("orb", "radius", "5"), ("orb", "x", "1"), ("block", "width", "3"):
        choose(parts, key)
        type_into(designer, path, text)
    rows = parts.summary.rows
    rows.itemClicked.emit(rows.topLevelItem(0), WORDS)
    rows.itemClicked.emit(rows.topLevelItem(1), REVERT)
    assert (designer.document.chosen_part, summary(parts)) == ("orb", ["orb: radius 5", "block: width 3"])
    parts.summary.revert_all.click()
    assert (designer.chosen.overrides, parts.summary.isVisible()) == ({}, False)


@pytest.fixture
def tuned(designer, parts):
    """The first instance, at twice the tempo, with a faster orb and a wider door."""
    designer.type_into("tempo", "2")
    for key, path, text in ("orb", "motion.speed", "70"), ("block", "width", "33"):
        choose(parts, key)
        type_into(designer, path, text)
    designer.tab.canvas.setFocus()
    return designer


def test_an_override_outlives_its_object_until_problems_removes_it(tuned, parts, game, qtbot):
    tab, prefab = tuned.tab, tuned.window.files.visit(game / "prefabs/trap.rope.json").document
    prefab.commit("Delete", remove=["orb"])
    tuned.window.workspace.setCurrentWidget(tab)
    assert "unused-override" in codes(tuned, qtbot)
    assert [entry.is_unused for entry in parts.summary.entries] == [True, False]
    problems = tab.panels["Problems"]
    place = [each.code for each in problems.listed].index("unused-override")
    problems.itemClicked.emit(problems.topLevelItem(place), FIX)
    assert tuned.chosen.overrides == {"block": {"width": 33}}


@pytest.mark.parametrize(
    "commands", ["prefab.detach", "prefab.make", "edit.cut edit.paste", "flip.across turn.right prefab.detach"]
)
def test_tempo_and_overrides_last_through_other_commands(tuned, commands, monkeypatch, dialogs):
    monkeypatch.setattr("ropewright_editor.files.naming_dialog.NamingDialog.exec", lambda _: True)
    for command in commands.split():
        tuned.window.commands[command].trigger()
    things = resolved(tuned.document.level).objects
    speeds = sorted(thing.motion.speed for thing in things if isinstance(thing, rw.Orb))
    areas = sorted(thing.width * thing.height for thing in things if isinstance(thing, rw.Rect))
    assert (dialogs.shown, speeds, areas) == ([], [50, 50, 140], [400, 400, 660])
    assert tuned.document.history.count() == 3 + len(commands.split())


def test_a_running_game_follows_an_override(designer, parts):
    designer.window.commands["play.start"].trigger()
    designer.tick(1)
    choose(parts, "orb")
    type_into(designer, "motion.speed", "120")
    before = designer.tick(1).orbs["i/orb"]
    assert designer.tick(10).orbs["i/orb"][0] - before[0] == pytest.approx(20)


def test_a_part_of_every_kind_has_a_form_and_takes_an_override(designer, parts, game):
    things = one_of_each().objects
    typed_level(game / "prefabs/part.rope.json", block(), prefab=True)
    (game / "prefabs/trap.rope.json").write_bytes(encode_level(rw.Level(size=(9, 9), objects=things)))
    designer.window.workspace.keeper.look()
    keys = [thing.id for thing in things if thing.type not in ("start", "anchor")]
    for key in keys:
        choose(parts, key)
        parts.form.editors["name",].attempt(lambda: "mine")
    assert designer.chosen.overrides == {key: {"name": "mine"} for key in keys}


def test_a_line_keeps_a_width_for_each_point_when_a_point_is_added(designer, parts, game, qtbot):
    wall = {"id": "wall", "type": "wall", "points": [[0, 0], [50, 0]], "widths": [10, 20]}
    typed_level(game / "prefabs/trap.rope.json", wall, prefab=True, version=3)
    designer.window.workspace.keeper.look()
    choose(parts, "wall")
    assert parts.form.editors["points",].attempt(lambda: [(0, 0), (50, 0), (50, 50)])
    assert len(designer.chosen.overrides["wall"]["widths"]) == 3
    assert "unused-override" not in codes(designer, qtbot)
    parts.form.reverters["points",].click()
    assert designer.chosen.overrides == {}


def test_a_chosen_corridor_is_outlined_where_its_instances_put_it(launch, tmp_path):
    slot = {"id": "slot", "type": "corridor", "points": [[100, 0], [200, 0]], "width": 20}
    typed_level(tmp_path / "inner.rope.json", slot, block(), prefab=True)
    typed_level(tmp_path / "outer.rope.json", instance("inner.rope.json", "t", x=0, y=50, flip=True), prefab=True)
    designer = launch(typed_level(tmp_path / "a.rope.json", instance("outer.rope.json", "i", x=400, y=400, angle=90)))
    designer.document.select(["i"])

    def colour_on_rim():
        picture = designer.tab.canvas.viewport().grab().toImage()
        return picture.pixelColor(designer.screen_point((360, 250)).toPoint()).name()

    assert colour_on_rim() != theme().accent
    designer.document.choose_part("t/slot")
    assert colour_on_rim() == theme().accent
