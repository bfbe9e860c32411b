"""Games on the disk with files inside and outside their folders, and ways to tell what a level shows."""

import io
import json
import re
from pathlib import Path

from PIL import Image

import ropewright as rw
from ropewright._api.levels import assets_of, fingerprint
from ropewright._api.resolving import resolved

SECRET = b"48.8584N 2.2945E"
FILE_PROBLEMS = {"outside-home", "bad-image", "bad-prefab", "bad-project", "unknown-kind"}


def photo(path, colour="red"):
    """A PNG whose metadata tells where it was taken."""
    path.parent.mkdir(parents=True, exist_ok=True)
    (exif := Image.Exif())[0x010E] = SECRET.decode()
    Image.new("RGB", (8, 4), colour).save(path, exif=exif)
    assert SECRET in path.read_bytes()
    return path


def typed_level(path, *objects, **head):
    """Writes a level as JSON, so that its paths are exactly as given. It is won by walking to the right."""
    markers = [{"id": "start", "type": "start", "x": 100, "y": 100}, {"id": "goal", "type": "goal", "x": 180, "y": 100}]
    objects = [*([] if head.get("prefab") else markers), *objects]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        json.dumps({"format": "ropewright-level", "version": 2, "size": [700, 600], "objects": objects} | head)
    )
    return path


def typed_project(path, *levels, **head):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        json.dumps({"format": "ropewright-project", "version": 1, "title": "Game", "levels": levels} | head)
    )
    return path


def image(path, id="picture", **fields):
    return {"id": id, "type": "image", "x": 300, "y": 300, "width": 40, "height": 20, "image": path} | fields


def instance(path, id="part", **fields):
    return {"id": id, "type": "instance", "x": 400, "y": 400, "prefab": path} | fields


def block(**fields):
    return {"id": "block", "type": "rect", "x": 0, "y": 0, "width": 20, "height": 20} | fields


def whole_game(folder):
    """A project that lists a.rope.json, which has an image and a prefab with another. Returns the project's file."""
    for name, colour in ("red", "red"), ("blue", "blue"), ("hero", "yellow"):
        photo(folder / f"art/{name}.png", colour)
    typed_level(folder / "prefabs/p.rope.json", block(), image("../art/blue.png", x=0, y=50), prefab=True)
    typed_level(folder / "a.rope.json", image("art/red.png"), instance("prefabs/p.rope.json"))
    rw.save_run([rw.Input(ticks=30, move=(1, 0))], folder / "a.run.json")
    return typed_project(folder / "g.project.json", "a.rope.json", style={"sprites": {"player": "art/hero.png"}})


def colour_of(data):
    return Image.open(io.BytesIO(data)).convert("RGB").getpixel((0, 0))


def what_it_shows(level):
    """How a level plays, and the colour of each of its images. None of that depends on where its files are."""
    level = rw.load_level(level) if isinstance(level, Path) else level
    files = [assets_of(level).images[thing.image] for thing in resolved(level).objects if thing.type == "image"]
    return fingerprint(level), [file if isinstance(file, str) else colour_of(file.data) for file in files]


def file_problems(level):
    level = rw.load_level(level) if isinstance(level, Path) else level
    return [problem.message for problem in rw.check_level(level) if problem.code in FILE_PROBLEMS]


def paths_in(file):
    """The paths of images and prefabs in a level, or in an export of any format that is text."""
    return sorted(set(re.findall(r"""[^"'\\;\s]+\.(?:png|rope\.json)\b""", file.read_text("utf-8"))))


def tree(folder):
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()}
