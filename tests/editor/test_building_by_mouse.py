"""The keyboard stays where a designer expects it, and new things begin with what a designer expects."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea

import ropewright as rw
from ropewright_editor.files.templates import DODGING_GAME, ROPE_PUZZLE
from support.levels import level, rect
from support.modal import answering

ANCHOR = rw.Anchor(id="anchor", x=50, y=50)


@pytest.mark.parametrize("part", ["motion", "spin", "wrap"])
def test_the_keyboard_stays_on_the_button_that_adds_or_removes_a_part(edit, part):
    designer = edit(ANCHOR, rect(200, 200, 50, 50, "post", must_touch=True))
    designer.document.select(["post"])
    inspector = designer.window.inspector
    inspector.form.buttons[part,].setFocus()
    for is_present in (True, False):
        designer.keys("Space")
        assert bool(getattr(designer.chosen, part)) == is_present
        assert QApplication.focusWidget() is inspector.form.buttons[part,]


def test_the_keyboard_stays_on_a_box_whose_tick_brings_another_row(edit):
    designer = edit(ANCHOR, rect(200, 200, 50, 50, "post"))
    designer.document.select(["post"])
    designer.editor("must_touch").setFocus()
    designer.keys("Space")
    assert ("wrap",) in designer.window.inspector.form.buttons
    assert designer.editor("must_touch").hasFocus()


def test_the_canvas_gets_the_keyboard_when_its_row_is_gone(edit):
    designer = edit(rect(200, 200, 50, 50, "post"))
    designer.document.select(["post"])
    designer.editor("deadly").setFocus()
    designer.document.select([])
    assert designer.tab.canvas.hasFocus()


def test_keys_in_the_open_list_of_a_tool_leave_the_level_alone(edit):
    designer = edit(rect(200, 200, 50, 50, "under"), rect(220, 220, 50, 50, "over"))
    designer.document.select(["under"])
    designer.keys("Shift+G")
    sort = designer.window.tool_options.sort
    sort.showPopup()
    for key in (Qt.Key.Key_Home, Qt.Key.Key_Return):
        QTest.keyClick(sort.view(), key)
    assert (sort.currentText(), designer.document.history.count()) == ("Paint", 0)


def test_an_area_does_not_take_the_radius_of_the_last_disc(edit):
    designer = edit()
    designer.keys("H")
    designer.drag((300, 300), (400, 300))
    designer.tab.toolbox.draw_areas(True)
    designer.drag((500, 100), (600, 200))
    disc, area = designer.document.of_type("checkpoint")
    assert (disc.radius, area.radius) == (100, rw.Checkpoint(id="usual", x=0, y=0).radius)


@pytest.mark.parametrize("template", [DODGING_GAME, ROPE_PUZZLE])
def test_a_new_level_of_the_same_kind_has_the_player_of_the_game(launch, tmp_path, template):
    player = rw.PlayerSettings(radius=13, speed=95)
    rw.save_level(replace(level(), player=player), tmp_path / "a.rope.json")
    (project := tmp_path / "a.project.json").write_text(
        '{"format": "ropewright-project", "version": 1, "title": "A", "levels": ["a.rope.json"]}'
    )
    designer = launch(project)
    with answering(designer, lambda dialog: (dialog.picker.cards[template.title].click(), dialog.accept())):
        designer.keys("Ctrl+N")
    assert designer.document.settings.player == (player if template is DODGING_GAME else template.level.player)


def test_the_inspector_of_a_level_with_a_rope_fits_a_laptop(edit):
    window = edit(ANCHOR).window
    window.resize(1366, 748)  # The title bar has the rest.
    window.commands["view.reset_layout"].trigger()
    for _ in range(3):
        QApplication.processEvents()
    assert window.inspector.findChild(QScrollArea).verticalScrollBar().maximum() == 0
