"""The start screen: when it shows, what it offers, and that nothing acts on the level behind it."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QDockWidget

import ropewright as rw
from ropewright._api.projects import load_project
from ropewright_editor.files.templates import CURSOR_MAZE, named
from ropewright_editor.start.listings import EXAMPLES
from ropewright_editor.workspace.preferences import Preferences
from support.levels import level, rect
from support.modal import answering
from support.projects import PATIENCE, drop, file_list, make_project
from support.starting import click


@pytest.fixture
def designer(launch):
    return launch(has_start_screen=True)


def screen_of(designer):
    return designer.window.start.screen


def shown_docks(designer):
    return {dock.objectName() for dock in designer.window.findChildren(QDockWidget) if dock.isVisible()}


def recent_titles(designer):
    return [card.title for card in screen_of(designer).recent.values()]


def test_three_keys_lead_from_the_start_screen_to_a_new_project_and_no_other_tab(designer):
    window = designer.window
    assert (window.windowTitle(), shown_docks(designer), window.workspace.isVisible()) == ("Ropewright", set(), False)
    designer.keys("Right", "Right")
    with answering(designer, lambda dialog: dialog.button_box.accepted.emit()):
        designer.keys("Return")
    assert [each.level for each in window.workspace.documents] == [named(CURSOR_MAZE.level, "Level 1")]
    assert (QApplication.focusWidget(), window.status.isVisible()) == (designer.tab.canvas, True)
    assert {"Inspector", "Project"} <= shown_docks(designer)


def test_a_file_or_a_last_project_opens_without_the_start_screen(launch, tmp_path):
    designer = launch(make_project(tmp_path / "game", "a"), has_start_screen=True)
    designer.window.close()
    assert (screen_of(designer), screen_of(launch(has_start_screen=True))) == (None, None)


def test_no_command_acts_on_the_level_behind_it_and_each_is_as_before_afterwards(edit, tmp_path):
    designer = edit(rect(200, 200, 40, 40))
    window, commands = designer.window, designer.window.commands
    designer.drag((220, 220), (320, 220))
    designer.keys("F5")

    def state():
        checked = {name for name, action in commands.items() if action.isChecked() and not name.startswith("play")}
        return designer.document.level, designer.document.selection, designer.tab.toolbox.name, checked

    before = state()
    designer.keys("Ctrl+Shift+O")
    enabled = {name for name, action in commands.items() if action.isEnabled()}
    assert {name.partition(".")[0] for name in enabled} == {"file", "project", "solve", "theme", "help"}
    assert not enabled & {"file.save", "file.close", "project.style", "solve.start"}
    designer.keys("Del", "Ctrl+Z", "Ctrl+A", "R", "X", "F5", "Ctrl+W", "Ctrl+G")
    QImage(4, 4, QImage.Format.Format_RGB32).save(str(picture := tmp_path / "a.png"))
    drop(window.menuBar(), file_list(picture))
    assert "a.png belongs in a level" in screen_of(designer).complaint.text()
    assert (*state(), window.play_pane.session, shown_docks(designer)) == (*before, None, set())
    designer.keys("Esc")
    assert (commands["edit.undo"].isEnabled(), commands["edit.redo"].isEnabled()) == (True, False)
    designer.keys("Del")
    assert [thing.type for thing in designer.document.level.objects] == ["start"]


def test_escape_shows_no_level_where_none_is_open(designer):
    designer.keys("Esc")
    assert (designer.window.start.is_shown, screen_of(designer).back.isVisible()) == (True, False)


def test_closing_the_last_level_comes_back_to_it_and_lists_that_level(launch, tmp_path):
    rw.save_level(level(), file := tmp_path / "loose.rope.json")
    designer = launch(file)
    designer.keys("Ctrl+W")
    click(screen_of(designer).recent[file])
    assert ([each.path for each in designer.window.workspace.documents], designer.tab.isVisible()) == ([file], True)


def test_choosing_the_level_that_is_open_already_shows_it(launch, tmp_path):
    designer = launch(project := make_project(tmp_path / "game", "a"))
    designer.keys("Ctrl+Shift+O")
    click(screen_of(designer).recent[project])
    assert (designer.tab.isVisible(), designer.window.workspace.count()) == (True, 1)


def test_quitting_from_it_shows_the_level_that_is_asked_about_and_keeps_the_layout(edit, launch, dialogs):
    designer = edit()
    designer.keys("G")
    designer.click((300, 300))
    docks = shown_docks(designer)
    designer.keys("Ctrl+Shift+O")
    dialogs.answers = ["Cancel"]
    assert (designer.window.close(), designer.tab.isVisible()) == (False, True)
    launch(has_start_screen=True).window.close()
    assert shown_docks(launch()) == docks


def test_recent_projects_come_first_by_title_and_missing_ones_can_be_dropped(launch, qtbot, dialogs, tmp_path):
    game = make_project(tmp_path / "game", "a", title="<b>Knots</b> & Co")
    rw.save_level(level(), loose := tmp_path / "loose.rope.json")
    gone, lost = (tmp_path / name / f"{name}.project.json" for name in ("gone", "lost"))
    # The list is stored as the last release stored it.
    Preferences().set("files/recent", [str(each) for each in (loose, game.with_name("a.rope.json"), gone, lost, game)])
    designer = launch(has_start_screen=True)
    titles = ["gone (not found)", "lost (not found)", "<b>Knots</b> & Co", "loose"]
    qtbot.waitUntil(lambda: recent_titles(designer) == titles, timeout=PATIENCE)
    click(screen_of(designer).recent[gone])
    assert dialogs.shown[0].startswith("gone.project.json could not be opened.")
    screen_of(designer).recent[lost].setFocus()
    designer.keys("Del")
    assert list(screen_of(designer).recent) == [game, loose]


def test_saving_many_levels_does_not_push_a_project_off_the_list(launch, tmp_path):
    preferences, project = Preferences(), tmp_path / "a.project.json"
    for path in (project, *(tmp_path / f"{number}.rope.json" for number in range(30))):
        preferences.note_file(path)
    assert (preferences.recent_files[-1], len(preferences.recent_files)) == (project, 11)


def test_every_example_is_pictured_under_its_own_title(designer, qtbot):
    qtbot.waitUntil(lambda: all(card.shown for card in screen_of(designer).examples), timeout=PATIENCE)
    for example in EXAMPLES:
        assert example.title == load_project(example.file).title


def test_the_arrow_keys_and_tab_reach_every_card(designer):
    screen = screen_of(designer)
    visited = []
    for key in ("Down", "Right", "Up", "Right", "Right", "Right"):
        designer.keys(key)
        visited.append(QApplication.focusWidget())
    assert visited == [*screen.examples[:2], *screen.templates[1:], screen.guide, screen.welcome]
    screen.templates[0].setFocus(Qt.FocusReason.TabFocusReason)
    designer.keys(*["Tab"] * 9, "Space")
    assert designer.document.settings.name == "Welcome"


def test_no_panel_comes_back_after_leaving_full_screen_for_it(edit, qtbot):
    designer = edit()
    designer.keys("F5", "F11")
    designer.window.commands["file.start"].trigger()
    qtbot.wait(400)
    assert (shown_docks(designer), screen_of(designer).isVisible()) == (set(), True)


@pytest.mark.parametrize("width", [640, 899, 900, 1024, 1366])
def test_the_start_screen_never_scrolls_sideways(designer, qtbot, width):
    screen = screen_of(designer)
    designer.window.resize(width, 600)
    qtbot.waitUntil(lambda: screen.widget().width() == screen.viewport().width())
    assert (designer.window.width(), screen.horizontalScrollBar().maximum()) == (width, 0)
    widths = [card.width() for card in (*screen.templates, screen.guide, *screen.examples)]
    assert max(widths) - min(widths) <= 1
