"""What the tests of the drawing tools share."""

from PySide6.QtWidgets import QApplication

import ropewright as rw
from support.levels import level, path, rect

PISTON = "piston.rope.json"


def beside_piston(launch, folder, *objects):
    """A designer at a saved level, beside a prefab of two blocks with a gap between. The right one slides down."""
    parts = rect(0, 0, 40, 40, "base"), rect(100, 0, 20, 20, "head", motion=path((0, 100)))
    rw.save_level(rw.Level(size=(120, 40), objects=parts, prefab=True), folder / PISTON)
    rw.save_level(level(*objects, size=(700, 600), speed=240), file := folder / "level.rope.json")
    designer = launch(file)
    QApplication.processEvents()
    designer.tab.canvas.zoom_by(1 / designer.tab.canvas.zoom)
    return designer


def piston(x, y, id="i", **fields):
    return rw.Instance(id=id, prefab=PISTON, x=x, y=y, **fields)


def stroke(designer, points):
    designer.press(points[0])
    for point in points[1:]:
        designer.move(point)
    designer.release(points[-1])
