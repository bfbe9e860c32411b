"""Searches run in a child process, which sees what the designer sees and never outlives the editor."""

import subprocess
import sys
from functools import partial

import pytest

import ropewright as rw
from ropewright._model.assets import Assets
from ropewright._model.level import with_assets
from ropewright_editor.jobs import child
from ropewright_editor.jobs.child import in_child, worker_command
from support.levels import level, rect
from support.projects import PATIENCE

HOPELESS = rw.Goal(id="exit", x=528, y=100), rw.Orb(id="o", x=528, y=100, radius=90)
# The child shares this script's stderr, which therefore stays open for as long as either lives.
ORPHANING = """
import functools, ropewright as rw
from ropewright_editor.jobs.child import in_child
things = rw.Start(id="s", x=9, y=9), rw.Goal(id="g", x=500, y=100), rw.Orb(id="o", x=500, y=100, radius=90)
work = functools.partial(rw.solve, rw.Level(size=(999, 999), objects=things), budget=100)
in_child(work, lambda news: print(news, flush=True))
"""


def test_a_bundle_starts_itself(monkeypatch):
    assert worker_command() == [sys.executable, "-P", "-m", "ropewright_editor", "--worker"]
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert worker_command() == [sys.executable, "--worker"]


def test_a_level_arrives_with_prefabs_that_are_on_no_disk():
    wall = rw.Level(size=(99, 99), prefab=True, objects=(rect(0, -2000, 20, 4000),))
    assets = Assets(prefabs={"wall.rope.json": wall})
    assets.memo["half made"] = lambda: "this cannot be pickled"
    scene = level(HOPELESS[0], rw.Instance(id="i", x=300, y=0, prefab="wall.rope.json"))
    assert in_child(partial(rw.solve, with_assets(scene, assets)), print).verdict == "impossible"


def test_a_child_that_dies_or_cannot_start_is_reported(monkeypatch, tmp_path):
    for command, words in (([sys.executable, "-c", ""], "without an answer"), ([tmp_path / "gone"], "be started")):
        monkeypatch.setattr(child, "worker_command", command.copy)
        with pytest.raises(rw.LevelError, match=words):
            in_child(partial(rw.solve, level(*HOPELESS)), print)


def test_a_fault_in_the_work_is_reported():
    with pytest.raises(rw.LevelError, match=r"unexpected error \(TypeError"):
        in_child(rw.solve, print)


def test_the_child_ends_when_the_editor_is_killed():
    with subprocess.Popen([sys.executable, "-c", ORPHANING], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as editor:
        assert b"s of 100" in editor.stdout.readline()
        editor.kill()
        assert editor.communicate(timeout=20)[1] == b""


@pytest.mark.parametrize("closed", ["file.close", "file.quit"])
def test_closing_a_level_or_the_window_ends_its_child(edit, qtbot, children, closed):
    designer = edit(*HOPELESS)
    designer.keys("Ctrl+Shift+Return")
    qtbot.waitUntil(lambda: "s of" in designer.window.reviews.panel.state.text(), timeout=PATIENCE)
    designer.window.commands[closed].trigger()
    qtbot.waitUntil(lambda: children[0].returncode is not None)
