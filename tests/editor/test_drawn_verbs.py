"""The verbs, on folders and projects that have prefabs, art and kinds of their own."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QImage

import ropewright as rw
from ropewright._formats.stored.project_file import load_project, save_project
from ropewright._model.level import assets_of
from ropewright_editor.cli import main
from support.drawing import LAMP, drawn_project

GATE, PROJECT = Path("game/parts/gate.rope.json"), Path("game/game.project.json")


@pytest.fixture(autouse=True)
def scene(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return drawn_project(Path("game"))


def codes(capsys, *names):
    main(["check", "--json", *map(str, names)])
    reports = json.loads(capsys.readouterr().out)
    return {Path(each["file"]).name: [problem["code"] for problem in each["problems"]] for each in reports}


@pytest.mark.parametrize("is_marked", [True, False])
def test_a_prefab_is_no_level(capsys, is_marked):
    rw.save_level(replace(rw.load_level(GATE), prefab=is_marked), GATE)
    assert codes(capsys, "game") == {"one.rope.json": [], "gate.rope.json": []}
    assert codes(capsys, GATE) == {"gate.rope.json": []}
    assert main(["export", "game", "out"]) == 0
    assert [file.name for file in Path("out").rglob("*.game.json")] == ["one.game.json"]
    save_project(replace(load_project(PROJECT), levels=("levels/one.rope.json", "parts/gate.rope.json")), PROJECT)
    assert codes(capsys, PROJECT) == {PROJECT.name: [], "one.rope.json": ["unproved"], "gate.rope.json": []}


@pytest.mark.parametrize("target", [GATE, Path("game/art/red.png"), Path("game/art/green.png")])
def test_an_export_replaces_no_file_that_the_level_uses(capsys, target):
    before = target.read_bytes()
    assert main(["export", "game/levels/one.rope.json", str(target)]) == 2
    assert ("that the level uses" in capsys.readouterr().err, target.read_bytes()) == (True, before)


def test_a_level_without_a_start_that_only_itself_places_is_still_reported(capsys):
    itself = rw.Instance(id="i", prefab="lost.rope.json", x=0, y=0)
    rw.save_level(rw.Level(size=(9, 9), objects=(itself,)), "game/lost.rope.json")
    assert "no-start" in codes(capsys, "game")["lost.rope.json"]


def test_a_level_far_from_its_project_has_its_style_and_kinds(capsys, scene):
    far = Path("game/levels/deep/down/far.rope.json")
    far.parent.mkdir(parents=True)
    save_project(replace(load_project(PROJECT), levels=("levels/deep/down/far.rope.json",)), PROJECT)
    rw.save_level(scene, far)
    assert [codes(capsys, name)[far.name] for name in (far, "game", PROJECT)] == [[], [], ["unproved"]]
    assert assets_of(rw.load_level(far)).kinds == (LAMP,)
    assert main(["export", "game", "out"]) == 0
    style = json.loads(Path("out/levels/deep/down/far.game.json").read_text())["style"]
    assert style["sprites"]["goal"] == "far.game.json.files/art/green.png"


@pytest.mark.parametrize("middle", ["m.tmx", "m.rope.json"])
def test_a_level_that_is_written_elsewhere_still_finds_its_files(middle):
    assert main(["export", "game/levels/one.rope.json", middle]) == 0
    assert main(["import" if middle == "m.tmx" else "export", middle, "game/back.rope.json"]) == 0
    assert rw.check_level(rw.load_level("game/back.rope.json")) == []


def test_a_png_has_the_look_and_needs_no_display():
    script = "import sys; from ropewright_editor.cli import main; sys.exit(main())"
    bare = {key: value for key, value in os.environ.items() if key not in ("DISPLAY", "QT_QPA_PLATFORM")}
    subprocess.run([sys.executable, "-c", script, "export", "game/levels/one.rope.json", "p.png"], env=bare, check=True)
    image = QImage("p.png")
    expected = {(20, 20): "#f6f1e4", (300, 160): "#f6f1e4", (180, 250): "#ff0000", (220, 250): "#3d4351"}
    expected |= {(740, 340): "#00ff00"} | {(x, 40): "#aa3300" for x in range(510, 590)}  # the ring has no seam
    assert {place: image.pixelColor(*place).name() for place in expected} == expected
    assert any(image.pixelColor(x, 338).name() == "#112233" for x in range(300, 500))
