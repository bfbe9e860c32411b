"""A level that becomes version 2 in the editor or on the command line."""

import json

import pytest

import ropewright as rw
from ropewright._api.files import decode_clipboard, encode_clipboard
from ropewright_editor.cli import main
from support.levels import level, rect

DOOR = rect(300, 300, 20, 20, "door", unknown={"signal": "red"})
CHECKPOINT = rw.Checkpoint(id="c", x=200, y=200)
NOTICE = 'reserves the key "signal", so it is now the property "signal" of rect door'


def test_a_save_moves_reserved_keys_once_with_a_notice_and_can_be_undone(launch, tmp_path):
    file = tmp_path / "l.rope.json"
    rw.save_level(level(DOOR), file)
    designer = launch(file)
    designer.document.add("Add", [CHECKPOINT])
    designer.keys("Ctrl+S")
    assert NOTICE in designer.tab.remark.label.text()
    assert (json.loads(file.read_text())["version"], designer.document.is_modified) == (2, False)
    assert rw.load_level(file) == designer.document.level
    assert designer.document.thing("door").properties == {"signal": "red"}
    designer.keys("Ctrl+S", "Ctrl+Z", "Ctrl+Z", "Ctrl+S")
    assert (json.loads(file.read_text())["version"], rw.load_level(file)) == (1, level(DOOR))


@pytest.mark.parametrize("ending", ["rope.json", "game.json", "tmx", "tscn"])
def test_the_command_line_tells_of_moved_keys(tmp_path, capsys, ending):
    file = tmp_path / "l.rope.json"
    rw.save_level(level(DOOR, rw.Goal(id="c", x=200, y=200)), file)
    file.write_text(file.read_text().replace('"goal"', '"checkpoint"'))
    assert main(["export", str(file), str(tmp_path / f"out.{ending}")]) == 0
    assert capsys.readouterr().err.count(NOTICE) == 1


def test_the_clipboard_has_the_version_of_its_objects():
    assert [json.loads(encode_clipboard(things))["version"] for things in ([DOOR], [DOOR, CHECKPOINT])] == [1, 2]
    door, checkpoint = decode_clipboard(encode_clipboard([DOOR, CHECKPOINT])).objects
    assert (door.properties, checkpoint) == ({"signal": "red"}, CHECKPOINT)
    assert decode_clipboard(encode_clipboard([DOOR]).splitlines()[-3] + ", // copied").objects == (DOOR,)
