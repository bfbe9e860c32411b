"""A flag and a kind that are declared in a copy of the engine reach every format, with no change in `_formats`."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import ropewright as rw

LAMP = """
from typing import Annotated
from ropewright._kinds.glyph import Colour, Shape, circle
from ropewright._kinds.kind import Tool
from ropewright._model.fields import Choice, Number, Pair, Text
from ropewright._model.objects import Marker

class Lamp(Marker, frozen=True, kw_only=True):
    type = "lamp"
    power: Annotated[float, Number("", "")]
    angle: Annotated[float, Number("", "")] = 0.0
    mode: Annotated[str, Choice("", ("steady", "blinking"))] = "steady"
    caption: Annotated[str, Text("")] = ""
    beam: Annotated[tuple, Pair("")] = (1.0, 0.0)

_TOOL = Tool("Z", "markers", "point", values={"power": 40})
KINDS["lamp"] = Kind(Lamp, _TOOL, Colour("#123456", "#654321"), (Shape(circle(0.77), "own"),), version=2)
"""

ROUND_TRIPS = """
import json
from pathlib import Path
import ropewright as rw
from ropewright._kinds import Lamp

box = {"x": 0, "y": 0, "width": 9, "height": 9}
odd = {"y": 5, "power": 2, "angle": 30, "mode": "blinking", "caption": "<on>", "beam": (0, 3)}
walls = [rw.Rect(id=f"r{n}", **box, is_door=n == 1) for n in range(3)]
made = rw.Level(size=(99, 99), objects=(*walls, Lamp(id="a", x=1, y=1, power=1), Lamp(id="b", x=77, **odd)))
for ending in ("rope.json", "game.json", "tmx", "tmj", "svg", "tscn"):
    rw.export_level(made, f"out.{ending}")
assert rw.load_level("out.rope.json") == rw.load_level("out.game.json") == made
assert rw.import_level("out.tmx") == rw.import_level("out.tmj") == (made, [])
assert 'fill="#123456"' in Path("out.svg").read_text()
scene = Path("out.tscn").read_text()
assert (scene.count("is_door = true"), scene.count("Color(0.071, 0.204, 0.337, 1)")) == (1, 2)

tiled = json.loads(Path("out.tmj").read_text())
lamps = tiled["layers"][0]["layers"][1]["objects"]
lamps[1]["x"] = 80
lamps.append({"id": 9, "type": "lamp", "x": 3, "y": 4, "point": True})
Path("out.tmj").write_text(json.dumps(tiled))
edited = rw.import_level("out.tmj")[0].objects[-2:]
assert edited == (Lamp(id="b", x=80, **odd), Lamp(id="lamp9", x=3, y=4, power=40)), edited
"""


def test_a_new_flag_on_a_solid_and_a_new_marker_survive_every_round_trip(tmp_path):
    engine = shutil.copytree(Path(rw.__file__).parent, tmp_path / "ropewright")
    for name, mark, declaration in (
        ("_model/objects.py", "    cuts_rope: ", '    is_door: Annotated[bool, Flag("")] = False\n'),
        ("_kinds/__init__.py", "RECORDS = ", LAMP),
    ):
        before, found, after = (engine / name).read_text(encoding="utf-8").partition(mark)
        assert found
        (engine / name).write_text(before + declaration + found + after, encoding="utf-8")
    subprocess.run([sys.executable, "-c", ROUND_TRIPS], cwd=tmp_path, env=os.environ | {"PYTHONPATH": "."}, check=True)
