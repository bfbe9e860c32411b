import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtWidgets import QFileDialog, QInputDialog

import ropewright as rw
from ropewright._formats.export import FORMATS
from ropewright_editor.cli import main
from support.levels import level

LEVEL = Path(__file__).parents[2] / "levels" / "12-finale.rope.json"
MAP = """<map orientation="orthogonal" width="2" height="1" tilewidth="10" tileheight="10">
<layer name="&lt;b&gt;" width="2" height="1"><data encoding="csv">1,1</data></layer>
<objectgroup><object x="1" y="1"><point/></object></objectgroup></map>"""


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


def test_import_asks_for_the_walls_reports_and_matches_the_command(launch, dialogs, tmp_path, monkeypatch):
    source, by_menu, by_command = (tmp_path / name for name in ("m.tmx", "a.rope.json", "b.rope.json"))
    source.write_text(MAP)
    monkeypatch.setattr(QInputDialog, "getItem", lambda *asked: (asked[3][1], True))
    designer = launch()
    dialogs.answers = [source, by_menu]
    designer.keys("Ctrl+Shift+I")
    assert (designer.document.is_modified, "1 × left out: a point" in designer.tab.remark.label.text()) == (
        True,
        True,
    )
    designer.keys("Ctrl+S")
    assert main(["import", str(source), str(by_command), "--walls", "<b>"]) == 0
    assert (by_menu.read_bytes(), rw.load_level(by_menu).objects[0].width) == (by_command.read_bytes(), 20)
