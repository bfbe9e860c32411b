"""The files that a Tiled map links to: what an instance takes from its template, and where files are looked for."""

import json
import os
import sys
from pathlib import Path, PureWindowsPath

import pytest
from PySide6.QtGui import QImage

import ropewright as rw
from ropewright._formats.tiled.source import share_of
from support.foreign_maps import ACROSS, area_of, bounds, box, imported, shapes, tag, tiles, tileset, tmx
from support.programs import require_program, run_program

RAMP = tag("tile", shapes(tag("object", tag("polygon", points="0,0 32,32 0,32"), x=0, y=0)), id=0)
SPIKES = tag("tile", shapes(box(0, 24, 32, 8)), id=0)
TEMPLATES = {
    "ramp.tx": tag("tileset", firstgid=1, source="ramp.tsx") + tag("object", gid=1, width=32, height=32),
    "oval.tx": tag("object", tag("ellipse"), width=30, height=20),
    "wedge.tx": tag("object", tag("polygon", points="0,0 30,0 0,30")),
}
INSTANCES = [
    {"template": "ramp.tx", "gid": 0},
    {"template": "ramp.tx", "gid": 0, "width": 64, "height": 16},
    {"template": "ramp.tx", "gid": 0, "width": 64, "height": 0},
    {"template": "ramp.tx", "gid": 1},
    {"template": "ramp.tx", "gid": 1 | ACROSS},
    {"template": "ramp.tx", "gid": ACROSS},
    {"template": "oval.tx", "gid": 0},
    {"template": "wedge.tx", "gid": 0},
]
ONLY_IN = {
    "tmx": [{"template": "ramp.tx", "gid": ""}, {"template": "", "width": 4, "height": 4}],
    "json": [
        {"template": "ramp.tx", "gid": None},
        {"template": "oval.tx", "ellipse": False},
        {"template": "wedge.tx", "polygon": None},
    ],
}


def write_map(folder, ending, instances):
    """The map's own first tile is not the template's."""
    QImage(32, 32, QImage.Format.Format_RGB32).save(str(folder / "tile.png"))
    for name, tile in (("ramp", RAMP), ("spikes", SPIKES)):
        image = tag("image", source="tile.png", width=32, height=32)
        (folder / f"{name}.tsx").write_text(tag("tileset", image, tile, name=name, tilewidth=32, tileheight=32))
    for name, text in TEMPLATES.items():
        (folder / name).write_text(tag("template", text))
    objects = [{"id": number, "x": 64, "y": 96} | each for number, each in enumerate(instances, 1)]
    reference = {"firstgid": 1, "source": "spikes.tsx"}
    layer = {"type": "objectgroup", "opacity": 1, "visible": True, "objects": objects}
    head = {"type": "map", "orientation": "orthogonal", "width": 8, "height": 8, "tilewidth": 32, "tileheight": 32}
    as_xml = tmx(tag("tileset", **reference), shapes(*(tag("object", **each) for each in objects)))
    as_json = json.dumps(head | {"tilesets": [reference], "layers": [layer]})
    (folder / f"map.{ending}").write_text(as_xml if ending == "tmx" else as_json)
    return folder / f"map.{ending}"


@pytest.mark.parametrize("ending", ["tmx", "tmj"])
def test_an_instance_whose_gid_is_0_keeps_its_templates_tile(tmp_path, ending):
    level, report = rw.import_level(write_map(tmp_path, ending, INSTANCES[:1]))
    assert ([sorted(thing.points) for thing in level.objects], report) == ([[(64, 64), (64, 96), (96, 96)]], [])


@pytest.mark.parametrize("ending", ONLY_IN)
def test_instances_come_in_as_they_do_once_tiled_has_detached_them(tmp_path, ending):
    file = write_map(tmp_path, ending, instances := INSTANCES + ONLY_IN[ending])
    run_program(tmp_path, require_program("tiled"), "--detach-templates", "--export-map", "tmx", file.name, "own.tmx")
    ours, theirs = (rw.import_level(each)[0].objects for each in (file, tmp_path / "own.tmx"))
    assert [*map(area_of, ours)] == [*map(area_of, theirs)]
    assert len(ours) == len(instances)


@pytest.mark.parametrize(
    ("path", "share"),
    [
        (r"C:\maps\a.tsx", None),
        (r"\\?\C:\maps\a.tsx", None),
        (r"..\a.tsx", None),
        (r"\\nas\maps\art\a.tsx", r"\\nas\maps"),
        ("//NAS/Maps/a.tsx", r"\\nas\maps"),
        (r"\\?\UNC\nas\maps\a.tsx", r"\\nas\maps"),
        (r"\\nas\other\a.tsx", r"\\nas\other"),
    ],
)
def test_a_share_is_known_however_it_is_spelt(path, share):
    assert share_of(PureWindowsPath(path)) == share


@pytest.mark.parametrize("path", [r"\\.\pipe\a", r"\\?\GLOBALROOT\Device\a", r"\??\UNC\nas\maps\a.tsx"])
def test_a_device_is_not_local(path):
    assert share_of(PureWindowsPath(path)) is not None


@pytest.mark.skipif(sys.platform == "win32", reason="a path with two slashes would be a real share")
class TestShares:
    """On POSIX, //tmp/x is the local /tmp/x. It is spelt as a share is, and so stands in for one."""

    @pytest.fixture
    def folder(self, tmp_path):
        """It has a map with a tileset, a template, an image that gives a tile's size, and a project."""
        for name in ("maps", "art"):
            (tmp_path / name).mkdir()
        QImage(40, 20, QImage.Format.Format_RGB32).save(str(tmp_path / "art/a.png"))
        (tmp_path / "art/t.tsx").write_text(tileset(tag("tile", tag("image", source="a.png"), id=0)))
        (tmp_path / "art/b.tx").write_text(tag("template", box(0, 0, 7, 9, type="lava")))
        lava = {"name": "lava", "members": [{"name": "deadly", "type": "bool", "value": True}]}
        (tmp_path / "g.tiled-project").write_text(json.dumps({"folders": ["."], "propertyTypes": [lava]}))
        return tmp_path

    def read(self, folder, art="../art"):
        instance = tag("object", template=f"{art}/b.tx", x=100, y=100)
        text = tmx(tag("tileset", firstgid=1, source=f"{art}/t.tsx"), tiles([[1]]), shapes(instance))
        level, report = imported(folder / "maps", text, walls=["W"])
        return bounds(level), [thing.deadly for thing in level.objects], report

    WHOLE = ([(0, 12, 40, 32), (100, 100, 107, 109)], [False, True], [])

    @pytest.mark.parametrize("is_absolute", [False, True])
    def test_a_map_on_a_share_finds_its_files_there(self, folder, is_absolute):
        assert self.read(Path(f"/{folder}"), f"/{folder}/art" if is_absolute else "../art") == self.WHOLE

    def test_a_map_on_a_mapped_drive_finds_its_project(self, folder, monkeypatch):
        monkeypatch.setattr(Path, "resolve", lambda path: Path("/" + os.path.realpath(path)))
        assert self.read(folder) == self.WHOLE

    @pytest.mark.parametrize("prefix", ["", "/"], ids=["local", "on a share"])
    def test_no_other_share_is_looked_at(self, folder, monkeypatch, prefix):
        looked_at, stat = [], os.stat
        monkeypatch.setattr(os, "stat", lambda path, **how: looked_at.append(str(path)) or stat(path, **how))
        (folder / "art/t.tsx").write_text(tileset(tag("tile", tag("image", source="//elsewhere/art/a.png"), id=0)))
        self.read(Path(f"{prefix}{folder}"))
        *_, report = self.read(Path(f"{prefix}{folder}"), "//elsewhere/art")
        assert "1 × could not be read: the tileset //elsewhere/art/t.tsx" in report
        assert any("t.tsx" in path for path in looked_at)
        assert not any("elsewhere" in path for path in looked_at)
