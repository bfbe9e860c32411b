"""File > Import, and the same choices on the command line."""

import threading

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtTest import QTest

import ropewright as rw
from ropewright._api.progress import report
from ropewright_editor.cli import main
from ropewright_editor.exchange.import_dialog import ImportDialog
from support.choosing import DRAWING, MAP, roles_in
from support.foreign_maps import tag, tiles, tileset, tmx

READ = "ropewright_editor.exchange.import_dialog.read_import"


@pytest.fixture
def files(tmp_path):
    (tmp_path / "m.tmx").write_text(MAP)
    (tmp_path / "d.svg").write_text(DRAWING)
    return tmp_path / "m.tmx", tmp_path / "d.svg"


@pytest.fixture
def at_import(monkeypatch):
    """Has a function called with the next import's dialog, once it shows."""

    def expect(action):
        def run(dialog):
            dialog.show()
            action(dialog)
            assert not dialog.isVisible()
            return dialog.result()

        monkeypatch.setattr(ImportDialog, "exec", run)

    return expect


def rows_of(dialog):
    items = map(dialog.rows.topLevelItem, range(dialog.rows.topLevelItemCount()))
    return {item.text(0): item for item in items}


def choose(dialog, name, title):
    rows = dialog.rows
    cell = rows.visualRect(rows.indexFromItem(rows_of(dialog)[name], 2))
    QTest.mouseClick(rows.viewport(), Qt.MouseButton.LeftButton, pos=cell.center())
    assert rows.role_menu.isVisible()
    action = next(each for each in rows.role_menu.actions() if each.text() == title)
    QTest.mouseClick(rows.role_menu, Qt.MouseButton.LeftButton, pos=rows.role_menu.actionGeometry(action).center())


def test_the_dialog_and_the_verb_give_the_same_level(launch, dialogs, at_import, qtbot, files, tmp_path):
    def act(dialog):
        roles = {name: item.text(2) for name, item in rows_of(dialog).items()}
        assert roles == {"Room": "Walls (auto)", "<b>Lava": "Walls (auto)", "red  (hidden)": "Nothing (auto)"}
        assert "left out: a point" in dialog.report.toPlainText()
        for name, title in (("Room", "Decoration"), ("<b>Lava", "Deadly walls"), ("red  (hidden)", "Walls")):
            choose(dialog, name, title)
        dialog.import_button.click()  # before the preview is ready
        qtbot.waitUntil(dialog.isHidden)

    designer, by_menu, by_verb = launch(), tmp_path / "a.rope.json", tmp_path / "b.rope.json"
    at_import(act)
    dialogs.answers = [files[0], by_menu]
    designer.keys("Ctrl+Shift+I")
    assert designer.document.is_modified
    assert "left out: a point" in designer.tab.remark.label.text()
    designer.window.commands["file.save"].trigger()
    choices = "--decoration", "Room", "--deadly", "<b>Lava", "--walls", "red"
    assert main(["import", str(files[0]), *choices, str(by_verb)]) == 0
    assert by_menu.read_bytes() == by_verb.read_bytes()
    assert roles_in(rw.load_level(by_menu)) == ["deadly", "decoration", "walls"]


def test_the_preview_follows_and_the_choices_are_remembered(launch, at_import, qtbot, files):
    def shows_blue(dialog):
        qtbot.waitUntil(lambda: dialog.imported is not None)
        picture = dialog.preview.grab().toImage()
        scale = picture.width() / 200
        return picture.pixelColor(round(60 * scale), round(picture.height() / 2 - 30 * scale)) == QColor("blue")

    def first(dialog):
        assert not shows_blue(dialog)
        choose(dialog, "#0000ff", "Decoration")
        assert shows_blue(dialog)
        assert dialog.summary.text() == "3 walls, 1 decoration, in 200 × 100 px"
        dialog.import_button.click()

    def again(dialog):
        assert (shows_blue(dialog), rows_of(dialog)["#0000ff"].text(2)) == (True, "Decoration")
        dialog.reset_button.click()
        assert not shows_blue(dialog)
        dialog.reject()

    for action, tabs in ((first, 1), (again, 0), (again, 0)):
        window = launch().window
        at_import(action)
        window.exchange.import_file(files[1])
        assert sum(len(tab.document.of_type("patch")) for tab in window.workspace.tabs) == tabs


def test_one_choice_goes_to_every_selected_row(launch, at_import, files):
    def act(dialog):
        dialog.rows.selectAll()
        choose(dialog, "#0000ff", "Nothing")
        assert {item.text(2) for item in rows_of(dialog).values()} == {"Nothing"}
        dialog.reject()

    at_import(act)
    launch().window.exchange.import_file(files[1])


def test_cancel_stops_the_work(launch, at_import, qtbot, files, monkeypatch):
    began, ended = threading.Event(), threading.Event()

    def for_ever(*_):
        began.set()
        try:
            while True:
                report()
        finally:
            ended.set()

    def act(dialog):
        monkeypatch.setattr(READ, for_ever)
        choose(dialog, "Room", "Nothing")
        qtbot.waitUntil(began.is_set)
        assert dialog.busy.isVisible()
        QTest.keyClick(dialog, Qt.Key.Key_Escape)

    window = launch().window
    at_import(act)
    window.exchange.import_file(files[0])
    assert (ended.wait(30), window.workspace.count()) == (True, 1)


def test_a_failure_is_shown_and_nothing_can_be_imported(launch, at_import, qtbot, files):
    def act(dialog):
        files[0].write_text("<map")
        choose(dialog, "Room", "Nothing")
        qtbot.waitUntil(lambda: not dialog.import_button.isEnabled())
        assert "XML" in dialog.report.toPlainText()
        dialog.reject()

    at_import(act)
    launch().window.exchange.import_file(files[0])


def test_a_dropped_file_is_imported_or_traced_over(launch, dialogs, files):
    window = launch().window
    clicker = QTimer(window, interval=10)
    clicker.timeout.connect(lambda: [each.import_button.click() for each in window.findChildren(ImportDialog)])
    clicker.start()
    dialogs.answers = ["Import", "Reference"]
    window._open_dropped([*files, files[1]])
    assert [len(tab.document.revision.level.objects) for tab in window.workspace.tabs][-2:] == [2, 4]
    assert window.workspace.document.view_state.reference is not None


def test_the_verb_lists_what_can_be_chosen(files, capsys):
    assert main(["import", str(files[0]), "--list"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert (lines[0], lines[2]) == (
        'layer "Room": 1 shape; by default walls',
        'layer "red": 1 shape, hidden; by default ignore',
    )


def test_the_verb_writes_nothing_after_a_bad_choice(files, tmp_path, capsys):
    assert main(["import", str(files[1]), str(out := tmp_path / "a.rope.json"), "--ignore", "teal"]) == 2
    assert ("#0000ff" in capsys.readouterr().err, out.exists()) == (True, False)


def test_walls_are_chosen_by_the_pictures_of_tiles_and_remembered(launch, at_import, qtbot, tmp_path, capsys):
    sheet = QImage(64, 32, QImage.Format.Format_RGB32)
    sheet.fill(QColor("blue"))
    with QPainter(sheet) as painter:
        painter.fillRect(32, 0, 32, 32, QColor("red"))
    sheet.save(str(tmp_path / "sheet.png"))
    pictured = tileset(tag("image", source="sheet.png", width=64, height=32), columns=2)
    (file := tmp_path / "maze.tmx").write_text(tmx(pictured, tiles([[2, 2, 2], [2, 1, 1], [2, 2, 2]])))

    def choose_floor(dialog):
        shown = [rows_of(dialog)[name] for name in ("t:0", "t:1")]
        colours = [item.data(0, Qt.ItemDataRole.UserRole).pixelColor(9, 9).name() for item in shown]
        assert (colours, [item.text(1).strip() for item in shown]) == (["#0000ff", "#ff0000"], ["2", "7"])
        choose(dialog, "W", "Walls")
        qtbot.waitUntil(lambda: "one solid block" in dialog.summary.text())
        choose(dialog, "t:0", "Nothing")
        qtbot.waitUntil(lambda: dialog.summary.text().startswith("3 walls"))
        dialog.import_button.click()

    designer = launch()
    for act in (choose_floor, lambda dialog: (dialog.import_button.click(), qtbot.waitUntil(dialog.isHidden))):
        at_import(act)
        designer.window.exchange.import_file(file)
    assert main(["import", str(file), str(out := tmp_path / "a.rope.json"), "--walls", "t:1"]) == 0
    assert [each.level for each in designer.window.workspace.documents[1:]] == [rw.load_level(out)] * 2
    assert main(["import", str(file), "--list"]) == 0
    assert 'tile "t:1": 7 shapes; by default ignore' in capsys.readouterr().out
