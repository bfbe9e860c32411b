import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import ropewright as rw
from support.designer import NO_BUTTON, NONE, SHIFT
from support.levels import polygon, rect

TURRET = rw.Turret(id="t", x=300, y=300, range=100)


@pytest.fixture
def at_turret(edit):
    designer = edit(TURRET, rect(400, 400, 40, 40, "box"))
    designer.click((300, 300))
    return designer


def type_into_cell(designer, path, row, column, text):
    editor = designer.editor(path)
    editor.table.setFocus()
    editor.table.setCurrentIndex(editor.model.index(row, column))
    if QApplication.focusWidget() is editor.table:
        editor.table.edit(editor.table.currentIndex())
    QTest.keyClicks(QApplication.focusWidget(), text)
    designer.keys("Return")
    QApplication.processEvents()


@pytest.mark.parametrize("text", ["1,5", "1.5", " 1.50 s", "1.5e0", "+0,5", "*1.5"])
def test_a_typed_number_is_one_undo_step(at_turret, text):
    at_turret.type_into("period", text)
    assert (at_turret.chosen.period, at_turret.editor("period").line.text()) == (1.5, "1.5")
    at_turret.keys("Ctrl+Z")
    assert (at_turret.chosen, at_turret.editor("period").line.text()) == (TURRET, "1")


@pytest.mark.parametrize(
    ("field", "text", "words"),
    [
        ("range", "-5", "Must be from 0"),
        ("x", "abc", "Must be a number"),
        ("x", "nan", "Must be a number"),
        ("x", "1,500", "could mean 1500 or 1.500"),
        ("id", "box", "Another object has the id"),
        ("id", "", "must not be empty"),
    ],
)
def test_a_refused_value_is_explained_and_not_stored(at_turret, field, text, words):
    at_turret.type_into(field, text)
    assert words in at_turret.editor(field).complaint.text()
    assert at_turret.document.thing("t") == TURRET


def test_an_empty_range_sees_everywhere(at_turret):
    at_turret.type_into("range", "")
    assert (at_turret.chosen.range, at_turret.editor("range").line.placeholderText()) == (None, "everywhere")


def test_a_new_id_keeps_the_objects_place_and_selection(at_turret):
    at_turret.type_into("id", "gun")
    assert [thing.id for thing in at_turret.document.level.objects] == ["start", "gun", "box"]
    assert at_turret.document.selection == ("gun",)


def test_typing_is_stored_on_its_own_object_by_a_click_elsewhere_or_by_playing(at_turret):
    at_turret.type_into("name", "gun", then=None)
    at_turret.click((420, 420))
    at_turret.type_into("width", "77", then="F5")
    played = at_turret.window.play_pane.session.game.level.objects
    assert (played[1].name, played[2].name, played[2].width) == ("gun", "", 77)


def test_several_objects_are_edited_at_once(edit):
    designer = edit(rect(200, 200, 40, 40, deadly=True), rect(300, 200, 60, 40))
    designer.click((220, 220), (320, 220), held=SHIFT)
    assert (designer.editor("width").line.placeholderText(), designer.editor("height").line.text()) == ("mixed", "40")
    designer.type_into("width", "10")
    designer.editor("deadly").box.click()
    assert [(thing.x, thing.width, thing.deadly) for thing in designer.document.selected] == [
        (200, 10, True),
        (300, 10, True),
    ]


def test_with_nothing_selected_it_edits_the_level(edit):
    designer = edit(rw.Anchor(id="anchor", x=50, y=50))
    designer.type_into("rope.length", "640")
    designer.type_into("player.speed", "")
    designer.type_into("size", "800")
    level = designer.document.level
    assert (level.rope.length, level.player.speed, level.size) == (640, None, (800, 600))


def test_a_motion_is_added_edited_and_removed(edit):
    designer = edit(rect(200, 200, 40, 40))
    designer.click((220, 220))
    designer.window.inspector.form.buttons["motion",].click()
    designer.type_into("motion.speed", "90")
    type_into_cell(designer, "motion.path", 0, 1, "-20,5")
    assert designer.chosen.motion == rw.Motion(path=((100, -20.5),), speed=90)
    designer.window.inspector.form.buttons["motion",].click()
    assert designer.chosen.motion is None


def test_a_polygons_points_are_typed(edit):
    designer = edit(polygon((200, 200), (300, 200), (200, 300)))
    designer.click((220, 220))
    type_into_cell(designer, "points", 1, 0, "350")
    assert designer.chosen.points == ((200, 200), (350, 200), (200, 300))


def test_custom_properties_keep_their_types(at_turret):
    for row, (key, text) in enumerate((("damage", "2,5"), ("boss", "true"), ("code", '"007"'), ("say", "hi"))):
        at_turret.editor("properties").add_button.click()
        type_into_cell(at_turret, "properties", row, 0, key)
        type_into_cell(at_turret, "properties", row, 1, text)
    assert at_turret.chosen.properties == {"damage": 2.5, "boss": True, "code": "007", "say": "hi"}


def test_new_objects_take_the_values_last_typed(at_turret):
    at_turret.type_into("period", "3")
    at_turret.type_into("name", "first")
    at_turret.keys("T")
    at_turret.click((500, 200))
    assert (at_turret.chosen.period, at_turret.chosen.name) == (3, "")


def test_a_refused_value_is_reported_when_the_selection_moves_on(at_turret):
    at_turret.type_into("range", "4o", then=None)
    at_turret.click((600, 550))
    assert at_turret.hint == 'Range was not changed: Must be a number, not "4o".'


def test_the_wheel_and_delete_do_no_unasked_harm(edit):
    designer = edit(polygon((200, 200), (300, 200), (300, 300), (200, 300), motion=rw.Motion(path=[(9, 9)])))
    designer.click((220, 220))
    turn = QWheelEvent(
        QPointF(), QPointF(), QPoint(), QPoint(0, -120), NO_BUTTON, NONE, Qt.ScrollPhase.NoScrollPhase, False
    )
    QApplication.sendEvent(designer.editor("motion.mode").menu, turn)
    designer.editor("points").table.setFocus(Qt.FocusReason.MouseFocusReason)
    designer.keys("Del")
    assert (designer.chosen.motion.mode, len(designer.chosen.points)) == ("pingpong", 3)


@pytest.mark.parametrize("leave", ["Tab", "Shift+Backtab", "Return", "Ctrl+0", "click"])
@pytest.mark.parametrize(("field", "other"), [("size", 600), ("origin", 0)])
def test_typing_one_half_of_a_pair_leaves_the_other(edit, field, other, leave):
    designer = edit()
    designer.type_into(field, "2400/2", then=None)
    designer.click((500, 500)) if leave == "click" else designer.keys(leave)
    assert getattr(designer.document.settings, field) == (1200, other)


def test_the_arrows_step_from_what_is_typed_in_that_half(edit):
    designer = edit()
    designer.type_into("size", "1200", then="Up")
    designer.keys("Tab", "Shift+Down")
    assert designer.document.settings.size == (1201, 590)


def test_a_long_property_is_shown_whole(edit, qtbot):
    table = edit(properties={"story": "Once upon a time there was a robot on a rope. " * 2}).editor("properties").table
    qtbot.waitUntil(lambda: table.rowHeight(0) >= table.sizeHintForRow(0) > 2 * table.fontMetrics().height())


def test_a_change_typed_into_a_point_applies_once(edit):
    designer = edit(polygon((200, 200), (300, 200), (200, 300)))
    designer.click((220, 220))
    type_into_cell(designer, "points", 1, 0, "+50")
    designer.click((600, 550))
    assert designer.document.level.objects[1].points == ((200, 200), (350, 200), (200, 300))
