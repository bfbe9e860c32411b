"""Levels with sockets, and with pickups that add rope."""

import random

import ropewright as rw
from support.levels import level, rect, switch
from support.scenes import is_playable, random_solid_rules


def socket(x, y, length=None, id="socket", **fields):
    return rw.Socket(id=id, x=x, y=y, length=length, **fields)


def reel(x, y, rope, id="reel", **fields):
    return rw.Pickup(id=id, x=x, y=y, rope=rope, **fields)


def charging_tour():
    """Return a level with a time limit, and a run that wins it by way of a reel and two sockets."""
    things = [reel(180, 100, 120, signal="red"), reel(200, 300, 12.5, "spare", required=False), rect(400, 180, 40, 60)]
    things += [socket(320, 140), socket(500, 280, 200, "far"), rw.Goal(id="goal", x=640, y=200, when=["red"])]
    made = level(*things, anchor=(60, 100), length=180, speed=240, size=(720, 400), time_limit=7)
    corners = (180, 100), (320, 140), (470, 160), (500, 280), (640, 200)
    return made, [rw.Input(to=corner, ticks=45) for corner in corners]


def random_plugging(seed):
    """Return a small, crowded level without a goal, and a run that wanders through it."""
    dice = random.Random(seed)

    def spot():
        return 5 * dice.randint(0, 40), 5 * dice.randint(0, 40)

    def solid(name):
        fields = random_solid_rules(dice, cutting=0.03, spins=[-120, 60], speeds=[60, 200])
        size = dice.choice([(20, 20), (20, 20), (15, 70), (70, 15)])
        return rect(10 * dice.randint(0, 18), 10 * dice.randint(0, 18), *size, name, **fields)

    while True:
        things = [*(solid(f"s{n}") for n in range(5)), switch(*spot(), "red", "lever", mode="toggle")]
        places = [spot() for _ in range(6)]
        for number, place in enumerate(places[:4]):
            length = dice.choice([None, None, 20, 60, 150])
            things.append(socket(*place, length, f"k{number}", radius=dice.choice([0, 16, 16, 30])))
        things += [reel(*place, dice.choice([5, 40]), f"r{number}") for number, place in enumerate(places[4:])]
        settings = {"radius": dice.choice([0, 3, 8]), "speed": dice.choice([240, 600]), "start": (start := spot())}
        settings |= {"anchor": start, "length": dice.choice([None, 70, 150]), "can_cross": dice.random() < 0.6}
        made = level(*things, size=(200, 200), time_limit=dice.choice([None, None, None, 1]), **settings)
        if is_playable(made):
            return made, [{"to": dice.choice([spot(), *places]), "ticks": dice.randint(5, 25)} for _ in range(8)]
