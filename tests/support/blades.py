"""Seeded random scenes for the actors that cut the rope."""

from msgspec.structs import replace

import ropewright as rw
from support.levels import level, path, polygon, spin, switch
from support.scenes import SHAPES, is_playable

SIZE = 200  # px


def somewhere(rng):
    """Half of all places lie on a coarse grid, where things coincide."""
    if rng.random() < 0.5:
        return 10 * rng.randint(1, SIZE // 10 - 1), 10 * rng.randint(1, SIZE // 10 - 1)
    return round(rng.uniform(5, SIZE - 5), 2), round(rng.uniform(5, SIZE - 5), 2)


def solid(rng, name, **fields):
    left, top = somewhere(rng)
    return polygon(*[(left + 10 * x, top + 10 * y) for x, y in rng.choice(SHAPES)], id=name, **fields)


def scene_of(rng, things, **settings):
    """Return a level with those of the things that leave it playable. The player starts on the anchor."""
    anchor = somewhere(rng)
    frame = {"anchor": anchor, "start": anchor, "size": (SIZE, SIZE), "radius": 0} | settings
    kept = []
    for thing in things:
        if is_playable(level(*kept, thing, **frame)):
            kept.append(thing)
    return level(*kept, **frame)


def blunted(scene):
    """Return the level with actors that do not cut."""
    things = [
        replace(each, cuts_rope=False) if isinstance(each, rw.Orb | rw.Chaser | rw.Turret) else each
        for each in scene.objects
    ]
    return replace(scene, objects=tuple(things))


def _actor(rng, name):
    (x, y), offset = somewhere(rng), (rng.randint(-30, 30), rng.randint(5, 30))
    fields = {"id": name, "x": x, "y": y, "cuts_rope": rng.random() < 0.8, "when": rng.choice([(), (), ["red"]])}
    radius, speed = rng.choice([0, 1, 4]), rng.choice([20, 90, 3000])
    return rng.choice(
        [
            rw.Orb(radius=radius, **fields),
            rw.Orb(radius=radius, motion=path(offset, speed=speed), **fields),
            rw.Orb(radius=radius, spin=spin(speed, *offset), **fields),
            rw.Chaser(radius=radius, zone=50, speed=30, guard=True, through_walls=rng.random() < 0.5, **fields),
            rw.Turret(aim=rng.randrange(360), period=0.4, bullet_speed=speed, bullet_radius=radius, **fields),
        ]
    )


def busy_scene(rng):
    """Return a level with blades among movers, spinners, doors, a socket and a teleporter."""
    moving = [{"motion": path((rng.randint(-40, 40), 30), speed=60)}, {"spin": spin(90)}, {"open_when": ["red"]}]
    solids = [solid(rng, f"s{number}", **rng.choice([{}, {}, *moving])) for number in range(7)]
    (x, y), (left, top), (pad_x, pad_y) = (somewhere(rng) for _ in range(3))
    markers = [
        switch(x, y, "red", "switch", mode="toggle", radius=30),
        rw.Socket(id="socket", x=left, y=top, radius=6),
        rw.Teleporter(id="pad", x=pad_x, y=pad_y, radius=4, to=(100 - pad_x, 101 - pad_y)),
    ]
    actors = [_actor(rng, f"a{number}") for number in range(4)]
    settings = {"radius": rng.choice([0, 3]), "length": rng.choice([None, 220]), "can_cross": rng.random() < 0.6}
    return scene_of(rng, solids + markers + actors, speed=300, **settings)


def roaming_run(rng, legs=8):
    return [rw.Input(to=somewhere(rng), ticks=rng.randint(5, 25)) for _ in range(legs)]
