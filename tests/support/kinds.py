"""A level with one object of every kind in the registry."""

import ropewright as rw
from ropewright._kinds import KINDS
from ropewright._model.assets import Assets, ImageFile
from ropewright._model.declared import DeclaredKind
from ropewright._model.fields import fields_of
from ropewright._model.level import with_assets
from support.drawing import png

_ASSETS = Assets(
    prefabs={"part.rope.json": rw.Level(size=(9, 9), objects=(rw.Rect(id="block", x=0, y=0, width=9, height=9),))},
    images={"art.png": ImageFile("image/png", png(2, 2), 2, 2)},
    kinds=(DeclaredKind(name="lamp"),),
)


def one_of_each():
    things = []
    for number, (name, kind) in enumerate(KINDS.items()):
        x, y = 100 + 150 * number, 200
        values = {"x": x, "y": y, "width": 30, "height": 20, "points": [(x, y), (x + 30, y), (x, y + 30)]}
        values |= {"text": "Hello", "image": "art.png", "prefab": "part.rope.json", "kind": "lamp"}
        values |= {"outline": [(0, 0), (3, 0), (0, 2)]}
        values = {key: values[key] for key, _, _ in fields_of(kind.record) if key in values}
        things.append(kind.record(id=name, **values, **kind.tool.values))
    return with_assets(rw.Level(size=(150 * len(things) + 100, 400), objects=tuple(things)), _ASSETS)
