"""Seeded heaps of objects that are hard on shortcuts: ties in rounding, slivers, twins, near misses."""

import msgspec

import ropewright as rw

ANGLES = (0, 0, 0, 0, 30, 45, 90, -60, 180, 12.34, 1e-9, 35999.5)
NAMES = ("", "", "", "gate: north", 'a "b" \\ 1.0,', "mur é", "\x07]],[[")


def random_object(dice, key, side=600, sound=False):
    """With `sound`, a solid is always a valid shape."""

    def length(most=60):
        usual = dice.randint(1, most // 5) * 5, round(dice.uniform(3, most), 2)
        return dice.choice(usual * 3 + (() if sound else (0, 0.01, 0.03)))

    def motion():
        return rw.Motion(path=[(length(), -length())], speed=length(200)) if dice.random() < 0.12 else None

    x, y = (dice.choice((dice.randint(0, side // 20) * 20, round(dice.uniform(-20, side), 2))) for _ in "xy")
    labels = {"id": key, "name": dice.choice(NAMES), "layer": dice.choice(("", "", "", "upper"))}
    labels["properties"] = {"tag": [1, {"x": 2.5}]} if dice.random() < 0.1 else {}
    flags = {flag: dice.random() < 0.1 for flag in ("deadly", "cuts_rope", "must_touch")} | {"motion": motion()}
    kind = dice.randrange(12)
    if kind < 5:
        return rw.Rect(x=x, y=y, width=length(), height=length(), angle=dice.choice(ANGLES), **labels, **flags)
    if kind < 7:
        sides = dice.choice((3, 4, 6, 6, 7, 12, 70))
        return rw.Pillar(x=x, y=y, radius=length(), sides=sides, angle=dice.choice(ANGLES), **labels, **flags)
    if kind < 9:
        notched = [(x, y), (x + 40, y), (x + 20, y + length(20)), (x + 40, y + 40), (x, y + 40)]
        wild = [(x + length(), y + length()) for _ in range(dice.choice((0, 1, 2, 3, 3, 4, 6, 70)))]
        return rw.Polygon(points=notched if sound or dice.random() < 0.3 else wild, **labels, **flags)
    marker, fields = dice.choice(
        [
            (rw.Goal, {}),
            (rw.Pickup, {"radius": length(20)}),
            (rw.Orb, {"motion": motion()}),
            (rw.Chaser, {"zone": length(200), "speed": length(200), "guard": dice.random() < 0.5}),
            (rw.Turret, {"range": dice.choice((None, length(200))), "period": dice.choice((1, 0.25, 1e-5))}),
        ]
    )
    return marker(x=x, y=y, **labels, **fields)


def clutter(dice, count, **options):
    things = [random_object(dice, f"o{number}", **options) for number in range(count)]
    twins = [msgspec.structs.replace(thing, id=f"twin-{thing.id}") for thing in things[:: max(1, count // 4)]]
    return [*things, *twins]
