"""Keeping winning runs, and playing a project from level to level."""

import pytest
from PySide6.QtCore import Qt

import ropewright as rw
from ropewright_editor.document.document import Document
from ropewright_editor.files.naming_dialog import NamingDialog
from support.levels import rect
from support.projects import (
    PATIENCE,
    WIN,
    add_wall,
    choose,
    contents,
    errand,
    make_project,
    marks,
    offered,
    walk_to_the_goal,
)

STALE = [rw.Input(ticks=2)]


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "game"


@pytest.fixture(autouse=True)
def no_lingering(monkeypatch):
    """Tests say when the pause after a win is over."""
    monkeypatch.setattr("ropewright_editor.project.play._LINGER_MS", 10**9)


def win(designer):
    designer.keys("F5")
    walk_to_the_goal(designer)


def wins_on_disk(folder, name):
    game = rw.Game(rw.load_level(folder / f"{name}.rope.json"))
    list(game.play(rw.load_run(folder / f"{name}.run.json")))
    return game.status == "won"


def linger(designer):
    timer = designer.window.projects.play._lingering
    assert timer.isActive()
    timer.timeout.emit()


def heading(designer):
    bar = designer.window.projects.play.bar
    return None if bar.isHidden() else bar.label.text()


def test_a_win_in_the_pane_is_kept_only_when_asked(launch, qtbot, folder):
    designer = launch(make_project(folder, "a"))
    win(designer)
    assert (offered(qtbot, designer), marks(qtbot, designer)) == (["Keep Run"], ["unproved"])
    designer.keys("Ctrl+K")
    assert (offered(qtbot, designer), marks(qtbot, designer), wins_on_disk(folder, "a")) == ([], ["proved"], True)
    win(designer)
    assert (offered(qtbot, designer), designer.window.commands["run.keep"].isEnabled()) == ([], False)


def test_the_solvers_win_is_offered(launch, qtbot, folder):
    designer = launch(make_project(folder, "a"))
    designer.keys("Ctrl+Return")
    qtbot.waitUntil(lambda: designer.window.play_pane.session is not None, timeout=PATIENCE)
    designer.tick(200)
    assert offered(qtbot, designer) == ["Keep Run"]
    designer.tab.proof_bar.buttons["Keep Run"].click()
    assert marks(qtbot, designer) == ["proved"]


def test_the_offer_stands_while_the_run_wins_and_saves_the_level_with_it(launch, qtbot, folder):
    designer = launch(make_project(folder, "a"))
    win(designer)
    designer.keys("F8")
    add_wall(designer, (120, 40), (160, 160))
    assert offered(qtbot, designer) == []
    designer.keys("Ctrl+Z")
    add_wall(designer)
    assert offered(qtbot, designer) == ["Save and Keep Run"]
    designer.keys("Ctrl+K")
    assert (len(rw.load_level(folder / "a.rope.json").objects), wins_on_disk(folder, "a")) == (3, True)


def test_a_win_that_needed_help_proves_nothing(launch, qtbot, folder):
    make_project(folder, "a")
    rw.save_level(errand("A", rw.Orb(id="orb", x=140, y=100)), folder / "a.rope.json")
    designer = launch(folder / "a.rope.json")
    designer.keys("F4")
    win(designer)
    assert (offered(qtbot, designer), "does not prove the level" in designer.hint) == ([], True)


def test_a_win_across_a_live_edit_counts_if_it_wins_in_the_level_as_it_is(launch, qtbot, folder):
    designer = launch(make_project(folder, "a"))
    designer.keys("F5")
    designer.tick(5)
    add_wall(designer)
    designer.window.play_pane.catch_up()
    walk_to_the_goal(designer)
    assert offered(qtbot, designer) == ["Save and Keep Run"]


def test_an_older_run_is_replaced_only_with_a_warning(launch, qtbot, folder):
    path = make_project(folder, "a")
    rw.save_run(STALE, folder / "a.run.json")
    designer = launch(path)
    win(designer)
    assert offered(qtbot, designer) == ["Replace Run"]
    assert "a.run.json now ends at 0.0 s without a win" in designer.tab.proof_bar.label.text()
    designer.keys("Ctrl+K")
    assert wins_on_disk(folder, "a")


def test_a_proof_that_came_meanwhile_is_not_replaced(launch, qtbot, folder):
    path = make_project(folder, "a")
    rw.save_run(STALE, folder / "a.run.json")
    designer = launch(path)
    win(designer)
    assert offered(qtbot, designer) == ["Replace Run"]
    rw.save_run(WIN, folder / "a.run.json")
    designer.keys("Ctrl+K")
    assert rw.load_run(folder / "a.run.json") == WIN


def test_a_run_is_not_kept_beside_another_programs_version_of_the_level(launch, dialogs, qtbot, folder):
    designer = launch(make_project(folder, "a"))
    win(designer)
    assert offered(qtbot, designer) == ["Keep Run"]
    rw.save_level(errand("A", rect(120, 40, 40, 120)), folder / "a.rope.json")
    before, dialogs.answers = contents(folder), ["Cancel"]
    designer.keys("Ctrl+K")
    assert (contents(folder), "changed by another program" in dialogs.shown[0]) == (before, True)


def test_a_run_that_cannot_be_written_is_still_offered(launch, dialogs, qtbot, folder):
    path = make_project(folder, "a")
    rw.save_run(STALE, folder / "a.run.json")
    (folder / "a.run.json").chmod(0o444)
    designer = launch(path)
    win(designer)
    offered(qtbot, designer)
    designer.keys("Ctrl+K")
    assert ("read-only" in dialogs.shown[0], offered(qtbot, designer)) == (True, ["Replace Run"])


def test_an_untitled_level_is_saved_first(launch, dialogs, qtbot, tmp_path):
    designer = launch(document=Document(errand()))
    win(designer)
    assert offered(qtbot, designer) == ["Save and Keep Run"]
    dialogs.answers = [tmp_path / "new"]
    designer.keys("Ctrl+K")
    assert wins_on_disk(tmp_path, "new")


def test_save_as_offers_to_bring_the_run_along(launch, dialogs, qtbot, folder):
    designer = launch(make_project(folder, "a", proved="a"))
    dialogs.answers = [folder / "new"]
    designer.keys("Ctrl+Shift+S")
    assert offered(qtbot, designer) == ["Keep Run"]
    designer.keys("Ctrl+K")
    assert rw.load_run(folder / "new.run.json") == rw.load_run(folder / "a.run.json") == WIN


def test_play_project_goes_from_win_to_win_past_broken_levels_and_keeps_the_runs(launch, qtbot, folder):
    path = make_project(folder, "abcde", proved="c")
    (folder / "b.rope.json").unlink()
    rw.save_level(rw.Level(size=(100, 100)), folder / "d.rope.json")
    rw.save_run(STALE, folder / "e.run.json")
    designer, headings = launch(path), []
    designer.keys("Ctrl+F5")
    for _ in range(3):
        headings.append(heading(designer).partition(" Left")[0])
        walk_to_the_goal(designer)
        offered(qtbot, designer)
        linger(designer)
    assert headings == ["Level 1 of 5: A.", "Level 3 of 5: C.", "Level 5 of 5: E."]
    assert heading(designer) == (
        "The end. You won 3 of 3. Left out as broken: b.rope.json, d.rope.json. "
        "Keeping the runs would prove 2 levels, and replace 1 older run."
    )
    assert [tab.document.title for tab in designer.window.workspace.tabs] == ["a.rope.json", "e.rope.json"]
    designer.window.projects.play.bar.buttons["Keep Runs"].click()
    assert marks(qtbot, designer) == ["proved", "broken", "proved", "broken", "proved"]
    assert offered(qtbot, designer) == []


def test_the_ending_says_that_it_would_save_and_leaves_other_levels_alone(launch, qtbot, folder):
    path = make_project(folder, "a")
    rw.save_level(errand(), folder / "other.rope.json")
    designer = launch(folder / "other.rope.json")
    win(designer)
    offered(qtbot, designer)
    designer.window.files.open(path)
    add_wall(designer)
    designer.keys("Ctrl+F5")
    walk_to_the_goal(designer)
    designer.keys("Ctrl+F6")
    offered(qtbot, designer)
    designer.window.projects.play.bar.buttons["Save and Keep Run"].click()
    assert (wins_on_disk(folder, "a"), designer.document.is_modified) == (True, False)
    assert not (folder / "other.run.json").exists()


def test_skipping_the_last_level_pauses_it(launch, folder):
    designer = launch(make_project(folder, "ab"))
    choose(designer, 1)
    designer.window.commands["project.play_here"].trigger()
    designer.keys("Ctrl+F6")
    assert (heading(designer), designer.window.play_pane.is_running) == ("The end. You won 0 of 1.", False)
    designer.window.projects.play.bar.buttons["Play Again"].click()
    assert heading(designer) == "Level 1 of 2: A."


def test_a_designer_who_rewinds_or_restarts_stays_in_the_level(launch, qtbot, folder):
    designer = launch(make_project(folder, "ab"))
    designer.keys("Ctrl+F5")
    for keys in ("Shift+F6", "F5"):
        win(designer)
        designer.keys(keys)
        qtbot.wait(1)
        linger(designer)
        assert heading(designer) == "Level 1 of 2: A."


def test_a_level_edited_during_play_project_stays_open(launch, folder):
    designer = launch(make_project(folder))
    designer.keys("Ctrl+F5", "Ctrl+F6")
    add_wall(designer)
    designer.keys("Ctrl+F6")
    assert [tab.document.is_modified for tab in designer.window.workspace.tabs] == [False, True, False]


def test_a_level_begun_in_a_tall_pane_leaves_the_game_its_room_in_a_short_one(launch, qtbot, folder):
    designer = launch(make_project(folder))
    pane = designer.window.play_pane
    designer.keys("Ctrl+F5")
    tall = pane.plots.height()
    designer.window.resizeDocks([pane.parent()], [520], Qt.Orientation.Vertical)
    qtbot.waitUntil(lambda: pane.plots.height() < tall)
    assert pane.view.height() > pane.plots.height()


def test_play_project_follows_its_level_in_the_list(launch, folder):
    designer = launch(make_project(folder))
    designer.keys("Ctrl+F5")
    designer.window.commands["level.later"].trigger()
    assert heading(designer) == "Level 2 of 3: A."
    designer.keys("Ctrl+F6")
    assert heading(designer) == "Level 3 of 3: C."


def test_play_project_goes_on_when_its_level_is_renamed(launch, qtbot, folder, monkeypatch):
    monkeypatch.setattr(NamingDialog, "run", lambda _: ("Well", folder / "well.rope.json"))
    designer = launch(make_project(folder))
    designer.keys("Ctrl+F5")
    designer.window.commands["level.rename"].trigger()
    qtbot.waitUntil(lambda: heading(designer) == "Level 1 of 3: Well.")
    designer.keys("Ctrl+F6")
    assert heading(designer) == "Level 2 of 3: B."


@pytest.mark.parametrize("command", ["play.stop", "file.close", "file.next", "project.close", "level.remove"])
def test_play_project_ends_when_the_designer_turns_to_something_else(launch, qtbot, folder, command):
    designer = launch(make_project(folder))
    designer.keys("Ctrl+F5", "Ctrl+F6")
    designer.window.commands[command].trigger()
    qtbot.waitUntil(lambda: heading(designer) is None)
    assert not designer.window.commands["project.skip"].isEnabled()
