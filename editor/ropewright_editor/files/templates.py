"""The templates that a new level starts from."""

from collections.abc import Sequence
from typing import NamedTuple

from ropewright import (
    Anchor,
    Goal,
    Input,
    Level,
    Motion,
    Orb,
    Pickup,
    Pillar,
    PlayerSettings,
    Rect,
    RopeSettings,
    Start,
)


class Template(NamedTuple):
    title: str
    description: str
    level: Level
    run: Sequence[Input] = ()  # that wins it


ROPE_PUZZLE = Template(
    "Rope puzzle",
    "Steer a tethered robot with the keys. Walls block it, and the rope wraps on their corners.",
    Level(
        name="New rope puzzle",
        size=(960, 540),
        rope=RopeSettings(length=1100),
        objects=(
            Anchor(id="anchor", x=60, y=280),
            Start(id="start", x=120, y=280),
            Pillar(id="pillar1", x=480, y=200, radius=40, sides=6),
            Pickup(id="pickup1", x=480, y=100),
            Goal(id="goal1", x=880, y=280),
        ),
    ),
)

CURSOR_MAZE = Template(
    "Cursor maze",
    "The player is the mouse pointer and must touch nothing. New walls are deadly; there is no rope.",
    Level(
        name="New cursor maze",
        size=(960, 540),
        player=PlayerSettings(radius=4, speed=None),
        objects=(
            Start(id="start", x=80, y=100),
            Rect(id="rect1", x=280, y=0, width=40, height=380, deadly=True),
            Rect(id="rect2", x=640, y=160, width=40, height=380, deadly=True),
            Orb(id="orb1", x=380, y=280, motion=Motion(path=((200, 0),), speed=120)),
            Goal(id="goal1", x=880, y=440),
        ),
    ),
)

TEMPLATES = (ROPE_PUZZLE, CURSOR_MAZE)
