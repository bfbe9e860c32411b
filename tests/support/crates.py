"""Levels with crates."""

import random

import ropewright as rw
from support.levels import level, path, polygon, rect, spin, switch
from support.scenes import is_playable


def crate(x, y, width=40, height=40, id="crate", **fields):
    return rect(x, y, width, height, id, pushable=True, **fields)


def corner_of(state, name="crate"):
    """Return the top left corner of the box round a solid."""
    xs, ys = zip(*state.solids[name], strict=True)
    return min(xs), min(ys)


def _any_shape(dice, name, x, y, **fields):
    form = dice.choice(["block", "block", "block", "turned", "pillar", "ell", "cup", "triangle"])
    if form == "pillar":
        return rw.Pillar(
            id=name, x=x, y=y, radius=18, sides=dice.choice([3, 6, 8]), angle=dice.choice([0, 20]), **fields
        )
    corners = {
        "ell": [(0, 0), (20, 0), (20, 20), (40, 20), (40, 40), (0, 40)],
        "cup": [(0, 0), (12, 0), (12, 28), (28, 28), (28, 0), (40, 0), (40, 40), (0, 40)],
        "triangle": [(0, 0), (40, 0), (0, 40)],
    }
    if form in corners:
        return polygon(*[(x + dx, y + dy) for dx, dy in corners[form]], id=name, **fields)
    angle = dice.choice([30, 45, 77]) if form == "turned" else 0
    return rect(x, y, *dice.choice([(20, 20), (40, 40), (20, 60), (40, 20)]), name, angle=angle, **fields)


def random_yard(seed, *, speeds=(120, 240)):
    """Return a small, crowded level without a goal, and a run that blunders through its crates.

    Its objects stand on a coarse grid, so that faces are flush and corners coincide all the time.
    """
    dice = random.Random(seed)

    def spot():
        return 10 * dice.randint(0, 24), 10 * dice.randint(0, 24)

    def wall(name, x, y):
        fields = {"open_when": dice.choice([(), (), (), ["red"], ["not red"]]), "cuts_rope": dice.random() < 0.05}
        if dice.random() < 0.15:
            fields["spin"] = spin(dice.choice([-120, 60]))
        if dice.random() < 0.15:
            fields["motion"] = path((dice.randint(-90, 90), dice.randint(-90, 90)))
        return _any_shape(dice, name, x, y, **fields)

    while True:
        cells = dice.sample([(x, y) for x in range(20, 220, 40) for y in range(20, 220, 40)], 8)
        crates = [_any_shape(dice, f"c{number}", *cell, pushable=True) for number, cell in enumerate(cells[:5])]
        walls = [wall(f"w{number}", *cell) for number, cell in enumerate(cells[5:])]
        plate = switch(*spot(), "red", "plate", mode="hold", seconds=dice.choice([0, 0.2]))
        start = spot()
        settings = {"radius": dice.choice([0, 3, 8, 8]), "speed": dice.choice(speeds), "start": start}
        settings |= {"anchor": dice.choice([start, spot()]), "length": dice.choice([None, None, 150, 300])}
        made = level(*crates, *walls, plate, size=(240, 240), can_cross=dice.random() < 0.6, **settings)
        if is_playable(made):
            break
    run = []
    for _ in range(10):
        way = dice.choice([(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 2)])
        run.append(dice.choice([{"move": way}, {"to": spot()}, {"to": spot()}]) | {"ticks": dice.randint(5, 25)})
    return made, run


def showroom():
    """Return a level with every sort of crate, and a run that pushes one from afar onto a plate."""
    ring = [(620, 220), (720, 220), (720, 320), (620, 320)]
    things = [
        crate(120, 80),
        switch(420, 100, "red", "plate", mode="hold"),
        rect(520, 40, 20, 120, "door", open_when=["red"]),
        crate(60, 220, 160, 40, "long"),
        crate(260, 220, 50, 50, "turned", angle=30),
        rw.Pillar(id="round", x=390, y=250, radius=36, sides=8, pushable=True),
        polygon((470, 210), (510, 210), (510, 260), (560, 260), (560, 300), (470, 300), id="ell", pushable=True),
        rw.Wall(id="ring", points=ring, closed=True, thickness=20, pushable=True),
        crate(60, 360, id="deadly", deadly=True),
        crate(140, 360, id="cutter", cuts_rope=True),
        crate(220, 360, id="post", must_touch=True),
        crate(300, 360, id="sender", signal="blue"),
        crate(380, 360, id="painted", color="#3f9ad8"),
        crate(460, 360, id="left"),
        crate(500, 360, id="right"),
        crate(580, 370, 16, 16, "small"),
        polygon((640, 400), (700, 400), (640, 350), id="wedge", pushable=True),
        rw.Goal(id="goal", x=700, y=100),
    ]
    made = level(*things, start=(80, 100), anchor=(40, 60), speed=240, size=(800, 450))
    return made, [rw.Input(move=(1, 0), ticks=76), rw.Input(ticks=75)]
