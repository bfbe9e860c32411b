"""Keys that work on any keyboard layout, and their names on this platform."""

import ctypes
import re
import sys
import unicodedata
from functools import cache

import shiboken6
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QWindow
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QMenuBar, QWidget

# A US keyboard, as runs of keys by the code of the first. X11 and Wayland add 8 to the PC's scan codes.
_PC_RUNS = {2: "1234567890-=", 16: "QWERTYUIOP[]", 30: "ASDFGHJKL;'`", 43: "\\ZXCVBNM,./"}
_MAC_RUNS = {0: "ASDFHGZXCV", 11: "BQWERYT123465=97-80]OU[IP", 37: "LJ'K;\\,/NM.", 50: "`"}
_PC_KEYS, _MAC_KEYS = (
    {code: ord(key) for first, run in runs.items() for code, key in enumerate(run, first)}
    for runs in (_PC_RUNS, _MAC_RUNS)
)
_XKB_OFFSET = 8
_XKB_A = 38
_LETTERS = range(ord("A"), ord("Z") + 1)
_PLATFORM: str = sys.platform
_NAMED_KEYS = re.compile(r"\b(?:(?:(?:Ctrl|Shift|Alt)\+)+(?:F\d+|[A-Z])|Ctrl|Shift|Alt|Enter|Backspace|Delete|Esc)\b")


def _us_key(event: QKeyEvent) -> int | None:
    """Return the US key in the event's place, or None if it types nothing or no keyboard sent it."""
    if _PLATFORM == "darwin":  # has no scan codes, and A's virtual key is 0
        is_real = event.nativeVirtualKey() or event.nativeModifiers() or event.nativeScanCode()
        return _MAC_KEYS.get(event.nativeVirtualKey()) if is_real else None
    return _PC_KEYS.get(event.nativeScanCode() - (0 if _PLATFORM == "win32" else _XKB_OFFSET))


def _is_foreign(key: int) -> bool:
    """Return whether this is a letter, a vowel sign or a digit of another script than Latin."""
    if not 0x370 <= key <= sys.maxunicode:
        return False
    return unicodedata.category(chr(key))[0] in "LMN" and not unicodedata.name(chr(key), "").startswith("LATIN")


def _layout_is_foreign(event: QKeyEvent) -> bool:
    """Return whether the layout is not Latin. Qt does not tell, so ask X11, or else go by the last letter typed."""
    if QGuiApplication.platformName() != "xcb":
        return latin_shortcuts().last_letter_was_foreign
    xlib = ctypes.CDLL("libX11.so.6")
    xlib.XOpenDisplay.restype = ctypes.c_void_p
    display = ctypes.c_void_p(xlib.XOpenDisplay(None))  # Qt's own connection would answer from a stale cache
    if not display:
        return False
    symbol: int = xlib.XkbKeycodeToKeysym(display, _XKB_A, event.nativeModifiers() >> 13 & 3, 0)
    xlib.XCloseDisplay(display)
    return symbol > 0x4FF  # the Latin sets end here


def physical_name(event: QKeyEvent) -> str:
    """Return the name of the key that a US keyboard has in this place, such as "A" or "Left"."""
    return QKeySequence(_us_key(event) or event.key()).toString()


def latin_key(event: QKeyEvent) -> int:
    """Return the event's key on a Latin layout, and on any other the key that a US keyboard has in this place."""
    key, place = event.key(), _us_key(event)
    if place is None or key in _LETTERS:
        return key
    if _is_foreign(key):
        return place
    if place not in _LETTERS:
        # Right-to-left layouts swap the brackets. A Brazilian or Japanese one has "[" there in its own right.
        return place if {key, place} == set(b"[]") and _layout_is_foreign(event) else key
    # Punctuation in a letter's place stands for that letter on a Greek layout, but for itself on Dvorak or AZERTY.
    if _PLATFORM == "win32":
        return event.nativeVirtualKey() if event.nativeVirtualKey() in _LETTERS else key
    is_borrowed = key < 0x80 and event.nativeVirtualKey() > 0xFF  # by Qt, from a Latin layout that is also installed
    return place if not is_borrowed and _layout_is_foreign(event) else key


def application() -> QApplication:
    running = QApplication.instance()
    assert isinstance(running, QApplication)
    return running


class FocusFilter(QObject):
    """An event filter that always watches the widget which has the keyboard."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._focused: QWidget | None = None
        application().focusChanged.connect(self._follow_focus)

    def _follow_focus(self, _: QWidget | None, focused: QWidget | None) -> None:
        if self._focused is not None and shiboken6.isValid(self._focused):
            self._focused.removeEventFilter(self)
        self._focused = focused
        if focused is not None:
            focused.installEventFilter(self)


class _ShortcutAttempt(QObject):
    """Offers a key to the focused widget and then to Qt's shortcuts. QTest is the only public way in to those."""

    def __init__(self, window: QWindow, key: int, event: QKeyEvent) -> None:
        super().__init__()
        self.has_fired = False
        application().installEventFilter(self)
        QTest.sendKeyEvent(QTest.KeyAction.Shortcut, window, Qt.Key(key), event.text(), event.modifiers())
        application().removeEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Shortcut:
            self.has_fired = True
            application().removeEventFilter(self)  # the command may run for long
        return False


class LatinShortcuts(QObject):
    """Replaces each key of a non-Latin layout by its Latin key, which still types the layout's own letter.

    It watches windows and menus. A filter on the application would run for every paint and timer.
    """

    def __init__(self) -> None:
        super().__init__()
        self.last_letter_was_foreign = False
        application().focusWindowChanged.connect(self._watch)

    def _watch(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)

    def watch_menus(self, window: QWidget) -> None:
        """Watch the window's menus too, since an open menu gets the keys without getting the focus."""
        for menu in window.findChildren(QMenu):
            menu.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        if event.spontaneous() and event.text().isalpha():
            self.last_letter_was_foreign = _is_foreign(ord(event.text()[0]))
        # With Shift or Caps Lock a Hebrew layout types Latin capitals, which Qt then matches wrongly.
        is_capital = _PLATFORM == "linux" and event.spontaneous() and event.nativeVirtualKey() in _LETTERS
        if (key := latin_key(event)) == event.key() and not is_capital:
            return False
        event.accept()  # for a ShortcutOverride, this keeps Qt's own partial fallback from firing too
        if event.type() == QEvent.Type.KeyPress:
            self._press(watched, key, event)
        return True

    def _press(self, target: QObject, key: int, event: QKeyEvent) -> None:
        in_menu = isinstance(QApplication.activePopupWidget() or QApplication.focusWidget(), QMenu | QMenuBar)
        if in_menu or not (isinstance(target, QWindow) and _ShortcutAttempt(target, key, event).has_fired):
            text = chr(key) if in_menu else event.text()  # menus find a mnemonic by the text
            native = event.nativeScanCode(), event.nativeVirtualKey(), event.nativeModifiers()
            latin = QKeyEvent(event.type(), key, event.modifiers(), *native, text, event.isAutoRepeat())
            QApplication.sendEvent(target, latin)


@cache
def latin_shortcuts() -> LatinShortcuts:
    return LatinShortcuts()


def key_name(keys: str) -> str:
    """Return a shortcut such as "Ctrl+S", or a modifier alone, as this platform writes it."""
    if keys in ("Ctrl", "Shift", "Alt"):
        return key_name(f"{keys}+A").removesuffix("A").removesuffix("+")
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


def with_key_names(sentence: str) -> str:
    """Return one of our own sentences, with the keys that it mentions as this platform writes them."""
    if _PLATFORM != "darwin":
        return sentence
    on_a_mac = {"Enter": "Return", "Delete": "Backspace"}
    return _NAMED_KEYS.sub(lambda found: key_name(on_a_mac.get(found[0], found[0])), sentence)
