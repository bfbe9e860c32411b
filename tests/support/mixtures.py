"""Seeded random levels that have every rule at once."""

import math
import random

from msgspec.structs import replace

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


def _played(made, run):
    """Return the states of a run from tick 0."""
    game = rw.Game(made)
    return [game.state, *(game.state for _ in game.play([rw.Input(**held) for held in run]))]


def _with_more_rules(made, dice, pace):
    """Return the level with no goal and no required receiver, and with a teleporter and a short rope in some."""
    things = [thing for thing in made.objects if not isinstance(thing, rw.Goal)]
    things = [replace(thing, required=False) if isinstance(thing, rw.Receiver) else thing for thing in things]
    if dice.random() < 0.3:
        things.append(rw.Teleporter(id="pad", to=(10 * dice.randint(-9, 9), 50), **_at(dice), **_moving(dice, pace)))
    things = [thing for thing in things if isinstance(thing, rw.Start | rw.Anchor) or dice.random() < 0.75]
    return replace(made, objects=tuple(things), rope=replace(made.rope, length=dice.choice([None, 30, 60, 140])))


def _demanding(thing, state, counts):
    """Return the object with every demand that this state meets. `counts` tells the solids whose touch counts."""
    if isinstance(thing, rw.Pickup):
        return replace(thing, required=thing.id not in state.pickups)
    if isinstance(thing, rw.Receiver):
        return replace(thing, required=thing.id in state.delivered)
    if isinstance(thing, rw.Solid):
        return replace(thing, must_touch=thing.id in counts, must_avoid=thing.id not in state.forbidden)
    return thing


def won_mixture(seed):
    """Return a level and a run that wins it, or None if the seed gives none.

    The run is played first. The level then asks for all that it did, in no more time than it took.
    """
    dice, pace = random.Random(seed), (1, 1, 4)[seed % 3]
    made, run = random_mixture(seed, pace)
    made = _with_more_rules(made, dice, pace)
    probes = {"must_touch": True, "must_avoid": True}
    probed = [replace(thing, **probes) if isinstance(thing, rw.Solid) else thing for thing in made.objects]
    states = [state for state in _played(replace(made, objects=tuple(probed)), run) if state.status == "playing"]
    if len(states) < 10:
        return None
    last = max(states[5:], key=lambda state: (-len(state.pickups), math.dist(state.player, states[0].player)))
    (x, y), (spot_x, spot_y) = last.player, dice.choice(states[: last.tick]).player
    area = dice.choice([None, [(0, 0), (30, -5), (30, 5)]])
    swing = dice.choice([{}, {"motion": path((0, 40), speed=80 * 60 / last.tick)}])  # It is back just then.
    things = [_demanding(thing, last, last.touched) for thing in made.objects]
    things += [
        rw.Pickup(id="coin", x=spot_x, y=spot_y, radius=2),
        rw.Goal(id="goal", x=x, y=y, radius=2, area=area, **swing),
    ]
    made = replace(made, objects=tuple(things), time_limit=(last.tick + 1) / 60)
    return (made, run) if _played(made, run)[-1].status == "won" else None
