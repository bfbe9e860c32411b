"""Levels of rock with many corridors, in several shapes. A maze's area grows in step with its corridors."""

import math
import random

import ropewright as rw

PITCH = 300  # px from one corridor to the next


def _level(side, cutters, rocks=None):
    markers = rw.Start(id="start", x=100, y=100), rw.Goal(id="goal", x=400, y=100)
    rocks = rocks or [rw.Rect(id="rock", x=0, y=0, width=side, height=side, deadly=True)]
    way = rw.Corridor(id="way", points=((100, 100), (400, 100)))
    player = rw.PlayerSettings(speed=None, radius=0)
    return rw.Level(size=(side, side), player=player, objects=(*markers, *rocks, way, *cutters))


def _cells(count):
    """Return the level's side, and the corner of each corridor's cell."""
    across = math.ceil(count**0.5)
    return PITCH * across + 400, [(100 + PITCH * (n % across), 100 + PITCH * (n // across)) for n in range(count)]


def _corridors(lines, **fields):
    return [rw.Corridor(id=f"c{n}", points=tuple(line), **fields) for n, line in enumerate(lines)]


def maze(count, seed=1):
    """Smooth corridors of ten points, each of which runs into its neighbours."""
    chance, (side, cells) = random.Random(seed), _cells(count)
    lines = [
        [(x + 40 * j + chance.randint(-15, 15), y + 30 * j * (n % 2) + chance.randint(-40, 40)) for j in range(10)]
        for n, (x, y) in enumerate(cells)
    ]
    return _level(side, _corridors(lines, smooth=True, width=40))


def snake(count, seed=1):
    """One way that winds through the whole rock, with each corridor beginning where the last one ends."""
    chance, across, (side, _) = random.Random(seed), math.ceil(count**0.5), _cells(count)
    points = []
    for step in range(5 * count + 1):
        row, along = divmod(step, 5 * across)
        x = 60 * (5 * across - 1 - along if row % 2 else along)
        points.append((200 + x + chance.randint(-9, 9), 200 + PITCH * row + chance.randint(-50, 50)))
    return _level(side, _corridors([points[5 * n : 5 * n + 6] for n in range(count)], smooth=True, width=40))


def lattice(count, seed=1):
    """Straight corridors that cross in a grid, which leaves about two islands for each."""
    chance, (side, cells) = random.Random(seed), _cells(count)

    def cross(x, y):
        ends = (0, 0), (330, 0), (150, 150), (0, -20), (0, 330), (320, 20)
        return [(x + dx + chance.randint(-9, 9), y + dy + chance.randint(-9, 9)) for dx, dy in ends]

    return _level(side, _corridors([cross(*cell) for cell in cells], width=24))


def freehand(count, seed=1):
    """Shaky strokes of sixty points, which cross themselves and one another."""
    chance, (side, cells) = random.Random(seed), _cells(count)

    def stroke(x, y):
        heading = chance.uniform(0, 1.5)
        for _ in range(60):
            heading += chance.gauss(0, 0.35)
            x, y = round(x + 9 * math.cos(heading), 2), round(y + 9 * math.sin(heading), 2)
            yield x, y

    return _level(side, _corridors([stroke(x + 100, y + 100) for x, y in cells], width=30))


def rocks(count, seed=1):
    """The maze, cut from a rock for each corridor."""
    side, cells = _cells(count)
    blocks = [rw.Rect(id=f"rock{n}", x=x - 100, y=y - 100, width=PITCH, height=PITCH) for n, (x, y) in enumerate(cells)]
    return _level(side, maze(count, seed).objects[4:], blocks)


def rooms(count, seed=1):
    """Rooms with slanted walls, each joined to its neighbours by a corridor. There are as many of both together."""
    chance, (side, cells) = random.Random(seed), _cells(count // 2)
    things = []
    for n, (x, y) in enumerate(cells):
        corners = (60, 60), (150, 40), (240, 60), (240, 240), (150, 260), (60, 240)
        points = tuple((x + dx + chance.randint(-15, 15), y + dy + chance.randint(-15, 15)) for dx, dy in corners)
        things.append(rw.Room(id=f"c{2 * n}", points=points))
        doors = (x + 450, y + 150), (x + 150, y + 150), (x + 150, y + 450)
        things.append(rw.Corridor(id=f"c{2 * n + 1}", points=doors[: chance.choice([2, 3])], width=40))
    return _level(side, things)


SHAPES = {"maze": maze, "snake": snake, "lattice": lattice, "freehand": freehand, "rocks": rocks, "rooms": rooms}
