"""Opening a project in every way, and keeping it and the example project safe."""

import json
import shutil
from pathlib import Path

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

import ropewright as rw
from ropewright_editor import bundled
from support.projects import add_wall, choose, contents, drop, file_list, listed, make_project, marks, write_list
from support.starting import open_example

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture
def path(tmp_path):
    return make_project(tmp_path / "game", proved="a")


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """A copy of the bundled levels stands in for them, so that a fault here cannot harm the real ones."""
    real, copy = bundled.bundled_folder, tmp_path / "installed"
    shutil.copytree(real("levels"), copy)
    monkeypatch.setattr(bundled, "bundled_folder", lambda name: copy if name == "levels" else real(name))
    return copy


def open_project(designer):
    return designer.window.projects.current.path


def test_a_single_level_opens_without_a_project(launch, path):
    designer = launch(path.with_name("b.rope.json"))
    assert (open_project(designer), designer.window.projects.panel.isVisible()) == (None, False)


@pytest.mark.parametrize("way", ["file.open", "project.open", "drop", "recent"])
def test_every_way_of_opening_a_file_opens_a_project(launch, dialogs, path, way):
    if way == "recent":
        launch(path).window.commands["project.close"].trigger()
    designer = launch()
    window = designer.window
    if way == "drop":
        drop(window.menuBar(), file_list(path))
    elif way == "recent":
        (menu := window.commands.submenus["Recent"]).aboutToShow.emit()
        (only,) = menu.actions()
        only.trigger()
    else:
        dialogs.answers = [path]
        window.commands[way].trigger()
    assert (open_project(designer), designer.document.title) == (path, "a.rope.json")
    assert window.projects.panel.isVisible()


def test_the_project_is_there_again_at_the_next_start_unless_it_was_closed(launch, path):
    launch(path).window.close()
    designer = launch()
    assert (open_project(designer), designer.window.projects.panel.isVisible()) == (path, True)
    designer.window.commands["project.close"].trigger()
    assert designer.document.title == "a.rope.json"
    designer.window.close()
    designer = launch()
    assert (open_project(designer), designer.window.projects.panel.isVisible()) == (None, False)


def test_a_last_project_that_is_gone_does_not_hold_up_the_start(launch, dialogs, path):
    launch(path).window.close()
    path.unlink()
    screen = launch(has_start_screen=True).window.start.screen
    assert (dialogs.shown, screen.complaint.isVisible()) == ([], True)
    assert f"was not opened again: {path}" in screen.complaint.text()


def test_the_layout_that_the_release_stored_has_room_for_the_panel(launch, tmp_path, path):
    (folder := tmp_path / "settings" / "Ropewright").mkdir(parents=True)
    shutil.copy(SAMPLES / "settings-1.ini", folder / "Ropewright.ini")
    cards = launch(path).window.projects.panel.list
    assert cards.viewport().visibleRegion().boundingRect().contains(cards.visualRect(cards.model().index(0)))


def test_an_unreadable_project_leaves_the_open_one(launch, dialogs, path):
    (bad := path.with_name("bad.project.json")).write_text('{"format": "ropewright-project", "version": 9}')
    designer = launch(path, bad)
    assert (open_project(designer), "version 9" in dialogs.shown[0]) == (path, True)


def test_unsaved_work_in_a_project_is_recovered_into_its_place(launch, dialogs, qtbot, path):
    crashed = launch(path)
    add_wall(crashed, (120, 40), (160, 160))
    crashed.window.recovery.copy_now()
    crashed.window.recovery._lock.unlock()
    dialogs.answers = ["Recover"]
    designer = launch()
    assert [tab.document.level for tab in designer.window.workspace.tabs] == [crashed.document.level]
    assert (marks(qtbot, designer)[0], designer.window.projects.panel.model.cards[0].is_unsaved) == ("unproved", True)


def test_a_title_that_is_being_typed_is_saved_on_quitting(launch, path):
    designer = launch(path)
    (title := designer.window.projects.panel.lines["title"]).setFocus()
    title.selectAll()
    QTest.keyClicks(title, "Loops")
    designer.window.close()
    assert json.loads(path.read_text())["title"] == "Loops"


def test_another_programs_changes_are_followed_and_never_overwritten(launch, dialogs, qtbot, path):
    designer = launch(path)
    panel = designer.window.projects.panel
    write_list(path, "ca", title="Theirs")
    assert (marks(qtbot, designer), panel.lines["title"].text()) == (["unproved", "proved"], "Theirs")
    path.write_text('{"levels": [')
    choose(designer, 0)
    designer.keys("Del")
    assert (path.read_text(), "not valid JSON" in dialogs.shown[0]) == ('{"levels": [', True)
    assert "cannot be read now" in panel.fault.text()


def test_a_deleted_project_file_can_be_written_again(launch, path):
    projects = launch(path).window.projects
    path.unlink()
    projects.current.look()
    projects.panel.notice.buttons["Write It Again"].click()
    assert (listed(path), projects.current.fault) == (["a", "b", "c"], "")


def test_comments_are_backed_up_and_unknown_keys_kept(launch, path):
    path.write_text(typed := path.read_text().replace("{", '{ // my notes\n"music": "on",'))
    designer = launch(path)
    choose(designer, 0)
    designer.keys("Del")
    assert (Path(f"{path}.bak").read_text(), json.loads(path.read_text())["music"]) == (typed, "on")
    assert f"{path.name}.bak" in designer.window.projects.panel.notice.label.text()


@pytest.mark.parametrize(("title", "count"), [("Enough Rope", 12), ("Clockwork", 12), ("Pearl Diver", 5)])
def test_the_start_screen_opens_each_example_and_every_level_is_proved(launch, qtbot, title, count):
    designer = launch()
    open_example(designer, title)
    assert (designer.window.projects.current.title, marks(qtbot, designer)) == (title, ["proved"] * count)


def test_nothing_that_a_designer_does_changes_the_example(launch, dialogs, installed, tmp_path):
    before = contents(installed)
    designer = launch(installed / "pack.project.json")
    panel = designer.window.projects.panel
    add_wall(designer)
    choose(designer, 0)
    designer.keys("Del", "Ctrl+D", "F2", "Ctrl+Right")
    QTest.keyClicks(panel.lines["title"], "Mine\r")
    drop(panel.list.viewport(), panel.model.mimeData([panel.model.index(3)]))
    dialogs.answers = [tmp_path / "mine"]
    designer.keys("Ctrl+S")
    assert contents(installed) == before
    assert rw.load_level(tmp_path / "mine.rope.json").objects[-1].x == 300


@pytest.mark.parametrize(("others", "home"), [([], "."), (["notes.txt", "enough-rope"], "enough-rope-2")])
def test_a_copy_of_the_example_takes_over_its_edited_levels(launch, installed, tmp_path, monkeypatch, others, home):
    (chosen := tmp_path / "chosen").mkdir()
    for name in others:
        (chosen / name).touch()
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(chosen))
    designer = launch(installed / "pack.project.json")
    add_wall(designer)
    designer.window.projects.panel.notice.buttons["Save a Copy…"].click()
    assert (open_project(designer), len(contents(chosen / home))) == (chosen / home / "enough-rope.project.json", 25)
    designer.keys("Ctrl+S")
    name = "01-first-wrap.rope.json"
    assert len(rw.load_level(chosen / home / name).objects) == len(rw.load_level(installed / name).objects) + 1
