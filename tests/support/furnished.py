"""Small levels that have a few objects in them already, for tests that edit."""

import ropewright as rw

ROPE_LEVEL = rw.Level(
    name="A rope puzzle",
    size=(960, 540),
    rope=rw.RopeSettings(length=1100),
    objects=(
        rw.Anchor(id="anchor", x=60, y=280),
        rw.Start(id="start", x=120, y=280),
        rw.Pillar(id="pillar1", x=480, y=200, radius=40, sides=6),
        rw.Pickup(id="pickup1", x=480, y=100),
        rw.Goal(id="goal1", x=880, y=280),
    ),
)

CURSOR_LEVEL = rw.Level(
    name="A cursor maze",
    size=(960, 540),
    player=rw.PlayerSettings(radius=4, speed=None),
    objects=(
        rw.Start(id="start", x=80, y=100),
        rw.Rect(id="rect1", x=280, y=0, width=40, height=380, deadly=True),
        rw.Rect(id="rect2", x=640, y=160, width=40, height=380, deadly=True),
        rw.Orb(id="orb1", x=380, y=280, motion=rw.Motion(path=((200, 0),), speed=120)),
        rw.Goal(id="goal1", x=880, y=440),
    ),
)
