"""The templates, New Project and New Level, and what tabs are called."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

import ropewright as rw
from ropewright._api.projects import load_project
from ropewright_editor.bundled import bundled_folder
from ropewright_editor.document.document import Document
from ropewright_editor.files.templates import CURSOR_MAZE, DODGING_GAME, TEMPLATES, named, template_like
from support.levels import hold, level, visit
from support.modal import answering, type_text
from support.projects import contents, listed, make_project

EACH_TEMPLATE = pytest.mark.parametrize("template", TEMPLATES, ids=lambda template: template.title)


def enter():
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)


def new_project(designer, title="", kind=None, folder=None):
    """Go through New Project, and return what the dialog complained of."""
    complaints = []

    def fill(dialog):
        type_text(title)
        if kind:
            QTest.mouseClick(dialog.picker.cards[kind], Qt.MouseButton.LeftButton)
        if folder is not None:
            dialog.folder.setFocus()
            dialog.folder.selectAll()
            type_text(str(folder))
        enter()
        complaints.append(dialog.complaint.text())

    with answering(designer, fill):
        designer.keys("Ctrl+Shift+N")
    return complaints[0]


def labels(designer):
    workspace = designer.window.workspace
    return [workspace.tabText(index) for index in range(workspace.count())][1:]


@EACH_TEMPLATE
def test_a_template_is_bare_and_is_won_by_going_right(template):
    assert {thing.type for thing in template.level.objects} <= {"start", "goal", "anchor"}
    assert (rw.check_level(template.level), template_like(template.level)) == ([], template)
    game = rw.Game(template.level)
    state = hold(game, 300, move=(1, 0)) if template.level.player.speed else visit(game, (860, 280))
    assert state.status == "won"


@EACH_TEMPLATE
def test_a_title_a_kind_and_enter_make_a_project_that_is_ready_to_draw_in(launch, tmp_path, template):
    designer = launch()
    assert new_project(designer, "Deep Knots", template.title) == ""
    project = load_project(file := tmp_path / "documents/deep-knots/deep-knots.project.json")
    assert (project.title, project.levels, len(project.id)) == ("Deep Knots", ("level-1.rope.json",), 16)
    assert rw.load_level(designer.document.path) == named(template.level, "Level 1")
    assert (designer.window.projects.current.path, designer.document.is_modified) == (file, False)
    assert QApplication.focusWidget() is designer.tab.canvas


@pytest.mark.parametrize(
    ("title", "stem"), [("", "my-game"), ("?!", "game"), ("CON", "con-game"), ("x" * 300, "x" * 50)]
)
def test_any_title_gives_a_usable_folder_and_a_second_game_gets_its_own(launch, tmp_path, title, stem):
    designer = launch()
    new_project(designer, title)
    before = contents(first := tmp_path / "documents" / stem)
    new_project(designer, title)
    assert (contents(first), designer.document.path.parent) == (before, first.with_name(f"{stem}-2"))


def test_an_unfit_folder_is_refused_in_the_dialog_and_nothing_is_written(launch, tmp_path):
    designer, games = launch(), tmp_path / "games"
    taken = make_project(games, "a")
    before = contents(games)
    for folder, cause in (
        (games, "holds the project"),
        (taken, "is a file"),
        (taken / "below", "exists"),
        ("relative", "whole path"),
        (bundled_folder("levels") / "mine", "part of Ropewright"),
    ):
        assert cause in new_project(designer, folder=folder)
    assert (contents(games), designer.window.projects.current.path) == (before, None)


def test_a_new_project_keeps_and_offers_the_levels_that_its_folder_holds(launch, tmp_path):
    rw.save_level(old := level(), tmp_path / "level-1.rope.json")
    designer = launch()
    new_project(designer, "New", folder=tmp_path)
    designer.window.projects.panel.notice.buttons["Add to Project"].click()
    assert listed(tmp_path / "new.project.json") == ["level-1-2", "level-1"]
    assert rw.load_level(tmp_path / "level-1.rope.json") == old


def test_browsing_chooses_where_games_go_from_now_on(launch, tmp_path, monkeypatch):
    (place := tmp_path / "games").mkdir()
    (place / "notes.txt").touch()
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(place))
    designer = launch()
    with answering(designer, lambda dialog: (dialog.browse.click(), type_text("One"), enter())):
        designer.keys("Ctrl+Shift+N")
    new_project(designer, "Two")
    assert sorted(each.name for each in place.iterdir()) == ["notes.txt", "one", "two"]


@pytest.mark.parametrize("is_on_a_loose_level", [False, True])
def test_a_new_level_is_of_the_games_kind_and_joins_it(launch, is_on_a_loose_level):
    designer = launch()
    new_project(designer, kind=DODGING_GAME.title)
    if is_on_a_loose_level:
        designer.window.workspace.add(Document(CURSOR_MAZE.level))
    for name in ("", "The End"):
        with answering(designer, lambda _, name=name: (type_text(name), enter())):
            designer.keys("Ctrl+N")
    assert listed(designer.window.projects.current.path) == ["level-1", "level-2", "the-end"]
    assert rw.load_level(designer.document.path) == named(DODGING_GAME.level, "The End")
    assert QApplication.focusWidget() is designer.tab.canvas


def test_a_level_can_stay_out_of_the_project(launch, tmp_path):
    designer = launch(file := make_project(tmp_path / "game", "a"))
    with answering(designer, lambda dialog: (dialog.joins_project.click(), enter())):
        designer.keys("Ctrl+N")
    assert (listed(file), designer.document.path) == (["a"], None)


def test_the_arrow_keys_choose_the_kind(launch):
    def choose(_):
        for key in (Qt.Key.Key_Tab, Qt.Key.Key_Right, Qt.Key.Key_Right, Qt.Key.Key_Return):
            QTest.keyClick(QApplication.focusWidget(), key)

    designer = launch()
    with answering(designer, choose):
        designer.keys("Ctrl+N")
    assert designer.document.level == CURSOR_MAZE.level


def test_tabs_show_names_and_tell_namesakes_apart(launch, tmp_path):
    designer = launch()
    workspace = designer.window.workspace
    for file, name in (("a/one", "R & <b>D"), ("a/two", ""), ("a/x", "Twin"), ("a/y", "Twin"), ("b/two", " ")):
        (path := tmp_path / f"{file}.rope.json").parent.mkdir(exist_ok=True)
        rw.save_level(level(name=name), path)
        designer.window.files.open(path)
    for _ in range(2):
        workspace.add(Document(level()))
    assert labels(designer) == [
        "R && <b>D",
        "two (a)",
        "Twin (x)",
        "Twin (y)",
        "two (b)",
        "Untitled (1)",
        "Untitled (2)",
    ]
    tip = QTextDocumentFragment.fromHtml(workspace.tabToolTip(1)).toPlainText()
    assert tip.splitlines() == ["R & <b>D", str(tmp_path / "a/one.rope.json")]
    designer.keys("Ctrl+W")
    assert (labels(designer)[-1], designer.window.windowTitle()) == ("Untitled", "Untitled[*] – Ropewright")


def test_a_tab_follows_its_name_and_marks_a_prefab(edit):
    designer = edit(prefab=True)
    workspace = designer.window.workspace
    designer.type_into("name", "Long " * 50)
    (label,) = labels(designer)
    assert (label[:9], label[-3:], len(label) < 60) == ("Long Long", "… •", True)
    assert [workspace.tabIcon(index).isNull() for index in range(2)] == [True, False]
    assert "(prefab)" in designer.window.windowTitle()
