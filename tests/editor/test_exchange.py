import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtWidgets import QFileDialog

import ropewright as rw
from ropewright._formats.export import FORMATS
from support.levels import level

LEVEL = Path(__file__).parents[2] / "levels" / "12-finale.rope.json"


@pytest.mark.parametrize("name", [name for name in FORMATS if name != "rope"])
def test_the_menu_and_the_command_give_identical_bytes(launch, tmp_path, monkeypatch, name):
    kind = FORMATS[name]
    monkeypatch.setattr(
        QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "menu"), f"{kind.title} (*{kind.ending})")
    )
    launch(LEVEL).keys("Ctrl+E")
    subprocess.run(
        [sys.executable, "-m", "ropewright_editor", "export", LEVEL, tmp_path / "command", "--format", name], check=True
    )
    assert (tmp_path / f"menu{kind.ending}").read_bytes() == (tmp_path / "command").read_bytes() != b""


def test_export_again_with_one_key_and_on_every_save(launch, dialogs, tmp_path):
    file, out = tmp_path / "l.rope.json", tmp_path / "out.tmj"
    rw.save_level(level(), file)
    designer = launch(file)
    dialogs.answers = [out]
    designer.keys("Ctrl+Shift+E", "G")
    for x, keys, exported in ((200, "Ctrl+Shift+E", 2), (300, "Ctrl+S", 2)):
        designer.click((x, 300))
        designer.keys(keys)
        assert len(rw.import_level(out)[0].objects) == exported
    designer.window.commands["file.export_on_save"].trigger()
    launch(file).keys("Ctrl+S")
    assert rw.import_level(out)[0] == rw.load_level(file)
