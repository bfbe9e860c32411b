"""Navigation, and what the canvas paints."""

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QInputDevice, QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import ropewright as rw
from ropewright_editor.look.theme import DARK, LIGHT
from support.designer import CTRL, NO_BUTTON, NONE, send_mouse
from support.levels import path, rect
from support.looks import wall_colour


def colour_at(designer, point):
    return designer.tab.canvas.viewport().grab().toImage().pixelColor(designer.screen_point(point).toPoint())


def test_the_wheel_zooms_at_the_pointer(edit):
    designer = edit()
    canvas, position = designer.tab.canvas, designer.screen_point((520, 130))
    for _ in range(4):
        turn = QWheelEvent(
            position, position, QPoint(), QPoint(0, 120), NO_BUTTON, NONE, Qt.ScrollPhase.NoScrollPhase, False
        )
        QApplication.sendEvent(canvas.viewport(), turn)
    assert canvas.zoom == pytest.approx(1.2**4)
    assert (designer.screen_point((520, 130)) - position).manhattanLength() < 3


def test_the_middle_button_and_space_pan_without_drawing(edit):
    designer = edit()
    designer.keys("R")
    viewport, before = designer.tab.canvas.viewport(), designer.screen_point((0, 0))

    def drag_with(button):
        send_mouse(viewport, QEvent.Type.MouseButtonPress, QPointF(200, 200), button, button)
        send_mouse(viewport, QEvent.Type.MouseMove, QPointF(260, 230), NO_BUTTON, button)
        send_mouse(viewport, QEvent.Type.MouseButtonRelease, QPointF(260, 230), button)

    drag_with(Qt.MouseButton.MiddleButton)
    QTest.keyPress(designer.tab.canvas, Qt.Key.Key_Space)
    drag_with(Qt.MouseButton.LeftButton)
    QTest.keyRelease(designer.tab.canvas, Qt.Key.Key_Space)
    # A view of odd height is centred between two pixels, and the first scroll rounds that away.
    assert (designer.screen_point((0, 0)) - before).toTuple() == pytest.approx((120, 60), abs=1)
    assert designer.document.history.count() == 0


@pytest.mark.parametrize("field", ["name", "hint"])
def test_a_space_is_typed_into_a_text_while_the_pointer_rests_on_the_canvas(edit, field):
    designer = edit()
    designer.tab.canvas.setAttribute(Qt.WidgetAttribute.WA_UnderMouse)
    designer.type_into(field, "Mind the gap")
    settings = designer.document.settings
    assert {"name": settings.name, "hint": settings.properties.get("hint")}[field] == "Mind the gap"


def test_the_scene_has_two_items_however_many_objects(edit):
    assert len(edit(*(rect(x, 300, 1, 1) for x in range(500))).tab.canvas.scene().items()) == 2


def test_cached_tiles_match_a_fresh_drawing_after_edits(edit):
    designer = edit(rect(200, 200, 100, 60, deadly=True), rw.Chaser(id="c", x=400, y=400, zone=150))
    canvas = designer.tab.canvas
    edits = [
        lambda: designer.drag((250, 230), (450, 330)),
        lambda: designer.drag((400, 400), (240, 440)),
        lambda: designer.type_into("zone", "40"),
        lambda: designer.keys("Ctrl+Z", "Ctrl+Z"),
        lambda: designer.keys("Del"),
    ]
    for make_edit in edits:
        before = canvas.viewport().grab().toImage()
        make_edit()
        cached = canvas.viewport().grab().toImage()
        canvas.level_item.tiles.clear()
        assert before != cached == canvas.viewport().grab().toImage()


def test_both_themes_reach_the_canvas(edit):
    designer = edit(rect(200, 200, 100, 60))
    for mode, theme in (("light", LIGHT), ("dark", DARK)):
        designer.window.commands[f"theme.{mode}"].trigger()
        assert colour_at(designer, (250, 230)) == QColor(wall_colour(theme.is_dark))


def test_the_time_slider_shows_movers_and_changes_nothing(edit):
    designer = edit(rect(200, 200, 60, 60, motion=path((200, 0))))
    assert colour_at(designer, (410, 210)) != QColor(wall_colour())
    designer.tab.timeline.slider.setValue(190)
    assert colour_at(designer, (410, 210)) == QColor(wall_colour()) != colour_at(designer, (210, 210))
    assert not designer.document.is_modified


def pointing_device(kind):
    pointer, able = QPointingDevice.PointerType.Generic, QInputDevice.Capability.Scroll
    return QPointingDevice(kind, 7, QInputDevice.DeviceType[kind], pointer, able, 1, 3)


@pytest.mark.parametrize(
    ("kind", "phase", "pixels", "angle", "held", "moved", "notches"),
    [
        ("Mouse", "ScrollUpdate", (2, -3), (4, -6), NONE, (80, -120), 0),  # macOS, Wayland
        ("TouchPad", "NoScrollPhase", (0, 1), (0, 1), NONE, (0, 20), 0),  # X11, half a pixel at a time
        ("Mouse", "NoScrollPhase", (0, 0), (3, 0), NONE, (60, 0), 0),  # Windows
        ("Mouse", "NoScrollPhase", (0, 15), (0, 15), NONE, (0, 0), 5),  # a high-resolution wheel
        ("TouchPad", "ScrollUpdate", (0, 3), (0, 6), CTRL, (0, 0), 2),
    ],
)
def test_two_fingers_pan_and_wheels_zoom(edit, kind, phase, pixels, angle, held, moved, notches):
    designer, device = edit(), pointing_device(kind)
    canvas, at = designer.tab.canvas, designer.screen_point((520, 130))
    how = NO_BUTTON, held, Qt.ScrollPhase[phase], False, Qt.MouseEventSource.MouseEventNotSynthesized, device
    for _ in range(40):
        QApplication.sendEvent(canvas.viewport(), QWheelEvent(at, at, QPoint(*pixels), QPoint(*angle), *how))
    assert canvas.zoom == pytest.approx(1.2**notches)
    assert (designer.screen_point((520, 130)) - at).toTuple() == pytest.approx(moved, abs=1)


def test_a_pinch_zooms_at_the_fingers_without_drifting(edit):
    designer, device = edit(), pointing_device("TouchPad")
    canvas, at = designer.tab.canvas, designer.screen_point((520, 130))
    where = at, at, canvas.viewport().mapToGlobal(at)
    for _ in range(200):
        pinch = QNativeGestureEvent(Qt.NativeGestureType.ZoomNativeGesture, device, 2, *where, 0.005, QPointF())
        QApplication.sendEvent(canvas.viewport(), pinch)
    assert canvas.zoom == pytest.approx(1.005**200)
    assert (designer.screen_point((520, 130)) - at).toTuple() == pytest.approx((0, 0), abs=1)
