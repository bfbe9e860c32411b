"""Keeping winning runs, and playing a project from level to level."""

from pathlib import Path

import pytest

import ropewright as rw
from ropewright._api.projects import run_path_for
from ropewright_editor.document.document import Document
from ropewright_editor.files.naming_dialog import NamingDialog
from ropewright_editor.look.notices import Notice
from ropewright_editor.playtest.level_runs import LevelRuns
from support.designer import LEFT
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
    run_line,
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


def win_by_a_detour(designer):
    designer.keys("F5")
    for point in ((100, 240), (180, 240), (180, 100)):
        designer.point_in_pane(point, LEFT)
        state = designer.tick(60)
    assert state.status == "won"


def bar_the_way(designer):
    designer.document.add("Add", [rect(130, 40, 20, 120)])


def notices_in_sight(designer):
    return [notice.label.text() for notice in designer.tab.findChildren(Notice) if notice.isVisible()]


def test_the_first_win_is_stored_without_a_question_and_is_drawn_after_a_restart(launch, dialogs, qtbot, folder):
    designer = launch(path := make_project(folder, "a"))
    assert run_line(qtbot, designer) == ""
    win_by_a_detour(designer)
    line, files = run_line(qtbot, designer), contents(folder)
    assert (marks(qtbot, designer), notices_in_sight(designer), dialogs.shown) == (["proved"], [], [])
    win(designer)
    assert (run_line(qtbot, designer), contents(folder)) == (line, files)
    later = launch(path)
    assert run_line(qtbot, later) == line == "Winning run: still wins in 2.5 s"
    assert later.tab.canvas.overlay.trail.end == designer.tab.canvas.overlay.trail.end


def test_the_winning_run_replays_with_no_game_running_and_is_no_new_run(launch, qtbot, folder):
    designer = launch(make_project(folder, "a", proved="a"))
    run_line(qtbot, designer)
    designer.keys("F9")
    runs = designer.window.play_pane.transport.runs
    assert (designer.tick(200).status, runs.count(), runs.currentText()) == ("won", 1, "Winning run")


def test_the_solvers_win_is_stored_and_has_one_notice(launch, qtbot, folder):
    designer = launch(make_project(folder, "a"))
    designer.keys("Ctrl+Return")
    qtbot.waitUntil(lambda: designer.window.play_pane.session is not None, timeout=PATIENCE)
    run_line(qtbot, designer)
    assert (marks(qtbot, designer), len(notices_in_sight(designer))) == (["proved"], 1)


def test_only_the_latest_notice_is_in_sight_and_an_earlier_one_comes_back(edit):
    designer = edit()
    for notice, text in ((designer.tab.notice, "First"), (designer.tab.remark, "Next"), (designer.tab.notice, "First")):
        notice.say(text, {})
    assert notices_in_sight(designer) == ["Next"]
    designer.tab.remark.dismissed.emit()
    assert notices_in_sight(designer) == ["First"]


@pytest.mark.parametrize("ending", ["save", "close and save", "quit and save", "close and discard"])
def test_a_win_of_unsaved_edits_waits_for_the_save(launch, dialogs, qtbot, folder, ending):
    designer = launch(make_project(folder, "a", proved="a"))
    before = contents(folder)
    bar_the_way(designer)
    assert run_line(qtbot, designer) == "Winning run: no longer wins"
    win_by_a_detour(designer)
    assert (run_line(qtbot, designer)[:39], contents(folder)) == ("Winning run (not saved yet): still wins", before)
    dialogs.answers = [ending.split()[-1].capitalize()] * (ending != "save")
    if ending == "quit and save":
        designer.window.close()
    else:
        designer.window.commands["file." + ending.split()[0]].trigger()
        qtbot.waitUntil(lambda: designer.window.run_keeper.is_settled, timeout=PATIENCE)
    assert (wins_on_disk(folder, "a"), contents(folder) == before) == (True, "discard" in ending)
    assert contents(folder).keys() == before.keys()


def test_an_undo_brings_back_the_run_that_was_replaced(launch, qtbot, folder):
    designer = launch(make_project(folder, "a", proved="a"))
    designer.document.commit("Move", [rw.Goal(id="goal", x=100, y=200)])
    designer.keys("Ctrl+S", "F5")
    designer.point_in_pane((100, 200), LEFT)
    designer.tick(60)
    run_line(qtbot, designer)
    assert wins_on_disk(folder, "a")
    designer.keys("F8", "Ctrl+Z", "Ctrl+S")
    assert (run_line(qtbot, designer)[:23], rw.load_run(folder / "a.run.json")) == ("Winning run: still wins", WIN)


def test_a_win_that_needed_help_proves_nothing_until_an_edit_makes_it_true(launch, qtbot, folder):
    make_project(folder, "a")
    rw.save_level(errand("A", rw.Orb(id="orb", x=140, y=100)), folder / "a.rope.json")
    designer = launch(folder / "a.rope.json")
    designer.keys("F4")
    win(designer)
    assert run_line(qtbot, designer).startswith("Run 1 (the best so far): hit")
    assert ((folder / "a.run.json").exists(), "does not prove the level" in designer.hint) == (False, True)
    designer.document.commit("Delete", remove=["orb"])
    designer.keys("Ctrl+S")
    run_line(qtbot, designer)
    assert wins_on_disk(folder, "a")


@pytest.mark.parametrize("is_true", [True, False])
def test_a_win_across_a_live_edit_counts_only_if_its_inputs_win(launch, qtbot, folder, is_true):
    designer = launch(make_project(folder, "a"))
    designer.keys("F5")
    designer.point_in_pane((150, 100), LEFT)
    designer.tick(20)
    designer.document.add("Add", [rect(120, 40 if not is_true else 300, 5, 120)])
    designer.window.play_pane.catch_up()
    designer.keys("Ctrl+S")
    walk_to_the_goal(designer)
    assert run_line(qtbot, designer).startswith("Winning run") == (folder / "a.run.json").exists() == is_true


def test_a_stored_run_that_no_longer_wins_is_replaced(launch, qtbot, folder):
    path = make_project(folder, "a")
    rw.save_run(STALE, folder / "a.run.json")
    designer = launch(path)
    assert run_line(qtbot, designer) == "Winning run: no longer wins"
    win(designer)
    run_line(qtbot, designer)
    assert wins_on_disk(folder, "a")


@pytest.mark.parametrize("text", ["<<<<<<< HEAD", '{"format": "ropewright-run", "version": 99, "inputs": []}'])
def test_an_unreadable_run_is_replaced_only_on_request_and_then_backed_up(launch, qtbot, folder, text):
    designer = launch(make_project(folder, "a"))
    (file := folder / "a.run.json").write_text(text)
    win(designer)
    assert ("a.run.json cannot be read" in run_line(qtbot, designer), file.read_text()) == (True, text)
    designer.tab.part(LevelRuns).set_stored(None)  # The reading of the file may end after the verdict.
    assert "a.run.json cannot be read" in run_line(qtbot, designer)
    designer.keys("Ctrl+K")
    assert run_line(qtbot, designer).startswith("Winning run: still wins")
    assert (wins_on_disk(folder, "a"), (folder / "a.run.json.bak").read_text()) == (True, text)


def test_a_chosen_run_replaces_one_that_still_wins(launch, qtbot, folder):
    designer = launch(make_project(folder, "a", proved="a"))
    assert not designer.window.commands["run.choose"].isEnabled()
    win_by_a_detour(designer)
    designer.keys("Ctrl+K")
    assert run_line(qtbot, designer) == "Winning run: still wins in 2.5 s"
    assert (wins_on_disk(folder, "a"), rw.load_run(folder / "a.run.json") == WIN) == (True, False)


def test_a_run_that_an_edit_has_spoilt_cannot_be_chosen(launch, dialogs, folder):
    designer = launch(make_project(folder, "a"))
    win(designer)
    bar_the_way(designer)
    designer.keys("Ctrl+K")
    assert "does not win the level as it is" in dialogs.shown[0]


def test_a_winning_run_that_came_meanwhile_is_not_replaced(launch, qtbot, folder):
    designer = launch(make_project(folder, "a"))
    win_by_a_detour(designer)
    rw.save_run(WIN, folder / "a.run.json")
    run_line(qtbot, designer)
    assert rw.load_run(folder / "a.run.json") == WIN


def test_a_run_is_not_written_beside_another_programs_version_of_the_level(launch, qtbot, folder):
    designer = launch(make_project(folder, "a"))
    win(designer)
    rw.save_level(errand("A", rect(120, 40, 40, 120)), folder / "a.rope.json")
    run_line(qtbot, designer)
    assert not (folder / "a.run.json").exists()


def test_a_run_that_cannot_be_written_says_so_and_is_written_at_a_later_save(launch, dialogs, qtbot, folder):
    path = make_project(folder, "a")
    rw.save_run(STALE, folder / "a.run.json")
    (folder / "a.run.json").chmod(0o444)
    designer = launch(path)
    win(designer)
    assert run_line(qtbot, designer) == "The winning run is not saved: a.run.json: the file is read-only."
    (folder / "a.run.json").chmod(0o644)
    designer.keys("Ctrl+S")
    run_line(qtbot, designer)
    assert (wins_on_disk(folder, "a"), dialogs.shown) == (True, [])


def test_an_untitled_level_gets_its_run_when_it_is_saved(launch, dialogs, qtbot, tmp_path):
    designer = launch(document=Document(errand()))
    win(designer)
    assert run_line(qtbot, designer).startswith("Winning run (not saved yet)")
    dialogs.answers = [tmp_path / "new"]
    designer.keys("Ctrl+S")
    run_line(qtbot, designer)
    assert wins_on_disk(tmp_path, "new")


@pytest.mark.parametrize("is_bundled", [True, False])
def test_save_as_takes_the_run_along(launch, dialogs, qtbot, folder, is_bundled):
    make_project(folder, "a", proved="a")
    file = Path(__file__).parents[2] / "levels/12-finale.rope.json" if is_bundled else folder / "a.rope.json"
    designer = launch(file)
    assert run_line(qtbot, designer).startswith("Winning run: still wins")
    dialogs.answers = [folder / "new"]
    designer.keys("Ctrl+Shift+S")
    assert run_line(qtbot, designer).startswith("Winning run: still wins")
    assert rw.load_run(folder / "new.run.json") == rw.load_run(run_path_for(file))


@pytest.mark.parametrize("is_replaced", [False, True])
def test_a_switch_of_branches_brings_no_run_into_the_other_branch_until_a_save(launch, qtbot, folder, is_replaced):
    designer = launch(make_project(folder, "a", proved="a"))
    level, run = folder / "a.rope.json", folder / "a.run.json"
    first = level.read_bytes()
    run_line(qtbot, designer)
    if is_replaced:
        bar_the_way(designer)
        win_by_a_detour(designer)
        designer.window.commands["file.save"].trigger()
        run_line(qtbot, designer)
    for step in *[level.unlink] * (not is_replaced), run.unlink, lambda: level.write_bytes(first):
        step()
        designer.window.disk_watch.look()
        line = run_line(qtbot, designer)
    assert (line.startswith("Winning run (not saved yet): still wins"), run.exists()) == (True, False)
    designer.window.commands["file.save"].trigger()
    run_line(qtbot, designer)
    assert wins_on_disk(folder, "a")


@pytest.mark.parametrize(("own", "other"), [("a.json", "a.rope.json"), ("a.rope.json", "a.json")])
def test_the_run_of_another_level_with_the_same_stem_is_not_replaced(launch, qtbot, tmp_path, own, other):
    rw.save_level(errand(goal=(100, 180)), tmp_path / other)
    rw.save_run(theirs := [rw.Input(ticks=30, move=(0, 1))], tmp_path / "a.run.json")
    rw.save_level(errand(), tmp_path / own)
    win(designer := launch(tmp_path / own))
    assert f"a.run.json belongs to {other}" in run_line(qtbot, designer)
    assert rw.load_run(tmp_path / "a.run.json") == theirs


def test_a_waiting_run_follows_a_rename(launch, qtbot, folder, monkeypatch):
    monkeypatch.setattr(NamingDialog, "run", lambda _: ("A", folder / "well.rope.json"))
    designer = launch(make_project(folder, "a", proved="a"))
    bar_the_way(designer)
    win_by_a_detour(designer)
    designer.window.commands["level.rename"].trigger()
    designer.window.commands["file.save"].trigger()
    run_line(qtbot, designer)
    assert (wins_on_disk(folder, "well"), [file.name for file in folder.glob("*.run.json")]) == (
        True,
        ["well.run.json"],
    )


def test_play_project_goes_from_win_to_win_past_broken_levels_and_keeps_the_runs(launch, qtbot, folder):
    path = make_project(folder, "abcde", proved="a")
    (folder / "b.rope.json").unlink()
    rw.save_level(rw.Level(size=(100, 100)), folder / "d.rope.json")
    rw.save_run(STALE, folder / "e.run.json")
    designer, headings = launch(path), []
    designer.keys("Ctrl+F5")
    for _ in range(3):
        headings.append(heading(designer).partition(" Left")[0])
        walk_to_the_goal(designer)
        linger(designer)
    assert headings == ["Level 1 of 5: A.", "Level 3 of 5: C.", "Level 5 of 5: E."]
    assert heading(designer) == "The end. You won 3 of 3. Left out as broken: b.rope.json, d.rope.json."
    assert [tab.document.title for tab in designer.window.workspace.tabs] == ["a.rope.json", "e.rope.json"]
    run_line(qtbot, designer)
    assert marks(qtbot, designer) == ["proved", "broken", "proved", "broken", "proved"]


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
    path = make_project(folder)
    rw.save_level(errand("A", rw.Orb(id="orb", x=400, y=400)), folder / "a.rope.json")
    designer = launch(path)
    pane = designer.window.play_pane
    designer.keys("Ctrl+F5")
    tall = pane.plots.height()
    designer.window.resize(1600, 640)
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
