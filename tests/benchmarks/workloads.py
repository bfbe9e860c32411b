"""The seeded levels that every benchmark uses."""

import json
import random
from collections import Counter
from math import cos, hypot, radians, sin, sqrt

import msgspec

import ropewright as rw

SPACING = 100  # px; there is one wall to a square of this side, in a level of any size
BULLETS = 1000  # in the air during the siege, at least
CLEARING = 260  # px round the middle, where the player is


def side_for(count):
    return round(SPACING * sqrt(count))


def hexagon(x, y, radius):
    corners = (radians(30 + 60 * k) for k in range(6))
    return [(round(x + radius * cos(angle), 2), round(y + radius * sin(angle), 2)) for angle in corners]


def walls(count, seed=1):
    """70% rects and 30% hexagons, half of those pillars and half polygons. They fall anywhere, so many overlap."""
    dice, side, made, numbers = random.Random(seed), side_for(count), [], Counter()
    while len(made) < count:
        x, y, width, height = (round(dice.uniform(*span), 2) for span in [(30, side - 60)] * 2 + [(10, 60)] * 2)
        if hypot(x - side / 2, y - side / 2) < CLEARING + 90:
            continue
        place = len(made) % 20
        kind = "rect" if place < 14 else "pillar" if place < 17 else "polygon"
        numbers[kind] += 1
        key = f"{kind}{numbers[kind]}"  # as the editor names them
        if kind == "rect":
            made.append(rw.Rect(id=key, x=x, y=y, width=width, height=height))
        elif kind == "pillar":
            made.append(rw.Pillar(id=key, x=x, y=y, radius=width / 2, sides=6))
        else:
            made.append(rw.Polygon(id=key, points=hexagon(x, y, width / 2)))
    return made


def field(count):
    """A playable level of this many objects. In its clearing are a pillar, the anchor and the start."""
    side = side_for(count)
    middle = side / 2
    fixtures = (
        rw.Pillar(id="post", x=middle, y=middle, radius=40, sides=6),
        rw.Anchor(id="anchor", x=middle + 200, y=middle),
        rw.Start(id="start", x=middle + 100, y=middle),
        rw.Goal(id="goal", x=middle, y=middle + 220),
    )
    return rw.Level(name="Field", size=(side, side), objects=(*walls(count - len(fixtures)), *fixtures))


def organised(level, version):
    """The level as a designer would keep it, in format 2 or 3: grouped, layered, and partly named and coloured.

    One wall in a thousand moves, and as many are doors. In format 3, one in a hundred is a sketch on an editor layer.
    """
    side = level.size[0] / 10

    def kept(number, wall):
        x, y = corners_of(wall)[0]
        fields = {"group": f"wing {x // side:.0f}/room {x // (side / 5):.0f}-{y // (side / 5):.0f}"}
        fields["layer"] = "sketch" if number % 100 == 1 else ("", "upper", "lower")[number % 3]
        fields |= {"name": f"pier {number}"} if number % 10 == 0 else {}
        fields |= {"color": ("#806040", "#406080")[y > 5 * side]} if x < 2 * side else {}
        fields |= {"motion": rw.Motion(path=[(20, 0)], ease=True)} if number % 1000 == 2 else {}
        fields |= {"open_when": ("key",)} if number % 1000 == 3 else {}
        return msgspec.structs.replace(wall, **fields)

    key = rw.Pickup(id="key", x=5 * side - 100, y=5 * side, signal="key")
    objects = (*(kept(*each) for each in enumerate(level.objects[1:-4])), key, *level.objects[-4:])
    return msgspec.structs.replace(level, objects=objects, editor_layers=("sketch",) if version > 2 else ())


def field_file(folder, count, version=1):
    file = folder / (f"field-{count}.rope.json" if version == 1 else f"field-{count}-format-{version}.rope.json")
    if not file.exists():
        rw.save_level(field(count) if version == 1 else organised(field(count), version), file)
    return file


def nearest_walls(level, count):
    """Those nearest to the middle, outside the clearing."""
    middle = level.size[0] / 2

    def distance(wall):
        return max(abs(part - middle) for part in corners_of(wall)[0])

    return sorted((thing for thing in level.objects[:-4]), key=distance)[:count]


def circling(level, radius=100):
    """For each tick, a point just ahead of a player who walks round the middle at full speed."""
    middle, angle = level.size[0] / 2, 0
    while True:
        angle += level.player.speed / 60 / radius
        yield middle + radius * cos(angle), middle + radius * sin(angle)


def siege():
    """10,000 walls, 50 movers, 200 chasers that all give chase, and turrets that keep 1,000 bullets in the air.

    A pen round the player stops the bullets that get that far, and the chasers are too slow to arrive.
    """
    dice, base = random.Random(2), field(10_000)
    middle = base.size[0] / 2

    def spot(nearest, furthest):
        angle, distance = radians(dice.uniform(0, 360)), dice.uniform(nearest, furthest)
        return {"x": middle + distance * cos(angle), "y": middle + distance * sin(angle)}

    def patrol():
        return rw.Motion(path=[(dice.uniform(-100, 100), dice.uniform(-100, 100))], speed=dice.uniform(30, 120))

    pen = ((-130, -130, 370, 10), (-130, 120, 370, 10), (-130, -130, 10, 260), (230, -130, 10, 260))
    extras = [
        *(rw.Rect(id=f"pen{n}", x=middle + x, y=middle + y, width=w, height=h) for n, (x, y, w, h) in enumerate(pen)),
        *(rw.Rect(id=f"mover{n}", **spot(480, 2500), width=40, height=40, motion=patrol()) for n in range(50)),
        *(rw.Chaser(id=f"chaser{n}", **spot(700, 2500), zone=5000, speed=15) for n in range(200)),
        *(rw.Turret(id=f"turret{n}", **spot(280, 2500), period=0.05, bullet_speed=120) for n in range(32)),
    ]
    return rw.Level(name="Siege", size=base.size, objects=(*base.objects, *extras))


def windmills(period=0.3, shots=9, spread=120):
    """A screen-sized room in which eight turrets fire fans in step, among four turning bars and a ring of posts.

    The player stands in a pen in the middle.
    """
    posts = [(640 + 330 * cos(radians(angle)), 360 + 200 * sin(radians(angle))) for angle in range(0, 360, 30)]
    guns = [(x, y) for x in (40, 440, 840, 1240) for y in (30, 690)]
    bars = [(x, y) for x in (150, 950) for y in (180, 530)]
    pen = ((600, 320, 80, 6), (600, 394, 80, 6), (600, 320, 6, 80), (674, 320, 6, 80))
    things = [
        rw.Start(id="start", x=640, y=360),
        *(rw.Rect(id=f"pen{n}", x=x, y=y, width=w, height=h) for n, (x, y, w, h) in enumerate(pen)),
        *(rw.Pillar(id=f"post{n}", x=x, y=y, radius=14, sides=16) for n, (x, y) in enumerate(posts)),
        *(
            rw.Rect(id=f"bar{n}", x=x, y=y, width=180, height=10, spin=rw.Spin(speed=60))
            for n, (x, y) in enumerate(bars)
        ),
        *(
            rw.Turret(id=f"gun{n}", x=x, y=y, period=period, bullet_speed=120, shots=shots, spread=spread)
            for n, (x, y) in enumerate(guns)
        ),
    ]
    return rw.Level(name="Windmills", size=(1280, 720), objects=tuple(things))


def clockwork():
    """Ten turning solids for the rope to weave through, and 100 wired objects. Returns the way through them too.

    The player ends by walking to and fro over two switches, so doors, gates and orbs keep changing.
    """
    shapes = [{"sides": 6}, {"sides": 4}, {"sides": 3}]
    spins = [rw.Spin(speed=(60 + 10 * n) * (-1) ** n, pivot=(n % 3, 0)) for n in range(10)]
    things = [
        rw.Pillar(id=f"mill{n}", x=200 + 120 * n, y=300 + 60 * (-1) ** n, radius=30, spin=spins[n], **shapes[n % 3])
        for n in range(10)
    ]
    things = [msgspec.structs.replace(mill, signal="mill") for mill in things]
    for n in range(20):
        x, signal = 100 + 60 * n, f"s{n % 10}"
        gate = rw.Motion(path=[(0, 40)], mode="gate", when=["s1"])
        things += [
            rw.Switch(id=f"switch{n}", x=1500, y=300 + 50 * n, signal=signal, mode="toggle" if n % 2 else "hold"),
            rw.Pickup(id=f"key{n}", x=x, y=500, signal=signal, required=False),
            rw.Rect(id=f"door{n}", x=x, y=550, width=40, height=10, open_when=[f"s{n % 2}", "all mill"]),
            rw.Rect(id=f"gate{n}", x=x, y=600, width=40, height=10, motion=gate),
            rw.Orb(id=f"orb{n}", x=x, y=700, motion=rw.Motion(path=[(0, 90)]), when=["s0"]),
        ]
    things += [rw.Anchor(id="anchor", x=50, y=300), rw.Start(id="start", x=80, y=300)]
    way = [(200 + 120 * n + dx, 300 + 120 * (-1) ** n) for n in range(10) for dx in (-60, 60)]
    return rw.Level(name="Clockwork", size=(1600, 1300), objects=tuple(things)), [*way, (1500, 270)]


def corners_of(thing):
    """In pixels. None for a marker."""
    if isinstance(thing, rw.Rect):
        right, bottom = thing.x + thing.width, thing.y + thing.height
        return [(thing.x, thing.y), (right, thing.y), (right, bottom), (thing.x, bottom)]
    return hexagon(thing.x, thing.y, thing.radius) if isinstance(thing, rw.Pillar) else getattr(thing, "points", None)


def bare_tiled_map(level):
    """The shapes alone. Our own export also carries properties, which would slow Tiled down."""
    objects = []
    for number, thing in enumerate(level.objects, 1):
        corners = corners_of(thing)
        x, y = corners[0] if corners else (thing.x, thing.y)
        entry = {"id": number, "x": x, "y": y, "visible": True}
        if isinstance(thing, rw.Rect):
            entry |= {"width": thing.width, "height": thing.height}
        elif corners:
            entry["polygon"] = [{"x": round(a - x, 2), "y": round(b - y, 2)} for a, b in corners]
        objects.append(entry if corners else entry | {"point": True})
    layer = {"id": 1, "type": "objectgroup", "name": "walls", "opacity": 1, "visible": True, "objects": objects}
    tiles = {"width": int(level.size[0] // 20), "height": int(level.size[1] // 20), "tilewidth": 20, "tileheight": 20}
    return json.dumps({"type": "map", "orientation": "orthogonal", **tiles, "tilesets": [], "layers": [layer]})
