"""The inspector's editors of colours, files, text, groups and declared values."""

import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QColorDialog, QLabel

import ropewright as rw
from support.levels import level, rect

LAMP = {
    "name": "lamp",
    "formerly": ["torch"],
    "fields": [
        {"name": "watts", "type": "number", "min": 0, "max": 100, "default": 40, "formerly": ["power"]},
        {"name": "reach", "type": "number", "min": 1},
        {"name": "<b>note</b>", "type": "text"},
        {"name": "lit", "type": "flag", "default": True},
        {"name": "hue", "type": "choice", "options": ["Warm White", "cold"], "default": "cold"},
    ],
}
SIGN = {"name": "sign", "fields": [{"name": "lit", "type": "flag"}, {"name": "watts", "type": "text"}]}


def paint(path, colour="red"):
    path.parent.mkdir(exist_ok=True)
    (image := QImage(8, 8, QImage.Format.Format_RGB32)).fill(QColor(colour))
    assert image.save(str(path))
    return path


def lamp(key="e", kind="lamp", **properties):
    return rw.Entity(id=key, kind=kind, x=300, y=300, properties=properties)


@pytest.fixture
def selecting(launch, tmp_path):
    """A designer who has selected these objects, in a saved level whose project declares lamps and signs."""

    def selecting(*objects):
        (folder := tmp_path / "game").mkdir(exist_ok=True)
        project = {"format": "ropewright-project", "version": 1, "levels": [], "kinds": [LAMP, SIGN]}
        (folder / "game.project.json").write_text(json.dumps(project))
        rw.save_level(level(*objects), folder / "a.rope.json")
        designer = launch(folder / "a.rope.json")
        designer.document.select(thing.id for thing in objects)
        return designer

    return selecting


def listed_properties(designer):
    model = designer.editor("properties").model
    return {model.index(row, 0).data(): model.index(row, 1).data() for row in range(model.rowCount())}


@pytest.mark.parametrize(
    ("text", "colour"),
    [("#F80", "#ff8800"), (" ff8800 ", "#ff8800"), ("Teal", "#008080"), ("fab", "#ffaabb"), ("", "")],
)
def test_a_colour_is_typed_in_any_usual_way(selecting, text, colour):
    designer = selecting(rect(200, 200, 40, 40, color="#123456"))
    designer.type_into("color", text)
    assert (designer.chosen.color, designer.editor("color").line.text()) == (colour, colour)


@pytest.mark.parametrize("text", ["transparent", "#12345", "80ff8800", "blurple"])
def test_what_is_no_solid_colour_is_refused(selecting, text):
    designer = selecting(rect(200, 200, 40, 40, color="#123456"))
    designer.type_into("color", text)
    assert (designer.chosen.color, "must be a colour" in designer.editor("color").complaint.text()) == ("#123456", True)


def test_a_colour_is_picked_and_cleared_for_several_objects(selecting, monkeypatch):
    designer = selecting(rect(200, 200, 40, 40, color="#123456"), lamp())
    editor = designer.editor("color")
    assert editor.line.placeholderText() == "mixed"
    monkeypatch.setattr(QColorDialog, "exec", lambda dialog: dialog.setCurrentColor(QColor("#00ff00")) or 1)
    editor.picker.trigger()
    assert [thing.color for thing in designer.document.selected] == ["#00ff00"] * 2
    assert editor.picker.icon().pixmap(16).toImage().pixelColor(8, 8).name() == "#00ff00"
    editor.clearer.trigger()
    assert ([thing.color for thing in designer.document.selected], editor.clearer.isVisible()) == (["", ""], False)


def test_a_sprite_is_chosen_shown_and_cleared(selecting, dialogs, tmp_path):
    designer = selecting(rw.Goal(id="g", x=300, y=300), lamp())
    editor = designer.editor("sprite")
    dialogs.answers = [paint(tmp_path / "art" / "flag.png", "#0000ff")]
    editor.browser.trigger()
    assert [thing.sprite for thing in designer.document.selected] == ["images/flag.png"] * 2
    assert editor.thumbnail.pixmap().toImage().pixelColor(5, 5).name() == "#0000ff"
    editor.clearer.trigger()
    assert ([thing.sprite for thing in designer.document.selected], editor.thumbnail.isHidden()) == (["", ""], True)


def test_a_path_is_shown_and_typed_from_where_the_level_is_saved(edit, dialogs, tmp_path):
    designer = edit(rw.Goal(id="g", x=300, y=300))
    designer.document.select(["g"])
    designer.type_into("sprite", f'"{paint(tmp_path / "art" / "flag.png")}"')
    dialogs.answers = [tmp_path / "a.rope.json"]
    designer.keys("Ctrl+S")
    assert designer.editor("sprite").line.text() == "art/flag.png"
    paint(tmp_path / "art" / "star.png")
    designer.type_into("sprite", "art\\star.png")
    designer.keys("Ctrl+S")
    assert rw.load_level(tmp_path / "a.rope.json").objects[1].sprite == "art/star.png"


def test_a_file_that_cannot_be_used_says_why_until_it_can(selecting, qtbot, tmp_path):
    designer = selecting(rw.Image(id="i", x=300, y=300, width=50, height=50, image="late.png"))
    editor = designer.editor("image")
    assert ("cannot be used" in editor.note.text(), editor.clearer.isVisible()) == (True, False)
    designer.type_into("name", "half ty", then=None)
    paint(tmp_path / "game" / "late.png")
    qtbot.waitUntil(editor.note.isHidden)
    assert (editor.thumbnail.isHidden(), designer.editor("name").line.text()) == (False, "half ty")


def test_an_instance_is_given_another_prefab(selecting, dialogs, qtbot, tmp_path):
    designer = selecting(rw.Instance(id="i", x=300, y=300, prefab="gone.rope.json"))
    editor = designer.editor("prefab")
    assert "gone.rope.json cannot be used" in editor.note.text()
    rw.save_level(level(rect(0, 0, 40, 40, color="#00ff00")), file := tmp_path / "game" / "box.rope.json")
    dialogs.answers = [file]
    editor.browser.trigger()
    assert (designer.chosen.prefab, editor.note.isHidden()) == ("box.rope.json", True)
    middle = editor.thumbnail.rect().center()
    qtbot.waitUntil(lambda: editor.thumbnail.pixmap().toImage().pixelColor(middle).name() == "#00ff00")


def test_text_has_several_lines_and_is_one_undo_step(selecting):
    designer = selecting(rw.Text(id="t", x=300, y=300, text="old"))
    designer.type_into("text", "<b>Go</b>", then="Shift+Return")
    QTest.keyClicks(QApplication.focusWidget(), "right")
    assert designer.chosen.text == "old"
    designer.keys("Return")
    assert designer.chosen.text == "<b>Go</b>\nright"
    designer.editor("text").setFocus()
    designer.keys("Ctrl+Z")
    assert (designer.chosen.text, designer.editor("text").paragraph.text()) == ("old", "old")


@pytest.mark.parametrize(("then", "kept"), [("Escape", "old"), ("Tab", "new"), ("Ctrl+S", "new")])
def test_typed_text_is_kept_unless_it_is_taken_back(selecting, then, kept):
    designer = selecting(*(rw.Text(id=key, x=300, y=300, text="old") for key in "ab"))
    designer.type_into("text", "new", then=then)
    assert [thing.text for thing in designer.document.selected] == [kept] * 2


def test_a_group_is_typed_or_chosen(selecting):
    designer = selecting(rect(200, 200, 9, 9, "a"), rect(300, 200, 9, 9, "b", group="R&D"))
    designer.document.select(["a"])
    designer.type_into("group", " /house// door ")
    assert designer.chosen.group == "house/door"
    designer.editor("group").open_menu()
    next(action for action in designer.editor("group").menu.actions() if action.iconText() == "R&D").trigger()
    designer.editor("group").menu.close()
    assert designer.chosen.group == "R&D"


def test_lines_are_smoothed_together_and_may_have_fewer_points_than_a_polygon(selecting):
    points = ((200, 200), (300, 200), (300, 300))
    designer = selecting(rw.Wall(id="w", points=points), rw.Corridor(id="c", points=points, smooth=True))
    designer.editor("smooth").box.click()
    assert [thing.smooth for thing in designer.document.selected] == [True, True]
    designer.document.select(["c"])
    designer.editor("points").remove_button.click()
    assert (designer.chosen.points, ("color",) in designer.window.inspector.form.editors) == (points[:2], False)


def test_an_entity_shows_its_defaults_and_stores_only_what_is_set(selecting):
    designer = selecting(lamp(extra=[1]))
    watts, hue, lit = (designer.editor(f"values.{name}") for name in ("watts", "hue", "lit"))
    assert (watts.line.placeholderText(), hue.menu.placeholderText()) == ("40 (default)", "cold (default)")
    assert (lit.box.isChecked(), watts.resetter.isEnabled()) == (True, False)
    designer.type_into("values.watts", "2*30")
    designer.type_into("values.<b>note</b>", "12")
    lit.box.click()
    hue.menu.activated.emit(0)
    expected = {"extra": [1], "watts": 60, "<b>note</b>": "12", "lit": False, "hue": "Warm White"}
    assert (repr(designer.chosen.properties), listed_properties(designer)) == (repr(expected), {"extra": "[1]"})
    designer.type_into("values.watts", "")
    hue.resetter.click()
    assert list(designer.chosen.properties) == ["extra", "<b>note</b>", "lit"]
    (label,) = (each for each in designer.window.inspector.form.findChildren(QLabel) if "<b>" in each.text())
    assert label.textFormat() == Qt.TextFormat.PlainText


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [("watts", "101", "Must be from 0 to 100, not 101."), ("reach", "0", "Must be at least 1, not 0.")],
)
def test_a_declared_number_keeps_to_its_range(selecting, name, text, complaint):
    designer = selecting(lamp())
    designer.type_into(f"values.{name}", text)
    assert (designer.editor(f"values.{name}").complaint.text(), designer.chosen.properties) == (complaint, {})


def test_a_stored_value_that_is_not_allowed_is_named_and_kept(selecting):
    designer = selecting(lamp(watts="bright", hue="pink", lit=[]))
    notes = [designer.editor(f"values.{name}").note.text() for name in ("watts", "hue", "lit")]
    assert [value in note for value, note in zip(('"bright"', '"pink"', "[]"), notes, strict=True)] == [True] * 3
    designer.type_into("x", "10")
    assert designer.chosen.properties == {"watts": "bright", "hue": "pink", "lit": []}


def test_editing_an_entity_moves_its_values_to_their_present_names(selecting):
    designer = selecting(lamp(kind="torch", power=7))
    shown = designer.editor("kind").menu.currentText(), designer.editor("values.watts").line.text()
    assert (shown, listed_properties(designer), designer.document.is_modified) == (("lamp", "7"), {}, False)
    designer.type_into("x", "10")
    assert (designer.chosen.kind, designer.chosen.properties) == ("lamp", {"watts": 7})


def test_a_value_under_a_former_name_is_never_overwritten(selecting):
    designer = selecting(lamp(power=7, watts=9))
    assert listed_properties(designer) == {"power": "7"}
    editor = designer.editor("properties")
    assert not editor.model.setData(editor.model.index(0, 0), "watts")
    designer.editor("values.watts").resetter.click()
    assert designer.chosen.properties == {"power": 7, "watts": 40}


def test_entities_of_several_kinds_share_the_fields_that_are_alike(selecting):
    designer = selecting(lamp("a", watts=5), lamp("b", "sign"))
    assert [path[1] for path in designer.window.inspector.form.editors if path[0] == "values"] == ["lit"]
    assert designer.editor("values.lit").box.checkState() == Qt.CheckState.PartiallyChecked
    designer.editor("kind").menu.setCurrentIndex(0)
    designer.editor("kind").menu.activated.emit(0)
    assert designer.editor("values.watts").line.placeholderText() == "mixed"
    designer.type_into("values.watts", "8")
    assert [(thing.kind, thing.properties) for thing in designer.document.selected] == [("lamp", {"watts": 8})] * 2


def test_an_entity_of_an_unknown_kind_shows_all_its_values(selecting):
    designer = selecting(lamp(kind="ghost", watts=5))
    assert (designer.editor("kind").menu.currentText(), listed_properties(designer)) == ("ghost", {"watts": "5"})
    assert "does not declare" in designer.editor("kind").note.text()
