"""Presses key codes on the X server in $DISPLAY, under many layouts, and prints each that did the wrong thing."""

import ctypes
import subprocess

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDockWidget, QLineEdit, QMainWindow, QPushButton

from ropewright_editor.keys import latin_shortcuts
from ropewright_editor.workspace.actions import Actions
from ropewright_editor.workspace.commands import COMMANDS
from ropewright_editor.workspace.menus import MENUS

MODIFIERS = {"Ctrl": 37, "Shift": 50, "Alt": 64, "Caps": 66, "Group": 135, "Pause": 127}
US = ("1234567890-=", "QWERTYUIOP[]", "ASDFGHJKL;'", "ZXCVBNM,./")
LATIN = {
    "fr": ("1234567890)=", "AZERTYUIOP", "QSDFGHJKLM", "WXCVBN,."),
    "de": ("1234567890", "QWERTZUIOP +", "ASDFGHJKL", "YXCVBNM,.-"),
    "us(dvorak)": ("1234567890", "',.PYFGCRL/=", "AOEUIDHTNS-", ";QJKXBMWVZ"),
}
NEEDS = {"fr": {"Ctrl+0": "50+37+19", "Ctrl+1": "50+37+10", "Ctrl+.": "50+37+59", "Ctrl+-": "37+15"}}
LAYOUTS = [(name, 0) for name in ("us", "ru", "ua", "gr", "il", "ara", "th", *LATIN)]
LAYOUTS += [(name, group) for name in ("us,ru", "ru,us", "us,ua", "us,gr") for group in (0, 1)]

# xdotool would switch to the first layout for each key, so the keys go straight to the library that it uses.
xtest = ctypes.CDLL("libXtst.so.6")
xtest.XOpenDisplay.restype = ctypes.c_void_p
display = ctypes.c_void_p(xtest.XOpenDisplay(None))

application = QApplication([])
window, canvas, field = QMainWindow(), QPushButton(), QLineEdit()
window.setCentralWidget(canvas)
actions, fired, marks = Actions(window, canvas, lambda: None), [], []
for title, layout in MENUS.items():
    actions.fill(window.menuBar().addMenu(title), layout)
for name in actions:
    actions.on(name, lambda name=name: fired.append(name))
mark = QAction(window, shortcut="Pause")  # tells that the keys before it have arrived
mark.triggered.connect(lambda: marks.append(True))
window.addAction(mark)
dock = QDockWidget()
dock.setWidget(field)
window.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, dock)
dock.setFloating(True)
latin_shortcuts().watch_menus(window)
window.show()


def focus(widget):
    widget.activateWindow()
    widget.setFocus()
    assert QTest.qWaitForWindowActive(widget.window())


def press(*chords):
    """A chord is a shortcut's name, or key codes."""
    fired.clear()
    marks.clear()
    for chord in (*chords, "Pause"):
        codes = [int(places.get(key, key)) for key in NEEDS.get(layout, {}).get(chord, chord).split("+")]
        for is_down, order in ((True, codes), (False, codes[::-1])):
            for code in order:
                xtest.XTestFakeKeyEvent(display, code, is_down, 0)
    xtest.XFlush(display)
    for _ in range(1000):
        if marks:
            break
        QTest.qWait(5)
    return list(fired)


def expect(what, found, wanted):
    if found != wanted:
        differing = set(found) ^ set(wanted) if isinstance(found, list) else ""
        print(layout, group, what, differing or (found, wanted))


for layout, group in LAYOUTS:
    subprocess.run(["setxkbmap", "-layout", layout, "-option", "", "-option", "grp:menu_toggle"], check=True)
    rows = zip((10, 24, 38, 52), LATIN.get(layout, US), strict=True)
    places = {key: code for first, row in rows for code, key in enumerate(row, first)} | MODIFIERS
    shortcuts = {
        keys: name
        for name, command in COMMANDS.items()
        for keys in command.keys
        if len(last := keys.split("+")[-1]) == 1 and (last in places or keys in NEEDS.get(layout, {}))
    }
    if "+" in places:
        shortcuts[f"37+{places['+']}"] = "view.zoom_in"
    focus(canvas)
    press(*["Group"] * group)
    expect("shortcuts", press(*shortcuts), list(shortcuts.values()))
    expect("Caps Lock", press("Caps", "R", "Ctrl+Z", "Caps"), ["tool.rect", "edit.undo"])
    expect("mnemonics", press("Alt+F", "S", "Alt+F", "Q"), ["file.save", "file.quit"])
    if layout == "us(dvorak)":
        expect("punctuation", press("Ctrl+'", "Ctrl+;", ",", ";"), [])
    focus(field)
    field.clear()
    expect("typing", press("R", "S", "Ctrl+A", "Ctrl+C", "Ctrl+V", "Ctrl+V", "Ctrl+Z", "Ctrl+S"), ["file.save"])
    is_latin = layout in LATIN or layout.split(",")[group] == "us"
    expect("text", (len(field.text()), field.text() == "rs"), (2, is_latin))
    press(*["Group"] * group)
print(len(LAYOUTS), "layouts")
