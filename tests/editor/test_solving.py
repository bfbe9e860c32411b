import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import ropewright as rw
from ropewright._api.projects import wins
from ropewright_editor.background import Analysis
from ropewright_editor.cli import main
from ropewright_editor.document.document import Document
from ropewright_editor.inspector.record_dialog import RecordDialog
from ropewright_editor.problems.panel import ProblemList
from support.levels import level, rect
from support.puzzles import stored
from support.starting import open_example

GOAL = rw.Goal(id="exit", x=528, y=100)
GUARD = rw.Orb(id="o", x=528, y=100, radius=90)
PATIENCE = 60_000  # ms


def bar_text(designer, qtbot):
    label = designer.tab.solver_bar.label
    qtbot.waitUntil(lambda: not label.text().startswith("Solving"), timeout=PATIENCE)
    return label.text()


@pytest.mark.parametrize(
    ("things", "length", "flags", "verdict", "status"),
    [
        ([], 500, [], "solved", 0),
        ([], 300, ["--route-only"], "route", 0),
        ([], 300, [], "impossible", 1),
        ([GUARD], 500, ["--budget", "0,3"], "unknown", 3),
    ],
)
def test_the_verb(tmp_path, capsys, things, length, flags, verdict, status):
    file, run = str(tmp_path / "l.rope.json"), tmp_path / "l.run.json"
    rw.save_level(level(GOAL, *things, anchor=(100, 100), length=length, speed=240), file)
    assert main(["solve", file, "--run", str(run), *flags]) == status
    answer = json.loads(capsys.readouterr().out)
    assert (answer["verdict"], answer["route_length"], answer["rope_needed"]) == (verdict, 400, 400)
    assert run.exists() == (verdict == "solved")
    assert not run.exists() or main(["replay", file, str(run), "--expect", "won"]) == 0


def test_solve_draws_the_route_and_plays_it_until_the_level_changes(edit, qtbot):
    designer = edit(GOAL, anchor=(100, 100))
    designer.keys("Ctrl+Return")
    assert bar_text(designer, qtbot).endswith("It needs 400 px of rope; no less can win.")
    assert designer.tab.canvas.overlay.route == ((100, 100), (500, 100))
    assert designer.tick(300).status == "won"
    designer.document.add("Add", [rect(300, 300, 9, 9)])
    assert (designer.tab.canvas.overlay.route, designer.tab.solver_bar.isVisible()) == ((), False)


@pytest.mark.parametrize("by_key", [False, True])
def test_a_search_reports_progress_and_can_be_cancelled(edit, qtbot, children, by_key):
    designer = edit(GOAL, GUARD)
    designer.keys("Ctrl+Return")
    bar = designer.tab.solver_bar
    qtbot.waitUntil(lambda: "s of 30" in bar.label.text(), timeout=PATIENCE)
    QTest.keyClick(designer.tab.canvas, Qt.Key.Key_Escape) if by_key else bar.buttons["Cancel"].click()
    assert not bar.isVisible()
    qtbot.waitUntil(lambda: children[0].returncode is not None)


def test_a_level_with_errors_says_why_it_was_not_solved(edit, qtbot):
    designer = edit(GOAL, rect(90, 90, 40, 40, "box"))
    designer.keys("Ctrl+Return")
    assert bar_text(designer, qtbot) == "Not solved: cannot be played: the player at start overlaps rect box."


def test_fit_rope_sets_what_is_needed_plus_the_slack_in_one_step(edit, qtbot, monkeypatch):
    monkeypatch.setattr(RecordDialog, "exec", lambda dialog: dialog.form.editors["slack",].attempt(lambda: 25))
    designer = edit(GOAL, anchor=(100, 100), length=50)
    designer.window.commands["solve.fit"].trigger()
    assert bar_text(designer, qtbot).startswith("The rope is now 425 px.")
    assert (designer.document.level.rope.length, designer.document.history.count()) == (425, 1)


def test_fit_rope_keeps_a_rope_that_cannot_cross_and_mends_one_too_short_to_start(edit, qtbot, monkeypatch):
    monkeypatch.setattr(RecordDialog, "exec", lambda _: True)
    designer = edit(GOAL, anchor=(50, 100), length=10, can_cross=False)
    designer.window.commands["solve.fit"].trigger()
    assert bar_text(designer, qtbot) == "The rope is now 490 px. The least found to win is 450 px; no less can win."
    assert designer.document.level.rope == rw.RopeSettings(length=490, can_cross=False)


def test_fit_rope_says_when_its_slack_lets_a_simpler_route_win(launch, qtbot, monkeypatch):
    monkeypatch.setattr(RecordDialog, "exec", lambda dialog: dialog.form.editors["slack",].attempt(lambda: 200))
    designer = launch(document=Document(stored("fetch-and-unwind")))
    designer.window.commands["solve.fit"].trigger()
    assert "This slack lets a simpler route win" in bar_text(designer, qtbot)
    assert designer.document.level.rope.length == pytest.approx(792 + 200, abs=3)
    least, bar = designer.tick(3000), designer.tab.solver_bar
    play, use = bar.buttons.values()
    play.click()
    simpler = designer.tick(3000)
    assert (least.status, simpler.status, simpler.tick < least.tick) == ("won", "won", True)
    run = designer.window.play_pane.session.recording.run()
    use.click()
    assert (792 < designer.document.level.rope.length < 975, bar.buttons) == (True, {})
    assert (designer.tick(3000).status, wins(designer.document.level, run)) == ("won", False)


def test_the_reach_overlay_and_problems_follow_edits(edit, qtbot):
    designer = edit(GOAL, anchor=(100, 100), length=300)

    def seen():
        qtbot.waitUntil(lambda: not any(each.task for each in designer.window.findChildren(Analysis)))
        image = designer.tab.canvas.viewport().grab().toImage()
        shaded = [image.pixelColor(designer.screen_point((x, 150)).toPoint()).green() > 45 for x in (250, 450)]
        return shaded, [problem.code for problem in designer.tab.part(ProblemList).listed]

    assert seen() == ([False, False], ["out-of-reach"])
    designer.keys("Ctrl+R")
    assert seen() == ([True, False], ["out-of-reach"])
    designer.type_into("rope.length", "500")
    assert seen() == ([True, True], [])


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Enough Rope", "Short leash"),
        ("Clockwork", "Beat the clock"),
        ("Pearl Diver", "Fire coral"),
        ("Trickle Charge", "Good neighbours"),
    ],
)
def test_a_level_of_an_example_opens_as_a_copy(launch, title, name):
    designer = launch()
    open_example(designer, title)
    designer.window.files.open(designer.window.projects.current.levels[1])
    QApplication.processEvents()
    assert (designer.document.title, designer.document.path) == (name, None)
    assert rw.check_level(designer.document.level) == []  # a copy still finds its prefabs, images and kinds
