"""A level with one object of every kind in the registry."""

import ropewright as rw
from ropewright._kinds import KINDS
from ropewright._model.fields import fields_of


def one_of_each():
    things = []
    for number, (name, kind) in enumerate(KINDS.items()):
        x, y = 100 + 150 * number, 200
        values = {"x": x, "y": y, "width": 30, "height": 20, "points": [(x, y), (x + 30, y), (x, y + 30)]}
        values = {key: values[key] for key, _, _ in fields_of(kind.record) if key in values}
        things.append(kind.record(id=name, **values, **kind.tool.values))
    return rw.Level(size=(150 * len(things) + 100, 400), objects=tuple(things))
