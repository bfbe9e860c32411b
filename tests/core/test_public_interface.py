"""What programs are promised. Names may be added here, and never taken away."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import ropewright as rw

ROOT = Path(__file__).parents[2]


def test_the_public_names():
    promised = """Anchor Chaser Game Goal Input Level LevelError LevelObject Motion Orb Pickup Pillar PlayerSettings
        Polygon Problem Rect RopeSettings Snapshot Solid Start State Turret check_level export_level load_level
        load_run save_level save_run Solution solve Finding Rating generate_level rate_level import_level
        Checkpoint Receiver Socket Spin Switch Teleporter Corridor Floor Room Entity Image Instance Patch Text Wall
        Wrap"""
    assert sorted(rw.__all__) == sorted(promised.split()) == sorted(name for name in dir(rw) if name[0] != "_")


def test_the_example_in_the_manual_runs_without_qt():
    example = re.search(r"```python\n(.*?)```", (ROOT / "docs/library.md").read_text(), re.DOTALL)[1]
    script = example + "\nimport sys\nassert 'PySide6' not in sys.modules"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).startswith("won")


@pytest.mark.parametrize("file", sorted((ROOT / "levels").rglob("*.rope.json")), ids=lambda file: file.name)
def test_each_bundled_level_is_clean_and_its_run_wins(file):
    level = rw.load_level(file)
    assert rw.check_level(level) == []
    assert level.prefab == (file.parent.name == "prefabs")
    if not level.prefab:
        game = rw.Game(level)
        assert list(game.play(rw.load_run(str(file).replace(".rope.", ".run."))))
        assert game.status == "won"
