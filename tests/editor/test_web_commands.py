"""Ship, Play in Browser, and the import of a page."""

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
from support.designer import LEFT
from support.homes import block, typed_level
from support.levels import rect
from support.pages import page_data
from support.projects import add_wall, contents, drop, errand, file_list, listed, make_project, marks, run_line, ticked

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
        dialogs.answers = [ticked(tmp_path / name, *["with_sources"] * with_sources)]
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
    assert designer.tab.remark.label.text() == f"Shipped 3 levels as {name}. Each can be won."


@pytest.mark.parametrize("typed", ["itch", "itch.html", "itch.zip"])
def test_the_chosen_format_gives_the_ending_and_enter_repeats_it_after_a_restart(launch, dialogs, folder, typed):
    def choose_zip(dialog):
        dialog.file.setText(typed)
        dialog.format.setCurrentIndex(1)

    path, dialogs.answers = make_project(folder, proved="abc"), [choose_zip, "Enter"]
    launch(path).keys("Ctrl+B")
    with zipfile.ZipFile(folder / "itch.zip") as archive:
        assert archive.namelist() == ["index.html"]
    (folder / "itch.zip").write_bytes(b"")
    launch(path).keys("Ctrl+B")
    assert zipfile.is_zipfile(folder / "itch.zip")


@pytest.mark.parametrize(
    ("tab", "note"),
    [("listed", ""), ("prefab", ""), ("unlisted", "X is not in Knots."), ("untitled", "X is not in Knots.")],
)
def test_enter_ships_the_project_from_any_tab(launch, dialogs, browser, folder, tab, note):
    path = make_project(folder, proved="abc")
    typed_level(folder / "p.rope.json", block(), prefab=True)
    rw.save_level(errand("A", rw.Instance(id="i", x=300, y=300, prefab="p.rope.json")), folder / "a.rope.json")
    rw.save_level(errand("X"), folder / "x.rope.json")
    designer, notes = launch(path, document=Document(errand("X")) if tab == "untitled" else None), []
    if file := {"prefab": "p.rope.json", "unlisted": "x.rope.json"}.get(tab):
        designer.window.files.open(folder / file)
    dialogs.answers = [lambda dialog: notes.append(dialog.note.text()), "Enter"]
    designer.keys("Ctrl+B", "Ctrl+B", "Ctrl+Shift+F5")
    shipped, played = (
        [each["name"] for each in page_data(page)["levels"]] for page in (folder / "knots.html", *browser)
    )
    assert (shipped, notes, dialogs.shown) == (["A", "B", "C"], [note], [])
    assert played == (["X"] if tab == "unlisted" else shipped)


def test_the_start_screen_ships_the_open_project_and_else_nothing(launch, dialogs, folder):
    assert not launch(has_start_screen=True).window.commands["file.ship"].isEnabled()
    designer, dialogs.answers = launch(make_project(folder, proved="abc")), ["Enter"]
    designer.window.commands["file.start"].trigger()
    designer.keys("Ctrl+B")
    assert (len(page_data(folder / "knots.html")["levels"]), designer.tab.remark.isVisible()) == (3, True)


def test_the_start_screen_does_not_offer_the_blank_level_behind_it(launch, dialogs, folder):
    designer, seen = launch(make_project(folder, proved="abc"), has_start_screen=True), []
    dialogs.answers = [lambda dialog: seen.append((len(dialog.choices), dialog.note.text()))]
    designer.keys("Ctrl+W")
    designer.window.commands["file.start"].trigger()
    designer.keys("Ctrl+B")
    assert seen == [(1, "")]


def test_a_first_level_is_shipped_among_the_documents_and_keeps_its_page_once_saved(launch, dialogs, tmp_path):
    (documents := tmp_path / "documents").mkdir()
    designer = launch(document=Document(errand("Mine")))
    dialogs.answers = ["Enter", tmp_path / "other.rope.json", "Enter"]
    designer.keys("Ctrl+B", "Ctrl+S", "Ctrl+B")
    assert (list(tmp_path.rglob("*.html")), dialogs.shown) == ([documents / "mine.html"], [])


def test_enter_asks_before_it_replaces_a_page_to_which_another_game_has_gone_since(launch, dialogs, export, tmp_path):
    first, second = (make_project(tmp_path / names, names, proved=names) for names in ("a", "bc"))
    page = export(designer := launch(first))
    designer.window.files.open(second)
    dialogs.answers = [page, "Replace"]
    designer.keys("Ctrl+B")
    designer.window.files.open(first)
    dialogs.answers = ["Enter", "Cancel"]
    designer.keys("Ctrl+B")
    assert len(page_data(page)["levels"]) == 2


def test_a_level_alone_asks_before_it_replaces_the_page_of_its_project(launch, dialogs, folder):
    designer = launch(make_project(folder, ["knots", "b"], proved=["knots", "b"]))
    dialogs.answers = ["Enter", lambda dialog: dialog.choices[1].click(), "Cancel"]
    designer.keys("Ctrl+B", "Ctrl+B")
    assert ("knots.html exists" in dialogs.shown[0], len(page_data(folder / "knots.html")["levels"])) == (True, 2)


def test_unsaved_changes_are_exported_and_stay_unsaved(launch, export, folder):
    designer = launch(make_project(folder, proved="abc"))
    before = contents(folder)
    add_wall(designer)
    assert (
        rw.load_level(unpacked(export(designer, with_sources=True)).with_name("a.rope.json")) == designer.document.level
    )
    assert (contents(folder), designer.document.is_modified) == (before, True)


def test_the_solver_gets_the_unproved_and_its_runs_are_kept(launch, export, browser, qtbot, folder):
    path = make_project(folder, "abcd", proved="a")
    rw.save_level(WALLED_IN, folder / "b.rope.json")
    designer = launch(path)
    page, remark = export(designer), designer.tab.remark
    headline, unproved = remark.label.text().splitlines()
    assert headline == "Shipped 4 levels as out.html. The solver won 2."
    assert unproved.startswith("b.rope.json is not proved: it cannot be won")
    remark.buttons["Open in Browser"].click()
    assert (browser, remark.isHidden()) == ([page], False)
    run_line(qtbot, designer)
    assert marks(qtbot, designer) == ["proved", "unproved", "proved", "proved"]


def test_a_run_is_not_kept_for_a_level_that_has_changed_since(launch, export, qtbot, folder):
    designer = launch(make_project(folder, "ab"))
    export(designer)
    rw.save_level(WALLED_IN, folder / "b.rope.json")
    run_line(qtbot, designer)
    assert [file.name for file in folder.glob("*.run.json")] == ["a.run.json"]


@pytest.mark.parametrize("is_titled", [True, False])
def test_a_win_that_is_not_saved_yet_spares_the_solver(launch, export, folder, is_titled):
    designer = launch(make_project(folder, "a")) if is_titled else launch(document=Document(errand()))
    designer.document.commit("Move", [rw.Goal(id="goal", x=100, y=200)])
    designer.keys("F5")
    designer.point_in_pane((100, 200), LEFT)
    assert designer.tick(60).status == "won"
    export(designer)
    assert designer.tab.remark.label.text() == "Shipped 1 level as out.html. It can be won."


def test_a_level_can_be_shipped_alone(launch, dialogs, folder):
    def choose_level(dialog):
        dialog.choices[1].click()
        ticked(folder / "alone.html", "with_sources")(dialog)

    dialogs.answers = [choose_level]
    launch(make_project(folder), document=Document(errand("Alone"))).keys("Ctrl+B")
    assert listed(unpacked(folder / "alone.html")) == ["level"]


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


def test_a_page_of_the_designers_own_is_not_replaced(launch, dialogs, folder):
    designer, dialogs.answers = launch(make_project(folder)), ["Enter"]
    (folder / "knots.html").write_text(mine := "<!doctype html><p>My site")
    designer.keys("Ctrl+B")
    assert ((folder / "knots.html").read_text(), "is not replaced" in dialogs.shown[0]) == (mine, True)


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
