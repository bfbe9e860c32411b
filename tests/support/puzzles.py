"""Levels that are hard for a solver."""

import random
from pathlib import Path

import ropewright as rw
from support.levels import level, rect


def stored(name):
    return rw.load_level(Path(__file__).parents[1] / "core" / "puzzles" / f"{name}.rope.json")


def grid_of_posts(side=4):
    spots = [(260 + 160 * i, 260 + 160 * j) for i in range(side) for j in range(side)]
    posts = (rw.Pillar(id=f"p{x}-{y}", x=x, y=y, radius=24, sides=16, must_touch=True) for x, y in spots)
    return level(*posts, rw.Goal(id="g", x=950, y=500), anchor=(20, 500), start=(60, 500), speed=240, can_cross=False)


def four_doors():
    """The rope is too short to go on from a key without unwinding."""
    things = [rw.Goal(id="g", x=900, y=500)]
    for n, x in enumerate((250, 400, 550, 700)):
        things += rect(x, 0, 20, 400, f"a{n}"), rect(x, 600, 20, 400, f"b{n}")
        things += [rect(x, 400, 20, 200, f"door{n}", open_when=[f"k{n}"])]
        things += [rw.Pickup(id=f"key{n}", x=x - 50, y=900 - 800 * (n % 2), signal=f"k{n}", required=False)]
    return level(*things, anchor=(50, 500), start=(80, 500), length=1000, speed=240)


def many_pickups(count=300):
    dice = random.Random(0)
    pickups = (rw.Pickup(id=f"k{n}", x=dice.randint(20, 980), y=dice.randint(20, 980)) for n in range(count))
    return level(*pickups, rw.Goal(id="g", x=900, y=900), speed=240)
