"""Levels in which movers and spinners jam the player into walls, corners and each other, each with a run.

Five are stored, and the rest are seeded. They are crowded as a careless designer's are: curved walls and corridors,
whose outlines have many short edges, and solids that sweep through them.
"""

import json
import random
from cmath import rect
from math import pi
from pathlib import Path
from tempfile import TemporaryDirectory
from zlib import crc32

import ropewright as rw

STORED = [f"jam-{number}" for number in range(1, 6)]
SPEEDS = (20, 60, 90, 180, 360, 720, 2000)  # degrees a second
STAR = [((point := rect(24 if n % 2 else 68, n * pi / 5)).real, point.imag) for n in range(10)]
SHAPES = {
    "bar": [(-70, -5), (70, -5), (70, 5), (-70, 5)],
    "beam": [(-90, -10), (90, -10), (90, 10), (-90, 10)],
    "needle": [(-90, 0), (90, -4), (90, 4)],
    "wedge": [(-70, 0), (70, -20), (70, 20)],
    "star": STAR,
    "notch": [(-90, -20), (-10, -20), (-10, 10), (10, 10), (10, -20), (90, -20), (90, 20), (-90, 20)],
    "cup": [(-70, -70), (70, -70), (70, -54), (-54, -54), (-54, 54), (70, 54), (70, 70), (-70, 70)],
    "cross": [
        *[(-90, -2), (-2, -2), (-2, -90), (2, -90), (2, -2), (90, -2)],
        *[(90, 2), (2, 2), (2, 90), (-2, 90), (-2, 2), (-90, 2)],
    ],
}


def _spot(rng, reach, centre=(0, 0)):
    return [centre[0] + rng.randrange(-reach, reach + 1, 10), centre[1] + rng.randrange(-reach, reach + 1, 10)]


def _machine(rng):
    x, y = _spot(rng, 170)
    if shape := rng.choice([*SHAPES, None]):
        solid = {"type": "polygon", "points": [[round(x + a, 2), round(y + b, 2)] for a, b in SHAPES[shape]]}
    else:
        solid = {"type": "wall", "points": [[x - 50, y], [x, y + 30], [x + 50, y]], "smooth": True}
    spins = rng.random() < 0.8
    if spins:
        solid["spin"] = {"speed": rng.choice(SPEEDS) * rng.choice((1, -1))}
        if rng.random() < 0.3:
            solid["spin"]["pivot"] = _spot(rng, 60)
    if not spins or rng.random() < 0.3:
        path = [[rng.choice((-100, -60, 40, 90)), rng.randrange(-80, 81, 10)]]
        solid["motion"] = {"path": path, "speed": rng.choice((40, 90, 200, 600)), "ease": rng.random() < 0.5}
    return solid


def _obstacle(rng, centre):
    x, y = _spot(rng, 90, centre)
    if rng.random() < 0.5:
        return {"type": "pillar", "x": x, "y": y, "radius": rng.choice((10, 16, 24)), "sides": rng.choice((4, 6, 12))}
    points = [[x, y], [x + rng.choice((-30, 20)), y + 40], [x + rng.choice((-60, 10, 50)), y + rng.choice((20, 80))]]
    return {"type": "wall", "points": points, "thickness": rng.choice((4, 8, 12)), "smooth": True}


def _rock(rng, start, centres):
    """Return solid rock with two corridors that lead from the start past the machines."""
    rock = {"type": "polygon", "points": [[-300, -300], [300, -300], [300, 300], [-300, 300]]}
    ways = [[start, _spot(rng, 40, rng.choice(centres)), *[_spot(rng, 240) for _ in range(3)]] for _ in range(2)]
    corridor = {"type": "corridor", "smooth": rng.random() < 0.6}
    return [rock, *[corridor | {"points": way, "width": rng.choice((80, 110, 140))} for way in ways]]


def jam(seed):
    """Return the JSON of a level and a run. Some levels cannot be played, since the start lies in a solid."""
    rng = random.Random(seed)
    machines = [_machine(rng) for _ in range(rng.randint(1, 3))]
    centres = [[round(sum(axis) / len(axis)) for axis in zip(*each["points"], strict=True)] for each in machines]
    start = _spot(rng, 230)
    objects = _rock(rng, start, centres) if rng.random() < 0.5 else []
    objects += [_obstacle(rng, rng.choice(centres)) for _ in range(rng.randint(1, 4))]
    objects += [*machines, {"type": "start", "x": start[0], "y": start[1]}]
    if rng.random() < 0.7:
        objects.append({"type": "anchor", "x": start[0] - 20, "y": start[1] + 10})
    level = {
        "format": "ropewright-level",
        "version": 2,
        "size": [600, 600],
        "origin": [-300, -300],
        "player": {"radius": rng.choice((0, 4, 8, 8, 8, 12, 12)), "speed": 240},
        "rope": {"length": rng.choice((None, None, 250, 400, 1200)), "can_cross": rng.random() < 0.75},
        "objects": [{"id": f"o{number}", **thing} for number, thing in enumerate(objects)],
    }
    inputs = [
        {"ticks": rng.randint(15, 60)} | ({"to": _spot(rng, 90, rng.choice(centres))} if rng.random() < 0.8 else {})
        for _ in range(8)
    ]
    return level, {"format": "ropewright-run", "version": 1, "inputs": inputs}


def _block(rng):
    x, y, w, h = rng.randrange(20, 121, 10), rng.randrange(20, 121, 10), rng.choice((10, 20, 30)), rng.choice((10, 20))
    rings = [
        [(0, 0), (w, 0), (w, h), (0, h)],
        [(0, 0), (w, w), (0, w)],
        [(0, 0), (10, 0), (10, 20), (20, 20), (20, 0), (30, 0), (30, 30), (0, 30)],
        [(0, 0), (10, 0), (20, 0), (30, 10), (30, 20), (20, 30), (10, 30), (0, 30), (0, 20), (10, 10), (0, 10)],
    ]
    block, chance = {"type": "polygon", "points": [[x + a, y + b] for a, b in rng.choice(rings)]}, rng.random()
    if chance < 0.35:
        path = [rng.choice([[40, 0], [0, 40], [-40, 0], [0, -40], [40, 40], [-40, 40]])]
        block["motion"] = {"path": path, "speed": rng.choice((60, 120, 600, 1200))}
    if 0.3 < chance < 0.55:
        block["spin"] = {"speed": rng.choice((1, -1)) * rng.choice((1, 30, 90, 675, 1350))}
    return block | {"deadly": rng.random() < 0.05, "cuts_rope": rng.random() < 0.05}


def coarse_jam(seed):
    """Return the same for a small level on a coarse grid, where edges and corners coincide all the time."""
    rng = random.Random(seed)
    x, y = _spot(rng, 50, (70, 70))
    objects = [_block(rng) for _ in range(rng.randint(3, 7))]
    objects += [{"type": "start", "x": x, "y": y}, {"type": "anchor", "x": x, "y": y}]
    level = {
        "format": "ropewright-level",
        "version": 2,
        "size": [160, 160],
        "player": {"radius": rng.choice((0, 0, 0.02, 5, 5, 10)), "speed": rng.choice((600, 1200, None))},
        "rope": {"length": rng.choice((None, None, 60, 120)), "can_cross": rng.random() < 0.8},
        "objects": [{"id": f"o{number}", **thing} for number, thing in enumerate(objects)],
    }
    inputs = [{"to": _spot(rng, 50, (70, 70)), "ticks": rng.randint(1, 6)} for _ in range(12)]
    return level, {"format": "ropewright-run", "version": 1, "inputs": inputs}


def load_jam(name):
    """Return the level and the run of a name such as "jam-1", "seeded-56" or "coarse-7"."""
    family, seed = name.split("-")
    with TemporaryDirectory() as scratch:
        folder = Path(__file__).with_name("jam_levels") if name in STORED else Path(scratch)
        paths = folder / f"{name}.rope.json", folder / f"{name}.run.json"
        if name not in STORED:
            for path, data in zip(paths, {"seeded": jam, "coarse": coarse_jam}[family](int(seed)), strict=True):
                path.write_text(json.dumps(data))
        return rw.load_level(paths[0]), rw.load_run(paths[1])


def trace_of(name):
    """Return a checksum of the states of a jam's run, or None if its level cannot be played."""
    level, run = load_jam(name)
    try:
        game = rw.Game(level)
    except rw.LevelError:
        return None
    states = (game.state for _ in game.play(run))
    return crc32(repr([(each.player, each.rope, each.solids, each.cause, each.by) for each in states]).encode())
