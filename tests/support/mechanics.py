"""A playable level that sets every key of the signals, the spin and the other rules of version 2."""

from msgspec.structs import replace

import ropewright as rw
from support.levels import level, path, rect


def every_mechanic():
    scene = level(
        rect(420, 0, 20, 200, "wall"),
        rect(420, 200, 20, 100, "door", open_when=["all red", "not blue"]),
        rect(420, 300, 20, 100, "gate", motion=path((0, 100), mode="gate", ease=True, when=["green"])),
        rect(560, 400, 120, 14, "mill", spin=rw.Spin(speed=-45.5, pivot=(30, 0), when=["blue"])),
        rect(500, 240, 50, 16, "trap", deadly=True, open_when=["blue"]),
        rw.Pillar(id="first", x=160, y=200, radius=20, sides=6, order=0, signal="green"),
        rw.Pillar(id="second", x=280, y=280, radius=20, sides=6, order=1),
        rw.Pickup(id="key", x=200, y=60, signal="red"),
        rw.Pickup(id="bonus", x=60, y=420, required=False),
        rw.Switch(id="latch", x=280, y=60, signal="red"),
        rw.Switch(id="toggle", x=60, y=300, signal="blue", mode="toggle"),
        rw.Switch(id="timer", x=360, y=60, signal="yellow", mode="hold", seconds=2.5),
        rw.Orb(id="moon", x=640, y=90, spin=rw.Spin(speed=90, pivot=(-40, 0)), when=["not yellow"]),
        rw.Orb(id="drifter", x=140, y=460, motion=path((60, -40), (120, 0), smooth=True, pause=0.5)),
        rw.Turret(id="fan", x=740, y=40, aim=90, shots=3, spread=40, range=260, when=["yellow"]),
        rw.Turret(id="sentry", x=340, y=370, range=130, needs_sight=True),
        rw.Chaser(id="hound", x=600, y=290, zone=100, needs_sight=True, through_walls=False, when=["not blue"]),
        rw.Goal(id="exit", x=750, y=450, when=["red"]),
        start=(80, 60),
        anchor=(40, 60),
        speed=240,
        size=(800, 520),
    )
    return replace(scene, rope=rw.RopeSettings(can_cross=False))
