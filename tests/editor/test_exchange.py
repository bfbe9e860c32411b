import subprocess
import sys
from pathlib import Path

import pytest

import ropewright as rw
from ropewright._formats.export import FORMATS
from support.levels import level
from support.projects import ticked

LEVEL = Path(__file__).parents[2] / "levels" / "12-finale.rope.json"


@pytest.mark.parametrize("name", [name for name in FORMATS if name != "rope"])
def test_the_menu_and_the_command_give_identical_bytes(launch, dialogs, tmp_path, name):
    def fill_in(dialog):
        dialog.file.setText(str(tmp_path / "menu"))
        dialog.format.setCurrentIndex(dialog.format.findData(name))

    kind, dialogs.answers = FORMATS[name], [fill_in]
    launch(LEVEL).keys("Ctrl+E")
    subprocess.run(
        [sys.executable, "-m", "ropewright_editor", "export", LEVEL, tmp_path / "command", "--format", name], check=True
    )
    assert (tmp_path / f"menu{kind.ending}").read_bytes() == (tmp_path / "command").read_bytes() != b""


def test_enter_repeats_the_last_export_and_so_can_every_save(launch, dialogs, tmp_path):
    file, out = tmp_path / "l.rope.json", tmp_path / "out.tmj"
    rw.save_level(level(), file)
    designer = launch(file)
    dialogs.answers = [out, "Enter"]
    designer.keys("Ctrl+E", "G")
    for x, keys, exported in ((200, "Ctrl+E", 2), (300, "Ctrl+S", 2)):
        designer.click((x, 300))
        designer.keys(keys)
        assert len(rw.import_level(out)[0].objects) == exported
    dialogs.answers = [ticked(out, "on_save")]
    designer.keys("Ctrl+E", "Ctrl+S")
    later = launch(file)
    later.document.commit("Delete", remove=[later.document.of_type("goal")[0].id])
    later.keys("Ctrl+S")
    assert rw.import_level(out)[0] == rw.load_level(file) == later.document.level


def test_a_repeated_export_keeps_a_format_that_shares_its_ending(launch, dialogs, tmp_path):
    def choose_godot_3(dialog):
        dialog.file.setText(str(out))
        dialog.format.setCurrentIndex(dialog.format.findData("godot3"))

    designer, out, dialogs.answers = launch(LEVEL), tmp_path / "out.tscn", [choose_godot_3, "Enter"]
    designer.keys("Ctrl+E")
    first = out.read_bytes()
    out.unlink()
    designer.keys("Ctrl+E")
    assert (out.read_bytes(), b"format=2" in first) == (first, True)


@pytest.mark.parametrize(("typed", "complaint"), [(" ", "needs a name"), ("gone/a.tmx", "There is no folder")])
def test_the_dialog_says_what_is_wrong_with_the_file(launch, dialogs, typed, complaint):
    dialogs.answers = [typed]
    launch(LEVEL).keys("Ctrl+E")
    assert complaint in dialogs.shown[0]
