"""Review Level, and a project's difficulty curve."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import ropewright as rw
from ropewright_editor.document.transforms import altered
from ropewright_editor.jobs.searches import CAVEAT
from ropewright_editor.playtest.level_runs import LevelRuns
from support.levels import level, rect, switch
from support.projects import PATIENCE, WIN, make_project, run_line, walk_to_the_goal

GOAL = rw.Goal(id="exit", x=600, y=100)
LEAKY = rect(400, 0, 20, 200, "door", open_when=["a"]), switch(100, 500, "a", "lever"), GOAL
BY_THE_LEVER = [rw.Input(to=point, ticks=150) for point in ((100, 500), (100, 100), (600, 100))]
NARROW = rect(300, 0, 200, 600, "rock", deadly=True), rw.Corridor(id="c", points=[(200, 100), (550, 100)], width=24)


def reviewed(designer, qtbot):
    designer.keys("Ctrl+Shift+Return")
    qtbot.waitUntil(lambda: designer.window.reviews.current.job.task is None, timeout=PATIENCE)
    return designer.window.reviews.panel


def rows(panel):
    return [panel.list.item(row).text() for row in range(panel.list.count())]


def test_a_shortcut_past_the_kept_run_is_selected_and_played_but_never_kept(launch, qtbot, tmp_path):
    rw.save_level(level(*LEAKY, size=(700, 600), speed=240), file := tmp_path / "a.rope.json")
    rw.save_run(BY_THE_LEVER, tmp_path / "a.run.json")
    designer = launch(file)
    panel = reviewed(designer, qtbot)
    assert (panel.state.text(), panel.caveat.isVisible()) == ("The intended win is a.run.json.", True)
    assert rows(panel)[0].startswith("Shortcut: it can be won without touching switch lever")
    (tmp_path / "a.run.json").unlink()
    QTest.mouseClick(
        panel.list.viewport(), Qt.MouseButton.LeftButton, pos=panel.list.visualItemRect(panel.list.item(0)).center()
    )
    state = designer.tick(1000)
    assert (designer.document.selection, state.status, state.signals) == (("lever",), "won", ())
    assert (run_line(qtbot, designer)[:5], (tmp_path / "a.run.json").exists()) == ("Run 1", False)


def test_the_intended_run_is_the_pinned_one_or_else_the_designers_last_win(edit, qtbot):
    designer = edit(rw.Goal(id="exit", x=180, y=100))
    designer.window.play_pane.play_run(WIN, is_exhibit=True)
    designer.tick(100)
    assert reviewed(designer, qtbot).state.text().startswith("Win the level yourself")
    designer.keys("F5")
    walk_to_the_goal(designer)
    assert reviewed(designer, qtbot).state.text() == "The intended win is your run 2."
    designer.tab.part(LevelRuns).pin(designer.tab.part(LevelRuns).recordings[1])
    assert reviewed(designer, qtbot).state.text() == "The intended win is the pinned run."


def test_the_bots_deaths_are_mapped_until_an_edit_makes_the_review_stale(edit, qtbot):
    designer = edit(*NARROW, GOAL, radius=4, speed=None)
    panel, overlay = reviewed(designer, qtbot), designer.tab.canvas.overlay
    assert "the bot wins" in panel.parts.text()
    assert {290 < x < 510 for x, _ in overlay.bot_deaths.layers[0].places} == {True}
    for is_shown in (False, True):
        panel.deaths.click()
        assert bool(overlay.bot_deaths.layers) == is_shown
    designer.document.add("Add", [rect(20, 500, 9, 9)])
    assert (panel.state.text().startswith("Out of date"), overlay.bot_deaths.layers) == (True, ())
    designer.window.workspace.cycle(1)
    assert (panel.difficulty.text(), rows(panel)) == ("Not rated", [])


def test_an_edit_stops_a_review_and_an_error_is_told(edit, qtbot):
    designer = edit(GOAL)
    designer.keys("Ctrl+Shift+Return")
    designer.document.add("Add", [rect(90, 90, 40, 40, "box")])
    assert designer.window.reviews.panel.state.text().startswith("The review was stopped")
    assert reviewed(designer, qtbot).state.text().startswith("Not reviewed: cannot be played")


def curve(designer, qtbot):
    """Each level's score and whether it is stale, once nothing more is being worked out."""
    projects = designer.window.projects
    projects.watch.look()
    difficulties = projects.difficulties
    qtbot.waitUntil(lambda: not (difficulties.job.task or difficulties._queue.backlog), timeout=PATIENCE)
    return [(point.rating.difficulty, point.is_stale) for _, point in projects.curve.plot.points]


def test_the_curve_rates_only_what_has_changed(launch, qtbot, tmp_path):
    project = make_project(tmp_path / "game", proved="a")
    rw.save_level(level(*NARROW, GOAL, size=(700, 600), radius=4), project.parent / "b.rope.json")
    (project.parent / "c.rope.json").unlink()
    designer = launch(project, project.parent / "b.rope.json")
    box, begun = designer.window.projects.curve, []
    assert not box.isVisible()
    designer.window.commands["project.rate"].trigger()
    easy, hard, broken = first = curve(designer, qtbot)
    assert (easy, hard[0] > 1.2, hard[1], broken[0], box.caveat.shown_text() == CAVEAT) == (
        (1, False),
        True,
        False,
        None,
        True,
    )
    document = designer.document
    document.commit("Rename", settings=altered(document.settings, name="It plays the same"))
    assert curve(designer, qtbot) == first
    document.commit("Widen", [altered(document.thing("c"), width=150)])
    assert curve(designer, qtbot)[1] == (hard[0], True)
    designer.window.projects.difficulties.job.progressed.connect(begun.append)
    box.rate.click()
    assert curve(designer, qtbot)[1] == (pytest.approx(1, abs=0.1), False)
    assert begun[::2] == [project.parent / "b.rope.json"]
    designer.keys("Ctrl+Z")
    assert curve(designer, qtbot) == first
    QTest.mouseClick(box.plot, Qt.MouseButton.LeftButton, pos=box.plot.spot(0, 3).toPoint())
    assert designer.window.projects.panel.place == 0
    designer.window.commands["project.close"].trigger()
    assert not box.isVisible()


def test_closing_the_curves_strip_stops_the_rating(launch, tmp_path):
    window = launch(make_project(tmp_path / "game")).window
    window.commands["project.rate"].trigger()
    box, difficulties = window.projects.curve, window.projects.difficulties
    assert (box.isVisible(), window.dockWidgetArea(box.parent())) == (True, Qt.DockWidgetArea.BottomDockWidgetArea)
    box.parent().close()
    assert (difficulties.is_wanted, difficulties.job.task) == (False, None)
