import json
import shutil
from pathlib import Path

import pytest

import ropewright as rw
from ropewright._formats.stored.project_file import Project, save_project
from ropewright_editor.cli import main
from support.levels import level, rect

GOAL = rw.Goal(id="goal", x=300, y=100)


@pytest.fixture
def check(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game").mkdir()
    for name, objects in {"proved": (), "unproved": (), "buried": (rect(90, 90, 20, 20, "box"),)}.items():
        rw.save_level(level(GOAL, *objects), f"game/{name}.rope.json")
    rw.save_run([rw.Input(to=(300, 100))], "game/proved.run.json")

    def check(*names, options=()):
        save_project(Project(levels=[f"{name}.rope.json" for name in names]), "game/g.project.json")
        status, (out, err) = main(["check", "game/g.project.json", *options]), capsys.readouterr()
        return status, out.replace("\\\\", "/").replace("\\", "/"), err

    return check


def test_an_unproved_level_is_only_a_warning(check):
    status, out, _ = check("proved", "unproved")
    assert status == 0
    assert out.splitlines() == [
        "game/g.project.json: no problems",
        "game/proved.rope.json: no problems",
        "game/unproved.rope.json: warning: the level is unproved: there is no unproved.run.json beside it",
    ]


def test_a_missing_or_broken_level_is_named_and_the_rest_are_checked(check):
    assert check("buried", "proved")[0] == 1
    status, out, err = check("absent", "buried", "unproved", "buried", options=["--json"])
    assert (status, "absent.rope.json: no such file" in err) == (2, True)
    assert [(report["file"], [problem["code"] for problem in report["problems"]]) for report in json.loads(out)] == [
        ("game/g.project.json", ["repeated-level"]),
        ("game/absent.rope.json", ["unreadable"]),
        ("game/buried.rope.json", ["start-in-solid"]),
        ("game/unproved.rope.json", ["unproved"]),
    ]


def test_a_broken_project_is_named_and_a_level_that_is_named_like_one_is_a_level(check, capsys):
    Path("cut.project.json").write_text('{"format": "ropewright-project", ')
    shutil.copy("game/unproved.rope.json", "level.project.json")
    assert main(["check", "cut.project.json", "level.project.json"]) == 2
    out, err = capsys.readouterr()
    (line,) = out.splitlines()
    assert line.startswith("level.project.json: warning: cut.project.json cannot be read, so its look and its kinds")
    assert "cut.project.json: line 1" in err
