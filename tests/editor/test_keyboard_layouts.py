"""Shortcuts on any layout: with made-up events, and with key codes on a real X server."""

import sys

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from ropewright_editor import keys
from support.designer import CTRL, NONE
from support.levels import rect
from support.programs import require_program, run_on_x_server

ALPHA, ZETA, SIGMA, GAMMA = "\u0391\u0396\u03a3\u0393"


def key_event(key, scan=0, virtual=0, held=NONE, native=0, kind=QEvent.Type.KeyPress):
    return QKeyEvent(kind, ord(key), held, scan, virtual, native, key.lower())


@pytest.mark.parametrize(
    ("platform", "event", "latin", "physical"),
    [
        ("linux", (SIGMA, 39), "S", "S"),
        ("linux", ("\u0411", 59), ",", ","),  # Russian
        ("linux", ("\u0e45", 10), "1", "1"),  # Thai
        ("linux", ("Z", 25), "Z", "W"),  # AZERTY
        ("linux", (",", 25, 44), ",", "W"),  # Dvorak
        ("linux", ("\u00d6", 47), "\u00d6", ";"),  # German
        ("linux", ("W",), "W", "W"),
        ("win32", (SIGMA, 31, 83), "S", "S"),
        ("win32", (";", 16, 81), "Q", "Q"),  # Greek
        ("win32", (",", 17, 0xBC), ",", "W"),
        ("win32", ("Z", 17, 90), "Z", "W"),
        ("darwin", (ALPHA, 0, 0, NONE, 0x100), "A", "A"),
        ("darwin", ("Z", 0, 13), "Z", "W"),
        ("darwin", ("\u0411", 0, 43), ",", ","),
        ("darwin", ("D",), "D", "D"),
    ],
)
def test_keys_are_known_by_letter_and_by_place(qapp, monkeypatch, platform, event, latin, physical):
    monkeypatch.setattr(keys, "_PLATFORM", platform)
    assert (chr(keys.latin_key(key_event(*event))), keys.physical_name(key_event(*event))) == (latin, physical)


def test_greek_keys_pick_tools_undo_type_and_steer(edit, monkeypatch):
    def press(*key, held=NONE):
        for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
            QApplication.sendEvent(designer.window.windowHandle(), key_event(*key, held=held, kind=kind))

    monkeypatch.setattr(keys, "_PLATFORM", "linux")
    designer = edit(rect(200, 200, 100, 60))
    press(GAMMA, 42)
    designer.click((400, 400))
    assert designer.chosen.type == "goal"
    press(ZETA, 52, held=CTRL)
    assert not designer.document.is_modified
    designer.keys("S")
    designer.click((250, 230))
    designer.keys("F2")
    press(GAMMA, 42)
    press(ALPHA, 38, held=CTRL)
    assert (QApplication.focusWidget().selectedText(), designer.tab.toolbox.name) == (GAMMA.lower(), "select")
    designer.keys("Esc", "G", "F5")
    press(SIGMA, 39)
    assert (designer.tick(1).player, designer.tab.toolbox.name) == ((100, 104), "goal")


def test_sentences_name_keys_as_a_mac_does(monkeypatch):
    sentence = "Shift adds, Enter ends, Delete removes; Shift+F5 plays. Alternatively, Ctrl+click."
    monkeypatch.setattr(keys, "_PLATFORM", "linux")
    assert keys.with_key_names(sentence) == sentence
    assert keys.key_name("Ctrl") + keys.key_name("Alt") == ("⌘⌥" if sys.platform == "darwin" else "CtrlAlt")
    monkeypatch.setattr(keys, "_PLATFORM", "darwin")
    monkeypatch.setattr(keys, "key_name", "<{}>".format)
    named = "<Shift> adds, <Return> ends, <Backspace> removes; <Shift+F5> plays. Alternatively, <Ctrl>+click."
    assert keys.with_key_names(sentence) == named


def test_keys_that_type_nothing_keep_their_meaning():
    left = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Left, NONE, 113, 0xFF51, 0)
    assert (keys.latin_key(left), keys.physical_name(left)) == (Qt.Key.Key_Left, "Left")


def test_every_layout_on_a_real_x_server(tmp_path):
    require_program("setxkbmap")
    assert run_on_x_server("typist.py", tmp_path) == "18 layouts\n"
