"""A level with every sort of wrap and a must-avoid solid, and ways through it."""

import ropewright as rw
from support.levels import level, path, rect, spin


def _pillar(id, x, y, **fields):
    return rw.Pillar(id=id, x=x, y=y, radius=22, sides=8, **fields)


def machine_room(**settings):
    return level(
        _pillar("side", 150, 100, must_touch=True, wrap=rw.Wrap(way="clockwise")),
        _pillar("gear", 280, 200, signal="belt", wrap=rw.Wrap(degrees=90), spin=spin(75, when=["belt"])),
        rect(400, 80, 40, 40, "winch", signal="winch", wrap=rw.Wrap(way="clockwise", degrees=360)),
        _pillar("drum", 420, 300, signal="belt", wrap=rw.Wrap(way="anticlockwise", degrees=1500)),
        _pillar("sign", 560, 200, must_avoid=True),
        rect(700, 0, 20, 80, "gate", motion=path((0, 80), mode="gate", when=["winch"])),
        rw.Goal(id="goal", x=680, y=300, radius=60),
        **{"anchor": (40, 150), "start": (60, 120), "size": (800, 400), "speed": 1500} | settings,
    )


_TO_THE_WINCH = [(150, 40), (230, 120), (230, 260), (340, 260), (350, 40)]
_ONCE_ROUND = [(490, 40), (490, 160), (360, 160), (360, 40)]
WAYS = {
    "wound": [*_TO_THE_WINCH, *_ONCE_ROUND, (490, 40), (490, 250), (600, 330), (660, 330)],
    "forbidden": [*_TO_THE_WINCH, (640, 40), (640, 260), (630, 330), (780, 330), (780, 200)],
    "wrong way": [(150, 170), (230, 260), (350, 240), (490, 240), (490, 360), (350, 360), (350, 240), (490, 240)],
}


def run_along(way, ticks=12):
    return [rw.Input(to=point, ticks=ticks) for point in way]
