"""A project's list of levels: making it, changing it, and what its cards say."""

import json
import shutil

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialogButtonBox, QLabel, QToolButton

import ropewright as rw
from ropewright_editor.files.naming_dialog import NamingDialog
from ropewright_editor.files.new_level import NewLevelDialog
from support.designer import NONE
from support.modal import answering, type_text
from support.projects import (
    PATIENCE,
    WIN,
    add_wall,
    choose,
    contents,
    drop,
    errand,
    file_list,
    listed,
    make_project,
    marks,
    write_list,
)

HOSTILE = "<b>A/b</b> & \\c"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "game"


@pytest.fixture
def naming(monkeypatch):
    """Types the next name, and perhaps a file's name, into the dialog. Returns what the dialog complains of."""
    complaints = []

    def answer(name, file=None):
        def type_in(dialog):
            for line, text in ((dialog.name, name), (dialog.file, file)):
                if text is not None:
                    line.selectAll()
                    QTest.keyClicks(line, text)
            complaints.append(dialog.complaint.text())
            return dialog.findChild(QDialogButtonBox).button(QDialogButtonBox.StandardButton.Ok).isEnabled()

        monkeypatch.setattr(NamingDialog, "exec", type_in)
        return complaints

    monkeypatch.setattr(NewLevelDialog, "exec", lambda _: True)
    return answer


def panel_of(designer):
    return designer.window.projects.panel


def test_from_an_empty_window_to_a_project_of_two_levels(launch, qtbot, tmp_path):
    designer = launch()
    panel, commands = panel_of(designer), designer.window.commands
    assert (panel.isVisible(), commands["level.new"].isEnabled()) == (False, False)
    with answering(designer, lambda dialog: (type_text("Deep knots"), dialog.button_box.accepted.emit())):
        commands["project.new"].trigger()
    assert (panel.isVisible(), panel.lines["title"].text()) == (True, "Deep knots")
    panel.lines["title"].setFocus()
    panel.lines["title"].selectAll()
    type_text(HOSTILE)
    designer.keys("Tab")
    type_text("Me")
    with answering(designer, lambda dialog: (type_text(HOSTILE), dialog.accept())):
        commands["level.new"].trigger()
    saved = json.loads((tmp_path / "documents/deep-knots/deep-knots.project.json").read_text())
    assert len(saved.pop("id")) == 16
    assert saved == {
        "format": "ropewright-project",
        "version": 2,
        "title": HOSTILE,
        "author": "Me",
        "levels": ["level-1.rope.json", "b-a-b-b-c.rope.json"],
    }
    assert (designer.document.path.name, designer.document.settings.name) == ("b-a-b-b-c.rope.json", HOSTILE)
    assert marks(qtbot, designer) == ["unproved"] * 2


def test_names_stay_text(launch, qtbot, folder):
    path = make_project(folder, "a", title=HOSTILE)
    rw.save_level(errand(HOSTILE), folder / "a.rope.json")
    designer = launch(path)
    panel = panel_of(designer)
    qtbot.waitUntil(lambda: panel.model.cards[0].picture is not None, timeout=PATIENCE)
    tip = panel.model.index(0).data(Qt.ItemDataRole.ToolTipRole)
    assert QTextDocumentFragment.fromHtml(tip).toPlainText().startswith(f"1. {HOSTILE}")
    designer.keys("Ctrl+F5")
    choose(designer, 0)
    playing = designer.window.projects.play.bar.label.text()
    designer.keys("Del")
    assert (HOSTILE in playing, HOSTILE in designer.hint) == (True, True)
    labels = [label for label in designer.window.findChildren(QLabel) if "<b>" in label.text()]
    assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}


def test_missing_and_broken_levels_are_named_and_the_rest_open(launch, dialogs, qtbot, folder):
    path = make_project(folder, "abcde", proved="d")
    (folder / "a.rope.json").unlink()
    (folder / "b.rope.json").write_text("{")
    rw.save_level(rw.Level(size=(100, 100)), folder / "e.rope.json")
    designer = launch(path)
    panel = panel_of(designer)
    assert marks(qtbot, designer) == ["broken", "broken", "unproved", "proved", "broken"]
    assert (designer.document.path.name, panel.place, dialogs.shown) == ("c.rope.json", 2, [])
    assert [card.blank_text for card in panel.model.cards[:3]] == ["No such file", "Cannot be read", ""]
    assert panel.fault.text().endswith("Broken: a.rope.json, b.rope.json, e.rope.json")
    choose(designer, 0)
    assert panel.fault.text().endswith("a.rope.json: no such file or directory")
    designer.keys("Return")
    assert dialogs.shown[0].startswith("a.rope.json could not be opened.")
    rw.save_level(errand(), folder / "found.rope.json")
    dialogs.answers = [folder / "found.rope.json"]
    designer.window.commands["level.locate"].trigger()
    assert (listed(path)[0], marks(qtbot, designer)[0]) == ("found", "unproved")


def test_a_project_with_no_level_that_opens_still_gives_a_window(launch, qtbot, folder):
    write_list(path := make_project(folder, ""), "a")
    designer = launch(path)
    assert (marks(qtbot, designer), designer.document.title) == (["broken"], "Welcome")


def test_marks_and_thumbnails_follow_unsaved_edits_and_their_undoing(launch, qtbot, folder):
    designer = launch(make_project(folder, "a", proved="a"))
    model = panel_of(designer).model
    assert marks(qtbot, designer) == ["proved"]
    qtbot.waitUntil(lambda: model.cards[0].picture is not None, timeout=PATIENCE)
    before = model.cards[0].picture
    add_wall(designer, (120, 40), (160, 160))
    assert (marks(qtbot, designer), model.cards[0].is_unsaved) == (["unproved"], True)
    assert "without a win" in model.index(0).data(Qt.ItemDataRole.ToolTipRole)
    qtbot.waitUntil(lambda: model.cards[0].picture != before, timeout=PATIENCE)
    designer.keys("Ctrl+Z")
    assert (marks(qtbot, designer), model.cards[0].is_unsaved) == (["proved"], False)
    qtbot.waitUntil(lambda: model.cards[0].picture == before, timeout=PATIENCE)


def test_marks_follow_what_other_programs_do(launch, qtbot, folder):
    designer = launch(make_project(folder, proved="ab"))
    assert marks(qtbot, designer) == ["proved", "proved", "unproved"]
    (folder / "a.run.json").unlink()
    (folder / "b.rope.json").unlink()
    rw.save_run(WIN, folder / "c.run.json")
    assert marks(qtbot, designer) == ["unproved", "broken", "proved"]


def test_adding_names_what_is_no_level_and_takes_the_rest(launch, dialogs, tmp_path, folder):
    path, other = make_project(folder, "a"), make_project(tmp_path / "other", "xy", proved="x")
    (other.parent / "y.rope.json").write_text("[]")
    designer = launch(path)
    designer.window.projects.levels.add([other.parent / name for name in ("y.rope.json", "x.rope.json")])
    designer.window.projects.levels.add([folder / "a.rope.json"])
    assert listed(path) == ["a", "x"]
    assert (folder / "x.run.json").read_bytes() == (other.parent / "x.run.json").read_bytes()
    assert ("y.rope.json" in dialogs.shown[0], "is in the project already" in dialogs.shown[1]) == (True, True)


def test_an_untitled_level_is_saved_as_it_is_added(launch, dialogs, folder):
    designer = launch(path := make_project(folder, "a"), document=None)
    designer.window.files.open(shutil.copy(folder / "a.rope.json", folder / "x.game.json"))
    dialogs.answers = [folder / "new"]
    designer.window.commands["level.add_current"].trigger()
    assert (listed(path), designer.tab.project_bar.isHidden()) == (["a", "new"], True)


@pytest.mark.parametrize(
    ("place", "onto", "side", "order"), [(0, 2, 0.9, "bca"), (2, 0, 0.1, "cab"), (0, 1, 0.1, "abc")]
)
@pytest.mark.parametrize("is_wide", [False, True])
def test_a_card_is_dropped_into_the_nearest_gap(launch, folder, place, onto, side, order, is_wide):
    panel = panel_of(designer := launch(path := make_project(folder)))
    if is_wide:
        designer.window.resizeDocks([panel.parent()], [600], Qt.Orientation.Horizontal)
        QApplication.processEvents()
    first, last, card = (panel.list.visualRect(panel.model.index(each)) for each in (0, 2, onto))
    assert (first.top() == last.top(), first.height() > 60) == (is_wide, is_wide)
    data = panel.model.mimeData([panel.model.index(place)])
    drop(panel.list.viewport(), data, (card.left() + side * card.width(), card.top() + side * card.height()))
    assert listed(path) == list(order)


def test_a_dropped_folder_of_files_adds_its_levels_where_they_fell(launch, dialogs, folder):
    write_list(path := make_project(folder, "abxy", proved="x"), "ab")
    panel = panel_of(launch(path))
    card = panel.list.visualRect(panel.model.index(1))
    files = file_list(*(folder / name for name in ("x.rope.json", "x.run.json", "y.rope.json", path.name)))
    event = drop(panel.list.viewport(), files, (card.left() + 5, card.top() + 5))
    assert (listed(path), dialogs.shown, event.dropAction()) == (list("axyb"), [], Qt.DropAction.CopyAction)


def test_a_run_dropped_on_the_list_is_played_as_anywhere_else(launch, dialogs, folder):
    designer = launch(make_project(folder, proved="a"))
    drop(panel_of(designer).list.viewport(), file_list(folder / "a.run.json"))
    assert (dialogs.shown, designer.window.play_pane.session.recording.script) == ([], WIN)


def test_a_duplicate_has_the_unsaved_changes_and_the_run(launch, qtbot, folder):
    designer = launch(path := make_project(folder, "ab", proved="a"))
    add_wall(designer)
    choose(designer, 0)
    designer.keys("Ctrl+D")
    choose(designer, 0)
    designer.keys("Ctrl+D")
    copy = rw.load_level(folder / "a-copy.rope.json")
    assert listed(path) == ["a", "a-copy-2", "a-copy", "b"]
    assert (copy.name, copy.objects) == ("A copy", designer.document.level.objects)
    assert (len(rw.load_level(folder / "a.rope.json").objects), designer.document.is_modified) == (2, True)
    assert marks(qtbot, designer) == ["proved"] * 3 + ["unproved"]


def test_a_held_key_acts_once(launch, folder):
    designer = launch(path := make_project(folder))
    choose(designer, 0)
    for is_repeat in (False, True, True):
        event = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Delete, NONE, "", is_repeat)
        QApplication.sendEvent(panel_of(designer).list, event)
    assert listed(path) == ["b", "c"]


def test_renaming_moves_the_file_its_run_and_its_tab(launch, naming, qtbot, folder):
    designer = launch(path := make_project(folder, "ab", proved="a"))
    choose(designer, 0)
    naming("The Well")
    designer.keys("F2")
    assert sorted(contents(folder)) == ["b.rope.json", path.name, "the-well.rope.json", "the-well.run.json"]
    assert (listed(path), marks(qtbot, designer)) == (["the-well", "b"], ["proved", "unproved"])
    assert (rw.load_level(designer.document.path).name, designer.document.is_modified) == ("The Well", False)
    designer.window.disk_watch.look()
    assert designer.tab.notice.isHidden()


def test_renaming_saves_no_other_work_and_loses_none(launch, naming, folder):
    designer = launch(make_project(folder, "ab"))
    add_wall(designer)
    choose(designer, 1)
    designer.keys("Ctrl+Left")
    choose(designer, 1)
    naming("Well")
    designer.keys("F2")
    assert (rw.load_level(folder / "well.rope.json"), designer.document.is_modified) == (errand("A"), True)
    designer.keys("Ctrl+Z")
    assert (designer.document.settings.name, len(designer.document.level.objects)) == ("A", 3)
    assert listed(folder / "knots.project.json") == ["b", "well"]


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("b", "b.rope.json exists"),
        ("stray", "stray.run.json exists"),
        ("../up", "'/'"),
        ("nul", "Windows"),
        (" ", "a name"),
    ],
)
def test_a_name_that_is_taken_or_unfit_is_refused(launch, naming, folder, file, cause):
    designer = launch(make_project(folder, "ab"))
    rw.save_run(WIN, folder / "stray.run.json")
    before, complaints = contents(folder), naming("New", file)
    choose(designer, 0)
    designer.keys("F2")
    assert (cause in complaints[0], contents(folder)) == (True, before)


def test_removing_keeps_the_file_and_can_be_taken_back(launch, folder):
    designer = launch(path := make_project(folder))
    designer.keys("Ctrl+A")
    choose(designer, 1)
    designer.keys("Del")
    assert (listed(path), (folder / "b.rope.json").exists(), designer.document.is_modified) == (["a", "c"], True, False)
    assert designer.hint.endswith("off the list, and deleted no file; Ctrl+Z puts it back.")
    designer.keys("Ctrl+Z")
    assert (listed(path), panel_of(designer).place) == (["a", "b", "c"], 1)


def test_a_button_stays_under_the_pointer_and_undo_takes_back_what_it_did(launch, folder):
    designer = launch(path := make_project(folder))
    add_wall(designer)
    window = designer.window
    (button,) = (each for each in window.commands["level.remove"].associatedObjects() if isinstance(each, QToolButton))
    before = button.mapTo(window, QPoint())
    button.click()
    QApplication.processEvents()
    assert (button.mapTo(window, QPoint()), listed(path) == list("abc")) == (before, False)
    designer.keys("Ctrl+Z")
    assert (listed(path), designer.document.is_modified) == (list("abc"), True)


def test_a_level_listed_twice_is_renamed_in_both_places_and_removed_from_one(launch, naming, qtbot, folder):
    write_list(path := make_project(folder, "ab", proved="a"), "aba")
    designer = launch(path)
    choose(designer, 2)
    naming("Well")
    designer.keys("F2")
    assert (listed(path), marks(qtbot, designer)) == (["well", "b", "well"], ["proved", "unproved", "proved"])
    designer.keys("Del")
    assert listed(path) == ["well", "b"]


@pytest.mark.parametrize("command", ["level.open", "level.rename", "level.duplicate", "play.browser"])
def test_a_name_too_long_for_any_file_is_only_a_broken_level(launch, dialogs, qtbot, folder, command):
    write_list(path := make_project(folder, "a"), ["a", "x" * 300])
    designer = launch(path)
    assert marks(qtbot, designer) == ["unproved", "broken"]
    choose(designer, 1)
    designer.window.commands[command].trigger()
    assert "too long" in dialogs.shown[0]


@pytest.mark.parametrize(("button", "order"), [("Add to Project", ["a", "b", "new"]), ("Use Instead", ["new", "b"])])
def test_save_as_asks_what_the_project_should_list(launch, dialogs, folder, button, order):
    designer = launch(path := make_project(folder, "ab"))
    dialogs.answers = [folder / "new"]
    designer.keys("Ctrl+Shift+S")
    assert listed(path) == ["a", "b"]
    designer.tab.project_bar.buttons[button].click()
    assert listed(path) == order


@pytest.mark.parametrize("command", ["level.new", "level.duplicate", "level.rename", "level.later", "level.remove"])
def test_a_change_that_cannot_be_saved_leaves_every_file_as_it_was(launch, dialogs, naming, folder, command):
    designer = launch(path := make_project(folder, proved="a"))
    path.chmod(0o444)
    before = contents(folder)
    naming("Other")
    designer.window.commands[command].trigger()
    assert (contents(folder), "read-only" in dialogs.shown[0]) == (before, True)
    assert [card.entry for card in panel_of(designer).model.cards] == [f"{name}.rope.json" for name in "abc"]
