"""Patches on the canvas and in the pane."""

from PySide6.QtCore import QPointF

import ropewright as rw
from ropewright_editor.document.transforms import altered
from ropewright_editor.scenery.picking import is_backdrop

PATCH = rw.Patch(
    id="p", x=350, y=300, width=700, height=600, outline=[(1, 0), (1, 1), (0, 1)], color="#00ff00", in_front=False
)


def test_it_is_picked_by_its_own_shape(edit):
    designer = edit(PATCH)
    designer.click((250, 200))
    assert designer.document.selection == ()
    designer.click((500, 400))
    assert designer.chosen == PATCH
    floor = altered(PATCH, outline=[(0, 0), *PATCH.outline])
    assert [is_backdrop(designer.document, each) for each in (PATCH, floor)] == [False, True]


def test_the_canvas_and_the_pane_show_it(edit):
    designer = edit(PATCH, rw.Goal(id="goal", x=300, y=50))
    designer.keys("F5")
    canvas = designer.tab.canvas.viewport().grab().toImage()
    view = designer.window.play_pane.view
    pane = view.grab().toImage()
    for point, is_green in (((400, 310), True), ((300, 290), False)):
        on_canvas = canvas.pixelColor(designer.screen_point(point).toPoint())
        in_pane = pane.pixelColor(view.transform.map(QPointF(*point)).toPoint())
        assert [each.name() == "#00ff00" for each in (on_canvas, in_pane)] == [is_green] * 2
