"""Letter keys that work whatever the keyboard layout."""

import sys

from PySide6.QtGui import QKeyEvent, QKeySequence

_LATIN = "QWERTYUIOPASDFGHJKLZXCVBNM"
_RUSSIAN = "ЙЦУКЕНГШЩЗФЫВАПРОЛДЯЧСМИТЬ"  # the same keys
_PC_SCAN_CODES = [*range(16, 26), *range(30, 39), *range(44, 51)]
_SCAN_OFFSET = {"linux": 8, "win32": 0}.get(sys.platform)

RUSSIAN_TWINS = dict(zip(_LATIN, _RUSSIAN, strict=True))


def latin_key(event: QKeyEvent) -> int:
    """The event's key, or for a letter of another alphabet the Latin letter on the same key."""
    key = event.key()
    if not 0x250 <= key < 0x110000:  # Latin, or not a character
        return key
    if chr(key) in _RUSSIAN:
        return ord(_LATIN[_RUSSIAN.index(chr(key))])
    if _SCAN_OFFSET is not None and (code := event.nativeScanCode() - _SCAN_OFFSET) in _PC_SCAN_CODES:
        return ord(_LATIN[_PC_SCAN_CODES.index(code)])
    return key


def physical_key(event: QKeyEvent) -> int:
    """The key that a US keyboard has in this place."""
    if _SCAN_OFFSET is not None and (code := event.nativeScanCode() - _SCAN_OFFSET) in _PC_SCAN_CODES:
        return ord(_LATIN[_PC_SCAN_CODES.index(code)])
    return latin_key(event)


def key_name(keys: str) -> str:
    """A shortcut such as "Ctrl+S", as this platform writes it."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)
