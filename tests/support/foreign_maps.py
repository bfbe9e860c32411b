"""Tiled maps as other people make them."""

import shapely

import ropewright as rw
from ropewright._model.shapes import outline_of

ACROSS, DOWN, DIAGONAL, TURNED = 1 << 31, 1 << 30, 1 << 29, 1 << 28


def tag(element, /, *children, **attributes):
    """A trailing underscore is dropped, for `class_`."""
    written = "".join(f' {key.rstrip("_")}="{value}"' for key, value in attributes.items())
    return f"<{element}{written}>{''.join(children)}</{element}>"


def tmx(*children, **attributes):
    head = {"orientation": "orthogonal", "width": 8, "height": 8, "tilewidth": 32, "tileheight": 32}
    return tag("map", *children, **head | attributes)


def properties(**values):
    types = {bool: "bool", int: "int", float: "float", str: "string"}
    entries = (
        tag("property", name=name, type=types[type(value)], value=str(value).lower()) for name, value in values.items()
    )
    return tag("properties", *entries)


def tileset(*children, **attributes):
    return tag("tileset", *children, **{"firstgid": 1, "name": "t", "tilewidth": 32, "tileheight": 32} | attributes)


def shapes(*children, **attributes):
    return tag("objectgroup", *children, **attributes)


def box(x=0, y=0, width=10, height=10, *children, **attributes):
    return tag("object", *children, x=x, y=y, width=width, height=height, **attributes)


def tiles(rows, *children, **attributes):
    data = tag("data", ",".join(str(gid) for row in rows for gid in row), encoding="csv")
    return tag("layer", *children, data, **{"name": "W", "width": len(rows[0]), "height": len(rows)} | attributes)


def imported(folder, text, name="map.tmx", **choices):
    (folder / name).write_text(text, encoding="utf-8")
    return rw.import_level(folder / name, **choices)


def area_of(thing):
    return shapely.Polygon([(x / 100, y / 100) for x, y in outline_of(thing)])


def bounds(level):
    return [area_of(thing).bounds for thing in level.objects]
