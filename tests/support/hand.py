"""Plays a large cursor maze in the editor with the pointer of the X server in $DISPLAY, and prints what happened."""

import ctypes
import math
import os
import sys
from pathlib import Path

from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

from ropewright_editor.application import open_window, start_application
from support.feel import strokes_through_maze

xtest = ctypes.CDLL("libXtst.so.6")
xtest.XOpenDisplay.restype = ctypes.c_void_p
display = ctypes.c_void_p(xtest.XOpenDisplay(None))
ESCAPE = 9


def wait_until(condition):
    xtest.XFlush(display)
    for _ in range(5000):
        if condition():
            return
        QTest.qWait(2)
    raise TimeoutError


def pick_up():
    place = pane.view.mapToGlobal(pane.view.transform.map(QPointF(*session.state.player))).toPoint()
    xtest.XTestFakeMotionEvent(display, -1, place.x(), place.y(), 0)
    wait_until(lambda: session.phase.name == "PLAYING")


def stroke(x, y):
    before = session.state.player
    xtest.XTestFakeRelativeMotionEvent(display, x, y, 0)
    wait_until(lambda: session.state.player != before)
    return math.dist(before, session.state.player) * session.steering.camera.zoom


application = start_application()
window = open_window([Path(sys.argv[1])])
window.showNormal()
window.setGeometry(0, 0, 1280, 900)
window.activateWindow()
assert QTest.qWaitForWindowActive(window)
pane = window.play_pane
pane.play()
session = pane.session
QTest.qWait(300)  # for the docks to settle
pick_up()
print("moved", [round(stroke(40, 0)) for _ in range(20)] == [40] * 20)
for is_down in True, False:
    xtest.XTestFakeKeyEvent(display, ESCAPE, is_down, 0)
wait_until(lambda: session.phase.name == "PAUSED")
print("freed", pane.view.mouseGrabber() is None)
pane.toggle_pause()
QTest.qWait(1000)  # for the view to come to rest
pick_up()
phases = set()
for movement in strokes_through_maze(lambda: session.state.player, 40):
    if session.state.status == "playing":
        phases.add(session.phase.name)
        stroke(*movement)
print(session.state.status, *phases, pane.view.mouseGrabber() is None, flush=True)
os._exit(0)  # without the window's questions on closing
