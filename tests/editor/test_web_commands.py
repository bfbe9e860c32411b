"""Export Web Game, Play in Browser, and the import of a page."""

import zipfile
from pathlib import Path

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QFileDialog

import ropewright as rw
from ropewright._api.exchange import import_page
from ropewright._api.levels import fingerprint
from ropewright_editor.cli import main
from ropewright_editor.document.document import Document
from ropewright_editor.progress import ProgressDialog
from support.levels import rect
from support.pages import page_data
from support.projects import add_wall, contents, drop, errand, file_list, listed, make_project, marks, offered

WALLED_IN = errand("B", rect(140, 0, 10, 600))


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "game"


@pytest.fixture
def browser(monkeypatch, tmp_path):
    """The pages that were opened."""
    pages = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: pages.append(Path(url.toLocalFile())) or True)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    return pages


@pytest.fixture
def export(dialogs, tmp_path):
    def export(designer, name="out.html", with_sources=False):
        designer.window.commands["file.with_sources"].setChecked(with_sources)
        dialogs.answers = [tmp_path / name]
        designer.keys("Ctrl+B")
        return tmp_path / name

    return export


def unpacked(page):
    """The project in it, in a new folder."""
    return import_page(page, page.with_name(f"{page.name}-files"))


@pytest.mark.parametrize("name", ["out.html", "out.zip"])
def test_the_menu_and_the_command_give_identical_bytes(launch, export, folder, name):
    designer = launch(path := make_project(folder, proved="abc"))
    assert main(["export", str(path), str(folder / name)]) == 0
    assert export(designer, name).read_bytes() == (folder / name).read_bytes()
    assert designer.tab.remark.label.text() == f"Exported 3 levels as {name}. Each can be won."


@pytest.mark.parametrize("typed", ["itch", "itch.html", "itch.zip"])
def test_the_chosen_filter_gives_the_ending_and_is_proposed_next_time(launch, folder, monkeypatch, typed):
    proposals = []

    def answer(_parent, _title, proposal, filters):
        proposals.append((Path(proposal), filters.partition(";;")[0]))
        return str(folder / typed), "Zip for itch.io (*.zip)"

    monkeypatch.setattr(QFileDialog, "getSaveFileName", answer)
    designer = launch(make_project(folder, proved="abc"))
    designer.keys("Ctrl+B")
    with zipfile.ZipFile(folder / "itch.zip") as archive:
        assert archive.namelist() == ["index.html"]
    (folder / "itch.zip").unlink()
    designer.keys("Ctrl+B")
    assert proposals == [(folder / "knots.html", "Web page (*.html)"), (folder / "itch.zip", "Zip for itch.io (*.zip)")]


def test_unsaved_changes_are_exported_and_stay_unsaved(launch, export, folder):
    designer = launch(make_project(folder, proved="abc"))
    before = contents(folder)
    add_wall(designer)
    assert (
        rw.load_level(unpacked(export(designer, with_sources=True)).with_name("a.rope.json")) == designer.document.level
    )
    assert (contents(folder), designer.document.is_modified) == (before, True)


def test_the_solver_gets_the_unproved_and_its_runs_are_offered(launch, export, browser, qtbot, folder):
    path = make_project(folder, "abcd", proved="a")
    rw.save_level(WALLED_IN, folder / "b.rope.json")
    designer, before = launch(path), contents(folder)
    page, remark = export(designer), designer.tab.remark
    headline, unproved = remark.label.text().splitlines()
    assert headline == "Exported 4 levels as out.html. The solver won 2. Keeping the runs would prove 2 levels."
    assert (unproved.startswith("b.rope.json is not proved: it cannot be won"), contents(folder)) == (True, before)
    remark.buttons["Open in Browser"].click()
    assert (browser, remark.isHidden()) == ([page], False)
    remark.buttons["Keep Runs"].click()
    assert marks(qtbot, designer) == ["proved", "unproved", "proved", "proved"]


def test_a_run_is_not_kept_for_a_level_that_has_changed_since(launch, dialogs, export, folder):
    designer = launch(make_project(folder, "ab"))
    export(designer)
    rw.save_level(WALLED_IN, folder / "b.rope.json")
    designer.tab.remark.buttons["Keep Runs"].click()
    assert [file.name for file in folder.glob("*.run.json")] == ["a.run.json"]
    assert "b.rope.json has changed" in dialogs.shown[0]


def test_a_level_outside_the_project_is_exported_alone(launch, export, qtbot, folder):
    designer = launch(make_project(folder), document=Document(errand("Alone")))
    assert (listed(unpacked(export(designer, with_sources=True))), offered(qtbot, designer)) == (
        ["level"],
        ["Save and Keep Run"],
    )


def test_the_window_lives_while_the_solver_works_and_cancel_writes_nothing(
    launch, dialogs, export, folder, monkeypatch
):
    def cancel():
        for dialog in QApplication.topLevelWidgets():
            if isinstance(dialog, ProgressDialog) and dialog.isVisible() and "solver" in dialog.label.text():
                seen.append(dialog.label.text().partition(":")[0])
                dialog.reject()

    designer, seen, timer = launch(make_project(folder, proved="a")), [], QTimer(interval=1)
    rw.save_level(errand("B", rw.Orb(id="guard", x=500, y=100, radius=90), goal=(500, 100)), folder / "b.rope.json")
    monkeypatch.setattr("ropewright_editor.progress.SHOW_AFTER", 0)
    timer.timeout.connect(cancel)
    timer.start()
    assert (export(designer).exists(), seen, dialogs.shown) == (False, ["b.rope.json"], [])


def test_a_broken_level_stops_the_export_and_is_named(launch, dialogs, export, folder):
    designer = launch(make_project(folder))
    (folder / "b.rope.json").unlink()
    assert (export(designer).exists(), "b.rope.json: no such file" in dialogs.shown[0]) == (False, True)


def test_a_level_marked_as_broken_stops_the_export_before_a_name_is_asked_for(launch, dialogs, qtbot, folder):
    designer = launch(make_project(folder))
    (folder / "b.rope.json").unlink()
    assert "broken" in marks(qtbot, designer)
    designer.keys("Ctrl+B")
    assert "b.rope.json: no such file" in dialogs.shown[0]


def test_a_page_of_the_designers_own_is_not_replaced(launch, dialogs, export, tmp_path, folder):
    (tmp_path / "out.html").write_text(mine := "<!doctype html><p>My site")
    assert (export(launch(make_project(folder))).read_text(), "is not replaced" in dialogs.shown[0]) == (mine, True)


def test_play_in_browser_opens_the_game_as_it_is_without_the_solver(launch, browser, folder):
    designer = launch(make_project(folder))
    before = contents(folder)
    add_wall(designer)
    designer.keys("Ctrl+Shift+F5")
    levels = page_data(*browser)["levels"]
    assert ([(each["name"], each["isProved"]) for each in levels], contents(folder)) == (
        [(name, False) for name in "ABC"],
        before,
    )
    assert levels[0]["fingerprint"] == fingerprint(designer.document.level)


def test_without_a_browser_the_page_is_named(launch, dialogs, browser, tmp_path, monkeypatch):
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda _: False)
    launch().keys("Ctrl+Shift+F5")
    assert str(next(tmp_path.glob("*/index.html"))) in dialogs.shown[0]


@pytest.mark.parametrize(
    ("way", "name"), [("file.import", "p.html"), ("file.open", "p.zip"), ("drop", "p.html"), ("start", "p.zip")]
)
def test_a_page_comes_back_as_its_project(launch, dialogs, qtbot, tmp_path, folder, monkeypatch, way, name):
    page = tmp_path / name
    assert main(["export", str(make_project(folder, proved="abc")), str(page), "--with-sources"]) == 0
    (empty := tmp_path / "empty").mkdir()
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(empty))
    designer = launch(page) if way == "start" else launch()
    if way == "drop":
        drop(designer.window.menuBar(), file_list(page))
    elif way != "start":
        dialogs.answers = [page]
        designer.window.commands[way].trigger()
    assert (marks(qtbot, designer), designer.document.path) == (["proved"] * 3, empty / "a.rope.json")
    assert designer.document.level == errand("A")


def test_an_import_among_other_files_gets_a_folder_of_its_own(launch, export, folder, monkeypatch):
    designer = launch(make_project(folder, proved="abc"))
    page, before = export(designer, with_sources=True), contents(folder)
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(folder))
    for home in ("knots", "knots-2"):
        designer.window.files.open(page)
        assert designer.window.projects.current.path == folder / home / "knots.project.json"
    assert contents(folder).items() > before.items()


def test_a_page_without_a_project_is_refused_before_a_folder_is_asked_for(launch, dialogs, tmp_path, monkeypatch):
    (page := tmp_path / "site.html").write_text("<p>Hello")
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: pytest.fail("asked"))
    launch(page)
    assert "holds no project" in dialogs.shown[0]
