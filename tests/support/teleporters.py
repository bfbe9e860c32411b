"""Levels with teleporters."""

import random

import ropewright as rw
from support.levels import level, rect, switch
from support.scenes import is_playable, random_solid_rules


def teleporter(x, y, to, id="portal", **fields):
    return rw.Teleporter(id=id, x=x, y=y, to=to, **fields)


def two_rooms(*things, **settings):
    """Only the teleporter leads from the start's room to the goal's. Its exit is at (700, 300)."""
    fixed = rect(480, 0, 40, 540, "wall"), teleporter(300, 100, (400, 200)), rw.Goal(id="goal", x=880, y=300)
    return level(*fixed, *things, **{"size": (960, 540)} | settings)


def random_teleporting(seed):
    """A small, crowded level without a goal, in which anything may move, and a run that wanders through it."""
    dice = random.Random(seed)

    def spot():
        return dice.randint(0, 200), dice.randint(0, 200)

    def solid(name):
        fields = random_solid_rules(dice, cutting=0.05, spins=[-300, 60], speeds=[90, 900])
        size = dice.choice([(20, 20), (10, 70), (70, 10), (10, 400), (400, 10)])
        return rect(*(10 * dice.randint(-10 * (side > 99), 19) for side in size), *size, name, **fields)

    while True:
        things = [*(solid(f"s{n}") for n in range(5)), switch(*spot(), "red", "lever", mode="toggle")]
        things.append(rw.Checkpoint(id="flag", x=spot()[0], y=spot()[1], radius=25))
        entrances = [spot() for _ in range(3)]
        for number, (x, y) in enumerate(entrances):
            exit_x, exit_y = dice.choice([spot(), spot(), spot(), dice.choice(entrances)])
            things.append(teleporter(x, y, (exit_x - x, exit_y - y), f"t{number}", radius=dice.choice([0, 16, 30])))
        settings = {
            "radius": dice.choice([0, 3, 8]),
            "speed": dice.choice([None, 240, 900]),
            "start": (start := spot()),
        }
        settings |= {"anchor": dice.choice([None, start, start]), "length": dice.choice([None, 40, 90])}
        made = level(*things, size=(200, 200), can_cross=dice.random() < 0.7, **settings)
        if is_playable(made):
            return made, [{"to": dice.choice([spot(), *entrances]), "ticks": dice.randint(5, 30)} for _ in range(8)]
