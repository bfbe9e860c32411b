"""`solve --least-rope`, `solve --rate` and `generate`."""

import json
from pathlib import Path

import pytest

from ropewright_editor.cli import main

LEASH = ["generate", "a.rope.json", "--style", "leash", "--difficulty", "2", "--seed", "4"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def answer(capsys, *flags):
    capsys.readouterr()
    assert main(["solve", "a.rope.json", "--budget", "600", *flags]) == 0
    return json.loads(capsys.readouterr().out)


def test_a_generated_level_replays_and_each_flag_adds_its_keys(capsys):
    assert main(LEASH) == main(["replay", "a.rope.json", "a.run.json", "--expect", "won"]) == 0
    plain, least, rated = (answer(capsys, *flags) for flags in ([], ["--least-rope"], ["--rate"]))
    assert least.keys() - plain.keys() == {"rope_at_least"}
    assert least["rope_at_least"] <= least["rope_needed"] <= plain["rope_needed"]
    assert 1 <= rated["difficulty"] <= 5
    assert {tuple(finding) for finding in rated["findings"]} == {("code", "message", "objects")}
    assert "shortcut" in {finding["code"] for finding in rated["findings"]}
    Path("a.run.json").unlink()
    assert "shortcut" not in {finding["code"] for finding in answer(capsys, "--rate")["findings"]}


def test_generating_loses_no_file(capsys):
    assert main(LEASH) == 0
    first = Path("a.rope.json").read_bytes(), Path("a.run.json").read_bytes()
    assert main([*LEASH[:-1], "5"]) == 0
    assert (Path("a.rope.json.bak").read_bytes(), Path("a.run.json.bak").read_bytes()) == first
    Path("b.run.json").write_text("my notes")
    assert main(["generate", "b.rope.json", "--style", "maze"]) == main(["generate", "c.txt", "--style", "maze"]) == 2
    assert not Path("b.rope.json").exists()
    assert main(["solve", "a.rope.json", "--route-only", "--rate"]) == 2
