"""Levels with floors."""

import random

import ropewright as rw
from support.levels import level, path, rect, spin, switch
from support.scenes import is_playable


def floor(x, y, width, height, id="floor", **fields):
    return rw.Floor(id=id, points=[(x, y), (x + width, y), (x + width, y + height), (x, y + height)], **fields)


def everywhere(**fields):
    return floor(0, 0, 1000, 1000, **fields)


def random_floors(dice, count, size):
    """Triangles, boxes and darts with corners on a coarse grid, so that a player often stands on an edge."""
    made = []
    while len(made) < count:
        x, y, side = 10 * dice.randint(-3, size // 12), 10 * dice.randint(-3, size // 12), 10 * dice.randint(2, 14)
        shape = dice.choice([[(2, 0), (2, 1), (0, 1)], [(2, 0), (0, 2)], [(2, 1), (0, 2), (1, 1)]])
        flow = dice.choice([(0, 0), (100, 0), (0, -240), (dice.uniform(-400, 400), dice.uniform(-400, 400))])
        fields = {"speed": dice.choice([1, 1, 0, 0.37, 2.5]), "when": dice.choice([(), (), ["red"], ["not red"]])}
        points = [(x + side * across, y + side * down) for across, down in [(0, 0), *shape]]
        made.append(rw.Floor(id=f"f{len(made)}", points=points, flow=flow, **fields))
    return made


def random_conveying(seed, *, has_solids=True):
    """A small, crowded level without a goal, and a run that wanders through it and sometimes waits."""
    dice = random.Random(seed)

    def spot():
        return 10 * dice.randint(1, 19), 10 * dice.randint(1, 19)

    def solid(name):
        fields = {"open_when": dice.choice([(), (), (), ["red"], ["not red"]]), "angle": dice.choice([0, 0, 30])}
        if dice.random() < 0.2:
            fields["spin"] = spin(dice.choice([-120, 60]))
        elif dice.random() < 0.2:
            fields["motion"] = path((dice.randint(-90, 90), dice.randint(-90, 90)), speed=90)
        return rect(*spot(), *dice.choice([(20, 20), (10, 70), (70, 10)]), name, **fields)

    def held():
        way = dice.randint(-2, 2), dice.randint(-2, 2)
        return dice.choice([{}, {"to": spot()}, {"move": way}]) | {"ticks": dice.randint(5, 30)}

    while True:
        things = [*random_floors(dice, 6, 200), switch(*spot(), "red", "lever", mode="toggle", radius=30)]
        things.append(rw.Checkpoint(id="flag", x=spot()[0], y=spot()[1], radius=25))
        settings = {"radius": dice.choice([0, 3, 8]), "speed": dice.choice([100, 240]), "start": (start := spot())}
        if has_solids:
            things += [solid(f"s{n}") for n in range(5)]
            settings |= {"anchor": start, "length": dice.choice([None, 60, 150])}
        made = level(*things, size=(200, 200), can_cross=dice.random() < 0.6, **settings)
        if is_playable(made):
            return made, [held() for _ in range(8)]
