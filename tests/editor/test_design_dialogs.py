"""Project > Look and Project > Kinds."""

import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QColorDialog, QDialogButtonBox, QFileDialog

import ropewright as rw
from ropewright._api.projects import load_project
from ropewright._api.resolving import resolved
from ropewright._api.scene import PRESETS, Style
from ropewright_editor.project.design.dialog import DesignDialog
from support.designer import LEFT
from support.levels import level, rect
from support.projects import errand, listed, make_project, marks, write_list
from support.starting import open_example

FIELDS = [{"name": "a", "type": "number"}, {"name": "b", "type": "number", "default": 5}]


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "knots"


@pytest.fixture
def file(folder):
    """A project whose levels a and b each hold a lamp. Only a is opened."""
    file = make_project(folder, "ab")
    file.write_text(json.dumps(json.loads(file.read_text()) | {"kinds": [{"name": "lamp", "fields": FIELDS}]}))
    for name in "ab":
        lamp = rw.Entity(id="e", kind="lamp", x=300, y=300, properties={"a": 1, "b": 2})
        rw.save_level(errand(name, lamp), folder / f"{name}.rope.json")
    return file


@pytest.fixture
def work(monkeypatch, qtbot):
    """Runs a command, takes these steps in its dialog, and presses a button. Returns whether that closed it."""

    def work(designer, command, *steps, button="Ok"):
        closed = []

        def run(dialog):
            dialog.show()
            dialog.activateWindow()
            qtbot.waitUntil(dialog.isActiveWindow)
            for step in steps:
                step(dialog)
            QTest.mouseClick(dialog.button_box.button(QDialogButtonBox.StandardButton[button]), LEFT)
            closed.append(dialog.isHidden())
            dialog.hide()
            return dialog.result()

        monkeypatch.setattr(DesignDialog, "exec", run)
        designer.window.commands[f"project.{command}"].trigger()
        designer.window.activateWindow()
        qtbot.waitUntil(designer.window.isActiveWindow)
        return closed == [True]

    return work


def typing(text, then=Qt.Key.Key_Return):
    widget = QApplication.focusWidget()
    widget.selectAll()
    for place, line in enumerate(text.split("\n")):
        if place:
            QTest.keyClick(widget, Qt.Key.Key_Return)
        QTest.keyClicks(widget, line)
    if then:
        QTest.keyClick(widget.window().windowHandle(), then)


def type_into(form, path, text, then=Qt.Key.Key_Return):
    (editor := form.editors[tuple(path.split("."))]).setFocus()
    typing(text, then)
    return editor.complaint.text()


def preset(name):
    return lambda dialog: dialog.presets.cards[name].click()


def rename_fields(*names):
    """Each is a field's place and its new name."""

    def step(dialog):
        for place, name in names:
            dialog.fields.list.setCurrentRow(place)
            assert type_into(dialog.field_form, "name", name) == ""

    return step


def choose_type(dialog, name):
    menu = dialog.field_form.editors["type",].menu
    menu.setCurrentText(name)
    menu.activated.emit(menu.currentIndex())


def as_the_game_gets_it(path):
    (entity,) = (thing for thing in resolved(rw.load_level(path)).objects if thing.id == "e")
    return entity.kind, entity.properties


def floor_of(designer):
    picture = designer.tab.canvas.viewport().grab().toImage()
    return picture.pixelColor(designer.screen_point((505, 455)).toPoint()).name()


def test_a_preset_shows_at_once_and_cancel_restores_the_look(launch, work, file):
    designer, written = launch(file), file.read_bytes()
    designer.window.commands["view.grid"].trigger()
    before = floor_of(designer)

    def check(dialog):
        assert (floor_of(designer), file.read_bytes()) == (PRESETS["Paper"].floor, written)
        assert [name for name, card in dialog.presets.cards.items() if card.isChecked()] == ["Paper"]
        type_into(dialog.forms["Colours"], "palette.floor", "red", then=None)

    assert work(designer, "style", preset("Paper"), check, button="Cancel")
    assert (floor_of(designer), designer.document.assets.style, file.read_bytes()) == (before, Style(), written)
    assert not designer.window.commands["edit.undo"].isEnabled()


def test_each_preset_card_shows_its_own_floor(launch, work, file):
    def check(dialog):
        for name, card in list(dialog.presets.cards.items())[1:]:
            picture = card.icon().pixmap(card.iconSize()).toImage()
            assert picture.pixelColor(4, picture.height() - 4).name() == PRESETS[name].floor

    assert work(launch(file), "style", check)


def test_a_look_is_saved_and_undone_as_one_step(launch, work, dialogs, file, folder, tmp_path):
    designer = launch(file)
    (image := QImage(4, 4, QImage.Format.Format_RGB32)).fill(QColor("blue"))
    image.save(str(tmp_path / "hero.png"))
    dialogs.answers = [tmp_path / "hero.png"] * 2

    def fill_in(dialog):
        dialog.forms["Sprites"].editors["sprites", "player"].browser.trigger()
        assert not dialog.forms["Background"].editors["tiled",].isEnabled()
        dialog.forms["Background"].editors["background",].browser.trigger()
        dialog.forms["Background"].editors["tiled",].box.click()
        type_into(dialog.forms["Colours"], "palette.wall", "teal", then=None)

    assert work(designer, "style", preset("Neon"), fill_in)
    style = load_project(file).style
    assert (style.palette.floor, style.palette.wall, style.tiled) == (PRESETS["Neon"].floor, "#008080", True)
    assert (style.sprites.player, style.background, designer.document.assets.style) == (*["images/hero.png"] * 2, style)
    assert designer.window.commands["edit.undo"].text() == "&Undo Change look"
    designer.window.commands["edit.undo"].trigger()
    assert (load_project(file).style, designer.document.assets.style) == (Style(), Style())
    designer.window.commands["edit.redo"].trigger()
    assert (load_project(file).style, designer.document.is_modified) == (style, False)


def test_the_colour_picker_previews_and_takes_back(launch, work, file, monkeypatch):
    designer, seen = launch(file), []

    def pick(picker):
        picker.setCurrentColor(QColor("#102030"))
        seen.append(designer.document.assets.style.palette.floor)
        return 0

    def step(dialog):
        dialog.forms["Colours"].editors["palette", "floor"].picker.trigger()
        seen.append(designer.document.assets.style.palette.floor)

    monkeypatch.setattr(QColorDialog, "exec", pick)
    assert (work(designer, "style", step), seen) == (True, ["#102030", ""])


def test_a_refused_value_keeps_the_dialog_open_and_esc_only_takes_it_back(launch, work, file):
    def refuse(dialog):
        assert "must be a colour" in type_into(dialog.forms["Colours"], "palette.wall", "#12")

    def take_back(dialog):
        QTest.keyClick(dialog.windowHandle(), Qt.Key.Key_Escape)
        assert dialog.isVisible()

    designer = launch(file)
    assert not work(designer, "style", preset("Neon"), refuse)
    assert work(designer, "style", preset("Neon"), refuse, take_back)
    assert load_project(file).style.palette == PRESETS["Neon"]


def test_what_another_program_writes_meanwhile_is_kept_or_asked_about(launch, work, dialogs, file):
    designer = launch(file)
    assert work(designer, "style", preset("Neon"), lambda _: write_list(file, "ba"))
    assert (listed(file), load_project(file).style.palette) == (["b", "a"], PRESETS["Neon"])
    dialogs.answers = ["Cancel"]
    assert not work(designer, "style", preset("Paper"), lambda _: write_list(file, "ab"))
    assert (load_project(file).style, designer.document.assets.style) == (Style(), Style())


def test_an_untitled_level_gets_a_project_in_one_step(edit, work, dialogs, folder):
    folder.mkdir()
    designer, dialogs.answers = edit(), ["Make a Project", folder / "cave.rope.json"]
    assert work(designer, "style", preset("Cavern"))
    assert (listed(folder / "cave.project.json"), designer.document.assets.style.palette) == (
        ["cave"],
        PRESETS["Cavern"],
    )


def test_the_project_beside_a_level_is_opened(launch, work, dialogs, file, folder):
    rw.save_level(level(), folder / "unlisted.rope.json")
    designer, dialogs.answers = launch(folder / "unlisted.rope.json"), ["Open It"]
    assert work(designer, "style", preset("Neon"))
    assert (designer.document.title, load_project(file).style.palette) == ("unlisted.rope.json", PRESETS["Neon"])


def test_a_level_from_elsewhere_can_join_the_open_project(launch, work, dialogs, file, tmp_path):
    rw.save_level(level(), tmp_path / "far.rope.json")
    designer, dialogs.answers = launch(file), ["Add to the Open Project"]
    designer.window.files.open(tmp_path / "far.rope.json")
    assert work(designer, "style", preset("Neon"))
    assert ("far" in listed(file), designer.document.assets.style.palette) == (True, PRESETS["Neon"])


def test_the_example_project_is_copied_first(launch, work, dialogs, folder, monkeypatch):
    folder.mkdir()
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(folder))
    designer, dialogs.answers = launch(), ["Save a Copy…"]
    open_example(designer)
    assert work(designer, "style", preset("Candy"))
    (copy,) = folder.glob("*.project.json")
    assert load_project(copy).style.palette == designer.document.assets.style.palette == PRESETS["Candy"]


def test_declining_a_project_changes_nothing(edit, work, dialogs):
    designer, dialogs.answers = edit(), ["Cancel"]
    assert (work(designer, "kinds"), designer.window.projects.current.path) == (False, None)


def test_a_kind_is_declared_with_every_type_of_field(launch, work, file):
    def declare(dialog):
        dialog.kinds.buttons["add"].click()
        typing(" <b>shop</b> ")
        type_into(dialog.kind_form, "color", "gold")
        for name, kind in (("price", "number"), ("sells", "choice"), ("open", "flag"), ("sign", "text")):
            dialog.fields.buttons["add"].click()
            typing(name)
            choose_type(dialog, kind)
        type_into(dialog.field_form, "default", "Hi")
        dialog.fields.buttons["up"].click()
        dialog.fields.list.setCurrentRow(1)
        type_into(dialog.field_form, "options", "rope\n\n Long Knife ", then=Qt.Key.Key_Tab)
        QTest.keyClick(dialog.field_form.editors["default",].menu, Qt.Key.Key_Down)
        dialog.fields.list.setCurrentRow(0)
        type_into(dialog.field_form, "min", "1")
        assert "must not be more than max" in type_into(dialog.field_form, "max", "0")
        type_into(dialog.field_form, "max", "9")
        assert "from 1 to 9" in type_into(dialog.field_form, "default", "10")
        type_into(dialog.field_form, "default", "3")
        assert "in use" in type_into(dialog.field_form, "name", "open")
        type_into(dialog.field_form, "name", "price")
        dialog.kinds.buttons["up"].click()

    designer = launch(file)
    assert work(designer, "kinds", declare)
    fields = [
        {"name": "price", "type": "number", "default": 3, "min": 1, "max": 9},
        {"name": "sells", "type": "choice", "default": "Long Knife", "options": ["rope", "Long Knife"]},
        {"name": "sign", "type": "text", "default": "Hi"},
        {"name": "open", "type": "flag"},
    ]
    shop = {"name": "<b>shop</b>", "color": "#ffd700", "fields": fields}
    assert json.loads(file.read_text())["kinds"] == [shop, {"name": "lamp", "fields": FIELDS}]
    assert designer.document.assets.kinds == load_project(file).kinds


def test_renaming_reaches_a_closed_level_without_writing_it(launch, work, file, folder):
    designer, written = launch(file), (folder / "b.rope.json").read_bytes()
    designer.document.select(["e"])
    assert work(designer, "kinds", rename_fields((0, "x"), (0, "y")), lambda it: type_into(it.kind_form, "name", "sun"))
    assert work(designer, "kinds", rename_fields((0, "z")))
    assert load_project(file).kinds[0].fields[0].formerly == ("y", "a")
    assert as_the_game_gets_it(folder / "b.rope.json") == ("sun", {"z": 1, "b": 2})
    assert (designer.editor("values.z").line.text(), (folder / "b.rope.json").read_bytes()) == ("1", written)


def test_an_undone_rename_still_reaches_a_level_that_was_saved_with_the_new_names(launch, work, file, folder):
    designer = launch(file)
    assert work(designer, "kinds", rename_fields((0, "x")), lambda it: type_into(it.kind_form, "name", "sun"))
    designer.document.select(["e"])
    designer.type_into("values.x", "7")
    designer.keys("Ctrl+S")
    designer.window.files.visit(folder / "b.rope.json")
    for command, kind, name in (("edit.undo", "lamp", "a"), ("edit.redo", "sun", "x")):
        designer.window.commands[command].trigger()
        found = [as_the_game_gets_it(folder / f"{each}.rope.json") for each in "ab"]
        assert found == [(kind, {name: 7, "b": 2}), (kind, {name: 1, "b": 2})]


def test_swapped_names_keep_their_values_and_the_dialog_says_so(launch, work, file, folder):
    def check(dialog):
        assert "Another field had this name" in dialog.field_form.editors["name",].note.text()

    designer = launch(file)
    assert work(designer, "kinds", rename_fields((0, "spare"), (1, "a"), (0, "b")), check)
    assert as_the_game_gets_it(folder / "b.rope.json") == ("lamp", {"a": 1, "b": 2})
    assert [(field.name, field.formerly) for field in load_project(file).kinds[0].fields] == [("b", ()), ("a", ())]


def test_a_removed_field_or_kind_leaves_its_values_in_sight(launch, work, file, folder):
    designer = launch(file)
    designer.document.select(["e"])
    assert work(designer, "kinds", lambda dialog: dialog.fields.buttons["remove"].click())
    designer.type_into("values.b", "3")
    assert (designer.chosen.properties, designer.editor("properties").model.rowCount()) == ({"a": 1, "b": 3}, 1)
    assert work(designer, "kinds", lambda dialog: dialog.kinds.buttons["remove"].click())
    assert (load_project(file).kinds, designer.editor("properties").model.rowCount()) == ((), 2)
    assert as_the_game_gets_it(folder / "b.rope.json") == ("lamp", {"a": 1, "b": 2})


def test_cards_follow_a_changed_prefab_and_a_changed_look(launch, work, qtbot, folder):
    file, part = make_project(folder, "ab", proved="ab"), folder / "part.rope.json"
    rw.save_level(level(rect(0, 200, 20, 20)), part)
    rw.save_level(errand("B", rw.Instance(id="i", prefab=part.name, x=130, y=0)), folder / "b.rope.json")
    designer = launch(file)
    cards = designer.window.projects.panel.model

    def shows(colour):
        picture = cards.cards[1].picture
        return bool(picture) and picture.pixelColor(picture.rect().center()).name() == colour

    assert marks(qtbot, designer) == ["proved", "proved"]
    assert work(designer, "style", preset("Paper"))
    qtbot.waitUntil(lambda: shows(PRESETS["Paper"].floor))
    rw.save_level(level(rect(0, 0, 20, 600), rect(120, 200, 200, 200, color="#00ff00")), part)
    qtbot.waitUntil(lambda: shows("#00ff00"))
    assert marks(qtbot, designer) == ["proved", "unproved"]
