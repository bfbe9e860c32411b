"""Seeded random levels that have every rule at once."""

import random

import ropewright as rw
from support.levels import level, path, polygon, spin, switch
from support.scenes import SHAPES, is_playable

SIZE = 200  # px
_CONDITIONS = [["a"], ["not a"], ["b"], ["all b"]]


def _spot(dice):
    """Places lie on a coarse grid, where things coincide all the time."""
    return 10 * dice.randint(1, SIZE // 10 - 1), 10 * dice.randint(1, SIZE // 10 - 1)


def _at(dice):
    return dict(zip("xy", _spot(dice), strict=True))


def _moving(dice, pace):
    """Return the fields of something that goes about `pace` px a tick, along a path or round a pivot."""
    if dice.random() < 0.5:
        return {"motion": path((10 * dice.randint(-5, 5), 10 * dice.randint(1, 5)), speed=50 * pace)}
    return {"spin": spin(dice.choice([-90, 60]) * pace, dice.choice([0, 10]), 5)}


def _solids(dice, pace):
    def wrap():
        way, degrees = dice.choice(["clockwise", "anticlockwise", "either"]), dice.choice([0, 20, 45, 90])
        return {"signal": "b", "wrap": rw.Wrap(way=way, degrees=degrees)}

    crate, door = {"pushable": True}, {"open_when": dice.choice(_CONDITIONS)}
    kinds = [crate, crate, crate, crate | wrap(), door, _moving(dice, pace), _moving(dice, pace) | wrap(), wrap()]
    kinds += [{"must_avoid": True}, dice.choice([{}, {}, door, {"cuts_rope": True}])]
    cells = dice.sample([(x, y) for x in range(0, SIZE - 20, 30) for y in range(0, SIZE - 20, 30)], len(kinds))
    return [
        polygon(*[(left + 10 * x, top + 10 * y) for x, y in dice.choice(SHAPES)], id=f"s{number}", **fields)
        for number, ((left, top), fields) in enumerate(zip(cells, kinds, strict=True))
    ]


def _markers(dice, pace):
    def sometimes_moving():
        return _moving(dice, pace) if dice.random() < 0.3 else {}

    (x, y), area = _spot(dice), [(-20, -30), (20, -30), (0, 0), (20, 30), (-20, 30)]
    flow = dice.choice([(0, 0), (40 * pace, 0), (-20 * pace, 30 * pace)])
    return [
        rw.Floor(id="floor", points=[(x - 40, y - 30), (x + 40, y - 30), (x, y + 50)], speed=0.5, flow=flow),
        switch(*_spot(dice), "a", "plate", mode="hold", area=dice.choice([None, area]), **sometimes_moving()),
        *(rw.Socket(id=f"socket{n}", radius=8, length=dice.choice([None, 90, 200]), **_at(dice)) for n in range(2)),
        rw.Pickup(id="reel", rope=30, required=False, **_at(dice), **sometimes_moving()),
        *(rw.Pickup(id=f"battery{n}", cargo="battery", radius=25, required=False, **_at(dice)) for n in range(2)),
        rw.Receiver(id="friend", wants="battery", radius=30, signal="a", **_at(dice), **sometimes_moving()),
        rw.Goal(id="goal", area=dice.choice([None, area]), **_at(dice), **sometimes_moving()),
        rw.Checkpoint(id="flag", area=area, **_at(dice)),
    ]


def _blades(dice, pace):
    fields = {"cuts_rope": True, "when": dice.choice([(), *_CONDITIONS])}
    blades = [
        rw.Orb(id="orb", radius=3, **_at(dice), **fields, **dice.choice([{}, _moving(dice, pace)])),
        rw.Chaser(id="chaser", radius=3, zone=40, speed=30 * pace, through_walls=False, **_at(dice), **fields),
        rw.Turret(
            id="turret", aim=45 * dice.randrange(8), bullet_speed=60 * pace, bullet_radius=3, **_at(dice), **fields
        ),
    ]
    still = [rw.Orb(id="thorn", radius=3, cuts_rope=True, **_at(dice))]
    return dice.sample(blades, dice.randint(0, 2)) + still * dice.randint(0, 1)


def random_mixture(seed, pace=1):
    """Return a level and a run that blunders through it. At a pace of 1, nothing goes more than 3 px in a tick."""
    dice = random.Random(seed)
    start = _spot(dice)
    frame = {"start": start, "anchor": start, "size": (SIZE, SIZE), "radius": dice.choice([0, 3, 5])}
    frame |= {"speed": 140 * pace, "length": dice.choice([None, 140, 260]), "can_cross": dice.random() < 0.6}
    solids = [solid for solid in _solids(dice, pace) if is_playable(level(solid, **frame))]
    made = level(*solids, *_markers(dice, pace), *_blades(dice, pace), **frame)
    ways = [(1, 0), (0, 1), (-1, 0), (0, -1)]
    holds = [{"to": _spot(dice)} if dice.random() < 0.7 else {"move": dice.choice(ways)} for _ in range(8)]
    return made, [held | {"ticks": max(2, dice.randint(15, 45) // pace)} for held in holds]
