"""Levels with cargo, and a referee of deliveries that shares no code with the rules."""

import math
import random

import ropewright as rw
from support.levels import level, path, rect, spin
from support.scenes import is_playable


def piece(id, x, y=100, cargo="battery", **fields):
    return rw.Pickup(id=id, x=x, y=y, cargo=cargo, **fields)


def receiver(id, x, y=100, wants="battery", **fields):
    return rw.Receiver(id=id, x=x, y=y, wants=wants, **fields)


def random_deliveries(seed, has_solids=False):
    """A small, crowded level, and a run that wanders through it. No two markers are met at the very same time."""
    dice = random.Random(seed)

    def spot():
        return round(dice.uniform(20, 280), 2), round(dice.uniform(20, 280), 2)

    def fields():
        return {"radius": dice.choice([4, 12, 45]), "required": dice.random() < 0.3, "signal": dice.choice(["", "red"])}

    while True:
        things = [piece(f"p{n}", *spot(), dice.choice(["a", "a", "b", ""]), **fields()) for n in range(7)]
        things += [receiver(f"r{n}", *spot(), dice.choice("aab"), **fields()) for n in range(5)]
        things.append(rw.Goal(id="goal", x=spot()[0], y=spot()[1], radius=60))
        settings = {"radius": dice.choice([0, 8]), "speed": dice.choice([None, None, 3000]), "start": spot()}
        if has_solids:
            things += [
                rect(*spot(), 10, 60, "door", open_when=[dice.choice(["red", "all red", "not red"])]),
                rect(*spot(), 50, 8, "spinner", spin=spin(dice.choice([-200, 90]))),
                rect(*spot(), 30, 30, "mover", motion=path((dice.randint(-90, 90), 60), speed=600)),
                rw.Teleporter(id="portal", x=spot()[0], y=spot()[1], to=(dice.randint(-50, 50), 40)),
            ]
            settings |= {"anchor": dice.choice([None, settings["start"]]), "can_cross": dice.random() < 0.5}
        made = level(*things, size=(300, 300), **settings)
        if is_playable(made):
            return made, [{"to": spot(), "ticks": dice.randint(1, 6)} for _ in range(25)]


class Referee:
    """Follows straight moves among still discs. It looks at the player just after each moment of coming onto one."""

    def __init__(self, made):
        self.radius = made.player.radius
        self.things = [thing for thing in made.objects if thing.type in ("pickup", "receiver", "goal")]
        self.used, self.held, self.has_won = set(), None, False

    def _entry(self, thing, start, step):
        offset, length = complex(thing.x, thing.y) - start, abs(step) or 1
        along, aside = (offset * step.conjugate()).real / length, (offset * step.conjugate()).imag / length
        depth = (thing.radius + self.radius) ** 2 - aside**2
        return (along - math.sqrt(depth)) / length + 1e-9 if depth >= 0 else 0

    def _settle(self, place):
        gaps = {thing.id: abs(complex(thing.x, thing.y) - place) for thing in self.things}
        near = sorted((t for t in self.things if gaps[t.id] <= t.radius + self.radius), key=lambda t: gaps[t.id])
        self.used |= {t.id for t in near if t.type == "pickup" and not t.cargo}
        while True:
            fresh = [t for t in near if t.id not in self.used]
            if self.held:
                thing = next((t for t in fresh if t.type == "receiver" and t.wants == self.held.cargo), None)
            else:
                thing = next((t for t in fresh if t.type == "pickup"), None)
            if thing is None:
                break
            self.used.add(thing.id)
            self.held = None if self.held else thing
        is_ready = all(t.id in self.used for t in self.things if t.type != "goal" and t.required)
        self.has_won = is_ready and any(t.type == "goal" for t in near)

    def follow(self, start, end):
        start, step = complex(*start), complex(*end) - complex(*start)
        for share in sorted({0, *(self._entry(thing, start, step) for thing in self.things)}):
            if 0 <= share <= 1 and not self.has_won:
                self._settle(start + share * step)

    def facts(self):
        left = tuple(t.id for t in self.things if t.type == "pickup" and t.id not in self.used)
        filled = tuple(sorted(t.id for t in self.things if t.type == "receiver" and t.id in self.used))
        return "won" if self.has_won else "playing", self.held and self.held.id, left, filled
