"""Problems, the outliner, tabs, the palette and the rest of the window."""

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QColor, QDropEvent, QImage, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QToolButton

import ropewright as rw
from ropewright_editor.look.appearance import appearance
from ropewright_editor.outliner.model import EYE, LOCK, NAME, LayerRow
from ropewright_editor.outliner.panel import Outliner
from ropewright_editor.problems.fixes import FIXES
from ropewright_editor.problems.panel import ProblemList
from ropewright_editor.problems.watch import ProblemWatch
from ropewright_editor.shell.help_dialogs import CommandPalette, ShortcutReference
from ropewright_editor.workspace.commands import COMMANDS
from ropewright_editor.workspace.menus import MENUS, commands_in
from support.designer import LEFT, NONE
from support.levels import level, polygon, rect
from support.looks import wall_colour

GOAL = rw.Goal(id="exit", x=600, y=500)
FAULTY = [
    ("invalid-shape", [polygon((300, 300), (400, 400), (400, 300), (300, 400))], {}),
    ("invalid-shape", [polygon()], {}),
    ("several-starts", [rw.Start(id="again", x=300, y=300)], {}),
    ("several-anchors", [rw.Anchor(id="again", x=300, y=300)], {"anchor": (50, 50)}),
    ("start-in-solid", [rect(0, 0, 400, 400)], {}),
    ("start-on-deadly", [rect(108, 0, 9, 400, deadly=True)], {}),
    ("buried", [rect(500, 400, 200, 200)], {}),
    ("anchor-blocked", [rect(200, 0, 9, 400)], {"anchor": (300, 100)}),
    ("no-rope", [rect(200, 0, 9, 400, must_touch=True)], {}),
    ("rope-too-short", [], {"anchor": (300, 100), "length": 5}),
    ("outside", [rect(5000, -300, 9, 9)], {}),
    ("overhang", [rw.Text(id="sign", x=30, y=5, text="Mind the gap", angle=20)], {}),
    ("overhang", [rw.Text(id="sign", x=200, y=500, text="it fills all " * 5)], {}),
    ("duplicate", [rect(300, 300, 9, 9), rect(300, 300, 9, 9)], {}),
    ("hairline-gap", [rect(300, 300, 9, 9), rect(309.3, 300, 9, 9)], {}),
    (
        "hairline-gap",
        [polygon((300, 300), (400, 300), (300, 377)), polygon((400.7, 300), (400.7, 377), (300.7, 377))],
        {},
    ),
    ("start-in-zone", [rw.Chaser(id="c", x=200, y=100, zone=150)], {}),
    ("carved-away", [rect(300, 300, 9, 9), rw.Corridor(id="c", points=((280, 304), (330, 304)))], {}),
]


def listed(designer, qtbot):
    qtbot.waitUntil(lambda: designer.tab.part(ProblemWatch).is_current)
    return [problem.code for problem in designer.tab.part(ProblemList).listed]


def click_problem(designer, column):
    panel = designer.tab.part(ProblemList)
    QTest.mouseClick(panel.viewport(), LEFT, pos=panel.visualRect(panel.model().index(0, column)).center())


@pytest.mark.parametrize(("code", "objects", "settings"), FAULTY, ids=[case[0] for case in FAULTY])
def test_a_problem_is_listed_and_its_fix_is_one_undo_step(edit, qtbot, code, objects, settings):
    designer = edit(GOAL, *objects, **settings)
    assert listed(designer, qtbot) == [code]
    click_problem(designer, 1)
    assert (listed(designer, qtbot), designer.window.status.problems.text()) == ([], "No problems")
    designer.document.history.undo()
    assert listed(designer, qtbot) == [code]


def test_problems_follow_edits_and_a_missing_start_and_goal_can_be_added(edit, qtbot):
    designer = edit(GOAL)
    designer.keys("Ctrl+A", "Del")
    assert listed(designer, qtbot) == ["no-start", "no-goal"]
    assert designer.window.status.problems.text() == "1 error, 1 warning"
    for remaining in (["no-goal"], []):
        click_problem(designer, 1)
        assert listed(designer, qtbot) == remaining
    # The fix for an override needs a prefab, and is in test_override_editing.py.
    assert {case[0] for case in FAULTY} | {"no-start", "no-goal", "unused-override"} == set(FIXES)


def test_a_click_on_a_problem_goes_to_the_object_even_on_a_hidden_layer(edit, qtbot):
    designer = edit(GOAL, rect(5000, 5000, 9, 9, "far", layer="x"))
    designer.document.set_view_state(hidden_layers=frozenset("x"))
    listed(designer, qtbot)
    click_problem(designer, 0)
    assert designer.chosen.id == "far"
    assert designer.tab.canvas.viewport().rect().contains(designer.screen_point((5000, 5000)).toPoint())


def test_a_level_with_errors_opens_and_saves(launch, tmp_path):
    file, broken = tmp_path / "b.rope.json", level(rect(0, 0, 400, 400), polygon())
    rw.save_level(broken, file)
    designer = launch(file)
    file.unlink()
    designer.keys("Ctrl+S")
    assert rw.load_level(file) == broken


def click_row(designer, row, column):
    outliner = designer.tab.part(Outliner)
    QApplication.processEvents()
    place = next(n for n, entry in enumerate(outliner.model.rows) if row in (entry, getattr(entry, "name", None)))
    index = outliner.model.index(place, column)
    outliner.table.scrollTo(index)
    QTest.mouseClick(outliner.table.viewport(), LEFT, pos=outliner.table.visualRect(index).center())
    return index


def test_the_outliner_searches_selects_and_renames(edit):
    designer = edit(rect(200, 200, 9, 9, "a", name="Ворота"), rect(300, 200, 9, 9, "b", layer="top"))
    outliner = designer.tab.part(Outliner)
    outliner.model.setData(click_row(designer, "b", NAME), "Gate")
    assert (designer.chosen.id, designer.chosen.name) == ("b", "Gate")
    designer.click((204, 204))
    assert [outliner.model.rows[index.row()] for index in outliner.table.selectionModel().selectedRows()] == ["a"]
    outliner.search.setText("вОрота")
    assert list(outliner.model.rows) == [LayerRow("", 1), "a"]
    designer.keys("Ctrl+F", "R", "E", "C", "Return")
    assert set(designer.document.selection) == {"a", "b"}


def test_hidden_and_locked_layers_are_left_alone_and_remembered(launch, tmp_path):
    file = tmp_path / "layers.rope.json"
    rw.save_level(level(rect(200, 200, 90, 90, "a", layer="art"), rect(400, 200, 90, 90, "b", layer="walls")), file)
    designer = launch(file)
    designer.keys("Ctrl+A")
    click_row(designer, "art", EYE)
    click_row(designer, "walls", LOCK)
    for designer in (designer, launch(file)):  # noqa: B020
        designer.click((250, 250), (450, 250))
        assert designer.document.selection == ()
        designer.drag((20, 20), (900, 900))
        assert (designer.document.selection, designer.document.is_modified) == (("start",), False)
        image = designer.tab.canvas.viewport().grab().toImage()
        walls = [
            image.pixelColor(designer.screen_point((x, 250)).toPoint()) == QColor(wall_colour()) for x in (250, 450)
        ]
        assert walls == [False, True]


def test_a_new_layer_takes_the_selection_and_what_is_drawn_next(edit):
    designer = edit(rect(200, 200, 40, 40, "a"))
    designer.click((220, 220))
    designer.tab.part(Outliner).new_layer.click()
    QTest.keyClicks(QApplication.focusWidget(), "Walls")
    designer.keys("Return")
    QApplication.processEvents()
    designer.tab.setFocus()
    designer.keys("G")
    designer.click((400, 400))
    assert [thing.layer for thing in designer.document.level.objects] == ["", "Walls", "Walls"]
    designer.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert designer.document.view_state.active_layer == ""


def test_each_tab_has_its_own_history(edit):
    designer = edit()
    designer.keys("G")
    designer.click((300, 300), (400, 400))
    history = designer.tab.panels["History"]
    assert [history.model().index(row, 0).data() for row in range(3)] == ["As opened", "Add goal", "Add goal"]
    designer.keys("Ctrl+PgUp", "Ctrl+Z", "Ctrl+PgDown")
    history.setCurrentIndex(history.model().index(1, 0))
    assert len(designer.document.of_type("goal")) == 1


def test_dropping_opens_a_level_and_traces_over_a_picture(launch, tmp_path, dialogs):
    file, picture, fake = tmp_path / "d.rope.json", tmp_path / "sketch.png", tmp_path / "fake.png"
    rw.save_level(level(), file)
    image = QImage(20, 10, QImage.Format.Format_RGB32)
    image.fill(QColor("#ff0000"))
    image.save(str(picture))
    fake.write_text("no picture")
    designer, data = launch(), QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in (file, picture, fake)])
    dialogs.answers = ["Reference"] * 2
    designer.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, LEFT, NONE))
    QApplication.processEvents()
    assert (designer.document.path, designer.document.is_modified) == (file, False)
    assert "fake.png could not be shown" in dialogs.shown[-1]

    def reds():
        shown = designer.tab.canvas.viewport().grab().toImage()
        return [shown.pixelColor(designer.screen_point((510, y)).toPoint()).red() > 120 for y in (250, 750)]

    assert reds() == [True, False]
    designer.window.commands["reference.remove"].trigger()
    assert reds() == [False, False]


def test_the_palette_runs_the_best_match(edit, monkeypatch):
    def search(palette):
        QTest.keyClicks(palette.search, "flip top")
        QTest.keyClick(palette.search, Qt.Key.Key_Return)
        return palette.result()

    monkeypatch.setattr(CommandPalette, "exec", search)
    designer = edit(polygon((200, 200), (300, 200), (200, 300)))
    designer.click((220, 220))
    designer.keys("Ctrl+Shift+P")
    assert set(designer.chosen.points) == {(200, 300), (300, 300), (200, 200)}


def test_every_command_is_in_a_menu_and_every_shortcut_is_unique_and_in_the_reference(edit):
    designer = edit()
    assert set(COMMANDS) <= set(commands_in(" ".join(MENUS.values())))
    keys = [key for command in COMMANDS.values() for key in command.keys]
    assert len({QKeySequence(key).toString() for key in keys} - {""}) == len(keys)
    designer.keys("F1")
    shown = {key for row in designer.window.findChild(ShortcutReference).rows for key in row[2].split(", ")}
    assert set(keys) <= shown


def test_the_window_layout_is_remembered_and_can_be_reset(launch):
    first = launch()
    first.window.inspector.parent().close()
    first.window.close()
    window = launch().window
    assert not window.inspector.isVisible()
    window.commands["view.reset_layout"].trigger()
    assert window.inspector.isVisible()


def test_winding_and_convex_pieces_are_shown_on_request(edit):
    designer = edit(polygon((200, 200), (400, 200), (400, 300), (300, 300), (300, 400), (200, 400)))
    plain = designer.tab.canvas.viewport().grab().toImage()
    designer.keys("Ctrl+Shift+W")
    shown = designer.tab.canvas.viewport().grab().toImage()
    tints = [
        {image.pixelColor(designer.screen_point(p).toPoint()).rgb() for p in ((370, 250), (250, 370))}
        for image in (plain, shown)
    ]
    assert list(map(len, tints)) == [1, 2]


def test_a_turret_is_named_and_tuned_from_the_keyboard(edit):
    designer = edit()
    designer.keys("T")
    designer.drag((300, 300), (450, 300))
    designer.keys("F2")
    QTest.keyClicks(QApplication.focusWidget(), "gun")
    designer.type_into("period", "0,5", then="Tab")
    QTest.keyClicks(QApplication.focusWidget(), "90")
    designer.keys("Return")
    assert designer.chosen == rw.Turret(id="turret1", name="gun", x=300, y=300, range=150, period=0.5, bullet_speed=90)


def test_a_name_being_typed_in_the_outliner_is_saved_and_its_keys_are_its_own(launch, tmp_path):
    file = tmp_path / "n.rope.json"
    rw.save_level(level(rect(200, 200, 9, 9, "a"), rect(205, 200, 9, 9, "b")), file)
    designer = launch(file)
    designer.tab.part(Outliner).table.setFocus()
    designer.tab.part(Outliner).table.edit(click_row(designer, "a", NAME))
    QTest.keyClicks(QApplication.focusWidget(), "Gate")
    designer.keys("Ctrl+S", "Home", "End")
    assert (rw.load_level(file).objects[1].name, designer.document.is_modified) == ("Gate", False)


def test_what_reading_changed_stays_in_view(launch, tmp_path):
    file = tmp_path / "n.rope.json"
    rw.save_level(level(rect(200, 200, 9, 9, "a"), rect(300, 200, 9, 9, "b")), file)
    file.write_text(file.read_text().replace('"b"', '"a"'))
    designer = launch(file)
    designer.window.disk_watch.look()
    assert (designer.tab.remark.isVisible(), "is used again" in designer.tab.remark.label.text()) == (True, True)


def test_the_palette_knows_synonyms_greys_what_is_disabled_and_says_when_nothing_matches(edit):
    window = edit().window
    palette = CommandPalette(window, window.commands)
    for word, name in {"rotate": "turn.right", "mirror": "flip.across", "array": "edit.repeat"}.items():
        palette.search.setText(word)
        place = [row.is_enabled for row in palette.found].index(False)
        assert palette.found[place].action is window.commands[name]
        assert palette.list.topLevelItem(place).isDisabled()
    palette.search.setText("delete")
    QTest.keyClick(palette.search, Qt.Key.Key_Return)
    assert (palette.found[0].action, palette.chosen) == (window.commands["edit.delete"], None)
    palette.search.setText("xyzzy")
    assert palette.note.isVisibleTo(palette)
    assert palette.note.text().startswith("Nothing matches")
    for word in ("ellipse", "circle"):
        palette.chosen = None
        palette.search.setText(word)
        QTest.keyClick(palette.search, Qt.Key.Key_Return)
        assert palette.chosen is window.commands["tool.pillar"]


def test_the_icons_of_qts_own_buttons_are_light_in_the_dark_theme(edit):
    window = edit().window
    appearance().choose("dark")
    dialog = QFileDialog(window, options=QFileDialog.Option.DontUseNativeDialog)
    buttons = dialog.findChildren(QToolButton) + window.findChildren(QToolButton, "qt_toolbar_ext_button")
    assert len(buttons) >= 8
    for button in buttons:
        image = button.icon().pixmap(24).toImage()
        pixels = [image.pixelColor(x, y) for x in range(image.width()) for y in range(image.height())]
        assert min(pixel.lightness() for pixel in pixels if pixel.alpha() > 128) > 128, button.objectName()
