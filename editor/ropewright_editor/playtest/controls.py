"""What the designer's hands are doing."""

from PySide6.QtCore import Qt

from ropewright._api.geometry import XY

_K = Qt.Key
STEERING_KEYS: dict[int, XY] = {
    key: direction
    for direction, keys in {
        (-1, 0): (_K.Key_Left, _K.Key_A),
        (1, 0): (_K.Key_Right, _K.Key_D),
        (0, -1): (_K.Key_Up, _K.Key_W),
        (0, 1): (_K.Key_Down, _K.Key_S),
    }.items()
    for key in keys
}


class Controls:
    def __init__(self) -> None:
        self.pointer: XY | None = None  # in level pixels; None outside the pane
        self.is_button_down = False
        self._held: set[int] = set()
        self._tapped: set[int] = set()  # a press shorter than a tick still counts once

    def press(self, key: int) -> None:
        self._held.add(key)
        self._tapped.add(key)

    def release(self, key: int) -> None:
        self._held.discard(key)

    def release_all(self) -> None:
        self._held, self._tapped, self.is_button_down = set(), set(), False

    def take_direction(self) -> XY | None:
        directions = {STEERING_KEYS[key] for key in self._held | self._tapped}
        self._tapped.clear()
        return (sum(x for x, _ in directions), sum(y for _, y in directions)) if directions else None
