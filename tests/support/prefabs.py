"""Prefabs and images on the disk, for the editor's tests."""

from PySide6.QtGui import QColor, QImage

from ropewright import Instance, Level, Rect, save_level
from ropewright._api.resolving import resolved
from ropewright_editor.problems.watch import ProblemWatch
from support.levels import level


def write_prefab(path, *objects):
    path.parent.mkdir(parents=True, exist_ok=True)
    save_level(Level(size=(99, 99), prefab=True, objects=objects), path)
    return path


def write_block(path, width=20):
    return write_prefab(path, Rect(id="a", x=0, y=0, width=width, height=20))


def write_picture(path, colour="red", size=(8, 4)):
    image = QImage(*size, QImage.Format.Format_RGB32)
    image.fill(QColor(colour))
    assert image.save(str(path))
    return path


def write_game(folder, *objects):
    """A level, one.rope.json, that holds parts/pair.rope.json, which holds parts/block.rope.json."""
    write_block(folder / "parts/block.rope.json")
    write_prefab(folder / "parts/pair.rope.json", Instance(id="inner", prefab="block.rope.json", x=0, y=0))
    save_level(level(Instance(id="i", prefab="parts/pair.rope.json", x=300, y=300), *objects), folder / "one.rope.json")
    return folder


def widths(source):
    """Of the rects that a level or a document resolves to."""
    return [thing.width for thing in resolved(getattr(source, "level", source)).objects if isinstance(thing, Rect)]


def codes(designer, qtbot):
    qtbot.waitUntil(lambda: designer.tab.part(ProblemWatch).is_current)
    return {problem.code for problem in designer.tab.part(ProblemWatch).problems}
