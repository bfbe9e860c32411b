"""A project on disk whose level uses every way of drawing: curves, corridors, prefabs, art and a kind of its own."""

import struct
import zlib

import ropewright as rw
from ropewright._formats.stored.project_file import Project, save_project
from ropewright._model.declared import DeclaredField, DeclaredKind
from ropewright._model.style import Palette, Sprites, Style
from support.images import png_chunk
from support.levels import level, polygon, rect, switch

LAMP = DeclaredKind(
    name="lamp",
    color="#ffcc00",
    fields=(
        DeclaredField(name="power", type="number", default=40),
        DeclaredField(name="lit", type="flag", formerly=("on",)),
        DeclaredField(name="tint", type="choice", options=("warm", "cold")),
    ),
)
STYLE = Style(palette=Palette(floor="#f6f1e4", wall="#3d4351"), sprites=Sprites(goal="art/green.png"))
WORDS = 'Mind <b>the</b> "gap" & go\nnow'


def png_header(width, height, data=b""):
    """Without data only its header is sound, so that decoding it would fail."""
    head = png_chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + head + png_chunk(b"IDAT", data) + png_chunk(b"IEND", b"")


def png(width, height, colour="#ff0000"):
    return png_header(width, height, zlib.compress((b"\0" + bytes.fromhex(colour[1:]) * width) * height))


def drawn_project(folder, style=STYLE):
    """Writes game.project.json, levels/one.rope.json, parts/gate.rope.json and art/. Returns the level as loaded."""
    for name in ("levels", "parts", "art"):
        (folder / name).mkdir(parents=True)
    (folder / "art/red.png").write_bytes(png(4, 2))
    (folder / "art/green.png").write_bytes(png(4, 2, "#00ff00"))
    gate = switch(0, 0, ".go", "button", sprite="../art/red.png"), rect(40, -20, 10, 40, "door", open_when=[".go"])
    rw.save_level(rw.Level(size=(100, 100), prefab=True, objects=gate), folder / "parts/gate.rope.json")
    scene = level(
        rect(200, 0, 200, 300, "rock", group="cave/walls"),
        rw.Corridor(id="way", points=((150, 100), (300, 160), (450, 100)), width=50, smooth=True),
        rw.Wall(id="ring", points=((500, 40), (600, 40), (600, 140), (500, 140)), closed=True, color="#aa3300"),
        polygon((500, 200), (600, 220), (540, 290), id="blob", smooth=True, deadly=True),
        rw.Instance(id="gate", prefab="../parts/gate.rope.json", x=100, y=330, angle=90, flip=True),
        rw.Text(id="sign", x=400, y=350, text=WORDS, size=20, angle=-5, color="#112233"),
        rw.Image(id="rug", x=200, y=250, image="../art/red.png", width=80, height=40, in_front=False),
        rw.Entity(id="light", kind="lamp", x=700, y=60, properties={"on": True, "note": "mine"}),
        rw.Pickup(id="coin", x=700, y=200, color="#0000ff"),
        rw.Goal(id="exit", x=740, y=340),
        size=(800, 400),
    )
    rw.save_level(scene, folder / "levels/one.rope.json")
    project = Project(title="Drawn", style=style, kinds=(LAMP,), levels=("levels/one.rope.json",))
    save_project(project, folder / "game.project.json")
    return rw.load_level(folder / "levels/one.rope.json")
