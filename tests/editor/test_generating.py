"""Picking a generated level from its sheet."""

import pytest

import ropewright as rw
from ropewright_editor.files.generate_dialog import GenerateDialog
from ropewright_editor.files.new_level import NewLevelDialog
from support.projects import PATIENCE, listed, make_project, marks, run_line


def titles(dialog):
    return [dialog.sheet.item(row).text() for row in range(dialog.sheet.count())]


@pytest.fixture
def pick(qtbot, monkeypatch):
    """Has the second level of the easiest sheet taken with this button."""

    def choose(dialog, verb):
        dialog.difficulty.setCurrentIndex(0)
        qtbot.waitUntil(lambda: "Seed 2" in titles(dialog), timeout=PATIENCE)
        dialog.sheet.setCurrentRow(1)
        dialog.buttons[verb].click()
        return dialog.result()

    return lambda verb: monkeypatch.setattr(GenerateDialog, "exec", lambda dialog: choose(dialog, verb))


@pytest.mark.parametrize(("command", "verb"), [("solve.generate", "Open"), ("file.new", "Choose")])
def test_a_picked_level_opens_with_its_winning_run(launch, qtbot, monkeypatch, children, pick, command, verb):
    monkeypatch.setattr(NewLevelDialog, "exec", lambda dialog: dialog.generate.click() or dialog.result())
    designer = launch()
    pick(verb)
    designer.window.commands[command].trigger()
    assert designer.document.level == rw.generate_level("leash", 1, 2)[0]
    assert run_line(qtbot, designer).startswith("Winning run (not saved yet): still wins")
    qtbot.waitUntil(lambda: all(each.returncode is not None for each in children))


def test_a_level_that_is_added_to_the_project_is_proved(launch, qtbot, pick, tmp_path):
    designer = launch(project := make_project(tmp_path / "game", "a"))
    pick("Add to Project")
    designer.window.commands["solve.generate"].trigger()
    assert (listed(project), marks(qtbot, designer)) == (["a", "leash-1-seed-2"], ["unproved", "proved"])


def test_more_goes_on_from_where_the_sheet_was_stopped(launch, qtbot):
    dialog = GenerateDialog(launch().window, "Open")
    dialog.difficulty.setCurrentIndex(0)
    dialog.stop.click()
    assert (titles(dialog), dialog.buttons["Open"].isEnabled()) == ([], False)
    for _ in range(2):
        dialog.more.click()
        qtbot.waitUntil(lambda: dialog.job.task is None, timeout=PATIENCE)
    assert titles(dialog) == [f"Seed {seed}" for seed in range(1, 25)]
