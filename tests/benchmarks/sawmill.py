"""A level in which crates are pushed against a long rope, with cutting actors all along it."""

from itertools import pairwise
from math import ceil, dist

import ropewright as rw

PITCH, TOP, BOTTOM = 60, 400, 600  # px between the posts, and the heights of their two rows


def _post(number):
    """Return a thorn that makes one bend. The rope zigzags over the even ones and under the odd ones."""
    x, tip, base = 100 + PITCH * number, *((BOTTOM, BOTTOM - 30) if number % 2 else (TOP, TOP + 30))
    return rw.Polygon(id=f"post{number}", points=[(x, tip), (x + 3, base), (x - 3, base)])


def _actor(number, x):
    """Return an actor that works down into the notch which the rope makes at x, without quite touching it."""
    fields = {"id": f"actor{number}", "x": x, "cuts_rope": True, "when": ["go"]}
    if number % 3 == 0:
        return rw.Turret(y=260, aim=90, period=0.1, bullet_speed=120, bullet_radius=3, **fields)
    if number % 3 == 1:
        return rw.Chaser(y=60, zone=2000, speed=20, through_walls=False, **fields)
    if number % 2:
        return rw.Orb(y=470, radius=6, spin=rw.Spin(speed=400, pivot=(0, -15)), **fields)
    return rw.Orb(y=380, radius=6, motion=rw.Motion(path=[(0, 150)], speed=300), **fields)


def sawmill(bends=100, actors=50, crates=20, stride=6):
    """Return a game with the rope laid and the bullets flying, and a point for each tick that pushes every crate."""
    posts, right = [_post(number) for number in range(bends)], 100 + PITCH * bends
    notches = [100 + PITCH * number for number in range(1, bends, 2)]
    columns = [right - PITCH * (2 + 4 * number) for number in range(crates)]
    things = [
        rw.Anchor(id="anchor", x=40, y=BOTTOM),
        rw.Start(id="start", x=40, y=BOTTOM),
        rw.Switch(id="switch", x=right, y=TOP, signal="go"),
        rw.Rect(id="ceiling", x=0, y=100, width=right + 100, height=20),
        *posts,
        *(_actor(number, notches[-1 - number % len(notches)]) for number in range(actors)),
        *(rw.Rect(id=f"crate{x}", x=x - 25, y=630, width=50, height=50, pushable=True) for x in columns),
    ]
    game = rw.Game(rw.Level(size=(right + 100, 800), player=rw.PlayerSettings(radius=8, speed=None), objects=things))
    for number in range(bends):
        game.step(to=(100 + PITCH * number - 20, BOTTOM + 15 if number % 2 else TOP - 15))
        game.step(to=(100 + PITCH * number + 20, BOTTOM + 15 if number % 2 else TOP - 15))
    for point in [(right, TOP)] + [(right, 720)] * 180:
        game.step(to=point)
    corners = [(right, 720), *((x, y) for x in columns for y in (720, 495, 720))]
    way = []
    for a, b in pairwise(corners):
        count = ceil(dist(a, b) / stride)
        way += [
            (a[0] + (b[0] - a[0]) * step / count, a[1] + (b[1] - a[1]) * step / count) for step in range(1, count + 1)
        ]
    return game, way
