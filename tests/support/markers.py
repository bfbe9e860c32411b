"""Markers with areas, paths and spins, and an oracle for their touches that uses none of the engine's geometry."""

import math

import shapely
from shapely import affinity

import ropewright as rw
from support.levels import level, path, rect, spin

U_SHAPE = ((-60, -40), (-30, -40), (-30, 20), (30, 20), (30, -40), (60, -40), (60, 40), (-60, 40))


def box(width, height):
    return (-width / 2, -height / 2), (width / 2, -height / 2), (width / 2, height / 2), (-width / 2, height / 2)


def random_area(dice):
    """Return a star-shaped polygon, which is mostly concave, and need not hold its marker's centre."""
    count, (x, y) = dice.randint(3, 9), (dice.randint(-40, 40), dice.randint(-40, 40))
    rays = [(2 * math.pi * (k + dice.uniform(0, 0.4)) / count, dice.uniform(15, 120)) for k in range(count)]
    points = [(round(x + far * math.cos(angle)), round(y + far * math.sin(angle))) for angle, far in rays]
    return points[:: dice.choice((1, -1))] if shapely.Polygon(points).is_valid else box(80, 30)


def random_figure(dice, has_area=True):
    """Return the fields of a marker that has any of an area, a path and a spin."""
    fields = {"x": dice.randint(100, 400), "y": dice.randint(100, 400), "radius": dice.choice((0, 5, 20))}
    if has_area and dice.random() < 0.6:
        fields["area"] = random_area(dice)
    if dice.random() < 0.6:
        stops = [(dice.randint(-200, 200), dice.randint(10, 200)) for _ in range(dice.randint(1, 3))]
        speed, mode = dice.choice((90, 700, 9000)), dice.choice(("pingpong", "loop"))
        fields["motion"] = path(*stops, speed=speed, mode=mode, phase=dice.choice((0, 0.3)))
    if dice.random() < 0.5:
        fields["spin"] = spin(dice.choice((-5000, 80, 900)), dice.randint(-80, 80), dice.randint(-80, 80))
    return fields


def shape_at(marker, tick):
    """Return the marker's centre or area at a time, which may be a fraction of a tick."""
    area = getattr(marker, "area", None)
    shape = affinity.translate(shapely.Polygon(area) if area else shapely.Point(0, 0), marker.x, marker.y)
    if turn := marker.spin:
        shape = affinity.rotate(shape, turn.speed * tick / 60, (marker.x + turn.pivot[0], marker.y + turn.pivot[1]))
    if motion := marker.motion:
        stops = [(0, 0), *motion.path]
        line = shapely.LineString(stops + (stops[-2::-1] if motion.mode == "pingpong" else stops[:1]))
        offset = line.interpolate((motion.phase * line.length + motion.speed * tick / 60) % line.length)
        shape = affinity.translate(shape, offset.x, offset.y)
    return shape


def _gap(shape, player):
    """Return the distance, or -1 for a player who is well inside an area."""
    return shape.distance(player) or -int(shape.buffer(-1).intersects(player))


def gap_in_tick(marker, tick, start, end, radius, samples=24):
    """Return bounds on the least gap in a tick, in which first the marker moves and then the player."""
    rim = radius + (0 if getattr(marker, "area", None) else marker.radius)
    walked = _gap(shape_at(marker, tick), shapely.LineString([start, end]) if start != end else shapely.Point(end))
    step = (marker.motion.speed / 60 if marker.motion else 0) + (
        abs(marker.spin.speed) / 60 * 5.2 if marker.spin else 0
    )
    if not step:
        return walked - rim, walked - rim
    times = (tick - 1 + sample / samples for sample in range(samples + 1))
    passed = min(_gap(shape_at(marker, time), shapely.Point(start)) for time in times)
    return min(walked, passed - step / samples / 2) - rim, min(walked, passed) - rim


def random_roaming(dice):
    """Return a level with every kind of marker on the move among spinners and doors, and inputs for it."""
    things = [
        rw.Goal(id="goal", when=("all red",), **random_figure(dice)),
        rw.Checkpoint(id="checkpoint", **random_figure(dice)),
        rw.Switch(id="switch", signal="red", mode=dice.choice(("toggle", "hold")), **random_figure(dice)),
        rw.Pickup(id="pickup", signal="red", **random_figure(dice, False)),
        rw.Teleporter(id="teleporter", to=(70, -40), **random_figure(dice, False)),
        rw.Turret(id="turret", x=480, y=40, period=0.4, bullet_radius=1, motion=path((0, 400), speed=300)),
        rect(230, 330, 90, 10, "spinner", spin=spin(120)),
        rect(330, 120, 15, 120, "door", open_when=("red",)),
    ]
    settings = {"radius": dice.choice((0, 8)), "speed": dice.choice((None, 400)), "can_cross": dice.random() < 0.5}
    made = level(*things, start=(60, 60), anchor=(40, 60), size=(500, 500), **settings)
    aims = [(dice.randint(20, 480), dice.randint(20, 480)) for _ in range(12)]
    return made, [rw.Input(to=aim, ticks=dice.randint(1, 12)) for aim in aims]


def showcase():
    """Return a level with each kind of area, some of which move, and inputs that leave them in different states."""
    things = [
        rect(200, 0, 20, 150),
        rect(200, 250, 20, 200),
        rw.Checkpoint(id="passage", x=210, y=200, area=box(20, 100)),
        rw.Checkpoint(id="safe", x=90, y=200, area=box(140, 160)),
        rw.Switch(id="plate", x=320, y=200, signal="red", area=box(100, 60)),
        rw.Switch(id="hollow", x=330, y=70, signal="blue", area=U_SHAPE, mode="hold", seconds=2),
        rw.Switch(id="sweep", x=400, y=350, signal="blue", area=box(140, 30), spin=spin(60)),
        rw.Goal(id="home", x=710, y=100, area=box(120, 140)),
        rw.Goal(id="ferry", x=560, y=330, area=((-40, 40), (0, -50), (40, 40)), motion=path((160, 0)), when=("blue",)),
        rw.Pickup(id="coin", x=500, y=200, required=False, spin=spin(120, 40)),
        rw.Teleporter(id="lift", x=470, y=60, to=(90, 30), motion=path((0, 60))),
        rw.Turret(id="gun", x=760, y=220, range=90, motion=path((-120, 0), speed=30)),
    ]
    return level(*things, start=(90, 250), size=(800, 450), speed=240), [
        rw.Input(to=(150, 200), ticks=20),
        rw.Input(to=(300, 200), ticks=40),
    ]
